// On one machine, a kernel gives the same bits in every form.
#include "tests/compiler/trial.h"

// `function` defines `float f(float x, float y)`. Tuned forms know y, and so may work out what depends on it alone.
#define CHECK_FLOAT_FUNCTION(build_options, function)                                                            \
  CHECK_TRIAL(function KERNEL "{ int i = get_global_id(0); out[i] = as_int(f(in[i] * 0.37f - 11, n * 0.3f)); }", \
              .options = (build_options), .global = {70}, .n = 7)

TEST(products_are_fused_alike_in_every_form) {
  CHECK_FLOAT_FUNCTION("", SOURCE(float f(float x, float y) {
                         float sum = y;
                         for (int k = 0; k < y * 3; k++) sum = sum * 0.9f + x * k - mad(x, y, sum) / y;
                         return sum + dot((float3)(x, y, sum), (float3)(y, sum, x));
                       }));
}

TEST(fast_maths_is_alike_in_every_form) {
  CHECK_FLOAT_FUNCTION("-cl-fast-relaxed-math", SOURCE(float f(float x, float y) {
                         float sum = x / y + y + 1.1f + x * 0.3f * y;
                         return sum + native_rsqrt(y) * native_recip(x + 20) + rsqrt(x * x + 1);
                       }));
}

TEST(maths_builtins_are_alike_in_every_form) {
  CHECK_FLOAT_FUNCTION(
      "", SOURCE(float f(float x, float y) {
        float angle = x < 20 ? x : x * 1e20f;
        return as_float(as_int(sin(angle)) ^ as_int(exp(x)) ^ as_int(pow(fabs(x) + 1, y)) ^ as_int(log(y)));
      }));
}

TEST(collectives_are_alike_in_every_form) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0), x = in[i];
                int of_floats = as_int(work_group_reduce_add(x * 0.37f)) ^ as_int(sub_group_reduce_add(x * 0.37f));
                out[i] = of_floats ^ work_group_scan_inclusive_add(x) ^ work_group_reduce_max(x) << 16;
              }),
              .options = "-cl-std=CL3.0", .global = {96}, .local = {32});
}

static int texel_bytes(int i) { return (int)((uint32_t)(i + 1) * 2654435761U); }

static void check_sampling(uint32_t sampler, uint32_t order, uint32_t type) {
  enum { WIDTH = 37, HEIGHT = 5 };
  CHECK_TRIAL(SOURCE(kernel void k(global int *out, read_only image2d_t image, sampler_t sampler, int n) {
                int2 id = (int2)(get_global_id(0), get_global_id(1));
                float2 at = (convert_float2(id) - 2.3f) / (n ? convert_float2(get_image_dim(image)) : 1);
                int4 bits = as_int4(read_imagef(image, sampler, at));
                out[id.y * get_global_size(0) + id.x] = bits.x + 3 * bits.y + 5 * bits.z + 7 * bits.w;
              }),
              .global = {WIDTH + 6, HEIGHT + 4}, .n = sampler & PCL_SAMPLER_NORMALIZED, .in_length = WIDTH * HEIGHT,
              .input = texel_bytes, .image = {0, WIDTH * sizeof(int), 0, WIDTH, HEIGHT, 1, 1, order, type},
              .sampler = sampler);
}

TEST(filtered_images_are_alike_in_every_form) {
  check_sampling(PCL_SAMPLER_FILTER_LINEAR | PCL_SAMPLER_ADDRESS_CLAMP_TO_EDGE, CL_RGBA, CL_UNORM_INT8);
  check_sampling(PCL_SAMPLER_FILTER_LINEAR | PCL_SAMPLER_ADDRESS_REPEAT | PCL_SAMPLER_NORMALIZED, CL_RG,
                 CL_UNORM_INT16);
}

TEST(an_images_border_is_alike_in_every_form) {
  check_sampling(PCL_SAMPLER_FILTER_NEAREST | PCL_SAMPLER_ADDRESS_CLAMP, CL_BGRA, CL_UNORM_INT8);
}

static int mirrored_sum(int i) {
  const int partner = i / 16 * 16 + 15 - i % 16;
  return scattered(partner) / 3 + partner + i;
}

TEST(unoptimised_kernels_keep_vectors_and_structs_across_barriers) {
  CHECK_TRIAL("typedef struct { int4 v; char c; } pair;" KERNEL SOURCE({
                local pair pairs[16];
                int i = get_global_id(0), l = get_local_id(0);
                pair mine = {(int4)(in[i], i, 0, 1) / (int4)(n, 1, 0, 1), 1};
                pairs[l] = mine;
                barrier(CLK_LOCAL_MEM_FENCE);
                pair theirs = pairs[15 - l];
                out[i] = theirs.v.x + theirs.v.y + mine.v.y * theirs.c;
              }),
              .options = "-cl-opt-disable", .global = {48}, .local = {16}, .n = 3, .expected = mirrored_sum);
}
