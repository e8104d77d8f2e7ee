#include <algorithm>

#include "base/format.h"
#include "diagnose/finding.h"
#include "flow/flow.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

constexpr int longest_carry_chain = 256;

enum class CarryKind : std::uint8_t { None, Carry, Borrow };

/// gfx12 spells these with `_co`.
CarryKind carry_taken_by(std::string_view name) {
  if (name == "s_addc_u32" || name == "s_add_co_ci_u32") return CarryKind::Carry;
  return name == "s_subb_u32" || name == "s_sub_co_ci_u32" ? CarryKind::Borrow : CarryKind::None;
}

CarryKind carry_given_by(std::string_view name) {
  if (name == "s_add_u32" || name == "s_add_co_u32") return CarryKind::Carry;
  return name == "s_sub_u32" || name == "s_sub_co_u32" ? CarryKind::Borrow : carry_taken_by(name);
}

/// Looks back from the high half of a sum, for as long as only one path leads there.
class CarrySearch {
 public:
  CarrySearch(flow::Flow& flow, Index node, Index step)
      : code_(flow.code()), program_(flow.program()), graph_(flow.graph()), high_(step), node_(node), step_(step) {}

  std::optional<Finding> run() {
    Index last_writer = no_index;
    Index overwriter = no_index;
    // True if the SCC that the step in hand leaves is read, as it is by code that saves a carry.
    bool is_read = false;
    for (int distance = 0; distance < longest_carry_chain && go_back(); ++distance) {
      if (touches_scc(Access::Write)) {
        if (last_writer == no_index && is_low_half(1)) return std::nullopt;
        if (last_writer != no_index && is_low_half_despite(last_writer))
          return is_read ? std::nullopt : std::optional(finding(overwriter));
        if (last_writer == no_index) last_writer = step_;
        overwriter = step_;
        is_read = false;
      }
      is_read |= touches_scc(Access::Read);
    }
    return std::nullopt;
  }

 private:
  bool go_back() {
    if (step_ == graph_[node_].first_step) {
      const std::span<const Index> before = graph_.predecessors(node_);
      if (before.size() != 1 || graph_[before[0]].opaque_call != flow::OpaqueCall::None) return false;
      node_ = before[0];
      step_ = graph_[node_].end_step;
    }
    return code_[--step_].is_known();
  }

  bool touches_scc(Access kind) const {
    return std::ranges::any_of(program_.accesses_of(code_.form(step_)), [&](const RegisterAccess& access) {
      return access.registers.file == RegisterFile::Scc && access.access == kind;
    });
  }

  /// Code makes a carry on purpose with another sum, a compare, or a test of some bits.
  bool may_set_carry(Index step) const {
    const std::string_view name = code_.mnemonic(step);
    return carry_given_by(name) != CarryKind::None || name.starts_with("s_cmp") || name.starts_with("s_bitcmp") ||
           name.ends_with("_add_u32") || name.starts_with("s_and") || name.starts_with("s_or");
  }

  /// Where `last_writer` may be meant to give the carry, it takes more to show that the step in hand was. Code that
  /// rounds quotients up has one `s_addc_u32` after another, and code that counts compares the sum that it just made.
  bool is_low_half_despite(Index last_writer) const {
    if (!may_set_carry(last_writer)) return is_low_half(1);
    if (!is_low_half(2) || carry_taken_by(code_.mnemonic(step_)) != CarryKind::None) return false;
    const Register sum = program_.accesses_of(code_.form(step_)).front().registers;
    return !code_.mnemonic(last_writer).starts_with("s_cmp") ||
           std::ranges::none_of(program_.accesses_of(code_.form(last_writer)),
                                [&](const RegisterAccess& access) { return access.registers.overlaps(sum); });
  }

  /// True if the step in hand is a sum of the same kind, of which `least_pairs` operands lie just below the high
  /// half's.
  bool is_low_half(int least_pairs) const {
    if (carry_given_by(code_.mnemonic(step_)) != carry_taken_by(code_.mnemonic(high_))) return false;
    int pairs = 0;
    for (const RegisterAccess& low : program_.accesses_of(code_.form(step_))) {
      pairs += std::ranges::any_of(program_.accesses_of(code_.form(high_)), [&](const RegisterAccess& high) {
        return low.access == high.access && low.registers.file == high.registers.file &&
               low.registers.first + 1 == high.registers.first;
      });
    }
    return pairs >= least_pairs;
  }

  Finding finding(Index overwriter) const {
    const bool is_borrow = carry_taken_by(code_.mnemonic(high_)) == CarryKind::Borrow;
    const std::string_view carry = is_borrow ? "borrow" : "carry";
    return {.place = code_[high_].span,
            .statement = code_[high_].span,
            .message = formatted("{} takes its {} from SCC, which {} overwrote after the {}", code_.mnemonic(high_),
                                 carry, code_.mnemonic(overwriter), code_.mnemonic(step_)),
            .notes = {{code_[step_].span, formatted("the {} is made here", carry)},
                      {code_[overwriter].span, "SCC is overwritten here"}},
            .blame = Blame::Body};
  }

  const flow::Code& code_;
  const Program& program_;
  const flow::Graph& graph_;
  Index high_;
  Index node_;
  Index step_;
};

std::vector<Finding> find_overwritten_carry(Inquiry& inquiry, flow::Flow& flow, const Settings& /*settings*/) {
  const Program& program = inquiry.program;
  std::vector<bool> takes_carry(program.forms.size());
  for (Index form = 0; form < program.forms.size(); ++form)
    takes_carry[form] = carry_taken_by(program.mnemonic_of(program.forms[form])) != CarryKind::None;
  const flow::Code& code = flow.code();
  std::vector<bool> is_reported(code.size());
  std::vector<Finding> findings;
  for (Index node = 0; node < flow.graph().size(); ++node) {
    const flow::Node& block = flow.graph()[node];
    for (Index step = block.first_step; step < block.end_step; ++step) {
      if (!code[step].is_known() || !takes_carry[code[step].form] || is_reported[step]) continue;
      if (std::optional<Finding> finding = CarrySearch(flow, node, step).run()) {
        findings.push_back(std::move(*finding));
        is_reported[step] = true;
      }
    }
  }
  return findings;
}

}  // namespace

extern const Rule overwritten_carry{
    .id = "overwritten-carry",
    .severity = Severity::Info,
    .summary = "SCC is overwritten between the two halves of a 64-bit scalar sum or difference.",
    .why =
        "`s_addc_u32` and `s_subb_u32` take the carry from SCC, which nearly every scalar instruction writes, shifts "
        "and logic included. The high half is then wrong only for some values, so tests seldom show it. Move the "
        "instruction out from between the two. The halves are paired by their neighbouring registers, and a carry that "
        "was read before it was overwritten counts as saved.",
    .example = {.bad = "s_add_u32 s4, s4, s8\ns_lshl_b32 s10, s10, 2\ns_addc_u32 s5, s5, s9\n",
                .good = "s_add_u32 s4, s4, s8\ns_addc_u32 s5, s5, s9\ns_lshl_b32 s10, s10, 2\n"},
    .check_flow = find_overwritten_carry,
};

}  // namespace gfxasm::rules
