#include "core/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <numeric>

#include "core/error.h"

namespace squall {
namespace {

std::size_t compute_edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

// Drops letter case and underscores, so that "_GridCount" equals "grid_count".
std::string normalize_name(std::string_view name) {
  constexpr std::size_t kMaxComparedLength = 100;
  std::string letters = to_lowercase(name.substr(0, kMaxComparedLength));
  std::erase(letters, '_');
  return letters;
}

}  // namespace

std::string to_lowercase(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string to_uppercase(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
  return result;
}

std::string fold_case(std::string_view text) {
  icu::UnicodeString folded = icu::UnicodeString::fromUTF8(text);
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFCInstance(status);
  if (normalizer == nullptr) fail("cannot load the Unicode tables: {}", u_errorName(status));
  std::string result;
  normalizer->normalize(folded.foldCase(), status).toUTF8String(result);
  return result;
}

std::string to_pascal_case(std::string_view text) {
  std::string result;
  for (const std::string& word : split(text, '_'))
    result += word.empty() ? "" : to_uppercase(word.substr(0, 1)) + word.substr(1);
  return result;
}

std::string normalize_line_endings(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (!text.contains('\r')) return std::string(text);
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) != "\r\n") result += text[at] == '\r' ? '\n' : text[at];
  }
  return result;
}

std::string decode_text(std::string_view bytes) {
  const auto length = static_cast<std::int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), length, nullptr, &status);
  if (encoding == nullptr) return normalize_line_endings(bytes);
  std::string text;
  icu::UnicodeString(bytes.data(), length, encoding).toUTF8String(text);
  return normalize_line_endings(text);
}

bool is_identifier_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

std::size_t find_identifier(std::string_view text, std::string_view name, std::size_t from) {
  for (std::size_t at = text.find(name, from); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !is_identifier_character(text[at - 1])) &&
        (end == text.size() || !is_identifier_character(text[end])))
      return at;
  }
  return std::string_view::npos;
}

StringList split_tokens(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  StringList words;
  for (std::size_t end = 0, start = 0;
       (start = text.find_first_not_of(kSpaces, end)) != std::string_view::npos;) {
    end = text.find_first_of(kSpaces, start);
    words.emplace_back(text.substr(start, end - start));
  }
  return words;
}

StringList split(std::string_view text, char separator) {
  StringList parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

std::string join(const StringList& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string percent_decode(std::string_view uri) {
  std::string text;
  while (!uri.empty()) {
    unsigned char byte = 0;
    const bool is_escape = uri[0] == '%' && uri.size() >= 3 &&
                           std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
    text += is_escape ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return text;
}

std::string percent_encode(std::string_view text) {
  std::string uri;
  for (const char c : text) {
    uri += is_identifier_character(c) || c == '.' || c == '-'
               ? std::string(1, c)
               : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

std::string escape_control_characters(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    result += byte < ' ' || byte == 0x7F ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return result;
}

std::string escape_message(std::string_view message) {
  StringList lines = split(message, '\n');
  for (std::string& line : lines) line = escape_control_characters(line);
  return join(lines, "\n  | ");
}

std::string shell_quote(const std::string& text) {
  const bool is_standard_substitute =
      to_lowercase(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-./=,") == std::string::npos;
  return is_standard_substitute && !text.empty() ? text : "'" + join(split(text, '\''), R"('\'')") + "'";
}

std::string pluralize(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string suggest_name(std::string_view unknown, const StringList& known) {
  if (known.empty()) return "there are no valid names";
  const std::string normalized = normalize_name(unknown);
  const auto distance = [&](const std::string& name) {
    return compute_edit_distance(normalized, normalize_name(name));
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= (normalized.size() + 2) / 3) return fmt::format("did you mean {}?", nearest);

  constexpr std::size_t kMaxListedCount = 24;
  if (known.size() <= kMaxListedCount) return "choose from " + join(known, ", ");
  return fmt::format("choose from {} and {} more",
                     join({known.begin(), known.begin() + kMaxListedCount}, ", "),
                     known.size() - kMaxListedCount);
}

}  // namespace squall
