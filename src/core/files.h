// All file input and output of the program. These functions ignore the letter case of input paths and enforce
// the current FileAccess policy, so that no command has to.
#pragma once

#include <cstddef>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/paths.h"

namespace squall {

// Records `file` as an input and returns the path to open. Call it before a library reads a file by itself.
// Throws if the file is missing, is not allowed, or is a Git LFS pointer.
Path resolve_input_file(const Path& file);

std::string read_file(const Path& file, std::size_t max_bytes);

// Returns the text as UTF-8, with LF line endings and no byte order mark. Throws on binary data.
std::string read_text_file(const Path& file);

// Returns up to `max_bytes` leading bytes, or "" if the file is unreadable. Does not record an input.
std::string read_head(const Path& file, std::size_t max_bytes);

// Reads a file that this run may replace, so it is not recorded as an input. Returns nullopt if it is
// missing.
std::optional<std::string> read_previous_output(const Path& file);

// Writes a temporary file and renames it to `file`, so that an error or a signal leaves the old file intact.
// Creates missing directories, and preserves the permissions of the old file. Throws if `file` is an input.
void write_file(const Path& file, std::string_view bytes);

// Like write_file(), for a command whose purpose is to edit the input `file`.
void rewrite_input_file(const Path& file, std::string_view bytes);

// Writes `files` (contents by relative name) into `directory` and returns their paths. Unless `overwrite` is
// set, throws before the first write if one exists with different contents.
std::vector<Path> write_new_files(const Path& directory, const std::map<std::string, std::string>& files,
                                  bool overwrite);

// Removes `file` if it exists. The rules of write_file() apply.
void remove_file(const Path& file);

// Returns the sorted relative paths of the files below `directory`. Follows symbolic links and skips hidden
// entries. A `max_depth` of 1 lists only the directory itself.
std::vector<Path> list_files(const Path& directory, int max_depth = std::numeric_limits<int>::max());

struct GlobMatches {
  Path directory;           // The part of the pattern before the first wildcard.
  std::vector<Path> files;  // Relative to `directory`.
};

// Finds the files that match `pattern`, which is relative to `directory`. See is_glob_match().
GlobMatches expand_glob(const Path& directory, std::string pattern);

}  // namespace squall
