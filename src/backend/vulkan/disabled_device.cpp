// Replaces the back end in a build with SQUALL_GPU=OFF.
#include "backend/vulkan/device.h"
#include "core/error.h"

namespace squall::vulkan {

std::unique_ptr<Device> Device::open(const GpuOptions& /*options*/) {
  fail("this squall was built without its GPU back end; build it with -DSQUALL_GPU=ON");
}

}  // namespace squall::vulkan
