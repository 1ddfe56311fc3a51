// global: 96 96
// local: 16 16
// arg: in f32 9216 -1 1
// arg: in f32 9216 -1 1
// arg: out f32 9216
// arg: i32 96
#include "../kernels/yardstick/gemm_tiled.cl"
