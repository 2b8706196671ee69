#include "reference/replicates.h"

namespace squall {

Replicates::Replicates(Size size) : size_(size) {}

void Replicates::add_round(double weight, const std::function<Image(int)>& estimate) {
  weight_ += weight;
  const auto fraction = static_cast<float>(weight / weight_);
  for (int replicate = 0; replicate < kCount; ++replicate) {
    Image new_estimate = estimate(replicate);
    if (replicate == std::ssize(images_)) {
      images_.push_back(std::move(new_estimate));
      continue;
    }
    Image& average = images_[replicate];
    parallel_for(size_.height, [&](int y) {
      for (int x = 0; x < size_.width; ++x)
        average.at(x, y) += fraction * (new_estimate.at(x, y) - average.at(x, y));
    });
  }
}

Vec3 Replicates::get_mean(int x, int y) const {
  Vec3 sum(0);
  for (const Image& image : images_) sum += Vec3(image.at(x, y));
  return sum / Vec3(kCount);
}

Vec3 Replicates::get_variance_of_mean(int x, int y) const {
  const Vec3 center = get_mean(x, y);
  Vec3 sum(0);
  for (const Image& image : images_) sum += (Vec3(image.at(x, y)) - center) * (Vec3(image.at(x, y)) - center);
  return sum / Vec3(kCount * (kCount - 1));
}

Replicates::Summary Replicates::summarize() const {
  std::vector<glm::dvec2> rows(size_.height, glm::dvec2(0));
  parallel_for(size_.height, [&](int y) {
    for (int x = 0; x < size_.width; ++x)
      rows[y] += Vec2(glm::dot(get_mean(x, y), Vec3(1)), glm::dot(get_variance_of_mean(x, y), Vec3(1)));
  });
  glm::dvec2 sum(0);
  for (const glm::dvec2& row : rows) sum += row / (3.0 * static_cast<double>(size_.area()));
  return {sum.x, sum.y};
}

}  // namespace squall
