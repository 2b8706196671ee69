#include <nlohmann/json.hpp>

#include "command.h"
#include "values.h"

namespace squall {
namespace {

StringList get_option_names(const std::vector<Argument>& arguments) {
  StringList names;
  for (const Argument& argument : arguments) {
    if (argument.is_option()) names.append_range(split(argument.name, ','));
  }
  return names;
}

// Fills `candidates` with the completions after each command, keyed by a path such as "/caustics/fit".
void collect_candidates(const std::string& path, const CommandEntry& entry,
                        std::map<std::string, StringList>& candidates) {
  candidates[path] = get_option_names(entry.get_arguments());
  for (const CommandEntry& subcommand : entry.subcommands) {
    candidates[path].push_back(subcommand.name);
    collect_candidates(path + "/" + subcommand.name, subcommand, candidates);
  }
}

std::string generate_bash_script() {
  std::map<std::string, StringList> candidates;
  collect_candidates("", {.subcommands = get_commands()}, candidates);
  std::string cases;
  for (const auto& [path, tokens] : candidates)
    cases += fmt::format("    \"{}\") echo \"{}\" ;;\n", path, join(tokens, " "));
  return fmt::format(R"bash(_squall_words() {{
  case $1 in
{}    *) return 1 ;;
  esac
}}
_squall() {{
  local command="" word
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    _squall_words "$command/$word" >/dev/null && command+=/$word
  done
  COMPREPLY=()
  for word in $(_squall_words "$command") {} --help; do
    # Options are offered only after a dash, so that file names are the default.
    [[ $word == -* && ${{COMP_WORDS[COMP_CWORD]}} != -* ]] && continue
    [[ $word == "${{COMP_WORDS[COMP_CWORD]}}"* ]] && COMPREPLY+=("$word")
  done
  return 0
}}
complete -o default -F _squall squall
)bash",
                     cases, join(get_option_names(CommonOptions().get_arguments().list), " "));
}

class CompletionCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.add_required("SHELL", shell_, "bash or zsh", "NAME");
  }

  ExitCode run(const Console& console) const override {
    const bool is_zsh = parse_choice("shell", shell_, {"bash", "zsh"}) == 1;
    const std::string script =
        (is_zsh ? "autoload -U +X bashcompinit && bashcompinit\n" : "") + generate_bash_script();
    console.print_result({{"status", "done"}, {"script", script}}, script);
    return ExitCode::kDone;
  }

 private:
  std::string shell_;
};

}  // namespace

CommandEntry make_completion_command() {
  return {"completion", "Print a shell completion script", std::make_shared<CompletionCommand>()};
}

}  // namespace squall
