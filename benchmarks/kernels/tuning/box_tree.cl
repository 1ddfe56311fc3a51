// Counts the leaves of a tree of boxes that hold a point, with a private stack.
// small: N=256 LEAVES=256
// large: N=32768 LEAVES=4096
// global: N
// arg: in f32 8*LEAVES 0 1
// arg: in f32 2*N 0 1
// arg: out i32 N
// arg: i32 LEAVES
kernel void work(global const float4 *boxes, global const float2 *points, global int *counts, int leaves) {
  float2 point = points[get_global_id(0)];
  int stack[24], top = 0, count = 0;
  stack[top++] = 1;
  while (top) {
    int node = stack[--top];
    if (fabs(point.x - boxes[node].x) >= 0.42f || fabs(point.y - boxes[node].y) >= 0.6f) continue;
    if (node >= leaves) {
      count++;
    } else {
      stack[top++] = 2 * node;
      stack[top++] = 2 * node + 1;
    }
  }
  counts[get_global_id(0)] = count;
}
