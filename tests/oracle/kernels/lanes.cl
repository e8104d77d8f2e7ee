// Kernels whose instructions depend on each other in the ways that hardware leaves to the program.
#define LANE __builtin_amdgcn_workitem_id_x()
#define GROUP(size) __attribute__((reqd_work_group_size(size, 1, 1)))

kernel void transcendentals(global float* data, int rounds) {
  float x = data[LANE];
  for (int round = 0; round < rounds; ++round) {
    x = __builtin_amdgcn_exp2f(x) + 1.0f;
    x = __builtin_amdgcn_rcpf(x) * 3.0f;
    if (x > 2.0f) x = __builtin_amdgcn_sqrtf(x) - __builtin_amdgcn_logf(x);
    x = __builtin_amdgcn_sinf(__builtin_amdgcn_rsqf(x) + 0.5f) * x;
  }
  data[LANE] = x;
}

kernel void division(global double* data) {
  data[LANE] = data[LANE] / data[LANE + 64] / data[LANE + 128];
}

kernel void single_lanes(global int* data, int rounds) {
  int x = data[LANE];
  for (int round = 0; round < rounds; ++round) {
    const int lane = __builtin_amdgcn_readfirstlane(x * 3);
    x += __builtin_amdgcn_readlane(x ^ 5, lane);
    x ^= __builtin_amdgcn_readfirstlane(x + 7);
  }
  data[LANE] = x;
}

kernel void uniform_address(global ulong* data) {
  const ulong address = data[LANE];
  const ulong low = (uint)__builtin_amdgcn_readfirstlane((int)address);
  const ulong high = (uint)__builtin_amdgcn_readfirstlane((int)(address >> 32));
  ((global int*)(high << 32 | low))[LANE] = 1;
}

kernel void wide_stores(volatile global int4* data, int rounds) {
  int4 x = data[LANE];
  for (int round = 0; round < rounds; ++round) {
    data[LANE] = x;
    x = x * 3;
    data[LANE + 64] = x;
    x = x ^ 9;
  }
}

kernel void modes(global int* data, int mode) {
  __builtin_amdgcn_s_setreg(1 | 3 << 11, __builtin_amdgcn_readfirstlane(mode));
  const int first = __builtin_amdgcn_s_getreg(1 | 3 << 11);
  __builtin_amdgcn_s_setreg(1 | 3 << 11, 0);
  __builtin_amdgcn_s_setreg(1 | 4 << 6 | 3 << 11, first);
  data[LANE] = first;
}

#if !defined(__GFX6__) && !defined(__GFX7__)
kernel void scan(global float* data, int rounds) {
  float x = data[LANE];
  for (int round = 0; round < rounds; ++round) {
    x += as_float(__builtin_amdgcn_mov_dpp(as_int(x), 0x111, 15, 15, true));
    x += as_float(__builtin_amdgcn_mov_dpp(as_int(x), 0x112, 15, 15, true));
    x += as_float(__builtin_amdgcn_mov_dpp(as_int(x), 0x114, 15, 15, true));
    x *= as_float(__builtin_amdgcn_mov_dpp(as_int(x), 0x118, 15, 15, true));
  }
  data[LANE] = x;
}
#endif

#if defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
kernel void permutation(global uint* data) {
  uint x = data[LANE];
  if (x > 3) x = __builtin_amdgcn_permlane16(x, x, 0x01234567, 0x76543210, false, false);
  if (x & 8) x = __builtin_amdgcn_permlanex16(x, x, 0, 0, false, false);
  data[LANE] = x;
}
#endif

#ifdef __gfx950__
kernel void swap(global uint* data) {
  uint2 x = __builtin_amdgcn_permlane16_swap(data[LANE] + 1, data[LANE + 64] + 2, false, false);
  x = __builtin_amdgcn_permlane32_swap(x.x * 3, x.y ^ 5, false, false);
  data[LANE] = x.x + x.y;
}
#endif

#if defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__) || \
    defined(__gfx9_4_generic__)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void dots(global int* data) {
  int sum = __builtin_amdgcn_sdot4(data[LANE], data[LANE + 64], 0, false);
  sum = __builtin_amdgcn_sdot4(data[LANE + 128], data[LANE + 192], sum, false) * 3;
  sum = __builtin_amdgcn_udot4(sum, sum, 1, false);
  data[LANE] = __builtin_amdgcn_sdot8(sum, sum, 2, false);
}

#define MFMA_KERNEL(name, Input, Result, mfma)                                           \
  kernel GROUP(64) void name(global Input* in, global Result* out, int rounds) {         \
    Result sum = out[LANE];                                                              \
    for (int round = 0; round < rounds; ++round) {                                       \
      sum = mfma(in[round], in[LANE] + in[LANE], sum, 0, 0, 0);                          \
      sum = mfma(in[LANE], in[round + 1], sum, 0, 0, 0);                                 \
      if (round & 4) sum.s1 += sum.s0;                                                   \
    }                                                                                    \
    out[LANE] = mfma(in[LANE + 64], in[LANE], sum, 0, 0, 0);                             \
  }
MFMA_KERNEL(mfma_4x4_f16, half4, float4, __builtin_amdgcn_mfma_f32_4x4x4f16)
MFMA_KERNEL(mfma_16x16_f16, half4, float4, __builtin_amdgcn_mfma_f32_16x16x16f16)
MFMA_KERNEL(mfma_32x32_f16, half4, float16, __builtin_amdgcn_mfma_f32_32x32x8f16)
MFMA_KERNEL(mfma_16x16_f32, float, float4, __builtin_amdgcn_mfma_f32_16x16x4f32)
MFMA_KERNEL(mfma_32x32_f32, float, float16, __builtin_amdgcn_mfma_f32_32x32x2f32)
#ifndef __gfx908__
MFMA_KERNEL(mfma_16x16_f64, double, double4, __builtin_amdgcn_mfma_f64_16x16x4f64)
#endif
#endif

#if defined(__GFX11__) || defined(__GFX12__)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#if defined(__gfx1250__) || defined(__gfx1251__)
#define WMMA(a, b, c) __builtin_amdgcn_wmma_f32_16x16x32_f16(false, a, false, b, 0, c, false, false)
#define AS_INPUT(result) as_half16(result)
typedef half16 Input;
#elif defined(__GFX12__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12)
#define WMMA __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
#define AS_INPUT(result) as_half8(result.lo)
typedef half8 Input;
#elif defined(__GFX11__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
#define WMMA __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
#define AS_INPUT(result) as_half16(result)
typedef half16 Input;
#endif
#endif

#ifdef WMMA
kernel GROUP(32) void wmma(global Input* in, global float8* out, int rounds) {
  const Input b = in[LANE + 32];
  float8 first = out[LANE];
  float8 second = out[LANE + 32];
  for (int round = 0; round < rounds; ++round) {
    first = WMMA(in[round], b, first);
    second = WMMA(AS_INPUT(first), b, second);
    second.s0 = __builtin_amdgcn_exp2f(second.s7);
  }
  out[LANE] = first;
  out[LANE + 32] = second;
}
#endif
