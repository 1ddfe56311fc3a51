// Builds the code that runs a scalar function for a whole tile. The files widen_*.c share what follows pcl_widen.
#ifndef PCL_COMPILER_VECTORIZE_WIDEN_H_
#define PCL_COMPILER_VECTORIZE_WIDEN_H_

#include "src/compiler/vectorize/access_groups.h"
#include "src/compiler/vectorize/shapes.h"

// Where a tile lies. Ids are those of its first lane, by dimension.
typedef struct pcl_tile_site {
  const LLVMValueRef *parameters;
  LLVMValueRef group_id[3], local_id[3], group_origin[3];
  LLVMValueRef mask;          // the live lanes of a one-register tile; NULL if all are
  LLVMBasicBlockRef give_up;  // for a tile that speculates
  bool keeps_barriers;        // or else the tile is its whole group, and needs none
  bool streams;               // whole lines of write-only buffers may bypass the cache
} pcl_tile_site;

// Builds at the builder's position, and leaves it where the tile is done.
void pcl_widen(const pcl_shapes *shapes, const pcl_tile_site *site);

// A scalar value in a tile.
typedef struct pcl_wide {
  LLVMValueRef *firsts;     // by row, the first lane; for a pattern or a guess
  LLVMValueRef *holds;      // by row, whether a guess is right
  LLVMValueRef *registers;  // by row, then column; for a pattern, made when needed
  LLVMBasicBlockRef *made_in;
} pcl_wide;

typedef struct pcl_widener {
  pcl_job *job;
  LLVMBuilderRef b;
  pcl_unit *unit;
  const pcl_shapes *shapes;
  const pcl_tile *tile;
  const pcl_tile_site *site;
  pcl_map values;
  pcl_map groups;
  const LLVMValueRef *masks;  // the live lanes by register, or NULL if all are
} pcl_widener;

// A register of the tile.
typedef struct pcl_place {
  int row, column;
} pcl_place;

#define PCL_EACH_PLACE(at, w, rows)              \
  for (pcl_place at = {0, 0}; (at).row < (rows); \
       (at).row += ++(at).column / (w)->tile->columns, (at).column %= (w)->tile->columns)

static inline int pcl_register_index(const pcl_widener *w, pcl_place at) {
  return (at.row * w->tile->columns) + at.column;
}

static inline int pcl_register_count(const pcl_widener *w) { return w->tile->rows * w->tile->columns; }

// How many rows of `value` have to be computed.
static inline int pcl_rows_of(const pcl_widener *w, LLVMValueRef value) {
  return pcl_shape_of(w->shapes, value)->per_row ? w->tile->rows : 1;
}

// widen_values.c
LLVMTypeRef pcl_wide_type(const pcl_widener *w, LLVMTypeRef type);
pcl_wide *pcl_wide_of(pcl_widener *w, LLVMValueRef value);
LLVMValueRef pcl_first_lane(pcl_widener *w, LLVMValueRef value, int row);
LLVMValueRef pcl_register(pcl_widener *w, LLVMValueRef value, pcl_place at);
void pcl_set_register(pcl_widener *w, LLVMValueRef value, pcl_place at, LLVMValueRef lanes);
LLVMValueRef pcl_splat(pcl_widener *w, LLVMValueRef scalar);
LLVMValueRef pcl_blend(pcl_widener *w, LLVMValueRef mask, LLVMValueRef if_set, LLVMValueRef if_clear);
// Masks fold when constant. NULL stands for all lanes, in operands and in results.
LLVMValueRef pcl_mask_and(pcl_widener *w, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef pcl_mask_or(pcl_widener *w, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef pcl_mask_value(const pcl_widener *w, LLVMValueRef mask);
LLVMValueRef pcl_mask_bits(pcl_widener *w, LLVMValueRef mask);
LLVMValueRef pcl_both(pcl_widener *w, LLVMValueRef a, LLVMValueRef b);  // of scalar conditions
LLVMValueRef pcl_any_lane(pcl_widener *w, const LLVMValueRef *masks, int count);
LLVMValueRef pcl_all_lanes(pcl_widener *w, LLVMValueRef mask);
// The live lanes of a register that stands for just its own row, or for every row.
LLVMValueRef pcl_live_lanes(pcl_widener *w, pcl_place at, bool per_row);
static inline bool pcl_is_dead(LLVMValueRef mask) { return mask && LLVMIsNull(mask); }

// widen_operations.c
void pcl_widen_instruction(pcl_widener *w, LLVMValueRef inst);
// Whether a call can be made on registers, rather than lane by lane.
bool pcl_has_wide_form(LLVMValueRef call);
// Builds `inst` on other operands: scalars, or registers if `is_wide`.
LLVMValueRef pcl_rebuild(pcl_widener *w, LLVMValueRef inst, LLVMValueRef *operands, bool is_wide);
LLVMValueRef *pcl_first_operands(pcl_widener *w, LLVMValueRef inst, int row);

// widen_tests.c: whether the test of an instruction's shape passes in a row; NULL if it always does.
LLVMValueRef pcl_build_test(pcl_widener *w, LLVMValueRef inst, int row);

// widen_memory.c: a plain load or store.
void pcl_widen_access(pcl_widener *w, LLVMValueRef access);

// widen_divisions.c: `y` may be a scalar where `x` is a register.
LLVMValueRef pcl_build_division(pcl_widener *w, LLVMValueRef inst, LLVMValueRef x, LLVMValueRef y, bool is_wide);

// widen_checks.c
void pcl_widen_check(pcl_widener *w, LLVMValueRef check);

// widen_exchanges.c
void pcl_widen_exchange(pcl_widener *w, LLVMValueRef call);

// widen_serial.c: runs `inst` once for each live lane.
void pcl_serialise(pcl_widener *w, LLVMValueRef inst);

// widen_atomics.c: does an atomic operation once for the tile where that is possible.
bool pcl_combine_atomic(pcl_widener *w, LLVMValueRef atomic);
// Builds an atomic operation on local memory, which one thread has to itself, without a lock. Else returns NULL.
LLVMValueRef pcl_build_unlocked(pcl_widener *w, LLVMValueRef atomic, const LLVMValueRef *operands);

#endif  // PCL_COMPILER_VECTORIZE_WIDEN_H_
