// What is known, or guessed, of how an index differs between lanes.
#include "tests/compiler/small_ir.h"

// Guesses are made only for what feeds an address.
#define LOAD_AT_INDEX "%address = getelementptr i32, ptr %a, i64 %index\n %value = load i32, ptr %address\n ret void\n"

static void check_address(pcl_unit *unit, bool speculates, pcl_shape_kind kind, const int elements[TEST_LANES]) {
  const pcl_shape *shape = pcl_shape_of(shapes_in_register(unit, speculates), named(unit, "address"));
  CHECK_EQ(shape->kind, kind);
  for (int lane = 0; lane < TEST_LANES; lane++) CHECK_EQ(pcl_offset_at(shape->pattern, lane), 4 * elements[lane]);
}

// A tile that may give up tests the guess once, and from then on treats it as known.
static void check_guess(pcl_unit *unit, const int elements[TEST_LANES]) {
  check_address(unit, false, PCL_SHAPE_GUESS, elements);
  check_address(unit, true, PCL_SHAPE_PATTERN, elements);
}

static const int contiguous[TEST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};

IR_TEST(a_constant_stride_is_known, "%scaled = mul i64 %id, 3\n %index = sub i64 %n, %scaled\n" LOAD_AT_INDEX) {
  check_address(unit, false, PCL_SHAPE_PATTERN, (int[]){0, -3, -6, -9, -12, -15, -18, -21});
}

IR_TEST(half_of_the_id_is_guessed_to_come_in_pairs, "%index = udiv i64 %id, 2\n" LOAD_AT_INDEX) {
  check_guess(unit, (int[]){0, 0, 1, 1, 2, 2, 3, 3});
}

IR_TEST(a_neighbour_by_exclusive_or_is_guessed, "%index = xor i64 %id, 2\n" LOAD_AT_INDEX) {
  check_guess(unit, (int[]){0, 1, -2, -1, 4, 5, 2, 3});
}

IR_TEST(a_clamped_index_is_guessed_contiguous,
        "%left = add i64 %id, -1\n %low = call i64 @llvm.smax(i64 %left, i64 0)\n"
        "%index = call i64 @llvm.smin(i64 %low, i64 %n)\n" LOAD_AT_INDEX) {
  check_guess(unit, contiguous);
}

IR_TEST(a_wrapped_index_is_guessed_contiguous, "%index = urem i64 %id, %n\n" LOAD_AT_INDEX) {
  check_guess(unit, contiguous);
}

IR_TEST(a_narrow_index_is_only_guessed_contiguous,
        "%byte = trunc i64 %id to i8\n %index = zext i8 %byte to i64\n" LOAD_AT_INDEX) {
  check_guess(unit, contiguous);
}

IR_TEST(a_tile_cannot_give_up_after_a_store,
        "store i32 0, ptr %b\n %limit = load i64, ptr %a\n %index = urem i64 %id, %limit\n" LOAD_AT_INDEX) {
  check_address(unit, true, PCL_SHAPE_GUESS, contiguous);
}

IR_TEST(a_loaded_index_varies,
        "%at = getelementptr i64, ptr %b, i64 %id\n %index = load i64, ptr %at\n" LOAD_AT_INDEX) {
  CHECK_EQ(pcl_shape_of(shapes_in_register(unit, true), named(unit, "address"))->kind, PCL_SHAPE_VARYING);
}
