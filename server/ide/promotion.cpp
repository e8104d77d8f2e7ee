#include "ide/promotion.h"

#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "isa/encoding_text.h"

namespace gfxasm {
namespace {

/// The operands of a VOP1, VOP2 or VOPC instruction in LLVM's canonical spelling, by role.
struct Roles {
  std::vector<std::string_view> destinations;
  std::vector<std::string_view> sources;
  std::vector<std::string_view> modifiers;
};

std::optional<int> register_number(std::string_view operand, char file) {
  if (operand.size() < 2 || operand[0] != file) return std::nullopt;
  const size_t begin = operand[1] == '[' ? 2 : 1;
  return parse_integer(operand.substr(begin, operand.find_first_of(":.", begin) - begin));
}

/// Before gfx9, the adds and subtracts with a carry out have no `_co` in their names.
bool has_carry_out(std::string_view mnemonic, isa::Generation generation) {
  const bool adds = mnemonic.starts_with("v_add") || mnemonic.starts_with("v_sub");
  return adds && (contains(mnemonic, "_co_") ||
                  (generation < isa::Generation::Gfx9 && (contains(mnemonic, "_u32") || contains(mnemonic, "_i32"))));
}

Roles roles_in(std::string_view canonical, isa::Generation generation) {
  const std::vector<TextRange> parts = split_statement(canonical, TextRange::between(0, canonical.size()));
  const std::string_view mnemonic = parts[0].in(canonical);
  const bool writes_exec_only = mnemonic.starts_with("v_cmpx") && generation >= isa::Generation::Gfx10;
  const size_t destinations = writes_exec_only ? 0 : has_carry_out(mnemonic, generation) ? 2 : 1;
  Roles roles;
  for (size_t index = 1; index < parts.size(); ++index) {
    const bool is_modifier = index > 1 && canonical[parts[index - 1].end] != ',';
    (is_modifier             ? roles.modifiers
     : index <= destinations ? roles.destinations
                             : roles.sources)
        .push_back(parts[index].in(canonical));
  }
  return roles;
}

/// `-v1`, `|v1|` or `sext(v1)`, but not `-1`.
bool has_source_modifier(std::string_view operand) {
  return contains(operand, "|") || operand.starts_with("neg(") || operand.starts_with("sext(") ||
         (operand.starts_with('-') && !is_digit(operand[1]));
}

std::vector<Text> reasons_for(const Roles& roles, std::string_view short_form, bool has_dpp) {
  std::vector<Text> reasons;
  const auto add = [&](std::string_view before, std::string_view operand, const std::string& after) {
    reasons.push_back(Text(before).code(operand).plain(after));
  };
  if (roles.sources.size() > 1 && !has_source_modifier(roles.sources[1]) && !register_number(roles.sources[1], 'v')) {
    const std::string_view second = roles.sources[1];
    const bool is_constant = is_digit(second[0]) || second[0] == '-' || second.starts_with("lit");
    add("the second source, ", second,
        formatted(", is {}, and {} takes only a VGPR there",
                  register_number(second, 's') ? "an SGPR"
                  : is_constant                ? "a constant"
                                               : "a scalar value",
                  short_form));
  }
  if (!roles.destinations.empty() && (short_form == "VOPC" || roles.destinations.size() == 2) &&
      !isa::is_vcc(roles.destinations.back())) {
    add("the lane mask goes to ", roles.destinations.back(), formatted(", and {} writes only VCC", short_form));
  }
  if (roles.sources.size() > 2 && !isa::is_vcc(roles.sources[2])) {
    add("the lane mask comes from ", roles.sources[2], formatted(", and {} reads only VCC", short_form));
  }
  for (const std::string_view source : roles.sources) {
    if (!has_dpp && has_source_modifier(source))
      add("", source, formatted(" has a source modifier, for which {} has no bits", short_form));
  }
  for (const std::string_view modifier : roles.modifiers) {
    const std::string_view name = word_from(modifier, 0).in(modifier);
    const bool follows_from_suffix =
        name == "op_sel" && std::ranges::any_of(roles.sources, [](auto source) { return contains(source, "."); });
    if (name == "clamp" || name == "mul" || name == "div" || name == "byte_sel" ||
        (name == "op_sel" && !follows_from_suffix)) {
      add(formatted("{} has no bits for ", short_form), modifier, "");
    }
  }
  for (const auto& operands : {roles.destinations, roles.sources}) {
    for (const std::string_view operand : operands) {
      if (reasons.empty() && register_number(operand, 'v') >= 128) {
        add("", operand, formatted(" is past v127, the last that a 16-bit operand of {} can name", short_form));
      }
    }
  }
  return reasons;
}

}  // namespace

std::optional<Text> explain_promotion(const EncodedInstruction& instruction) {
  const std::string_view mnemonic = word_from(instruction.canonical, 0).in(instruction.canonical);
  const std::string written = lower_case(word_from(instruction.written, 0).in(instruction.written));
  if (!contains(mnemonic, "_e64") || written.empty() || contains(written, "_e64")) return std::nullopt;
  const Roles roles = roles_in(instruction.canonical, instruction.target.generation());
  const std::string_view short_form = mnemonic.starts_with("v_cmp") ? "VOPC"
                                      : roles.sources.size() > 1    ? "VOP2"
                                                                    : "VOP1";
  const std::vector<Text> reasons = reasons_for(roles, short_form, mnemonic.ends_with("_dpp"));
  // LLVM also prints `_e64` for a few instructions that have no short form on this target.
  if (reasons.empty()) return std::nullopt;

  Text text("It was promoted to VOP3, so it takes ");
  text.plain(formatted("{} bytes rather than {}: ", instruction.bytes.size(), instruction.bytes.size() - 4));
  for (const Text& reason : reasons) text.append(reason).plain(&reason == &reasons.back() ? "." : "; ");
  return text;
}

}  // namespace gfxasm
