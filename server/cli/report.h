#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/invocation.h"
#include "lint/check.h"

namespace gfxasm::cli {

/// What the output formats need of one analysis. It lets the program go, so that thousands fit in memory.
struct FileReport {
  std::string path;
  std::optional<isa::Target> target;
  SettingSource target_source = SettingSource::Default;
  /// Those that a build command gave.
  std::map<std::string, std::int64_t> symbols;
  /// Without hints, which are for editors.
  std::vector<Diagnostic> diagnostics;

  bool is_unchecked() const;
};

FileReport report_of(Analysis analysis);

/// A diagnostic as a person should see it: once, however many files and targets gave it.
struct MergedDiagnostic {
  const Diagnostic* diagnostic;
  /// Its message, with the targets that it holds for if the file was checked for others too.
  std::string message;
  std::vector<std::string> targets;
};

/// How often to give a notice that says the same of many files.
enum class SharedNotices : std::uint8_t { Once, ForEachFile };

/// Ordered by path and place.
std::vector<MergedDiagnostic> merged(const std::vector<FileReport>& reports,
                                     SharedNotices notices = SharedNotices::Once);

/// The start and the end as every format gives them: counted from 1, with columns in code points.
std::pair<Position, Position> positions_of(const FileRange& place);

ExitStatus status_of(const std::vector<FileReport>& reports, Severity fail_on);

}  // namespace gfxasm::cli
