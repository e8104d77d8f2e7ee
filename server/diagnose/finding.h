// diagnose/ turns the assembler's faults into causes, and places them on the text that the user must edit.
// It knows no settings, output formats or editors.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "program/assembler.h"
#include "program/lookup.h"

namespace gfxasm {

/// Whose text is at fault when a finding lies in a macro.
enum class Blame : std::uint8_t {
  /// An argument's, if that is what went wrong; otherwise the macro's.
  BodyOrArgument,
  /// The macro's, whatever its arguments were.
  Body,
  /// The call's, as when the macro itself refuses it with `.error`.
  Call,
};

struct SpanNote {
  Span place;
  std::string message;
};

struct SpanEdit {
  Span place;
  std::string text;
};

struct SpanFix {
  std::string title;
  FixSafety safety = FixSafety::Unsafe;
  std::vector<SpanEdit> edits;
};

/// Something wrong with one statement as the assembler read it. A line in a macro may give hundreds, and `attribute`
/// makes one diagnostic of them.
struct Finding {
  /// The part at fault, inside `statement`. Neither has a buffer if the finding is about the whole file.
  Span place;
  Span statement;
  Severity severity = Severity::Error;
  std::string rule;
  std::string message;
  std::vector<SpanNote> notes;
  std::vector<SpanFix> fixes;
  Blame blame = Blame::BodyOrArgument;
  bool leaves_code_unchecked = false;
};

/// A program, with what it takes to ask questions about it. For one thread.
struct Inquiry {
  Inquiry(const Program& subject, Assembler& for_trials, std::stop_token stop_token)
      : program(subject), assembler(for_trials), stop(std::move(stop_token)), origins(subject), uses(subject) {}

  const Program& program;
  Assembler& assembler;
  std::stop_token stop;
  Origins origins;
  UseIndex uses;
};

}  // namespace gfxasm
