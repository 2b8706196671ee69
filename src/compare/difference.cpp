#include "compare/difference.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cstring>
#include <set>
#include <vector>

#define SQUALL_KERNEL "compare/difference.cpp"
#include "simd/each_target.h"
#include "simd/math.h"
#include "simd/reduce.h"

SQUALL_BEGIN_KERNEL

HWY_INLINE Float to_levels(const Bitmap& bitmap, Float stored) {
  return 255.0F * (bitmap.type() == SampleType::kFloat ? linear_to_srgb(stored) : stored);
}

// The rows are zero-padded to a multiple of kLanes. `extra_differences` holds each pixel's maximum difference
// in the extra channels.
Difference measure_row(const ImagePair& pair, int y, const Vec4* reference, const Vec4* test,
                       const float* extra_differences, float* level_differences) {
  Difference row;
  Float max_color = 0.0F;
  Float max_non_color = 0.0F;
  Float squares = 0.0F;
  Float3 level_sum = 0.0F;
  for (int x = 0; x < pair.size().width; x += kLanes) {
    const Float4 reference_pixels = load_vec4s(&reference[x].x);
    const Float4 test_pixels = load_vec4s(&test[x].x);
    const Float4 delta = test_pixels - reference_pixels;
    const Float color_delta = max_unchecked(abs(delta.x), max_unchecked(abs(delta.y), abs(delta.z)));
    const Float non_color_delta = max_unchecked(abs(delta.w), load(extra_differences + x));
    const unsigned differing = to_bits(max_unchecked(color_delta, non_color_delta) > 0.0F);
    if (differing == 0) continue;

    row.pixel_count += std::popcount(differing);
    row.box = {{std::min(row.box.low.x, x + std::countr_zero(differing)), y},
               {x + std::bit_width(differing) - 1, y}};
    max_color = max_unchecked(max_color, color_delta);
    max_non_color = max_unchecked(max_non_color, non_color_delta);
    squares += dot(delta.xyz(), delta.xyz());
    Float max_levels = select(color_delta > 0.0F, FLT_MIN, 0.0F);
    for (int c = 0; c < 3; ++c) {
      const Float step =
          to_levels(pair.test, test_pixels[c]) - to_levels(pair.reference, reference_pixels[c]);
      level_sum[c] += step;
      max_levels = max_unchecked(abs(step), max_levels);
    }
    store(max_levels, level_differences + x);
  }
  row.max_non_color = find_lane_max(max_non_color);
  row.max = std::max(find_lane_max(max_color), row.max_non_color);
  row.squared_sum = sum_lanes(squares);
  row.level_sum = {sum_lanes(level_sum.x), sum_lanes(level_sum.y), sum_lanes(level_sum.z)};
  return row;
}

SQUALL_END_KERNEL

#if HWY_ONCE
namespace squall {
namespace {

HWY_EXPORT(measure_row);

StringList get_extra_channels(const Bitmap& bitmap) {
  StringList names;
  for (int channel = 0; channel < std::ssize(bitmap.channels()); ++channel) {
    const auto& rgba_indices = bitmap.rgba_channels();
    if (!std::ranges::contains(rgba_indices, channel)) {
      names.push_back(bitmap.channels()[channel]);
    }
  }
  return names;
}

// Returns the channels that an equal image must have. Alpha is optional, and luminance counts as R, G and B.
std::set<std::string> get_required_channels(const Bitmap& bitmap) {
  std::set<std::string> names(std::from_range, get_extra_channels(bitmap));
  const std::array<int, 4>& indices = bitmap.rgba_channels();
  if (indices[0] == indices[1] && indices[0] != Bitmap::kAbsent) {
    std::string name = to_uppercase(split(bitmap.channels()[indices[0]], '.').back());
    if (name != "Y") {
      names.insert(std::move(name));
      return names;
    }
  }
  for (int c = 0; c < 3; ++c) {
    if (indices[c] != Bitmap::kAbsent) names.emplace(1, "RGB"[c]);
  }
  return names;
}

int find_channel(const Bitmap& bitmap, const std::string& name) {
  const auto found = std::ranges::find(bitmap.channels(), name);
  return found == bitmap.channels().end() ? Bitmap::kAbsent
                                          : static_cast<int>(found - bitmap.channels().begin());
}

// Returns the (reference, test) channel indices of each extra channel.
std::vector<glm::ivec2> match_extra_channels(const ImagePair& pair) {
  std::vector<glm::ivec2> matches;
  for (const std::string& name : get_extra_channels(pair.reference)) {
    const glm::ivec2 match(find_channel(pair.reference, name), find_channel(pair.test, name));
    if (match.y != Bitmap::kAbsent) matches.push_back(match);
  }
  return matches;
}

}  // namespace

void Difference::add(const Difference& other) {
  pixel_count += other.pixel_count;
  box = {glm::min(box.low, other.box.low), glm::max(box.high, other.box.high)};
  max = std::max(max, other.max);
  max_non_color = std::max(max_non_color, other.max_non_color);
  squared_sum += other.squared_sum;
  level_sum += other.level_sum;
}

Difference measure_difference(const ImagePair& pair, Plane& level_differences) {
  const Size size = pair.size();
  const bool is_same_layout =
      pair.reference.type() == pair.test.type() && pair.reference.channels() == pair.test.channels();
  const std::vector<glm::ivec2> matches = match_extra_channels(pair);
  std::vector<Difference> rows(size.height);
  parallel_for(size.height, [&](int y) {
    if (is_same_layout && std::memcmp(pair.reference.pixel(0, y), pair.test.pixel(0, y),
                                      size.width * pair.test.pixel_bytes()) == 0)
      return;
    std::vector<Vec4> reference(size.width + Plane::kRowPadding, Vec4(0));
    std::vector<Vec4> test = reference;
    std::vector<float> extra_differences(reference.size());
    pair.read_rgba(pair.reference, 0, y, std::span(reference).first(size.width));
    pair.read_rgba(pair.test, 0, y, std::span(test).first(size.width));
    for (const glm::ivec2 match : matches) {
      for (int x = 0; x < size.width; ++x) {
        if (pair.is_ignored(x, y)) continue;
        extra_differences[x] = std::max(extra_differences[x], std::abs(pair.reference.sample(x, y, match.x) -
                                                                       pair.test.sample(x, y, match.y)));
      }
    }
    rows[y] = HWY_DYNAMIC_DISPATCH(measure_row)(pair, y, reference.data(), test.data(),
                                                extra_differences.data(), level_differences.row(y));
  });

  Difference total;
  for (const Difference& row : rows) total.add(row);
  return total;
}

StringList find_unmatched_channels(const ImagePair& pair) {
  StringList names;
  std::ranges::set_symmetric_difference(get_required_channels(pair.reference),
                                        get_required_channels(pair.test), std::back_inserter(names));
  return names;
}

Vec3 get_levels_at(const Bitmap& bitmap, int x, int y) {
  Vec4 pixel;
  bitmap.read_rgba(x, y, {&pixel, 1});
  if (bitmap.type() != SampleType::kFloat) return 255.0F * pixel;
  return 255.0F *
         Vec3(math::linear_to_srgb(pixel.r), math::linear_to_srgb(pixel.g), math::linear_to_srgb(pixel.b));
}

std::optional<std::string> describe_non_finite(std::span<const float> values, Size size,
                                               const Plane* ignored) {
  const std::size_t channels = values.size() / size.area();
  std::size_t count = 0;
  std::size_t first = 0;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (std::isfinite(values[index])) continue;
    const std::size_t pixel = index / channels;
    index = (pixel + 1) * channels - 1;
    if (ignored != nullptr && ignored->row(static_cast<int>(pixel / size.width))[pixel % size.width] != 0) {
      continue;
    }
    if (count++ == 0) first = pixel;
  }
  if (count == 0) return std::nullopt;
  return fmt::format("{} with NaN or infinity, the first at ({}, {})", pluralize(count, "pixel"),
                     first % size.width, first / size.width);
}

}  // namespace squall
#endif
