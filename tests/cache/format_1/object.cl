// The source of object.bin, a compiled object.
int twice(int x);

kernel void k(global int *out) { *out = twice(21); }
