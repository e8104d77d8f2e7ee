// Kernels that keep many memory operations in flight, of every kind that OpenCL can name. They are compiled, never run.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define LANE __builtin_amdgcn_workitem_id_x()
#define GROUP __builtin_amdgcn_workgroup_id_x()
#define UNROLLED _Pragma("unroll")

static void meet(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local");
}

// The next tile is on its way while this one is multiplied.
kernel void tiles(global float* restrict c, global const float2* restrict a, local float2* tile, int count) {
  float2 next = a[LANE];
  float sum = 0;
  for (int t = 1; t <= count; ++t) {
    tile[LANE] = next;
    meet();
    next = a[t * 256 + LANE];
    UNROLLED for (int k = 0; k < 5; ++k) sum += tile[LANE + k * 300].x * tile[LANE * 3 + k * 700].y;
    meet();
  }
  c[LANE] = sum + next.y;
}

kernel void counted(global float* restrict out, global const float* restrict in, int stride) {
  float values[6];
  UNROLLED for (int i = 0; i < 6; ++i) values[i] = in[LANE + i * stride];
  UNROLLED for (int i = 0; i < 6; ++i) out[LANE + i * 64] = __builtin_amdgcn_sinf(values[i]) * (i + 2);
}

kernel void chase(global int* out, global const int* links, constant int* uniform, int limit) {
  int at = LANE;
  for (int hop = uniform[GROUP]; at < limit; hop = uniform[hop]) {
    if (at & 1) {
      at = links[at] + hop;
    } else if (hop > 3) {
      out[at] = hop;
      at = links[at + 9] * links[at + 700];
    } else {
      break;
    }
  }
  out[LANE] = at;
}

kernel void atomics(global int* counts, global long* wide, local int* bins) {
  const int ticket = __atomic_fetch_add(counts + LANE, 2, __ATOMIC_RELAXED);
  const int rank = __atomic_exchange_n(bins + LANE, LANE, __ATOMIC_RELAXED);
  __atomic_fetch_or(counts + LANE + 64, rank, __ATOMIC_RELAXED);
  long seen = wide[LANE];
  while (!__atomic_compare_exchange_n(wide + LANE, &seen, seen * ticket, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
  }
}

kernel void narrow(global short2* out, global const short* in, local short* near, global const uchar* bytes) {
  out[LANE] = (short2)(in[LANE], in[LANE + 999]);
  out[LANE + 64] = (short2)(near[LANE], near[LANE + 999]) + (short2)(bytes[LANE], 3);
}

__attribute__((noinline)) int leaf(global const int* in, int i) {
  return in[i] * in[i + 300];
}

int elsewhere(int x);

__attribute__((noinline)) int middle(global const int* in, int i) {
  return leaf(in, i) + elsewhere(in[i + 1]);
}

kernel void nested_calls(global int* out, global const int* in) {
  const int early = in[LANE];
  out[LANE] = middle(in, LANE) + leaf(in, early) + early;
}

#ifndef __GFX6__
kernel void anywhere(global int* out, global int* far, local int* near, int pick) {
  int* generic_pointer = LANE < pick ? (int*)far : (int*)near;
  const int first = generic_pointer[LANE];
  const int second = near[LANE + 500];
  const int third = generic_pointer[LANE + 900];
  generic_pointer[first] = second;
  out[LANE] = third + __atomic_fetch_add(generic_pointer + LANE, first, __ATOMIC_RELAXED);
}
#endif

#if __has_builtin(__builtin_amdgcn_s_sendmsg_rtnl)
#define NOW __builtin_amdgcn_s_sendmsg_rtnl(131)
#else
#define NOW __builtin_amdgcn_s_memtime()
#endif

kernel void clocked(global long* out, global const int* in) {
  const long before = NOW;
  const int x = in[LANE];
  out[LANE] = x + NOW - before;
}

#if defined(__gfx942__) || defined(__gfx950__)
kernel void straight_to_lds(global int* out, global int* in, local int* near) {
  __builtin_amdgcn_global_load_lds(in + LANE, near, 4, 0, 0);
  const int other = in[LANE + 999];
  out[LANE] = near[LANE] + other;
}
#endif

#if defined(__GFX12__) && !defined(__gfx1250__) && !defined(__gfx1251__)
#if __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12)
kernel void matrix_chain(global float8* d, global const half8* a, global const half8* b, int steps) {
  float8 sum = d[LANE];
  for (int k = 0; k < steps; ++k)
    sum = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a[k * 32 + LANE], b[k * 32 + LANE], sum);
  d[LANE] = sum;
}
#endif
#endif
