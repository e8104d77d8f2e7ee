#include "lint/cut_operands.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <map>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "diagnose/fix_check.h"
#include "isa/instructions.h"
#include "isa/wait_counts.h"
#include "lint/written_forms.h"
#include "program/expression.h"

namespace gfxasm {
namespace {

/// A field that takes the low bits of whatever it is given.
struct Field {
  int width = 0;
  /// The encoding has more bits, which the hardware does not read.
  bool is_cut_by_hardware = false;

  std::int64_t max() const { return (std::int64_t{1} << width) - 1; }
  /// A negative value is meant as a pattern of bits, as in `row_mask:-1` and `bitop3:~0xf0`.
  bool holds(std::int64_t value) const { return value >= -max() - 1 && value <= max(); }
};

/// What one mnemonic cuts.
struct Fields {
  std::map<std::string_view, Field> by_modifier;
  std::map<size_t, Field> by_operand;
};

template <typename Key>
void widen(std::map<Key, Field>& fields, Key key, const std::optional<isa::ValueRange>& range) {
  if (!range || !range->is_cut) return;
  Field& field = fields[key];
  field.width = std::max<int>(field.width, std::bit_width(static_cast<std::uint64_t>(range->max)));
}

/// The bits of a count that the hardware reads (RDNA3 and RDNA4 ISA, the S_NOP and S_WAIT instructions).
std::optional<int> count_width(const isa::Target& target, std::string_view mnemonic) {
  if (mnemonic == "s_nop") return isa::nop_count_bits(target.generation());
  const std::vector<isa::Counter> counters = isa::counters_of(*target.chip, mnemonic);
  const std::optional<int> limit = counters.size() == 1 ? isa::counter_limit(*target.chip, counters[0]) : std::nullopt;
  return limit ? std::optional<int>(std::bit_width(static_cast<unsigned>(*limit))) : std::nullopt;
}

Fields fields_of(const isa::Target& target, std::string_view mnemonic) {
  Fields fields;
  const isa::ResolvedMnemonic resolved = isa::resolve_mnemonic(target, mnemonic);
  for (const isa::Form* const form : resolved.forms) {
    for (const isa::Modifier& modifier : form->modifiers) widen(fields.by_modifier, modifier.name, modifier.range);
    for (size_t index = 0; index < form->operands.size(); ++index)
      widen(fields.by_operand, index, form->operands[index].range);
    if (const std::optional<int> width = count_width(target, resolved.instruction->mnemonic))
      fields.by_operand[form->operands.size() - 1] = {*width, true};
  }
  // The database gives the masks that an instruction accepts, which for atomics are fewer than the field holds.
  if (const auto dmask = fields.by_modifier.find("dmask"); dmask != fields.by_modifier.end()) dmask->second.width = 4;
  return fields;
}

std::optional<double> parse_float(std::string_view text) {
  const std::string terminated(text);
  char* end = nullptr;
  const double value = std::strtod(terminated.c_str(), &end);
  const bool has_digit = std::ranges::any_of(text, is_digit);
  return has_digit && *end == '\0' && !parse_integer(text) ? std::optional(value) : std::nullopt;
}

class Search {
 public:
  explicit Search(Inquiry& inquiry) : inquiry_(inquiry), program_(inquiry.program) {}

  std::vector<Finding> run() {
    for (const WrittenForm& written : written_forms(program_)) {
      for (size_t index = 0; index < written.operands.size(); ++index) check_operand(written, index);
    }
    keep_fixes_that_assemble(inquiry_, findings_);
    return on_every_statement(program_, findings_);
  }

 private:
  const Fields& fields_for(const WrittenForm& written) {
    const auto [entry, is_new] = fields_by_mnemonic_.try_emplace(written.mnemonic());
    if (is_new) entry->second = fields_of(program_.target, written.mnemonic());
    return entry->second;
  }

  std::optional<std::int64_t> value_of(const WrittenForm& written, TextRange range) {
    return evaluate(program_, inquiry_.uses, written.place_of(range));
  }

  void check_operand(const WrittenForm& written, size_t index) {
    const Operand& operand = written.operands[index];
    if (operand.registers.file != RegisterFile::None) return check_register_range(written, operand);
    if (const std::optional<WrittenModifier> modifier = written.modifier_in(operand)) {
      if (written.text[modifier->value.begin] == '[') return;
      const auto& fields = fields_for(written).by_modifier;
      if (const auto field = fields.find(modifier->name); field != fields.end())
        check_value(written, modifier->whole, modifier->value, modifier->name, field->second);
    } else if (written.text[0] == 's' || written.text[0] == 'S') {
      // Only scalar instructions have operands that are plain numbers.
      const auto& fields = fields_for(written).by_operand;
      if (const auto field = fields.find(index); field != fields.end())
        check_value(written, operand.range, operand.range, written.mnemonic(), field->second);
    }
  }

  void check_value(const WrittenForm& written, TextRange whole, TextRange range, std::string_view name, Field field) {
    const std::optional<std::int64_t> value = value_of(written, range);
    if (!value) return check_float(written, range, name, field);
    if (constexpr Field immediate{16}; field.is_cut_by_hardware && !immediate.holds(*value)) field = immediate;
    const std::int64_t kept = *value & field.max();
    // A count with all its bits set is the usual way to ask for no wait.
    const bool is_all_ones =
        field.is_cut_by_hardware && std::has_single_bit(static_cast<std::uint64_t>(*value) + 1) && name != "s_nop";
    if (field.holds(*value) || is_all_ones) return;
    findings_.push_back(written.finding_at(
        whole, formatted("{} does not fit the {}-bit field of '{}' (0 to {}), so {} {}", *value, field.width, name,
                         field.max(), field.is_cut_by_hardware ? "it acts as" : "it is encoded as", kept)));
    // The bytes hold what was written, and shipped code asks for a long pause in this way.
    if (field.is_cut_by_hardware) findings_.back().severity = Severity::Info;
  }

  void check_float(const WrittenForm& written, TextRange range, std::string_view name, Field field) {
    const std::optional<double> value = parse_float(range.in(written.text));
    if (!value || *value == 0) return;
    Finding& finding = findings_.emplace_back(written.finding_at(
        range, formatted("'{}' takes an integer, so the float {} is cut to the low bits of a double, which are {}",
                         name, range.in(written.text), std::bit_cast<std::int64_t>(*value) & field.max())));
    if (*value == std::floor(*value) && *value > 0 && *value <= static_cast<double>(field.max()))
      finding.fixes.push_back(rewriting(finding.place, std::to_string(static_cast<std::int64_t>(*value))));
  }

  /// LLVM counts a range's width in bits, in 32 bits.
  void check_register_range(const WrittenForm& written, const Operand& operand) {
    const std::string_view text = operand.range.in(written.text);
    const size_t colon = text.find(':');
    if (colon == std::string_view::npos) return;
    const size_t open = text.rfind('[', colon);
    const size_t close = text.find(']', colon);
    if (open == std::string_view::npos || close == std::string_view::npos || text.starts_with('[')) return;
    const TextRange first = TextRange::between(open + 1, colon);
    const TextRange last = TextRange::between(colon + 1, close);
    const bool is_short_step = last.in(text).starts_with(first.in(text)) && last.size() <= first.size() + 2;
    const std::optional<std::int64_t> number =
        is_short_step ? std::nullopt : value_of(written, last.shifted(operand.range.begin));
    if (!number || *number < std::int64_t{1} << 27) return;
    findings_.push_back(written.finding_at(
        operand.range, formatted("this range ends at register {}, which wraps around, so it is encoded as {}", *number,
                                 name_of(operand.registers))));
  }

  Inquiry& inquiry_;
  const Program& program_;
  std::map<std::string_view, Fields> fields_by_mnemonic_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> find_cut_operands(Inquiry& inquiry) {
  return Search(inquiry).run();
}

}  // namespace gfxasm
