// The source of executable.bin, which was built with -cl-std=CL3.0. Over one group of four it stores 42.
global int base = 30;
constant int weights[] = {1, 2, 3, 4};

kernel void k(global int *out) {
  local int shared[4];
  const int i = get_local_id(0);
  shared[i] = weights[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i == 0) *out = base + shared[0] + shared[1] + shared[2] + shared[3] + (int)sqrt((double)shared[3]);
}
