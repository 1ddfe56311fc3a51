// global: 49152
// local: 256
// arg: in f32 49152 0 1
// arg: out f32 192
// arg: local 1024
#include "../kernels/yardstick/reduce.cl"
