// global: 49152
// arg: in f32 49152 0 1
// arg: in f32 49152 0 1
// arg: out f32 49152
// arg: f32 2.5
// arg: i32 49152
#include "../kernels/yardstick/saxpy.cl"
