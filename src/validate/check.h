#pragma once

#include "image/bitmap.h"
#include "renderer/gpu_backend.h"
#include "validate/tolerance_interval.h"
#include "validate/validation_input.h"

namespace squall {

// One comparison of a test image with a reference image. The CPU always renders the reference.
struct Check {
  enum class Kind {
    kEffect,     // The user's shaders with their effects, both on the CPU.
    kGpu,        // The GPU with the CPU, both running the user's shaders.
    kCapture,    // An image from Unity with the CPU, which runs the user's shaders.
    kPrecision,  // Half precision with float, both on the CPU.
    kOriginal,   // One scene with another, both on the CPU.
  };

  Kind kind = Kind::kEffect;
  ValidationInput input;                        // The reference, and except for kOriginal the test image too.
  const ValidationInput* test_input = nullptr;  // For kOriginal.
  const GpuBackend* gpu = nullptr;              // Required for kGpu.
  const Bitmap* capture = nullptr;              // Required for kCapture.
  std::optional<std::size_t> item_limit;        // As in FrameOptions, for both images.

  // "the GPU against the CPU"
  const char* describe() const;

  bool is_cpu_only() const { return kind != Kind::kGpu && kind != Kind::kCapture; }

  // The scene of the test image, at the time and size of `scene`, which was read from `input`.
  Scene read_test_scene(const Scene& scene, SceneInputs* inputs = nullptr) const;

  FrameOptions get_reference_options() const;
  Image render_reference(const Scene& scene, InterpolationPositions positions = {}) const;
  Image render_perturbed_reference(const Scene& scene, const Perturbation& perturbation,
                                   InterpolationPositions positions) const;
  Image render_test(const Scene& scene) const;

  // Removes from `image` what the capture, if there is one, cannot store: alpha, and in 8 bits values
  // above 1.
  Image clip_to_capture_range(Image image) const;

  // Applies the gpu tolerance to the two images of `scene`.
  ToleranceViolations find_violations(const Scene& scene, const Image& reference, const Image& test) const;
};

// For a search that renders many images. A capture or a backdrop keeps its size.
Check reduce_image_size(Check check);

Scene to_float_precision(Scene scene);
Bitmap to_linear_bitmap(const Image& image, ColorSpace space);

}  // namespace squall
