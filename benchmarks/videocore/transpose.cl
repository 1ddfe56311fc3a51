// global: 192 192
// local: 16 16
// arg: in f32 36864 0 1
// arg: out f32 36864
// arg: i32 192
#include "../kernels/yardstick/transpose.cl"
