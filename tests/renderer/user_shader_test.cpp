#include <gmock/gmock.h>

#include "support/shader_mutation.h"

namespace squall::test {
namespace {

using glm::dvec4;
using testing::HasSubstr;

// A quad at 2 m that fills an 8x8 image, in the gamma color space.
constexpr const char* kScene = R"({"image": {"size": [8, 8], "color_space": "gamma"}, "time": 3,
  "camera": {"ortho_size": 0.5}, "sky": {"color": [0.25, 0.5, 0.75, 1]},
  "sun": {"direction": [0, -0.6, 0.8], "color": [1, 0.5, 0]}, "ambient": [0.1, 0.1, 0.1],
  "materials": {"m": {"shader": "Mine.shader"}},
  "objects": {"quad": {"mesh": "quad", "material": "m", "position": [0, 0, 2]}}})";

class UserShaders : public testing::Test {
 protected:
  // The code starts on line 3.
  static std::string make_pass(const std::string& code, const std::string& state = "") {
    return "Pass { " + state + " CGPROGRAM\n#include \"UnityCG.cginc\"\n" + code +
           "\n#pragma vertex vert_img\n#pragma fragment frag\nENDCG }";
  }
  static std::string make_fragment_function(const std::string& color) {
    return "float4 frag(v2f_img i) : SV_Target { return " + color + "; }";
  }

  void write(const std::string& passes, const std::string& properties = "") const {
    directory.write("Mine.shader",
                    "Shader \"Mine\" { Properties { " + properties + " } SubShader { " + passes + " } }");
  }
  // Returns the CPU's image, and checks the GPU's against it.
  Image render_image(const StringList& assignments = {}) const {
    const Scene scene = directory.load_scene(kScene, assignments);
    Image image = render(scene);
    if (SQUALL_GPU) {
      EXPECT_LE(compute_max_difference(get_shared_gpu().render(scene, {}), image), 1e-3)
          << "The back ends differ.";
    }
    return image;
  }
  Vec4 render_pixel(const std::string& code, const StringList& assignments = {}) const {
    write(make_pass(code));
    return render_image(assignments).at(1, 2);
  }

  Workspace directory;
};

TEST_F(UserShaders, UvAndPositionOriginIsBottomLeft) {
  EXPECT_COLOR(render_pixel(make_fragment_function("float4(i.uv, i.pos.xy)")),
               dvec4(1.5 / 8, 5.5 / 8, 1.5, 5.5), 1e-6);
  EXPECT_COLOR(
      render_pixel(make_fragment_function("float4(ddx(i.uv.x), ddy(i.uv.y), _ScreenParams.x, _Time.x)")),
      dvec4(0.125, 0.125, 8, 0.15), 1e-6);
}

TEST_F(UserShaders, RemainderSwizzlesAndUniformWritesFollowHlsl) {
  EXPECT_COLOR(render_pixel(make_fragment_function(
                   "float4(fmod(-_Time.y, 2), -_Time.y % 2, (int)-_Time.y % 2, 1.0.xxxx.w)")),
               dvec4(-1, -1, -1, 1), 0);
  EXPECT_COLOR(render_pixel(make_fragment_function("float4(unity_ObjectToWorld._m03_m13_m23, 1)")),
               dvec4(0, 0, 2, 1), 0);
  EXPECT_COLOR(
      render_pixel("float _A; fixed4 frag(v2f_img i) : COLOR { _A += 2; half line = _A; float point = "
                   "3; return fixed4(line, point, 0, 1); }"),
      dvec4(2, 3, 0, 1), 0);
}

TEST_F(UserShaders, StagesLinkBySemanticAndVfaceHasFacingSign) {
  write(R"(Pass { Cull Off CGPROGRAM
    #pragma vertex v
    #pragma fragment f
    float4 v(float4 p : POSITION, out float a : TEXCOORD0, out float b : TEXCOORD3) : SV_POSITION { a = 1; b = 2; return UnityObjectToClipPos(p); }
    float4 f(float b : TEXCOORD3, float a : TEXCOORD0, float face : VFACE) : SV_Target { return float4(a, b, face, 1); }
    ENDCG })");
  EXPECT_COLOR(render_image().at(1, 2), dvec4(1, 2, 1, 1), 1e-6);
  EXPECT_COLOR(render_image({"objects.quad.rotation=[0,180,0]"}).at(1, 2), dvec4(1, 2, -1, 1), 1e-6);
}

TEST_F(UserShaders, SceneValuesOverridePropertyDefaults) {
  write(
      make_pass(
          "#pragma shader_feature _MORE_ON\nfloat _A; float4 _C; sampler2D _T;\n#ifdef _MORE_ON\n#define B "
          "9\n#else\n#define B 0\n#endif\n" +
          make_fragment_function("float4(_A, _C.g, tex2D(_T, i.uv).b, B)")),
      R"(_A ("", Float) = 4 _C ("", Color) = (0, 0.5, 0, 1) _T ("", 2D) = "white" {} [Toggle] _More ("", Float) = 0)");
  EXPECT_COLOR(render_image().at(1, 2), dvec4(4, 0.5, 1, 0), 0);
  directory.write_image("t.exr", Image::generate({2, 2}, [](int, int) { return Vec4(0.25); }));
  EXPECT_COLOR(render_image({"materials.m._A=7", "materials.m._T=t.exr", "materials.m._More=true",
                             "image.color_space=linear"})
                   .at(1, 2),
               dvec4(7, 0.21404114, 0.25, 9), 1e-6);
  EXPECT_THAT(directory.get_scene_error(kScene, {"materials.m._B=1"}),
              HasSubstr("unknown property of Mine.shader"));
}

TEST_F(UserShaders, GrabPassCopiesEarlierPasses) {
  write(make_pass(make_fragment_function("0.125"), "Blend One One") + " GrabPass {} " +
        make_pass("sampler2D _GrabTexture;\n" + make_fragment_function("tex2D(_GrabTexture, i.uv).bgra")));
  EXPECT_COLOR(render_image().at(1, 2), dvec4(0.875, 0.625, 0.375, 1.125), 1e-6);
}

TEST_F(UserShaders, UsePassResolvesByName) {
  directory.write(
      "lib/Other.shader",
      R"(Shader "A/Other" { SubShader { )" + make_pass(make_fragment_function("1")) +
          make_pass("#include \"Gray.cginc\"\n" + make_fragment_function("GRAY"), R"(Name "Gray")") + "} }");
  directory.write("lib/Gray.cginc", "#define GRAY 0.5");
  write(R"(UsePass "A/Other/GRAY")");
  EXPECT_COLOR(render_image().at(1, 2), dvec4(0.5), 0);
  write(R"(UsePass "Mine/GRAY")");
  EXPECT_THAT(directory.get_scene_error(kScene), HasSubstr("Mine.shader:1: UsePass: no shader"));
}

TEST_F(UserShaders, SceneInputsIncludeEveryShaderDependency) {
  directory.write("lib/Other.shader",
                  R"(Shader "Other" { SubShader { )" +
                      make_pass("#include <Lent.hlsl>\n" + make_fragment_function("1"), R"(Name "P")") +
                      "} }");
  write(make_pass("#if LATER\n # include \"lib\\first.hlsl\"\n#endif\n// #include \"Unused.hlsl\"\n" +
                  make_fragment_function("1")) +
        R"(UsePass "Other/P")");
  directory.write("lib/First.hlsl", "#include \"Second.hlsl\"\r\n");
  directory.write("lib/Second.hlsl", "#include \"../lib/First.hlsl\"");
  directory.write("lib/Lent.hlsl", "");
  directory.write("Unused.hlsl", "");
  const auto is_input = [&](const std::string& name) {
    std::array<SceneInputs, 2> inputs;
    directory.load_scene(kScene, {}, inputs.data());
    directory.write(name, directory.read(name) + "\n");
    directory.load_scene(kScene, {}, &inputs[1]);
    return inputs[0].hash() != inputs[1].hash();
  };
  for (const char* name :
       {"Mine.shader", "lib/First.hlsl", "lib/Second.hlsl", "lib/Other.shader", "lib/Lent.hlsl"})
    EXPECT_TRUE(is_input(name)) << name;
  EXPECT_FALSE(is_input("Unused.hlsl"));
}

TEST_F(UserShaders, ImageEffectReadsColorAndDepth) {
  write(make_pass(
      "sampler2D _MainTex, _CameraDepthTexture;\n" +
      make_fragment_function("float4(tex2D(_MainTex, i.uv).rg, "
                             "LinearEyeDepth(SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, i.uv)), 1)")));
  const Image image = render_image({R"(materials.m={"shader": null, "effect": "unlit", "_Color": [1, 0, 0]})",
                                    R"(layers.post={"shader": "Mine.shader"})", "camera.ortho_size=null",
                                    "objects.quad.position=[0,0.5,2]"});
  EXPECT_COLOR(image.at(4, 2), dvec4(1, 0, 2, 1), 1e-5);
  EXPECT_COLOR(image.at(4, 5), dvec4(0.25, 0.5, 1000, 1), 1e-3);
}

TEST_F(UserShaders, LambertSurfaceShaderMatchesFormula) {
  write(R"(CGPROGRAM
    #pragma surface surf Lambert
    struct Input { float2 uv_MainTex; float3 worldPos; };
    void surf(Input IN, inout SurfaceOutput o) { o.Albedo = 0.5; o.Emission = float3(0, 0, IN.worldPos.z + IN.uv_MainTex.x); }
    ENDCG)");
  EXPECT_COLOR(render_image().at(1, 2), dvec4(0.45, 0.25, 2.05 + 1.5 / 8, 1), 1e-5);
}

TEST_F(UserShaders, UrpLibrariesAndLocalIncludesAreFound) {
  directory.write("Lib/Own.hlsl", "\xEF\xBB\xBF#define HALF 0.5\r\n");
  write(R"(Pass { HLSLPROGRAM
    #pragma vertex v
    #pragma fragment f
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
    #include "lib\own.hlsl"
    float4 v(float3 p : POSITION) : SV_POSITION { return GetVertexPositionInputs(p).positionCS; }
    half4 f() : SV_Target { Light sun = GetMainLight(); return half4(sun.direction.yz, sun.color.g, HALF); }
    ENDHLSL })");
  EXPECT_COLOR(render_image().at(1, 2), dvec4(0.6, -0.8, 0.5, 0.5), 1e-6);
}

TEST_F(UserShaders, OutputReportsShaderFileOrErrorLine) {
  directory.write("s.json", kScene);
  write(make_pass(make_fragment_function("1")));
  const StringList render{"render", "s.json", "-o", "a.png"};
  EXPECT_THAT(directory.run(render).err, HasSubstr("m: ran Mine.shader"));

  write(make_pass("\n" + make_fragment_function("undeclared")));
  const ProcessResult result = directory.run(render);
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, testing::AllOf(HasSubstr("Mine.shader:4:"), HasSubstr("undeclared")));
}

TEST_F(UserShaders, OnlyTheGpuBackEndNeedsVulkan) {
  directory.write("s.json", kScene);
  write(make_pass(make_fragment_function("1")));
  const auto run_without_driver = [&](const char* backend) {
    return directory.run({"VK_ICD_FILENAMES=none.json", SQUALL_PROGRAM, "render", "s.json", "-o", "a.png",
                          "--backend", backend},
                         "env");
  };
  EXPECT_EQ(run_without_driver("cpu").exit_code, 0);
  EXPECT_EQ(run_without_driver("gpu").exit_code, 2);
  EXPECT_THAT(run_without_driver("gpu").err, HasSubstr(SQUALL_GPU ? "mesa-vulkan-drivers" : "SQUALL_GPU"));
}

TEST(HalfFloats, MatchFullPrecisionAndAppearInDeviceName) {
  if (!SQUALL_GPU) GTEST_SKIP() << "This build has no GPU back end.";
  const GpuBackend gpu({.forces_half_floats = true});
  const Scene scene = load_example_scene("pool", {.size = Size{64, 36}});
  EXPECT_NEAR(compute_mean(gpu.render(scene, {})), compute_mean(render(scene)), 2e-3);
  EXPECT_THAT(gpu.get_device_name(), HasSubstr("16-bit"));
}

}  // namespace
}  // namespace squall::test
