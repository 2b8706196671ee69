// Measures error against time on the pool's central 4 m at 512x512, for squall and for a baseline light
// tracer.
#include <benchmark/benchmark.h>

#include <chrono>
#include <random>

#include "reference/bundles.h"
#include "reference/embree.h"
#include "reference/irradiance.h"
#include "reference/replicates.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

constexpr Region kRegion{{-2, -2}, {2, 2}};
constexpr int kSide = 512;

// Traces single random photons, each with a shadow ray and a refracted ray. It uses the same waves, facets
// and source region as squall, and omits the test for the topmost surface.
class BaselineTracer {
 public:
  explicit BaselineTracer(const TraceScene& trace_scene) : trace_scene_(trace_scene) {
    const Bounds floor = trace_scene.get_floor_bounds(kRegion);
    source_ = find_source_region(trace_scene, kRegion.to_bounds(floor.low.y, floor.high.y));
    const std::size_t count = trace_scene.geometry->facets().size();
    RTCGeometry mesh = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* corners = static_cast<std::array<Vec3, 3>*>(
        rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vec3), 3 * count));
    auto* triangles = static_cast<TriangleIndices*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(TriangleIndices), count));
    for (std::uint32_t facet = 0; facet < count; ++facet) {
      corners[facet] = trace_scene.geometry->get_vertices(static_cast<int>(facet));
      triangles[facet] = {3 * facet, 3 * facet + 1, 3 * facet + 2};
    }
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(bvh_.get(), mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(bvh_.get());
  }

  Image estimate(int photons, int seed) const {
    std::vector<float> sums(std::size_t{kSide} * kSide);
    std::mt19937 engine(seed);
    const auto random = [&] { return static_cast<float>(engine() >> 8) * 0x1p-24F; };
    for (int photon = 0; photon < photons; ++photon)
      trace_photon({random(), random(), random(), random()}, sums);
    const float scale = source_.area() / kRegion.area() * kSide * kSide / static_cast<float>(photons);
    return Image::generate({kSide, kSide}, [&](int x, int y) { return Vec4(sums[y * kSide + x] * scale); });
  }

 private:
  float get_hit_distance(Vec3 origin, Vec3 direction) const {
    RTCRayHit ray{
        {origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, kInfinity, ~0U}};
    ray.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    embree::intersect(bvh_.get(), ray);
    return ray.ray.tfar;
  }

  void trace_photon(Vec4 random, std::vector<float>& sums) const {
    const Vec2 xz = source_.min + source_.extent() * Vec2(random);
    Vec3 origin(xz.x, trace_scene_.water.level, xz.y);
    Vec3 area(0, 1, 0);
    for (const WaveField::Term& term : trace_scene_.water.field.terms) {
      const float angle = glm::dot(term.frequency, xz) + term.phase;
      origin.y += term.amplitude * std::sin(angle);
      area -= Vec3(term.frequency.x, 0, term.frequency.y) * term.amplitude * std::cos(angle);
    }
    const SunDisk& sun = trace_scene_.sun;
    const Vec3 light = sun.direction + std::sqrt(random.z) * (sun.across * std::cos(kTwoPi * random.w) +
                                                              sun.along * std::sin(kTwoPi * random.w));
    if (get_hit_distance(origin, -light) < kInfinity) return;

    const float ior = trace_scene_.water.ior;
    const Vec3 normal = glm::normalize(area);
    const Vec3 refracted = glm::refract(light, normal, 1 / ior);
    const Vec2 cosines(-glm::dot(light, normal), -glm::dot(refracted, normal));
    const Vec2 amplitudes =
        (cosines - ior * Vec2(cosines.y, cosines.x)) / (cosines + ior * Vec2(cosines.y, cosines.x));
    const Vec3 end = origin + refracted * get_hit_distance(origin, refracted);
    const Vec2 texel = (Vec2(end.x, end.z) - kRegion.min) / kRegion.extent() * Vec2(kSide);
    if (texel.x >= 0 && texel.y >= 0 && texel.x < kSide && texel.y < kSide) {
      sums[static_cast<int>(texel.y) * kSide + static_cast<int>(texel.x)] +=
          -glm::dot(light, area) * (1 - glm::dot(amplitudes, amplitudes) / 2);
    }
  }

  const TraceScene& trace_scene_;
  Region source_;
  std::shared_ptr<RTCDeviceTy> device_{rtcNewDevice(""), rtcReleaseDevice};
  std::shared_ptr<RTCSceneTy> bvh_{rtcNewScene(device_.get()), rtcReleaseScene};
};

void trace_pool(benchmark::State& state) {
  const Scene scene = load_example_scene("pool", {});
  for ([[maybe_unused]] auto iteration : state) {
    const IrradianceMap map =
        trace_irradiance(TraceScene::from_scene(scene),
                         {kRegion, {kSide, kSide}, 0, 1e-3 * static_cast<double>(state.range())});
    state.counters = {{"error", map.error}, {"photons", static_cast<double>(map.photons)}};
  }
}

// Monte Carlo error is proportional to 1 / sqrt(time), so the time to reach 1% is extrapolated.
void trace_pool_baseline(benchmark::State& state) {
  const Scene scene = load_example_scene("pool", {});
  const TraceScene trace_scene = TraceScene::from_scene(scene);
  const BaselineTracer tracer(trace_scene);
  for ([[maybe_unused]] auto iteration : state) {
    const auto start = std::chrono::steady_clock::now();
    std::vector<Image> images(Replicates::kCount);
    parallel_for(Replicates::kCount, [&](int seed) {
      images[seed] = tracer.estimate(static_cast<int>(state.range()) * 125'000, seed);
    });
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    Replicates replicates({kSide, kSide});
    replicates.add_round(1, [&](int seed) { return std::move(images[seed]); });
    const Replicates::Summary summary = replicates.summarize();
    const double error = std::sqrt(summary.variance) / summary.mean;
    state.counters = {{"error", error}, {"seconds_to_1%", seconds.count() * std::pow(error / 0.01, 2)}};
  }
}

BENCHMARK(trace_pool)
    ->ArgName("permille")
    ->Arg(100)
    ->Arg(30)
    ->Arg(10)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);
BENCHMARK(trace_pool_baseline)
    ->ArgName("million")
    ->Arg(10)
    ->Arg(100)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace squall::test
