#include "backend/vulkan/memory_allocator.h"

#include "core/error.h"
#include "core/vector.h"

namespace squall::vulkan {
namespace {

constexpr vk::DeviceSize kMinBlockBytes = 8 << 20;

bool is_host_visible(MemoryUsage usage) {
  return usage == MemoryUsage::kUpload || usage == MemoryUsage::kReadBack;
}

}  // namespace

Allocation MemoryAllocator::allocate(const vk::MemoryRequirements& requirements, MemoryUsage usage) {
  const std::uint32_t type = select_memory_type(requirements.memoryTypeBits, usage);
  std::weak_ptr<MemoryBlock>& current_block = current_blocks_[{usage, type}];
  std::shared_ptr<MemoryBlock> block = current_block.lock();
  vk::DeviceSize offset =
      block ? divide_rounding_up(block->used_byte_count, requirements.alignment) * requirements.alignment : 0;
  if (!block || offset + requirements.size > block->byte_count) {
    const vk::DeviceSize byte_count = std::max(requirements.size, kMinBlockBytes);
    block = std::make_shared<MemoryBlock>(vk::raii::DeviceMemory(device_, {byte_count, type}), byte_count);
    if (is_host_visible(usage))
      block->mapped_bytes = static_cast<std::byte*>(block->memory.mapMemory(0, VK_WHOLE_SIZE));
    current_block = block;
    offset = 0;
  }
  block->used_byte_count = offset + requirements.size;
  return {std::move(block), offset};
}

std::uint32_t MemoryAllocator::select_memory_type(std::uint32_t allowed_type_bits, MemoryUsage usage) const {
  using enum vk::MemoryPropertyFlagBits;
  const vk::MemoryPropertyFlags required =
      is_host_visible(usage) ? eHostVisible | eHostCoherent : eDeviceLocal;
  const vk::MemoryPropertyFlags preferred =
      usage == MemoryUsage::kReadBack ? required | eHostCached : required;
  for (const vk::MemoryPropertyFlags flags : {preferred, required}) {
    for (std::uint32_t type = 0; type < properties_.memoryTypeCount; ++type) {
      if ((allowed_type_bits >> type & 1U) != 0 &&
          (properties_.memoryTypes[type].propertyFlags & flags) == flags)
        return type;
    }
  }
  fail("the Vulkan device has no memory type with the properties {}", vk::to_string(required));
}

}  // namespace squall::vulkan
