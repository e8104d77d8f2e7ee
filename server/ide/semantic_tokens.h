#pragma once

#include <array>
#include <vector>

#include "lint/check.h"
#include "syntax/document.h"

namespace gfxasm {

enum class SemanticType : std::uint8_t {
  Function,
  Keyword,
  Macro,
  Parameter,
  Variable,
  EnumMember,
  Label,
  Property,
  Number,
  String,
  Comment,
};

/// In the order of `SemanticType`.
constexpr std::array<std::string_view, 11> semantic_type_names{"function", "keyword",    "macro",  "parameter",
                                                               "variable", "enumMember", "label",  "property",
                                                               "number",   "string",     "comment"};

enum class SemanticModifier : std::uint8_t {
  None,
  Definition,
  DefaultLibrary,
  // Classes of instructions
  Scalar,
  Vector,
  Matrix,
  ScalarMemory,
  VectorMemory,
  Lds,
  Export,
  Branch,
  Wait,
  // Register files
  Vgpr,
  Sgpr,
  Agpr,
  Ttmp,
  Special,
  Inactive,
};

/// In the order of `SemanticModifier`, without `None`.
constexpr std::array<std::string_view, 17> semantic_modifier_names{
    "definition", "defaultLibrary", "scalar", "vector", "matrix", "scalarMemory", "vectorMemory", "lds",     "export",
    "branch",     "wait",           "vgpr",   "sgpr",   "agpr",   "ttmp",         "special",      "inactive"};

struct SemanticToken {
  /// Never empty, and within one line.
  TextRange range;
  SemanticType type = SemanticType::Variable;
  SemanticModifier modifier = SemanticModifier::None;
};

/// The tokens that overlap `range` of `file`, in order and never overlapping. `file` is the analysis's own or one that
/// it includes, and `document` is its tree. The analysis needs no program.
std::vector<SemanticToken> semantic_tokens(const Analysis& analysis, const Files& files, const SourceFile& file,
                                           const syntax::Document& document, TextRange range);

}  // namespace gfxasm
