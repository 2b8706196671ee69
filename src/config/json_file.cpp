#include "config/json_file.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <vector>

#include <sstream>
#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"

namespace squall {
namespace {

// A SAX pass that rejects duplicate keys and deep nesting, and turns the parser's errors into specific
// messages.
class SyntaxChecker final : public nlohmann::json_sax<Json> {
 public:
  SyntaxChecker(std::string_view text, const std::string& name) : text_(text), name_(name) {}

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return push_scope(); }
  bool start_array(std::size_t /*size*/) override { return push_scope(); }
  bool end_object() override { return pop_scope(); }
  bool end_array() override { return pop_scope(); }

  bool key(string_t& key) override {
    scopes_.back().key = key;
    if (!scopes_.back().keys.insert(key).second) {
      fail("{}: {}: duplicate key; keep one of the two", name_, get_key_path());
    }
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view read = text_.substr(0, position - 1);
    fail("{}:{}: {}{}", name_, 1 + std::ranges::count(read, '\n'),
         get_key_path().empty() ? "" : get_key_path() + ": ", describe_error(read, error.what()));
  }

 private:
  struct Scope {
    std::string key;
    std::set<std::string> keys;
  };

  bool push_scope() {
    if (std::ssize(scopes_) == limits::kNesting) {
      fail("{}: nested too deep; the limit is {} levels", name_, limits::kNesting);
    }
    scopes_.emplace_back();
    return true;
  }

  bool pop_scope() {
    scopes_.pop_back();
    return true;
  }

  std::string get_key_path() const {
    StringList keys;
    for (const Scope& scope : scopes_) {
      if (!scope.key.empty()) keys.push_back(scope.key);
    }
    return join(keys, ".");
  }

  std::string describe_error(std::string_view read, std::string_view message) const {
    const auto has_text = [&](std::string_view fragment) { return message.contains(fragment); };
    const std::string_view last = read.substr(0, read.find_last_not_of(" \t\r\n") + 1);
    if (has_text("ill-formed UTF-8")) return "the file is not UTF-8; save it as UTF-8";
    if (has_text("after backslash") || has_text("'\\u' must be")) {
      return R"(a lone backslash; write / or \\ in paths)";
    }
    if (has_text("number overflow")) return "a number is too large to be finite";
    if (last.ends_with(',') && (has_text("unexpected '}'") || has_text("unexpected ']'"))) {
      return "a comma after the last item; remove it";
    }
    if (text_.substr(read.size()).starts_with("\xE2\x80")) {
      return "a curly quote or a dash; type it as plain \" or -";
    }
    if (last.empty() && (has_text("end of input") || has_text("empty input")))
      return "the file is empty; the minimal content is {}";

    constexpr std::size_t kMaxLength = 200;
    return "not valid JSON: " +
           std::string(message.substr(std::min(message.find("syntax error"), message.size()), kMaxLength));
  }

  std::string_view text_;
  const std::string& name_;
  std::vector<Scope> scopes_;
};

}  // namespace

Json parse_json(std::string_view text, const std::string& name) {
  SyntaxChecker checker(text, name);
  Json::sax_parse(text, &checker, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

Json read_json_file(const Path& file) { return parse_json(read_text_file(file), file.string()); }

int find_json_key_line(const Path& file, const StringList& keys) {
  const std::string text = read_text_file(file);
  std::istringstream stream(text);
  std::ptrdiff_t position = 0;
  StringList open_keys;
  const auto track_key = [&](int depth, Json::parse_event_t event, const Json& key) {
    if (event != Json::parse_event_t::key) return true;
    open_keys.resize(depth);
    open_keys.back() = key;
    if (depth <= std::ssize(keys) && std::equal(open_keys.begin(), open_keys.end(), keys.begin()))
      position = stream.tellg();
    return true;
  };
  std::ignore = Json::parse(stream, track_key, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  return 1 + static_cast<int>(std::count(text.begin(), text.begin() + position, '\n'));
}

std::string to_json_text(const Json& value, int indent) {
  return value.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

}  // namespace squall
