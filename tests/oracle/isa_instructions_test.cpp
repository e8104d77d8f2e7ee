// Holds the generated instructions and modifiers to llvm-mc, which shares no code with the generator's way of asking.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <random>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "isa/instructions.h"
#include "isa/target_set.h"
#include "support/llvm_mc.h"

namespace gfxasm::test::oracle_isa_instructions {
namespace {

using isa::Form;
using isa::Instruction;
using isa::Modifier;
using isa::Operand;

bool is_second_half(const Form& form) {
  return form.kind == isa::FormKind::VopdY || form.kind == isa::FormKind::Vopd3Y;
}

/// The example of a form in parts, so that one can be changed.
class Variation {
 public:
  Variation(const Instruction& instruction, const Form& form) : form_(&form) {
    std::string_view text = form.example;
    const size_t joint = text.find(" :: ");
    if (is_second_half(form)) {
      before_ = text.substr(0, joint + 4);
      text.remove_prefix(joint + 4);
    } else if (form.is_vopd()) {
      after_ = text.substr(joint);
      text = text.substr(0, joint);
    }
    for (const TextRange part : split_statement(text, {0, static_cast<Offset>(text.size())})) {
      const std::string word(text.substr(part.begin, part.end - part.begin));
      (instruction.find_modifier(name_in(word)) != nullptr ? modifiers_ : words_).push_back(word);
    }
  }

  const std::string& operand(size_t index) const { return words_.at(index + 1); }

  Variation with_operand(size_t index, const std::string& text) const {
    Variation result = *this;
    result.words_.at(index + 1) = text;
    return result;
  }

  /// Puts it where the database says, in place of any that it stands in for.
  Variation with_modifier(const std::string& text) const {
    Variation result = *this;
    const Modifier* const added = form_->find_modifier(name_in(text));
    std::erase_if(result.modifiers_, [&](const std::string& other) {
      const Modifier* const present = form_->find_modifier(name_in(other));
      return added != nullptr && (present == added || (!added->group.empty() && present->group == added->group));
    });
    result.modifiers_.push_back(text);
    if (added == nullptr) return result;
    std::ranges::sort(result.modifiers_, {},
                      [&](const std::string& word) { return form_->find_modifier(name_in(word)); });
    return result;
  }

  /// The same with the last modifier moved to the front.
  Variation rotated() const {
    Variation result = *this;
    std::ranges::rotate(result.modifiers_, result.modifiers_.end() - 1);
    return result;
  }

  std::string text() const {
    std::string line = before_ + words_[0];
    for (size_t index = 1; index < words_.size(); ++index) {
      const bool follows_target = index == 2 && form_->operands[0].kind == isa::OperandKind::ExportTarget;
      line += (index == 1 || follows_target ? " " : ", ") + words_[index];
    }
    return line + " " + joined(modifiers_, " ") + after_;
  }

 private:
  static std::string_view name_in(std::string_view word) { return word.substr(0, word.find(':')); }

  const Form* form_;
  std::string before_;
  std::string after_;
  std::vector<std::string> words_;
  std::vector<std::string> modifiers_;
};

/// Claims about lines, which one run of llvm-mc settles.
class Claims {
 public:
  void one_assembles(const std::vector<std::string>& lines) { add(lines, true); }
  void none_assembles(const std::vector<std::string>& lines) { add(lines, false); }

  void check(const isa::Target& target) const {
    const std::vector<OracleLine> results = llvm_mc_encode(target, lines_);
    std::vector<std::string> wrong;
    for (const Claim& claim : claims_) {
      const bool assembles = std::any_of(results.begin() + claim.begin, results.begin() + claim.end,
                                         [](const OracleLine& line) { return !line.bytes.empty(); });
      if (assembles == claim.should_assemble) continue;
      wrong.push_back(lines_[claim.begin] + "  ; " + (assembles ? "assembles" : results[claim.begin].text));
    }
    CHECK(claims_.size() > 100);
    CHECK_MESSAGE(wrong.empty(), formatted("{} wave{}:\n{}", target.id(), target.wave_size, joined(wrong, "\n")));
  }

 private:
  struct Claim {
    size_t begin;
    size_t end;
    bool should_assemble;
  };

  void add(const std::vector<std::string>& lines, bool should_assemble) {
    claims_.push_back({lines_.size(), lines_.size() + lines.size(), should_assemble});
    lines_.insert(lines_.end(), lines.begin(), lines.end());
  }

  std::vector<std::string> lines_;
  std::vector<Claim> claims_;
};

std::string register_text(char file, int first, int bits) {
  if (bits <= 32) return formatted("{}{}{}", file, first, bits == 16 && file == 'v' ? ".l" : "");
  return formatted("{}[{}:{}]", file, first, first + bits / 32 - 1);
}

std::string resized_text(const Operand& operand, int bits) {
  if (!operand.needs_list || bits == 32) return register_text('v', 128, bits);
  const int entries = std::min(bits / 32, operand.list_limit);
  std::string text = "[";
  for (int entry = 1; entry < entries; ++entry) text += formatted("v{}, ", 128 + entry);
  return text + register_text('v', 160, bits - 32 * (entries - 1)) + "]";
}

/// The line with the modifier. If that resizes an operand, with `bits` for its width, or with each width if that is 0.
std::vector<std::string> lines_with(const Variation& example, const Form& form, const Modifier& modifier,
                                    const std::string& text, int bits) {
  Variation line = example.with_modifier(text);
  if (text.ends_with("_BYPASS")) line = line.with_modifier("scope:SCOPE_SYS");
  const Operand* const operand = form.find_operand(modifier.resizes);
  if (operand == nullptr) return {line.text()};
  std::vector<std::string> lines;
  for (const int width : bits == 0 ? operand->widths_bits : std::vector{bits}) {
    lines.push_back(line.with_operand(operand - form.operands.data(), resized_text(*operand, width)).text());
  }
  return lines;
}

void claim_listed(Claims& claims, const Variation& example, const Form& form, const Modifier& modifier) {
  const auto with_value = [&](const auto& value, int bits = 0) {
    return lines_with(example, form, modifier, formatted("{}:{}", modifier.name, value), bits);
  };
  claims.one_assembles(lines_with(example, form, modifier, std::string(modifier.example), 0));
  for (const isa::ModifierValue& value : modifier.values)
    claims.one_assembles(with_value(value.text, value.operand_bits));
  if (!modifier.default_value.empty()) claims.one_assembles(with_value(modifier.default_value));
  if (modifier.kind != isa::ModifierKind::Integer || !modifier.values.empty()) return;
  claims.one_assembles(with_value(modifier.range->min));
  claims.one_assembles(with_value(modifier.range->max));
  const std::vector<std::string> beyond = with_value(modifier.range->max + 1);
  modifier.range->is_cut ? claims.one_assembles(beyond) : claims.none_assembles(beyond);
}

void claim_order(Claims& claims, const Variation& example, const Form& form, std::mt19937& random) {
  if (form.modifiers.empty()) return;
  const Modifier& first = form.modifiers[random() % form.modifiers.size()];
  const Modifier& second = form.modifiers[random() % form.modifiers.size()];
  if (!first.resizes.empty() || !second.resizes.empty()) return;
  const std::string line =
      example.with_modifier(std::string(first.example)).with_modifier(std::string(second.example)).text();
  std::ranges::count(first.excludes, second.name) > 0 ? claims.none_assembles({line}) : claims.one_assembles({line});
}

/// A spelling of each modifier of any generation, with a value that changes nothing where it has one.
const std::map<std::string_view, std::string>& modifier_samples() {
  static const auto samples = [] {
    std::map<std::string_view, std::string> result;
    for (const char* chip : {"gfx700", "gfx900", "gfx90a", "gfx950", "gfx1030", "gfx1100", "gfx1200", "gfx1250"}) {
      const isa::Target target = target_named(chip);
      for (const std::string_view mnemonic : isa::mnemonics(target)) {
        for (const Form& form : isa::find_instruction(target, mnemonic)->forms) {
          for (const Modifier& modifier : form.modifiers) {
            result.try_emplace(modifier.name, modifier.default_value.empty()
                                                  ? std::string(modifier.example)
                                                  : formatted("{}:{}", modifier.name, modifier.default_value));
          }
        }
      }
    }
    return result;
  }();
  return samples;
}

/// A modifier that one form lacks may select another form, so only those that no form of that kind has are tried.
void claim_withheld(Claims& claims, const Variation& example, const Instruction& instruction, const Form& form) {
  // LLVM reads a word after these as a symbol in an operand.
  const auto swallows_words = [](const Operand& operand) { return operand.is_optional && operand.range; };
  if (std::ranges::any_of(form.operands, swallows_words)) return;
  const bool is_forced = !isa::split_mnemonic(split(form.example, " ")[0]).suffix.empty();
  for (const auto& sample : modifier_samples()) {
    const auto offers = [&](const Form& other) {
      return (!is_forced || other.suffixes == form.suffixes) && other.find_modifier(sample.first) != nullptr;
    };
    if (std::ranges::any_of(instruction.forms, offers)) continue;
    const Variation line = example.with_modifier(sample.second);
    claims.none_assembles({line.text(), line.rotated().text()});
  }
}

void claim_operand(Claims& claims, const Variation& example, const Form& form, size_t index) {
  const Operand& operand = form.operands[index];
  if (operand.kind != isa::OperandKind::Register || example.operand(index).starts_with('[') || form.is_vopd()) return;
  const auto line_with = [&](const std::string& text) { return example.with_operand(index, text).text(); };
  if (operand.takes_vgpr) {
    claims.one_assembles({line_with(register_text('v', 100 + operand.vector_alignment, operand.bits))});
    if (operand.vector_alignment == 2) claims.none_assembles({line_with(register_text('v', 101, operand.bits))});
    const std::string high = line_with(register_text('v', 128, operand.bits));
    if (operand.last_vgpr == 255) claims.one_assembles({high});
    if (operand.last_vgpr == 127 && contains(high, "_e32 ")) claims.none_assembles({high});
  }
  if (operand.takes_agpr && !operand.shares_file)
    claims.one_assembles({line_with(register_text('a', 100, operand.bits))});
  if (operand.takes_sgpr)
    claims.one_assembles({line_with(register_text('s', 40 + operand.scalar_alignment, operand.bits))});
  if (operand.takes_inline) claims.one_assembles({line_with("2")});
  if (operand.takes_literal) claims.one_assembles({line_with("0x3039")});
  if (operand.takes_neg) claims.one_assembles({line_with("-" + example.operand(index))});
}

}  // namespace

TEST_CASE("every example of the ISA database assembles on each of its targets") {
  for (const isa::Target& target : isa::all_targets()) {
    std::vector<std::string> lines;
    std::vector<std::pair<std::string_view, const Form*>> owners;
    for (const std::string_view mnemonic : isa::mnemonics(target)) {
      for (const Form& form : isa::find_instruction(target, mnemonic)->forms) {
        lines.push_back(form.example);
        owners.emplace_back(mnemonic, &form);
      }
    }
    REQUIRE(lines.size() > 1000);
    const std::vector<OracleLine> results = llvm_mc_encode(target, lines);
    std::string wrong;
    for (size_t index = 0; index < lines.size(); ++index) {
      const auto& [mnemonic, form] = owners[index];
      if (std::ssize(results[index].bytes) == form->size_bytes && contains(results[index].text, mnemonic)) continue;
      wrong += lines[index] + "  ; " + results[index].text + "\n";
    }
    CHECK_MESSAGE(wrong.empty(), formatted("{} wave{}:\n{}", target.id(), target.wave_size, wrong));
  }
}

TEST_CASE("a target lists a name if and only if llvm-mc knows it there") {
  const std::vector<std::string_view> names = isa::all_mnemonics();
  REQUIRE(names.size() > 2400);
  for (const char* chip :
       {"gfx602", "gfx705", "gfx803", "gfx90c", "gfx950", "gfx1012", "gfx1035", "gfx1153", "gfx1201", "gfx1251"}) {
    const isa::Target target = target_named(chip);
    const std::vector<OracleLine> results = llvm_mc_encode(target, {names.begin(), names.end()});
    std::string wrong;
    for (size_t index = 0; index < names.size(); ++index) {
      const bool is_known = !contains(results[index].text, "not supported on this GPU") &&
                            !contains(results[index].text, "invalid instruction");
      // What can only be the second half of a pair cannot start a line.
      const auto starts_line = [](const Form& form) { return !is_second_half(form); };
      const Instruction* const instruction = isa::find_instruction(target, names[index]);
      if (is_known != (instruction != nullptr && std::ranges::any_of(instruction->forms, starts_line)))
        wrong += formatted(" {}", names[index]);
    }
    CHECK_MESSAGE(wrong.empty(), formatted("{}:{}", chip, wrong));
  }
}

TEST_CASE("a sweep finds that what the ISA database offers assembles and what it withholds does not") {
  REQUIRE(modifier_samples().size() == isa::modifier_names().size());
  const char* const wanted = std::getenv("GFXASM_SWEEP_FORMS");
  const std::int64_t forms_per_target = parse_integer(wanted == nullptr ? "" : wanted).value_or(12);
  std::mt19937 random(2203);  // NOLINT(bugprone-random-generator-seed)
  for (const isa::Target& target : isa::all_targets()) {
    const std::vector<std::string_view>& mnemonics = isa::mnemonics(target);
    Claims claims;
    for (std::int64_t count = 0; count < forms_per_target; ++count) {
      const Instruction& instruction = *isa::find_instruction(target, mnemonics[random() % mnemonics.size()]);
      const Form& form = instruction.forms[random() % instruction.forms.size()];
      const Variation example(instruction, form);
      for (const Modifier& modifier : form.modifiers) claim_listed(claims, example, form, modifier);
      for (size_t index = 0; index < form.operands.size(); ++index) claim_operand(claims, example, form, index);
      claim_order(claims, example, form, random);
      claim_withheld(claims, example, instruction, form);
    }
    claims.check(target);
  }
}

}  // namespace gfxasm::test::oracle_isa_instructions
