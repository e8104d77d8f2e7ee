// Dual-issue pairs (VOPD), and other registers that may not be used together.
#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/wording.h"

namespace gfxasm::refusals {
namespace {

constexpr std::string_view dual_prefix = "v_dual_";

bool is_dual(const Clause& clause) {
  return clause.resolved.typed.name.starts_with(dual_prefix);
}

std::string single_name(const Clause& clause) {
  return "v_" + clause.resolved.typed.name.substr(dual_prefix.size());
}

/// Null unless a register is written there.
const Part* register_in(const Reading& reading, std::string_view slot) {
  for (size_t index = 0; index < reading.clause.operands.size(); ++index) {
    const isa::Operand* const operand = reading.best().slots[index];
    const Part& part = reading.clause.operands[index];
    if (operand != nullptr && operand->name.ends_with(slot) && part.is_vector()) return &part;
  }
  return nullptr;
}

/// The third source is the destination of an `fmac`, and the last operand of an `fmamk`.
const Part* register_read_as(const Reading& reading, std::string_view slot) {
  if (const Part* const named_so = register_in(reading, slot); named_so != nullptr || slot != "src2") return named_so;
  return register_in(reading, contains(reading.clause.resolved.typed.name, "fmamk") ? "src1" : "dst");
}

/// Empty if the two do not conflict.
std::string conflict_between(const Part& left, const Part& right, std::string_view slot) {
  const std::string both = formatted("{} and {}", named(left), named(right));
  const std::string_view parity = left.first % 2 == 0 ? "even" : "odd";
  if (slot == "dst" && left.overlaps(right))
    return formatted("{} overlap, but the two halves of a pair must write different registers", both);
  if (left.first % 2 != right.first % 2) return "";
  if (slot == "dst")
    return formatted("{} are both {}, but a pair must write one even and one odd VGPR, which are in different banks",
                     both, parity);
  if (left.first % 4 == right.first % 4) {
    return formatted(
        "{} are both in VGPR bank {} (the number modulo 4), but the two {} operands of a pair need different banks",
        both, left.first % 4, slot);
  }
  if (slot != "src2") return "";
  return formatted("{} are both {}, but the two addends of a pair must be in an even and an odd VGPR bank", both,
                   parity);
}

void add_pair_conflict(const Reading& x, const Reading& y, Causes& causes) {
  const Line& line = x.line;
  const bool is_bank = contains(line.refusal, "different VGPR banks");
  if (!is_bank && !contains(line.refusal, "dst register")) return;
  const std::string_view slot = is_bank ? line.refusal.substr(0, 4) : "dst";
  const Part* const left = register_read_as(x, slot);
  const Part* const right = register_read_as(y, slot);
  if (left == nullptr || right == nullptr) return;
  Cause cause{"register-conflict", right->range, conflict_between(*left, *right, slot), Evidence::Certain};
  if (cause.message.empty()) return;
  for (const Reading* half : {&y, &x}) {
    if (std::optional<Mend> mend = commuted(*half)) cause.mends.push_back(std::move(*mend));
  }
  if (std::optional<Mend> apart = unpaired(line)) cause.mends.push_back(std::move(*apart));
  causes.push_back(std::move(cause));
}

void add_overlap(const Reading& reading, Causes& causes) {
  const Part* const result = register_in(reading, "dst");
  const Part* const addend = register_in(reading, "src2");
  if (!contains(reading.line.refusal, "partially overlap") || result == nullptr || addend == nullptr) return;
  causes.push_back({"register-conflict",
                    addend->range,
                    formatted("{} partly overlaps the destination {}; it must be the same registers, or none of them",
                              named(*addend), named(*result)),
                    Evidence::Certain,
                    {},
                    {write_instead(addend->core, std::string(result->text))}});
}

}  // namespace

std::optional<Mend> unpaired(const Line& line) {
  if (line.clauses.size() != 2 || !std::ranges::all_of(line.clauses, is_dual) || line.text != line.source)
    return std::nullopt;
  const Clause& x = line.clauses[0];
  const Clause& y = line.clauses[1];
  const auto may_depend = [&](const Part& part) {
    return part.kind == PartKind::Other || part.overlaps(x.operands[0]);
  };
  if (x.operands.empty() || !x.operands[0].is_vector() || std::ranges::any_of(y.operands, may_depend))
    return std::nullopt;
  return Mend{"write the pair as two instructions",
              {{x.mnemonic, single_name(x)}, {{x.range.end, y.mnemonic.end}, "\n" + single_name(y)}}};
}

void add_pairing_causes(const Line& line, Causes& causes) {
  const Clause& first = line.clauses.front();
  const Clause& last = line.clauses.back();
  Cause cause{"unsupported-instruction", first.mnemonic, "", Evidence::Certain};
  if (const auto single = std::ranges::find_if_not(line.clauses, is_dual); single != line.clauses.end()) {
    cause.place = single->mnemonic;
    cause.message =
        formatted("'{}' cannot be half of a pair: both sides of '::' must be 'v_dual_' instructions", single->name);
    const std::string dual = std::string(dual_prefix) + single->resolved.typed.name.substr(2);
    if (isa::find_instruction(line.target, dual) != nullptr)
      cause.mends.push_back(write_instead(single->mnemonic, dual));
  } else if (&first == &last) {
    cause.rule = "invalid-syntax";
    cause.message = formatted("'{}' is half of a pair, and needs '::' and a second 'v_dual_' instruction", first.name);
    if (isa::find_instruction(line.target, single_name(first)) != nullptr)
      cause.mends.push_back(write_instead(first.mnemonic, single_name(first)));
  } else {
    const bool is_first_misplaced = Reading(line, first).fits.empty();
    cause.place = (is_first_misplaced ? first : last).mnemonic;
    cause.message = formatted("on {} '{}' can only stand {} the '::' of a pair", line.chip(), cause.place.in(line.text),
                              is_first_misplaced ? "after" : "before");
    cause.mends.push_back({"swap the two halves",
                           {{first.range, std::string(last.range.in(line.source))},
                            {last.range, std::string(first.range.in(line.source))}},
                           FixSafety::Safe});
  }
  causes.push_back(std::move(cause));
}

void add_register_conflicts(const std::vector<Reading>& readings, Causes& causes) {
  if (readings.size() == 2) return add_pair_conflict(readings[0], readings[1], causes);
  add_overlap(readings[0], causes);
}

}  // namespace gfxasm::refusals
