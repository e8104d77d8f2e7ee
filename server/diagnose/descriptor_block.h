// Reads the fields of `.amdhsa_kernel` blocks as they are written.
#pragma once

#include <vector>

#include "program/program.h"

namespace gfxasm {

struct WrittenField {
  Span statement;
  std::string_view name;
  /// All that follows the name.
  Span value;

  Span name_place() const {
    return {statement.buffer, TextRange::between(statement.range.begin, statement.range.begin + name.size())};
  }
};

WrittenField field_in(const Program& program, Span statement);

/// The fields of the block in which `statement` stands, or which it closes.
std::vector<WrittenField> fields_around(const Program& program, Span statement);

/// Each statement of the program's text that starts with `name`.
std::vector<WrittenField> fields_named(const Program& program, std::string_view name);

}  // namespace gfxasm
