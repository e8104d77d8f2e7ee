#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "cli/usage.h"

namespace gfxasm::cli {
namespace {

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string result;
  for (const char character : text) result.append(contains(special, {&character, 1}) ? "\\" : "").push_back(character);
  return result;
}

std::string shell_quoted(std::string_view text) {
  return "\"" + with_backslashes(text, "\\\"$`") + "\"";
}

std::string bash_offer(const UsageItem& item) {
  if (item.offered == Offered::Words) return "offer=(-W " + shell_quoted(joined(item.words, " ")) + ")";
  return item.offered == Offered::Files ? "offer=(-f)" : item.offered == Offered::Folders ? "offer=(-d)" : "offer=()";
}

std::string bash_branch(const Usage& command) {
  std::string values;
  std::vector<std::string> flags;
  UsageItem other_words;
  for (const UsageItem& item : command.items) {
    flags.insert(flags.end(), item.flags.begin(), item.flags.end());
    if (item.flags.empty()) {
      other_words = item;
    } else if (!item.value_name.empty()) {
      values += formatted("        {}) {} ;;\n", joined(item.flags, " | "), bash_offer(item));
    }
  }
  return formatted(R"(    {})
      case $option in
{}        *) if [[ $word == -* ]]; then offer=(-W {}); else {}; fi ;;
      esac
      ;;
)",
                   command.name, values, shell_quoted(joined(flags, " ")), bash_offer(other_words));
}

std::string zsh_specification(const UsageItem& item, const std::string& flag) {
  const std::string action = item.offered == Offered::Words     ? "(" + joined(item.words, " ") + ")"
                             : item.offered == Offered::Files   ? "_files"
                             : item.offered == Offered::Folders ? "_files -/"
                                                                : " ";
  const std::string value = item.value_name.empty() ? "" : ":" + item.value_name + ":" + action;
  if (flag.empty()) return shell_quoted("*" + value);
  const char* const joint = value.empty() ? "" : flag.starts_with("--") ? "=" : "+";
  return shell_quoted(formatted("*{}{}[{}]{}", flag, joint, with_backslashes(item.description, "[]:"), value));
}

std::string zsh_arguments(const Usage& command) {
  std::string text = "_arguments";
  for (const UsageItem& item : command.items) {
    for (const std::string& flag : item.flags.empty() ? std::vector<std::string>(1) : item.flags)
      text += " \\\n      " + zsh_specification(item, flag);
  }
  return text;
}

std::string fish_lines(const Usage& command, const std::string& condition) {
  std::string lines;
  for (const UsageItem& item : command.items) {
    lines += "complete -c gfxasm -n " + shell_quoted(condition);
    for (const std::string& flag : item.flags)
      lines += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
    if (!item.flags.empty())
      lines += formatted("{} -d {}", item.value_name.empty() ? "" : " -r", shell_quoted(item.description));
    lines += item.offered == Offered::Files ? " -F" : " -f";
    if (item.offered == Offered::Words) lines += " -a " + shell_quoted(joined(item.words, " "));
    lines += item.offered == Offered::Folders ? " -a '(__fish_complete_directories)'\n" : "\n";
  }
  return lines;
}

}  // namespace

std::string bash_completions(const Usage& usage) {
  std::vector<std::string> first_words;
  std::string branches;
  for (const Usage& command : usage.commands) {
    first_words.push_back(command.name);
    branches += bash_branch(command);
  }
  for (const UsageItem& item : usage.items) first_words.push_back(item.flags.at(item.flags.size() - 1));
  return formatted(R"(# shellcheck shell=bash
_gfxasm() {{
  local word=$2 option=$3 command=${{COMP_WORDS[1]}} offer=()
  # Bash makes three words of --option=value.
  [[ $option != = ]] || option=${{COMP_WORDS[COMP_CWORD - 2]}}
  [[ $COMP_CWORD -gt 1 ]] || command=
  case $command in
    "") offer=(-W {}) ;;
{}  esac
  COMPREPLY=()
  [[ ${{#offer[@]}} -gt 0 ]] || return 0
  [[ ${{offer[0]}} == -W ]] || compopt -o filenames 2>/dev/null
  mapfile -t COMPREPLY < <(compgen "${{offer[@]}}" -- "$word")
}}
complete -F _gfxasm gfxasm
)",
                   shell_quoted(joined(first_words, " ")), branches);
}

std::string zsh_completions(const Usage& usage) {
  std::string commands;
  std::string branches;
  for (const Usage& command : usage.commands) {
    commands += "    " + shell_quoted(command.name + ":" + command.description) + "\n";
    branches += formatted("  {})\n    {}\n    ;;\n", command.name, zsh_arguments(command));
  }
  return formatted(R"(#compdef gfxasm
if (( CURRENT == 2 )); then
  local -a subcommands=(
{}  )
  _describe command subcommands || {}
  return
fi
shift words
(( CURRENT-- ))
case $words[1] in
{}esac
)",
                   commands, zsh_arguments(usage), branches);
}

std::string fish_completions(const Usage& usage) {
  std::string script = "complete -c gfxasm -f\n" + fish_lines(usage, "__fish_use_subcommand");
  for (const Usage& command : usage.commands) {
    script += formatted("complete -c gfxasm -n __fish_use_subcommand -a {} -d {}\n", command.name,
                        shell_quoted(command.description));
    script += fish_lines(command, "__fish_seen_subcommand_from " + command.name);
  }
  return script;
}

}  // namespace gfxasm::cli
