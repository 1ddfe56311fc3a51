// One level of a breadth-first search: each node of the frontier marks its unvisited neighbours.
// small: N=8192
// large: N=1048576
// global: N
// local: 256
// arg: in i32 2*N 1 9
// arg: in i32 8*N+8 0 N
// arg: in u8 N 0 3
// arg: in u8 N 0 2
// arg: out i16 N
// arg: out i32 N
// arg: i32 N
// arg: i32 5
typedef struct {
  int skip, degree;
} node;
kernel void work(const global node *nodes, const global int *edges, const global char *state,
                 const global char *visited, global short *reached, global int *cost, const int count, int level) {
  int tid = get_global_id(0);
  if (tid < count && state[tid] == 1) {
    for (int i = 8 * tid + nodes[tid].skip; i < 8 * tid + nodes[tid].skip + nodes[tid].degree; i++) {
      int id = edges[i];
      if (!visited[id]) {
        cost[id] = level + 1;
        reached[id] = true;
      }
    }
  }
}
