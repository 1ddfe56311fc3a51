// global: 12288
// arg: in f32 12288 5 30
// arg: in f32 12288 1 100
// arg: in f32 12288 0.25 10
// arg: out f32 12288
// arg: f32 0.02
// arg: f32 0.3
#include "../kernels/yardstick/black_scholes.cl"
