#include "export/export.h"

#include "image/encode.h"
#include "image/image_file.h"

namespace squall {
namespace {

// Adds the default textures as EXR, which Unity always imports as linear. Returns a Markdown list item for
// each.
StringList add_textures(const EffectType& type, const ShaderLab& shader, SourceFiles& files) {
  AssetCache assets;
  Properties defaults;
  type.bind_properties(*type.create_default(assets), defaults);
  StringList lines;
  for (const auto& [name, value] : defaults.values) {
    const auto* binding = std::get_if<TextureBinding>(&value);
    if (binding == nullptr || binding->texture->constant() || shader.find(name) == nullptr) continue;
    const Texture& texture = *binding->texture;
    const std::string file = to_pascal_case(type.name) + name + ".exr";
    const Image image = Image::generate(texture.size(), [&](int x, int y) { return texture.texel(x, y); });
    files[file] = encode_image_file(file, to_float_bitmap(image), FloatBits::k16);
    lines.push_back(fmt::format("   - `{}`: `{}`, {}, {} mips", name, file,
                                texture.sampling().wrap == Wrap::kRepeat ? "repeating" : "clamped",
                                texture.sampling().mips ? "with" : "without"));
  }
  return lines;
}

// Adds each C# file whose name appears in `files`.
void add_components(SourceFiles& files, bool is_image_effect) {
  std::string code;
  for (const auto& [name, text] : files) code += text;
  for (const auto& [name, text] : get_effect_files()) {
    if (name.ends_with(".cs") && (code.contains(name) || (is_image_effect && name == "SquallImageEffect.cs")))
      files[name] = text;
  }
}

}  // namespace

SourceFiles export_effect_sources(const EffectType& type, const Effect& effect, RenderPipeline pipeline) {
  const std::string source = generate_effect_shader(&type, pipeline);
  SourceFiles files{{get_shader_file_name(type), source}};
  for (const std::string& include : find_effect_includes(source))
    files[include] = get_effect_files().at(include);
  add_components(files, effect.reads_color_target() && pipeline == RenderPipeline::kBuiltin);
  return files;
}

StringList get_setup_steps(const EffectType& type, const Effect& effect, RenderPipeline pipeline) {
  const std::string source = generate_effect_shader(&type, pipeline);
  const bool is_urp = pipeline == RenderPipeline::kUrp;
  StringList steps;
  if (effect.reads_color_target() && is_urp) {
    steps.emplace_back(
        "On the URP renderer, add a Full Screen Pass with the material, after transparents, and enable Fetch "
        "Color Buffer.");
  }
  if (effect.reads_color_target() && !is_urp)
    steps.emplace_back(
        "Add `SquallImageEffect` to the camera, with the material. It draws in `OnRenderImage`.");
  if (source.contains("SQUALL_PARTICLES\n")) {
    steps.emplace_back(
        "Use the material in a Particle System's renderer. squall generates its own particles, so set the "
        "system's count, size and speed to match.");
  }
  if (source.contains("CoverScreen(")) {
    steps.emplace_back(
        "Put the material on a quad that is a child of the camera and within its view. The vertex shader "
        "stretches it to cover the screen.");
  }
  if (find_identifier(source, "_CameraDepthTexture") != std::string::npos) {
    steps.emplace_back(is_urp ? "Enable Depth Texture in the URP asset."
                              : "`SquallWeather` enables the main camera's depth texture.");
  }
  if (is_urp && find_identifier(source, "_CameraNormalsTexture") != std::string::npos)
    steps.emplace_back("Set the Requirements of the pass to Depth and Normal.");
  if (is_urp && find_identifier(source, "_CameraOpaqueTexture") != std::string::npos)
    steps.emplace_back("Enable Opaque Texture in the URP asset. Downsampling it blurs the refraction.");
  return steps;
}

std::string get_setup_notes(const EffectType& type) {
  const auto found = get_effect_files().find(type.name + ".md");
  return found != get_effect_files().end() ? found->second : "";
}

SourceFiles export_effect(const EffectType& type, RenderPipeline pipeline) {
  const bool is_urp = pipeline == RenderPipeline::kUrp;
  const std::string name = to_pascal_case(type.name);
  AssetCache assets;
  const std::shared_ptr<const Effect> effect = type.create_default(assets);
  SourceFiles files = export_effect_sources(type, *effect, pipeline);
  const StringList textures = add_textures(type, get_effect_shader(type.name, pipeline), files);

  std::string instructions = fmt::format("# {}, for {}\n\n{}\n\n1. Create a material with `{}.shader`.\n",
                                         name, is_urp ? "URP" : "the built-in pipeline", type.summary, name);
  if (!textures.empty())
    instructions += "1. Assign these textures, without compression:\n" + join(textures, "\n") + "\n";
  instructions +=
      "1. Add one `SquallWeather` to the scene. It sets the rain, the wind and the other global uniforms.\n";
  for (const std::string& step : get_setup_steps(type, *effect, pipeline))
    instructions += "1. " + step + "\n";
  if (const std::string notes = get_setup_notes(type); !notes.empty()) instructions += "\n" + notes;
  files[name + ".md"] = instructions +
                        "\nThe shader is tested with squall's implementations of Unity's include files. "
                        "Neither the shader nor the C# code has been run in Unity.\n";
  return files;
}

SourceFiles export_capture_script() { return {*get_effect_files().find("SquallCapture.cs")}; }

}  // namespace squall
