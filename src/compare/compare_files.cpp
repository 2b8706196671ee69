#include "compare/compare_files.h"

#include <zlib.h>

#include <numeric>
#include <set>

#include "compare/overscan.h"
#include "core/file_access.h"
#include "core/limits.h"
#include "core/progress.h"
#include "image/image_file.h"

namespace squall {
namespace {

// Returns "shots/rain_#.png" for "shots/rain_0012.png", and "" for a name without a trailing number.
std::string get_sequence_name(const Path& name) {
  const std::string stem = Path(name).replace_extension().generic_string();
  const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
  return digits == stem.size() ? "" : stem.substr(0, digits) + "#" + name.extension().string();
}

// Verifies the CRC of each chunk. A chunk is a length, a type, data, and the CRC of type and data.
bool is_valid_png(std::string_view bytes) {
  if (!bytes.starts_with("\x89PNG\r\n\x1A\n")) return false;
  const auto read_uint32 = [&](std::size_t offset) {
    return std::accumulate(&bytes[offset], &bytes[offset] + 4, std::size_t{0},
                           [](std::size_t sum, unsigned char byte) { return 256 * sum + byte; });
  };
  for (bytes.remove_prefix(8); bytes.size() >= 12 && read_uint32(0) <= bytes.size() - 12;
       bytes.remove_prefix(read_uint32(0) + 12)) {
    if (crc32_z(0, reinterpret_cast<const Bytef*>(&bytes[4]), read_uint32(0) + 4) !=
        read_uint32(read_uint32(0) + 8))
      return false;
    if (bytes.substr(4, 4) == "IEND") return true;
  }
  return false;
}

// A fast path that skips decoding. Other formats may contain NaN or corruption that only decoding detects.
bool are_identical_valid_pngs(const Path& a, const Path& b) {
  if (file_size(a) != file_size(b) || file_size(a) > limits::kTextFileBytes) return false;
  const std::string bytes = read_file(a, limits::kTextFileBytes);
  return bytes == read_file(b, limits::kTextFileBytes) && is_valid_png(bytes);
}

void compare_headers(const ImageFile& reference, const ImageFile& test, int part, Comparison& comparison) {
  if (reference.gamma_tag != test.gamma_tag)
    comparison.warnings.emplace_back("the files' gamma tags differ; their stored values were compared");
  if (reference.has_more_parts != test.has_more_parts)
    comparison.failures.push_back(fmt::format("only one file ends after frame or part {}", part));
  if (part > 0 && !comparison.passed())
    comparison.failures.push_back(fmt::format("the failure is in frame or part {} (0-based)", part));
}

// Returns the relative paths of the images in either directory. A test image whose path differs from a
// reference image's only in letter case is its counterpart.
std::set<Path> list_image_names(const DiffJob& job) {
  std::set<Path> names;
  std::set<Path> paired_files;
  for (const Path& directory : {job.reference, job.test}) {
    for (const Path& name : list_files(directory)) {
      if (!has_image_extension(name)) continue;
      // Recorded now, so that no output can replace an image that is yet to be compared.
      FileAccess::get_current().add_input(directory / name);
      if (paired_files.contains(directory / name)) continue;
      names.insert(name);
      paired_files.insert(match_letter_case(job.test / name));
    }
  }
  return names;
}

class FileComparer {
 public:
  explicit FileComparer(const DiffJob& job) : job_(job) {
    if (job.mask) mask_ = MaskImage::read(*job.mask);
  }

  // For files with several frames or parts, reports the first that fails.
  void compare_pair(const Path& reference, const Path& test, std::size_t index, CaseResult& result) const {
    const MaskImage* mask = mask_ ? &*mask_ : nullptr;
    for (int part = 0;; ++part) {
      std::array<std::optional<ImageFile>, 2> files;
      parallel_for(2, [&](int side) { files[side] = read_image_file(side == 0 ? reference : test, part); });
      Comparison comparison = compare(files[0]->bitmap, files[1]->bitmap, job_.tolerance, mask);
      CaseImages images{&files[0]->bitmap, &files[1]->bitmap, &comparison, mask};

      // A mask selects pixels of the display window only, so it excludes the overscan.
      const auto overscan =
          mask == nullptr && comparison.passed() ? extract_overscan(*files[0], *files[1]) : std::nullopt;
      if (overscan) {
        if (Comparison outside = compare((*overscan)[0], (*overscan)[1], job_.tolerance); !outside.passed()) {
          comparison = std::move(outside);
          comparison.failures.emplace_back("the difference is in the overscan, outside the display window");
          images = {&overscan->front(), &overscan->back(), &comparison};
        }
      }
      compare_headers(*files[0], *files[1], part, comparison);
      if (comparison.passed() && files[0]->has_more_parts) continue;

      result.set_comparison(comparison);
      return job_.sink(index, result, images);
    }
  }

  void compare_entry(std::size_t index, CaseResult& result) const {
    const Path reference = match_letter_case(job_.reference / result.name);
    const Path test = match_letter_case(job_.test / result.name);
    if (exists(reference) && exists(test)) {
      if (!job_.reports_equal_pairs && !mask_ && are_identical_valid_pngs(reference, test))
        return result.set_comparison({.metrics = Metrics()});
      return compare_pair(reference, test, index, result);
    }

    const bool is_new = !exists(reference);
    const Bitmap image = read_image_file(is_new ? test : reference).bitmap;
    result.status = is_new ? Status::kMissing : Status::kFail;
    result.messages = {
        fmt::format("the image is missing from {}", (is_new ? job_.reference : job_.test).string())};
    job_.sink(index, result, {is_new ? nullptr : &image, is_new ? &image : nullptr});
  }

 private:
  const DiffJob& job_;
  std::optional<MaskImage> mask_;
};

}  // namespace

RunResult compare_files(const DiffJob& job) {
  const FileComparer comparer(job);
  RunResult run{.title = job.reference.string() + " and " + job.test.string()};
  if (job.compares_directories() != is_directory(job.test) && exists(job.reference) && exists(job.test)) {
    fail("{}: one is a directory and the other a file; pass two images or two directories", run.title);
  }
  if (!job.compares_directories() && !is_directory(job.test)) {
    run.cases = {{.name = job.test.filename().string(), .tolerance = job.tolerance.name}};
    comparer.compare_pair(job.reference, job.test, 0, run.cases[0]);
    return run;
  }

  const std::set<Path> names = list_image_names(job);
  if (names.empty()) fail("{}: neither directory contains an image", run.title);
  for (const Path& name : names) {
    run.cases.push_back({.name = name.generic_string(),
                         .tolerance = job.tolerance.name,
                         .sequence = get_sequence_name(name)});
  }

  Progress progress("images", names.size(), job.shows_progress);
  run_parallel_jobs(names.size(), tbb::this_task_arena::max_concurrency(), [&](std::size_t index) {
    run.cases[index].run_catching_errors([&] { comparer.compare_entry(index, run.cases[index]); });
    progress.advance();
  });
  return run;
}

}  // namespace squall
