#include "import/model/model_source.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>

#include "config/asset_cache.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"

namespace squall {
namespace {

// Records each file that Assimp opens, such as an OBJ's .mtl or a glTF's .bin, and serves rewritten files.
class RecordingIoSystem final : public Assimp::IOSystem {
 public:
  RecordingIoSystem(std::map<Path, std::string> rewritten_files, std::set<Path>& opened,
                    std::set<Path>& missing)
      : rewritten_files_(std::move(rewritten_files)), opened_(opened), missing_(missing) {}

  Assimp::IOStream* Open(const char* file, const char* mode) override {
    if (const auto entry = rewritten_files_.find(Path(file).lexically_normal());
        entry != rewritten_files_.end())
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(entry->second.data()),
                                        entry->second.size());
    const Path path = resolve_path({}, file);
    Assimp::IOStream* stream = Exists(file) ? files_.Open(resolve_input_file(path).c_str(), mode) : nullptr;
    (stream != nullptr ? opened_ : missing_).insert(path.lexically_normal());
    return stream;
  }

  void Close(Assimp::IOStream* stream) override { files_.Close(stream); }
  bool Exists(const char* file) const override {
    return rewritten_files_.contains(Path(file).lexically_normal()) ||
           find_ignoring_case(resolve_path({}, file));
  }
  char getOsSeparator() const override { return files_.getOsSeparator(); }

 private:
  Assimp::DefaultIOSystem files_;
  std::map<Path, std::string> rewritten_files_;
  std::set<Path>& opened_;
  std::set<Path>& missing_;
};

std::string comment_out_obj_objects(const Path& file) {
  std::string text = "\n" + decode_text(read_file(file, limits::kAssetFileBytes));
  for (std::size_t offset = text.find("\no "); offset != std::string::npos;
       offset = text.find("\no ", offset))
    text[++offset] = '#';
  return text;
}

}  // namespace

ModelSource::ModelSource(const Path& file, ObjObjects obj_objects) : file_(file) {
  resolve_input_file(file);
  settings_ = ModelImportSettings::load(file);
  std::map<Path, std::string> rewritten_files;
  if (is_gltf()) {
    GltfDocument document = GltfDocument::load(file);
    rewritten_files = std::move(document.rewritten_files);
    gltf_materials_ = std::move(document.materials);
  } else if (!is_fbx() && obj_objects == ObjObjects::kIgnore) {
    rewritten_files[file.lexically_normal()] = comment_out_obj_objects(file);
  }

  importer_.SetIOHandler(new RecordingIoSystem(std::move(rewritten_files), opened_files_, missing_files_));
  if (importer_.ReadFile(file.string(), aiProcess_ValidateDataStructure) == nullptr)
    fail("{}: cannot read the mesh: {}", file.string(), importer_.GetErrorString());
  opened_files_.erase(file.lexically_normal());
}

std::string ModelSource::get_material_name(std::size_t index) const {
  const GltfMaterial* material = find_gltf_material(index);
  return material != nullptr ? material->name : get_scene().mMaterials[index]->GetName().C_Str();
}

const GltfMaterial* ModelSource::find_gltf_material(std::size_t index) const {
  const auto gltf_index = parse_number<std::size_t>(get_scene().mMaterials[index]->GetName().C_Str());
  return gltf_index && *gltf_index < gltf_materials_.size() ? &gltf_materials_[*gltf_index] : nullptr;
}

void ModelSource::check_material_library() const {
  if (!opened_files_.empty() || missing_files_.empty()) return;
  fail("{}: its materials are in {}, which is missing; restore it, or give the object a \"material\"",
       file_.string(), missing_files_.begin()->string());
}

std::set<std::string> ModelSource::compute_fingerprints() const {
  std::set<std::string> fingerprints{fingerprint(file_)};
  for (const Path& file : opened_files_) fingerprints.insert(fingerprint(file));
  if (settings_.meta_file) fingerprints.insert(fingerprint(*settings_.meta_file));
  return fingerprints;
}

}  // namespace squall
