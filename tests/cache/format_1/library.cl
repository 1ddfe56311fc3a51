// The source of library.bin, which was linked with -create-library.
int twice(int x) { return mul24(x, 2); }
