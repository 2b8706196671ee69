#include <gtest/gtest.h>

#include <cfloat>

#include "simd/scalar.h"
#include "support/oracle.h"

namespace squall::test {
namespace {

double compute_ulp_error(float actual, double exact) {
  return std::abs(actual - exact) /
         std::ldexp(1.0, std::ilogb(std::max<double>(std::abs(exact), FLT_MIN)) - 23);
}

// The maximum error over about two million floats from 0 to `max_input`, spread evenly over their bit
// patterns.
template <class ErrorAt>
double find_max_error(float max_input, const ErrorAt& get_error) {
  double max_error = 0;
  for (std::uint32_t bits = math::as_uint(FLT_MIN); bits <= math::as_uint(max_input); bits += 509) {
    const double error = get_error(math::as_float(bits));
    if (!(error <= max_error)) max_error = std::isnan(error) ? HUGE_VAL : error;
  }
  return max_error;
}

TEST(Functions, SineAndCosineAreWithinTheirStatedError) {
  for (const float sign : {1.0F, -1.0F}) {
    EXPECT_LE(find_max_error(
                  1e5F, [&](float x) { return std::abs(math::sin(sign * x) - std::sin(double{sign * x})); }),
              2.5e-7);
    EXPECT_LE(
        find_max_error(1e5F, [&](float x) { return std::abs(math::cos(sign * x) - std::cos(double{x})); }),
        2.5e-7);
  }
  EXPECT_LE(find_max_error(FLT_MAX, [](float x) { return std::abs(math::sin(x)); }), 1 + 2.5e-7);
}

TEST(Functions, Exp2AndLog2AreWithinTheirStatedError) {
  EXPECT_LE(
      find_max_error(125, [](float x) { return compute_ulp_error(math::exp2(x), std::exp2(double{x})); }), 2);
  EXPECT_LE(
      find_max_error(125, [](float x) { return compute_ulp_error(math::exp2(-x), std::exp2(double{-x})); }),
      2);
  EXPECT_LE(
      find_max_error(FLT_MAX, [](float x) { return compute_ulp_error(math::log2(x), std::log2(double{x})); }),
      4);
  for (int power = -125; power <= 125; ++power) {
    EXPECT_EQ(math::exp2(static_cast<float>(power)), std::ldexp(1.0F, power));
    EXPECT_EQ(math::log2(std::ldexp(1.0F, power)), power);
  }
}

TEST(Functions, PowAndAtan2AreWithinTheirStatedError) {
  oracle::Random random(1);
  for (int i = 0; i < 500'000; ++i) {
    const float x = std::exp2(random(-10, 10));
    const float y = random(-10, 10);
    ASSERT_LE(compute_ulp_error(math::pow(x, y), std::pow(double{x}, y)), 2 + 4 * std::abs(y * std::log2(x)))
        << x << " " << y;
    const float signed_x = i % 2 == 0 ? x : -x;
    ASSERT_NEAR(math::atan2(y, signed_x), std::atan2(double{y}, signed_x), 5e-7);
  }
}

TEST(Functions, EdgeCasesFollowHlsl) {
  EXPECT_EQ(math::saturate(kNan), 0);
  EXPECT_EQ(math::max(kNan, 2), 2);
  EXPECT_EQ(math::max(2, kNan), 2);
  EXPECT_EQ(math::min(kNan, 2), 2);
  EXPECT_EQ(math::min(2, kNan), 2);
  EXPECT_LT(math::frac(-1e-9F), 1);
  EXPECT_TRUE(std::isnan(math::pow(-2, 2)));
  EXPECT_EQ(math::pow(0, 2), 0);
  EXPECT_EQ(math::log2(0), -kInfinity);
  EXPECT_EQ(math::exp2(200), kInfinity);
  EXPECT_TRUE(std::isnan(math::sin(kInfinity)));
  EXPECT_EQ(math::smoothstep(1, 0, 0.25F), 0.84375F);
  EXPECT_EQ(math::smoothstep(1, 1, 0.9F), 0);
  EXPECT_EQ(math::smoothstep(1, 1, 1.1F), 1);
  EXPECT_EQ(math::direction_from_degrees(-270), Vec2(0, 1));
}

TEST(Functions, SrgbMatchesTheStandard) {
  EXPECT_NEAR(math::srgb_to_linear(0.5F), 0.21404114, 1e-7);
  EXPECT_NEAR(math::linear_to_srgb(0.18F), 0.46135613, 1e-7);
  EXPECT_EQ(math::srgb_to_linear(1), 1);
  EXPECT_EQ(math::linear_to_srgb(1), 1);
  for (int level = 0; level < 256; ++level) {
    const float linear = math::srgb_to_linear(static_cast<float>(level) / 255);
    EXPECT_NEAR(linear, oracle::decode_srgb(level / 255.0), 3e-7);
    EXPECT_EQ(math::to_level(math::linear_to_srgb(linear)), level);
  }
}

TEST(Functions, HashMatchesReferenceValues) {
  EXPECT_EQ(math::hash(1, 2, 3, 4) * 0x1p24F, Vec4(3547853, 15799409, 14749851, 178508));
  EXPECT_EQ(math::hash(-1, 7, -3, 33) * 0x1p24F, Vec4(15492783, 5152537, 13140729, 10172834));
}

}  // namespace
}  // namespace squall::test
