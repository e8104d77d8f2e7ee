#include "cli/report.h"

#include <unistd.h>

#include <algorithm>
#include <map>

#include "base/format.h"
#include "base/strings.h"

namespace gfxasm::cli {
namespace {

struct Occurrences {
  const Diagnostic* first = nullptr;
  size_t count = 0;
  size_t targets_checked = 0;
  std::vector<std::string> targets;
};

using DiagnosticKey = std::tuple<std::string_view, TextRange, std::string_view, std::string_view, Severity>;

/// Many files that name no target say the same, and once is enough.
bool is_about_target(const Diagnostic& diagnostic) {
  return (diagnostic.rule == "unknown-target" || diagnostic.rule == "guessed-target") && diagnostic.notes.empty();
}

DiagnosticKey key_of(const Diagnostic& diagnostic, SharedNotices notices) {
  if (is_about_target(diagnostic) && notices == SharedNotices::Once)
    return {{}, {}, diagnostic.rule, diagnostic.message, diagnostic.severity};
  return {diagnostic.place.file->path(), diagnostic.place.range, diagnostic.rule, diagnostic.message,
          diagnostic.severity};
}

}  // namespace

bool FileReport::is_unchecked() const {
  return std::ranges::any_of(diagnostics, &Diagnostic::leaves_code_unchecked);
}

FileReport report_of(Analysis analysis) {
  std::erase_if(analysis.diagnostics,
                [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Hint; });
  return {.path = (analysis.fragment ? analysis.fragment : analysis.file)->path(),
          .target = analysis.target,
          .target_source = analysis.settings.targets ? analysis.settings.targets->source : SettingSource::Default,
          .diagnostics = std::move(analysis.diagnostics)};
}

std::vector<MergedDiagnostic> merged(const std::vector<FileReport>& reports, SharedNotices notices) {
  std::map<std::string_view, size_t> targets_by_file;
  for (const FileReport& report : reports) ++targets_by_file[report.path];
  std::map<DiagnosticKey, Occurrences> by_key;
  for (const FileReport& report : reports) {
    for (const Diagnostic& diagnostic : report.diagnostics) {
      Occurrences& seen = by_key[key_of(diagnostic, notices)];
      if (seen.count++ == 0) seen.first = &diagnostic;
      seen.targets_checked = std::max(seen.targets_checked, targets_by_file[report.path]);
      if (report.target && std::ranges::count(seen.targets, report.target->id()) == 0)
        seen.targets.push_back(report.target->id());
    }
  }
  std::vector<MergedDiagnostic> list;
  for (const auto& [key, seen] : by_key) {
    std::string message = seen.first->message;
    if (is_about_target(*seen.first) && seen.count > 1)
      message += formatted(" (the same goes for {})", counted(seen.count - 1, "more file"));
    if (seen.targets_checked > 1 && !seen.targets.empty())
      message += formatted(" (for {})", joined(seen.targets, ", "));
    list.push_back({seen.first, std::move(message), seen.targets});
  }
  return list;
}

std::pair<Position, Position> positions_of(const FileRange& place) {
  const auto from_one = [&](Offset offset) {
    const Position position = place.file->position_of(offset, ColumnUnit::CodePoint);
    return Position{position.line + 1, position.column + 1};
  };
  return {from_one(place.range.begin), from_one(place.range.end)};
}

ExitStatus status_of(const std::vector<FileReport>& reports, Severity fail_on) {
  if (std::ranges::any_of(reports, &FileReport::is_unchecked)) return ExitStatus::Unchecked;
  for (const FileReport& report : reports) {
    for (const Diagnostic& diagnostic : report.diagnostics) {
      if (diagnostic.severity <= fail_on) return ExitStatus::Findings;
    }
  }
  return ExitStatus::Clean;
}

Result<SourcePtr, FileReport> read_input(const std::string& path, const Invocation& invocation, const Files& files) {
  const std::string& name = path == "-" ? invocation.stdin_name : path;
  const auto file = path == "-" ? read_descriptor(STDIN_FILENO, name) : files.read(path);
  if (file) return *file;
  return FileReport{.path = name,
                    .diagnostics = {unchecked_file(make_source(name, ""), Severity::Error, "unreadable-file",
                                                   "cannot read this: " + file.error().reason)}};
}

}  // namespace gfxasm::cli
