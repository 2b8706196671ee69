#include "image/codec_loader.h"

#include <tbb/global_control.h>

#include <future>

#include "core/platform.h"

namespace squall {

const ImageCodec& get_image_codec() {
  static const ImageCodec* const kCodec = [] {
    void* entry_point = load_module_symbol(get_executable_path().parent_path() / SQUALL_CODEC_MODULE,
                                           "squall_get_image_codec");
    const ImageCodec* codec = reinterpret_cast<decltype(&squall_get_image_codec)>(entry_point)();
    // OpenImageIO's own pools would otherwise ignore --threads.
    codec->set_thread_count(
        static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism)));
    return codec;
  }();
  return *kCodec;
}

void preload_image_codec() {
  // A sanitized build runs the static destructors at exit, which would race with a load that is in progress.
#ifndef SQUALL_SANITIZE
  // If it fails, the first use tries again and reports the error.
  static const std::future<void> kLoading = std::async(std::launch::async, [] { get_image_codec(); });
#endif
}

}  // namespace squall
