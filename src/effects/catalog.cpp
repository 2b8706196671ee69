#include "effects/catalog.h"

#include <nlohmann/json.hpp>
#include "effects/common/surface.h"

namespace squall {

#define SQUALL_EFFECT(name) EffectType define_##name##_effect();
#include "effect_list.inc"
#undef SQUALL_EFFECT

namespace {

EffectType add_unity_hints(EffectType type) {
  static const std::map<std::string, std::string> kFiles{
#include "hint_files.inc"
  };
  const auto found = kFiles.find(type.name + ".json");
  const Json hints = parse_json(found == kFiles.end() ? "{}" : found->second, type.name);
  const char* default_preview =
      type.kind == EffectKind::kLayer ? "layer_preview.json" : "material_preview.json";
  type.unity_hints = {hints.value("names", StringList{join(split(type.name, '_'), " ")}),
                      hints.value("is_plain", false), hints.value("common_form", get_empty_object()).dump(),
                      hints.contains("preview") ? hints["preview"].dump() : kFiles.at(default_preview)};
  return type;
}

}  // namespace

const Catalog& get_effect_catalog() {
  static const Catalog kCatalog{
      .types =
          {
#define SQUALL_EFFECT(name) add_unity_hints(define_##name##_effect()),
#include "effect_list.inc"
#undef SQUALL_EFFECT
          },
      .import_material = import_material,
  };
  return kCatalog;
}

}  // namespace squall
