// Two steps of a chip's heat equation in one launch, on a local tile whose valid part shrinks with each step.
// small: N=96
// large: N=1200
// global: N/12*16 N/12*16
// local: 16 16
// arg: i32 2
// arg: in f32 N*N 0 1
// arg: in f32 N*N 300 340
// arg: out f32 N*N
// arg: i32 N
// arg: i32 N
// arg: f32 0.05
// arg: f32 4
// arg: f32 3
#define TILE 16
#define WITHIN(v, low, high) ((v) >= (low) && (v) <= (high))
kernel void work(int steps, global float *power, global float *before, global float *after, int cols, int rows,
                 float rate, float resist_x, float resist_y) {
  local float heat[TILE][TILE], source[TILE][TILE], next[TILE][TILE];
  int tx = get_local_id(0), ty = get_local_id(1), inner = TILE - 2 * steps;
  int left = inner * get_group_id(0) - steps, top = inner * get_group_id(1) - steps;
  int x = left + tx, y = top + ty, index = cols * y + x;
  if (WITHIN(y, 0, rows - 1) && WITHIN(x, 0, cols - 1)) {
    heat[ty][tx] = before[index];
    source[ty][tx] = power[index];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  int x_min = left < 0 ? -left : 0, x_max = left + TILE > cols ? cols - 1 - left : TILE - 1;
  int y_min = top < 0 ? -top : 0, y_max = top + TILE > rows ? rows - 1 - top : TILE - 1;
  int north = max(ty - 1, y_min), south = min(ty + 1, y_max), west = max(tx - 1, x_min), east = min(tx + 1, x_max);
  bool valid = false;
  for (int i = 0; i < steps; i++) {
    valid = WITHIN(tx, i + 1, TILE - i - 2) && WITHIN(ty, i + 1, TILE - i - 2) && WITHIN(tx, x_min, x_max) &&
            WITHIN(ty, y_min, y_max);
    if (valid)
      next[ty][tx] =
          heat[ty][tx] + rate * (source[ty][tx] + (heat[south][tx] + heat[north][tx] - 2.0f * heat[ty][tx]) / resist_y +
                                 (heat[ty][east] + heat[ty][west] - 2.0f * heat[ty][tx]) / resist_x);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i == steps - 1) break;
    if (valid) heat[ty][tx] = next[ty][tx];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (valid) after[index] = next[ty][tx];
}
