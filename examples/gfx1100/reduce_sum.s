// Adds the n floats of `input` to *total. Launch one wave of 32 lanes.

.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
.include "registers.inc"

.set LANES, 32

sgpr kernarg, 2                          // set at launch
sgpr count
sgpr start
sgpr pointers, 4
.set input, pointers
.set total, pointers + 2

vgpr lane                                // set at launch
vgpr sum
vgpr index
vgpr position
vgpr value

// Leaves the sum of each row of 16 lanes in all of that row's lanes.
.macro sum_within_rows register
  .irp distance, 1, 2, 4, 8
    v_add_f32 v[\register], v[\register], v[\register] row_xmask:\distance
  .endr
.endm

begin_kernel reduce_sum
  s_load_b128 s[pointers:pointers+3], s[kernarg:kernarg+1], 0
  s_load_b32 s[count], s[kernarg:kernarg+1], 16
  v_dual_mov_b32 v[sum], 0 :: v_dual_mov_b32 v[index], v[lane]
  s_mov_b32 s[start], 0
  s_waitcnt lgkmcnt(0)

.Lnext:
  v_cmpx_gt_u32 s[count], v[index]       // an SGPR may be the first source of the 4-byte form
  v_lshlrev_b32 v[position], 2, v[index]
  global_load_b32 v[value], v[position], s[input:input+1]
  v_add_nc_u32 v[index], LANES, v[index]
  s_add_u32 s[start], s[start], LANES
  s_cmp_lt_u32 s[start], s[count]
  s_waitcnt vmcnt(0)
  v_add_f32 v[sum], v[sum], v[value]
  s_cbranch_scc1 .Lnext

  s_mov_b32 exec_lo, -1
  sum_within_rows sum
  v_permlanex16_b32 v[value], v[sum], 0, 0
  v_add_f32 v[sum], v[sum], v[value]

  s_mov_b32 exec_lo, 1
  v_mov_b32 v[position], 0
  global_atomic_add_f32 v[position], v[sum], s[total:total+1]
  s_endpgm
.Lreduce_sum_end:
.size reduce_sum, .Lreduce_sum_end - reduce_sum

.rodata
.p2align 6
.amdhsa_kernel reduce_sum
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_kernarg_size 20
  .amdhsa_wavefront_size32 1
  .amdhsa_next_free_vgpr next_vgpr
  .amdhsa_next_free_sgpr next_sgpr
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: reduce_sum
    .symbol: reduce_sum.kd
    .kernarg_segment_size: 20
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .sgpr_count: 10
    .vgpr_count: 5
    .wavefront_size: 32
    .max_flat_workgroup_size: 32
    .args:
      - { .name: input, .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global }
      - { .name: total, .offset: 8, .size: 8, .value_kind: global_buffer, .address_space: global }
      - { .name: n, .offset: 16, .size: 4, .value_kind: by_value }
...
.end_amdgpu_metadata
