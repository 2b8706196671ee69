#pragma once

#include "image/bitmap.h"
#include "renderer/aov.h"

namespace squall {

// Renders a scene to an image. Implementations are thread-safe.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual Image render(const Scene& scene, const Aov& aov) const = 0;

  // The float channels for an EXR file.
  virtual Bitmap render_floats(const Scene& scene, const Aov& aov) const;

  // The number of images of `size` to process concurrently: enough to keep all threads busy during encoding,
  // within a fixed memory budget.
  virtual std::size_t get_max_images_in_flight(Size size) const;

  // Identifies every setting other than the scene that affects the pixels. Nullopt if that is unknown.
  virtual std::optional<std::string> get_signature() const { return std::nullopt; }

  // The device and the shaders that have run so far, other than squall's C++ ones.
  virtual StringList describe() const { return {}; }

  // The warnings for the scenes that it has rendered so far.
  virtual StringList get_warnings() const { return {}; }

  // Returns unchanged floats, or 8-bit RGB encoded for a display.
  Bitmap render_bitmap(const Scene& scene, bool as_floats, const Aov& aov = {}) const;
};

}  // namespace squall
