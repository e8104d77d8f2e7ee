// cli/ is the terminal's side of gfxasm: one file for each command and each output format.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "project/settings.h"

namespace gfxasm::cli {

enum class ExitStatus : std::uint8_t {
  Clean = 0,
  /// An error or a warning was found.
  Findings = 1,
  /// Something could not be checked, or the call is wrong.
  Unchecked = 2,
};

enum class Format : std::uint8_t { Text, Json, Short, Sarif, Github };
enum class Colour : std::uint8_t { Auto, Always, Never };

enum class FixMode : std::uint8_t { None, Write, Diff };
enum class BaselineMode : std::uint8_t { Read, Write, Off };

struct Invocation;
using Command = ExitStatus (*)(const Invocation&);

/// A command line that has been read and checked.
struct Invocation {
  /// Null for `lsp`, which main.cpp starts itself.
  Command command = nullptr;
  /// The words that are no options: paths, or the pieces of an instruction.
  std::vector<std::string> arguments;
  Settings settings;
  std::string config_path;
  Format format = Format::Text;
  Colour colour = Colour::Auto;
  std::string output_path;
  std::string stdin_name = "<stdin>";
  Severity fail_on = Severity::Warning;
  FixMode fix_mode = FixMode::None;
  FixSafety boldest_fix = FixSafety::Safe;
  /// 0 means one for each processor.
  unsigned jobs = 0;
  /// Empty for the one that gfxasm.toml names.
  std::string baseline_path;
  BaselineMode baseline_mode = BaselineMode::Read;
  bool forces_exclusion = false;
  bool disregards_gitignore = false;
  bool shows_statistics = false;
  /// The filters of `isa`.
  std::vector<std::string> wanted_phrases;
  std::vector<std::string> wanted_modifiers;
  /// The options of `fmt`.
  bool only_checks = false;
  bool shows_diff = false;
};

/// An exit status if there is nothing more to do: help or the version was printed, or the call was wrong.
std::variant<Invocation, ExitStatus> read_command_line(int count, const char* const* words,
                                                       std::string_view llvm_version);

}  // namespace gfxasm::cli
