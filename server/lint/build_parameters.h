// Tells a symbol that the build is meant to define, with -D, from a name that is misspelt or was forgotten.
#pragma once

#include "program/program.h"

namespace gfxasm {

struct BuildParameter {
  std::string name;
  /// Where it was first missed.
  FileRange place;
  /// Those worth a try, the likeliest first.
  std::vector<std::int64_t> values;
};

/// True if the program uses one of `parameters` as a number, and not only to choose between branches.
bool computes_with(const Program& program, const std::vector<BuildParameter>& parameters);

/// The parameters that `program` lacks, without values, in the order of their first use. It had values for `known`.
///
/// A name is one if nothing in the text defines it or a name like it, and a condition or a count of repetitions needs
/// it, or an `.error` guards against its absence, or it is in capitals and several statements need it. Once the file
/// computes with one parameter, every other value that it lacks is taken for one too.
std::vector<BuildParameter> missing_parameters(const Program& program, const std::vector<BuildParameter>& known);

/// The numbers that the text compares the symbol with, from the greatest, since that is often the newest version. Then
/// come 0 and 1: 0 first for a switch, and otherwise 1, by which it is safe to divide.
std::vector<std::int64_t> values_to_try(const std::vector<SourcePtr>& files, std::string_view name);

/// True if a statement in any of the program's files would define the symbol or macro, were it assembled.
bool is_defined_in_text(const Program& program, std::string_view name);

}  // namespace gfxasm
