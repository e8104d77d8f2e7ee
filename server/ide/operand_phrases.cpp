#include "ide/operand_phrases.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "ide/reference_topic.h"
#include "isa/form_traits.h"

namespace gfxasm {
namespace {

/// "2", "1 to 4", "8, 12 or 16"; empty for one register.
std::string count_text(const isa::Operand& operand) {
  std::vector<int> counts;
  counts.reserve(operand.widths_bits.size());
  for (const int bits : operand.widths_bits) counts.push_back((bits + 31) / 32);
  std::ranges::sort(counts);
  if (counts.size() < 2) return operand.register_count() > 1 ? std::to_string(operand.register_count()) : "";
  if (counts.size() > 3) return formatted("{} to {}", counts.front(), counts.back());
  std::vector<std::string> texts(counts.size());
  std::ranges::transform(counts, texts.begin(), [](int count) { return std::to_string(count); });
  return listed(texts, "or");
}

std::string alignment_text(int alignment) {
  return alignment > 1 ? formatted(" (aligned to {})", alignment) : "";
}

std::string registers_that_fit(const isa::Operand& operand) {
  const std::string count = count_text(operand);
  std::vector<std::string> choices;
  const auto of_file = [&](std::string_view file) {
    return count.empty() ? std::string(file) : formatted("{} {}s", count, file);
  };
  if (operand.takes_vgpr) choices.push_back(of_file(operand.bits == 16 ? "VGPR half" : "VGPR"));
  if (operand.takes_agpr) choices.push_back(operand.takes_vgpr && !count.empty() ? "AGPRs" : of_file("AGPR"));
  if (!choices.empty()) choices.back() += alignment_text(operand.vector_alignment);
  if (operand.takes_sgpr) choices.push_back(of_file("SGPR") + alignment_text(operand.scalar_alignment));
  if (choices.empty()) {
    for (const std::string_view name : operand.special_registers) choices.push_back(formatted("`{}`", name));
  }
  if (!operand.token.empty()) choices.push_back(formatted("`{}`", operand.token));
  if (operand.takes_inline || operand.takes_literal)
    choices.emplace_back(operand.takes_literal ? "any constant" : "inline constant");
  if (isa::takes_sgpr_as_low_half(operand))
    return listed(choices, "or") + "; or 2 SGPRs, if its entries in `op_sel` and `op_sel_hi` are 0";
  return listed(choices, "or") + (operand.list_limit > 0 ? ", or a list such as `[v0, v4]`" : "");
}

}  // namespace

std::string what_fits(const isa::Operand& operand) {
  using enum isa::OperandKind;
  switch (operand.kind) {
    case Register: return registers_that_fit(operand);
    case Token: return formatted("`{}`", operand.token);
    case Integer: return operand.range ? range_text(*operand.range) : "an integer";
    case Literal: return "a constant, always a literal";
    case Label: return "a label";
    case HardwareRegister: return "`hwreg(NAME, OFFSET, BITS)` or a number";
    case Message: return "`sendmsg(...)` or a number";
    case WaitCounters: return "counters such as `vmcnt(0)`, or a number";
    case DependencyCounters: return "counters such as `depctr_va_vdst(0)`, or a number";
    case AluDelay: return "`instid0(...)`, `instskip(...)` and `instid1(...)`, or a number";
    case GprIndexMode: return "`gpr_idx(...)` or a number";
    case Version: return "a `UC_VERSION_` name or a number";
    case ExportTarget: return "an export target such as `mrt0`";
    case Attribute: return "an attribute such as `attr0.x`";
    case InterpolationSlot: return "`p10`, `p20` or `p0`";
  }
  return {};
}

std::string role_of(const isa::Operand& operand) {
  std::vector<std::string_view> words;
  if (operand.role != isa::OperandRole::Read)
    words.emplace_back(operand.role == isa::OperandRole::Both ? "read and written" : "written");
  if (operand.is_lane_mask) words.emplace_back("lane mask");
  if (operand.is_optional) words.emplace_back("optional");
  return joined(words, ", ");
}

std::string_view purpose_of(const isa::Operand& operand, std::string_view mnemonic) {
  const std::string_view name = operand.name;
  const bool is_buffer = contains(mnemonic, "buffer");
  if (name == "srsrc" || name == "rsrc" || name == "sbase") {
    return is_buffer ? "the buffer's descriptor" : name == "sbase" ? "the base address" : "the resource's descriptor";
  }
  if (name == "ssamp" || name == "samp") return "the sampler's descriptor";
  if (name == "soffset") return "a byte offset, the same for all lanes";
  if (name == "saddr") return "the part of the address that all lanes share";
  if (name != "vaddr" || mnemonic.starts_with("image")) return {};
  return is_buffer ? "each lane's index or offset" : "each lane's part of the address";
}

std::string syntax_of(std::string_view mnemonic, const isa::Form& form) {
  std::string text(mnemonic);
  std::string_view separator = " ";
  for (const isa::Operand& operand : form.operands) {
    text.append(separator).append(isa::placeholder_of(operand));
    separator = operand.kind == isa::OperandKind::ExportTarget ? " " : ", ";
  }
  return text;
}

}  // namespace gfxasm
