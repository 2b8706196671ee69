#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "caustics_arguments.h"
#include "import/json/extension.h"
#include "import/unity/material_import.h"
#include "reference/caustics/comparison.h"
#include "reference/caustics/fit.h"

namespace squall {
namespace {

// Returns the import that writes the values fitted for `material` to its .mat file.
MaterialImport get_write_target(const Document& document, const Material& material) {
  const auto found = document.imports().find({"materials", material.name});
  if (found == document.imports().end())
    fail("--write: materials.{} does not come from a Unity material; use -o", material.name);
  const MaterialImport& imported = *found->second;
  if (!material.shader) return imported;

  const std::optional<Path>& saved_shader = imported.source->shader_file;
  if (!imported.runs_own_shader || document.root().at("materials").at(material.name).find("shader")) {
    if (!saved_shader || !equivalent(*saved_shader, material.shader->source->file)) {
      fail("--write: the values would be fitted to {}, which is not the shader of {}; use -o",
           get_shader_file_name(material), imported.file.string());
    }
  }
  // Without an effect, the import is keyed by the shader's own property names.
  return MaterialImport::create(imported.source, nullptr, /*runs_own_shader=*/true);
}

class FitCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    receiver_.declare(arguments);
    arguments.add_option("-o,--output", output_, "JSON",
                         "Write a scene that extends SCENE with the fitted values");
    arguments.add_flag("--write", writes_material_,
                       "Write the values to the Unity material, changing no other line");
    arguments.add_repeated_option(
        "--property", properties_, "ROLE=NAME",
        "The shader's property for scale, speed, intensity, tint, base or gain; repeatable");
  }

  ExitCode run(const Console& console) const override {
    const FitPropertyNames property_names = parse_property_names();
    ReceiverRequest request = receiver_.get_request();
    request.material.includes_other_caustics = true;
    ReceiverRegion receiver(receiver_.open_document(console), request);
    print_diagnostics(receiver, console);

    const Document& document = receiver.get_document();
    if (output_) check_extension_target(document, *output_);
    const Scene scene = receiver.read_scene_at(receiver.get_time());
    const Material& material =
        *find_object_material(scene, get_single_material_name(receiver.get_selection(), request.material));
    const auto write_target =
        writes_material_ ? std::optional(get_write_target(document, material)) : std::nullopt;

    const CausticFit fit = fit_caustics(receiver, receiver.get_traced_gain(),
                                        {material.name, property_names, console.shows_progress()});
    console.warn(fit.warnings);
    if (output_) {
      write_extension(document.with(fit.overrides), *output_);
      console.print_message("wrote " + *output_);
    }
    if (write_target) console.print_notes(write_target->write_back(fit.values));
    print_result(fit, material, console);
    return ExitCode::kDone;
  }

 private:
  FitPropertyNames parse_property_names() const {
    FitPropertyNames names;
    for (const std::string& assignment : properties_) {
      const StringList parts = split(assignment, '=');
      if (parts.size() != 2) fail("--property {}: expected ROLE=NAME, such as scale=_Tiling", assignment);
      const auto role = static_cast<FitRole>(parse_choice("--property", parts[0], get_fit_role_names()));
      if (names.contains(role) || std::ranges::contains(names | std::views::values, parts[1]))
        fail("--property {}: an earlier --property has the same role or name", assignment);
      names[role] = parts[1];
    }
    if (names.contains(FitRole::kBase) != names.contains(FitRole::kGain))
      fail("--property: base and gain are fitted together, so name both");
    return names;
  }

  static void print_result(const CausticFit& fit, const Material& material, const Console& console) {
    std::string text =
        fmt::format("Fitted to {}:\n", escape_control_characters(describe_caustics_program(material)));
    for (const auto& item : fit.values.items())
      text += fmt::format("{:<11} {}\n", item.key(), to_json_text(item.value()));
    const ProfileColumns columns{
        {"before", &fit.before}, {"after", &fit.after}, {"reference", &fit.target.profile}};
    const std::string verdict =
        CausticComparison{fit.target, fit.target.profile, fit.after}.describe_differences();
    console.print_result({{"status", "done"},
                          {"material", material.name},
                          {"shader", material.shader ? Json(material.shader->source->file.string()) : Json()},
                          {"parameters", fit.values},
                          {"statistics", statistics_to_json(columns)},
                          {"verdict", verdict}},
                         text + "\n" + format_statistics_table(columns) + "\n" + verdict + "\n");
  }

  ReceiverArguments receiver_;
  OptionText output_;
  StringList properties_;
  bool writes_material_ = false;
};

}  // namespace

CommandEntry make_caustics_fit_command() {
  return {"fit", "Fit the properties of a caustics shader to traced caustics",
          std::make_shared<FitCommand>()};
}

}  // namespace squall
