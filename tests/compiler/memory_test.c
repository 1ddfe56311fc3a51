// Groups of accesses, and the layout of private arrays.
#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/access_groups.h"
#include "src/compiler/vectorize/private_memory.h"
#include "tests/compiler/small_ir.h"

#define RECORD                                        \
  "%at0 = getelementptr [4 x i32], ptr %a, i64 %id\n" \
  "%at1 = getelementptr i32, ptr %at0, i64 1\n"       \
  "%at3 = getelementptr i32, ptr %at0, i64 3\n"

static const pcl_access_group *group_of(pcl_unit *unit, LLVMValueRef access) {
  const pcl_map groups = pcl_group_accesses(shapes_in_register(unit, false));
  return pcl_map_get(&groups, access);
}

IR_TEST(loads_of_a_record_are_done_at_the_first, RECORD
        "%w = load i32, ptr %at3\n store i32 %w, ptr %b\n %x = load i32, ptr %at0\n %y = load i32, ptr %at1\n"
        "ret void\n") {
  const pcl_access_group *group = group_of(unit, named(unit, "x"));
  CHECK_EQ(group->length, 4);
  CHECK(group->members[0] == named(unit, "x") && group->members[1] == named(unit, "y"));
  CHECK(!group->members[2] && group->members[3] == named(unit, "w"));
  CHECK(group->leader == named(unit, "w"));
}

IR_TEST(a_load_does_not_pass_a_store_that_may_overlap, RECORD
        "%x = load i32, ptr %at0\n %elsewhere = getelementptr i32, ptr %a, i64 %n\n store i32 0, ptr %elsewhere\n"
        "%y = load i32, ptr %at1\n ret void\n") {
  CHECK_EQ(group_of(unit, named(unit, "x"))->length, 1);
}

IR_TEST(stores_are_done_at_the_last_and_have_no_gaps,
        RECORD "store i32 0, ptr %at1\n store i32 0, ptr %at0\n store i32 0, ptr %at3\n ret void\n") {
  LLVMValueRef first = LLVMGetNextInstruction(named(unit, "at3"));
  const pcl_access_group *group = group_of(unit, first);
  CHECK_EQ(group->length, 2);
  CHECK(group->leader == LLVMGetNextInstruction(first));
}

#define PRIVATE_ARRAY                                                                        \
  "%array = alloca [10 x i32], align 4\n %element = getelementptr i32, ptr %array, i64 %n\n" \
  "store volatile i32 1, ptr %element, align 4\n %read = load volatile i32, ptr %element, align 4\n"

static void check_distance_between_copies(pcl_unit *unit, int bytes) {
  pcl_place_private_memory(unit, TEST_LANES);
  const pcl_shapes *shapes = shapes_in_register(unit, false);
  const pcl_pattern *pattern = pcl_shape_of(shapes, pcl_address_of(named(unit, "read")))->pattern;
  for (int lane = 0; lane < TEST_LANES; lane++) CHECK_EQ(pcl_offset_at(pattern, lane), lane * bytes);
  CHECK(unit->scratch_size >= sizeof(int[TEST_LANES][10]));
}

IR_TEST(private_arrays_are_interleaved, PRIVATE_ARRAY "ret void\n") {
  check_distance_between_copies(unit, sizeof(int));
}

IR_TEST(a_private_array_whose_address_escapes_stays_whole, PRIVATE_ARRAY "store ptr %array, ptr %b\n ret void\n") {
  check_distance_between_copies(unit, sizeof(int[10]));
}
