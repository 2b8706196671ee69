// The access policy that the functions of core/files.h enforce for one run of a command.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "core/paths.h"

namespace squall {

// Records the files that a run reads, and decides which paths it may read and write. The most recently
// constructed instance is the current one; construct and destroy it while no other thread accesses files.
class FileAccess {
 public:
  using ModificationTimes = std::map<Path, std::filesystem::file_time_type>;

  // `argument_paths` are the paths on the command line.
  explicit FileAccess(const std::vector<Path>& argument_paths = {});
  FileAccess(const FileAccess&) = delete;
  FileAccess& operator=(const FileAccess&) = delete;
  ~FileAccess();

  // Without an instance, returns one that records no inputs and has no roots.
  static FileAccess& get_current();

  // If one of `inputs` is in a git work tree, limits all access to those work trees, `extra_roots` and the
  // argument paths. An argument path that leaves a work tree through a symbolic link does not count, because
  // the link is content of the repository.
  void restrict_to_work_trees(const std::vector<Path>& inputs, const std::vector<Path>& extra_roots);

  // Lets writes below `directory` follow symbolic links only to targets that are also below it. The argument
  // paths are output directories already. Any other write is confined to the file's parent directory.
  void add_output_directory(const Path& directory);

  // Throws if access is restricted and `path` is outside the roots.
  void check_allowed(const Path& path) const;

  // Checks `file`, which need not exist, and records it as an input.
  void add_input(const Path& file);
  bool is_input(const Path& file) const;

  // The keys are real paths; the values are from the time of the first read.
  ModificationTimes get_inputs() const;

  // Returns the real path of `file`. Throws unless the run may create, replace or delete it.
  Path resolve_output(const Path& file) const;

 private:
  struct Unrecorded {};
  explicit FileAccess(Unrecorded /*tag*/) : records_inputs_(false) {}

  FileAccess* previous_ = nullptr;
  bool records_inputs_ = true;
  std::vector<Path> argument_paths_;
  std::vector<Path> roots_;  // Real paths. Empty if access is unrestricted.

  mutable std::mutex mutex_;
  std::vector<Path> output_directories_;
  ModificationTimes inputs_;
};

// Blocks until one of `inputs` has changed and has stopped changing. Returns that file.
Path wait_for_modification(const FileAccess::ModificationTimes& inputs);

}  // namespace squall
