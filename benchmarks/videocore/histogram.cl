// global: 3072
// local: 256
// arg: in u8 24576 0 256
// arg: out i32 3072
// arg: i32 24576
#include "../kernels/yardstick/histogram.cl"
