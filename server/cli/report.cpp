#include "cli/report.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.h"
#include "base/strings.h"
#include "project/compile_database.h"
#include "project/file_settings.h"

namespace gfxasm::cli {
namespace {

struct Occurrences {
  const Diagnostic* first = nullptr;
  std::set<std::string_view> files;
  size_t targets_checked = 0;
  std::vector<std::string> targets;
  std::vector<std::string> labels;
};

using DiagnosticKey = std::tuple<std::string_view, TextRange, std::string_view, std::string_view, Severity>;

/// Many files that name no target, or share a database, say the same, and once is enough.
bool is_shared_notice(const Diagnostic& diagnostic) {
  const std::string& rule = diagnostic.rule;
  return (rule == "unknown-target" || rule == "guessed-target" || rule == unusable_database_rule) &&
         diagnostic.notes.empty();
}

DiagnosticKey key_of(const Diagnostic& diagnostic, SharedNotices notices) {
  if (is_shared_notice(diagnostic) && notices == SharedNotices::Once)
    return {{}, {}, diagnostic.rule, diagnostic.message, diagnostic.severity};
  return {diagnostic.place.file->path(), diagnostic.place.range, diagnostic.rule, diagnostic.message,
          diagnostic.severity};
}

void add_once(std::vector<std::string>& list, std::string item) {
  if (std::ranges::count(list, item) == 0) list.push_back(std::move(item));
}

/// " with N=4", if that tells the report from `others` of its file.
std::string symbols_label(const FileReport& report, const std::vector<const FileReport*>& others) {
  std::string label;
  for (const auto& symbol : report.symbols) {
    const auto has_it = [&](const FileReport* other) {
      const auto found = other->symbols.find(symbol.first);
      return found != other->symbols.end() && found->second == symbol.second;
    };
    if (!std::ranges::all_of(others, has_it)) label += formatted(" {}={}", symbol.first, symbol.second);
  }
  return label.empty() ? "" : " with" + label;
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
          .symbols = commanded_symbols(analysis.settings),
          .diagnostics = std::move(analysis.diagnostics)};
}

std::vector<MergedDiagnostic> merged(const std::vector<FileReport>& reports, SharedNotices notices) {
  std::map<std::string_view, std::vector<const FileReport*>> by_file;
  for (const FileReport& report : reports) by_file[report.path].push_back(&report);
  std::map<DiagnosticKey, Occurrences> by_key;
  for (const FileReport& report : reports) {
    const std::vector<const FileReport*>& of_file = by_file[report.path];
    const std::string symbols = symbols_label(report, of_file);
    for (const Diagnostic& diagnostic : report.diagnostics) {
      Occurrences& seen = by_key[key_of(diagnostic, notices)];
      if (seen.first == nullptr) seen.first = &diagnostic;
      seen.files.insert(report.path);
      seen.targets_checked = std::max(seen.targets_checked, of_file.size());
      if (!report.target) continue;
      add_once(seen.targets, report.target->id());
      add_once(seen.labels, report.target->id() + symbols);
    }
  }
  std::vector<MergedDiagnostic> list;
  for (const auto& [key, seen] : by_key) {
    std::string message = seen.first->message;
    if (is_shared_notice(*seen.first) && seen.files.size() > 1)
      message += formatted(" (the same goes for {})", counted(seen.files.size() - 1, "more file"));
    if (seen.targets_checked > 1 && !seen.targets.empty()) message += formatted(" (for {})", joined(seen.labels, ", "));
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

}  // namespace gfxasm::cli
