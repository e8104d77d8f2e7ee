#include "cli/github_format.h"

#include <cstdlib>

#include "base/format.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "project/paths.h"

namespace gfxasm::cli {
namespace {

constexpr std::string_view special_in_message = "%\r\n";
constexpr std::string_view special_in_property = "%\r\n:,";

std::string github_escaped(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char character : text) {
    escaped += contains(special, {&character, 1}) ? formatted("%{:02X}", static_cast<int>(character))
                                                  : std::string(1, character);
  }
  return printable(escaped);
}

/// An annotation's path starts from the checkout, whatever the step's working folder is.
std::string github_path(const std::string& path) {
  const char* const checkout = std::getenv("GITHUB_WORKSPACE");
  const std::optional<std::string> inside = checkout != nullptr ? path_inside(checkout, path) : std::nullopt;
  return inside ? *inside : path_inside(".", path).value_or(path);
}

std::string github_properties(const Diagnostic& diagnostic) {
  const auto [begin, end] = positions_of(diagnostic.place);
  // GitHub takes columns only within one line.
  const std::string columns = begin.line == end.line ? formatted(",col={},endColumn={}", begin.column, end.column) : "";
  return formatted("file={},line={},endLine={}{},title={}",
                   github_escaped(github_path(diagnostic.place.file->path()), special_in_property), begin.line,
                   end.line, columns, github_escaped(formatted("gfxasm ({})", diagnostic.rule), special_in_property));
}

/// The job's log shows only the message, so that names the place too.
std::string github_line(const FileRange& place, std::string_view text) {
  const Position begin = positions_of(place).first;
  return printable(formatted("{}:{}:{}: {}", github_path(place.file->path()), begin.line, begin.column, text));
}

std::string_view github_level(const Diagnostic& diagnostic) {
  if (diagnostic.leaves_code_unchecked) return "error";
  return diagnostic.severity <= Severity::Warning ? name_of(diagnostic.severity) : "notice";
}

}  // namespace

std::string format_for_github(const std::vector<FileReport>& reports) {
  std::string output;
  for (const MergedDiagnostic& each : merged(reports)) {
    const Diagnostic& diagnostic = *each.diagnostic;
    std::string message = github_line(diagnostic.place, each.message);
    for (const Note& note : diagnostic.notes) message += "\n" + github_line(note.place, "note: " + note.message);
    for (const Fix& fix : diagnostic.fixes)
      message += (fix.safety == FixSafety::Safe ? "\nfix: " : "\nfix (unsafe): ") + printable(fix.title);
    output += formatted("::{} {}::{}\n", github_level(diagnostic), github_properties(diagnostic),
                        github_escaped(message, special_in_message));
  }
  return output;
}

}  // namespace gfxasm::cli
