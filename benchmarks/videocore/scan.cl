// global: 24576
// local: 128
// arg: in i32 24576 0 100
// arg: out i32 24576
// arg: local 512
#include "../kernels/yardstick/scan.cl"
