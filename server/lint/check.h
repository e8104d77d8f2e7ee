// lint/ checks one file from its text to its diagnostics, for the terminal and the editor alike.
// It knows no output format, process or protocol.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "program/assembler.h"
#include "project/config_file.h"

namespace gfxasm {

namespace flow {
class Flow;
}
class GuessMemory;

/// What a caller needs besides diagnostics. Only an editor gets hints. `Baseline` is `Lint` without the cap on
/// diagnostics, under which known findings could crowd out a new one. `Fix` has no cap either.
enum class Purpose : std::uint8_t { Lint, Editor, Object, Fix, Baseline };

struct CheckContext {
  /// From the command line or the editor.
  const Settings& options;
  Configs& configs;
  const Files& files;
  Assembler& assembler;
  Purpose purpose = Purpose::Lint;
  std::stop_token stop;
  /// For a caller that checks a file again and again; null for any other.
  GuessMemory* guesses = nullptr;
};

/// One file, checked for one target.
struct Analysis {
  SourcePtr file;
  Settings settings;
  /// Empty if none is known.
  std::optional<isa::Target> target;
  /// Null if the file could not be assembled at all; a diagnostic then says why.
  std::shared_ptr<const Program> program;
  /// Null if `program` is. It works out what it is asked, so one thread at a time may use it.
  std::shared_ptr<flow::Flow> flow;
  /// Sorted. Some may lie in included files, or in the settings file.
  std::vector<Diagnostic> diagnostics;
  /// If a fragment was asked about and `file` is one that includes it, the fragment; otherwise null.
  SourcePtr fragment;
};

/// One analysis for each of the file's targets, and always at least one. It throws nothing.
///
/// If no setting names a target, there is one, for a guess. That is then a chip for which any `fragment` is included.
std::vector<Analysis> check_file(const SourcePtr& file, const CheckContext& context, const SourcePtr& fragment = {});

}  // namespace gfxasm
