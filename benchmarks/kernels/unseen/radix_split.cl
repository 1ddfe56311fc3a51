// A block of a radix sort: four stable splits by one bit, each placed by a scan, with four keys for each work-item.
// small: N=4096
// large: N=1048576
// global: N/4
// local: 64
// arg: in u32 N 0 4294967295
// arg: out u32 N
// arg: u32 8
// arg: local 1024
// arg: local 512
uint exclusive_sum(uint value, local uint *sums, uint *total) {
  int id = get_local_id(0), size = get_local_size(0);
  sums[id] = 0;
  sums[id + size] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int reach = 1; reach < size; reach *= 2) {
    uint earlier = sums[id + size - reach];
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[id + size] += earlier;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  *total = sums[2 * size - 1];
  return sums[id + size - 1];
}
kernel void work(global const uint4 *in, global uint4 *out, uint first_bit, local uint *keys, local uint *sums) {
  uint id = get_local_id(0), zeros;
  uint4 key = in[get_global_id(0)];
  for (uint bit = first_bit; bit < first_bit + 4; bit++) {
    uint4 is_zero = ~key >> bit & 1;
    uint4 before = (uint4)(0, is_zero.x, is_zero.x + is_zero.y, is_zero.x + is_zero.y + is_zero.z);
    before += exclusive_sum(before.w + is_zero.w, sums, &zeros);
    uint4 place = is_zero != 0 ? before : zeros + 4 * id + (uint4)(0, 1, 2, 3) - before;
    keys[place.x] = key.x, keys[place.y] = key.y, keys[place.z] = key.z, keys[place.w] = key.w;
    barrier(CLK_LOCAL_MEM_FENCE);
    key = vload4(id, keys);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = key;
}
