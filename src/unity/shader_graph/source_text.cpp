#include "unity/shader_graph/source_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"

namespace squall::shader_graph {
namespace {

constexpr std::array<std::string_view, 3> kBlockTerminators{"ENDHLSL", "ENDCG", "ENDGLSL"};

bool starts_with_digit(std::string_view name) { return name[0] >= '0' && name[0] <= '9'; }

bool is_line_directive(std::string_view line) { return line.starts_with("#line "); }

// Removes the first line from `code` and returns it, with its line break.
std::string_view consume_line(std::string_view& code) {
  const std::string_view line = code.substr(0, std::min(code.find('\n'), code.size() - 1) + 1);
  code.remove_prefix(line.size());
  return line;
}

}  // namespace

bool is_safe_identifier(std::string_view name) {
  return !name.empty() && !starts_with_digit(name) && std::ranges::all_of(name, is_identifier_character) &&
         !has_block_terminator(name);
}

std::string check_identifier(const std::string& name, std::string_view role,
                             const SerializedObject& location) {
  if (!is_safe_identifier(name))
    location.throw_error(fmt::format("the {} \"{}\" is not an HLSL identifier", role, name));
  return name;
}

bool has_block_terminator(std::string_view code) {
  return std::ranges::any_of(kBlockTerminators, [&](std::string_view terminator) {
    return find_identifier(code, terminator) != std::string_view::npos;
  });
}

std::string make_identifier(std::string_view name) {
  constexpr std::size_t kMaxLength = 40;
  std::string words = to_lowercase(name.substr(0, kMaxLength));
  std::ranges::replace_if(words, [](char c) { return c == '_' || !is_identifier_character(c); }, ' ');
  const std::string identifier = join(split_tokens(words), "_");
  return identifier.empty() || starts_with_digit(identifier) ? "value" + identifier : identifier;
}

std::string sanitize_text(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result,
      [](char c) {
        return static_cast<unsigned char>(c) < ' ' || std::string_view("\"\\|*\x7f").contains(c);
      },
      '_');
  return has_block_terminator(result) ? to_lowercase(result) : result;
}

std::string format_line_directive(const Graph& graph, const GraphNode& node) {
  // Error messages show only the part of a file name after its last slash.
  std::string label = sanitize_text(node.format_label());
  std::ranges::replace(label, '/', '_');
  return fmt::format("#line {} \"{}|{}\"\n", node.fields.line(), sanitize_text(graph.file.generic_string()),
                     label);
}

std::string format_line_directive(const Path& file) {
  return fmt::format("#line 1 \"{}\"\n", sanitize_text(file.generic_string()));
}

std::string remove_line_directives(std::string_view code) {
  std::string result;
  while (!code.empty()) {
    if (const std::string_view line = consume_line(code); !is_line_directive(line)) result += line;
  }
  return result;
}

std::string indent_lines(std::string_view code) {
  std::string result;
  while (!code.empty()) {
    const std::string_view line = consume_line(code);
    result.append(line == "\n" || is_line_directive(line) ? 0 : 4, ' ').append(line);
  }
  return result;
}

}  // namespace squall::shader_graph
