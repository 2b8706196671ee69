// Lanes on every instruction set give the bits that single floats do, special values included.
#include <gtest/gtest.h>

#include <vector>

#include "simd/isa.h"
#include "support/oracle.h"

#define SQUALL_KERNEL "simd/lanes_test.cpp"
#include "simd/each_target.h"
#include "simd/math.h"

#define SQUALL_EVERY_FUNCTION(x, y)                                                                     \
  sin(x), cos(x), exp2(x), log2(x), pow(x, y), atan2(y, x), frac(x), min(x, y), max(x, y), saturate(x), \
      round_even(x), to_float(to_int(x)), smoothstep(y, 1.0F, x), linear_to_srgb(x),                    \
      hash(to_int(x), to_int(y), 0, 1).w

SQUALL_BEGIN_KERNEL

std::vector<float> evaluate_lanes(float first, float second) {
  const Float x = first;
  const Float y = second;
  const Float results[] = {SQUALL_EVERY_FUNCTION(x, y)};
  std::vector<float> last_lanes;
  for (const Float& result : results) {
    float lanes[kLanes];
    store(result, lanes);
    last_lanes.push_back(lanes[kLanes - 1]);
  }
  return last_lanes;
}

SQUALL_END_KERNEL

#if HWY_ONCE
namespace squall {

HWY_EXPORT(evaluate_lanes);

TEST(Lanes, AreBitIdenticalToScalars) {
  std::vector<float> values{0.0F,   -0.0F, 1,     -1,    0.5F,      2.5F,       -1e-9F,
                            1e-40F, 3e9F,  -3e9F, 1e38F, kInfinity, -kInfinity, kNan};
  oracle::Random random(2);
  while (values.size() < 80) values.push_back(random(-1, 1) * std::exp2(random(-8, 18)));

  for (const std::string& isa : get_available_isas()) {
    select_isa(isa);
    for (const float x : values) {
      for (const float y : values) {
        using namespace math;
        const std::vector<float> scalars{SQUALL_EVERY_FUNCTION(x, y)};
        const std::vector<float> lanes = HWY_DYNAMIC_DISPATCH(evaluate_lanes)(x, y);
        for (std::size_t i = 0; i < scalars.size(); ++i) {
          EXPECT_TRUE(as_uint(lanes[i]) == as_uint(scalars[i]) || (is_nan(lanes[i]) && is_nan(scalars[i])))
              << isa << ", function " << i << " of " << x << ", " << y << ": " << lanes[i] << " and "
              << scalars[i];
        }
      }
    }
  }
  select_isa("auto");
}

}  // namespace squall
#endif
