// Legal kernels that stray from what the vectoriser is built around.
#include "tests/compiler/trial.h"

TEST(an_endless_loop_that_no_lane_enters) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0);
                while (in[i] > 100) continue;
                out[i] = in[i];
              }),
              .global = {70}, .expected = scattered);
}

static int through_pointer(int i) { return scattered(i) % 2 == i % 2 ? 9 : i; }

TEST(pointers_to_private_arrays_cross_a_barrier) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0), a[2] = {i, i}, b[2] = {i, i};
                int *either[2] = {a, b};
                either[in[i] % 2][n] = 9;
                barrier(CLK_LOCAL_MEM_FENCE);
                out[i] = either[i % 2][n];
              }),
              .global = {64}, .local = {32}, .n = 1, .expected = through_pointer);
}

static int incremented(int i) { return scattered(i) + 1; }

TEST(a_generic_pointer_may_lead_to_another_space_in_each_lane) {
  CHECK_TRIAL(KERNEL SOURCE({
                local int shared[32];
                int i = get_global_id(0), l = get_local_id(0), own = shared[l] = out[i] = in[i];
                int *chosen = i % 3 == 0 ? (int *)&own : i % 3 == 1 ? (int *)&shared[l] : (int *)&out[i];
                ++*chosen;
                barrier(CLK_LOCAL_MEM_FENCE);
                out[i] += own + shared[l] - 2 * in[i];
              }),
              .options = "-cl-std=CL3.0", .global = {80}, .local = {32}, .expected = incremented);
}

static int remainder_plus_one(int i) { return scattered(i) % 7 + 1; }

TEST(a_divergent_counter_crosses_a_barrier_beside_a_private_array) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0), a[8], count = 0;
                for (int k = 0; k < n; k++) a[k] = k;
                do count++;
                while (a[count - 1] != in[i] % 7);
                barrier(CLK_LOCAL_MEM_FENCE);
                out[i] = count;
              }),
              .global = {128}, .local = {64}, .n = 8, .expected = remainder_plus_one);
}

static int count_then_marks(int i) { return i == 0 ? 8 : 1; }

TEST(a_range_one_wide_whose_ids_are_unused) {
  CHECK_TRIAL(KERNEL "{ out[1 + atomic_inc(out)] = 1; }", .global = {1, 8}, .out_length = 9, .starts_at_zero = true,
              .expected = count_then_marks);
}

static int one(int i) {
  (void)i;
  return 1;
}

TEST(a_float_cast_out_of_range_stays_within_its_type) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0);
                volatile int byte = (uchar)(in[i] * 5.f - 100), limited = clamp((int)(n * 1e10f), 0, 9);
                out[i] = byte >= 0 && byte <= 255 && limited >= 0 && limited <= 9;
              }),
              .global = {70}, .n = 3, .expected = one);
}

TEST(images_and_samplers_may_be_chosen_at_run_time) {
  CHECK_TRIAL(SOURCE(kernel void k(global int *out, read_only image2d_t image, read_only image2d_t unset,
                                   sampler_t sampler, int n) {
                const sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
                int i = get_global_id(0);
                int texel = read_imagei(n ? image : unset, i % 2 ? sampler : border, (int2)(-1, 0)).x;
                out[i] = texel == (i % 2 ? read_imagei(image, (int2)0).x : 0);
              }),
              .global = {20}, .n = 1, .image = {0, 16, 0, 4, 1, 1, 1, CL_R, CL_SIGNED_INT32},
              .sampler = PCL_SAMPLER_ADDRESS_CLAMP_TO_EDGE | PCL_SAMPLER_FILTER_NEAREST, .expected = one);
}

// Lanes that ran in step would wait for each other for ever.
#define CHECK_LOCK(try_to_take)                                       \
  CHECK_TRIAL("#define TRY_TO_TAKE " try_to_take "\n" KERNEL SOURCE({ \
                local int lock, count;                                \
                if (get_local_id(0) == 0) lock = count = 0;           \
                barrier(CLK_LOCAL_MEM_FENCE);                         \
                while (TRY_TO_TAKE) continue;                         \
                count++;                                              \
                atomic_xchg(&lock, 0);                                \
                barrier(CLK_LOCAL_MEM_FENCE);                         \
                out[get_global_id(0)] = count == get_local_size(0);   \
              }),                                                     \
              .global = {64}, .local = {32}, .expected = one)

TEST(work_items_take_turns_at_a_lock) {
  CHECK_LOCK("atomic_xchg(&lock, 1)");
  CHECK_LOCK("atomic_cmpxchg(&lock, 0, 1)");
  CHECK_LOCK("atomic_or(&lock, 1)");
}
