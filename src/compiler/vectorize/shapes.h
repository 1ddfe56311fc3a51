// How each value of a scalar function differs between the lanes of a tile, and so where the lanes branch apart.
#ifndef PCL_COMPILER_VECTORIZE_SHAPES_H_
#define PCL_COMPILER_VECTORIZE_SHAPES_H_

#include "src/compiler/passes/primitives.h"
#include "src/compiler/vectorize/schedule.h"
#include "src/compiler/vectorize/tile.h"

// For each lane of a row, its value less the first lane's. A stride is the common case; `x / 2` is another.
typedef struct pcl_pattern {
  int64_t low, high;
  int64_t offsets[];
} pcl_pattern;

typedef enum pcl_shape_kind {
  PCL_SHAPE_PENDING,  // not yet reached by the analysis
  PCL_SHAPE_PATTERN,
  PCL_SHAPE_GUESS,  // the pattern holds if tests at run time pass
  PCL_SHAPE_VARYING,
} pcl_shape_kind;

// What must hold of an instruction's operand, from its lowest lane to its highest, for the result to have its pattern.
enum {
  PCL_TEST_NO_SIGNED_WRAP = 1 << 0,
  PCL_TEST_NO_UNSIGNED_WRAP = 1 << 1,
  PCL_TEST_NOT_NEGATIVE = 1 << 2,
  PCL_TEST_KEPT = 1 << 3,         // a minimum or maximum picks it
  PCL_TEST_ENDS = 1 << 4,         // the results at both ends differ as predicted
  PCL_TEST_NOT_BETWEEN = 1 << 5,  // the other operand is not among its values
  PCL_TEST_UNDER_ONES = 1 << 6,   // it changes only in the other operand's trailing ones
  PCL_TEST_UNDER_ZEROS = 1 << 7,  // or in its trailing zeros
  PCL_TEST_PHASE = 1 << 8,        // its first lane's low bits are as expected
  PCL_TEST_PICKED = 1 << 9,       // a select picks it
  PCL_TEST_ROWS_AGREE = 1 << 10,  // the result is the same in every row
  PCL_TEST_SAME_HIGH_BITS = 1 << 11,
};

typedef struct pcl_test {
  unsigned kinds;
  unsigned operand;
  uint64_t phase_mask, high_mask;
} pcl_test;

typedef struct pcl_shape {
  pcl_shape_kind kind;
  const pcl_pattern *pattern;  // NULL if all lanes of a row are equal
  bool per_row;                // rows differ
  pcl_test test;               // with PCL_SHAPE_PATTERN, failing it makes the tile give up

  // These only steer guesses.
  int64_t phase;    // the first lane's value if all that is unknown were 0
  bool is_pinned;   // the same in every tile, so a test that fails once always does
  bool is_data;     // comes from what work-items have read
  bool is_loaded;   // its lanes differ as loaded values do
  bool is_assumed;  // rests on a test
} pcl_shape;

typedef struct pcl_shapes {
  pcl_unit *unit;
  LLVMValueRef function;
  pcl_tile tile;
  pcl_flow flow;
  pcl_step *steps;
  bool *is_short_loop;      // by header
  pcl_values instructions;  // in the flow's order
  pcl_values hoisted;       // to be computed at the start, so that their tests precede every effect
  pcl_map by_value;
} pcl_shapes;

// Brings the function to the form that the analysis needs. Returns false if it can only run one lane at a time.
bool pcl_prepare_for_lanes(pcl_unit *unit, LLVMValueRef function);

const pcl_shapes *pcl_find_shapes(pcl_unit *unit, LLVMValueRef function, const pcl_tile *tile);

// Shapes in which a value is uniform only if the whole group shares it.
const pcl_shapes *pcl_find_group_shapes(pcl_unit *unit, LLVMValueRef function);

const pcl_shape *pcl_shape_of(const pcl_shapes *shapes, LLVMValueRef value);

// Whether the tile could still start again there, in narrow tiles.
bool pcl_may_give_up_at(const pcl_shapes *shapes, LLVMValueRef inst);

static inline bool pcl_is_row_uniform(const pcl_shape *shape) {
  return shape->kind == PCL_SHAPE_PATTERN && !shape->pattern;
}

static inline bool pcl_is_uniform(const pcl_shape *shape) { return pcl_is_row_uniform(shape) && !shape->per_row; }

static inline pcl_windows pcl_windows_for(const pcl_shape *index) {
  return index->is_loaded ? PCL_ALL_WINDOWS : PCL_COMPUTED_WINDOWS;
}

static inline int64_t pcl_offset_at(const pcl_pattern *pattern, int lane) {
  return pattern ? pattern->offsets[lane] : 0;
}

// The index of a dimension among the tile's.
int pcl_axis_of(const pcl_tile *tile, int dimension);

// The shape of a pure instruction's result if its test passes, given operands that all have a pattern.
pcl_shape pcl_predict_shape(const pcl_shapes *shapes, LLVMValueRef inst);

// Takes each lane's value, of that many bits; NULL if they are all equal.
const pcl_pattern *pcl_make_pattern(const pcl_shapes *shapes, const int64_t *values, unsigned bits);
bool pcl_same_pattern(const pcl_shapes *shapes, const pcl_pattern *a, const pcl_pattern *b);

// For llvm.smin and its kin, the comparison under which they follow their first operand; else 0.
LLVMIntPredicate pcl_picking_predicate(LLVMValueRef inst);

#endif  // PCL_COMPILER_VECTORIZE_SHAPES_H_
