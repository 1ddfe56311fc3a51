// How values get past a barrier.
#include "src/compiler/vectorize/crossings.h"

#include "tests/compiler/small_ir.h"

enum { DOES_NOT_CROSS = -1 };

// The one barrier leads to the block `after`.
static int carriage_of(pcl_unit *unit, const char *name) {
  const pcl_shapes *shapes = pcl_find_group_shapes(unit, unit->function);
  const LLVMBasicBlockRef starts[] = {LLVMGetEntryBasicBlock(unit->function),
                                      LLVMValueAsBasicBlock(named(unit, "after"))};
  const pcl_crossings crossings = pcl_find_crossings(unit, &shapes->flow, shapes, starts, PCL_COUNT_OF(starts));
  for (int i = 0; i < crossings.count; i++) {
    if (crossings.items[i].value == named(unit, name)) return (int)crossings.items[i].carriage;
  }
  return DOES_NOT_CROSS;
}

IR_TEST(values_are_recomputed_shared_or_saved,
        "%index = add i64 %id, %n\n %address = getelementptr i32, ptr %a, i64 %index\n"
        "%own = load i32, ptr %address\n %common = load i32, ptr %b\n"
        "%spent = add i32 %own, 1\n store i32 %spent, ptr %address\n" BARRIER
        "br label %after\n"
        "after: %sum = add i32 %own, %common\n store i32 %sum, ptr %address\n ret void\n") {
  CHECK_EQ(carriage_of(unit, "address"), PCL_RECOMPUTED);
  CHECK_EQ(carriage_of(unit, "index"), PCL_RECOMPUTED);
  CHECK_EQ(carriage_of(unit, "common"), PCL_SHARED);
  CHECK_EQ(carriage_of(unit, "own"), PCL_SAVED);
  CHECK_EQ(carriage_of(unit, "spent"), DOES_NOT_CROSS);
}

IR_TEST(an_index_that_steps_evenly_need_not_be_saved,
        "br label %loop\n"
        "loop: %index = phi i64 [%id, %entry], [%next, %after]\n"
        "%round = phi i64 [0, %entry], [%next_round, %after]\n"
        "%address = getelementptr i32, ptr %a, i64 %index\n" BARRIER
        "br label %after\n"
        "after: store i32 0, ptr %address\n %next = add i64 %index, 64\n %next_round = add i64 %round, 1\n"
        "%more = icmp ult i64 %next_round, %n\n br i1 %more, label %loop, label %exit\n"
        "exit: ret void\n") {
  CHECK_EQ(carriage_of(unit, "address"), PCL_SAVED);
  pcl_share_inductions(unit);
  CHECK_EQ(carriage_of(unit, "address"), PCL_RECOMPUTED);
}
