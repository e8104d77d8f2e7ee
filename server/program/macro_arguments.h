// Reads macro calls and repetitions as LLVM 22's parser does (AsmParser.cpp), to learn where each argument stands.
#pragma once

#include <string_view>
#include <vector>

#include "program/program.h"

namespace gfxasm {

struct Argument {
  /// The name before `=`, if it is passed by name.
  TextRange keyword;
  TextRange value;
};

struct ArgumentSyntax {
  bool is_alternate = false;
  /// The position whose argument takes the rest of the line, if any.
  size_t vararg_position = no_index;
};

/// Splits `range`, the text after a macro's name. An argument that is left out between commas is empty.
std::vector<Argument> split_arguments(std::string_view text, TextRange range, ArgumentSyntax syntax);

/// For each parameter of the macro that `buffer` expands, its argument in the call; empty if none was given.
std::vector<TextRange> arguments_by_parameter(const Program& program, Index buffer);

/// The body of the `.rept`, `.irp` or `.irpc` that `opening` starts: from its first token up to its `.endr`.
TextRange repetition_body(std::string_view text, TextRange opening);

}  // namespace gfxasm
