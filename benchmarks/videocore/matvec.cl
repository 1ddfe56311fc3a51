// global: 384
// arg: in f32 147456 -1 1
// arg: in f32 384 -1 1
// arg: out f32 384
// arg: i32 384
#include "../kernels/yardstick/matvec.cl"
