// For tests of one analysis on a function written as LLVM's text.
#ifndef PCL_TESTS_COMPILER_SMALL_IR_H_
#define PCL_TESTS_COMPILER_SMALL_IR_H_

#include "src/compiler/vectorize/shapes.h"
#include "tests/support/test.h"

enum { TEST_LANES = 8 };

// IR_TEST(name, body) { ... } defines a test with `unit`, whose function has that body. The body may use the buffers
// %a and %b, which do not overlap, and in its first block, named `entry`, follows the definitions of the i64 %id and
// of %n, an i64 that all work-items share. BARRIER is a barrier.
#define IR_TEST(name, body)                     \
  static void check_##name(pcl_unit *unit);     \
  TEST(name) { run_on_ir(body, check_##name); } \
  static void check_##name(pcl_unit *unit)

#define BARRIER "call void (...) @pcl.barrier()\n"

void run_on_ir(const char *body, void (*check)(pcl_unit *unit));

// Of an instruction or a block.
LLVMValueRef named(const pcl_unit *unit, const char *name);
int node_named(const pcl_unit *unit, const pcl_flow *flow, const char *name);

// In one register of TEST_LANES along dimension 0.
const pcl_shapes *shapes_in_register(pcl_unit *unit, bool speculates);

#endif  // PCL_TESTS_COMPILER_SMALL_IR_H_
