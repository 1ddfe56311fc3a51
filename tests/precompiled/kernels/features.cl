#include "scale.h"

global int counter = 40;

kernel void count(global int *out, int n) { *out = counter += n; }

kernel void scale(global int *out, int n) { out[get_global_id(0)] = SCALE * n * (int)get_global_id(0) + OFFSET; }

kernel void reverse(global int *out, int n) {
  local int ids[256];
  ids[get_local_id(0)] = get_global_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = n * ids[get_local_size(0) - 1 - get_local_id(0)];
}

kernel void shift(global int *out, int n, global const int *in) {
  out[get_global_id(0)] = n;
  out[get_global_id(0)] += in[get_global_id(0)];
}

kernel void sample(global int *out, int n, image2d_t image, sampler_t sampler) {
  out[get_global_id(0)] = n * read_imagef(image, sampler, (int2)(get_global_id(0), 0)).x;
}

typedef float f32;

// Tells which variant runs it.
kernel void known(global int *out, int n, f32 x) {
  *out = __builtin_constant_p(n) + 2 * __builtin_constant_p(x) + 4 * __builtin_constant_p(get_local_size(0)) +
         8 * __builtin_constant_p(get_global_size(0));
}

kernel void guessed(global int *out, int n) {
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[get_global_id(0)] = __builtin_constant_p(get_local_size(0));
}
