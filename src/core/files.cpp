#include "core/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "core/error.h"
#include "core/file_access.h"
#include "core/limits.h"
#include "core/text.h"

namespace squall {
namespace {

std::error_code get_system_error() { return {errno, std::generic_category()}; }

std::uintmax_t get_file_size(const Path& file) {
  std::error_code error;
  const std::uintmax_t size = file_size(file, error);
  if (error) fail("{}: cannot read: {}", file.string(), error.message());
  return size;
}

std::string read_bytes(const Path& file, std::size_t max_bytes) {
  const std::uintmax_t size = get_file_size(file);
  if (size > max_bytes)
    fail("{}: the file has {} bytes; the limit is {} MiB", file.string(), size, max_bytes >> 20);

  std::string bytes(size, '\0');
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size)))
    fail("{}: cannot read: {}", file.string(), get_system_error().message());
  return bytes;
}

std::error_code write_and_rename(const Path& temporary_file, const Path& target, std::string_view bytes) {
  std::error_code error;
  create_directories(target.parent_path(), error);
  if (error) return error;

  std::ofstream stream(temporary_file, std::ios::binary | std::ios::noreplace);
  if (!stream) return get_system_error();
  // File systems without permission bits reject this call, and have none to preserve.
  if (exists(target)) permissions(temporary_file, status(target).permissions(), error);
  stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  stream.close();
  if (!stream) return get_system_error();

  rename(temporary_file, target, error);
  return error;
}

// `target` is the real path of `file`.
void write_atomically(const Path& file, const Path& target, std::string_view bytes) {
  std::error_code ignored;
  if (const auto target_status = status(target, ignored);
      exists(target_status) && !is_regular_file(target_status))
    fail("{}: cannot write: it is a directory or a device, not a regular file", file.string());

  const Path temporary_file =
      target.parent_path() / fmt::format(".squall-{:08x}.tmp", std::random_device()());
  if (const std::error_code error = write_and_rename(temporary_file, target, bytes)) {
    remove(temporary_file, ignored);
    fail("{}: cannot write: {}", file.string(), error.message());
  }
}

class DirectoryWalker {
 public:
  explicit DirectoryWalker(Path root) : root_(std::move(root)) {}

  void visit_directory(const Path& relative_path, int max_depth) {
    const Path directory = relative_path.empty() ? root_ : root_ / relative_path;
    FileAccess::get_current().check_allowed(directory);
    Path real_path = get_real_path(directory);
    if (std::ranges::contains(ancestors_, real_path)) return;  // A cycle of symbolic links.

    std::error_code error;
    std::filesystem::directory_iterator entries(real_path, error);
    if (error) fail("{}: cannot read: {}", directory.string(), error.message());
    ancestors_.push_back(std::move(real_path));
    for (const auto& entry : entries) {
      const Path name = entry.path().filename();
      if (name.string().starts_with('.')) continue;
      if (!entry.is_directory(error)) {
        files.push_back(relative_path / name);
      } else if (max_depth > 1) {
        if (entry.is_symlink() && ++link_count_ > limits::kDirectoryLinks) {
          fail("{}: too many symbolic links to directories; the limit is {}", root_.string(),
               limits::kDirectoryLinks);
        }
        visit_directory(relative_path / name, max_depth - 1);
      }
    }
    ancestors_.pop_back();
  }

  std::vector<Path> files;

 private:
  Path root_;
  std::vector<Path> ancestors_;
  int link_count_ = 0;
};

}  // namespace

Path resolve_input_file(const Path& file) {
  Path path = match_letter_case(file);
  FileAccess::get_current().add_input(path);
  constexpr std::size_t kMaxPointerBytes = 1024;
  if (get_file_size(path) < kMaxPointerBytes &&
      read_bytes(path, kMaxPointerBytes).starts_with("version https://git-lfs"))
    fail("{}: the file is a Git LFS pointer; run git lfs pull", path.string());
  return path;
}

std::string read_file(const Path& file, std::size_t max_bytes) {
  return read_bytes(resolve_input_file(file), max_bytes);
}

std::string read_text_file(const Path& file) {
  std::string text = decode_text(read_file(file, limits::kTextFileBytes));
  if (text.contains('\0')) {
    fail(
        "{}: the file is binary, or UTF-16 without a byte order mark; save it as UTF-8 text (for a Unity "
        "asset, set Project Settings > Editor > Asset Serialization to Force Text)",
        file.string());
  }
  return text;
}

std::string read_head(const Path& file, std::size_t max_bytes) {
  FileAccess::get_current().check_allowed(file);
  std::string head(max_bytes, '\0');
  std::ifstream stream(file, std::ios::binary);
  head.resize(stream.read(head.data(), static_cast<std::streamsize>(max_bytes)).gcount());
  return head;
}

std::optional<std::string> read_previous_output(const Path& file) {
  FileAccess::get_current().check_allowed(file);
  std::error_code ignored;
  if (!is_regular_file(file, ignored)) return std::nullopt;
  return read_bytes(file, limits::kAssetFileBytes);
}

void write_file(const Path& file, std::string_view bytes) {
  write_atomically(file, FileAccess::get_current().resolve_output(file), bytes);
}

void rewrite_input_file(const Path& file, std::string_view bytes) {
  write_atomically(file, get_real_path(resolve_input_file(file)), bytes);
}

std::vector<Path> write_new_files(const Path& directory, const std::map<std::string, std::string>& files,
                                  bool overwrite) {
  std::vector<Path> paths;
  for (const auto& [name, bytes] : files) {
    const Path& file = paths.emplace_back(directory / name);
    FileAccess::get_current().resolve_output(file);
    const std::optional<std::string> old_bytes = overwrite ? std::nullopt : read_previous_output(file);
    if (old_bytes && decode_text(*old_bytes) != decode_text(bytes)) {
      fail("{} already exists with different contents; nothing was written. --force replaces it",
           file.string());
    }
  }
  for (const auto& [name, bytes] : files) write_file(directory / name, bytes);
  return paths;
}

void remove_file(const Path& file) {
  FileAccess::get_current().resolve_output(file);
  std::error_code error;
  if (!remove(file, error) && error) fail("{}: cannot remove: {}", file.string(), error.message());
}

std::vector<Path> list_files(const Path& directory, int max_depth) {
  DirectoryWalker walker(match_letter_case(directory));
  walker.visit_directory({}, max_depth);
  std::ranges::sort(walker.files);
  return std::move(walker.files);
}

GlobMatches expand_glob(const Path& directory, std::string pattern) {
  std::ranges::replace(pattern, '\\', '/');
  const std::size_t prefix_length = pattern.rfind('/', pattern.find_first_of("*?[")) + 1;
  GlobMatches matches{(resolve_path(directory, pattern.substr(0, prefix_length)) / ".").parent_path()};
  pattern.erase(0, prefix_length);
  matches.files = pattern.contains("**")
                      ? list_files(matches.directory)
                      : list_files(matches.directory, 1 + static_cast<int>(std::ranges::count(pattern, '/')));
  std::erase_if(matches.files, [&](const Path& file) { return !is_glob_match(pattern, file); });
  return matches;
}

}  // namespace squall
