#include "validate/tolerance_interval.h"

#include <cmath>
#include <random>

#include "simd/scalar.h"

namespace squall {
namespace {

// Section numbers refer to the Direct3D 11.3 functional specification.

constexpr float kMipError = 1.0F / 16;      // Vulkan's minimum mipmapPrecisionBits is 4, which lavapipe has.
constexpr float kSineError = 0.0008F;       // The limit for the sincos instruction.
constexpr float kBlendErrorLevels = 0.49F;  // 3.2.3.7, 17.5: a blend need only be as precise as its target.

// Finer precision than Direct3D's does not narrow the tolerance, as the CPU snaps to 8 bits too.
struct FixedPointErrors {
  float pixels;  // 3.4.1, 15.16: vertices snap, and depth is interpolated from the snapped positions.
  float texels;  // 7.18.16: filter weights are fixed-point.

  explicit FixedPointErrors(const GpuPrecision& precision)
      : pixels(std::ldexp(1.0F, -std::min(precision.subpixel_bits, GpuPrecision().subpixel_bits))),
        texels(std::ldexp(1.0F, -std::min(precision.subtexel_bits, GpuPrecision().subtexel_bits))) {}
};

// Each group has the extremes of one source of error. Sources are independent, so their effects add.
std::vector<std::vector<Perturbation>> make_perturbation_groups(const FixedPointErrors& errors) {
  std::vector<std::vector<Perturbation>> groups(5);
  for (const float sign : {-1.0F, 1.0F}) {
    for (const Vec2 diagonal : {Vec2(sign, 1), Vec2(sign, -1)}) {
      groups[0].push_back({.pixels = errors.pixels * diagonal});
      groups[1].push_back({.texels = errors.texels * diagonal});
    }
    groups[0].push_back({.depth = sign * 2 * errors.pixels});  // Both surfaces of a depth tie have the error.
    groups[2].push_back({.mips = sign * kMipError});
    groups[3].push_back({.sine = sign * kSineError});
    groups[4].push_back({.unorm_levels = sign * kBlendErrorLevels, .srgb_levels = sign * kBlendErrorLevels});
  }
  groups.push_back({{.has_fine_derivatives = true}});  // Vulkan's OpDPdx may be coarse or fine.
  return groups;
}

// Combines all sources of error, each uniformly distributed within its limit.
Perturbation make_random_perturbation(std::mt19937& random, const FixedPointErrors& errors) {
  const auto sample = [&](float limit) { return limit * (static_cast<float>(random() % 2001) / 1000 - 1); };
  return {{sample(errors.pixels), sample(errors.pixels)},
          sample(2 * errors.pixels),
          {sample(errors.texels), sample(errors.texels)},
          sample(kMipError),
          sample(kSineError),
          sample(kBlendErrorLevels),
          sample(kBlendErrorLevels),
          sample(1) > 0};
}

// The range of each channel of each pixel.
class ToleranceInterval {
 public:
  explicit ToleranceInterval(const Image& center) : min_(copy_image(center)), max_(copy_image(center)) {}

  void include_image(const Image& image) {
    update_pixels([&](int x, int y) {
      min_.at(x, y) = glm::min(min_.at(x, y), image.at(x, y));
      max_.at(x, y) = glm::max(max_.at(x, y), image.at(x, y));
    });
  }

  // Widens each range by the distance that `other` extends from `center`.
  void add_deviation(const ToleranceInterval& other, const Image& center) {
    update_pixels([&](int x, int y) {
      min_.at(x, y) += other.min_.at(x, y) - center.at(x, y);
      max_.at(x, y) += other.max_.at(x, y) - center.at(x, y);
    });
  }

  ToleranceViolations find_violations(const Image& test) const {
    ToleranceViolations violations;
    for (int y = 0; y < test.size().height; ++y) {
      for (int x = 0; x < test.size().width; ++x) {
        const Vec4 excess =
            glm::max(min_.at(x, y) - test.at(x, y), test.at(x, y) - max_.at(x, y)) - kRoundingLevels;
        if (glm::all(glm::lessThanEqual(excess, Vec4(0)))) continue;
        ++violations.pixel_count;
        violations.max_excess_levels =
            std::max({violations.max_excess_levels, excess.r, excess.g, excess.b, excess.a});
        violations.bounds = {glm::min(violations.bounds.low, {x, y}),
                             glm::max(violations.bounds.high, {x, y})};
      }
    }
    return violations;
  }

 private:
  static Image copy_image(const Image& image) {
    return Image::generate(image.size(), [&](int x, int y) { return image.at(x, y); });
  }

  template <class Update>
  void update_pixels(const Update& update) {
    parallel_for(min_.size().height, [&](int y) {
      for (int x = 0; x < min_.size().width; ++x) update(x, y);
    });
  }

  Image min_;
  Image max_;
};

}  // namespace

Image encode_levels(const Image& image, ColorSpace space) {
  const auto encode = [&](float value) {
    return space == ColorSpace::kLinear ? math::linear_to_srgb(value) : value;
  };
  return Image::generate(image.size(), [&](int x, int y) {
    const Vec4 color = image.at(x, y);
    return 255.0F * Vec4(encode(color.r), encode(color.g), encode(color.b), color.a);
  });
}

ToleranceViolations find_tolerance_violations(const Image& reference, const Image& test,
                                              const PerturbedRenderer& render_perturbed,
                                              const GpuPrecision& precision) {
  const FixedPointErrors errors(precision);
  ToleranceInterval interval(reference);
  ToleranceViolations violations = interval.find_violations(test);
  const std::size_t initial_count = violations.pixel_count;

  // Vulkan does not specify whether interpolation uses snapped positions. The choice matters in a sliver, and
  // in a triangle with a vertex far behind the camera.
  using enum InterpolationPositions;
  for (const InterpolationPositions positions : {kUnsnapped, kSnappedBeforeClipping}) {
    if (violations.pixel_count == 0) break;
    interval.include_image(render_perturbed({}, positions));
    violations = interval.find_violations(test);
  }

  for (const std::vector<Perturbation>& group : make_perturbation_groups(errors)) {
    if (violations.pixel_count == 0) break;
    ToleranceInterval group_interval(reference);
    for (const Perturbation& perturbation : group)
      group_interval.include_image(render_perturbed(perturbation, kSnappedAfterClipping));
    interval.add_deviation(group_interval, reference);
    violations = interval.find_violations(test);
  }

  // A few pixels cross an edge only under two errors at once. That cannot explain a large number of pixels.
  constexpr int kMaxRandomSamples = 64;
  const std::size_t max_explainable_count = 15 + reference.size().area() / 10'000;
  std::mt19937 random(0);
  for (int sample = 0; sample < kMaxRandomSamples; ++sample) {
    if (violations.pixel_count == 0 || violations.pixel_count > max_explainable_count) break;
    const InterpolationPositions positions =
        std::array{kUnsnapped, kSnappedBeforeClipping, kSnappedAfterClipping}[sample % 3];
    interval.include_image(render_perturbed(make_random_perturbation(random, errors), positions));
    violations = interval.find_violations(test);
  }
  violations.widened_pixel_count = initial_count - violations.pixel_count;
  return violations;
}

}  // namespace squall
