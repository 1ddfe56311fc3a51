// global: 192 48
// arg: in f32 9216 0 1
// arg: in f32 25 0 1
// arg: out f32 9216
// arg: i32 192
// arg: i32 48
// arg: i32 2
#include "../kernels/yardstick/convolve.cl"
