#include "project/build_lines.h"

#include <algorithm>

#include "base/files.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "project/compiler_flags.h"

namespace gfxasm {
namespace {

struct BuildLine {
  TextRange range;
  std::string command;
};

/// Without the comment's markers and a `RUN:`.
std::string_view command_part(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of("/*;# \t"), line.size()));
  if (line.starts_with("RUN:")) line.remove_prefix(4);
  return trimmed(line.substr(0, line.find("*/")));
}

/// Every line of every comment up to `last` and a little further, with those that end in a backslash joined.
std::vector<BuildLine> comment_lines(std::string_view text, size_t last) {
  std::vector<BuildLine> lines;
  bool continues = false;
  const auto add = [&](TextRange comment) {
    for (const std::string_view line : split(comment.in(text), "\r\n")) {
      std::string_view part = command_part(line);
      if (!continues) lines.push_back({TextRange::of(trimmed(line), text)});
      continues = part.ends_with('\\');
      part.remove_suffix(continues ? 1 : 0);
      lines.back().command += " " + std::string(part);
    }
  };
  Offset line_begin = 0;
  for_each_statement(text, 0, [&](const StatementExtent& line) {
    add({line_begin, line.range.begin});
    add(line.comment);
    line_begin = line.comment.end + 1;
    return line_begin <= last || continues;
  });
  return lines;
}

/// The commands of a pipeline or a list, with lit's names for the file's folder resolved.
std::vector<std::vector<std::string>> commands_in(const std::string& line) {
  std::vector<std::vector<std::string>> commands(1);
  for (std::string& word : shell_words(line)) {
    if (word == "|" || word == "&&" || word == "||" || word == ";") {
      commands.emplace_back();
      continue;
    }
    std::erase(word, '`');
    for (const char* const folder : {"%S", "%p"}) {
      if (const size_t at = word.find(folder); at != std::string::npos) word.replace(at, 2, ".");
    }
    commands.back().push_back(std::move(word));
  }
  return commands;
}

/// Prose may mention a flag too, as in "does not work with -mcpu=gfx900".
bool is_assembling(const std::vector<std::string>& command) {
  return !command.empty() && (command[0].starts_with('-') || std::ranges::any_of(command, [](const std::string& word) {
                                return contains(word, "llvm-mc") || contains(word, "clang") ||
                                       contains(word, "CLANG") || contains(word, "hipcc") || word == "llc" ||
                                       word == "assembler";
                              }));
}

}  // namespace

std::vector<Settings> commands_in_comments(const SourcePtr& file) {
  const size_t last = last_place_of(file->text(), {"-mcpu", "-offload-arch"});
  if (last == std::string_view::npos) return {};
  std::vector<Settings> passing;
  std::vector<Settings> failing;
  for (const BuildLine& line : comment_lines(file->text(), last)) {
    for (const std::vector<std::string>& command : commands_in(line.command)) {
      if (!is_assembling(command)) continue;
      Settings settings;
      SettingsWriter writer{settings, SettingSource::BuildLine, folder_of(file->path())};
      // A value may be a variable of the shell or of lit, and the other flags still count.
      static_cast<void>(read_compiler_words(command, writer, {file, line.range}));
      if (settings.targets) (command[0] == "not" ? failing : passing).push_back(std::move(settings));
    }
  }
  return passing.empty() ? failing : passing;
}

}  // namespace gfxasm
