// For devices of either address width.
typedef struct pair {
  char tag;
  global uint *to;
} pair;

kernel void k(global uint *out) {
  const pair pairs[2] = {{1, out}, {2, out}};
  const size_t i = get_global_id(0);
  pairs[i % 2].to[i] = mad24(out[i], 3U, (uint)(i + sizeof(size_t)));
}
