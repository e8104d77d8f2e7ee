// Holds the symbolic operands, registers, directives and metadata keys of the ISA database to llvm-mc.
#include <doctest/doctest.h>

#include <map>

#include "base/format.h"
#include "base/strings.h"
#include "isa/directives.h"
#include "isa/metadata_keys.h"
#include "isa/register_names.h"
#include "isa/symbolic_operands.h"
#include "isa/target_set.h"
#include "support/llvm_mc.h"
#include "support/process.h"

namespace gfxasm::test::oracle_isa_names {
namespace {

using isa::MetadataKey;
using isa::MetadataLevel;
using isa::SymbolSet;

std::string errors_of(const isa::Target& target, const std::string& source) {
  return run(llvm_mc_command(target), {.input = source}).errors;
}

std::string valid_value(const MetadataKey& key) {
  using enum isa::MetadataType;
  if (!key.values.empty()) return std::string(key.values[0]);
  if (key.type == Integers) return key.length == 2 ? "[1, 2]" : "[1, 2, 3]";
  return std::map<isa::MetadataType, std::string>{
      {Integer, "8"}, {Boolean, "true"}, {String, "k"}, {Strings, "[a]"}}[key.type];
}

/// Every key with a valid value, but `changed` with `value`, or left out if that is empty.
std::string metadata_map(MetadataLevel level, const MetadataKey* changed, const std::string& value) {
  std::vector<std::string> entries;
  for (const MetadataKey& key : isa::metadata_keys(level)) {
    std::string text = valid_value(key);
    if (key.type == isa::MetadataType::Maps) {
      const MetadataLevel inner = level == MetadataLevel::Root ? MetadataLevel::Kernel : MetadataLevel::Argument;
      text = "[" + metadata_map(inner, changed, value) + "]";
    }
    if (&key == changed) text = value;
    if (!text.empty()) entries.push_back(formatted("{}: {}", key.name, text));
  }
  return "{ " + joined(entries, ", ") + " }";
}

bool metadata_assembles(const MetadataKey* changed, const std::string& value) {
  return errors_of(target_named("gfx942"), ".amdgpu_metadata\n" + metadata_map(MetadataLevel::Root, changed, value) +
                                               "\n.end_amdgpu_metadata\n")
      .empty();
}

}  // namespace

TEST_CASE("every symbolic name and special register assembles on its targets") {
  for (const isa::Target& target : isa::all_targets()) {
    std::vector<std::string> lines;
    for (const SymbolSet set : isa::symbol_sets()) {
      for (const isa::SymbolicName& name : isa::symbolic_names(target, set)) lines.emplace_back(name.example);
    }
    for (const isa::SpecialRegister& special : isa::special_registers(target)) {
      lines.push_back(
          formatted("{}, {}", special.widths_bits[0] == 32 ? "v_mov_b32 v0" : "s_mov_b64 s[0:1]", special.name));
    }
    const isa::RegisterCounts counts = isa::register_counts(target);
    lines.push_back(formatted("v_mov_b32 v{}, s{}", counts.vgprs - 1, counts.sgprs - 1));
    const size_t valid_count = lines.size();
    lines.push_back(formatted("s_mov_b32 s{}, 0", counts.sgprs));
    lines.push_back(formatted("s_mov_b32 ttmp{}, 0", counts.ttmps));
    lines.push_back(formatted("v_accvgpr_write_b32 a{}, 0", counts.agprs));
    const std::vector<OracleLine> results = llvm_mc_encode(target, lines);
    for (size_t index = 0; index < lines.size(); ++index) {
      CHECK_MESSAGE(results[index].bytes.empty() == (index >= valid_count), (target.id() + ": " + lines[index]));
    }
  }
}

TEST_CASE("symbolic names have their values and ranges and chips") {
  const isa::Target gfx900 = target_named("gfx900");
  CHECK(isa::find_symbolic_name(gfx900, SymbolSet::HardwareRegister, "HW_REG_HW_ID")->value == 4);
  CHECK(isa::find_symbolic_name(gfx900, SymbolSet::WaitCounter, "vmcnt")->range->max == 63);
  CHECK(isa::find_symbolic_name(gfx900, SymbolSet::Message, "MSG_GS")->arguments.size() == 3);
  CHECK(isa::symbolic_names(gfx900, SymbolSet::Scope).empty());
  CHECK(isa::summary_of(isa::chips_with_symbolic_name(SymbolSet::ExportTarget, "prim")) == "gfx10, gfx11 and gfx12");
  CHECK(isa::find_special_register(gfx900, "null") == nullptr);
  CHECK(isa::summary_of(isa::chips_with_special_register("tba")) == "gfx6, gfx7 and gfx8");
  CHECK(isa::summary_of(isa::chips_with_descriptor_field(".amdhsa_accum_offset")) == "gfx90a, gfx942 and gfx950");
}

TEST_CASE("a descriptor of every field assembles and one without a required field does not") {
  for (const char* chip : {"gfx600", "gfx803", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1200", "gfx1250"}) {
    CAPTURE(chip);
    const isa::Target target = target_named(chip);
    const auto errors_without = [&](const isa::DescriptorField* omitted) {
      std::string source = ".amdhsa_kernel k\n";
      for (const isa::DescriptorField& field : isa::descriptor_fields(target)) {
        if (&field == omitted || (!field.is_required && !field.default_value)) continue;
        source += formatted("{} {}\n", field.name, field.default_value.value_or(8));
      }
      return errors_of(target, source + ".end_amdhsa_kernel\n");
    };
    CHECK(errors_without(nullptr) == "");
    for (const isa::DescriptorField& field : isa::descriptor_fields(target)) {
      if (field.is_required) CHECK(contains(errors_without(&field), field.name));
    }
  }
}

TEST_CASE("llvm-mc knows every listed directive") {
  const isa::Target target = target_named("gfx942");
  REQUIRE(contains(errors_of(target, ".no_such_thing\n"), "unknown directive"));
  for (const isa::Directive& directive : isa::directives()) {
    CAPTURE(directive.name);
    CHECK(isa::find_directive(directive.name) == &directive);
    if (!directive.closer.empty()) CHECK(isa::find_directive(directive.closer) != nullptr);
    // These mean something only as parts of a whole block, which the other tests assemble.
    if (directive.name.starts_with(".end_") || directive.name == ".amdhsa_kernel") continue;
    CHECK_FALSE(contains(errors_of(target, formatted("{} 5\n", directive.name)), "unknown directive"));
  }
}

TEST_CASE("llvm-mc demands and checks the metadata keys as they are listed") {
  REQUIRE(metadata_assembles(nullptr, ""));
  for (const MetadataLevel level : {MetadataLevel::Root, MetadataLevel::Kernel, MetadataLevel::Argument}) {
    for (const MetadataKey& key : isa::metadata_keys(level)) {
      CAPTURE(key.name);
      CHECK(metadata_assembles(&key, "") == !key.is_required);
      CHECK(metadata_assembles(&key, key.values.empty() ? "{ a: 1 }" : "other") == !key.is_checked);
      for (const std::string_view value : key.values)
        CHECK_MESSAGE(metadata_assembles(&key, std::string(value)), value);
    }
  }
}

}  // namespace gfxasm::test::oracle_isa_names
