#pragma once

#include <charconv>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace squall {

using StringList = std::vector<std::string>;

// These convert ASCII letters only, independent of the locale.
std::string to_lowercase(std::string_view text);
std::string to_uppercase(std::string_view text);

// Returns a key that is equal for UTF-8 strings that differ only in letter case or Unicode normalization.
std::string fold_case(std::string_view text);

// Converts "foam_style" to "FoamStyle".
std::string to_pascal_case(std::string_view text);

// Removes a UTF-8 byte order mark, and converts CRLF and CR to LF.
std::string normalize_line_endings(std::string_view text);

// Converts `bytes` to UTF-8 from the encoding that their byte order mark names, and normalizes line endings.
std::string decode_text(std::string_view bytes);

bool is_identifier_character(char c);

// Returns the offset of the first complete C identifier `name` at or after `from`, or npos.
std::size_t find_identifier(std::string_view text, std::string_view name, std::size_t from = 0);

StringList split_tokens(std::string_view text);
StringList split(std::string_view text, char separator);
std::string join(const StringList& parts, std::string_view separator);

// These convert between "wet%20road.png" and "wet road.png".
std::string percent_decode(std::string_view uri);
std::string percent_encode(std::string_view text);

// Replaces each control character with \xNN, so that `text` is one inert line on a terminal or in XML.
std::string escape_control_characters(std::string_view text);

// Escapes an error message that may have several lines. Each continuation line starts with "  | ", so that
// quoted input cannot be taken for another message or for a command to a CI runner.
std::string escape_message(std::string_view message);

// Quotes `text` as one argument for a POSIX shell.
std::string shell_quote(const std::string& text);

// Returns "1 frame" or "2 frames".
std::string pluralize(std::size_t count, std::string_view noun);

// Returns "did you mean X?" if a name in `known` is similar to `unknown`, or else lists the choices.
std::string suggest_name(std::string_view unknown, const StringList& known);

// Returns nullopt unless all of `text` is one finite number.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace squall
