#include "import/model/gltf_document.h"

#include <yaml-cpp/binary.h>

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "config/json_file.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "import/json_member.h"
#include "simd/scalar.h"

namespace squall {
namespace {

constexpr std::string_view kGlbMagic = "glTF";
constexpr std::size_t kGlbHeaderBytes = 12;
constexpr std::size_t kGlbChunkHeaderBytes = 8;
constexpr const char* kAddedBufferName = "squall-dequantized.bin";

enum GltfComponentType : std::uint16_t {
  kByte = 5120,
  kUnsignedByte,
  kShort,
  kUnsignedShort,
  kFloatComponent = 5126
};

template <class T>
T read_scalar(std::string_view bytes, std::size_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(T))
    fail("the data ends before byte {}", offset + sizeof(T));
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof(T));
  return value;
}

template <class T>
void write_scalar(std::string& bytes, std::size_t offset, T value) {
  bytes.resize(std::max(bytes.size(), offset + sizeof(T)));
  std::memcpy(bytes.data() + offset, &value, sizeof(T));
}

template <class T>
float read_component(std::string_view bytes, std::size_t offset, int index, bool is_normalized) {
  const auto value = static_cast<float>(read_scalar<T>(bytes, offset + index * sizeof(T)));
  if (!is_normalized || std::is_floating_point_v<T>) return value;
  return std::max(value / static_cast<float>(std::numeric_limits<T>::max()), -1.0F);
}

// The member `key` of `parent`, or null if either is missing.
const Json& get_extension(const Json& parent, const char* name) {
  return get_member(get_member(parent, "extensions"), name);
}

Vec2 get_vec2(const Json& parent, const char* key, Vec2 fallback) {
  return parent.contains(key) ? Vec2(parent[key].at(0).get<float>(), parent[key].at(1).get<float>())
                              : fallback;
}

std::optional<GltfTextureMapping> read_mapping(const Json& texture_info) {
  if (texture_info.is_null()) return std::nullopt;
  const auto uv_set = texture_info.value("texCoord", std::size_t{0});
  const Json& transform = get_extension(texture_info, "KHR_texture_transform");
  if (transform.is_null()) return {{uv_set}};
  return {{transform.value("texCoord", uv_set), get_vec2(transform, "offset", Vec2(0)),
           transform.value("rotation", 0.0F), get_vec2(transform, "scale", Vec2(1))}};
}

class GltfRewriter {
 public:
  explicit GltfRewriter(const Path& file) : file_(file), bytes_(read_file(file, limits::kAssetFileBytes)) {
    if (!bytes_.starts_with(kGlbMagic)) {
      json_ = parse_json(decode_text(bytes_), "JSON");
      return;
    }
    const std::size_t json_size = read_scalar<std::uint32_t>(bytes_, kGlbHeaderBytes);
    const std::string_view chunks =
        std::string_view(bytes_).substr(std::min(bytes_.size(), kGlbHeaderBytes + kGlbChunkHeaderBytes));
    json_ = parse_json(chunks.substr(0, json_size), "JSON chunk");
    binary_chunk_ = chunks.substr(std::min(chunks.size(), json_size));
  }

  GltfDocument rewrite() && {
    check_required_extensions();
    GltfDocument document;
    for (std::size_t index = 0; index < get_member(json_, "materials").size(); ++index)
      document.materials.push_back(take_material(index));
    dequantize_meshes();
    for (std::size_t index = get_member(json_, "nodes").size(); index-- > 0;) {
      hide_if_invisible(json_["nodes"][index]);
      expand_instances(index);
    }
    if (!added_buffer_.empty()) {
      json_["buffers"].push_back({{"uri", kAddedBufferName}, {"byteLength", added_buffer_.size()}});
      document.rewritten_files[(file_.parent_path() / kAddedBufferName).lexically_normal()] =
          std::move(added_buffer_);
    }
    document.rewritten_files[file_.lexically_normal()] = serialize();
    return document;
  }

 private:
  void check_required_extensions() const {
    static const std::set<std::string> kSupported{"EXT_mesh_gpu_instancing", "KHR_draco_mesh_compression",
                                                  "KHR_mesh_quantization",   "KHR_node_visibility",
                                                  "KHR_texture_transform",   "KHR_lights_punctual"};
    for (const Json& extension : get_member(json_, "extensionsRequired")) {
      const auto name = extension.get<std::string>();
      if (!kSupported.contains(name) && !name.starts_with("KHR_materials_"))
        fail("it requires {}, which is not supported", name);
    }
  }

  GltfMaterial take_material(std::size_t index) {
    Json& material = json_["materials"][index];
    const Json& strength =
        get_member(get_extension(material, "KHR_materials_emissive_strength"), "emissiveStrength");
    const GltfMaterial result{
        material.value("name", ""), strength.is_null() ? 1.0F : strength.get<float>(),
        read_mapping(get_member(get_member(material, "pbrMetallicRoughness"), "baseColorTexture")),
        read_mapping(get_member(material, "emissiveTexture"))};
    material["name"] = std::to_string(index);
    return result;
  }

  std::string_view get_buffer(std::size_t index) {
    const Json& buffer = json_.at("buffers").at(index);
    if (!buffer.contains("uri"))
      return binary_chunk_.substr(std::min(binary_chunk_.size(), kGlbChunkHeaderBytes));
    const auto [entry, is_new] = buffers_.try_emplace(index);
    const auto& uri = buffer["uri"].get_ref<const std::string&>();
    if (is_new && uri.starts_with("data:")) {
      entry->second.assign_range(YAML::DecodeBase64(uri.substr(uri.find(',') + 1)));
    } else if (is_new) {
      entry->second =
          read_file(resolve_path(file_.parent_path(), percent_decode(uri)), limits::kAssetFileBytes);
    }
    return entry->second;
  }

  // The accessor's elements, each as a list of floats.
  std::vector<std::vector<float>> read_accessor(const Json& accessor) {
    if (accessor.contains("sparse"))
      fail("a sparse accessor of quantized or instanced data is not supported");
    const Json& view = json_.at("bufferViews").at(accessor.at("bufferView").get<std::size_t>());
    const std::string_view bytes = get_buffer(view.at("buffer"));
    const int type = accessor.at("componentType");
    const int component_count =
        std::clamp(accessor.at("type").get<std::string>().append(4, '1')[3] - '0', 1, 4);
    const std::size_t component_size = type == kFloatComponent ? 4 : type >= kShort ? 2 : 1;
    const std::size_t stride =
        std::max(view.value("byteStride", std::size_t{0}), component_size * component_count);
    const std::size_t start =
        view.value("byteOffset", std::size_t{0}) + accessor.value("byteOffset", std::size_t{0});
    const auto read = type == kByte            ? read_component<std::int8_t>
                      : type == kUnsignedByte  ? read_component<std::uint8_t>
                      : type == kShort         ? read_component<std::int16_t>
                      : type == kUnsignedShort ? read_component<std::uint16_t>
                                               : read_component<float>;
    const std::size_t count = accessor.at("count");
    const bool is_normalized = accessor.value("normalized", false);
    std::vector<std::vector<float>> elements;
    for (std::size_t element = 0; element < count; ++element) {
      std::vector<float>& components = elements.emplace_back(component_count);
      for (int index = 0; index < component_count; ++index)
        components[index] = read(bytes, start + element * stride, index, is_normalized);
    }
    return elements;
  }

  void dequantize_accessor(Json& accessor) {
    if (accessor.at("componentType") == kFloatComponent || !accessor.contains("bufferView")) return;
    const std::size_t start = added_buffer_.size();
    for (const std::vector<float>& element : read_accessor(accessor)) {
      for (const float component : element) write_scalar(added_buffer_, added_buffer_.size(), component);
    }
    accessor = {{"bufferView", json_["bufferViews"].size()},
                {"componentType", kFloatComponent},
                {"count", accessor["count"]},
                {"type", accessor["type"]}};
    json_["bufferViews"].push_back({{"buffer", json_["buffers"].size()},
                                    {"byteOffset", start},
                                    {"byteLength", added_buffer_.size() - start}});
  }

  void dequantize_meshes() {
    for (const Json& mesh : get_member(json_, "meshes")) {
      for (const Json& primitive : get_member(mesh, "primitives")) {
        for (const auto& [semantic, index] : get_member(primitive, "attributes").items()) {
          if (semantic == "POSITION" || semantic == "NORMAL" || semantic == "TANGENT" ||
              semantic.starts_with("TEXCOORD_"))
            dequantize_accessor(json_.at("accessors").at(index.get<std::size_t>()));
        }
      }
    }
  }

  static void hide_if_invisible(Json& node) {
    if (get_member(get_extension(node, "KHR_node_visibility"), "visible") != false) return;
    node.erase("mesh");
    node.erase("children");
  }

  // Moves the node's mesh to one new child for each instance.
  void expand_instances(std::size_t node_index) {
    const Json node = json_["nodes"][node_index];
    const Json& attributes = get_member(get_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    if (attributes.is_null() || !node.contains("mesh")) return;
    Json instances = Json::array();
    for (const char* semantic : {"TRANSLATION", "ROTATION", "SCALE"}) {
      if (!attributes.contains(semantic)) continue;
      const auto values = read_accessor(json_.at("accessors").at(attributes[semantic].get<std::size_t>()));
      for (std::size_t index = 0; index < values.size(); ++index)
        instances[index][to_lowercase(semantic)] = values[index];
    }
    Json& nodes = json_["nodes"];
    nodes[node_index].erase("mesh");
    for (Json& instance : instances) {
      instance["mesh"] = node["mesh"];
      instance["name"] = node.value("name", "");
      nodes[node_index]["children"].push_back(nodes.size());
      nodes.push_back(std::move(instance));
    }
  }

  std::string serialize() const {
    std::string text = to_json_text(json_);
    if (!bytes_.starts_with(kGlbMagic)) return text;
    text.resize(4 * divide_rounding_up<std::size_t>(text.size(), 4), ' ');
    std::string glb =
        bytes_.substr(0, kGlbHeaderBytes + kGlbChunkHeaderBytes).append(text).append(binary_chunk_);
    write_scalar(glb, kGlbHeaderBytes - 4, static_cast<std::uint32_t>(glb.size()));
    write_scalar(glb, kGlbHeaderBytes, static_cast<std::uint32_t>(text.size()));
    return glb;
  }

  const Path& file_;
  std::string bytes_;
  std::string_view binary_chunk_;  // It includes the chunk header.
  Json json_;
  std::map<std::size_t, std::string> buffers_;
  std::string added_buffer_;
};

}  // namespace

Vec2 GltfTextureMapping::apply(Vec2 uv) const {
  const Vec2 scaled = scale * Vec2(uv.x, 1 - uv.y);
  const Vec2 turn = math::direction_from_degrees(rotation * (180 / kPi));
  return {offset.x + turn.x * scaled.x + turn.y * scaled.y,
          1 - (offset.y - turn.y * scaled.x + turn.x * scaled.y)};
}

GltfDocument GltfDocument::load(const Path& file) {
  resolve_input_file(file);
  try {
    return GltfRewriter(file).rewrite();
  } catch (const std::exception& error) {
    fail("{}: cannot read the mesh: {}", file.string(), error.what());
  }
}

}  // namespace squall
