#include "bench/generated_kernel.h"

#include <algorithm>
#include <random>

#include "base/format.h"

namespace gfxasm::bench {
namespace {

constexpr std::string_view prologue = R"(.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
.set vgprValuC, 0
.set vgprValuA, 128
.set vgprValuB, 160
.set vgprStaged, 192
.set vgprAddress, 224
.set sgprBufferA, 8
.set sgprBufferD, 12
.set sgprAlpha, 16
.set sgprStride, 17
.set sgprCounter, 18

.macro advance buffer:req
  s_add_u32 s[\buffer], s[\buffer], s[sgprStride]
  s_addc_u32 s[\buffer+1], s[\buffer+1], 0
.endm

.macro scale first:req, count=4
  .set element, \first
  .rept \count
    v_mul_f32 v[vgprValuC+element], s[sgprAlpha], v[vgprValuC+element]
    .set element, element+1
  .endr
.endm

.text
.globl product
.p2align 8
.type product,@function
product:
  s_load_dwordx8 s[sgprBufferA:sgprBufferA+7], s[0:1], 0
  s_load_dwordx4 s[sgprAlpha:sgprAlpha+3], s[0:1], 32
  v_lshlrev_b32 v[vgprAddress], 4, v0
  s_waitcnt lgkmcnt(0)
)";

constexpr std::string_view epilogue = R"(  s_endpgm

.rodata
.p2align 6
.amdhsa_kernel product
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_group_segment_fixed_size 65536
  .amdhsa_next_free_vgpr 360
  .amdhsa_next_free_sgpr 20
  .amdhsa_accum_offset 232
.end_amdhsa_kernel
)";

class KernelWriter {
 public:
  void write_tile(int number) {
    text += formatted("\n/* Tile {}: the loop over K */\nlabel_loop_{}:\n", number, number);
    write_loads();
    write_products();
    line("advance sgprBufferA", "next slice of A");
    line("s_sub_u32 s[sgprCounter], s[sgprCounter], 1", "count down");
    line("s_cmp_eq_u32 s[sgprCounter], 0", "done?");
    line(formatted("s_cbranch_scc0 label_loop_{}", number), "go round again");
    line("s_nop 15", "let the last product finish");
    for (int store = 0; store < 8; ++store) write_store(4 * pick(32));
    line("advance sgprBufferD", "next rows of D");
  }

  std::string text{prologue};

 private:
  int pick(int count) { return static_cast<int>(random_() % count); }

  void line(std::string_view statement, std::string_view comment) {
    text += formatted("  {:<58} // {}\n", statement, comment);
  }

  static std::string tuple(std::string_view alias, int first, int size) {
    return formatted("v[{0}+{1}:{0}+{1}+{2}]", alias, first, size - 1);
  }

  void write_loads() {
    const std::string staged = tuple("vgprStaged", 4 * pick(8), 4);
    line(formatted("buffer_load_dwordx4 {}, v[vgprAddress], s[sgprBufferA:sgprBufferA+3], 0 offen offset:{}", staged,
                   16 * pick(256)),
         "global to registers");
    line("s_waitcnt vmcnt(0)", "wait for the global read");
    line(formatted("ds_write_b128 v[vgprAddress], {} offset:{}", staged, 256 * pick(128)), "registers to LDS");
    line("s_waitcnt lgkmcnt(0)", "wait for the local write");
    line("s_barrier", "every wave has written");
    for (int read = 0; read < 16; ++read) {
      line(formatted("ds_read_b128 {}, v[vgprAddress] offset:{}",
                     tuple(read < 8 ? "vgprValuA" : "vgprValuB", 4 * (read % 8), 4), 256 * pick(128)),
           "LDS to registers");
    }
    line("s_waitcnt lgkmcnt(0)", "wait for the local reads");
  }

  void write_products() {
    for (int first = 0; first < 128; first += 4) {
      const int left = 2 * pick(16);
      const int right = 2 * pick(16);
      line(formatted("v_mfma_f32_16x16x16_f16 acc[{0}:{1}], {2}, {3}, acc[{0}:{1}]", first, first + 3,
                     tuple("vgprValuA", left, 2), tuple("vgprValuB", right, 2)),
           formatted("C[{}] += A * B", first));
    }
  }

  void write_store(int first) {
    for (int element = first; element < first + 4; ++element)
      line(formatted("v_accvgpr_read_b32 v[vgprValuC+{0}], acc{0}", element), "copy the sum");
    line(formatted("scale {}", first), "times alpha");
    line(formatted("buffer_store_dwordx4 {}, v[vgprAddress], s[sgprBufferD:sgprBufferD+3], 0 offen offset:{}",
                   tuple("vgprValuC", first, 4), 16 * pick(256)),
         "store D");
    line("s_nop 1", "the store still reads its data");
  }

  // NOLINTNEXTLINE(bugprone-random-generator-seed): every run must time the same kernel.
  std::mt19937 random_{1};
};

}  // namespace

std::string generated_kernel(int line_count) {
  KernelWriter writer;
  for (std::ptrdiff_t lines = 0, tile = 0; lines < line_count; ++tile) {
    const size_t before = writer.text.size();
    writer.write_tile(static_cast<int>(tile));
    lines += std::ranges::count(std::string_view(writer.text).substr(before), '\n');
  }
  return writer.text + std::string(epilogue);
}

}  // namespace gfxasm::bench
