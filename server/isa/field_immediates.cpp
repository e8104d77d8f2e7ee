#include "isa/field_immediates.h"

#include <array>

#include "base/format.h"
#include "base/strings.h"
#include "isa/encoding.h"
#include "isa/field_values.h"
#include "isa/wait_counts.h"

namespace gfxasm::isa {
namespace {

using Clauses = std::vector<std::string>;

Clauses wait_clauses(const Chip& chip, std::string_view mnemonic, std::uint16_t immediate) {
  const std::vector<Wait> waits = decode_waits(chip, mnemonic, immediate);
  Clauses clauses;
  std::vector<Counter> idle = counters_of(chip, mnemonic);
  for (const Wait wait : waits) {
    const std::string_view what = counted_by(wait.counter, chip.generation);
    clauses.push_back(wait.count == 0
                          ? formatted("{}(0): waits for all {}", name_of(wait.counter), what)
                          : formatted("{0}({1}): waits until at most {1} of the {2} {3} pending", name_of(wait.counter),
                                      wait.count, what, wait.count == 1 ? "is" : "are"));
    std::erase(idle, wait.counter);
  }
  if (waits.empty()) return {"waits for nothing"};
  if (idle.empty() || idle[0] >= Counter::HoldCnt) return clauses;
  Clauses names;
  for (const Counter counter : idle) names.emplace_back(name_of(counter));
  clauses.push_back("no wait for " + listed(names, "or"));
  return clauses;
}

std::string hardware_register_text(const Situation& situation, unsigned immediate) {
  const std::string name = value_name("hwreg", immediate & 63, situation);
  const unsigned offset = (immediate >> 6) & 31;
  const unsigned size = (immediate >> 11) + 1;
  if (offset == 0 && size == 32) return formatted("hwreg({}): all 32 bits", name);
  return formatted("hwreg({}, {}, {}): {}", name, offset, size,
                   size == 1 ? formatted("bit {}", offset) : formatted("bits {}:{}", offset + size - 1, offset));
}

std::string message_text(const Situation& situation, unsigned immediate) {
  if (situation.chip->generation >= Generation::Gfx11) {
    return formatted("sendmsg({})", value_name("message", immediate & 255, situation));
  }
  const std::string name = value_name("message", immediate & 15, situation);
  const unsigned operation = (immediate >> 4) & 7;
  if (name == "MSG_SYSMSG")
    return formatted("sendmsg({}, {})", name, value_name("system_operation", operation, situation));
  if (name != "MSG_GS" && name != "MSG_GS_DONE") return formatted("sendmsg({})", name);
  return formatted("sendmsg({}, {}{})", name, value_name("gs_operation", operation, situation),
                   operation == 0 ? "" : formatted(", {}", (immediate >> 8) & 3));
}

std::string_view text_of(std::string_view table, unsigned number, const Situation& situation) {
  const NamedValue* const value = find_value(table, number, situation);
  return value == nullptr ? "(a reserved value)" : value->text;
}

Clauses delay_clauses(const Situation& situation, unsigned immediate) {
  const unsigned first = immediate & 15;
  const unsigned skip = (immediate >> 4) & 7;
  const unsigned second = (immediate >> 7) & 15;
  Clauses clauses{formatted("instid0({}): the next instruction waits for {}", value_name("instid", first, situation),
                            text_of("instid", first, situation))};
  if (second == 0) return clauses;
  clauses.push_back(formatted("instskip({}) | instid1({}): {} waits for {}", value_name("instskip", skip, situation),
                              value_name("instid", second, situation), text_of("instskip", skip, situation),
                              text_of("instid", second, situation)));
  return clauses;
}

constexpr std::array<std::string_view, 4> operand_slots{"src0", "src1", "src2", "dst"};

Clauses bank_clauses(unsigned immediate) {
  Clauses clauses;
  Clauses previous;
  for (size_t slot = 0; slot < operand_slots.size(); ++slot) {
    const unsigned bank = (immediate >> (2 * slot)) & 3;
    clauses.push_back(formatted("{} uses v{}-v{}", operand_slots[slot], bank * 256, bank * 256 + 255));
    previous.push_back(formatted("{}={}", operand_slots[slot], (immediate >> (8 + 2 * slot)) & 3));
  }
  if (immediate > 0xff) clauses.push_back("the banks before, noted for the trap handler: " + joined(previous, " "));
  return clauses;
}

std::string indexing_text(unsigned immediate) {
  Clauses slots;
  for (size_t slot = 0; slot < operand_slots.size(); ++slot) {
    if (((immediate >> slot) & 1) != 0) slots.emplace_back(operand_slots[slot]);
  }
  return slots.empty() ? "no operand is indexed" : "the index in M0 is added to " + listed(slots, "and");
}

Clauses mode_clauses(std::string_view table, const Situation& situation, unsigned immediate) {
  return {formatted("f32: {}", text_of(table, immediate & 3, situation)),
          formatted("f16 and f64: {}", text_of(table, (immediate >> 2) & 3, situation))};
}

std::string nop_text(Generation generation, unsigned immediate) {
  const unsigned limit = 1U << nop_count_bits(generation);
  return counted(immediate % limit + 1, "wait state") + (immediate < limit ? "" : ", as the higher bits are ignored");
}

std::string branch_text(unsigned immediate) {
  const std::int64_t words = sign_extended(immediate, 16);
  return formatted("{:+} bytes from the next instruction", words * 4);
}

}  // namespace

std::vector<std::string> spell_immediate(const Target& target, std::string_view mnemonic, std::uint16_t immediate) {
  const Situation situation{.chip = target.chip, .mnemonic = mnemonic};
  const auto is = [&](std::string_view patterns) { return matches(patterns, mnemonic); };
  if (mnemonic == "s_waitcnt" && target.generation() == Generation::Gfx12) {
    return {"ignored: on this chip s_waitcnt waits for every counter"};
  }
  if (!counters_of(*target.chip, mnemonic).empty()) return wait_clauses(*target.chip, mnemonic, immediate);
  if (is("s_getreg_*,s_setreg_*")) return {hardware_register_text(situation, immediate)};
  if (is("s_sendmsg*")) return {message_text(situation, immediate)};
  if (is("s_delay_alu")) return delay_clauses(situation, immediate);
  if (is("s_set_vgpr_msb")) return bank_clauses(immediate);
  if (is("s_set_gpr_idx_*")) return {indexing_text(immediate)};
  if (is("s_round_mode,s_denorm_mode")) return mode_clauses(mnemonic.substr(2), situation, immediate);
  if (is("s_branch,s_cbranch_*,s_call_*,s_subvector_loop_*")) return {branch_text(immediate)};
  if (is("s_nop")) return {nop_text(target.generation(), immediate)};
  if (is("s_clause")) return {formatted("a clause of the next {}", counted((immediate & 63) + 1, "instruction"))};
  if (is("s_*k_*i32,s_barrier_wait")) return {std::to_string(sign_extended(immediate, 16))};
  return {std::to_string(immediate)};
}

}  // namespace gfxasm::isa
