// global: 3072
// arg: in i32 3072 4 33
// arg: in i32 98304 0 3072
// arg: in f32 98304 -1 1
// arg: in f32 3072 -1 1
// arg: out f32 3072
#include "../kernels/yardstick/sparse_matvec.cl"
