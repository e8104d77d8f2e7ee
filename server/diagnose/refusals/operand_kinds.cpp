// Operands of the wrong register file or kind, and constants that do not fit.
#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/operand_fit.h"
#include "diagnose/refusals/register_edits.h"
#include "diagnose/refusals/wording.h"
#include "isa/register_names.h"

namespace gfxasm::refusals {
namespace {

using isa::OperandKind;

std::string registers_phrase(const isa::Operand& operand, RegisterFile file) {
  if (operand.register_count() > 1 && operand.widths_bits.empty())
    return counted(operand.register_count(), noun_of(file));
  return formatted("{} {}", file == RegisterFile::Vgpr ? "a" : "an", noun_of(file));
}

std::vector<std::string> kinds_taken(const isa::Operand& operand) {
  switch (operand.kind) {
    case OperandKind::Register: break;
    case OperandKind::Token: return {quoted(operand.token)};
    case OperandKind::Label: return {"a label"};
    case OperandKind::HardwareRegister: return {"'hwreg(...)'"};
    case OperandKind::Message: return {"'sendmsg(...)'"};
    case OperandKind::ExportTarget: return {"an export target such as 'mrt0'"};
    case OperandKind::Attribute: return {"an attribute such as 'attr0.x'"};
    case OperandKind::InterpolationSlot: return {"'p0'", "'p10'", "'p20'"};
    default: return {"a constant"};
  }
  std::vector<std::string> kinds;
  if (operand.takes_vgpr) kinds.push_back(registers_phrase(operand, RegisterFile::Vgpr));
  if (operand.takes_agpr) kinds.push_back(registers_phrase(operand, RegisterFile::Agpr));
  if (operand.takes_sgpr) kinds.push_back(registers_phrase(operand, RegisterFile::Sgpr));
  if (operand.takes_inline || operand.takes_literal)
    kinds.emplace_back(operand.takes_literal ? "a constant" : "an inline constant");
  if (!operand.token.empty()) kinds.push_back(quoted(operand.token));
  if (kinds.empty()) std::ranges::transform(operand.special_registers, std::back_inserter(kinds), quoted);
  return kinds;
}

/// What the place of `part` takes, in all the forms that fit as well as `fit`.
std::string all_kinds_taken(const Reading& reading, const Fit& fit, const Part& part) {
  std::vector<std::string> kinds;
  for (const Fit& other : reading.fits) {
    const Mismatch* const mismatch = other.mismatch_of(&part);
    if (other.cost != fit.cost || mismatch == nullptr || mismatch->operand == nullptr) continue;
    for (std::string& kind : kinds_taken(*mismatch->operand)) {
      if (std::ranges::count(kinds, kind) == 0) kinds.push_back(std::move(kind));
    }
  }
  if (std::ranges::count(kinds, "a constant") > 0) std::erase(kinds, "an inline constant");
  return listed(kinds, "or");
}

std::string what_it_is(const Part& part) {
  switch (part.kind) {
    case PartKind::Register:
      if (part.count > 1) return formatted("but {} is {}", named(part), counted(part.count, noun_of(part.file)));
      return formatted("but {} is {} {}", named(part),
                       part.file == RegisterFile::Vgpr || part.file == RegisterFile::Ttmp ? "a" : "an",
                       noun_of(part.file));
    case PartKind::Number: return formatted("but {} is a constant", named(part));
    case PartKind::Name: return formatted("but {} is a symbol", named(part));
    default: return "not " + named(part);
  }
}

/// A symbol where a register belongs is a misspelt register, or an alias without its brackets.
void mend_symbol(const Line& line, const isa::Operand& operand, const Part& part, Cause& cause) {
  std::optional<std::string> meant;
  if (part.kind == PartKind::Name) {
    NearestName nearest(part.name);
    for (const isa::SpecialRegister& special : isa::special_registers(line.target)) nearest.consider(special.name);
    nearest.consider("off");
    meant = nearest.best();
  } else if (part.integer && !parse_integer(part.name) && operand.kind == OperandKind::Register) {
    const char letter = operand.takes_vgpr ? 'v' : operand.takes_agpr ? 'a' : 's';
    const int last = operand.register_count() - 1;
    meant = last == 0 ? formatted("{}[{}]", letter, part.name) : formatted("{0}[{1}:{1}+{2}]", letter, part.name, last);
  }
  const std::string lowered = lower_case(part.name);
  if (lowered != part.name &&
      read_operand(lowered, TextRange::between(0, lowered.size()), {}).kind == PartKind::Register)
    meant = lowered;
  if (!meant) return;
  cause.message += did_you_mean(meant);
  cause.mends.push_back(write_instead(part.core, *meant));
}

void mend_file(const Line& line, const isa::Operand& operand, const Part& part, Cause& cause) {
  if (operand.kind == OperandKind::Token)
    return cause.mends.push_back(write_instead(part.range, std::string(operand.token)));
  if (part.kind != PartKind::Register) return mend_symbol(line, operand, part, cause);
  const RegisterFile file = operand.takes_vgpr   ? RegisterFile::Vgpr
                            : operand.takes_agpr ? RegisterFile::Agpr
                                                 : RegisterFile::Sgpr;
  if (operand.kind == OperandKind::Register) cause.mends.push_back(refiled(line, part, file));
}

void word_kind(const Reading& reading, const Fit& fit, const Mismatch& mismatch, Cause& cause) {
  const Part& part = *mismatch.part;
  const isa::Operand& operand = *mismatch.operand;
  cause.message = formatted("{}{} must be {}, {}", condition_for(reading, fit, &part),
                            slot_name(reading.clause, operand), all_kinds_taken(reading, fit, part), what_it_is(part));
  if (part.file == RegisterFile::Vgpr && operand.takes_sgpr && operand.role == isa::OperandRole::Read)
    cause.message += "; 'v_readfirstlane_b32' copies one lane to an SGPR";
  if (std::optional<Mend> moved = moved_through_destination(reading, fit, part))
    cause.mends.push_back(std::move(*moved));
  if (part.integer == 0 && operand.role == isa::OperandRole::Read &&
      std::ranges::count(operand.special_registers, "null") > 0) {
    cause.message += "; 'null' reads as 0";
    return cause.mends.push_back(write_instead(part.range, "null"));
  }
  mend_file(reading.line, operand, part, cause);
}

void word_absent_register(const Line& line, const Part& part, Cause& cause) {
  if (part.kind == PartKind::Special) {
    cause.message = formatted("{} has no register '{}'{}", line.chip(), part.name,
                              where_it_is(isa::chips_with_special_register(part.name)));
    if (part.name == "null") cause.mends.push_back(write_instead(part.range, "0"));
    return;
  }
  cause.message =
      formatted("{} is an accumulation register (AGPR), and {} has none; use a VGPR", named(part), line.chip());
  cause.mends.push_back(refiled(line, part, RegisterFile::Vgpr));
}

void word_source_modifier(const Reading& reading, const Fit& fit, const Mismatch& mismatch, Cause& cause) {
  const Part& part = *mismatch.part;
  const bool is_neg = part.has_neg && !mismatch.operand->takes_neg;
  const bool is_abs = part.has_abs && !mismatch.operand->takes_abs;
  cause.rule = "unsupported-modifier";
  cause.message = formatted("{}{} takes no {}, as in {}", condition_for(reading, fit, &part),
                            slot_name(reading.clause, *mismatch.operand),
                            is_neg   ? "negation"
                            : is_abs ? "absolute value"
                                     : "sign extension",
                            quoted(part.text));
  if (is_neg && fit.form->find_modifier("neg_lo") != nullptr) cause.message += "; use 'neg_lo' and 'neg_hi'";
  cause.prove_by(write_instead(part.range, std::string(part.name)));
}

void word_literal(const Reading& reading, const Fit& fit, const Mismatch& mismatch, Cause& cause) {
  const Part& part = *mismatch.part;
  const bool is_too_early =
      fit.form->kind == isa::FormKind::E64 && reading.line.target.generation() < isa::Generation::Gfx10;
  cause.rule = "unsupported-literal";
  cause.message = formatted("{}{} takes no literal{}, and {} is not an inline constant ({}); put it in a register",
                            condition_for(reading, fit, &part), slot_name(reading.clause, *mismatch.operand),
                            is_too_early ? " in the VOP3 encoding before gfx10" : "", named(part),
                            part.real ? "0.5, 1.0, 2.0, 4.0 and their negatives" : "-16 to 64");
  cause.proofs.push_back({{part.range, "1"}});
  if (std::optional<Mend> swapped = commuted(reading)) cause.mends.push_back(std::move(*swapped));
  if (std::optional<Mend> moved = moved_through_destination(reading, fit, part))
    cause.mends.push_back(std::move(*moved));
  if (part.kind == PartKind::Name) mend_symbol(reading.line, *mismatch.operand, part, cause);
}

std::string reals_taken(isa::ValueType type) {
  using enum isa::ValueType;
  return type == I16 || type == F16 || type == PackedF16 ? "a 16-bit float, from 6.1e-5 to 65504 in size"
                                                         : "a float from 1.2e-38 to 3.4e38 in size";
}

void word_range(const Reading& reading, const Mismatch& mismatch, Cause& cause) {
  const Part& part = *mismatch.part;
  const isa::Operand& operand = *mismatch.operand;
  const std::string slot = slot_name(reading.clause, operand);
  cause.rule = "invalid-value";
  cause.proofs.push_back({{part.range, "0"}});
  if (part.real && operand.type == isa::ValueType::I64) {
    cause.message = formatted(
        "{} is a 64-bit integer, which takes a float only if it is an inline constant (0.5, 1.0, 2.0, 4.0 and their "
        "negatives), and {} is not; put its bits in two registers",
        slot, named(part));
    return;
  }
  cause.message = formatted("{} is out of range: on {} {} takes {}", named(part), reading.line.chip(), slot,
                            part.real ? reals_taken(operand.type) : range_text(*range_of(operand)));
}

}  // namespace

Cause operand_cause(const Reading& reading, const Fit& fit, const Mismatch& mismatch) {
  const Part& part = *mismatch.part;
  Cause cause{"wrong-operand-kind", part.range};
  switch (mismatch.flaw) {
    case Flaw::AbsentRegister: word_absent_register(reading.line, part, cause); break;
    case Flaw::SourceModifier: word_source_modifier(reading, fit, mismatch, cause); return cause;
    case Flaw::Literal: word_literal(reading, fit, mismatch, cause); return cause;
    case Flaw::Range: word_range(reading, mismatch, cause); return cause;
    case Flaw::MixedFiles:
      cause.message = formatted("{} and {} must both be VGPRs or both be AGPRs", named(*mismatch.other), named(part));
      cause.prove_by(refiled(reading.line, part, mismatch.other->file));
      cause.mends.push_back(refiled(reading.line, *mismatch.other, part.file));
      return cause;
    default: word_kind(reading, fit, mismatch, cause);
  }
  for (std::string& text : stand_ins(reading, fit, *mismatch.operand))
    cause.proofs.push_back({{part.range, std::move(text)}});
  return cause;
}

}  // namespace gfxasm::refusals
