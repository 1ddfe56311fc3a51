// Bounds checks in every form, with buffers that touch a page that faults.
#include "tests/compiler/forms/checked_block.h"
#include "tests/compiler/trial.h"

enum { OUT, IN, LENGTH = 2048 };

// With LENGTH ints in each buffer, the kernel is right. With one less in `argument`, only this access is wrong.
typedef struct last_access {
  int argument;
  uint64_t id[2];
} last_access;

static heard_fault launch(const subject *s, const runnable *r, int short_argument) {
  fenced buffers[2];
  uint64_t sizes[3] = {0};
  for (int i = OUT; i <= IN; i++) {
    sizes[i] = (LENGTH - (i == short_argument)) * sizeof(int);
    buffers[i] = make_fenced(sizes[i], BACK);
    for (int at = 0; at < (int)(sizes[i] / sizeof(int)); at++) ((int *)buffers[i].data)[at] = at * 5 % LENGTH;
    memcpy((char *)s->block + s->kernel->arguments[i].offset, (const void *)&buffers[i].data, sizeof(void *));
  }
  heard_fault fault;
  const pcl_bytes block = make_checked_block(s->kernel, s->block, sizes, &fault);
  run_groups(r, block, 0, 0, product(s->block->group_count), BACK);
  pcl_free(block.data);
  for (int i = OUT; i <= IN; i++) free_fenced(buffers[i]);
  return fault;
}

static uint64_t who_of(const pcl_launch_header *header, const uint64_t id[2]) {
  const uint64_t *local = header->local_size;
  const uint64_t group = id[1] / local[1] * header->group_count[0] + id[0] / local[0];
  return group << PCL_CHECK_ITEM_BITS | (id[1] % local[1] * local[0] + id[0] % local[0]);
}

static void check_forms(trial t, last_access expected) {
  t.options = "-cl-portablecl-check=bounds";
  const subject s = build_subject(&t);
  pcl_cpu_level levels[MAX_LEVELS];
  const int level_count = runnable_levels(levels);
  for (int tuning = GENERIC, last = FIRST_TUNED; tuning <= last; tuning++) {
    const form f = {levels[tuning == FIRST_TUNED ? 0 : (tuning - GENERIC) % level_count], tuning};
    const pcl_variant variant = variant_for(&s, tuning);
    runnable r;
    CHECK_MESSAGE(make_runnable(&s.module, f.level, &variant, &r), "%s does not compile", describe_form(f));
    if (tuning == FIRST_TUNED) last = (int)r.code.tuning_count;
    CHECK_MESSAGE(!launch(&s, &r, PCL_NOT_AN_ARGUMENT).has_failed, "%s: a right launch fails", describe_form(f));
    const heard_fault fault = launch(&s, &r, expected.argument);
    CHECK_MESSAGE(fault.has_failed && fault.line == 1 && fault.argument == expected.argument &&
                      fault.offset == (LENGTH - 1) * sizeof(int) && fault.who == who_of(s.block, expected.id),
                  "%s: line %u, argument %d, offset %lld, work-item %llx", describe_form(f), fault.line, fault.argument,
                  (long long)fault.offset, (unsigned long long)fault.who);
    free_runnable(&r);
  }
}

TEST(bounds_are_checked_in_a_stencil_with_rows) {
  check_forms((trial){KERNEL SOURCE({
                        int x = get_global_id(0), y = get_global_id(1);
                        out[y * n + x] = in[max(y - 1, 0) * n + x] + in[y * n + max(x - 1, 0)] + in[x] + in[y * n + x];
                      }),
                      .global = {128, 16}, .local = {128, 8}, .n = 128},
              (last_access){IN, {127, 15}});
}

TEST(bounds_are_checked_after_a_store_and_only_in_live_lanes) {
  check_forms((trial){KERNEL SOURCE({
                        int i = get_global_id(0);
                        if (i < n) out[i] = i;
                        if (i < n && in[i] % 2) out[n + i] = 1;
                      }),
                      .global = {1100}, .local = {1100}, .n = LENGTH / 2},
              (last_access){OUT, {LENGTH / 2 - 1}});
}

TEST(bounds_are_checked_in_gathers) {
  check_forms((trial){KERNEL SOURCE({ out[get_global_id(0)] = in[out[get_global_id(0)]]; }), .global = {LENGTH},
                      .local = {256}},
              (last_access){IN, {819}});  // 819 * 5 is 2 * LENGTH - 1
}

TEST(bounds_are_checked_where_lanes_walk_rows) {
  check_forms((trial){KERNEL SOURCE({
                        int row = get_global_id(0), sum = 0;
                        for (int k = 0; k < n; k++) sum += in[row * n + k];
                        out[row] = sum;
                      }),
                      .global = {32}, .n = 64},
              (last_access){IN, {31}});
}

TEST(bounds_are_checked_in_fields_across_a_barrier) {
  check_forms((trial){KERNEL SOURCE({
                        local int4 tile[64];
                        tile[get_local_id(0)] = ((global const int4 *)in)[get_global_id(0)];
                        barrier(CLK_LOCAL_MEM_FENCE);
                        vstore4(tile[63 - get_local_id(0)], get_global_id(0), out);
                      }),
                      .global = {LENGTH / 4}, .local = {64}},
              (last_access){OUT, {LENGTH / 4 - 1}});
}
