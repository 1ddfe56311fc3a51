// Looks keys up in a table by halving.
// small: N=4096 T=2048
// large: N=1048576 T=1048576
// global: N
// arg: in i32 N 0 1000000
// arg: in i32 T 0 1000000
// arg: out i32 N
// arg: i32 T
kernel void work(global const int *keys, global const int *table, global int *places, int n) {
  int key = keys[get_global_id(0)], low = 0, high = n;
  while (low < high) {
    int middle = (low + high) / 2;
    if (table[middle] < key)
      low = middle + 1;
    else
      high = middle;
  }
  places[get_global_id(0)] = low;
}
