// Finds each query's nearest point in a tree of splitting planes, keeping the far sides on a private stack.
// small: Q=256 N=1023
// large: Q=32768 N=262143
// global: Q
// arg: in f32 4*N 0 1
// arg: in f32 4*Q 0 1
// arg: out i32 Q
// arg: i32 N
// outliers: 0.002
typedef struct {
  float at[3], weight;
} point;
kernel void work(global const point *tree, global const point *queries, global int *nearest, int count) {
  point q = queries[get_global_id(0)];
  struct {
    int node;
    float gap;
  } stack[24];
  int top = 0, node = 0, found = -1;
  float least = 0.004f;
  for (;;) {
    while (node < count) {
      float sum = 0;
      for (int k = 0; k < 3; k++) sum += (q.at[k] - tree[node].at[k]) * (q.at[k] - tree[node].at[k]);
      if (sum < least) least = sum, found = node;
      int axis = (31 - clz(node + 1)) % 3;
      float side = q.at[axis] - tree[node].at[axis];
      stack[top].node = 2 * node + (side < 0 ? 2 : 1);
      stack[top++].gap = side * side;
      node = 2 * node + (side < 0 ? 1 : 2);
    }
    while (top > 0 && stack[top - 1].gap >= least) top--;
    if (top == 0) break;
    node = stack[--top].node;
  }
  nearest[get_global_id(0)] = found;
}
