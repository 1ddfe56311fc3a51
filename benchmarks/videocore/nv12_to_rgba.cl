// global: 192 96
// arg: in u8 18432 0 256
// arg: in u8 9216 0 256
// arg: out u8 73728
// arg: i32 192
#include "../kernels/yardstick/nv12_to_rgba.cl"
