#include "compare/flip.h"

#include <algorithm>
#include <array>
#include <vector>

#include "compare/exposures.h"
#include "compare/flip_filters.h"

#define SQUALL_WIDE_LANES
#define SQUALL_KERNEL "compare/flip.cpp"
#include "simd/each_target.h"
#include "simd/math.h"

SQUALL_BEGIN_KERNEL
namespace {

// A tile with its border fits in the L2 cache, so each tile is processed from decoding to error in one task.
constexpr int kTileWidth = 96;
constexpr int kTileHeight = 96;
static_assert(kTileWidth % kLanes == 0 && kLanes <= Plane::kRowPadding);

// Conversions between linear RGB and XYZ divided by the white point. Each Vec3 is one matrix row.
constexpr Vec3 kWhite(0.950428545F, 1, 1.088900371F);

HWY_INLINE Float3 to_relative_xyz(const Float3& rgb) {
  return {dot(rgb, Vec3(0.412386563F, 0.357591491F, 0.180450491F) / kWhite.x),
          dot(rgb, Vec3(0.212636822F, 0.715182982F, 0.072180196F)),
          dot(rgb, Vec3(0.019330620F, 0.119197164F, 0.950372587F) / kWhite.z)};
}

HWY_INLINE Float3 to_rgb(const Float3& xyz) {
  return {dot(xyz, Vec3(3.241003275F, -1.537398934F, -0.498615861F) * kWhite),
          dot(xyz, Vec3(-0.969224334F, 1.875930071F, 0.041554224F) * kWhite),
          dot(xyz, Vec3(0.055639423F, -0.204011202F, 1.057148933F) * kWhite)};
}

// The error is within 1e-6 for `x` from 0.008 to slightly above 1. Dividing the exponent bits by 3 gives an
// initial estimate of x^(-1/3), which three Newton iterations refine.
HWY_INLINE Float cube_root(Float x) {
  Float inverse = as_float(0x54A21D2A - to_int_unchecked(to_float(as_int(x)) * (1.0F / 3)));
  HWY_UNROLL(3)
  for (int iteration = 0; iteration < 3; ++iteration)
    inverse *= 4.0F / 3 - x * (1.0F / 3) * inverse * (inverse * inverse);
  return x * inverse * inverse;
}

// Converts to CIELAB with the Hunt adjustment, which scales chroma by lightness.
HWY_INLINE Float3 to_adjusted_lab(const Float3& rgb) {
  constexpr float kKnee = 6.0F / 29;
  Float3 f = to_relative_xyz(rgb);
  HWY_UNROLL(3)
  for (int c = 0; c < 3; ++c) {
    f[c] =
        select(f[c] > kKnee * kKnee * kKnee, cube_root(f[c]), f[c] * (1 / (3 * kKnee * kKnee)) + 4.0F / 29);
  }
  const Float lightness = 116.0F * f.y - 16.0F;
  return {lightness, 5.0F * (f.x - f.y) * lightness, 2.0F * (f.y - f.z) * lightness};
}

HWY_INLINE Float compute_color_distance(const Float3& a, const Float3& b) {
  return pow(abs(a.x - b.x) + length(Float2(a.y - b.y, a.z - b.z)), 0.7F);
}

HWY_INLINE Float3 apply_tone_map(ToneMap tone_map, const Float3& exposed) {
  if (tone_map == ToneMap::kReinhard) return saturate(exposed / (1.0F + luminance(exposed)));
  const ToneCurve curve = ToneCurve::from_tone_map(tone_map);
  Float3 mapped;
  HWY_UNROLL(3)
  for (int c = 0; c < 3; ++c) {
    // The clamp prevents x * x from overflowing. The curve is saturated well before 1e15.
    const Float x = clamp(exposed[c], -1e15F, 1e15F);
    mapped[c] = saturate((curve.a2 * x + curve.a1) * x / ((curve.b2 * x + curve.b1) * x + curve.b0));
  }
  return mapped;
}

// Accumulates a symmetric convolution. Derivatives are summed from differences, so that a constant input
// gives exactly 0: the square root in the feature error would amplify a rounding error about 10,000 times.
template <int kDerivative = 0>
struct Convolution {
  const HalfFilter& taps;
  const float* center;
  Float sum;

  HWY_INLINE Convolution(const HalfFilter& filter, const float* center_pixel)
      : taps(filter), center(center_pixel), sum(kDerivative == 0 ? taps[0] * load(center) : 0.0F) {}

  HWY_INLINE void add_tap(std::ptrdiff_t k, std::ptrdiff_t stride) {
    const Float ahead = load(center + k * stride);
    const Float behind = load(center - k * stride);
    if constexpr (kDerivative == 0) sum += taps[k] * (ahead + behind);
    if constexpr (kDerivative == 1) sum += taps[k] * (ahead - behind);
    if constexpr (kDerivative == 2) sum += taps[k] * (ahead + behind - 2.0F * load(center));
  }
};

// Evaluates filters of equal length in one loop, so that they share loads and their additions are pipelined.
template <class... Convolutions>
HWY_INLINE Floats<sizeof...(Convolutions)> convolve(std::ptrdiff_t stride, Convolutions... convolutions) {
  const std::ptrdiff_t length = std::min({std::ssize(convolutions.taps)...});
  for (std::ptrdiff_t k = 1; k < length; ++k) (convolutions.add_tap(k, stride), ...);
  return {convolutions.sum...};
}

// The filtered color and the feature magnitudes of one image at one pixel.
struct PixelFeatures {
  Float3 lab;
  Float edge;
  Float point;
};

// The pixels of one image in a tile, with a border as wide as the filter radius.
class TileView {
 public:
  TileView(const ImagePair& pair, const Bitmap& image, const FlipFilters& filters, int left, int top)
      : filters_(filters),
        columns_(divide_rounding_up(kTileWidth + 2 * filters.radius, kLanes) * kLanes),
        rows_(std::min(kTileHeight, pair.size().height - top) + 2 * filters.radius),
        pixels_(static_cast<std::size_t>(columns_) * rows_),
        opponents_(static_cast<std::size_t>(columns_) * 3),
        filtered_(static_cast<std::size_t>(kTileWidth) * kPlaneCount * rows_) {
    // Coordinates outside the image are clamped to its edge.
    const int origin = left - filters.radius;
    const int first = std::max(origin, 0);
    const int count = std::min(left + kTileWidth + filters.radius, pair.size().width) - first;
    for (int row = 0; row < rows_; ++row) {
      Vec4* begin = &pixels_[static_cast<std::size_t>(row) * columns_];
      Vec4* interior = begin + (first - origin);
      pair.read_linear(image, first, std::clamp(top - filters.radius + row, 0, pair.size().height - 1),
                       std::span(interior, count));
      std::fill(begin, interior, interior[0]);
      std::fill(interior + count, begin + columns_, interior[count - 1]);
    }
  }

  // Applies the horizontal pass of each separable filter. Pixels are tone-mapped only if `exposure` is set.
  void filter_rows(ToneMap tone_map, std::optional<float> exposure) {
    float* lightness = opponents_.data();
    float* red_green = lightness + columns_;
    float* blue_yellow = red_green + columns_;
    for (int row = 0; row < rows_; ++row) {
      for (int x = 0; x < columns_; x += kLanes) {
        const Float3 rgb = load_vec4s(&pixels_[static_cast<std::size_t>(row) * columns_ + x].x).xyz();
        const Float3 xyz = to_relative_xyz(exposure ? apply_tone_map(tone_map, rgb * *exposure) : rgb);
        store(xyz.y, lightness + x);
        store(xyz.x - xyz.y, red_green + x);
        store(xyz.y - xyz.z, blue_yellow + x);
      }
      for (int x = 0; x < kTileWidth; x += kLanes) {
        const int center = x + filters_.radius;
        const Float2 luma_and_red_green = convolve(1, Convolution(filters_.lightness, lightness + center),
                                                   Convolution(filters_.red_green, red_green + center));
        const Float2 blue = convolve(1, Convolution(filters_.blue_yellow_wide, blue_yellow + center),
                                     Convolution(filters_.blue_yellow_narrow, blue_yellow + center));
        const Float3 features = convolve(1, Convolution(filters_.gaussian, lightness + center),
                                         Convolution<1>(filters_.first_derivative, lightness + center),
                                         Convolution<2>(filters_.second_derivative, lightness + center));
        store(luma_and_red_green.x, get_address(kLightness, x, row));
        store(luma_and_red_green.y, get_address(kRedGreen, x, row));
        store(blue.x, get_address(kWide, x, row));
        store(blue.y, get_address(kNarrow, x, row));
        store(features.x, get_address(kGaussian, x, row));
        store(features.y, get_address(kFirstDerivative, x, row));
        store(features.z, get_address(kSecondDerivative, x, row));
      }
    }
  }

  HWY_INLINE PixelFeatures filter_columns(int x, int y) {
    const int row = y + filters_.radius;
    const auto [lightness, red_green] =
        convolve(kLanes, Convolution(filters_.lightness, get_address(kLightness, x, row)),
                 Convolution(filters_.red_green, get_address(kRedGreen, x, row)));
    const Float2 blue =
        convolve(kLanes, Convolution(filters_.blue_yellow_narrow, get_address(kNarrow, x, row)),
                 Convolution(filters_.blue_yellow_wide, get_address(kWide, x, row)));
    const Float blue_yellow = lerp(blue.x, blue.y, filters_.wide_weight);
    const Float4 features =
        convolve(kLanes, Convolution(filters_.gaussian, get_address(kFirstDerivative, x, row)),
                 Convolution<1>(filters_.first_derivative, get_address(kGaussian, x, row)),
                 Convolution(filters_.gaussian, get_address(kSecondDerivative, x, row)),
                 Convolution<2>(filters_.second_derivative, get_address(kGaussian, x, row)));
    return {to_adjusted_lab(saturate(to_rgb({lightness + red_green, lightness, lightness - blue_yellow}))),
            length(features.xy()), length(features.zw())};
  }

 private:
  enum FilteredPlane {
    kLightness,
    kRedGreen,
    kWide,
    kNarrow,
    kGaussian,
    kFirstDerivative,
    kSecondDerivative,
    kPlaneCount
  };

  // The planes are stored in strips of kLanes columns, so that a vertical filter reads contiguous memory.
  HWY_INLINE float* get_address(FilteredPlane plane, int x, int row) {
    return &filtered_[(static_cast<std::size_t>(x / kLanes * kPlaneCount + plane) * rows_ + row) * kLanes];
  }

  const FlipFilters& filters_;
  int columns_;
  int rows_;
  Buffer<Vec4> pixels_;
  Buffer<float> opponents_;
  Buffer<float> filtered_;
};

HWY_INLINE Float compute_pixel_error(const PixelFeatures& a, const PixelFeatures& b, Float max_distance) {
  const Float distance = compute_color_distance(a.lab, b.lab);
  const Float knee = 0.4F * max_distance;
  const Float color = select(distance < knee, 0.95F * distance / knee,
                             0.95F + 0.05F * (distance - knee) / (max_distance - knee));
  const Float feature = sqrt(max_unchecked(abs(a.edge - b.edge), abs(a.point - b.point)) * 0.70710678F);
  return select(color > 0.0F, pow(color, 1.0F - feature), 0.0F);
}

bool has_difference_near(const Plane& differences, int left, int top, int radius) {
  const Size size = differences.size();
  for (int y = std::max(top - radius, 0); y < std::min(top + kTileHeight + radius, size.height); ++y) {
    for (int x = std::max(left - radius, 0); x < std::min(left + kTileWidth + radius, size.width);
         x += kLanes) {
      if (any(load(differences.row(y) + x) > 0.0F)) return true;
    }
  }
  return false;
}

HWY_FLATTEN void compute_tile_errors(const ImagePair& pair, const FlipFilters& filters, ToneMap tone_map,
                                     std::span<const std::optional<float>> exposures, int left, int top,
                                     Plane& errors) {
  const Size size = pair.size();
  const Float max_distance =
      compute_color_distance(to_adjusted_lab(Vec3(0, 1, 0)), to_adjusted_lab(Vec3(0, 0, 1)));
  TileView reference(pair, pair.reference, filters, left, top);
  TileView test(pair, pair.test, filters, left, top);
  for (const std::optional<float> exposure : exposures) {
    reference.filter_rows(tone_map, exposure);
    test.filter_rows(tone_map, exposure);
    for (int x = left; x < std::min(left + kTileWidth, size.width); x += kLanes) {
      for (int y = top; y < std::min(top + kTileHeight, size.height); ++y) {
        Mask is_compared = get_lane_indices() < size.width - x;
        if (pair.ignored != nullptr) is_compared &= load(pair.ignored->row(y) + x) == 0.0F;
        const Float error = compute_pixel_error(reference.filter_columns(x - left, y - top),
                                                test.filter_columns(x - left, y - top), max_distance);
        store(select(is_compared, max_unchecked(error, load(errors.row(y) + x)), 0.0F), errors.row(y) + x);
      }
    }
  }
}

}  // namespace

void compute_all_tile_errors(const ImagePair& pair, const Plane& differences, const FlipSettings& settings,
                             Plane& errors) {
  const FlipFilters filters(settings.pixels_per_degree);
  std::vector<std::optional<float>> exposures(1);
  if (pair.has_floats()) {
    const std::vector<float> factors = choose_exposures(pair, settings);
    exposures.assign(factors.begin(), factors.end());
  }
  const int columns = divide_rounding_up(pair.size().width, kTileWidth);
  parallel_for(columns * divide_rounding_up(pair.size().height, kTileHeight), [&](int tile) {
    const int left = tile % columns * kTileWidth;
    const int top = tile / columns * kTileHeight;
    if (has_difference_near(differences, left, top, filters.radius)) {
      compute_tile_errors(pair, filters, settings.tone_map, exposures, left, top, errors);
    }
  });
}

SQUALL_END_KERNEL

#if HWY_ONCE
namespace squall {

HWY_EXPORT(compute_all_tile_errors);

Plane compute_flip(const ImagePair& pair, const Plane& differences, const FlipSettings& settings) {
  Plane errors(pair.size());
  HWY_DYNAMIC_DISPATCH(compute_all_tile_errors)(pair, differences, settings, errors);
  return errors;
}

}  // namespace squall
#endif
