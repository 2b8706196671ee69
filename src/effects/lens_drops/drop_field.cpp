#include "effects/common/rain.h"
#include "effects/lens_drops/lens_drops.h"
#include "simd/scalar.h"

namespace squall {
namespace {

using math::lerp;
using math::smoothstep;

// The position of a drop in its repeating cycle of fade-in, lifetime and fade-out.
struct LifeCycle {
  float duration;
  int generation;
  float age;

  float compute_envelope() const {
    return smoothstep(0, 0.05F * duration, age) * smoothstep(0, 0.15F * duration, duration - age);
  }
};

struct Runner {
  Vec2 center;
  float radius;
  float stretch;
  float opacity;
  float spawn_y;

  // Returns the opacity factor of a bead at height `y`: 0 in the trail directly behind the runner, and 1
  // outside it.
  float compute_trail_mask(float y) const {
    const float trail_distance = y - center.y;
    return 1 - opacity * smoothstep(-2, -0.7F, trail_distance) * (1 - smoothstep(1, 6, trail_distance)) *
                   (1 - smoothstep(0.7F, 1.5F, y - spawn_y));
  }
};

class DropColumn {
 public:
  DropColumn(const LensDrops& drops, const World& world, int index, float height)
      : drops_(drops), world_(world), index_(index), height_(height) {}

  float get_bead_shift() const { return hash_cell(0, 0, 9).x; }

  Runner compute_runner(int runner_index) const {
    const LifeCycle life = compute_life_cycle(0, 3 * runner_index);
    const Vec4 random = hash_cell(0, life.generation, 3 * runner_index + 1);
    const Vec4 timing = hash_cell(0, life.generation, 3 * runner_index + 2);
    const float radius = drops_.radius() * (0.8F + 0.2F * random.z);
    const float spawn_y = height_ * (0.35F + 0.75F * timing.x);

    // A runner is stationary for a random delay, and then accelerates to its terminal speed.
    const float run_time = math::max(life.age - 0.3F * life.duration * timing.y, 0);
    const float speed_fraction = 1 - math::exp(-4 * run_time);
    const float fall_distance =
        height_ * lerp(drops_.min_speed, drops_.max_speed, random.y) * (run_time - speed_fraction / 4);
    return {.center = {0.5F + (LensDrops::kMaxRadius - radius) *
                                  math::sin(kTwoPi * random.x + 0.7F * fall_distance),
                       spawn_y - fall_distance},
            .radius = radius,
            .stretch = 1 + (drops_.stretch - 1) * speed_fraction * (0.5F + 0.5F * random.y),
            .opacity = life.compute_envelope() * compute_activation(random.w, 1),
            .spawn_y = spawn_y};
  }

  Vec4 compute_bead(int row, float shift, const Runner& first, const Runner& second) const {
    const LifeCycle life = compute_life_cycle(row, 0);
    const Vec4 random = hash_cell(row, life.generation, 1);
    const float radius = drops_.radius() * (0.45F + 0.55F * random.z * random.z);
    const Vec2 center = Vec2(0.5F, static_cast<float>(row) - shift + 0.5F) +
                        (LensDrops::kMaxRadius - radius) * (2.0F * Vec2(random) - 1.0F);
    return {center, radius,
            life.compute_envelope() * compute_activation(random.w, drops_.bead_density) *
                first.compute_trail_mask(center.y) * second.compute_trail_mask(center.y)};
  }

 private:
  Vec4 hash_cell(int row, int generation, int stream) const {
    return math::hash(index_, row, generation, math::as_int(16 * math::as_uint(world_.seed) + stream));
  }

  LifeCycle compute_life_cycle(int row, int stream) const {
    const Vec4 timing = hash_cell(row, 0, stream);
    const float duration = drops_.lifetime * (0.75F + 0.5F * timing.x);
    const float cycles = world_.seconds() / duration + timing.y;
    return {duration, math::to_int(math::floor(cycles)), (cycles - math::floor(cycles)) * duration};
  }

  float compute_activation(float rank, float density) const {
    return compute_drop_activation(world_.weather.rain * density, rank);
  }

  const LensDrops& drops_;
  const World& world_;
  int index_;
  float height_;
};

}  // namespace

DropField compute_drop_field(const LensDrops& drops, const World& world, Vec2 grid_size) {
  DropField field{.columns = math::to_int(grid_size.x) + 1, .rows = math::to_int(grid_size.y) + 2};
  for (int index = 0; index < field.columns; ++index) {
    const DropColumn column(drops, world, index, grid_size.y);
    const Runner first = column.compute_runner(1);
    const Runner second = column.compute_runner(2);
    const float shift = column.get_bead_shift();
    field.column_values.emplace_back(first.opacity, second.opacity, shift, 0);
    for (const Runner& runner : {first, second}) {
      field.runners.emplace_back(runner.center, runner.radius, runner.stretch);
    }
    for (int row = 0; row < field.rows; ++row)
      field.beads.push_back(column.compute_bead(row, shift, first, second));
  }
  return field;
}

}  // namespace squall
