#include "core/paths.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "core/error.h"
#include "core/platform.h"
#include "core/text.h"

namespace squall {
namespace {

bool has_directory_entry(const Path& path) {
  std::error_code ignored;
  return exists(symlink_status(path, ignored));
}

// Returns the name of the entry of `directory` that equals `name` apart from letter case, or else `name`.
Path find_entry_name(const Path& directory, const Path& name) {
  if (has_directory_entry(directory / name)) return name;
  const std::string folded_name = fold_case(name.string());
  std::set<std::string> candidates;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(directory / ".", ignored)) {
    if (fold_case(entry.path().filename().string()) == folded_name)
      candidates.insert(entry.path().filename().string());
  }
  if (candidates.size() > 1) {
    fail("{}: ambiguous path: {} differ only in letter case; use one of these names",
         (directory / name).string(), join({candidates.begin(), candidates.end()}, " and "));
  }
  return candidates.empty() ? name : Path(*candidates.begin());
}

}  // namespace

Path match_letter_case(const Path& path) {
  if (has_directory_entry(path)) return path;
  Path matched;
  for (const Path& component : path) matched /= find_entry_name(matched, component);
  return matched;
}

std::optional<Path> find_ignoring_case(const Path& file) {
  std::error_code ignored;
  Path matched = match_letter_case(file);
  return exists(matched, ignored) ? std::optional(std::move(matched)) : std::nullopt;
}

Path resolve_path(const Path& directory, std::string literal) {
  std::ranges::replace(literal, '\\', '/');
  return match_letter_case(directory / literal);
}

Path get_real_path(const Path& path) {
  std::error_code error;
  Path real_path = weakly_canonical(std::filesystem::current_path() / path, error);
  // weakly_canonical() reduces "missing/../link" to "link" without resolving it.
  if (!error && !exists(path, error)) real_path = weakly_canonical(real_path, error);
  if (error) fail("{}: cannot resolve the path: {}", path.string(), error.message());
  return real_path.has_filename() ? real_path : real_path.parent_path();
}

bool is_within(const Path& path, const Path& directory) {
  const Path relative_path = path.lexically_relative(directory);
  return !relative_path.empty() && *relative_path.begin() != "..";
}

std::optional<Path> find_git_work_tree(const Path& path) {
  std::optional<Path> work_tree;
  Path directory;
  for (const Path& component : std::filesystem::current_path() / path) {
    std::error_code ignored;
    if (work_tree && is_symlink(directory / component, ignored)) break;
    directory = get_real_path(directory / component);
    work_tree.reset();
    for (Path ancestor; const Path& name : directory) {
      ancestor /= name;
      if (exists(ancestor / ".git", ignored)) work_tree = ancestor;
    }
  }
  return work_tree;
}

bool is_glob_match(const std::string& pattern, const Path& relative_path) {
  const StringList names = split(fold_case(relative_path.generic_string()), '/');
  // Each element is a count of leading names that the pattern components so far can match.
  std::set<std::ptrdiff_t> matched_counts{0};
  for (const std::string& component : split(fold_case(pattern), '/')) {
    std::set<std::ptrdiff_t> next_counts = component == "**" ? matched_counts : std::set<std::ptrdiff_t>();
    for (const std::ptrdiff_t first : matched_counts) {
      const std::ptrdiff_t max_end =
          std::min(std::ssize(names), component.contains("**") ? PTRDIFF_MAX : first + 1);
      for (std::ptrdiff_t end = first + 1; end <= max_end; ++end) {
        if (matches_glob(component, join({names.begin() + first, names.begin() + end}, "/")))
          next_counts.insert(end);
      }
    }
    matched_counts = std::move(next_counts);
  }
  return matched_counts.contains(std::ssize(names));
}

std::string to_file_name(std::string_view text) {
  const std::string stem = to_lowercase(text.substr(0, text.find('.')));
  const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                       std::isdigit(stem[3] & 0x7F) != 0;
  const bool is_device = is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";

  std::string name;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto c = static_cast<unsigned char>(text[i]);
    const bool is_at_end = i == 0 || i + 1 == text.size();
    const bool is_reserved = c < ' ' || c == 0x7F || std::string_view(R"(<>:"/\|?*%)").contains(text[i]) ||
                             (is_at_end && (c == '.' || c == ' ')) || (i == 0 && is_device);
    name += is_reserved ? fmt::format("%{:02X}", c) : std::string(1, text[i]);
  }
  return name;
}

std::string get_lowercase_extension(const Path& file) { return to_lowercase(file.extension().string()); }

}  // namespace squall
