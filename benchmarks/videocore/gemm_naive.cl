// global: 96 96
// arg: in f32 9216 -1 1
// arg: in f32 9216 -1 1
// arg: out f32 9216
// arg: i32 96
#include "../kernels/yardstick/gemm_naive.cl"
