#include "isa/renames.h"

#include <doctest/doctest.h>

#include <array>

#include "base/strings.h"
#include "support/llvm_mc.h"

namespace gfxasm::isa::isa_renames {
namespace {

/// "=" marks an exact offer, "~" a near one, "?" advice and "-" a removal.
std::string listing(const std::vector<Replacement>& offers) {
  std::vector<std::string> entries;
  for (const Replacement& offer : offers) {
    std::string mark = offer.is_exact ? "=" : "~";
    if (offer.kind == ReplacementKind::Advice) mark = "?";
    if (offer.kind == ReplacementKind::Remove) mark = "-";
    entries.push_back(mark + joined(offer.code, "; "));
  }
  return joined(entries, " | ");
}

std::string instead(std::string_view mnemonic, std::string_view chip) {
  return listing(replacements_on(mnemonic, test::target_named(chip)));
}

std::string instead(std::string_view modifier, std::string_view mnemonic, std::string_view chip) {
  return listing(modifier_replacements_on(modifier, mnemonic, test::target_named(chip)));
}

std::string names_elsewhere(std::string_view mnemonic, std::string_view chip) {
  std::vector<std::string> entries;
  for (const OtherName& name : other_names(mnemonic, test::target_named(chip))) {
    entries.push_back(name.mnemonic + " on " + summary_of(name.chips));
  }
  return joined(entries, " | ");
}

TEST_CASE("a renamed instruction is found through the aliases of LLVM") {
  CHECK(instead("global_load_b64", "gfx942") == "=global_load_dwordx2");
  CHECK(instead("DS_LOAD_2ADDR_B32", "gfx700") == "=ds_read2_b32");
  CHECK(instead("s_add_co_u32", "gfx1100") == "=s_add_u32");
  CHECK(instead("s_and_not1_b64", "gfx900") == "=s_andn2_b64");
  CHECK(instead("v_mfma_f32_32x32x4_2b_bf16", "gfx90a") == "=v_mfma_f32_32x32x4bf16_1k");
}

TEST_CASE("an alias that means something else on the target is no rename") {
  CHECK(instead("v_add_nc_u32", "gfx900") == "=v_add_u32");
  CHECK(instead("v_add_nc_u32_e32", "gfx803") == "~v_add_u32 $1, vcc, $2, $3");
  CHECK(instead("v_dot4_i32_iu8", "gfx1030") == "?v_dot4_i32_i8 | ?v_dot4_u32_u8");
  CHECK(instead("v_max_num_f32", "gfx1100") == "~v_max_f32");
}

TEST_CASE("an instruction that was split or removed has its replacement") {
  CHECK(instead("v_addc_u32", "gfx1100") == "=v_add_co_ci_u32");
  CHECK(instead("v_add_u32", "gfx1030") == "=v_add_co_u32 | =v_add_nc_u32");
  CHECK(instead("s_barrier", "gfx1200") == "=s_barrier_signal -1; s_barrier_wait -1");
  CHECK(instead("s_wait_loadcnt", "gfx942") == "~s_waitcnt vmcnt($1)");
  CHECK(instead("v_mac_f32", "gfx942") == "~v_fmac_f32");
  CHECK(instead("buffer_wbinvl1", "gfx1200") == "~global_inv scope:SCOPE_DEV");
  CHECK(instead("global_load_b32", "gfx803") == "?flat_load_dword");
  CHECK(instead("v_sub_nc_u64", "gfx1200") == "?v_sub_co_u32; v_sub_co_ci_u32");
  CHECK(instead("s_delay_alu", "gfx1030") == "-");
}

TEST_CASE("a name that needs no replacement or has none gives none") {
  CHECK(instead("v_add_f32", "gfx942").empty());
  CHECK(instead("global_load_dword", "gfx1100").empty());
  CHECK(instead("v_frobnicate", "gfx942").empty());
  CHECK(instead("", "gfx942").empty());
  CHECK(instead("v_add_u32", "gfx942") == "=v_add_co_u32");
}

TEST_CASE("a rewrite takes the old operands as they are") {
  const Replacement swap = replacements_on("v_lshl_b32", test::target_named("gfx942")).at(0);
  const std::array<std::string_view, 3> operands{"v0", "v[a$1]", "4"};
  CHECK(rewritten_lines(swap, operands) == std::vector<std::string>{"v_lshlrev_b32 v0, 4, v[a$1]"});
  CHECK_FALSE(rewritten_lines(swap, std::span(operands).first(2)));
  CHECK_FALSE(rewritten_lines(swap, std::array<std::string_view, 4>{"v0", "vcc", "v1", "v2"}));
}

TEST_CASE("other names are those of the same instruction") {
  CHECK(names_elsewhere("global_load_dwordx2", "gfx942") == "global_load_b64 on gfx11, gfx12, gfx1250 and gfx1251");
  CHECK(names_elsewhere("v_add_co_ci_u32", "gfx1100") == "v_addc_u32 on gfx6, gfx7 and gfx8 | v_addc_co_u32 on gfx9");
  CHECK(names_elsewhere("v_add_u32", "gfx900") == "v_add_nc_u32 on gfx10, gfx11, gfx12, gfx1250 and gfx1251");
  CHECK(names_elsewhere("v_add_u32", "gfx803") ==
        "v_add_i32 on gfx6 and gfx7 | v_add_co_u32 on gfx9, gfx10, gfx11, gfx12, gfx1250 and gfx1251");
  CHECK(names_elsewhere("v_add_f32", "gfx900").empty());
}

TEST_CASE("a cache modifier is replaced by what it does for that kind of access") {
  CHECK(instead("glc", "global_atomic_add", "gfx942") == "=sc0");
  CHECK(instead("glc", "global_atomic_add", "gfx1200") == "=th:TH_ATOMIC_RETURN");
  CHECK(instead("th : TH_ATOMIC_RETURN", "global_atomic_add_u32", "gfx90a") == "=glc");
  CHECK(instead("glc", "global_load_dword", "gfx942") == "~sc1");
  CHECK(instead("slc", "buffer_store_dword", "gfx1250") == "~th:TH_STORE_NT");
  CHECK(instead("scope:SCOPE_DEV", "global_load_b32", "gfx1030") == "~glc dlc");
  CHECK(instead("sc0", "s_load_dword", "gfx942") == "~glc");
  CHECK(instead("glc", "global_load_dword", "gfx90a").empty());
  CHECK(instead("glc", "v_add_f32", "gfx942").empty());
}

TEST_CASE("a DPP control is replaced by one that moves the same lanes") {
  CHECK(instead("row_share:3", "v_mov_b32_dpp", "gfx90a") == "=row_newbcast:3");
  CHECK(instead("row_share:3", "v_mov_b32", "gfx900") == "?");
  CHECK(instead("row_xmask:2", "v_mov_b32", "gfx900") == "=quad_perm:[2,3,0,1]");
  CHECK(instead("wave_shr:1", "v_mov_b32", "gfx1100") == "~row_shr:1");
  CHECK(instead("row_bcast:15", "v_add_f32", "gfx1100") == "?");
}

}  // namespace
}  // namespace gfxasm::isa::isa_renames
