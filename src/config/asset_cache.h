#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "core/files.h"

namespace squall {

template <class T>
struct Asset {
  std::shared_ptr<const T> value;
  std::size_t bytes = 0;
  std::string fingerprint;  // The names and hashes of its source files. Empty for a generated asset.
};

// The file name and content hash, "tiles.png 90f3c2a1b4d5e6f7". It does not depend on the directory.
std::string fingerprint(const Path& file);

// A thread-safe cache that loads each asset once. Above a memory budget it evicts the assets that no scene
// references.
class AssetCache {
 public:
  // `key` must identify every input of `make`, and the type T.
  template <class T>
  Asset<T> get(const std::string& key, const std::function<Asset<T>()>& make) {
    const Asset<void> asset = get_any(key, [&] {
      Asset<T> asset_of_type = make();
      return Asset<void>{std::move(asset_of_type.value), asset_of_type.bytes,
                         std::move(asset_of_type.fingerprint)};
    });
    return {std::static_pointer_cast<const T>(asset.value), asset.bytes, asset.fingerprint};
  }

 private:
  struct Entry {
    std::mutex load_mutex;
    Asset<void> asset;
  };

  Asset<void> get_any(const std::string& key, const std::function<Asset<void>()>& make);
  void evict_to_budget(std::size_t bytes);

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Entry>> entries_;
  std::size_t total_bytes_ = 0;
};

}  // namespace squall
