#pragma once

#include <functional>
#include <vector>

#include "image/image.h"

namespace squall {

// Independent estimates of one image. Their sample variance gives the error of their mean for any sampling
// pattern.
class Replicates {
 public:
  static constexpr int kCount = 8;

  // The half width of a 95% confidence interval, in standard errors: Student's t with 7 degrees of freedom.
  static constexpr float kInterval95 = 2.3646F;

  explicit Replicates(Size size);

  // Averages a new estimate into each replicate. `weight` is relative to the weights of earlier rounds.
  void add_round(double weight, const std::function<Image(int replicate)>& estimate);

  Vec3 get_mean(int x, int y) const;
  Vec3 get_variance_of_mean(int x, int y) const;

  // Averages over all pixels and channels.
  struct Summary {
    double mean = 0;
    double variance = 0;
  };
  Summary summarize() const;

 private:
  Size size_;
  std::vector<Image> images_;
  double weight_ = 0;
};

}  // namespace squall
