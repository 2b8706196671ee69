// A .mat file. For a material variant, it includes the inherited values.
#pragma once

#include <map>
#include <set>

#include "core/text.h"
#include "core/vector.h"
#include "unity/assets/project.h"
#include "unity/assets/yaml.h"

namespace squall {

struct SavedProperty {
  enum class Type { kNumber, kColor, kTexture };  // Vectors are serialized as colors.

  Type type = Type::kNumber;
  glm::dvec4 value{0};  // For a texture, its tiling and offset.
  AssetReference texture;
  Path file;
  int line = 0;
};

// The tag of an exported material that holds, as a JSON object, the settings that are not shader properties.
constexpr const char* kEffectSettingsTag = "SquallSettings";

struct MaterialFile {
  Path file;
  std::shared_ptr<const UnityProject> project;
  AssetReference shader;
  std::set<std::string> keywords;
  StringList disabled_passes;  // The LightMode tags of the disabled passes.
  std::optional<int> queue;    // Absent if the material uses the shader's queue.
  std::map<std::string, SavedProperty> properties;
  std::map<std::string, std::string> tags;  // They override or add to the tags of the shader.

  static MaterialFile read(const Path& file);

  // `document` is a Material object that `file` contains or stands for, such as one embedded in a scene.
  static MaterialFile from_document(const Yaml& document, const Path& file);
};

inline bool is_material_file(const Path& file) { return get_lowercase_extension(file) == ".mat"; }

// Sets properties to `values`, each one number or the leading channels of a color, and preserves all other
// text. A property that the file lacks is added, and must then have all its channels.
void rewrite_material(const Path& file, const std::map<std::string, std::vector<double>>& values);

}  // namespace squall
