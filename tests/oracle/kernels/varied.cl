// Kernels that make the compiler use many kinds of instruction. They are compiled, never run.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define LANE __builtin_amdgcn_workitem_id_x()
#define GROUP __builtin_amdgcn_workgroup_id_x()

constant int weights[8] = {3, 1, 4, 1, 5, 9, 2, 6};

static void meet(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__attribute__((noinline)) float blend(float a, float b, int steps) {
  for (int i = 0; i < steps; ++i) a = a * 0.75f + b;
  return a;
}

kernel void arithmetic(global float4* out, global const float4* in, global double* wide, float scale, int n) {
  const uint i = GROUP * 256 + LANE;
  if (i >= n) return;
  float4 v = in[i] * scale + in[i + n];
  v.x = __builtin_amdgcn_rcpf(v.y) + __builtin_amdgcn_sqrtf(__builtin_fabsf(v.z));
  v.w = v.x > 1000.5f ? -v.y : v.x / v.z;
  out[i] = v;
  wide[i] = wide[i] * wide[i + 1] / (double)v.x + 0.1;
}

kernel void integers(global long* out, global const uint* in, global uchar* bytes, global short* shorts, uint divisor) {
  const uint x = in[LANE];
  long total = (long)x * 0x123456789L + x / divisor;
  for (uint bit = 0; bit < (x & 7); ++bit) total += weights[bit] << (x >> 27);
  bytes[LANE] = __builtin_popcount(x) + __builtin_clz(x | 1) + bytes[LANE + 64];
  shorts[LANE] = (short)(shorts[LANE + 64] << 2) * shorts[LANE + 128];
  out[LANE] = total ^ __builtin_amdgcn_readfirstlane(x);
}

kernel void halves(global half2* pairs, global half* singles, global const float* in) {
  pairs[LANE] = pairs[LANE] * pairs[LANE + 64] + (half2)(1.5h, -2.0h);
  singles[LANE] = (half)in[LANE] + singles[LANE + 64] * singles[LANE + 128];
}

kernel void reduce(global int* total, global const int* in, local int* shared) {
  shared[LANE] = in[GROUP * 256 + LANE];
  for (uint stride = 128; stride > 0; stride /= 2) {
    meet();
    if (LANE < stride) shared[LANE] += shared[LANE + stride];
  }
  if (LANE == 0) total[1] = __atomic_fetch_add(total, shared[0], __ATOMIC_SEQ_CST);
  __atomic_fetch_max(shared, in[LANE], __ATOMIC_RELAXED);
}

kernel void scratch_and_calls(global float* out, global const int* order, int steps) {
  volatile float table[40];
  for (int i = 0; i < 40; ++i) table[i] = out[i * 64 + LANE];
  float x = table[order[LANE] % 40];
  switch (order[LANE + 64]) {
    case 0: x = blend(x, 2.0f, steps); break;
    case 5: x = -x; break;
    case 9: x = blend(1.0f, x, 3); break;
  }
  out[LANE] = x;
}

#if !defined(__GFX6__) && !defined(__GFX7__)
kernel void lanes(global int* data) {
  int x = data[LANE];
  x += __builtin_amdgcn_update_dpp(0, x, 0x111, 0xf, 0xf, true);
  x += __builtin_amdgcn_ds_swizzle(x, 0x401f);
  data[LANE] = __builtin_amdgcn_ds_bpermute(LANE * 8, x) + __builtin_amdgcn_readlane(x, 15);
}
#endif

#if defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
kernel void matrix(global float4* d, global const half4* a, global const half4* b, int steps) {
  float4 sum = d[LANE];
  for (int k = 0; k < steps; ++k) sum = __builtin_amdgcn_mfma_f32_16x16x16f16(a[k * 64 + LANE], b[k * 64 + LANE], sum, 0, 0, 0);
  d[LANE] = sum * 2.0f;
}
#elif defined(__gfx1100__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
kernel void matrix(global float8* d, global const half16* a, global const half16* b) {
  d[LANE] = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a[LANE], b[LANE], d[LANE]);
}
#elif defined(__gfx1250__)
kernel void matrix(global float8* d, global const half16* a, global const half16* b) {
  d[LANE] = __builtin_amdgcn_wmma_f32_16x16x32_f16(0, a[LANE], 0, b[LANE], 0, d[LANE], false, false);
}
#endif
