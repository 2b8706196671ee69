#include "renderer/journal.h"

#include "core/file_access.h"
#include "core/hash.h"
#include "core/limits.h"
#include "core/platform.h"
#include "core/text.h"

namespace squall {

Journal::Journal(const Path& pattern, const Shard& shard)
    : file_(pattern.parent_path() / fmt::format(".squall-{}-{}.journal",
                                                compute_content_hash(pattern.filename().string()),
                                                shard.to_string())),
      executable_hash_(compute_content_hash(read_file(get_executable_path(), limits::kAssetFileBytes))) {
  for (const std::string& line : split(read_previous_output(file_).value_or(""), '\n')) {
    // A line that a signal truncated matches no file.
    if (const StringList fields = split_tokens(line); fields.size() == 2) hashes_[fields[0]] = fields[1];
  }
}

std::optional<std::string> Journal::find(const Path& file, const std::string& input_hash) const {
  const auto found = hashes_.find(compute_key(file, input_hash));
  if (found == hashes_.end() || read_previous_output(file).transform(compute_content_hash) != found->second)
    return std::nullopt;
  return found->second;
}

// Write errors are ignored, because a lost entry only causes the frame to be rendered again.
void Journal::add(const Path& file, const std::string& input_hash, const std::string& hash) {
  if (!stream_.is_open()) stream_.open(FileAccess::get_current().resolve_output(file_), std::ios::app);
  stream_ << '\n' << compute_key(file, input_hash) << ' ' << hash << std::flush;
}

void Journal::discard() {
  stream_.close();
  remove_file(file_);
}

std::string Journal::compute_key(const Path& file, const std::string& input_hash) const {
  return compute_content_hash(executable_hash_ + input_hash + file.filename().string());
}

}  // namespace squall
