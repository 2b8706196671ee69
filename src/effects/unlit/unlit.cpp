#include "effects/common/surface.h"

namespace squall {

const SchemaOf<Unlit>& Unlit::get_schema() {
  static const auto kSchema = SchemaOf<Unlit>("property of unlit").include(&Unlit::albedo);
  return kSchema;
}

EffectType define_unlit_effect() {
  return define_effect<Unlit>("unlit", EffectKind::kMaterial,
                              "Texture multiplied by a color, with fog and no lighting.");
}

}  // namespace squall
