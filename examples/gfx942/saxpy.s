// y[i] = a * x[i] + y[i] for i < n, in single precision.
// Launch groups of 256 lanes, one group for every 1,024 elements. Buffer bounds checks handle the last, partial group.

.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
.include "registers.inc"

.set GROUP_LANES, 256
.set UNROLL, 4
.set RAW_BUFFER, 0x00020000              // the last word of a descriptor for plain 32-bit data

sgpr kernarg, 2                          // set at launch
sgpr group_id                            // set at launch
sgpr scale
sgpr x_buffer, 4
sgpr y_buffer, 4
sgpr count
sgpr group_start

vgpr lane                                // set at launch
vgpr position
vgpr xs, UNROLL
vgpr ys, UNROLL

// Turns the address in the first two words of `buffer` into a descriptor of `count` floats.
.macro describe_buffer buffer
  s_and_b32 s[\buffer+1], s[\buffer+1], 0xffff
  s_lshl_b32 s[\buffer+2], s[count], 2
  s_mov_b32 s[\buffer+3], RAW_BUFFER
.endm

// Loads or stores this lane's element of one of the group's UNROLL rows.
.macro access operation, data, buffer, row
  \operation v[\data+\row], v[position], s[\buffer:\buffer+3], 0 offen offset:\row*GROUP_LANES*4
.endm

begin_kernel saxpy
  s_load_dwordx2 s[x_buffer:x_buffer+1], s[kernarg:kernarg+1], 0
  s_load_dwordx2 s[y_buffer:y_buffer+1], s[kernarg:kernarg+1], 8
  s_load_dword s[scale], s[kernarg:kernarg+1], 16
  s_load_dword s[count], s[kernarg:kernarg+1], 20
  s_mul_i32 s[group_start], s[group_id], GROUP_LANES*UNROLL*4
  v_lshl_add_u32 v[position], v[lane], 2, s[group_start]
  s_waitcnt lgkmcnt(0)
  describe_buffer x_buffer
  describe_buffer y_buffer

  .set row, 0
  .rept UNROLL
    access buffer_load_dword, xs, x_buffer, row
    access buffer_load_dword, ys, y_buffer, row
    .set row, row + 1
  .endr

  // Loads return in order, so each row can start while the later ones are in flight.
  .set row, 0
  .rept UNROLL
    s_waitcnt vmcnt(2 * (UNROLL - 1 - row))
    v_fmac_f32 v[ys+row], s[scale], v[xs+row]
    .set row, row + 1
  .endr

  .irp index, 0, 1, 2, 3
    access buffer_store_dword, ys, y_buffer, \index
  .endr
  s_endpgm
.Lsaxpy_end:
.size saxpy, .Lsaxpy_end - saxpy

.rodata
.p2align 6
.amdhsa_kernel saxpy
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_system_sgpr_workgroup_id_x 1
  .amdhsa_kernarg_size 24
  .amdhsa_next_free_vgpr next_vgpr
  .amdhsa_next_free_sgpr next_sgpr
  .amdhsa_accum_offset (next_vgpr + 3) & ~3
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: saxpy
    .symbol: saxpy.kd
    .kernarg_segment_size: 24
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .sgpr_count: 20
    .vgpr_count: 10
    .wavefront_size: 64
    .max_flat_workgroup_size: 256
    .args:
      - { .name: x, .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global }
      - { .name: y, .offset: 8, .size: 8, .value_kind: global_buffer, .address_space: global }
      - { .name: a, .offset: 16, .size: 4, .value_kind: by_value }
      - { .name: n, .offset: 20, .size: 4, .value_kind: by_value }
...
.end_amdgpu_metadata
