#include "diagnose/cascades.h"

#include <algorithm>
#include <array>

#include "base/lexical.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "program/assembly_order.h"

namespace gfxasm {
namespace {

struct BlockKind {
  std::string_view opening;
  /// What the names of the directives start with that open and close blocks of this kind.
  std::array<std::string_view, 2> opens;
  std::string_view closes;
};

constexpr BlockKind conditional{".if", {".if", ".if"}, ".endif"};
constexpr std::array block_kinds{
    BlockKind{".macro", {".macro", ".macro"}, ".endm"}, BlockKind{".rept", {".rep", ".irp"}, ".endr"},
    BlockKind{".irpc", {".rep", ".irp"}, ".endr"},
    BlockKind{".amdhsa_kernel", {".amdhsa_kernel", ".amdhsa_kernel"}, ".end_amdhsa_kernel"},
    BlockKind{".amdgpu_metadata", {".amdgpu_metadata", ".amdgpu_metadata"}, ".end_amdgpu_metadata"}};

std::string_view first_word(std::string_view text) {
  return word_from(text, 0).in(text);
}

/// From `opening` to the end of the directive that closes its block; `opening` alone if none does.
Span block_from(const Program& program, Span opening, const BlockKind& kind) {
  const std::string_view text = program.buffer_text(opening.buffer);
  Span block = opening;
  int depth = 1;
  for_each_statement(text, scan_statement(text, opening.range.begin).comment.end, [&](const StatementExtent& line) {
    const std::string name = lower_case(first_word(line.range.in(text)));
    depth += name.starts_with(kind.opens[0]) || name.starts_with(kind.opens[1]) ? 1
             : name.starts_with(kind.closes)                                    ? -1
                                                                                : 0;
    if (depth == 0) block.range.end = line.range.end;
    return depth > 0;
  });
  return block;
}

bool looks_like_instruction(std::string_view name) {
  static constexpr std::array<std::string_view, 10> prefixes{"v_",    "s_",       "ds_",    "buffer_", "tbuffer_",
                                                             "flat_", "scratch_", "image_", "global_", "exp"};
  return std::ranges::any_of(
      prefixes, [&](std::string_view prefix) { return equal_ignoring_case(name.substr(0, prefix.size()), prefix); });
}

/// True if the statement's first word may be a macro that is not defined.
bool may_be_unknown_macro(const Program& program, const Fault& fault) {
  const std::string_view message = program.string(fault.message);
  return message.starts_with("invalid instruction") || message == "unknown directive" ||
         (fault.kind == FaultKind::Instruction && !looks_like_instruction(first_word(program.text(fault.statement))));
}

}  // namespace

const SymbolUse* Cascades::root_of(const SymbolUse& use) {
  const Program& program = inquiry_.program;
  if (use.role != UseRole::Expression || use.state == UseState::Value) return nullptr;
  if (use.definition == no_index) return use.state == UseState::Undefined ? &use : nullptr;
  // A use sees only earlier definitions, so going through them in order needs no recursion.
  while (roots_.size() <= use.definition) {
    const SymbolDefinition& definition = program.definitions[roots_.size()];
    const SymbolUse* root = nullptr;
    if (definition.kind == DefinitionKind::Expression && definition.span) {
      const TextRange value =
          scan_statement(program.buffer_text(definition.span.buffer), definition.span.range.end).range;
      for (const SymbolUse* const inner : inquiry_.uses.uses_in({definition.span.buffer, value})) {
        if (root == nullptr && inner->state == UseState::Undefined) root = inner;
        if (root == nullptr && inner->state == UseState::Address && inner->definition < roots_.size())
          root = roots_[inner->definition];
      }
    }
    roots_.push_back(root);
  }
  return roots_[use.definition];
}

Fault Cascades::traced_to_root(const Fault& fault) {
  const Program& program = inquiry_.program;
  const std::string_view message = program.string(fault.message);
  const bool needs_value =
      fault.kind == FaultKind::Layout ? !message.starts_with("branch size") : contains(message, "absolute expression");
  if (!fault.statement || !needs_value) return fault;
  const std::span<const SymbolUse* const> uses = inquiry_.uses.uses_in(fault.statement);
  if (std::ranges::any_of(uses, [&](const SymbolUse* use) { return root_of(*use) == use; })) return fault;
  for (const SymbolUse* const use : uses) {
    const SymbolUse* const root = root_of(*use);
    if (root == nullptr) continue;
    const Span statement = statement_around(program, root->span);
    if (statement.contains(root->span)) return {fault.kind, statement, root->span.range.begin, fault.message};
  }
  return fault;
}

bool Cascades::lacks_name(const Fault& fault) {
  const Program& program = inquiry_.program;
  if (!lacks_definitions_ && lost_names_.empty()) return false;
  const bool is_lost_macro = lacks_definitions_ || lost_names_.contains(first_word(program.text(fault.statement)));
  if (is_lost_macro && may_be_unknown_macro(program, fault)) return true;
  // A mnemonic is unknown whatever its operands are.
  if (program.string(fault.message).starts_with("invalid instruction")) return false;
  return std::ranges::any_of(inquiry_.uses.uses_in(fault.statement), [&](const SymbolUse* use) {
    const SymbolUse* const root = root_of(*use);
    return root != nullptr && (lacks_definitions_ || lost_names_.contains(program.symbol_name(root->symbol)));
  });
}

bool Cascades::lies_in_failed_block(const Fault& fault) const {
  for (Span span = fault.statement; span; span = inquiry_.program.buffers[span.buffer].call) {
    if (failed_block_.contains(span) || (fault.kind == FaultKind::RequestedError && failed_conditional_.contains(span)))
      return true;
  }
  return false;
}

void Cascades::note_failed_block(const Fault& fault) {
  const Program& program = inquiry_.program;
  const std::string name = lower_case(first_word(program.text(fault.statement)));
  if (failed_block_.contains(fault.statement) ||
      (fault.kind != FaultKind::Statement && !may_be_unknown_macro(program, fault)))
    return;
  if (name.starts_with(conditional.opening) && !failed_conditional_.contains(fault.statement)) {
    failed_conditional_ = block_from(program, fault.statement, conditional);
  }
  // A misspelt opening counts too. Its block is there only if a closing directive is left over.
  const size_t slips = may_be_unknown_macro(program, fault) ? std::min<size_t>(name.size() / 4, 2) : 0;
  for (const BlockKind& kind : block_kinds) {
    const bool opens =
        name == kind.opens[0] || name == kind.opens[1] || edit_distance(name, kind.opening, slips) <= slips;
    if (opens) failed_block_ = block_from(program, fault.statement, kind);
  }
}

void Cascades::lose_every_name_in(Span span) {
  const std::string_view text = inquiry_.program.text(span);
  for (Offset at = first_word(text).size(); at < text.size();) {
    const TextRange word = word_from(text, at);
    if (!word.empty()) lost_names_.insert(word.in(text));
    at = word.end + 1;
  }
}

void Cascades::note_lost_names(const Fault& fault) {
  const Program& program = inquiry_.program;
  const std::string_view statement = program.text(fault.statement);
  const std::string name = lower_case(first_word(statement));
  const Offset next = skip_blanks(statement, name.size());
  if (fault.kind == FaultKind::Include) lacks_definitions_ = true;
  if (fault.kind == FaultKind::Layout || looks_like_instruction(name)) return;
  if (statement.substr(next).starts_with('=')) {
    lost_names_.insert(first_word(statement));
  } else if (name == ".set" || name == ".equ" || name == ".equiv") {
    lost_names_.insert(first_word(statement.substr(next)));
  } else if (name == ".macro" || !name.starts_with('.') || may_be_unknown_macro(program, fault)) {
    // An allocator macro defines the names that it is given.
    lose_every_name_in(fault.statement);
  }
  lost_names_.erase("");
}

bool Cascades::follows_from_earlier(const Fault& fault) {
  if (!fault.is_error()) return false;
  if (!fault.statement) {
    return fault.kind == FaultKind::Layout && std::ranges::any_of(inquiry_.program.faults, [](const Fault& other) {
             return other.is_error() && other.statement;
           });
  }
  const bool is_second_on_statement = !failed_statements_.insert(fault.statement).second;
  const bool follows = lies_in_failed_block(fault) ||
                       (fault.kind != FaultKind::UnclosedBlock && (is_second_on_statement || lacks_name(fault)));
  note_lost_names(fault);
  note_failed_block(fault);
  return follows;
}

}  // namespace gfxasm
