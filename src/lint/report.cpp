#include "lint/report.h"

#include <nlohmann/json.hpp>

#include "renderer/aov.h"
#include "report/formats.h"

namespace squall {
namespace {

constexpr const char* kPageHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>squall lint</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
  .error { white-space: pre-wrap; }
  body { margin: 0 auto; padding: 24px; max-width: 1000px; background: #1c1c1c; color: #ebebeb; font: 15px/1.45 system-ui, sans-serif; }
  h2 { margin-top: 36px; font-size: 18px; overflow-wrap: anywhere; }
  p { margin: 8px 0; overflow-wrap: anywhere; }
  small, figcaption, caption { color: #a8a8a8; }
  .advice, .warning, .error { padding: 8px 12px; border-left: 4px solid #6aa8e8; background: #262626; }
  .warning { border-color: #f0b840; }
  .error { border-color: #f06860; }
  section { display: flex; flex-wrap: wrap; gap: 20px; align-items: start; }
  figure { margin: 8px 0; flex: 1 1 320px; }
  img { display: block; width: 100%; }
  code { font-size: 0.9em; }
  .scale { display: flex; margin: 8px 0 4px; padding: 0; list-style: none; font-size: 12px; text-align: center; }
  .scale li { flex: 1; border-top: 12px solid; }
  .costs { max-width: 100%; overflow-x: auto; }
  caption { caption-side: bottom; padding: 4px 8px; text-align: left; }
  td, th { padding: 2px 8px; text-align: right; font-variant-numeric: tabular-nums; }
  td:first-child, th:first-child { min-width: 5em; text-align: left; overflow-wrap: anywhere; }
  @media (max-width: 600px) {
    body { padding: 12px; }
    table { font-size: 12px; }
    th { font-size: 11px; font-weight: normal; }
    td, th, caption { padding: 2px 3px; }
  }
</style>
)";

std::string format_location(const Finding& finding) {
  return fmt::format("{}:{}", finding.file.string(), finding.line);
}

std::string format_finding(const Finding& finding) {
  return fmt::format("{}: {}: {}{} [{}]", format_location(finding), get_severity_name(finding.severity),
                     finding.path.empty() ? "" : finding.path + ": ", finding.format_message(),
                     finding.rule->id);
}

const char* get_platform_name(const LintResult& result) { return result.is_mobile ? "mobile" : "desktop"; }

std::string format_summary(const LintResult& result) {
  std::map<Severity, std::size_t> finding_counts;
  std::size_t waived_count = 0;
  std::size_t unchecked_count = 0;
  for (const LintedFile& file : result.files) {
    for (const Finding& finding : file.findings) ++finding_counts[finding.severity];
    waived_count += file.waived_count;
    unchecked_count += file.error ? 1 : 0;
  }
  std::string text =
      fmt::format("{} checked for {}: {}, {}, {}", pluralize(result.files.size() - unchecked_count, "file"),
                  get_platform_name(result), pluralize(finding_counts[Severity::kError], "error"),
                  pluralize(finding_counts[Severity::kWarning], "warning"),
                  pluralize(finding_counts[Severity::kAdvice], "advisory finding"));
  if (waived_count > 0) text += fmt::format(", {} waived", waived_count);
  if (unchecked_count > 0) text += fmt::format("; {} could not be checked", unchecked_count);
  if (!result.skipped.empty())
    text += fmt::format("; {} skipped (--json lists the reasons)", result.skipped.size());
  return text;
}

// The first row is the header.
std::vector<StringList> make_cost_rows(const FrameCost& cost) {
  std::vector<StringList> rows{{"", "draws", "fragments", "blended", "texture reads", "operations"}};
  for (const LayerCost& layer : cost.layers) {
    rows.push_back({escape_control_characters(layer.name), std::to_string(layer.draw_count),
                    fmt::format("{:.2f}", layer.fragments), fmt::format("{:.2f}", layer.blended_fragments),
                    fmt::format("{:.2f}", layer.texture_reads), fmt::format("{:.1f}", layer.operations)});
  }
  rows.push_back({"color copies", std::to_string(cost.color_copy_count), "", "", "", ""});
  return rows;
}

// Escapes `text`, and sets each part between two backticks as code.
std::string format_html_text(const std::string& text) {
  const StringList parts = split(escape_html(text), '`');
  if (parts.size() % 2 == 0) return escape_html(text);
  std::string html;
  for (std::size_t index = 0; index < parts.size(); ++index)
    html += index % 2 == 0 ? parts[index] : "<code>" + parts[index] + "</code>";
  return html;
}

// Returns a swatch for each fragment count, in the overdraw map's own colors.
std::string format_overdraw_scale() {
  constexpr int kMaxCount = 10;  // visualize_aov() clamps here.
  const Image counts =
      Image::generate({kMaxCount + 1, 1}, [](int x, int) { return Vec4(static_cast<float>(x)); });
  const Image colors = visualize_aov({Aov::Kind::kOverdraw}, counts, {});
  std::string html = R"(<ol class="scale">)";
  for (int count = 0; count <= kMaxCount; ++count) {
    const Vec4 levels = 255.0F * colors.at(count, 0);
    html += fmt::format(R"html(<li style="border-color: rgb({:.0f} {:.0f} {:.0f})">{}{}</li>)html", levels.r,
                        levels.g, levels.b, count, count == kMaxCount ? "+" : "");
  }
  return html + "</ol>";
}

std::string format_html_section(const LintedFile& file, const std::string& heat_map) {
  std::string html = "<h2>" + escape_html(file.file.string()) + "</h2>\n";
  if (file.error) html += "<p class=\"error\">" + escape_html(*file.error) + "</p>\n";
  for (const Finding& finding : file.findings) {
    const Rule& rule = *finding.rule;
    html += fmt::format("<p class=\"{0}\"><b>{1}.</b> {2}. {3}.<br><small>{0} · {4} · {5} {6}</small></p>\n",
                        get_severity_name(finding.severity), format_html_text(rule.symptom),
                        format_html_text(finding.detail), format_html_text(rule.fix), rule.id,
                        escape_html(format_location(finding)), escape_html(finding.path));
  }
  for (const std::string& warning : file.warnings)
    html += "<p><small>Warning: " + escape_html(warning) + "</small></p>\n";
  for (const std::string& note : file.notes) html += "<p><small>" + escape_html(note) + "</small></p>\n";
  if (!file.cost) return html;
  html += fmt::format(
      R"(<section><figure><img alt="Overdraw" src="{}">{})"
      "<figcaption>Overdraw: the number of fragments drawn at each pixel.</figcaption></figure>\n"
      R"(<div class="costs"><table><caption>All but the draws are means per pixel of the image.</caption>)",
      heat_map, format_overdraw_scale());
  for (const StringList& row : make_cost_rows(*file.cost)) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += fmt::format("<{0}>{1}</{0}>", row[0].empty() ? "th" : "td", escape_html(cell));
    html += "</tr>\n";
  }
  return html + "</table></div></section>\n";
}

}  // namespace

RunResult to_run_result(const LintResult& result) {
  RunResult run{.title = "lint: " + format_summary(result)};
  for (const LintedFile& file : result.files) {
    CaseResult& case_result = run.cases.emplace_back(
        CaseResult{.name = file.file.string(), .warnings = file.warnings, .notes = file.notes});
    if (file.error) case_result.messages.push_back(*file.error);
    for (const Finding& finding : file.findings)
      (finding.severity == Severity::kAdvice ? case_result.notes : case_result.messages)
          .push_back(format_finding(finding));
    if (!case_result.messages.empty()) case_result.status = file.error ? Status::kError : Status::kFail;
  }
  return run;
}

StringList collect_warnings(const LintResult& result) {
  StringList warnings;
  for (const LintedFile& file : result.files) {
    for (const std::string& warning : file.warnings) warnings.push_back(file.file.string() + ": " + warning);
  }
  return warnings;
}

Json format_lint_json(const LintResult& result) {
  Json json{{"status", get_status_name(to_run_result(result).status())},
            {"summary", format_summary(result)},
            {"platform", get_platform_name(result)},
            {"findings", Json::array()},
            {"files", Json::array()},
            {"skipped", Json::array()},
            {"warnings", collect_warnings(result)}};
  for (const SkippedFile& file : result.skipped)
    json["skipped"].push_back({{"file", file.file.string()}, {"reason", file.reason}});
  for (const LintedFile& file : result.files) {
    for (const Finding& finding : file.findings) {
      json["findings"].push_back({{"rule", finding.rule->id},
                                  {"severity", get_severity_name(finding.severity)},
                                  {"file", finding.file.string()},
                                  {"line", finding.line},
                                  {"path", finding.path},
                                  {"message", finding.format_message()}});
    }
    Json& entry = json["files"].emplace_back(Json{{"file", file.file.string()}, {"notes", file.notes}});
    if (file.error) entry["error"] = *file.error;
    if (!file.cost) continue;
    entry["picture_copies"] = file.cost->color_copy_count;
    for (const LayerCost& layer : file.cost->layers) {
      entry["cost"].push_back({{"name", layer.name},
                               {"effect", layer.effect},
                               {"shader", layer.shader},
                               {"draws", layer.draw_count},
                               {"fragments", layer.fragments},
                               {"blended_fragments", layer.blended_fragments},
                               {"texture_reads", layer.texture_reads},
                               {"operations", layer.operations}});
    }
  }
  return json;
}

std::string format_lint_text(const LintResult& result, bool shows_cost) {
  std::string text;
  for (const LintedFile& file : result.files) {
    for (const Finding& finding : file.findings)
      text += escape_control_characters(format_finding(finding)) + "\n";
    if (!file.findings.empty() && !file.notes.empty())
      text += "    " + escape_control_characters(file.notes[0]) + "\n";
    if (!shows_cost || !file.cost) continue;
    text += escape_control_characters(file.file.string()) +
            " (fragments, texture reads and operations per pixel):\n";
    for (const StringList& row : make_cost_rows(*file.cost))
      text += fmt::format("    {:<24}{:>6}{:>11}{:>9}{:>15}{:>12}\n", row[0], row[1], row[2], row[3], row[4],
                          row[5]);
  }
  return text + format_summary(result) + "\n";
}

void write_lint_report(const Path& directory, const LintResult& result) {
  std::string page = kPageHead + ("<h1>squall lint</h1>\n<p>" + format_summary(result) + "</p>\n");
  for (std::size_t index = 0; index < result.files.size(); ++index) {
    const LintedFile& file = result.files[index];
    const std::string heat_map = fmt::format("squall-overdraw/{}.png", index);
    if (file.cost) write_file(directory / heat_map, file.overdraw);
    if (file.cost || file.error || !file.warnings.empty() || !file.findings.empty())
      page += format_html_section(file, heat_map);
  }
  write_file(directory / "results.json", to_json_text(format_lint_json(result), 2) + "\n");
  write_file(directory / "summary.md", run_to_markdown(to_run_result(result)));
  write_file(directory / "index.html", page);
}

}  // namespace squall
