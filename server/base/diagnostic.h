#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/severity.h"
#include "base/source_file.h"

namespace gfxasm {

std::string_view name_of(Severity severity);
std::optional<Severity> severity_named(std::string_view name);

struct Note {
  FileRange place;
  std::string message;
};

struct Edit {
  FileRange place;
  std::string text;
};

/// A safe fix cannot change what correct code computes.
enum class FixSafety : std::uint8_t { Safe, Unsafe };

struct Fix {
  std::string title;
  FixSafety safety = FixSafety::Unsafe;
  /// They never overlap.
  std::vector<Edit> edits;
};

struct Diagnostic {
  /// The text that the user must edit.
  FileRange place;
  Severity severity = Severity::Error;
  std::string rule;
  std::string message;
  /// How many expansions of that text have the fault.
  std::uint32_t count = 1;
  std::vector<Note> notes;
  std::vector<Fix> fixes;
  /// True if this says that some code went unchecked.
  bool leaves_code_unchecked = false;
  /// True if the assembler refuses the file for it, whatever severity the settings give it.
  bool is_refusal = false;
};

/// A message about the whole file, which says that it went unchecked.
Diagnostic unchecked_file(const SourcePtr& file, Severity severity, std::string rule, std::string message);

/// Orders by path, then by place, keeping the order of diagnostics at one place.
void sort_diagnostics(std::vector<Diagnostic>& diagnostics);

}  // namespace gfxasm
