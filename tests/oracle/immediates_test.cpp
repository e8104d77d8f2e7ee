// Compares what is spelt out for an immediate with the symbolic form that llvm-mc prints or takes.
#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "base/format.h"
#include "base/strings.h"
#include "isa/encoding.h"
#include "isa/encoding_text.h"
#include "isa/fields.h"
#include "isa/modifier_meanings.h"
#include "isa/wait_counts.h"
#include "support/chip_families.h"
#include "support/llvm_mc.h"

namespace gfxasm::isa::oracle_immediates {
namespace {

/// Calls `check(target, line)` for each line that assembles, on each chip. Fails if fewer than `least` do.
template <typename Check>
void for_each_line(const std::vector<std::string>& lines, size_t least, Check check) {
  size_t count = 0;
  for (const std::string_view chip : test::representative_chips) {
    const Target target = test::target_named(chip);
    for (const test::OracleLine& line : test::llvm_mc_encode(target, lines)) {
      if (line.bytes.empty()) continue;
      INFO(target.id(), ": ", line.text);
      check(target, line);
      ++count;
    }
  }
  CHECK(count >= least);
}

std::vector<std::string> numbered(std::string_view start, const std::vector<unsigned>& numbers) {
  std::vector<std::string> lines;
  lines.reserve(numbers.size());
  for (const unsigned number : numbers) lines.push_back(formatted("{}{}", start, number));
  return lines;
}

std::vector<unsigned> up_to(unsigned count) {
  std::vector<unsigned> numbers(count);
  for (unsigned number = 0; number < count; ++number) numbers[number] = number;
  return numbers;
}

std::vector<unsigned> random_numbers(unsigned mask) {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  std::vector<unsigned> numbers(100);
  for (unsigned& number : numbers) number = random() & mask;
  return numbers;
}

std::string meaning_of(const Target& target, const test::OracleLine& line, std::string_view name) {
  const std::vector<Field> fields = decode_fields(target, line.text, line.bytes);
  const Field* const field = find_field(fields, name);
  REQUIRE(field != nullptr);
  return field->meaning;
}

/// Each name in capitals that LLVM prints must be in the field's meaning.
void check_names(const std::vector<std::string>& lines, size_t least, std::string_view field) {
  for_each_line(lines, least, [&](const Target& target, const test::OracleLine& line) {
    const std::string meaning = meaning_of(target, line, field);
    const std::vector<std::string_view> words = split(meaning, " (),:");
    for (const std::string_view name : split(line.text, " (),:[]")) {
      if (name[0] >= 'A' && name[0] <= 'Z') CHECK_MESSAGE(std::ranges::count(words, name) > 0, meaning);
    }
  });
}

void check_waits(const Target& target, const test::OracleLine& line) {
  const PrintedInstruction printed = split_printed(line.text);
  if (counters_of(*target.chip, printed.mnemonic).empty()) return;
  const auto immediate = static_cast<std::uint16_t>(bits_at(line.bytes, 0, 16));
  const std::vector<Wait> waits = decode_waits(*target.chip, printed.mnemonic, immediate);
  CHECK(decode_waits(*target.chip, printed.mnemonic, encode_waits(*target.chip, printed.mnemonic, waits).value()) ==
        waits);
  // LLVM prints a number if a bit outside the fields is set, and every counter if none waits.
  if (!contains(line.text, "(") || waits.empty()) return;
  CHECK(waits.size() == printed.operands.size());
  for (const Wait wait : waits) CHECK(contains(line.text, formatted(" {}({})", name_of(wait.counter), wait.count)));
}

TEST_CASE("wait counts are those that LLVM prints") {
  for_each_line(numbered("s_waitcnt ", random_numbers(0xffff)), 1500, check_waits);
  for_each_line(numbered("s_waitcnt_depctr ", random_numbers(0xff9f)), 600, check_waits);
}

TEST_CASE("hardware registers and messages have LLVM's names") {
  check_names(numbered("s_getreg_b32 s0, ", up_to(64)), 1000, "simm16");
  check_names(numbered("s_sendmsg ", up_to(140)), 2000, "simm16");
  for_each_line({"s_getreg_b32 s0, hwreg(7, 3, 5)"}, 16, [](const Target& target, const test::OracleLine& line) {
    CHECK(meaning_of(target, line, "simm16") == "hwreg(HW_REG_IB_STS, 3, 5): bits 7:3");
  });
}

TEST_CASE("delays and buffer formats have LLVM's names") {
  check_names(
      numbered("s_delay_alu ", {0x1, 0x91, 0x5db, 0x122, 0x1b3, 0x244, 0x2d5, 0x306, 0x387, 0x408, 0x489, 0x50a}), 48,
      "simm16");
  check_names(numbered("tbuffer_load_format_x v1, off, s[4:7], s1 format:", up_to(128)), 1900, "format");
}

TEST_CASE("a swizzle or a DPP control that is spelt out assembles to the same bits") {
  const Target target = test::target_named("gfx900");
  const std::vector<std::string> swizzles{"QUAD_PERM,3,1,0,2", "SWAP,4", "REVERSE,8",
                                          "BROADCAST,8,5",     "FFT,9",  "ROTATE,1,7"};
  std::vector<std::string> lines;
  lines.reserve(swizzles.size());
  for (const std::string& swizzle : swizzles) lines.push_back("ds_swizzle_b32 v0, v1 offset:swizzle(" + swizzle + ")");
  const std::vector<test::OracleLine> encoded = test::llvm_mc_encode(target, lines);
  for (size_t index = 0; index < swizzles.size(); ++index) {
    CHECK(meaning_of(target, encoded[index], "offset").starts_with("swizzle(" + swizzles[index] + ")"));
  }
  lines.clear();
  for (const std::string_view control :
       split("quad_perm:[3,1,0,2] row_shl:3 row_shr:4 row_ror:5 wave_shl:1 wave_shr:1 wave_rol:1 "
             "wave_ror:1 row_mirror row_half_mirror row_bcast:15 row_bcast:31 row_share:6 row_xmask:7 row_newbcast:8",
             " ")) {
    lines.push_back(formatted("v_mov_b32 v0, v1 {}", control));
  }
  for_each_line(lines, 140, [](const Target& chip, const test::OracleLine& line) {
    CHECK(meaning_of(chip, line, "dpp_ctrl")
              .starts_with(formatted("{}: ", split_printed(line.text).modifiers.at(0).text)));
  });
}

TEST_CASE("every scalar register has LLVM's name") {
  std::vector<std::string> lines;
  for (const std::string_view name :
       split("s101 s103 s105 vcc_lo vcc_hi exec_lo exec_hi m0 null ttmp0 ttmp11 ttmp15 tba_lo tba_hi tma_lo tma_hi "
             "flat_scratch_lo flat_scratch_hi xnack_mask_lo xnack_mask_hi vccz execz scc shared_base shared_limit "
             "private_base "
             "private_limit pops_exiting_wave_id lds_direct src_flat_scratch_base_lo src_flat_scratch_base_hi",
             " ")) {
    lines.push_back(formatted("v_mov_b32 v0, {}", name));
  }
  for_each_line(lines, 300, [](const Target& target, const test::OracleLine& line) {
    CHECK(meaning_of(target, line, "src0") == std::string(split_printed(line.text).operands.at(1).text));
  });
}

TEST_CASE("the hex reading of an inline constant assembles to that constant") {
  const Target target = test::target_named("gfx1250");
  std::vector<std::string> lines{"v_rcp_f16 v0, 0.15915494", "v_rcp_bf16 v0, 0x3e22", "v_rcp_f32 v0, 0.15915494",
                                 "v_rcp_f64 v[0:1], 0.15915494309189532"};
  for (const std::string_view start :
       {"v_rcp_f16 v0,", "v_rcp_bf16 v0,", "v_rcp_f32 v0,", "v_rcp_f64 v[0:1],", "v_pk_add_f16 v0, v1,"}) {
    for (const std::string_view constant : split("0 64 -1 -16 0.5 -0.5 1.0 -1.0 2.0 -2.0 4.0 -4.0", " ")) {
      lines.push_back(formatted("{} {}", start, constant));
    }
  }
  const std::vector<test::OracleLine> encoded = test::llvm_mc_encode(target, lines);
  for (size_t index = 0; index < lines.size(); ++index) {
    INFO(lines[index]);
    const test::OracleLine& line = encoded[index];
    const std::optional<Constant> constant =
        operand_constant({target, line.text, line.bytes}, split_printed(line.text).operands.size() - 1);
    REQUIRE(constant);
    CHECK(constant->is_inline());
    lines[index] = lines[index].substr(0, lines[index].rfind(' ') + 1) + constant->hex();
  }
  const std::vector<test::OracleLine> again = test::llvm_mc_encode(target, lines);
  for (size_t index = 0; index < lines.size(); ++index)
    CHECK_MESSAGE(again[index].bytes == encoded[index].bytes, lines[index]);
}

}  // namespace
}  // namespace gfxasm::isa::oracle_immediates
