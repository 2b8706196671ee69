#include "core/file_access.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "core/error.h"

namespace squall {
namespace {

FileAccess* current_access = nullptr;

std::filesystem::file_time_type get_modification_time(const Path& file) {
  std::error_code ignored;
  return last_write_time(file, ignored);
}

// Does not resolve symbolic links.
Path get_absolute_path(const Path& path) {
  const Path absolute_path = (std::filesystem::current_path() / path).lexically_normal();
  return absolute_path.has_filename() ? absolute_path : absolute_path.parent_path();
}

}  // namespace

FileAccess::FileAccess(const std::vector<Path>& argument_paths)
    : previous_(std::exchange(current_access, this)), argument_paths_(argument_paths) {
  for (const Path& path : argument_paths) add_output_directory(path);
}

FileAccess::~FileAccess() { current_access = previous_; }

FileAccess& FileAccess::get_current() {
  static FileAccess default_access{Unrecorded{}};
  return current_access != nullptr ? *current_access : default_access;
}

void FileAccess::restrict_to_work_trees(const std::vector<Path>& inputs,
                                        const std::vector<Path>& extra_roots) {
  for (const Path& input : inputs) {
    const std::optional<Path> work_tree = find_git_work_tree(input);
    if (work_tree && !std::ranges::contains(roots_, *work_tree)) roots_.push_back(*work_tree);
  }
  if (roots_.empty()) return;

  for (const Path& root : extra_roots) roots_.push_back(get_real_path(root));
  for (const Path& path : argument_paths_) {
    const std::optional<Path> work_tree = find_git_work_tree(path);
    if (!work_tree || is_within(get_real_path(path), *work_tree)) roots_.push_back(get_real_path(path));
  }
}

void FileAccess::add_output_directory(const Path& directory) {
  const std::scoped_lock lock(mutex_);
  output_directories_.push_back(get_absolute_path(directory));
}

void FileAccess::check_allowed(const Path& path) const {
  if (roots_.empty()) return;
  const Path real_path = get_real_path(path);
  if (std::ranges::none_of(roots_, [&](const Path& root) { return is_within(real_path, root); })) {
    fail("{}: the path leads outside the git work tree; to allow that, pass its directory with --root",
         path.string());
  }
  // CI systems store credentials in .git/config.
  if (std::ranges::contains(real_path, Path(".git")))
    fail("{}: files in a .git directory are not accessible", path.string());
}

void FileAccess::add_input(const Path& file) {
  check_allowed(file);
  if (!records_inputs_) return;
  Path real_path = get_real_path(file);
  const std::scoped_lock lock(mutex_);
  inputs_.try_emplace(std::move(real_path), get_modification_time(file));
}

bool FileAccess::is_input(const Path& file) const {
  const Path real_path = get_real_path(file);
  const std::scoped_lock lock(mutex_);
  return inputs_.contains(real_path);
}

FileAccess::ModificationTimes FileAccess::get_inputs() const {
  const std::scoped_lock lock(mutex_);
  return inputs_;
}

Path FileAccess::resolve_output(const Path& file) const {
  check_allowed(file);
  if (is_input(file))
    fail("{}: cannot write: it is one of the inputs of this run; choose another output", file.string());

  // Walk up from the file to the nearest output directory.
  Path directory = file.parent_path();
  {
    const std::scoped_lock lock(mutex_);
    const auto is_declared = [&](const Path& path) {
      return std::ranges::contains(output_directories_, get_absolute_path(path));
    };
    Path ancestor = file;
    while (ancestor.has_relative_path() && !is_declared(ancestor)) ancestor = ancestor.parent_path();
    if (ancestor.has_relative_path() && ancestor != file) directory = ancestor;
  }
  Path real_path = get_real_path(file);
  if (!is_within(real_path, get_real_path(directory))) {
    fail("{}: cannot write: a symbolic link leads out of the directory {}; remove the link", file.string(),
         directory.empty() ? "." : directory.string());
  }
  return real_path;
}

Path wait_for_modification(const FileAccess::ModificationTimes& inputs) {
  constexpr std::chrono::milliseconds kPollInterval(100);
  for (;; std::this_thread::sleep_for(kPollInterval)) {
    for (auto [file, time] : inputs) {
      if (time == get_modification_time(file)) continue;
      for (; time != get_modification_time(file); std::this_thread::sleep_for(kPollInterval))
        time = get_modification_time(file);
      return file;
    }
  }
}

}  // namespace squall
