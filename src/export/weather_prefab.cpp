#include "export/weather_prefab.h"

#include "export/asset_set.h"

namespace squall {

std::string format_weather_prefab(const Node& root, const World& world, AssetCache& assets,
                                  const std::string& script_guid) {
  // Parsing in gamma space leaves each color as the scene states it.
  const ParseContext literal_context{assets, world.time, ColorSpace::kGamma};
  Weather weather;
  Weather::get_schema().read(weather, root.at_or("weather", get_empty_object()), literal_context);
  Sky sky;
  Sky::get_schema().read(sky, root.at_or("sky", get_empty_object()), literal_context);

  const auto format_color = [](Color color) {
    return fmt::format("{{r: {}, g: {}, b: {}, a: {}}}", color.rgba.r, color.rgba.g, color.rgba.b,
                       color.rgba.a);
  };
  return fmt::format(
      R"({}--- !u!1 &100000
GameObject:
  m_ObjectHideFlags: 0
  serializedVersion: 6
  m_Component:
  - component: {{fileID: 400000}}
  - component: {{fileID: 11400000}}
  m_Layer: 0
  m_Name: Weather
  m_TagString: Untagged
  m_IsActive: 1
--- !u!4 &400000
Transform:
  m_ObjectHideFlags: 0
  m_GameObject: {{fileID: 100000}}
  m_LocalRotation: {{x: 0, y: 0, z: 0, w: 1}}
  m_LocalPosition: {{x: 0, y: 0, z: 0}}
  m_LocalScale: {{x: 1, y: 1, z: 1}}
  m_Children: []
  m_Father: {{fileID: 0}}
--- !u!114 &11400000
MonoBehaviour:
  m_ObjectHideFlags: 0
  m_GameObject: {{fileID: 100000}}
  m_Enabled: 1
  m_Script: {{fileID: 11500000, guid: {}, type: 3}}
  rain: {}
  rainColor: {}
  snowCover: {}
  wind: {{x: {}, y: {}}}
  seed: {}
  zenith: {}
  horizon: {}
  ground: {}
)",
      kUnityYamlHeader, script_guid, weather.rain, format_color(weather.rain_color), weather.snow_cover,
      weather.wind.x, weather.wind.y, world.seed, format_color(sky.color.value_or(sky.zenith)),
      format_color(sky.color.value_or(sky.horizon)), format_color(sky.color.value_or(sky.ground)));
}

}  // namespace squall
