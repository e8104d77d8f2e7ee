// LLVM 22 compiles both of these wrongly for gfx1250.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define LANE __builtin_amdgcn_workitem_id_x()
typedef __bf16 Brain8 __attribute__((ext_vector_type(8)));
typedef __bf16 Brain16 __attribute__((ext_vector_type(16)));

// Dual instructions overwrite A at once, since it does not see what they write (llvm/llvm-project#183573).
kernel void dual_writer(global half16* in, global float8* out, global float8* other) {
  const float8 sum =
      __builtin_amdgcn_wmma_f32_16x16x32_f16(false, in[LANE], false, in[LANE + 32], 0, out[LANE], false, false);
  __builtin_amdgcn_sched_barrier(0);
  other[LANE] = (float8)(1.0f, 2.0f, 3.0f, 4.0f, 5.0f, 6.0f, 7.0f, 8.0f);
  out[LANE] = sum;
}

// C is not D here, and its registers are used again at once (llvm/llvm-project#222932).
kernel void reused_c(volatile global Brain16* in, volatile global float8* c, global Brain8* out) {
  const Brain16 a = in[LANE];
  const Brain16 b = in[LANE + 32];
  const Brain8 sum = __builtin_amdgcn_wmma_bf16f32_16x16x32_bf16(false, a, false, b, 0, c[LANE], false, false);
  __builtin_amdgcn_sched_barrier(0);
  c[LANE] = (float8)(1.0f, 2.0f, 3.0f, 4.0f, 5.0f, 6.0f, 7.0f, 8.0f);
  in[LANE] = b;
  in[LANE + 32] = a;
  out[LANE] = sum;
}
