#include "isa/fields.h"

#include <doctest/doctest.h>

#include <random>

#include "isa/modifier_meanings.h"
#include "isa/wait_counts.h"
#include "support/chip_families.h"
#include "support/llvm_mc.h"

namespace gfxasm::isa::isa_fields {
namespace {

using Runs = std::vector<BitRun>;

std::vector<Field> fields_of(std::string_view chip, const std::string& line) {
  const Target target = test::target_named(chip);
  const test::OracleLine encoded = test::llvm_mc_encode(target, {line}).at(0);
  REQUIRE_MESSAGE(!encoded.bytes.empty(), encoded.text);
  return decode_fields(target, encoded.text, encoded.bytes);
}

TEST_CASE("a scaled WMMA is one instruction of 128 bits") {
  const std::vector<Field> fields = fields_of(
      "gfx1250", "v_wmma_scale_f32_16x16x128_f8f6f4 v[0:7], v[8:23], v[24:31], 0, s1, v2 matrix_b_fmt:MATRIX_FMT_FP4");
  const Field* const format = field_of_modifier(fields, "matrix_b_fmt");
  REQUIRE(format != nullptr);
  CHECK(format->bits == Runs{{78, 78}, {124, 123}});
  CHECK(format->value == 4);
  CHECK(bits_of_operand(fields, 5) == Runs{{49, 41}});
  CHECK(find_field(fields, "scale_src2")->value == 0x100);
}

TEST_CASE("an operand owns its sign bits and its literal") {
  const std::vector<Field> fields = fields_of("gfx1030", "v_fma_f32 v0, 0x1234, -|v1|, -v2");
  CHECK(bits_of_operand(fields, 1) == Runs{{40, 32}, {95, 64}});
  CHECK(bits_of_operand(fields, 2) == Runs{{9, 9}, {49, 41}, {62, 62}});
  CHECK(find_field(fields, "src0")->meaning == "literal follows");
  CHECK(find_field(fields, "opcode")->meaning == "v_fma_f32");
}

TEST_CASE("operands are counted through both halves of a pair") {
  const std::vector<Field> fields = fields_of("gfx1100", "v_dual_mov_b32 v0, v4 :: v_dual_add_f32 v7, s2, v9");
  CHECK(bits_of_operand(fields, 2) == Runs{{55, 49}});
  CHECK(find_field(fields, "vdsty")->meaning == "v7");
  CHECK(find_field(fields, "vsrc1x")->meaning == "unused");
}

TEST_CASE("a label that is spelt like a modifier is an operand") {
  CHECK(bits_of_operand(fields_of("gfx900", "s_branch glc"), 0) == Runs{{15, 0}});
}

TEST_CASE("a field holds what the assembler left of a value that is too large") {
  const Field field = *find_field(fields_of("gfx1250", "s_set_vgpr_msb 0x10000"), "simm16");
  CHECK(field.value == 0);
  CHECK(field.width() == 16);
}

TEST_CASE("a wait that does not fit its instruction has no immediate") {
  const Chip& chip = *find_chip("gfx900");
  CHECK(encode_waits(chip, "s_waitcnt", std::vector<Wait>{{Counter::Lgkm, 0}, {Counter::Lgkm, 3}}) == 0xc07f);
  CHECK(!encode_waits(chip, "s_waitcnt", std::vector<Wait>{{Counter::Lgkm, 16}}));
  CHECK(!encode_waits(chip, "s_waitcnt", std::vector<Wait>{{Counter::Vs, 0}}));
  CHECK(counter_limit(chip, Counter::Vm) == 63);
  CHECK(!counter_limit(chip, Counter::Load));
}

TEST_CASE("any bytes with any text are covered exactly once") {
  const std::vector<std::string_view> texts{"",
                                            "::",
                                            "v_mfma_scale_x [, -, |, a[9:2] op_sel:",
                                            "s_waitcnt (",
                                            "exp ,, neg(",
                                            "v_pk_add_f16 v[0:1], [ ::",
                                            "v_bitop3_b32 v0.h",
                                            "ds_read2_b64 v0",
                                            "image_load v0, [",
                                            "s_load_dword s0, s1, -"};
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int round = 0; round < 5000; ++round) {
    const Target target = test::target_named(test::representative_chips[random() % test::representative_chips.size()]);
    std::vector<std::uint8_t> bytes(round % 50 == 0 ? random() % 20 : 4 * (random() % 6));
    for (std::uint8_t& byte : bytes) byte = random();
    const std::string_view text = texts[random() % texts.size()];
    std::vector<int> uses(bytes.size() * 8);
    for (const Field& field : decode_fields(target, text, bytes)) {
      REQUIRE((field.value == 0 || !field.meaning.empty()));
      for (const BitRun run : field.bits) {
        for (int bit = run.low; bit <= run.high; ++bit) ++uses.at(bit);
      }
    }
    REQUIRE(uses == std::vector(uses.size(), 1));
    CHECK_NOTHROW(operand_meaning({target, text, bytes}, random() % 4));
  }
}

}  // namespace
}  // namespace gfxasm::isa::isa_fields
