#include "isa/instructions.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <thread>

#include "base/strings.h"
#include "isa/records.h"
#include "support/llvm_mc.h"

namespace gfxasm::test::isa_instructions {
namespace {

using isa::FormKind;

const isa::Form& form_of(const isa::Target& target, std::string_view typed, size_t index = 0) {
  return *isa::resolve_mnemonic(target, typed).forms.at(index);
}

const isa::Form& form_of(std::string_view chip, std::string_view typed, size_t index = 0) {
  return form_of(target_named(chip), typed, index);
}

const isa::Modifier& modifier_of(std::string_view chip, std::string_view typed, std::string_view name) {
  for (const isa::Form* form : isa::resolve_mnemonic(target_named(chip), typed).forms) {
    if (const isa::Modifier* const modifier = form->find_modifier(name)) return *modifier;
  }
  throw std::runtime_error("no modifier " + std::string(name));
}

template <typename Items>
std::string names_of(const Items& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return joined(names, " ");
}

}  // namespace

TEST_CASE("a set of targets survives being written and read") {
  isa::TargetSet set;
  for (const char* chip : {"gfx600", "gfx601", "gfx602", "gfx942", "gfx1100", "gfx1101"}) set.add(target_named(chip));
  set.add(target_named("gfx1200", 64));
  CHECK(set.text() == "gfx600..gfx602,gfx942,gfx1100..gfx1101/32,gfx1200/64");
  CHECK(isa::TargetSet::parse(set.text()) == set);
  CHECK_FALSE(set.contains(target_named("gfx1100", 64)));
}

TEST_CASE("records are found by halves and only by their own keys") {
  constexpr std::string_view file = "# heading\na 1\n  row x=1,2 flag | free text\nab 2\nc 3\n  zzz\n";
  for (const std::string_view key : {"a", "ab", "c"}) CHECK(isa::find_record(file, key).value().key() == key);
  for (const std::string_view key : {"", "#", "aa", "b", "row", "zzz", "a 1"}) CHECK(!isa::find_record(file, key));
  const isa::Row row = isa::find_record(file, "a").value().rows().at(0);
  CHECK(row.numbers("x") == std::vector{1, 2});
  CHECK(row.has("flag"));
  CHECK_FALSE(row.has("free"));
  CHECK(row.text() == "free text");
}

TEST_CASE("a typed mnemonic resolves in any case and by any alias and suffix") {
  const isa::Target target = target_named("gfx1100");
  const isa::ResolvedMnemonic load = isa::resolve_mnemonic(target, "GLOBAL_LOAD_DWORDX2");
  REQUIRE(load.instruction != nullptr);
  CHECK(load.instruction->mnemonic == "global_load_b64");
  CHECK(joined(load.instruction->aliases, " ") == "global_load_dwordx2");
  CHECK(form_of(target, "v_add_f32_E64").kind == FormKind::E64);
  CHECK(form_of(target, "v_add_f32_e64_dpp", 1).kind == FormKind::E64Dpp8);
  CHECK(isa::resolve_mnemonic(target, "v_add_f32_sdwa").forms.empty());
  CHECK(isa::resolve_mnemonic(target, "v_fma_f32_e32").forms.empty());
  CHECK(isa::resolve_mnemonic(target, "v_mac_f32").instruction == nullptr);
  CHECK(isa::resolve_mnemonic(target, "_e32").instruction == nullptr);
}

TEST_CASE("an internal name of LLVM resolves but is not listed") {
  const isa::Target target = target_named("gfx1100");
  REQUIRE(isa::find_instruction(target, "v_ceil_f16_fake16") != nullptr);
  CHECK(std::ranges::count(isa::mnemonic_aliases(target), "v_ceil_f16_fake16") == 0);
  CHECK(std::ranges::count(isa::all_mnemonics(), "v_ceil_f16_fake16") == 0);
}

TEST_CASE("operands have their names and roles and files") {
  const isa::Form& short_form = form_of("gfx900", "v_mac_f32_e32");
  CHECK(names_of(short_form.operands) == "vdst src0 src1");
  CHECK(short_form.operands[0].role == isa::OperandRole::Both);
  CHECK(short_form.operands[1].type == isa::ValueType::F32);
  CHECK(short_form.operands[1].takes_literal);
  CHECK_FALSE(short_form.operands[2].takes_sgpr);
  CHECK(form_of("gfx900", "v_mac_f32_e64").operands[2].takes_sgpr);
  CHECK_FALSE(form_of("gfx900", "v_add_f32_e64").operands[1].takes_literal);
  CHECK(form_of("gfx1030", "v_add_f32_e64").operands[1].takes_literal);
  CHECK(form_of("gfx900", "v_cndmask_b32_e32").operands[1].is_bus_limited);
  CHECK(form_of("gfx1250", "v_add_f64_e32").operands[1].takes_literal64);
  CHECK(form_of("gfx900", "v_pk_add_f16").operands[1].type == isa::ValueType::PackedF16);
  CHECK(joined(form_of("gfx900", "s_add_u32").implicit_writes, " ") == "scc");
}

TEST_CASE("tuples must be even from gfx90a on and may be AGPRs") {
  CHECK(form_of("gfx908", "ds_read_b64").operands[0].vector_alignment == 1);
  CHECK_FALSE(form_of("gfx908", "ds_read_b64").operands[0].takes_agpr);
  CHECK(form_of("gfx90a", "ds_read_b64").operands[0].vector_alignment == 2);
  CHECK(form_of("gfx90a", "ds_read_b64").operands[0].takes_agpr);
}

TEST_CASE("lane masks follow the wave size") {
  for (const int wave_size : {32, 64}) {
    const isa::Target target = target_named("gfx1030", wave_size);
    const isa::Operand& mask = form_of(target, "v_cmp_eq_u32_e64").operands[0];
    CHECK(mask.is_lane_mask);
    CHECK(mask.bits == wave_size);
    CHECK(form_of(target, "v_cmp_eq_u32_e32").operands[0].token == (wave_size == 32 ? "vcc_lo" : "vcc"));
  }
}

TEST_CASE("a field that LLVM cuts has the range of its encoding") {
  CHECK(modifier_of("gfx942", "buffer_load_dword", "offset").range == isa::ValueRange{0, 4095, true});
  CHECK(modifier_of("gfx942", "global_load_dword", "offset").range == isa::ValueRange{-4096, 4095, false});
  CHECK(modifier_of("gfx950", "v_bitop3_b32", "bitop3").range == isa::ValueRange{0, 255, true});
  CHECK(modifier_of("gfx900", "image_load", "dmask").range == isa::ValueRange{0, 15, true});
  CHECK(form_of("gfx900", "s_nop").operands[0].range == isa::ValueRange{-32768, 65535, true});
}

TEST_CASE("modifiers have their order and lengths and defaults") {
  CHECK(names_of(form_of("gfx900", "v_pk_add_f16").modifiers) == "op_sel op_sel_hi neg_lo neg_hi clamp");
  CHECK(modifier_of("gfx900", "v_pk_add_f16", "op_sel_hi").default_value == "[1,1]");
  CHECK(modifier_of("gfx900", "v_fma_f16", "op_sel").list_length == 4);
  CHECK(modifier_of("gfx900", "v_mov_b32_dpp", "row_mask").default_value == "15");
  CHECK(modifier_of("gfx1030", "image_sample", "dim").is_required);
  CHECK(modifier_of("gfx900", "ds_swizzle_b32", "offset").syntax == isa::ModifierSyntax::Swizzle);
}

TEST_CASE("a matrix format gives the width of its operand") {
  const isa::Modifier& format = modifier_of("gfx1250", "v_wmma_f32_16x16x128_f8f6f4", "matrix_b_fmt");
  CHECK(format.resizes == "src1");
  CHECK(format.values.front().operand_bits == 512);
  CHECK(format.values.back().text == "MATRIX_FMT_FP4");
  CHECK(format.values.back().operand_bits == 256);
}

TEST_CASE("some halves of a pair can only come second") {
  CHECK(form_of("gfx1100", "v_dual_add_f32", 0).kind == FormKind::VopdX);
  CHECK(form_of("gfx1100", "v_dual_add_f32", 1).kind == FormKind::VopdY);
  CHECK(form_of("gfx1100", "v_dual_and_b32", 0).kind == FormKind::VopdY);
}

TEST_CASE("the chips that have a mnemonic or a modifier") {
  CHECK(isa::summary_of(isa::chips_with_mnemonic("s_set_vgpr_msb")) == "gfx1250 and gfx1251");
  CHECK(isa::chips_with_mnemonic("s_bogus").empty());
  CHECK(isa::summary_of(isa::chips_with_modifier("sc1")) == "gfx942 and gfx950");
  CHECK(isa::summary_of(isa::chips_with_modifier_on("global_load_dword", "dlc")) == "gfx10 and gfx11");
}

TEST_CASE("threads that ask for one instruction get the same record") {
  std::vector<const isa::Instruction*> found(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(found.size());
    for (auto& result : found) {
      threads.emplace_back([&result] { result = isa::find_instruction(target_named("gfx1152"), "v_med3_f32"); });
    }
  }
  REQUIRE(found[0] != nullptr);
  CHECK(std::ranges::count(found, found[0]) == 4);
}

}  // namespace gfxasm::test::isa_instructions
