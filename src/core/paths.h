// Path manipulation that gives the same result for projects made on Windows, macOS and Linux.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace squall {

using Path = std::filesystem::path;

// Returns `path` with each component that exists spelled in its letter case on disk. Throws if a component
// matches several directory entries, none of them exactly.
Path match_letter_case(const Path& path);

// Returns match_letter_case(file) if that file exists.
std::optional<Path> find_ignoring_case(const Path& file);

// Resolves `literal`, a path with / or \ as separator, against `directory`, and matches its letter case.
Path resolve_path(const Path& directory, std::string literal);

// Returns the absolute path with symbolic links resolved. `path` need not exist.
Path get_real_path(const Path& path);

// Whether `path` is `directory` or below it. The comparison is lexical.
bool is_within(const Path& path, const Path& directory);

// Returns the innermost git work tree that contains `path`. A symbolic link in a work tree belongs to that
// tree, wherever it points.
std::optional<Path> find_git_work_tree(const Path& path);

// Matches a relative path against a glob, ignoring letter case. Only ** matches across directories.
bool is_glob_match(const std::string& pattern, const Path& relative_path);

// Encodes `text` as one file name that is also valid on Windows. Reserved characters become %XX.
std::string to_file_name(std::string_view text);

// Returns ".png" for "Shot.PNG".
std::string get_lowercase_extension(const Path& file);

}  // namespace squall
