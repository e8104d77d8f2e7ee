// One 16x16 tile of a block-scaled matrix product, D = A * B, with A in FP8 and B in FP4. Launch one wave.
// K is 128 * steps. The inputs are stored step by step and lane by lane, in the order that the instruction wants.

.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
.include "registers.inc"

.set LANES, 32
.set A_WORDS, 16                         // for each lane and step, in FP8
.set B_WORDS, 8                          // in FP4

sgpr kernarg, 2                          // set at launch
sgpr steps
sgpr pointers, 8
.set a_base, pointers
.set b_base, pointers + 2
.set scale_base, pointers + 4
.set d_base, pointers + 6

vgpr lane                                // set at launch
vgpr a_position
vgpr b_position
vgpr scale_position
vgpr scales, 2                           // A's, then B's
vgpr tile_a, A_WORDS
vgpr tile_b, B_WORDS
vgpr tile_d, 8

// Loads `words` consecutive words for each lane, four at a time.
.macro load_tile tile, words, position, base
  .set word, 0
  .rept \words / 4
    global_load_b128 v[\tile+word:\tile+word+3], v[\position], s[\base:\base+1] offset:4*word
    .set word, word + 4
  .endr
.endm

.macro advance base, bytes
  s_add_nc_u64 s[\base:\base+1], s[\base:\base+1], \bytes
.endm

// Only VALU instructions fill the slots that a matrix instruction needs before its registers are used again.
.macro let_wmma_finish
  .rept 8
    v_nop
  .endr
.endm

begin_kernel scaled_tile
  s_load_b256 s[pointers:pointers+7], s[kernarg:kernarg+1], 0
  s_load_b32 s[steps], s[kernarg:kernarg+1], 32
  v_mul_u32_u24 v[a_position], 4*A_WORDS, v[lane]
  v_mul_u32_u24 v[b_position], 4*B_WORDS, v[lane]
  v_lshlrev_b32 v[scale_position], 3, v[lane]
  .irp index, 0, 2, 4, 6
    v_mov_b64 v[tile_d+\index:tile_d+\index+1], 0
  .endr
  s_wait_kmcnt 0

.Lstep:
  load_tile tile_a, A_WORDS, a_position, a_base
  load_tile tile_b, B_WORDS, b_position, b_base
  global_load_b64 v[scales:scales+1], v[scale_position], s[scale_base:scale_base+1]
  s_wait_loadcnt 0
  v_wmma_scale_f32_16x16x128_f8f6f4 v[tile_d:tile_d+7], v[tile_a:tile_a+A_WORDS-1], v[tile_b:tile_b+B_WORDS-1], v[tile_d:tile_d+7], v[scales], v[scales+1] matrix_a_fmt:MATRIX_FMT_FP8 matrix_b_fmt:MATRIX_FMT_FP4
  let_wmma_finish
  advance a_base, 4*A_WORDS*LANES
  advance b_base, 4*B_WORDS*LANES
  advance scale_base, 8*LANES
  s_sub_co_u32 s[steps], s[steps], 1
  s_cmp_gt_i32 s[steps], 0
  s_cbranch_scc1 .Lstep

  // A lane's part of D is as long as its part of B.
  global_store_b128 v[b_position], v[tile_d:tile_d+3], s[d_base:d_base+1]
  global_store_b128 v[b_position], v[tile_d+4:tile_d+7], s[d_base:d_base+1] offset:16
  s_endpgm
.Lscaled_tile_end:
.size scaled_tile, .Lscaled_tile_end - scaled_tile

.rodata
.p2align 6
.amdhsa_kernel scaled_tile
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_kernarg_size 36
  .amdhsa_wavefront_size32 1
  .amdhsa_next_free_vgpr next_vgpr
  .amdhsa_next_free_sgpr next_sgpr
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: scaled_tile
    .symbol: scaled_tile.kd
    .kernarg_segment_size: 36
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .sgpr_count: 14
    .vgpr_count: 38
    .wavefront_size: 32
    .max_flat_workgroup_size: 32
    .args:
      - { .name: a, .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global }
      - { .name: b, .offset: 8, .size: 8, .value_kind: global_buffer, .address_space: global }
      - { .name: scales, .offset: 16, .size: 8, .value_kind: global_buffer, .address_space: global }
      - { .name: d, .offset: 24, .size: 8, .value_kind: global_buffer, .address_space: global }
      - { .name: steps, .offset: 32, .size: 4, .value_kind: by_value }
...
.end_amdgpu_metadata
