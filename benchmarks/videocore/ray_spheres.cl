// global: 384 24
// outliers: 0.01
// arg: in f32 128 -1 1
// arg: out f32 15360
// arg: i32 32
#include "../kernels/yardstick/ray_spheres.cl"
