// Sub-groups are the same runs of work-items in every form, whatever the shape of the group.
#include "src/base/arithmetic.h"
#include "tests/compiler/trial.h"

enum { SIZE = PCL_SUB_GROUP_SIZE };

// `at` numbers the work-items group by group, and `first` is that of the sub-group's first.
#define LOCATE                                                                                                    \
  "const int items = get_local_size(0) * get_local_size(1) * get_local_size(2), lane = get_sub_group_local_id();" \
  "const int group = get_group_id(0) + get_num_groups(0) * get_group_id(1);"                                      \
  "const int at = group * items + get_local_linear_id(), first = at - lane, x = in[at];"

static int items_in_group;

static int first_of(int at) { return at - (at % items_in_group % SIZE); }

static int end_of(int at) {
  const int group_end = at - (at % items_in_group) + items_in_group;
  return first_of(at) + SIZE < group_end ? first_of(at) + SIZE : group_end;
}

static void check_in_all_shapes(const char *source, int (*expected)(int at)) {
  static const uint64_t shapes[][3] = {{64, 1, 1}, {40, 1, 1}, {5, 1, 1}, {32, 2, 1}, {6, 3, 2}};
  for (size_t i = 0; i < PCL_COUNT_OF(shapes); i++) {
    const uint64_t *s = shapes[i];
    items_in_group = (int)product(s);
    CHECK_TRIAL(source, i % 2 ? "-cl-std=CL3.0 -cl-opt-disable" : "-cl-std=CL2.0", {2 * s[0], 2 * s[1], s[2]},
                {s[0], s[1], s[2]}, .expected = expected);
  }
}

static int sum_and_scan(int at) {
  int sum = 0, before = 0;
  for (int i = first_of(at); i < end_of(at); i++) {
    sum += scattered(i);
    before += i < at ? scattered(i) : 0;
  }
  return (sum * 10000) + before + ((end_of(at) - first_of(at)) << 24);
}

TEST(reductions_and_scans_cover_the_sub_group) {
  check_in_all_shapes(KERNEL "{" LOCATE SOURCE(out[at] = sub_group_reduce_add((long)x) * 10000 +
                                                         (int)sub_group_scan_exclusive_add((float)x) +
                                                         (get_sub_group_size() << 24);) "}",
                      sum_and_scan);
}

// In each trip, those who are left add up their number and the least of their values.
static int sums_of_those_left(int at) {
  int total = 0;
  for (int trip = 0; trip < scattered(at) % 5; trip++) {
    int least = 100;
    for (int i = first_of(at); i < end_of(at); i++) {
      if (trip >= scattered(i) % 5) continue;
      total += 1000;
      least = scattered(i) < least ? scattered(i) : least;
    }
    total += least;
  }
  return total;
}

TEST(only_live_lanes_take_part) {
  check_in_all_shapes(KERNEL "{" LOCATE SOURCE(int total = 0; for (int trip = 0; trip < x % 5; trip++) {
                        total += 1000 * sub_group_ballot_bit_count(sub_group_ballot(1));
                        total += sub_group_non_uniform_reduce_min(x);
                      } out[at] = total;) "}",
                      sums_of_those_left);
}

static int picked_twice(int at) {
  const int size = end_of(at) - first_of(at);
  return scattered(first_of(at) + (scattered(at) % size)) + (100 * scattered(end_of(at) - 1 - (at - first_of(at))));
}

TEST(values_pass_by_shuffles_and_through_memory) {
  check_in_all_shapes(KERNEL "{" LOCATE SOURCE(
                          local int seen[64]; const int size = get_sub_group_size();
                          const int mine = get_sub_group_id() * get_max_sub_group_size(); seen[mine + lane] = x;
                          sub_group_barrier(CLK_LOCAL_MEM_FENCE); const int mirrored = seen[mine + size - 1 - lane];
                          barrier(CLK_LOCAL_MEM_FENCE); out[at] = sub_group_shuffle(x, x % size) + 100 * mirrored;) "}",
                      picked_twice);
}

static int sum_of_later_leaders(int at) {
  int sum = 0;
  for (int i = first_of(at); i / items_in_group == at / items_in_group; i = end_of(i)) sum += scattered(i);
  return sum;
}

TEST(a_sub_group_may_wait_for_a_later_one) {
  check_in_all_shapes(
      KERNEL "{" LOCATE SOURCE(
          local atomic_int sums[5]; const int own = get_sub_group_id(), count = get_num_sub_groups();
          if (!get_local_linear_id()) for (int i = 0; i <= count; i++) atomic_init(sums + i, -(i < count));
          barrier(CLK_LOCAL_MEM_FENCE); int sum = 0; if (!lane) {
            while ((sum = atomic_load(sums + own + 1)) < 0);
            atomic_store(sums + own, sum += x);
          } sum = sub_group_broadcast(sum, 0);
          barrier(CLK_LOCAL_MEM_FENCE); out[at] = sum;) "}",
      sum_of_later_leaders);
}
