// The source after macros, repetitions, conditionals and includes.
#pragma once

#include <string>
#include <vector>

#include "lint/check.h"
#include "program/origins.h"

namespace gfxasm {

/// Its steps point into the program, which must outlive it.
struct ExpandedLine {
  /// One line, with its indentation and without a comment.
  std::string text;
  /// Where it is written. Without a file for a line that stands for a setting.
  FileRange origin;
  /// What led there, the innermost first.
  std::vector<OriginStep> steps;
  /// True in metadata, where `//` would look like part of the YAML.
  bool is_yaml = false;
};

/// Why the analysis cannot be expanded. Errors that the assembler got past are no reason.
std::optional<Error> obstacle_to_expanding(const Analysis& analysis);

/// What `file` gives, which is one of the analysis's program. For the main file, that assembles to the same code with
/// no include folder and no `-D`.
std::vector<ExpandedLine> expand_file(const Analysis& analysis, const SourceFile& file);

/// What the macro call, repetition or include that is written at `offset` gives, each time that it runs. Nothing if
/// none runs there.
std::optional<std::vector<ExpandedLine>> expand_call(const Analysis& analysis, const SourceFile& file, Offset offset);

/// One line of text for each, with its origin in a comment.
std::string text_of(const std::vector<ExpandedLine>& lines);

/// "include", "macro", "rept", "irp" or "irpc".
std::string_view name_of_step(BufferKind kind);

}  // namespace gfxasm
