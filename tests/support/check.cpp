#include "support/check.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "base/format.h"
#include "base/strings.h"
#include "support/paths.h"
#include "worker/supervised_assembler.h"

namespace gfxasm::test {
namespace {

/// The files exist only as unsaved buffers, in a folder that no gfxasm.toml is above.
std::string path_of(const std::string& name) {
  return "/gfxasm-test/" + name;
}

struct Expectation {
  /// The description up to the message.
  std::string head;
  std::string message_part;
};

void add_expectations(const std::string& prefix, std::string_view source, std::vector<Expectation>& expectations) {
  const SourceFile file("", std::string(source));
  std::uint32_t code_line = 0;
  for (std::uint32_t number = 0; number < file.line_count(); ++number) {
    const std::string_view line = file.line_range(number).in(file.text());
    const size_t begin = line.find_first_not_of("/; ");
    if (begin == std::string_view::npos || line[begin] != '^') {
      code_line = number;
      continue;
    }
    const size_t end = line.find_first_not_of('^', begin);
    const size_t rule_end = line.find(']', end) + 1;
    expectations.push_back(
        {formatted("{}{}:{}-{}{}", prefix, code_line + 1, begin + 1, end + 1, line.substr(end, rule_end - end)),
         std::string(trimmed(line.substr(rule_end)))});
  }
}

}  // namespace

Assembler& assembler() {
  static const std::unique_ptr<Assembler> shared = worker::make_supervised_assembler(built_program("gfxasm"));
  return *shared;
}

Analysis analyse(std::string_view target, std::string_view source, const Setup& setup) {
  Settings options;
  SettingsWriter writer{options, SettingSource::Option};
  std::map<std::string, std::string> settings = setup.settings;
  if (!target.empty()) settings["target"] = target;
  if (setup.wave_size != 0) settings["wave"] = std::to_string(setup.wave_size);
  for (const auto& [key, value] : settings) {
    if (const Result<Done> outcome = writer.set(key, value); !outcome)
      throw std::invalid_argument(outcome.error().message);
  }
  Files files;
  for (const auto& [name, text] : setup.files) files.set_unsaved(make_source(path_of(name), text));
  Configs configs(files, "");
  const SourcePtr file = make_source(path_of(setup.name), std::string(source));
  files.set_unsaved(file);
  return check_file(file, {options, configs, files, assembler(), Purpose::Editor}).at(0);
}

std::string describe(const Analysis& analysis, const Diagnostic& diagnostic) {
  const SourceFile& file = *diagnostic.place.file;
  const Position begin = file.position_of(diagnostic.place.range.begin, ColumnUnit::CodePoint);
  const Position end = file.position_of(diagnostic.place.range.end, ColumnUnit::CodePoint);
  const std::string name = std::filesystem::path(file.path()).lexically_relative(path_of(""));
  return formatted("{}{}:{}-{} {}[{}] {}", &file == analysis.file.get() ? "" : name + ":", begin.line + 1,
                   begin.column + 1, end.column + 1, name_of(diagnostic.severity), diagnostic.rule, diagnostic.message);
}

void check_lint(std::string_view target, std::string_view source, const Setup& setup) {
  std::vector<Expectation> expectations;
  add_expectations("", source, expectations);
  for (const auto& [name, text] : setup.files) add_expectations(name + ":", text, expectations);
  const bool hints_count =
      std::ranges::any_of(expectations, [](const Expectation& each) { return contains(each.head, "hint["); });

  const Analysis analysis = analyse(target, source, setup);
  std::string mismatches;
  for (const Diagnostic& diagnostic : analysis.diagnostics) {
    if (diagnostic.severity == Severity::Hint && !hints_count) continue;
    const std::string description = describe(analysis, diagnostic);
    const auto met = std::ranges::find_if(expectations, [&](const Expectation& each) {
      return description.starts_with(each.head) && contains(diagnostic.message, each.message_part);
    });
    if (met == expectations.end()) {
      mismatches += "\nunexpected: " + description;
    } else {
      expectations.erase(met);
    }
  }
  for (const Expectation& unmet : expectations)
    mismatches += formatted("\nmissing:    {} {}", unmet.head, unmet.message_part);
  INFO(std::string(source));
  CHECK_MESSAGE(mismatches.empty(), mismatches);
}

Offset take_cursor(std::string& source) {
  const size_t mark = source.find("<|>");
  source.erase(mark, 3);
  return mark;
}

}  // namespace gfxasm::test
