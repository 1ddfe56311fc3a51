// global: 768
// local: 64
// arg: in f32 3072 0 10
// arg: out f32 3072
// arg: i32 192
#include "../kernels/yardstick/nbody.cl"
