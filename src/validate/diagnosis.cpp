#include "validate/diagnosis.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "inspect/non_finite.h"
#include "validate/hypotheses.h"
#include "validate/material_paths.h"
#include "validate/sine_hash.h"

namespace squall {
namespace {

// Thresholds for the fraction of the difference that a hypothesis explains.
constexpr double kSkipSweepsFraction = 0.97;
constexpr double kConclusiveFraction = 0.9;
constexpr double kSkipScansFraction = 0.7;
constexpr double kMinReportedFraction = 0.3;
constexpr double kInvalidHypothesis = -1;

bool is_finite(const Image& image) {
  return !describe_non_finite({&image.at(0, 0).x, 4 * image.size().area()}, image.size());
}

// Sums the color difference beyond rounding error. The square root keeps a few edge pixels from dominating.
double compute_distance(const Image& a, const Image& b) {
  std::vector<double> row_sums(a.size().height);
  parallel_for(a.size().height, [&](int y) {
    for (int x = 0; x < a.size().width; ++x) {
      const Vec3 difference = glm::abs(Vec3(a.at(x, y) - b.at(x, y)));
      row_sums[y] += std::sqrt(std::max(0.0F, std::max({difference.r, difference.g, difference.b}) - 0.6F));
    }
  });
  return std::accumulate(row_sums.begin(), row_sums.end(), 0.0);
}

// Both are fractions of the distance between the reference and the test image.
struct Evaluation {
  double explained_fraction = 0;
  double change = 0;  // The distance from the reference.
};

// Measures hypotheses against the test image of one check.
class HypothesisEvaluator {
 public:
  explicit HypothesisEvaluator(Check check) : check_(std::move(check)) {
    const Scene scene = check_.input.read_scene();
    space_ = scene.image.color_space;
    check_.input.request.time = scene.world.time;
    test_levels_ = encode_levels(check_.render_test(scene), space_);
    reference_ = check_.render_reference(scene);
    reference_levels_ = encode_levels(reference_, space_);
    initial_distance_ = compute_distance(reference_levels_, test_levels_);

    if (check_.item_limit.value_or(0) > 0) {
      Check previous = check_;
      --*previous.item_limit;
      previous_reference_ = previous.render_reference(scene);
    } else {
      previous_reference_ = Image::generate(reference_.size(), [](int, int) { return Vec4(0); });
    }
  }

  Evaluation evaluate(const Hypothesis& hypothesis) const {
    if (initial_distance_ == 0) return {};
    if (hypothesis.transform_image) {
      return compare_with_test(
          check_.clip_to_capture_range(hypothesis.transform_image(reference_, previous_reference_)), space_);
    }
    try {
      const Scene scene = read_scene(hypothesis);
      return compare_with_test(check_.render_reference(scene), scene.image.color_space);
    } catch (const Error&) {
      return {kInvalidHypothesis};  // For example, a value is out of range.
    }
  }

 private:
  Scene read_scene(const Hypothesis& hypothesis) const {
    ValidationInput input = check_.input.with_overrides(hypothesis.overrides);
    if (hypothesis.time_offset_path.empty()) *input.request.time += hypothesis.time_offset;
    Scene scene = input.read_scene();
    if (hypothesis.time_offset_path.empty()) return scene;

    auto world = std::make_shared<World>(scene.world);
    world->time += hypothesis.time_offset;
    visit_materials(scene, [&](const std::string& path, Material& material) {
      if (path == hypothesis.time_offset_path) material.world = world;
    });
    return scene;
  }

  Evaluation compare_with_test(const Image& image, ColorSpace space) const {
    const Image levels = encode_levels(image, space);
    return {1 - compute_distance(levels, test_levels_) / initial_distance_,
            compute_distance(levels, reference_levels_) / initial_distance_};
  }

  Check check_;
  ColorSpace space_ = ColorSpace::kLinear;
  Image test_levels_;
  Image reference_;
  Image reference_levels_;
  Image previous_reference_;  // Without the last item. Black if there is no item limit.
  double initial_distance_ = 0;
};

// Evaluates the discrete hypotheses first, and the slower sweeps only while the difference is unexplained.
class CauseSearch {
 public:
  // At a single time, a wrong speed is indistinguishable from a time offset. `later` separates them.
  CauseSearch(const HypothesisEvaluator& current, const HypothesisEvaluator& later)
      : current_(current), later_(later) {}

  std::vector<Cause> find_causes(const HypothesisSet& hypotheses) && {
    for (const Hypothesis& hypothesis : hypotheses.discrete)
      add_cause_if_confirmed(hypothesis, current_.evaluate(hypothesis).explained_fraction);
    if (max_fraction_ < kSkipSweepsFraction) run_sweeps(hypotheses.sweeps);
    std::ranges::stable_sort(causes_, std::greater(), &Cause::explained_fraction);
    causes_.resize(std::min<std::size_t>(causes_.size(), 4));
    return std::move(causes_);
  }

 private:
  // The best value of a sweep so far.
  struct BestCandidate {
    const ParameterSweep* sweep;
    double value = 0;
    double explained_fraction = kInvalidHypothesis;
    double min_change = HUGE_VAL;
    double max_change = 0;
    bool is_reported = false;

    // Hill climbing finds the value of a parameter that changes the image gradually. It misses that of a
    // speed or a scale, whose smallest change already moves the whole pattern.
    bool is_scanned_first() const {
      constexpr double kMinAbruptness = 0.25;
      return max_change > kMinReportedFraction &&
             (sweep->is_time_offset || min_change > kMinAbruptness * max_change);
    }
  };

  void run_sweeps(const std::vector<ParameterSweep>& sweeps) {
    std::vector<BestCandidate> candidates;
    for (const ParameterSweep& sweep : sweeps) {
      BestCandidate& candidate = candidates.emplace_back(&sweep);
      for (std::size_t index = 0;
           index < sweep.initial_values.size() && (index < 3 || candidate.max_change > 0); ++index)
        evaluate_value(candidate, sweep.initial_values[index]);
    }
    std::vector<BestCandidate*> scanned;
    for (BestCandidate& candidate : candidates) {
      if (candidate.max_change > 0) scanned.push_back(&candidate);
    }
    std::ranges::stable_partition(scanned, &BestCandidate::is_scanned_first);
    std::vector<BestCandidate*> ranking;
    ranking.reserve(candidates.size());
    for (BestCandidate& candidate : candidates) ranking.push_back(&candidate);
    std::ranges::stable_sort(ranking, std::greater(), &BestCandidate::explained_fraction);
    for (BestCandidate* candidate : std::span(ranking).first(std::min<std::size_t>(ranking.size(), 5)))
      refine_value(*candidate, 4 * candidate->sweep->step);

    for (BestCandidate* candidate : scanned) {
      if (max_fraction_ > kSkipScansFraction) return;
      if (candidate->is_reported) continue;
      const ParameterSweep& sweep = *candidate->sweep;
      for (int index = 0; sweep.min + index * sweep.step <= sweep.max; ++index)
        evaluate_value(*candidate, sweep.min + index * sweep.step);
      refine_value(*candidate, sweep.step / 2);
    }
  }

  void evaluate_value(BestCandidate& candidate, double value) const {
    const auto [fraction, change] = current_.evaluate(candidate.sweep->make_hypothesis(value));
    if (fraction != kInvalidHypothesis) candidate.min_change = std::min(candidate.min_change, change);
    candidate.max_change = std::max(candidate.max_change, change);
    if (fraction <= candidate.explained_fraction) return;
    candidate.value = value;
    candidate.explained_fraction = fraction;
  }

  // Hill climbing, which halves `step` whenever neither direction improves the result.
  void refine_value(BestCandidate& candidate, double step) {
    if (candidate.explained_fraction <= 0) return;
    for (int iteration = 0;
         iteration < 24 && step > candidate.sweep->step / 64 && candidate.explained_fraction < 0.998;
         ++iteration) {
      const double start = candidate.value;
      evaluate_value(candidate, start + step);
      if (candidate.value == start) evaluate_value(candidate, start - step);
      if (candidate.value == start) step /= 2;
    }
    candidate.is_reported = add_cause_if_confirmed(candidate.sweep->make_hypothesis(candidate.value),
                                                   candidate.explained_fraction);
  }

  bool add_cause_if_confirmed(const Hypothesis& hypothesis, double current_fraction) {
    if (current_fraction <= kMinReportedFraction) return false;
    const double fraction = (current_fraction + later_.evaluate(hypothesis).explained_fraction) / 2;
    if (fraction <= kMinReportedFraction) return false;
    causes_.push_back({hypothesis.id, hypothesis.message, fraction});
    max_fraction_ = std::max(max_fraction_, fraction);
    return true;
  }

  const HypothesisEvaluator& current_;
  const HypothesisEvaluator& later_;
  std::vector<Cause> causes_;
  double max_fraction_ = 0;
};

// Returns the smallest item limit at which the images differ, by bisection. It is 0 if the skybox differs.
std::size_t find_first_differing_limit(Check check, const Scene& scene, std::size_t item_count) {
  const auto has_matching_images = [&](std::size_t limit) {
    check.item_limit = limit;
    return check.find_violations(scene, check.render_reference(scene), check.render_test(scene))
               .pixel_count == 0;
  };
  const auto limits = std::views::iota(scene.skybox ? 0UZ : std::min(1UZ, item_count), item_count);
  const auto found = std::ranges::partition_point(limits, has_matching_images);
  return found == limits.end() ? item_count : *found;
}

std::string describe_draw(const FrameItem& item) {
  const std::string path = get_material_path(item);
  return item.surface == nullptr ? path : "objects." + *item.name + (path.empty() ? "" : " with " + path);
}

// Limits `check` to the first draw that differs, if that can be found. Returns the paths of the materials
// that may cause the difference.
std::set<std::string> locate_difference(Check& check, Diagnosis& diagnosis) {
  const Scene scene = check.input.read_scene();
  std::vector<FrameItem> items = sort_frame_items(scene);
  std::set<std::string> paths;
  if (scene.skybox && check.kind != Check::Kind::kEffect) paths.insert("materials." + scene.skybox->name);

  // A shader may be in another queue than its effect. An item limit then selects different items for the two
  // images.
  const auto is_same_item = [](const FrameItem& a, const FrameItem& b) { return a.material == b.material; };
  const bool has_same_items =
      check.kind == Check::Kind::kOriginal
          ? sort_frame_items(check.read_test_scene(scene)).size() == items.size()
          : std::ranges::equal(items, sort_frame_items(scene, check.get_reference_options().prefers_effects),
                               is_same_item);
  if (check.kind != Check::Kind::kCapture && has_same_items) {
    check.item_limit = find_first_differing_limit(check, scene, items.size());
    if (*check.item_limit == 0) {
      diagnosis.first_draw = paths.empty() ? "sky" : "sky with " + *paths.begin();
      return paths;
    }
    items = {items[*check.item_limit - 1]};
    paths.clear();
  } else if (check.kind == Check::Kind::kEffect) {
    std::erase_if(items,
                  [](const FrameItem& item) { return item.shader == nullptr || !item.material->effect; });
  }

  if (items.size() == 1 && check.kind != Check::Kind::kCapture)
    diagnosis.first_draw = describe_draw(items[0]);
  for (const FrameItem& item : items) paths.insert(get_material_path(item));
  paths.erase("");
  return paths;
}

// On the CPU a sine hash must match per pixel. Matching statistics show that only its values differ.
std::optional<Cause> find_sine_hash_cause(const Check& check) {
  const StringList paths = check.is_cpu_only() ? find_sine_hash_paths(check) : StringList();
  if (paths.empty() || !compare_sine_hash_statistics(check, paths).empty()) return std::nullopt;
  return Cause{"sine-hash",
               join(paths, " and ") +
                   " has the reference's statistics; check that its sine hash has the same "
                   "constants and order of operations",
               1};
}

}  // namespace

std::optional<Cause> find_non_finite_cause(const Check& check) {
  Scene scene = check.input.read_scene();
  scene.image.hdr = true;  // An 8-bit target would store NaN as black.
  const bool is_test_finite = is_finite(check.render_test(scene));
  if (is_test_finite && is_finite(check.render_reference(scene))) return std::nullopt;
  const std::optional<NonFiniteSource> source =
      is_test_finite ? find_non_finite_source(scene, check.get_reference_options())
                     : find_non_finite_source(check.read_test_scene(scene));
  if (source)
    return Cause{"non-finite", describe_non_finite_source(*source), 1,
                 SourceReference::from_position(source->position)};
  return Cause{
      "non-finite",
      "the image has NaN or infinite pixels that no shader outputs on the CPU; look for pow of a negative "
      "number, normalize(0), a division by 0, or an overflow in blending",
      1};
}

Diagnosis diagnose(const Check& check) {
  const Scene scene = check.input.read_scene();
  Check reduced = reduce_image_size(check);

  Diagnosis diagnosis;
  const std::set<std::string> paths = locate_difference(reduced, diagnosis);
  if (const std::optional<Cause> cause = find_non_finite_cause(check)) {
    diagnosis.causes = {*cause};
    return diagnosis;
  }

  const HypothesisEvaluator current(reduced);
  std::optional<HypothesisEvaluator> later;
  if (check.kind != Check::Kind::kCapture) {
    Check later_check = reduced;
    later_check.input.request.time = scene.world.time * 1.37 + 0.61;
    later.emplace(std::move(later_check));
  }
  diagnosis.causes =
      CauseSearch(current, later ? *later : current).find_causes(generate_hypotheses(check, paths));
  if (!diagnosis.causes.empty() && diagnosis.causes[0].explained_fraction > kConclusiveFraction)
    return diagnosis;
  if (const std::optional<Cause> cause = find_sine_hash_cause(reduced)) diagnosis.causes = {*cause};
  return diagnosis;
}

}  // namespace squall
