// global: 6144
// outliers: 0.001
// arg: in f32 49152 -1 1
// arg: out f32 49152
// arg: f32 0.016
#include "../kernels/yardstick/particles.cl"
