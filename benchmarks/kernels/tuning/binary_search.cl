// Looks keys up in a table by halving.
// global: 524288
// arg: in i32 524288 0 1000000
// arg: in i32 65536 0 1000000
// arg: out i32 524288
// arg: i32 65536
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
