#include "ide/semantic_tokens.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/strings.h"
#include "ide/inactive_code.h"
#include "ide/register_files.h"
#include "ide/source_scan.h"
#include "syntax/tokens.h"

namespace gfxasm {
namespace {

using Type = SemanticType;
using Modifier = SemanticModifier;
using syntax::TokenKind;

struct Style {
  Type type;
  Modifier modifier = Modifier::None;
};

bool starts_with_any(std::string_view name, std::string_view prefixes) {
  return std::ranges::any_of(split(prefixes, " "), [&](std::string_view prefix) { return name.starts_with(prefix); });
}

/// By the start of the name, so that it serves for one that a macro pastes together. The first match counts.
std::optional<Style> instruction_style(std::string_view mnemonic) {
  static constexpr std::array<std::pair<std::string_view, Modifier>, 9> classes{{
      {"s_branch s_cbranch s_call s_setpc s_set_pc s_swappc s_swap_pc s_add_pc s_endpgm s_rfe s_subvector_loop s_trap",
       Modifier::Branch},
      {"s_wait s_barrier s_nop s_sleep s_delay_alu v_nop", Modifier::Wait},
      {"s_load s_store s_buffer_ s_scratch_ s_atomic_ s_dcache_ s_prefetch_ s_atc_probe s_mem s_gl1_inv",
       Modifier::ScalarMemory},
      {"s_", Modifier::Scalar},
      {"v_mfma v_smfmac v_wmma v_swmmac", Modifier::Matrix},
      {"v_", Modifier::Vector},
      {"ds_ lds_", Modifier::Lds},
      {"buffer_ tbuffer_ global_ flat_ scratch_ image_ tensor_ cluster_", Modifier::VectorMemory},
      {"exp", Modifier::Export},
  }};
  const std::string name = lower_case(mnemonic);
  for (const auto& [prefixes, modifier] : classes) {
    if (!starts_with_any(name, prefixes)) continue;
    return Style{modifier == Modifier::Branch || modifier == Modifier::Wait ? Type::Keyword : Type::Function, modifier};
  }
  return std::nullopt;
}

/// Of `v7`, `s[0:1]` or `v\n`; `Special` for any other name.
Modifier register_file_of(std::string_view name) {
  switch (file_with_prefix(name.substr(0, name.find_first_of("0123456789[\\ \t")))) {
    case RegisterFile::Vgpr: return Modifier::Vgpr;
    case RegisterFile::Sgpr: return Modifier::Sgpr;
    case RegisterFile::Agpr: return Modifier::Agpr;
    case RegisterFile::Ttmp: return Modifier::Ttmp;
    default: return Modifier::Special;
  }
}

class Classifier {
 public:
  Classifier(const Analysis& analysis, const Files& files, const SourceFile& file, const syntax::Document& document)
      : text_(document.text()),
        scanned_(scan_with_includes({analysis.file, analysis.settings.include_folders, files})) {
    for (const auto& [source, scan] : scanned_.all) {
      for (const DefinedName& name : scan.names) {
        const std::string_view word = name.range.in(source->text());
        if (name.kind == ScannedKind::Macro) {
          // One that replaces an instruction is often defined for some targets only, and the program says for which.
          if (!analysis.program || !is_mnemonic(word)) macros_.insert(word);
        } else {
          symbols_.emplace(word, name.kind == ScannedKind::Symbol ? Type::EnumMember : Type::Label);
        }
      }
    }
    if (analysis.program) learn_from(*analysis.program, file);
  }

  std::optional<Style> style_of(const syntax::Token& token) {
    const std::string_view word = token.range.in(text_);
    switch (token.kind) {
      case TokenKind::Mnemonic: return is_macro_call(token) ? Style{Type::Macro} : mnemonic_style(token);
      case TokenKind::Directive: return Style{is_macro_call(token) ? Type::Macro : Type::Keyword};
      case TokenKind::Register: return Style{Type::Variable, register_file_of(token.whole.in(text_))};
      case TokenKind::Modifier: return Style{Type::Property};
      case TokenKind::Function: return Style{Type::Function, Modifier::DefaultLibrary};
      case TokenKind::SymbolUse: return name_style(token, word);
      case TokenKind::SymbolDefinition: return Style{Type::EnumMember, Modifier::Definition};
      case TokenKind::LabelDefinition:
      case TokenKind::NumericLabel: return Style{Type::Label, Modifier::Definition};
      case TokenKind::NumericLabelReference: return Style{Type::Label};
      case TokenKind::MacroDefinition: return Style{Type::Macro, Modifier::Definition};
      case TokenKind::ParameterDefinition: return Style{Type::Parameter, Modifier::Definition};
      case TokenKind::ParameterUse:
      case TokenKind::ArgumentName: return Style{Type::Parameter};
      case TokenKind::Number: return Style{Type::Number};
      case TokenKind::IncludePath:
      case TokenKind::String: return Style{Type::String};
      case TokenKind::Comment: return Style{Type::Comment};
    }
    return std::nullopt;
  }

 private:
  void learn_from(const Program& program, const SourceFile& file) {
    for (const Macro& macro : program.macros) macros_.insert(program.text(macro.name));
    for (const Symbol& symbol : program.symbols) {
      if (symbol.first_definition == no_index) continue;
      const bool is_label = program.definitions[symbol.first_definition].kind == DefinitionKind::Label;
      symbols_.insert_or_assign(program.string(symbol.name), is_label ? Type::Label : Type::EnumMember);
    }
    if (program.macros.empty()) return;
    for (const Instruction& instruction : program.instructions) {
      const Buffer& buffer = program.buffers[instruction.span.buffer];
      if (buffer.kind == BufferKind::File && program.files[buffer.source].get() == &file)
        instruction_starts_.insert(instruction.span.range.begin);
    }
  }

  /// A name is an instruction before its macro is defined, and after `.purgem`.
  bool is_macro_call(const syntax::Token& token) const {
    return macros_.contains(token.whole.in(text_)) && !instruction_starts_.contains(token.range.begin);
  }

  std::optional<Style> mnemonic_style(const syntax::Token& token) {
    const std::string_view word = token.whole.in(text_);
    const auto [entry, is_new] = mnemonics_.try_emplace(word);
    if (is_new && (token.is_pasted || is_mnemonic(word))) entry->second = instruction_style(word);
    return entry->second;
  }

  std::optional<Style> name_style(const syntax::Token& token, std::string_view word) const {
    if (token.is_pasted) {
      const Modifier file = register_file_of(token.whole.in(text_));
      return file == Modifier::Special ? std::nullopt : std::optional(Style{Type::Variable, file});
    }
    if (const auto symbol = symbols_.find(word); symbol != symbols_.end()) return Style{symbol->second};
    if (token.parameter) return Style{Type::Parameter};
    return macros_.contains(word) ? std::optional(Style{Type::Macro}) : std::nullopt;
  }

  std::string_view text_;
  ScannedFiles scanned_;
  std::unordered_set<std::string_view> macros_;
  std::unordered_map<std::string_view, Type> symbols_;
  std::unordered_set<Offset> instruction_starts_;
  std::unordered_map<std::string_view, std::optional<Style>> mnemonics_;
};

/// Adds a token for each line's share of `range`, without the blanks at its ends.
void add_by_line(std::string_view text, TextRange range, Style style, std::vector<SemanticToken>& tokens) {
  if (style.type != Type::Comment) return tokens.push_back({range, style.type, style.modifier});
  for (const std::string_view line : split(range.in(text), "\r\n")) {
    if (!trimmed(line).empty()) tokens.push_back({TextRange::of(trimmed(line), text), style.type, style.modifier});
  }
}

}  // namespace

std::vector<SemanticToken> semantic_tokens(const Analysis& analysis, const Files& files, const SourceFile& file,
                                           const syntax::Document& document, TextRange range) {
  const std::vector<TextRange> inactive =
      analysis.program ? inactive_code(*analysis.program, file, document) : std::vector<TextRange>();
  Classifier classifier(analysis, files, file, document);
  std::vector<SemanticToken> tokens;
  for (const syntax::Token& token : syntax::tokens_in(document, range)) {
    const auto branch = std::ranges::upper_bound(inactive, token.range.begin, {}, &TextRange::end);
    if (token.range.empty() || (branch != inactive.end() && branch->overlaps(token.range))) continue;
    if (const std::optional<Style> style = classifier.style_of(token))
      add_by_line(document.text(), token.range, *style, tokens);
  }
  const auto active_count = std::ssize(tokens);
  for (const TextRange branch : inactive)
    add_by_line(document.text(), branch, {Type::Comment, Modifier::Inactive}, tokens);
  std::ranges::inplace_merge(tokens, tokens.begin() + active_count, {}, &SemanticToken::range);
  std::erase_if(tokens, [&](const SemanticToken& token) { return !token.range.overlaps(range); });
  return tokens;
}

}  // namespace gfxasm
