#pragma once

#include <string>
#include <vector>

#include "core/vector.h"

namespace squall {

// A line chart. Labels are not escaped, so they must not come from user input.
struct Plot {
  struct Axis {
    std::string label;
    bool is_logarithmic = false;
  };

  struct Line {
    std::string css_class;
    std::vector<glm::dvec2> points;
  };

  Axis x;
  Axis y;
  std::vector<Line> lines;

  std::string to_svg() const;
};

}  // namespace squall
