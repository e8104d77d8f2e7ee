// What a quick look at a text shows, with neither the assembler nor a tree. It reads every branch of a conditional.
#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace gfxasm {

enum class ScannedKind : std::uint8_t { Kernel, Label, Macro, Symbol };

struct DefinedName {
  ScannedKind kind = ScannedKind::Label;
  TextRange range;
};

struct SourceScan {
  /// Each where it is first defined. Numeric labels and names that a macro pastes together are left out.
  std::vector<DefinedName> names;
  /// What each `.include` names.
  std::vector<TextRange> includes;
  /// True for code that shows no sign of being AMDGPU assembly, such as that of x86 or C.
  bool is_foreign = false;
};

SourceScan scan_source(std::string_view text);

/// True if some target has this instruction. It may be in any case and have a suffix.
bool is_mnemonic(std::string_view word);

/// Where the includes of one main file are looked for.
struct IncludeScope {
  SourcePtr main;
  std::vector<std::string> folders;
  Files files;

  /// Null if there is none.
  SourcePtr find(std::string_view name, const SourceFile& including) const;
};

struct ScannedFile {
  SourcePtr file;
  SourceScan scan;
};

struct ScannedFiles {
  /// The main file first.
  std::vector<ScannedFile> all;
  /// False if some include was not found.
  bool is_complete = true;

  std::vector<std::string_view> macro_names() const;
};

/// The main file and whatever it includes, directly or not.
ScannedFiles scan_with_includes(const IncludeScope& scope);

}  // namespace gfxasm
