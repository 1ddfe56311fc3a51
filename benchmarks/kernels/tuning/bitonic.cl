// Sorts each group's 256 keys.
// small: N=2048
// large: N=1048576
// global: N
// local: 256
// arg: in u32 N 0 4000000000
// arg: out u32 N
// arg: local 1024
kernel void work(global const uint *in, global uint *out, local uint *keys) {
  uint id = get_local_id(0);
  keys[id] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint size = 2; size <= get_local_size(0); size <<= 1)
    for (uint stride = size / 2; stride; stride >>= 1) {
      uint other = id ^ stride;
      if (other > id) {
        uint a = keys[id], b = keys[other];
        if ((a > b) == ((id & size) == 0)) keys[id] = b, keys[other] = a;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  out[get_global_id(0)] = keys[id];
}
