#include <nlohmann/json.hpp>

#include "command.h"
#include "effects/catalog.h"
#include "export/manual.h"

namespace squall {
namespace {

class EffectsCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.add_option("NAME", name_, "EFFECT", "Show this effect's parameters and presets");
    arguments.add_flag("--markdown", is_markdown_, "Print the reference page for scenes and effects");
  }

  ExitCode run(const Console& console) const override {
    Json effects = Json::array();
    std::string text;
    StringList names;
    for (const EffectType& type : get_effect_catalog().types) {
      names.push_back(type.name);
      if (name_ && to_lowercase(*name_) != type.name) continue;
      effects.push_back(format_effect_json(type));
      text += name_ ? format_effect_text(type) : fmt::format("{:<16}{}\n", type.name, type.summary);
    }
    if (effects.empty()) fail("{} is not an effect; {}", *name_, suggest_name(*name_, names));
    console.print_result({{"effects", effects}}, is_markdown_ ? generate_reference_page() : text);
    return ExitCode::kDone;
  }

 private:
  std::optional<std::string> name_;
  bool is_markdown_ = false;
};

}  // namespace

CommandEntry make_effects_command() {
  return {"effects", "List the effects, or describe one", std::make_shared<EffectsCommand>()};
}

}  // namespace squall
