// The faults that whole-kernel vectorisers are known for.
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/compiler/trial.h"

static int guarded_quotient(int i) { return scattered(i) % 4 ? 1000 / (scattered(i) % 4) : -1; }

TEST(idle_lanes_do_not_divide_by_zero) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0), d = in[i] % 4;
                if (i & 1)
                  out[i] = d ? 1000 / d : -1;
                else
                  out[i] = d ? 1000L / (long)d : -1;
              }),
              .global = {77}, .expected = guarded_quotient);
}

static int extreme(int i) { return (const int[]){INT_MIN, -1, 0, INT_MIN, 0, 7}[i % 6]; }

TEST(live_lanes_do_not_trap_on_division) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0), a = in[i], b = in[i + 1];
                long wide = (long)a << 32;
                out[i] = a / b ^ a % b ^ a / n ^ (int)(wide / b >> 32) ^ (uint)a % (uint)(n + 1);
              }),
              .global = {40}, .n = -1, .in_length = 41, .input = extreme);
}

static int exit_count(int i) { return scattered(i) < 50 ? (scattered(i) + 6) / 7 * 10 + 1 : 9 * 10 + 2; }

TEST(uniform_values_vary_after_a_divergent_loop) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0), k, why = 2;
                for (k = 0; k < n; k++) {
                  if (in[i] < 50 && k * 7 >= in[i]) {
                    why = 1;
                    break;
                  }
                }
                out[i] = k * 10 + why;
              }),
              .global = {150}, .n = 9, .expected = exit_count);
}

static int own_element(int i) { return scattered(i) + i * (scattered(i) % 5); }

TEST(each_lane_has_its_own_private_array) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0), a[40];
                for (int k = 0; k < n; k++) a[k] = in[i] + i * k;
                out[i] = a[in[i] % 5];
              }),
              .global = {150}, .n = 5, .expected = own_element);
}

static int zero(int i) {
  (void)i;
  return 0;
}

TEST(private_and_local_arrays_keep_their_alignment) {
  CHECK_TRIAL(KERNEL SOURCE({
                char own[3] __attribute__((aligned(512)));
                local char shared[3] __attribute__((aligned(1024)));
                volatile size_t addresses[2] = {(size_t)own, (size_t)shared};
                out[get_global_id(0)] = addresses[0] % 512 + addresses[1] % 1024;
              }),
              .global = {64}, .local = {32}, .expected = zero);
}

TEST(a_large_groups_private_arrays_are_not_on_the_stack) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0), a[4096];
                for (int k = 0; k < n; k++) a[k * 1000] = in[i] + i * k;
                barrier(CLK_LOCAL_MEM_FENCE);
                out[i] = a[in[i] % 5 * 1000];
              }),
              .global = {1024}, .n = 5, .expected = own_element);
}

static int stored_by_live_lane(int i) { return i == 3 ? 41 : UNWRITTEN; }

TEST(uniform_accesses_follow_the_mask) {
  CHECK_TRIAL("void put(global int *to, int value) { *to = value; }" KERNEL SOURCE({
                int i = get_global_id(0);
                if (in[i] > 100) out[n] = in[n] + in[-n];
                if (i == 41) put(out + 3, i);
              }),
              .global = {90}, .n = 20000, .expected = stored_by_live_lane);
}

static int even_elements(int i) { return i % 2 ? UNWRITTEN : i; }

// Loading, blending and storing would write to the read-only buffer.
TEST(idle_lanes_store_nothing) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0);
                if (in[i] > 100 || i == n) ((global int *)in)[i] = 0;
                if (i % 2 == 0) out[i] = i;
              }),
              .global = {90}, .n = -1, .expected = even_elements);
}

// Of 3 x 4 rounds, 6 pass the value on to the next work-item and add one.
static int passed_along(int i) { return scattered(i / 32 * 32 + (i + 6) % 32) + 6; }

TEST(barriers_in_nested_loops_and_conditionals) {
  CHECK_TRIAL(KERNEL SOURCE({
                local int ring[32];
                int l = get_local_id(0), value = in[get_global_id(0)];
                for (int a = 0; a < n; a++) {
                  for (int b = l; b < 4 * 32; b += 32) {
                    if ((a + b / 32) % 2) continue;
                    ring[l] = value;
                    barrier(CLK_LOCAL_MEM_FENCE);
                    value = ring[(l + 1) % 32] + 1;
                    barrier(CLK_LOCAL_MEM_FENCE);
                  }
                }
                out[get_global_id(0)] = value;
              }),
              .global = {96}, .local = {32}, .n = 3, .expected = passed_along);
}

// The pointers are moved back, so that only indices of the right 64-bit value reach the buffers.
TEST(large_indices_are_widened_before_they_are_scaled) {
  CHECK_TRIAL(KERNEL SOURCE({
                uint i = get_global_id(0);
                global const int *volatile from = in - get_global_offset(0);
                (out - 0x70000000L)[(int)(i - (uint)get_global_offset(0)) + n] = from[i];
              }),
              .global = {70}, .offset = {0x7FFFFFF0}, .n = 0x70000000, .expected = scattered);
}

static int wrapped_reads(int i) { return scattered((i + 250) % 256) + scattered((i + 253) % 256); }

TEST(an_index_may_wrap_between_two_lanes) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0);
                out[i] = in[(uchar)(i + n)] + (in + 128)[(char)(i + 125)];
              }),
              .global = {300}, .n = 250, .in_length = 256, .expected = wrapped_reads);
}

static int entered_twice(int i) {
  int value = scattered(i);
  for (bool skips = value % 2; skips || value < 300; skips = false) value = (skips ? value : value * 2) + 3;
  return value;
}

TEST(a_loop_may_have_two_entries) {
  CHECK_TRIAL(KERNEL SOURCE({
                int value = in[get_global_id(0)];
                if (value % 2) goto inside;
                while (value < n) {
                  value *= 2;
                inside:
                  value += 3;
                }
                out[get_global_id(0)] = value;
              }),
              .global = {70}, .n = 300, .expected = entered_twice);
}

// A count, then a mark for each ticket.
static int tickets(int i) { return i == 0 ? 50 : 1; }

TEST(a_uniform_atomic_runs_once_for_each_live_lane) {
  CHECK_TRIAL(KERNEL SOURCE({
                if (get_global_id(0) % 3 == 0) atomic_inc(&out[1 + atomic_inc(out)]);
              }),
              .global = {150}, .out_length = 51, .starts_at_zero = true, .expected = tickets);
}

static int bin_size(int bin) {
  int count = 0;
  for (int i = 0; i < 128; i++) count += scattered(i) % 4 == bin;
  return count;
}

TEST(lanes_may_share_an_atomics_address) {
  CHECK_TRIAL(KERNEL SOURCE({
                local int bins[4];
                int l = get_local_id(0);
                if (l < 4) bins[l] = 0;
                barrier(CLK_LOCAL_MEM_FENCE);
                atomic_inc(&bins[in[get_global_id(0)] % 4]);
                barrier(CLK_LOCAL_MEM_FENCE);
                if (l < 4) atomic_add(&out[l], bins[l]);
              }),
              .global = {128}, .local = {64}, .out_length = 4, .in_length = 128, .starts_at_zero = true,
              .expected = bin_size);
}

static int strided_copy(int i) { return i % 2 ? UNWRITTEN : scattered(i / 2 * 3) + scattered(i / 2 * 3 + 1); }

// Both buffers end at the last element that is touched, short of a whole stride.
TEST(tail_lanes_and_gaps_stay_inside_the_buffer) {
  static const int counts[] = {64, 71};
  for (int i = 0; i < 2; i++) {
    CHECK_TRIAL(KERNEL SOURCE({
                  int i = get_global_id(0);
                  if (i < n) out[2 * i] = in[3 * i] + in[3 * i + 1];
                }),
                .global = {80}, .n = counts[i], .out_length = 2 * counts[i] - 1, .in_length = 3 * counts[i] - 1,
                .expected = strided_copy);
  }
}

static int shifted_copy(int i) { return i ? scattered(i + 2) : UNWRITTEN; }

TEST(wide_accesses_have_only_their_elements_alignment) {
  CHECK_TRIAL(KERNEL SOURCE({
                size_t i = get_global_id(0);
                vstore4(vload4(i, in + 3), i, out + 1);
              }),
              .global = {128}, .out_length = 513, .in_length = 515, .expected = shifted_copy);
}

// Every launch prints the same, so each live lane's digit must come as often as the others.
TEST(printf_runs_once_for_each_live_lane) {
  FILE *capture = tmpfile();
  const int terminal = dup(STDOUT_FILENO);
  CHECK(capture && terminal >= 0 && fflush(stdout) == 0 && dup2(fileno(capture), STDOUT_FILENO) >= 0);
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0);
                out[i] = i % 3 ? 0 : printf("%d", i) + printf("%d", n);
              }),
              .global = {9}, .n = 9, .expected = zero);
  CHECK(fflush(stdout) == 0 && dup2(terminal, STDOUT_FILENO) >= 0 && fseek(capture, 0, SEEK_SET) == 0);
  int counts[UCHAR_MAX + 1] = {0};
  for (int c; (c = fgetc(capture)) != EOF;) counts[c]++;
  CHECK(fclose(capture) == 0 && counts['0'] > 0);
  for (int i = 1; i < 9; i++) CHECK_EQ(counts['0' + i], i % 3 ? 0 : counts['0']);
  CHECK_EQ(counts['9'], 3 * counts['0']);
}
