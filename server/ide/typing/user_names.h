// The user's symbols, labels and macros, as they stand at the cursor. Names point into the program or the file.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ide/typing/typed_line.h"
#include "program/program.h"

namespace gfxasm::typing {

struct UserSymbol {
  std::string_view name;
  bool is_label = false;
  /// It is defined by the time the cursor's line is assembled.
  bool is_in_force = false;
  std::optional<std::int64_t> value;
  /// The file whose registers it numbers, to judge by its uses or else by its name.
  RegisterFile file = RegisterFile::None;
};

struct UserMacro {
  struct Parameter {
    std::string_view name;
    std::string_view default_value;
    bool is_required = false;
    bool is_vararg = false;
  };

  std::string_view name;
  std::vector<Parameter> parameters;
};

struct UserNames {
  std::vector<UserSymbol> symbols;
  /// Those that the cursor's line can call.
  std::vector<UserMacro> macros;

  /// Null if there is none.
  const UserMacro* find_macro(std::string_view name) const;
  std::optional<std::int64_t> value_of(std::string_view name) const;
};

/// `program` may come from an older version of the line's file, or from a file that includes it.
UserNames names_in_program(const Program& program, const TypedLine& line);

/// What the text alone shows, for a file that could not be assembled.
UserNames names_in_text(const TypedLine& line);

/// True if a conditional kept the assembler from the cursor's line.
bool is_passed_over(const Program& program, const TypedLine& line);

/// Reads the `.macro` statement at `statement`.
UserMacro macro_declared_by(std::string_view text, TextRange statement);

/// "n=4", "rest:vararg".
std::string declaration_of(const UserMacro::Parameter& parameter);

}  // namespace gfxasm::typing
