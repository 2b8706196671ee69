#include "reference/report/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace squall {
namespace {

// Maps values to pixels along one axis, and chooses round tick values.
class AxisScale {
 public:
  AxisScale(const Plot& plot, int axis, double from, double to)
      : is_logarithmic_((axis == 0 ? plot.x : plot.y).is_logarithmic), from_(from), to_(to) {
    double min = is_logarithmic_ ? HUGE_VAL : 0;
    double max = -HUGE_VAL;
    for (const Plot::Line& line : plot.lines) {
      for (const glm::dvec2& point : line.points) {
        min = std::min(min, transform(point[axis]));
        max = std::max(max, transform(point[axis]));
      }
    }
    if (!(max > min)) max = (min = std::isfinite(min) ? min : 0) + 1;
    const double decade = std::pow(10, std::floor(std::log10(max - min)));
    const double linear_step = decade * (max - min > 5 * decade ? 2 : max - min > 2 * decade ? 1 : 0.5);
    step_ = is_logarithmic_ ? 1 : linear_step;
    min_ = is_logarithmic_ ? min : std::floor(min / step_) * step_;
    max_ = is_logarithmic_ ? max : std::ceil(max / step_) * step_;
  }

  double to_pixel(double value) const {
    return std::lerp(from_, to_, (transform(value) - min_) / (max_ - min_));
  }

  std::vector<double> get_ticks() const {
    std::vector<double> values;
    for (long tick = std::lround(std::floor(min_ / step_)); tick <= std::lround(max_ / step_); ++tick) {
      const double at = static_cast<double>(tick) * step_;
      for (const double value :
           is_logarithmic_ ? std::vector{std::pow(10, at), 3 * std::pow(10, at)} : std::vector{at}) {
        if (transform(value) >= min_ - 1e-9 && transform(value) <= max_ + 1e-9) values.push_back(value);
      }
    }
    return values;
  }

 private:
  double transform(double value) const { return is_logarithmic_ ? std::log10(std::max(value, 0.03)) : value; }

  bool is_logarithmic_;
  double from_;
  double to_;
  double min_ = 0;
  double max_ = 1;
  double step_ = 1;
};

}  // namespace

std::string Plot::to_svg() const {
  const AxisScale x_scale(*this, 0, 52, 345);
  const AxisScale y_scale(*this, 1, 200, 10);
  std::string text =
      fmt::format(R"(<svg viewBox="0 0 360 240" role="img" aria-label="{} by {}">)", y.label, x.label);
  for (const double tick : x_scale.get_ticks()) {
    text += fmt::format(R"(<path class="grid" d="M{0:.1f} 10V200"/><text x="{0:.1f}" y="215">{1:g}</text>)",
                        x_scale.to_pixel(tick), tick);
  }
  for (const double tick : y_scale.get_ticks()) {
    text += fmt::format(
        R"(<path class="grid" d="M52 {0:.1f}H345"/><text class="left" x="46" y="{0:.1f}">{1:g}</text>)",
        y_scale.to_pixel(tick), tick);
  }
  text += fmt::format(
      R"svg(<text x="198" y="234">{}</text><text transform="translate(10 105) rotate(-90)">{}</text>)svg",
      x.label, y.label);
  for (const Line& line : lines) {
    text += fmt::format(R"(<polyline class="{}" points=")", line.css_class);
    for (const glm::dvec2& point : line.points)
      text += fmt::format("{:.1f},{:.1f} ", x_scale.to_pixel(point.x), y_scale.to_pixel(point.y));
    text += R"("/>)";
  }
  return text + "</svg>";
}

}  // namespace squall
