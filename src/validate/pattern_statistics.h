// Compares random patterns whose distribution should be equal, although their pixels are not.
#pragma once

#include <vector>

#include "compare/plane.h"
#include "core/text.h"
#include "image/image.h"

namespace squall {

// The statistics of one sample of a pattern.
class PatternStatistics {
 public:
  // `pattern` is an image with the pattern minus that without it, in levels. `next_pattern` is the same a
  // frame later, or null for a still image.
  PatternStatistics(const Image& pattern, const Image* next_pattern);

  // Returns a message for each statistic of `test` that is an outlier among `references`. These are at least
  // three samples of the expected pattern, and their variance sets the tolerance.
  friend StringList find_outliers(const PatternStatistics& test,
                                  std::span<const PatternStatistics> references);

 private:
  struct Statistic {
    const char* name;
    double value = 0;
    double min_tolerance = 0;  // Allows for a GPU's rounding, which the references do not vary in.
  };

  void add_color_statistics(const Image& pattern);
  void add_shape_statistics();
  void add_motion_statistics(const Plane& next_magnitude);
  std::vector<Statistic> get_statistics(std::span<const PatternStatistics> references) const;

  Plane magnitude_;  // The largest absolute value of each pixel's color channels.
  std::vector<Statistic> statistics_;
};

}  // namespace squall
