// The order of blocks, and the path that a tile takes through them.
#include "tests/compiler/small_ir.h"

#define NODE(name) node_named(unit, flow, name)

IR_TEST(loops_are_ranges_of_the_flow,
        "%c = icmp eq i64 %n, 0\n br label %outer\n"
        "exit: ret void\n"
        "dead: br label %exit\n"
        "latch: br i1 %c, label %exit, label %outer\n"
        "inner: br i1 %c, label %inner, label %latch\n"
        "outer: br i1 %c, label %exit, label %inner\n") {
  const pcl_flow analysed = pcl_analyse_flow(unit->job, unit->function), *flow = &analysed;
  static const char *const order[] = {"entry", "outer", "inner", "latch", "exit"};
  CHECK_EQ(flow->count, PCL_COUNT_OF(order));
  for (int i = 0; i < flow->count; i++) CHECK_EQ(NODE(order[i]), i);
  CHECK_EQ(NODE("dead"), PCL_NO_NODE);
  CHECK(flow->is_reducible);
  CHECK_EQ(flow->nodes[NODE("outer")].loop_end, NODE("exit"));
  CHECK_EQ(flow->nodes[NODE("inner")].outer_loop, NODE("outer"));
  CHECK_EQ(flow->nodes[NODE("latch")].loop, NODE("outer"));
  CHECK_EQ(pcl_loop_depth(flow, NODE("inner")), 2);
  CHECK_EQ(pcl_loop_depth(flow, NODE("exit")), 0);
}

IR_TEST(a_cycle_with_two_entries_becomes_a_loop,
        "%c = icmp eq i64 %id, %n\n br i1 %c, label %left, label %right\n"
        "left: br label %right\n"
        "right: br i1 %c, label %exit, label %left\n"
        "exit: ret void\n") {
  CHECK(!pcl_analyse_flow(unit->job, unit->function).is_reducible);
  CHECK(pcl_prepare_for_lanes(unit, unit->function));
  CHECK(pcl_analyse_flow(unit->job, unit->function).is_reducible);
}

#define DIAMOND                                      \
  "br i1 %c, label %left, label %right\n"            \
  "left: store i32 1, ptr %a\n br label %join\n"     \
  "right: store i32 2, ptr %b\n br label %join\n"    \
  "join: %which = phi i32 [1, %left], [2, %right]\n" \
  "ret void\n"

IR_TEST(a_uniform_branch_is_kept, "%c = icmp eq i64 %n, 0\n" DIAMOND) {
  const pcl_shapes *shapes = shapes_in_register(unit, false);
  const pcl_flow *flow = &shapes->flow;
  CHECK(!shapes->steps[0].diverges);
  CHECK_EQ(shapes->steps[0].next[0], NODE("left"));
  CHECK_EQ(shapes->steps[0].next[1], NODE("right"));
  for (int node = 0; node < flow->count; node++) CHECK_EQ(shapes->steps[node].mask_source, PCL_NO_NODE);
  CHECK(pcl_is_uniform(pcl_shape_of(shapes, named(unit, "which"))));
}

IR_TEST(a_divergent_branch_runs_both_sides_under_masks, "%c = trunc i64 %id to i1\n" DIAMOND) {
  const pcl_shapes *shapes = shapes_in_register(unit, false);
  const pcl_flow *flow = &shapes->flow;
  const int join = NODE("join");
  CHECK(shapes->steps[0].diverges);
  for (int side = 1; side < join; side++) {
    CHECK_EQ(shapes->steps[side].mask_source, side);
    CHECK_EQ(shapes->steps[side].next[0], side + 1);
    CHECK_EQ(shapes->steps[side].skip, side + 1);
  }
  CHECK(shapes->steps[join].is_divergent_join);
  CHECK_EQ(shapes->steps[join].mask_source, PCL_NO_NODE);
  CHECK_EQ(pcl_shape_of(shapes, named(unit, "which"))->kind, PCL_SHAPE_VARYING);
}

IR_TEST(a_uniform_branch_under_a_divergent_one_is_kept,
        "%odd = trunc i64 %id to i1\n br i1 %odd, label %some, label %all\n"
        "some: %c = icmp eq i64 %n, 0\n br i1 %c, label %left, label %right\n"
        "left: br label %join\n"
        "right: br label %join\n"
        "join: %which = phi i32 [1, %left], [2, %right]\n br label %all\n"
        "all: ret void\n") {
  const pcl_shapes *shapes = shapes_in_register(unit, false);
  const pcl_flow *flow = &shapes->flow;
  CHECK_EQ(shapes->steps[NODE("some")].next[0], NODE("left"));
  CHECK_EQ(shapes->steps[NODE("some")].next[1], NODE("right"));
  CHECK_EQ(shapes->steps[NODE("join")].mask_source, NODE("some"));
  CHECK(pcl_is_uniform(pcl_shape_of(shapes, named(unit, "which"))));
}

#define COUNT_TO(end)                                                        \
  "br label %loop\n"                                                         \
  "loop: %i = phi i64 [0, %entry], [%next, %loop]\n %next = add i64 %i, 1\n" \
  "%more = icmp ult i64 %next, " end                                         \
  "\n br i1 %more, label %loop, label %exit\n"                               \
  "exit: %count = phi i64 [%next, %loop]\n ret void\n"

static void check_loop(pcl_unit *unit, bool diverges) {
  const pcl_shapes *shapes = shapes_in_register(unit, true);
  CHECK_EQ(shapes->steps[node_named(unit, &shapes->flow, "loop")].loop_diverges, diverges);
  CHECK(pcl_is_uniform(pcl_shape_of(shapes, named(unit, "i"))));
  CHECK_EQ(pcl_is_uniform(pcl_shape_of(shapes, named(unit, "count"))), !diverges);
}

IR_TEST(a_uniform_loops_counter_stays_uniform, COUNT_TO("%n")) { check_loop(unit, false); }

IR_TEST(a_divergent_loops_counter_varies_only_after_it, COUNT_TO("%id")) { check_loop(unit, true); }
