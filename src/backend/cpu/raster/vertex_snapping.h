#pragma once

namespace squall {

// The vertex positions from which depth and varyings are interpolated. Coverage always uses the first.
enum class InterpolationPositions {
  kSnappedAfterClipping,   // Direct3D's rule.
  kUnsnapped,              // As in lavapipe.
  kSnappedBeforeClipping,  // As in SwiftShader, which also snaps a vertex that is behind the camera.
};

// The defaults are Direct3D's. Other values reproduce a Vulkan device.
struct VertexSnapping {
  int subpixel_bits = 8;  // Fractional bits of a snapped position. More than 8 act as 8.
  InterpolationPositions interpolation = InterpolationPositions::kSnappedAfterClipping;
};

}  // namespace squall
