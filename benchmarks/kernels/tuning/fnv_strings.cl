// 64-bit hashes of strings of uneven length.
// small: N=2048
// large: N=262144
// global: N
// arg: in u8 64*N 0 256
// arg: in i32 N 8 65
// arg: out u32 2*N
kernel void work(global const uchar *text, global const int *lengths, global ulong *hashes) {
  size_t id = get_global_id(0);
  ulong hash = 14695981039346656037ul;
  for (int i = 0; i < lengths[id]; i++) hash = (hash ^ text[id * 64 + i]) * 1099511628211ul;
  hashes[id] = hash;
}
