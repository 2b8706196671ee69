#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "report/formats.h"

namespace squall {
namespace {

// Replaces invalid UTF-8 (using the JSON writer), U+FFFE and U+FFFF, which XML forbids even when escaped.
std::string to_valid_xml_text(const std::string& text) {
  std::string valid = Json::parse(to_json_text(text)).get<std::string>();
  for (const char* forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (auto offset = valid.find(forbidden); offset != std::string::npos;
         offset = valid.find(forbidden, offset)) {
      valid.replace(offset, 3, "\xEF\xBF\xBD");
    }
  }
  return valid;
}

void set_attribute(pugi::xml_node node, const char* name, const std::string& value) {
  node.append_attribute(name) = to_valid_xml_text(escape_control_characters(value)).c_str();
}

}  // namespace

std::string escape_html(const std::string& text) {
  pugi::xml_document document;
  document.append_child(pugi::node_pcdata).set_value(escape_control_characters(text).c_str());
  std::ostringstream markup;
  document.print(markup, "", pugi::format_raw);
  return markup.str();
}

std::string run_to_junit(const RunResult& run) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  pugi::xml_node suite = root.append_child("testsuite");
  for (const pugi::xml_node node : {root, suite}) {
    set_attribute(node, "name", run.title);
    set_attribute(node, "tests", std::to_string(run.cases.size()));
    set_attribute(node, "failures", std::to_string(run.count(Status::kFail) + run.count(Status::kMissing)));
    set_attribute(node, "errors", std::to_string(run.count(Status::kError)));
  }
  for (const CaseResult& result : run.cases) {
    pugi::xml_node test = suite.append_child("testcase");
    set_attribute(test, "name", result.name);
    set_attribute(test, "classname", "squall");
    if (result.status == Status::kPass) continue;
    pugi::xml_node failure = test.append_child(result.status == Status::kError ? "error" : "failure");
    set_attribute(failure, "type", get_status_name(result.status));
    set_attribute(failure, "message", split(result.messages.front(), '\n').front());
    failure.text() = to_valid_xml_text(case_to_text(result)).c_str();
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace squall
