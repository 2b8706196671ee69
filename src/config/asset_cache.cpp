#include "config/asset_cache.h"

#include "core/hash.h"
#include "core/limits.h"

namespace squall {
namespace {

constexpr std::size_t kBudgetBytes = std::size_t{512} << 20;

}  // namespace

std::string fingerprint(const Path& file) {
  return file.filename().string() + " " + compute_content_hash(read_file(file, limits::kAssetFileBytes));
}

Asset<void> AssetCache::get_any(const std::string& key, const std::function<Asset<void>()>& make) {
  std::shared_ptr<Entry> entry;
  {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<Entry>& slot = entries_[key];
    if (!slot) slot = std::make_shared<Entry>();
    entry = slot;
  }
  const std::scoped_lock lock(entry->load_mutex);
  if (!entry->asset.value) {
    entry->asset = make();
    evict_to_budget(entry->asset.bytes);
  }
  return entry->asset;
}

void AssetCache::evict_to_budget(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  total_bytes_ += bytes;
  for (auto next = entries_.begin(); next != entries_.end() && total_bytes_ > kBudgetBytes;) {
    const auto current = next++;
    const std::shared_ptr<Entry>& entry = current->second;
    if (entry.use_count() > 1 || entry->asset.value.use_count() > 1) continue;
    total_bytes_ -= entry->asset.bytes;
    entries_.erase(current);
  }
}

}  // namespace squall
