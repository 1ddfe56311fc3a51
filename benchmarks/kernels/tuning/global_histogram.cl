// Counts bytes straight into global memory.
// small: N=8192
// large: N=2097152
// global: N
// arg: in u8 N 0 256
// arg: out u32 256
kernel void work(global const uchar *in, global uint *counts) { atomic_inc(counts + in[get_global_id(0)]); }
