#include "ide/written_parts.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "isa/encoding_text.h"
#include "isa/form_traits.h"
#include "isa/instructions.h"

namespace gfxasm {
namespace {

/// LLVM spells these operands as any number of terms, however many were written.
bool has_one_operand_of_terms(const isa::Instruction* instruction) {
  if (instruction == nullptr || instruction->forms[0].operands.size() != 1) return false;
  return isa::is_made_of_calls(instruction->forms[0].operands[0]);
}

class HalfMatcher {
 public:
  HalfMatcher(const EncodedInstruction& encoded, const isa::PrintedInstruction& printed, int half)
      : written_(encoded.written),
        printed_(printed),
        instruction_(isa::find_instruction(encoded.target, half == 0 ? printed.mnemonic : printed.second_mnemonic)) {
    for (size_t index = 0; index < printed.operands.size(); ++index) {
      if (printed.operands[index].half == half) canonical_.push_back(index);
    }
  }

  /// `parts` are those after the mnemonic.
  void match(std::span<WrittenPart> parts) const {
    std::vector<WrittenPart*> operands;
    for (WrittenPart& part : parts) {
      part.modifier = modifier_in(part, parts);
      if (part.modifier.empty()) {
        operands.push_back(&part);
      } else {
        part.role = PartRole::Modifier;
      }
    }
    match_operands(operands);
  }

 private:
  std::string_view text_of(const WrittenPart& part) const { return part.range.in(written_); }

  std::string modifier_in(const WrittenPart& part, std::span<const WrittenPart> all) const {
    const std::string_view text = text_of(part);
    const std::string_view word = word_from(text, 0).in(text);
    if (word.size() < text.size())
      return std::string(trimmed(text.substr(word.size())).starts_with(':') ? word : std::string_view());
    // A symbol may be called `high` or `clamp`. The flag is the last of that name, and LLVM prints it.
    const bool is_last = std::ranges::none_of(
        all, [&](const WrittenPart& other) { return other.range > part.range && text_of(other) == word; });
    if (is_last && std::ranges::count(printed_.modifiers, word, &isa::PrintedModifier::name) > 0)
      return std::string(word);
    const isa::Modifier* const negated =
        instruction_ != nullptr && word.starts_with("no") ? instruction_->find_modifier(word.substr(2)) : nullptr;
    return std::string(negated != nullptr && negated->is_negatable ? negated->name : std::string_view());
  }

  /// The user may leave out `vcc` anywhere, and other operands at the end.
  void match_operands(const std::vector<WrittenPart*>& operands) const {
    if (has_one_operand_of_terms(instruction_) && !operands.empty() && !canonical_.empty()) {
      operands[0]->role = PartRole::Operand;
      operands[0]->range.end = operands.back()->range.end;
      operands[0]->is_all_operands = true;
      return;
    }
    size_t next = 0;
    for (size_t place = 0; place < operands.size(); ++place) {
      while (canonical_.size() > next + operands.size() - place &&
             isa::is_vcc(printed_.operands[canonical_[next]].text) && !isa::is_vcc(text_of(*operands[place]))) {
        ++next;
      }
      if (next >= canonical_.size()) return;
      operands[place]->role = PartRole::Operand;
      operands[place]->operand = canonical_[next++];
    }
  }

  std::string_view written_;
  const isa::PrintedInstruction& printed_;
  const isa::Instruction* instruction_;
  /// The indexes of this half's operands.
  std::vector<size_t> canonical_;
};

}  // namespace

std::vector<WrittenPart> written_parts(const EncodedInstruction& instruction) {
  const std::string_view text = instruction.written;
  std::vector<WrittenPart> parts;
  for (const TextRange range : split_statement(text, scan_statement(text, 0).range)) parts.push_back({.range = range});
  const isa::PrintedInstruction printed = isa::split_printed(instruction.canonical);
  auto first = parts.begin();
  for (int half = 0; first != parts.end(); ++half) {
    const auto end =
        std::find_if(first + 1, parts.end(), [&](const auto& part) { return part.range.in(text) == "::"; });
    first->role = PartRole::Mnemonic;
    for (auto part = first; part != end; ++part) part->mnemonic = first->range.in(text);
    HalfMatcher(instruction, printed, half).match({first + 1, end});
    first = end == parts.end() ? end : end + 1;
  }
  return parts;
}

}  // namespace gfxasm
