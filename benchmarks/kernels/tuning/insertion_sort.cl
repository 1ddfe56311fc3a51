// Sorts runs of 32 keys, each in a private array.
// small: N=256
// large: N=32768
// global: N
// arg: in i32 32*N 0 1000000
// arg: out i32 32*N
kernel void work(global const int *in, global int *out) {
  int base = get_global_id(0) * 32, v[32];
  for (int i = 0; i < 32; i++) {
    int key = in[base + i], j = i - 1;
    while (j >= 0 && v[j] > key) v[j + 1] = v[j], j--;
    v[j + 1] = key;
  }
  for (int i = 0; i < 32; i++) out[base + i] = v[i];
}
