// Decodes the example of every instruction form, alone and with its modifiers, as llvm-mc encodes it.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "isa/encoding.h"
#include "isa/encoding_data.h"
#include "isa/encoding_text.h"
#include "isa/fields.h"
#include "isa/instructions.h"
#include "isa/modifier_meanings.h"
#include "isa/symbolic_operands.h"
#include "support/chip_families.h"
#include "support/llvm_mc.h"

namespace gfxasm::isa::oracle_field_examples {
namespace {

using Faults = std::vector<std::string>;

void check_cover(const std::vector<Field>& fields, size_t size_bits, Faults& faults) {
  std::vector<int> uses(size_bits);
  for (const Field& field : fields) {
    if (field.value != 0 && field.meaning.empty()) faults.push_back(field.name + " has no meaning");
    if (field.name == "unknown" || (field.name == "reserved" && field.value != 0))
      faults.emplace_back("bits of no field are set");
    for (const BitRun run : field.bits) {
      for (int bit = run.low; bit <= run.high; ++bit) ++uses.at(bit);
    }
  }
  if (std::ranges::count(uses, 1) != std::ssize(uses)) faults.emplace_back("the fields do not cover each bit once");
}

bool is_register(std::string_view operand) {
  return matches("[vsa][0-9]*,[vsa]\\[*,ttmp*,vcc*,exec*,m0,null", operand);
}

void check_operand(const std::vector<Field>& fields, size_t index, std::string_view text, std::string_view encoding,
                   Faults& faults) {
  const std::string_view operand = bare_operand(text);
  std::set<std::string_view> meanings;
  for (const Field& field : fields) {
    if (std::ranges::count(field.operands, index, &OperandLink::index) > 0) meanings.insert(field.meaning);
  }
  if (meanings.empty()) {
    const bool is_implied = (operand.starts_with("vcc") && matches("VOP[2CD]*", encoding)) || operand == "off";
    if (!is_implied) faults.push_back(formatted("{} has no field", text));
    return;
  }
  if (operand.size() != text.size() && meanings.size() < 2) faults.push_back(formatted("{} has no sign bit", text));
  const std::vector<std::string_view> registers =
      operand.starts_with('[') ? split(operand.substr(1, operand.size() - 2), ", ") : std::vector{operand};
  for (const std::string_view name : registers) {
    if (is_register(name) && !meanings.contains(name))
      faults.push_back(formatted("{} decodes as {}", name, joined(meanings, ", ")));
  }
}

Faults faults_of(const Target& target, const test::OracleLine& line) {
  const std::vector<Field> fields = decode_fields(target, line.text, line.bytes);
  const PrintedInstruction printed = split_printed(line.text);
  Faults faults;
  check_cover(fields, line.bytes.size() * 8, faults);
  for (size_t index = 0; index < printed.operands.size(); ++index) {
    check_operand(fields, index, printed.operands[index].text, encoding_name(target, line.bytes), faults);
  }
  for (const PrintedModifier& modifier : printed.modifiers) {
    // LLVM takes `clamp` on these before gfx8 and drops it, since the scalar destination has its bit.
    const bool is_dropped = modifier.name == "clamp" && printed.mnemonic.starts_with("v_div_scale") &&
                            target.generation() <= Generation::Gfx7;
    if ((field_of_modifier(fields, modifier.name) == nullptr) != is_dropped)
      faults.push_back(formatted("{} has no field", modifier.name));
  }
  return faults;
}

void check_chip(const Target& target) {
  std::vector<std::string> lines;
  std::vector<std::string> modified;
  for (const std::string_view mnemonic : mnemonics(target)) {
    for (const Form& form : find_instruction(target, mnemonic)->forms) {
      lines.push_back(form.example);
      // Modifiers that exclude each other or resize an operand make a line that LLVM refuses; most lines pass.
      std::string line = form.example;
      for (const Modifier& modifier : form.modifiers) {
        if (!modifier.is_required && modifier.group != "dpp_ctrl" && modifier.resizes.empty() &&
            modifier.excludes.empty())
          line += formatted(" {}", modifier.example);
      }
      if (line != form.example) modified.push_back(line);
    }
  }
  const size_t example_count = lines.size();
  lines.insert(lines.end(), modified.begin(), modified.end());
  const std::vector<test::OracleLine> encoded = test::llvm_mc_encode(target, lines);
  size_t checked = 0;
  for (size_t index = 0; index < lines.size(); ++index) {
    if (index >= example_count && encoded[index].bytes.empty()) continue;
    const Faults faults =
        encoded[index].bytes.empty() ? Faults{encoded[index].text} : faults_of(target, encoded[index]);
    CHECK_MESSAGE(faults.empty(), formatted("{}: {}: {}", target.id(), lines[index], joined(faults, "; ")));
    ++checked;
  }
  CHECK(checked > example_count + modified.size() / 2);
}

TEST_CASE("the fields of every example cover its bits and hold its operands") {
  for (const std::string_view chip : test::representative_chips) check_chip(test::target_named(chip));
  check_chip(test::target_named("gfx1100", 64));
}

/// As `name_of(ValueType)` spells it.
std::string type_text(ConstantType type) {
  const std::string_view format = type.format == NumberFormat::Integer ? "i"
                                  : type.format == NumberFormat::Float ? "f"
                                                                       : "bf";
  return type.is_packed ? formatted("2x{}16", format) : formatted("{}{}", format, type.bits);
}

TEST_CASE("a float constant is read in the type that LLVM gives its operand") {
  size_t checked = 0;
  for (const std::string_view chip : {"gfx700", "gfx906", "gfx950", "gfx1030", "gfx1100", "gfx1200", "gfx1250"}) {
    const Target target = test::target_named(chip);
    for (const std::string_view mnemonic : mnemonics(target)) {
      for (const Operand& operand : find_instruction(target, mnemonic)->forms[0].operands) {
        const std::string wanted(name_of(operand.type));
        if (!matches("src[012]", operand.name) || !operand.takes_inline ||
            !matches("f16,bf16,f64,2xf16,2xbf16,f32,i64", wanted))
          continue;
        const std::string found = type_text(operand_type(mnemonic, operand.name));
        // Both have the same readings.
        if (wanted == "f32" && found == "i32") continue;
        CHECK_MESSAGE(found == wanted,
                      formatted("{}: {}: {} is {} not {}", chip, mnemonic, operand.name, wanted, found));
        ++checked;
      }
    }
  }
  CHECK(checked > 1000);
}

TEST_CASE("every modifier and each of its named values has a description") {
  for (const Chip& chip : chips()) {
    const Target target = default_target(chip);
    for (const std::string_view name : modifier_names(target)) {
      CHECK_MESSAGE(describe_modifier(name, target), formatted("{}: {}", chip.name, name));
    }
  }
  std::set<std::pair<std::string_view, std::string_view>> values;
  for (const std::string_view chip : test::representative_chips) {
    const Target target = test::target_named(chip);
    for (const std::string_view mnemonic : mnemonics(target)) {
      for (const Form& form : find_instruction(target, mnemonic)->forms) {
        for (const Modifier& modifier : form.modifiers) {
          if (modifier.kind != ModifierKind::Named) continue;
          for (const ModifierValue& value : modifier.values) values.emplace(modifier.name, value.text);
        }
      }
    }
  }
  for (const std::string_view chip : test::representative_chips) {
    for (const SymbolSet set : {SymbolSet::DataFormat, SymbolSet::NumberFormat, SymbolSet::UnifiedFormat}) {
      for (const SymbolicName& symbol : symbolic_names(test::target_named(chip), set))
        values.emplace("format", symbol.name);
    }
  }
  CHECK(values.size() > 150);
  for (const auto& value : values)
    CHECK_MESSAGE(describe_modifier_value(value.first, value.second), formatted("{}:{}", value.first, value.second));
}

}  // namespace
}  // namespace gfxasm::isa::oracle_field_examples
