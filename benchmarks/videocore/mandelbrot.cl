// global: 96 72
// outliers: 0.01
// arg: out i32 6912
// arg: i32 256
#include "../kernels/yardstick/mandelbrot.cl"
