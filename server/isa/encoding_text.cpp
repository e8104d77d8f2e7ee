#include "isa/encoding_text.h"

#include "base/lexical.h"
#include "base/strings.h"
#include "isa/encoding_data.h"

namespace gfxasm::isa {
namespace {

std::string_view without_encoding_suffixes(std::string_view mnemonic) {
  for (const std::string_view suffix : {"_dpp", "_sdwa", "_e32", "_e64"}) {
    if (mnemonic.ends_with(suffix)) mnemonic.remove_suffix(suffix.size());
  }
  return mnemonic;
}

/// LLVM puts a comma before each operand but the first, and none before a modifier. So a bare word is in doubt only
/// right after the mnemonic, and after the target of an export.
bool is_modifier(std::string_view part, std::string_view mnemonic, size_t operands_before) {
  const std::string_view word = word_from(part, 0).in(part);
  if (word.size() < part.size()) return !word.empty() && part[word.size()] == ':';
  if (operands_before == 0)
    return matches("glc,slc,dlc,scc,sc0,sc1,nt,nv,gds,row_*mirror", word) && !contains(mnemonic, "branch");
  return operands_before > 1 || !matches("exp,export", mnemonic);
}

}  // namespace

PrintedInstruction split_printed(std::string_view canonical_text) {
  PrintedInstruction result;
  int half = 0;
  size_t operands_of_first_half = 0;
  Offset previous_end = 0;
  for (const TextRange range : split_statement(canonical_text, scan_statement(canonical_text, 0).range)) {
    const std::string_view part = range.in(canonical_text);
    const bool follows_comma = contains(TextRange{previous_end, range.begin}.in(canonical_text), ",");
    previous_end = range.end;
    std::string_view& mnemonic = half == 0 ? result.mnemonic : result.second_mnemonic;
    if (part == "::") {
      half = 1;
      operands_of_first_half = result.operands.size();
    } else if (mnemonic.empty()) {
      mnemonic = without_encoding_suffixes(part);
    } else if (!follows_comma && is_modifier(part, mnemonic, result.operands.size() - operands_of_first_half)) {
      result.modifiers.push_back({.name = word_from(part, 0).in(part), .text = part});
    } else {
      result.operands.push_back({.text = part, .half = half});
    }
  }
  return result;
}

std::string_view bare_operand(std::string_view operand) {
  for (const std::string_view opening : {"-", "neg(", "|", "abs(", "sext("}) {
    if (!operand.starts_with(opening) || operand.size() <= opening.size()) continue;
    if (opening == "-" && is_digit(operand[1])) continue;
    operand.remove_prefix(opening.size());
    if (opening != "-") operand.remove_suffix(1);
  }
  return operand;
}

int register_count(std::string_view operand) {
  const std::vector<std::string_view> parts = split(bare_operand(operand), "[:]");
  if (parts.size() != 3) return 1;
  const std::int64_t first = parse_integer(parts[1]).value_or(0);
  const std::int64_t last = parse_integer(parts[2]).value_or(0);
  return 0 <= first && first <= last && last < 2048 ? static_cast<int>(last - first + 1) : 1;
}

}  // namespace gfxasm::isa
