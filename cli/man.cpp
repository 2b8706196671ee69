#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "command.h"

namespace squall {
namespace {

std::string escape_roff(const std::string& text) {
  return "\\&" + join(split(join(split(text, '\\'), "\\e"), '-'), "\\-");
}

std::string format_arguments(const std::vector<Argument>& arguments) {
  std::string text;
  for (const Argument& argument : arguments) {
    text +=
        fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", escape_roff(join(split(argument.name, ','), ", ")),
                    argument.is_option() ? escape_roff(argument.type_name) : "", escape_roff(argument.help));
  }
  return text;
}

std::string format_sections(const std::string& prefix, const std::vector<CommandEntry>& commands) {
  std::string text;
  for (const CommandEntry& entry : commands) {
    const std::string command_path = prefix + " " + entry.name;
    text += fmt::format(".SS {}\n{}.\n", command_path, escape_roff(entry.summary)) +
            format_arguments(entry.get_arguments()) + format_sections(command_path, entry.subcommands);
  }
  return text;
}

class ManCommand final : public Command {
 public:
  void declare(Arguments& /*arguments*/) override {}

  ExitCode run(const Console& console) const override {
    const std::string page =
        fmt::format(R"(.TH SQUALL 1 "" "squall {}"
.SH NAME
squall \- {}
.SH SYNOPSIS
\fBsquall\fR \fICOMMAND\fR [\fIARGUMENTS\fR]
.SH COMMON OPTIONS
{}.SH COMMANDS
{}.SH EXIT STATUS
0 if done or passed, 1 if different or if lint found a warning, and 2 on an error.
.SH SEE ALSO
The manual is in share/doc/squall, under the same prefix as this page.
)",
                    SQUALL_VERSION, kProgramSummary, format_arguments(CommonOptions().get_arguments().list),
                    format_sections("squall", get_commands()));
    console.print_result({{"status", "done"}, {"page", page}}, page);
    return ExitCode::kDone;
  }
};

}  // namespace

CommandEntry make_man_command() {
  return {"man", "Print the man page, as roff", std::make_shared<ManCommand>()};
}

}  // namespace squall
