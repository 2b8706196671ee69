#include "renderer/lighting/light_culling.h"
#include "renderer/lighting/spherical_harmonics.h"
#include "renderer/shader_usage.h"
#include "support/pipeline_fixture.h"

namespace squall::test {
namespace {

using glm::dvec3;
using glm::dvec4;

// A white floor, seen from above, with one lamp and no other light.
constexpr const char* kLampScene =
    R"({"image": {"size": [32, 32]}, "ambient": [0, 0, 0], "sun": {"intensity": 0},
  "camera": {"position": [0, 5, 0], "rotation": [90, 0, 0], "ortho_size": 4},
  "lights": {"lamp": {"position": [0.5, 2, -0.25], "intensity": 3, "range": 4}},
  "materials": {"floor": {"effect": "lit"}},
  "objects": {"floor": {"mesh": "plane", "subdivisions": 100, "material": "floor"}}})";

double saturate_value(double value) { return std::clamp(value, 0.0, 1.0); }

double get_urp_falloff(double distance) {
  return std::pow(saturate_value(1 - std::pow(distance / 4, 4)), 2) / (distance * distance);
}

double get_vertex_falloff(double distance) { return 1 / (1 + 25 * distance * distance / 16); }

double get_pixel_falloff(double distance) {
  return get_vertex_falloff(distance) * saturate_value((1 - distance * distance / 16) / 0.36);
}

class Lights : public PipelineFixture {
 protected:
  Scene load_lamp_scene(const std::string& shader, StringList assignments = {}) const {
    if (!shader.empty())
      assignments.push_back("materials.floor.shader=" + (directory / shader).string() + ".shader");
    return directory.load_scene(kLampScene, assignments);
  }

  // `get_attenuation` takes the distance to the lamp, and the cosine of the angle to the vertical.
  // Vertices snap by up to 0.5 mm here, which alone changes the light by 4e-4.
  static void expect_lambert_lighting(const Scene& scene, double tolerance,
                                      const std::function<double(double, double)>& get_attenuation) {
    const Image image = render_and_compare(scene);
    double max_error = 0;
    for_each_pixel(image.size(), [&](int x, int y) {
      const double distance = glm::distance(*find_floor_point(scene, x, y), dvec3(0.5, 2, -0.25));
      const double cosine = 2 / distance;
      max_error =
          std::max(max_error, std::abs(image.at(x, y).r - 3 * cosine * get_attenuation(distance, cosine)));
    });
    EXPECT_LT(max_error, tolerance);
  }

  Vec4 evaluate_expression(const std::string& expression, const StringList& assignments) const {
    write_shader("Probe", make_pass("return " + expression + ";", "#include \"Lighting.cginc\"",
                                    R"(Tags { "LightMode" = "ForwardBase" })"));
    return render_and_compare(load_lamp_scene("Probe", assignments), 0.02).at(16, 16);
  }
};

TEST_F(Lights, EffectsAndUrpFollowTheInverseSquareLaw) {
  write_urp_lambert_shader("Urp");
  for (const char* shader : {"", "Urp"}) {
    expect_lambert_lighting(load_lamp_scene(shader), 1e-3,
                            [](double distance, double) { return get_urp_falloff(distance); });
    const Scene spot = load_lamp_scene(
        shader, {"lights.lamp.type=spot", "lights.lamp.spot_angle=90", "lights.lamp.inner_spot_angle=60"});
    expect_lambert_lighting(spot, 1e-3, [](double distance, double cosine) {
      const double cone = saturate_value((cosine - std::sqrt(0.5)) / (std::sqrt(0.75) - std::sqrt(0.5)));
      return get_urp_falloff(distance) * cone * cone;
    });
  }
}

TEST_F(Lights, BuiltinPipelineLightsPerPixelOrPerVertex) {
  write_surface_shader("Builtin");
  const auto per_pixel = [](double distance, double) { return get_pixel_falloff(distance); };
  const auto per_vertex = [](double distance, double) { return get_vertex_falloff(distance); };
  expect_lambert_lighting(load_lamp_scene("Builtin"), 1e-3, per_pixel);
  expect_lambert_lighting(load_lamp_scene("Builtin", {"rendering.pixel_light_count=0"}), 2e-3, per_vertex);
  expect_lambert_lighting(
      load_lamp_scene("Builtin", {"rendering.pixel_light_count=0", "lights.lamp.render_mode=important"}),
      1e-3, per_pixel);
}

TEST_F(Lights, BuiltinSpotLightEndsAtItsCone) {
  write_surface_shader("Builtin");
  const Scene scene = load_lamp_scene("Builtin", {"lights.lamp.type=spot", "lights.lamp.spot_angle=90"});
  const Image image = render_and_compare(scene);
  for_each_pixel(image.size(), [&](int x, int y) {
    const dvec3 offset = *find_floor_point(scene, x, y) - dvec3(0.5, 2, -0.25);
    const double tangent = std::hypot(offset.x, offset.z) / 2;
    const double distance = glm::length(offset);
    if (tangent > 0.7 && tangent < 1) return;
    EXPECT_NEAR(image.at(x, y).r, tangent < 1 ? 6 / distance * get_pixel_falloff(distance) : 0, 1e-3);
  });
}

TEST_F(Lights, DirectionalLightsAddToTheSunAndRespectCullingMasks) {
  write_surface_shader("Builtin");
  write_urp_lambert_shader("Urp");
  for (const char* shader : {"", "Builtin", "Urp"}) {
    Scene scene =
        load_lamp_scene(shader, {"lights.lamp.type=directional", "lights.lamp.direction=[0.6,-0.8,0]",
                                 R"(sun={"intensity": 1, "direction": [0, -1, 0], "culling_mask": 3})",
                                 "lights.lamp.culling_mask=5"});
    for (const auto& [layer, expected] : {std::pair(0, 3.4), std::pair(1, 1.0), std::pair(2, 2.4)}) {
      scene.objects[0].layer = layer;
      EXPECT_NEAR(render_and_compare(scene).at(3, 3).r, expected, 1e-4) << shader << " " << layer;
    }
  }
}

TEST_F(Lights, IntensityMultipliesBeforeDecodingIfTheProjectSaysSo) {
  EXPECT_NEAR(evaluate_expression("_LightColor0", {"sun.intensity=2"}).r, 2, 1e-6);
  EXPECT_NEAR(
      evaluate_expression("_LightColor0", {"sun.intensity=2", "rendering.linear_light_intensity=false"}).r,
      std::pow(2, 2.2), 1e-4);
}

TEST_F(Lights, AmbientProbeHasTheThreeAmbientColors) {
  const std::string probe =
      "float4(ShadeSH9(float4(0, 1, 0, 1)).r, ShadeSH9(float4(0, -1, 0, 1)).g, "
      "ShadeSH9(float4(0.6, 0, 0.8, 1)).b, 1)";
  EXPECT_COLOR(evaluate_expression(
                   probe, {R"(ambient={"sky": [1, 0, 1], "equator": [0, 0, 1], "ground": [0, 1, 1]})"}),
               dvec4(1), 1e-5);
  // The shader converts the linear coefficients back to gamma space.
  EXPECT_COLOR(evaluate_expression(probe, {"ambient=[0.5,0.5,0.5]", "image.color_space=gamma"}),
               dvec4(0.5, 0.5, 0.5, 1), 2e-3);
}

TEST_F(Lights, ProbesCaptureASkyboxShader) {
  // A radiance of (1 + d) / 2 gives a diffuse color of 1/2 + n/3.
  write_shader("Sky", make_pass("return float4(0.5 + 0.5 * normalize(i.world - _WorldSpaceCameraPos), 1);",
                                "", "Cull Off ZWrite Off"));
  const StringList sky{"materials.sky.shader=" + (directory / "Sky.shader").string(), "sky.material=sky",
                       R"(ambient={"source": "sky", "intensity": 2})", "reflections.intensity=0.5"};
  for (const dvec3 direction : {dvec3(0.8, 0.36, -0.48), dvec3(-0.48, -0.8, 0.36), dvec3(0.36, 0.48, 0.8)}) {
    const std::string vector = fmt::format("float3({}, {}, {})", direction.x, direction.y, direction.z);
    const auto sample_probe = [&](int mip) {
      return evaluate_expression(
          fmt::format("float4(DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, {}, {}), "
                      "unity_SpecCube0_HDR), 1)",
                      vector, mip),
          sky);
    };
    EXPECT_COLOR(evaluate_expression("float4(ShadeSH9(float4(" + vector + ", 1)), 1)", sky),
                 dvec4(2.0 * (0.5 + direction / 3.0), 1), 3e-3);
    EXPECT_COLOR(sample_probe(0), dvec4(0.25 + 0.25 * direction, 1), 1e-3);
    // At a roughness of 1 the filter is the cosine lobe. The mip has only 2x2 texels on a face.
    EXPECT_COLOR(sample_probe(6), dvec4(0.5 * (0.5 + direction / 3.0), 1), 0.025);
  }
  // An effect takes the probe's value for an upward normal.
  Scene scene = load_lamp_scene("", sky);
  scene.world.lights.clear();
  EXPECT_COLOR(render_and_compare(scene).at(3, 3), dvec4(1, 1 + 2.0 / 3, 1, 1), 3e-3);
}

TEST(SphericalHarmonics, MatchesTheCosineIntegralOfAQuadraticEnvironment) {
  const auto get_radiance = [](dvec3 d) {
    return 2 + d.x - 0.5 * d.z + d.x * d.y - d.y * d.z + 0.7 * d.x * d.z + d.z * d.z - 0.3 * d.x * d.x;
  };
  std::vector<Image> faces;
  faces.reserve(6);
  for (int face = 0; face < 6; ++face) {
    faces.push_back(Image::generate({16, 16}, [&](int x, int y) {
      return Vec4(static_cast<float>(get_radiance(glm::normalize(get_cube_direction(face, x, y, 16)))));
    }));
  }
  SphericalHarmonics harmonics;
  harmonics.add_environment(faces, 1);
  for (const dvec3 normal :
       {dvec3(1, 0, 0), dvec3(0, 0.6, 0.8), dvec3(-0.48, -0.8, 0.36), dvec3(0.8, -0.36, -0.48)}) {
    constexpr int kSampleCount = 20'000;
    double expected = 0;
    for (int index = 0; index < kSampleCount; ++index) {
      const double y = 1 - (2.0 * index + 1) / kSampleCount;
      const double angle = index * 2.399963229728653;
      const dvec3 direction(std::sqrt(1 - y * y) * std::cos(angle), y,
                            std::sqrt(1 - y * y) * std::sin(angle));
      expected += 4.0 / kSampleCount * get_radiance(direction) * std::max(glm::dot(direction, normal), 0.0);
    }
    EXPECT_NEAR(harmonics.evaluate(normal).r, expected, 2e-3);
  }
}

TEST(LightCulling, RanksLightsAndDemotesTheWeakest) {
  std::vector<Light> lights;
  for (int distance = 10; distance > 0; --distance)
    lights.push_back(
        {std::to_string(distance), Light::Type::kPoint, Vec3(distance, 0, 0), {}, {Vec4(1)}, 1, 9.5F});
  lights[2].render_mode = Light::RenderMode::kImportant;
  lights[9].render_mode = Light::RenderMode::kNotImportant;
  const auto [per_pixel, per_vertex, in_probe] =
      ForwardLights::classify(cull_lights(lights, {Vec3(0), Vec3(0)}, 0), 3);
  const auto join_names = [](const LightList& list) {
    std::string names;
    for (const Light* light : list) names += light->name;
    return names;
  };
  EXPECT_EQ(join_names(per_pixel), "823");
  EXPECT_EQ(join_names(per_vertex), "1456");
  EXPECT_EQ(join_names(in_probe), "79");
}

TEST_F(Lights, EffectWarnsOfLightsPastItsLimit) {
  const auto get_warnings = [&](int light_count) {
    StringList assignments;
    for (int index = 1; index < light_count; ++index)
      assignments.push_back(fmt::format(R"(lights.extra{}={{"position": [0, 1, 0]}})", index));
    ShaderUsage usage;
    build_frame(load_lamp_scene("", assignments), {}, {.usage = &usage});
    return usage.get_warnings();
  };
  EXPECT_THAT(get_warnings(32), testing::IsEmpty());
  EXPECT_THAT(get_warnings(33), testing::ElementsAre(testing::HasSubstr("floor: 33 lights reach it")));
}

TEST_F(Lights, InvalidSettingsAreRejected) {
  for (const auto& [assignment, message] :
       {std::pair("lights.lamp.inner_spot_angle=40", "must be at most spot_angle (30)"),
        std::pair("lights.lamp.direction=[0,0,0]", "must not be [0, 0, 0]"),
        std::pair("lights.lamp.shadows=hard", "unknown setting of a light"),
        std::pair("sun.shadow_resolution=1000", "not a power of two"),
        std::pair(R"(ambient={"intensity": 2})", R"(applies only if "source" is "sky")")})
    EXPECT_THAT(directory.get_scene_error(kLampScene, {assignment}), testing::HasSubstr(message));
}

}  // namespace
}  // namespace squall::test
