// global: 3072
// arg: out u32 3072
// arg: u32 12345
#include "../kernels/yardstick/hash_rounds.cl"
