#include "image/builtin_textures.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "simd/scalar.h"

namespace squall {
namespace {

using math::saturate;
using math::smoothstep;
using math::square;

// The last input of the hash, which gives each texture an independent random sequence.
enum Stream { kCausticSites = 64, kNoise, kVoronoiSites, kStreaks, kRipples };

Vec4 make_gray(float value) { return {value, value, value, 1}; }
Vec4 encode_normal(Vec3 normal) { return {0.5F + 0.5F * normal, 1}; }
int wrap_index(int index, int period) { return (index % period + period) % period; }
float sin_turns(float turns, float phase) { return math::sin(kTwoPi * turns + phase); }

Vec4 shade_checker(Vec2 uv) {
  const Vec2 square = glm::floor(8.0F * uv);
  return make_gray(static_cast<int>(square.x + square.y) % 2 == 0 ? 1 : 0.2F);
}

// Gradient noise, roughly within -0.5..0.5.
float compute_gradient_noise(Vec2 uv, int cells) {
  const Vec2 position = uv * static_cast<float>(cells);
  const Vec2 cell = glm::floor(position);
  const Vec2 inside = position - cell;
  const auto corner = [&](int i, int j) {
    const Vec4 random = math::hash(wrap_index(math::to_int(cell.x) + i, cells),
                                   wrap_index(math::to_int(cell.y) + j, cells), cells, kNoise);
    return glm::dot(2.0F * Vec2(random) - 1.0F, inside - Vec2(i, j));
  };
  const Vec2 ease = inside * inside * inside * (inside * (inside * 6.0F - 15.0F) + 10.0F);
  return math::lerp(math::lerp(corner(0, 0), corner(1, 0), ease.x),
                    math::lerp(corner(0, 1), corner(1, 1), ease.x), ease.y);
}

// Low-frequency noise, so that waves scaled by it have smooth normals.
Vec4 shade_swell(Vec2 uv) {
  return make_gray(
      saturate(0.6F + 0.6F * compute_gradient_noise(uv, 2) + 0.25F * compute_gradient_noise(uv, 3)));
}

// Brush strokes parallel to the u axis.
Vec4 shade_brush(Vec2 uv) {
  const float wobble = 0.03F * compute_gradient_noise(uv, 5);
  return make_gray(saturate(0.5F + 0.7F * compute_gradient_noise({uv.x, 5 * (uv.y + wobble)}, 3) +
                            0.3F * compute_gradient_noise({uv.x, 8 * (uv.y + wobble)}, 7)));
}

Vec4 shade_noise(Vec2 uv) {
  float sum = 0.5F;
  float amplitude = 0.7F;
  for (int cells = 4; cells <= 64; cells *= 2) {
    sum += amplitude * compute_gradient_noise(uv, cells);
    amplitude *= 0.5F;
  }
  return make_gray(saturate(sum));
}

// The random offsets of the sites of a grid that repeats every kPeriod cells, row by row.
template <int kPeriod, Stream kStream>
const auto& get_site_jitter() {
  static const auto kJitter = [] {
    std::array<Vec2, std::size_t{kPeriod} * kPeriod> jitter;
    for (int cell = 0; cell < kPeriod * kPeriod; ++cell)
      jitter[cell] = Vec2(math::hash(cell % kPeriod, cell / kPeriod, 0, kStream));
    return jitter;
  }();
  return kJitter;
}

// Returns the distances to the three nearest sites of that grid.
template <int kPeriod, Stream kStream>
std::array<float, 3> find_nearest_sites(Vec2 position) {
  const auto& jitter = get_site_jitter<kPeriod, kStream>();
  std::array<float, 3> nearest{kInfinity, kInfinity, kInfinity};
  const Vec2 cell = glm::floor(position);
  for (int j = math::to_int(cell.y) - 2; j <= math::to_int(cell.y) + 2; ++j) {
    for (int i = math::to_int(cell.x) - 2; i <= math::to_int(cell.x) + 2; ++i) {
      const Vec2 site =
          Vec2(i, j) + 0.1F + 0.8F * jitter[wrap_index(j, kPeriod) * kPeriod + wrap_index(i, kPeriod)];
      float squared_distance = glm::dot(site - position, site - position);
      if (squared_distance >= nearest.back()) continue;
      for (float& candidate : nearest) {
        if (squared_distance < candidate) std::swap(squared_distance, candidate);
      }
    }
  }
  for (float& distance : nearest) distance = math::sqrt(distance);
  return nearest;
}

// Red is a linear ramp, green is wave noise and blue is foam noise.
Vec4 shade_water_packed(Vec2 uv) { return {uv.x, shade_swell(uv).r, shade_noise(uv).r, 1}; }

Vec4 shade_voronoi(Vec2 uv) {
  return make_gray(saturate(find_nearest_sites<8, kVoronoiSites>(8.0F * uv)[0]));
}

// Bright along Voronoi edges, and brightest at Voronoi vertices.
Vec4 shade_caustic(Vec2 uv) {
  const Vec2 warped(
      4 * uv.x + 0.14F * sin_turns(2 * uv.y + uv.x, 0.7F) + 0.06F * sin_turns(5 * uv.y - 2 * uv.x, 1.4F),
      4 * uv.y + 0.14F * sin_turns(2 * uv.x - uv.y, 0.3F) + 0.06F * sin_turns(5 * uv.x + 2 * uv.y, 0.6F));
  const auto [first, second, third] = find_nearest_sites<4, kCausticSites>(warped);
  const float edge = second - first;
  return make_gray((0.6F * math::exp(-square(edge / 0.07F)) + 0.4F * math::exp(-edge / 0.25F)) *
                   (0.45F + 0.55F * math::exp(-(third - first) / 0.3F)));
}

// A common sum-of-sines approximation of caustics, including its defects: it does not tile and is mostly
// white.
Vec4 shade_caustic_sines(Vec2 uv) {
  float sum = 0;
  for (const float i : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F}) {
    sum += math::abs(math::sin(12 * i * uv.x + 0.7F * i) * math::cos(12 * i * uv.y + 0.3F * i)) / i;
  }
  return make_gray(saturate(1.4F * sum));
}

// Vertical dashes, one texel wide, on black. Their brightness varies, so a threshold controls their density.
Vec4 shade_streaks(Vec2 uv) {
  constexpr int kRowCount = 12;
  const int column = math::to_int(uv.x * 256);
  const float along = uv.y * kRowCount + math::hash(column, 0, 0, kStreaks).x;
  const Vec4 random = math::hash(column, math::to_int(along) % kRowCount, 1, kStreaks);
  if (random.x > 0.16F) return make_gray(0);
  const float length = 0.4F + 0.5F * random.y;
  const float q = (math::frac(along) - (1 - length) * random.z) / length;
  return make_gray((0.7F + 0.3F * random.w) * smoothstep(0, 0.15F, q) * smoothstep(1, 0.55F, q));
}

// White, with one streak in alpha that is opaque at the bottom and fades toward the top.
Vec4 shade_raindrop(Vec2 uv) {
  const float width = 0.2F - 0.1F * uv.y;
  return {1, 1, 1,
          math::exp(-square((uv.x - 0.5F) / width)) * smoothstep(0.02F, 0.15F, uv.y) *
              smoothstep(0.98F, 0.3F, uv.y)};
}

// A round dot that fades in color and in alpha, in place of Unity's Default-Particle.
Vec4 shade_particle(Vec2 uv) {
  const Vec2 offset = 2.0F * uv - 1.0F;
  const float falloff = smoothstep(1.0F, 0.0F, glm::length(offset));
  return Vec4(falloff);
}

// A 2x2 sheet, white with the shape in alpha: a puff, a six-armed star, a clump and a rounded plate.
Vec4 shade_snowflakes(Vec2 uv) {
  const Vec2 p = 4.0F * uv - 2.0F * glm::floor(2.0F * uv) - 1.0F;
  const float radius = glm::length(p);
  const float sixfold = math::cos(6 * math::atan2(p.y, p.x));
  const auto puff = [&](Vec2 center, float size) {
    return smoothstep(size, 0.2F * size, glm::distance(p, center));
  };
  const std::array shapes{
      puff({0, 0}, 0.85F),
      smoothstep(0.68F + 0.22F * sixfold, 0.12F, radius),
      saturate(puff({-0.25F, -0.2F}, 0.58F) + puff({0.3F, -0.05F}, 0.5F) + puff({-0.02F, 0.36F}, 0.48F)),
      0.9F * smoothstep(0.72F + 0.05F * sixfold, 0.35F, radius),
  };
  return {1, 1, 1, shapes[(uv.x < 0.5F ? 0 : 1) + (uv.y < 0.5F ? 0 : 2)]};
}

// The normal map of a dome that fills the tile and is steeper at the bottom.
Vec4 shade_drop_normal(Vec2 uv) {
  const Vec2 p = 2.0F * uv - 1.0F;
  const Vec2 tilt = p * (0.8F - 0.2F * p.y) * smoothstep(1, 0.85F, glm::length(p));
  return encode_normal({tilt, math::sqrt(saturate(1 - glm::dot(tilt, tilt)))});
}

// A sum of waves with integer frequencies in u and v, so that the texture tiles.
Vec4 shade_water_normal(Vec2 uv) {
  Vec2 slope(0);
  for (int wave = 0; wave < 24; ++wave) {
    const Vec4 random = math::hash(wave, 0, 0, kRipples);
    const Vec2 heading = math::direction_from_degrees(360 * random.x);
    const Vec2 crests = glm::floor(heading * (2 + 9 * square(random.y)) + 0.5F);
    slope += 0.14F * glm::normalize(crests) * sin_turns(glm::dot(crests, uv), kTwoPi * random.z);
  }
  return encode_normal(glm::normalize(Vec3(slope, 1)));
}

struct BuiltinTexture {
  std::string_view name;
  Size size;
  Vec4 (*shade_texel)(Vec2 uv);
};

constexpr std::array<BuiltinTexture, 18> kBuiltins{{
    {"white", {1, 1}, [](Vec2) { return make_gray(1); }},
    {"black", {1, 1}, [](Vec2) { return Vec4(0); }},
    {"gray", {1, 1}, [](Vec2) { return Vec4(0.5F); }},
    {"bump", {1, 1}, [](Vec2) { return Vec4(0.5F, 0.5F, 1, 1); }},
    {"checker", {256, 256}, shade_checker},
    {"noise", {256, 256}, shade_noise},
    {"swell", {128, 128}, shade_swell},
    {"brush", {256, 256}, shade_brush},
    {"voronoi", {256, 256}, shade_voronoi},
    {"caustic", {512, 512}, shade_caustic},
    {"caustic_sines", {512, 512}, shade_caustic_sines},
    {"streaks", {256, 512}, shade_streaks},
    {"raindrop", {32, 32}, shade_raindrop},
    {"particle", {64, 64}, shade_particle},
    {"snowflakes", {128, 128}, shade_snowflakes},
    {"drop_normal", {128, 128}, shade_drop_normal},
    {"water_normal", {256, 256}, shade_water_normal},
    {"water_packed", {256, 256}, shade_water_packed},
}};

}  // namespace

StringList get_builtin_texture_names() {
  StringList names;
  for (const BuiltinTexture& builtin : kBuiltins) names.emplace_back(builtin.name);
  return names;
}

Image generate_builtin_texture(std::string_view name) {
  const auto* builtin = std::ranges::find(kBuiltins, name, &BuiltinTexture::name);
  if (builtin == kBuiltins.end()) {
    fail("builtin:{} is not a built-in texture; {}", name, suggest_name(name, get_builtin_texture_names()));
  }
  const Size size = builtin->size;
  return Image::generate(size, [&](int x, int row) {
    return builtin->shade_texel((Vec2(x, size.height - 1 - row) + 0.5F) / size.extent());
  });
}

}  // namespace squall
