#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/blame.h"
#include "diagnose/fix_check.h"
#include "diagnose/undefined_names.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

/// How many uses must agree on a symbol whose name does not say that it is a register.
constexpr size_t uses_that_prove_an_alias = 3;

/// AGPRs count as vector registers: code often indexes both files with one symbol.
enum class Role : std::uint8_t { Vector, Scalar, Other };

/// The name of the register file whose brackets start with the symbol, as the `v` of `v[tmp+1]`. Empty if none do.
TextRange file_before(std::string_view text, TextRange use) {
  Offset at = use.begin;
  while (at > 0 && text[at - 1] == ' ') --at;
  return at > 0 && text[at - 1] == '[' ? word_around(text, at - 1) : TextRange();
}

Role role_of(const Program& program, const SymbolUse& use) {
  const std::string_view text = program.buffer_text(use.span.buffer);
  const std::string_view file = file_before(text, use.span.range).in(text);
  return file == "s" ? Role::Scalar : file == "v" || file == "a" || file == "acc" ? Role::Vector : Role::Other;
}

/// `vgprTmp`, `v_tmp`, `vTmp`.
bool is_named_for(Role role, std::string_view name) {
  const char letter = role == Role::Vector ? 'v' : 's';
  return contains(lower_case(name), formatted("{}gpr", letter)) ||
         (name.size() > 1 && name[0] == letter && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z')));
}

struct Census {
  size_t vector_count = 0;
  size_t scalar_count = 0;
  std::vector<const SymbolUse*> odd_uses;

  Role usual_role(std::string_view name) const {
    if (vector_count == scalar_count) return is_named_for(Role::Vector, name) ? Role::Vector : Role::Scalar;
    return vector_count > scalar_count ? Role::Vector : Role::Scalar;
  }
  size_t usual_count() const { return std::max(vector_count, scalar_count); }
};

/// True for the second mention in `v[tmp:tmp+1]`.
bool ends_range(const Program& program, const SymbolUse& use) {
  const std::string_view before = program.buffer_text(use.span.buffer).substr(0, use.span.range.begin);
  const size_t last = before.find_last_not_of(' ');
  if (last == std::string_view::npos || before[last] != ':') return false;
  const size_t bracket = before.find_last_of("[]\r\n");
  return bracket != std::string_view::npos && before[bracket] == '[';
}

std::vector<Census> take_census(const Program& program) {
  std::vector<Census> by_symbol(program.symbols.size());
  std::vector<std::pair<const SymbolUse*, Role>> roles;
  roles.reserve(program.uses.size());
  for (const SymbolUse& use : program.uses) {
    if (use.state != UseState::Value || use.role != UseRole::Expression) continue;
    const Role role = role_of(program, use);
    by_symbol[use.symbol].vector_count += role == Role::Vector ? 1 : 0;
    by_symbol[use.symbol].scalar_count += role == Role::Scalar ? 1 : 0;
    roles.emplace_back(&use, role);
  }
  for (const auto& [use, role] : roles) {
    Census& census = by_symbol[use->symbol];
    const bool is_odd = role == Role::Other ? census.usual_count() > 0 && !ends_range(program, *use)
                                            : census.vector_count > 0 && census.scalar_count > 0 &&
                                                  role != census.usual_role(program.symbol_name(use->symbol));
    if (is_odd) census.odd_uses.push_back(use);
  }
  return by_symbol;
}

class AliasCheck {
 public:
  explicit AliasCheck(Inquiry& inquiry) : inquiry_(inquiry), program_(inquiry.program) {}

  std::vector<Finding> run() {
    const std::vector<Census> by_symbol = take_census(program_);
    find_counters();
    for (Index symbol = 0; symbol < by_symbol.size(); ++symbol) {
      if (!by_symbol[symbol].odd_uses.empty()) check_symbol(symbol, by_symbol[symbol]);
    }
    // Where no register could stand, the number is meant: it may be an index for `s_set_gpr_idx_on`.
    keep_fixes_that_assemble(inquiry_, without_brackets_);
    std::erase_if(without_brackets_, [](const Finding& finding) { return finding.fixes.empty(); });
    keep_fixes_that_assemble(inquiry_, findings_);
    std::ranges::move(without_brackets_, std::back_inserter(findings_));
    return std::move(findings_);
  }

 private:
  /// A symbol that takes several values may be a loop's counter, which serves as a number and as any index.
  void find_counters() {
    is_counter_.resize(program_.symbols.size());
    for (const SymbolDefinition& definition : program_.definitions) {
      const SymbolDefinition& first = program_.definitions[program_.symbols[definition.symbol].first_definition];
      if (definition.kind == DefinitionKind::Constant && definition.value != first.value &&
          definition.value != retired_alias_value) {
        is_counter_[definition.symbol] = true;
      }
    }
  }

  void check_symbol(Index symbol, const Census& census) {
    const std::string_view name = program_.symbol_name(symbol);
    const Role usual = census.usual_role(name);
    const bool is_named = is_named_for(usual, name);
    if (!is_named && (is_counter_[symbol] || census.usual_count() < uses_that_prove_an_alias)) return;
    std::vector<Finding> candidates;
    std::set<PlaceKey> places;
    for (const SymbolUse* const use : census.odd_uses) {
      const Instruction* const instruction = instruction_around(program_, use->span);
      if (instruction == nullptr) continue;
      std::optional<Finding> finding = explain(*use, *instruction, usual);
      if (!finding && !is_named) return;
      if (!finding) continue;
      candidates.push_back(std::move(*finding));
      places.insert(key_of(inquiry_.origins.typed(use->span)));
      if (places.size() > (is_named ? census.usual_count() : 1)) return;
    }
    for (Finding& finding : candidates) {
      const bool adds_brackets = !finding.fixes.empty() && finding.fixes[0].edits.size() == 2;
      (adds_brackets ? without_brackets_ : findings_).push_back(std::move(finding));
    }
  }

  /// Nothing if the symbol serves as a number there.
  std::optional<Finding> explain(const SymbolUse& use, const Instruction& instruction, Role usual) {
    const std::string_view name = program_.symbol_name(use.symbol);
    const char* const kind = usual == Role::Vector ? "a VGPR" : "an SGPR";
    const std::string letter = usual == Role::Vector ? "v" : "s";
    Finding finding{.place = use.span, .statement = instruction.span};
    if (role_of(program_, use) != Role::Other) {
      const Span file{use.span.buffer, file_before(program_.buffer_text(use.span.buffer), use.span.range)};
      finding.message = formatted("'{}' names {} everywhere else, but here it picks {}{}", name, kind,
                                  program_.text(file), use.value);
      finding.fixes = {{.title = formatted("write '{}[...]'", letter), .edits = {{file, letter}}}};
      return finding;
    }
    const std::optional<Span> operand = bare_operand(use, instruction);
    if (!operand) return std::nullopt;
    if (use.value == retired_alias_value && use.definition != no_index)
      return UndefinedNames(inquiry_).describe_retired(use, instruction.span);
    finding.message =
        formatted("'{0}' names {1} everywhere else, but without '{2}[...]' it is the number {3}, not {2}{3}", name,
                  kind, letter, use.value);
    const TextRange range = operand->range;
    finding.fixes = {{.title = formatted("write '{}[{}]'", letter, program_.text(*operand)),
                      .edits = {{{operand->buffer, {range.begin, range.begin}}, letter + "["},
                                {{operand->buffer, {range.end, range.end}}, "]"}}}};
    return finding;
  }

  /// The operand, if it is the symbol alone or plus a number, and does not go to M0, which takes register numbers.
  std::optional<Span> bare_operand(const SymbolUse& use, const Instruction& instruction) const {
    const std::span<const Operand> operands = program_.operands_of(program_.form_of(instruction));
    if (operands.empty() || operands[0].registers.file == RegisterFile::M0) return std::nullopt;
    for (const Operand& operand : operands) {
      const Span span{instruction.span.buffer, operand.range.shifted(instruction.span.range.begin)};
      if (span.range.begin != use.span.range.begin) continue;
      const std::string_view rest = program_.text(span).substr(use.span.range.size());
      if (rest.find_first_not_of("+ 0123456789") == std::string_view::npos) return span;
    }
    return std::nullopt;
  }

  Inquiry& inquiry_;
  const Program& program_;
  std::vector<bool> is_counter_;
  std::vector<Finding> findings_;
  std::vector<Finding> without_brackets_;
};

}  // namespace

extern const Rule misused_alias{
    .id = "misused-alias",
    .severity = Severity::Warning,
    .summary = "A symbol that names a register is used without its brackets, or in the other register file.",
    .why =
        "A register alias is only a number. Without `v[...]` it is a constant, and in `s[...]` it is an unrelated "
        "SGPR, and both assemble.\n\n"
        "A symbol counts as an alias if its name says so, as `vgprSum`, `v_sum` and `sCount` do, and its other uses "
        "agree; or if it keeps one value and all its other uses in instructions, three at least, are in one register "
        "file.",
    .example = {.bad = ".set vSum, 4\nv_mov_b32 v[vSum], 0\nv_add_f32 v0, vSum, v1\n",
                .good = ".set vSum, 4\nv_mov_b32 v[vSum], 0\nv_add_f32 v0, v[vSum], v1\n"},
    .check = [](Inquiry& inquiry, const Settings&) { return AliasCheck(inquiry).run(); },
};

}  // namespace gfxasm::rules
