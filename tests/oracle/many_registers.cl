// Keeps more values alive than 256 VGPRs hold, across a loop and a branch, so that gfx1250 must switch banks.
typedef float Row __attribute__((ext_vector_type(32)));

__attribute__((reqd_work_group_size(32, 1, 1))) kernel void mix_rows(volatile global Row* rows, local float* shared,
                                                                     int rounds) {
  const int lane = __builtin_amdgcn_workitem_id_x();
  Row held[18];
#pragma unroll
  for (int row = 0; row < 18; ++row) held[row] = rows[lane + 32 * row];
#pragma nounroll
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int row = 0; row < 18; row += 4) held[row] = held[row] * held[17 - row] + 1.5f;
    if (held[16].x > 0) shared[lane] = held[12].y * held[17].z;
  }
#pragma unroll
  for (int row = 0; row < 18; ++row) rows[lane + 32 * row] = held[row];
}
