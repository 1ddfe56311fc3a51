// A function as operations of one ALU each, on values that are assigned once.
#ifndef PCL_COMPILER_TARGETS_VC4_MACHINE_FUNCTION_H_
#define PCL_COMPILER_TARGETS_VC4_MACHINE_FUNCTION_H_

#include "src/base/arithmetic.h"
#include "src/base/vc4/instruction.h"
#include "src/compiler/support/job.h"

// A growing array in a job's memory. All zeros is empty.
#define PCL_LIST_OF(type) \
  struct {                \
    type *items;          \
    int count, capacity;  \
  }
void *pcl_qpu_make_room(pcl_job *job, void *items, int count, int *capacity, size_t item_size);
// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression)
#define PCL_APPEND(job, list, ...)                                                                              \
  ((list).items = pcl_qpu_make_room((job), (list).items, (list).count, &(list).capacity, sizeof *(list).items), \
   (list).items[(list).count++] = (__VA_ARGS__))
#define PCL_EACH_IN(item, list) \
  for (__typeof__((list).items[0]) *item = (list).items; item && item < (list).items + (list).count; item++)
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)

// Registers are numbered through file A and then file B.
enum { PCL_QPU_REGISTERS = 2 * PCL_VC4_REGISTERS, PCL_QPU_NONE = -1, PCL_QPU_EITHER_FILE = 2 };

typedef struct pcl_qpu_op pcl_qpu_op;
typedef struct pcl_qpu_block pcl_qpu_block;

typedef struct pcl_qpu_value {
  pcl_qpu_block *block;    // that defines it
  pcl_qpu_op *definition;  // NULL for a phi
  uint32_t bits;           // of a constant
  bool is_constant;
  bool is_immediate;  // a constant that needs no register, and has no block
  int number;
  int global;  // its place among the values that cross between blocks, or PCL_QPU_NONE

  int home;  // its register
  struct pcl_qpu_web *web;
} pcl_qpu_value;

typedef PCL_LIST_OF(pcl_qpu_value *) pcl_qpu_values;

// Values that should have one register, so that no copy is needed between them.
typedef struct pcl_qpu_web {
  pcl_qpu_values members;
  int home, homeless;
  bool is_global;
} pcl_qpu_web;

typedef struct pcl_qpu_port {
  uint8_t address, file;
} pcl_qpu_port;

typedef enum pcl_qpu_kind {
  PCL_QPU_COMPUTE,
  PCL_QPU_MOVE,      // on either ALU
  PCL_QPU_ROTATION,  // of the first input by the second
  PCL_QPU_READ,      // of `port`; needs no ALU without a result
  PCL_QPU_LOAD,      // of `immediate`
  PCL_QPU_SEMAPHORE,
  PCL_QPU_RECEIVE,  // what the op before it asked of a TMU
} pcl_qpu_kind;

enum { PCL_QPU_KEPT = 2, PCL_QPU_INPUTS };

struct pcl_qpu_op {
  pcl_qpu_kind kind;
  uint8_t operation, condition;
  bool sets_flags;
  pcl_qpu_port port;  // unless the op reads it, the result goes there; none if its address is 0
  uint32_t immediate;
  // The third is what the lanes that fail the condition keep.
  pcl_qpu_value *inputs[PCL_QPU_INPUTS], *result;
  bool is_glued;     // no spill code may come between it and the op before
  bool is_in_order;  // with all others that are
};

typedef PCL_LIST_OF(pcl_qpu_op *) pcl_qpu_ops;
typedef PCL_LIST_OF(pcl_vc4_instruction) pcl_qpu_code;

// On the way to a block's only successor.
typedef struct pcl_qpu_copy {
  pcl_qpu_value *phi, *from;  // a constant is loaded afresh
} pcl_qpu_copy;

struct pcl_qpu_block {
  pcl_qpu_values phis;
  pcl_qpu_ops ops;
  PCL_LIST_OF(pcl_qpu_copy) copies;
  pcl_qpu_block *successors[2];  // the first is taken if the branch's condition holds
  uint8_t branch_condition;
  PCL_LIST_OF(pcl_qpu_block *) predecessors;
  double frequency;
  bool is_cold, runs_once;
  uint64_t *live_in, *live_out;  // sets of global values; phis are not live into their block

  uint64_t registers_in;  // that hold a value at its start
  pcl_qpu_code code;
};

enum {
  PCL_QPU_SPILL_ADDRESSES,
  PCL_QPU_SPILL_VPM,
  PCL_QPU_SPILL_LOAD,
  PCL_QPU_SPILL_STORE,
  PCL_QPU_SPILL_BLOCK,
  PCL_QPU_SPILL_ROW,
  PCL_QPU_SPILL_VALUES
};

typedef struct pcl_qpu_function {
  pcl_job *job;
  PCL_LIST_OF(pcl_qpu_block) blocks;  // each after those that dominate it
  int value_count;
  pcl_qpu_values globals;
  pcl_qpu_value *spill_values[PCL_QPU_SPILL_VALUES];  // that spill code and recipes need
  uint64_t spill_size;
  double spill_share;  // of the time, as far as the blocks' frequencies tell
} pcl_qpu_function;

// NOLINTBEGIN(bugprone-macro-parentheses)
// Those that take a register. One may come more than once.
#define PCL_EACH_INPUT(input, op)                                                            \
  for (pcl_qpu_value **input = (op)->inputs; input < (op)->inputs + PCL_QPU_INPUTS; input++) \
    if (*input && !(*input)->is_immediate)
// NOLINTEND(bugprone-macro-parentheses)

pcl_qpu_value *pcl_qpu_new_value(pcl_qpu_function *function, pcl_qpu_block *block);

// It is an immediate where the bits allow. Otherwise it is yet to be loaded.
pcl_qpu_value *pcl_qpu_new_constant(pcl_qpu_function *function, uint32_t bits);

// Appends to the block's ops. Without a condition, the op writes every lane.
pcl_qpu_op *pcl_qpu_append(pcl_qpu_function *function, pcl_qpu_block *block, pcl_qpu_op op);
// Likewise, and gives it a result, which is returned.
pcl_qpu_value *pcl_qpu_define(pcl_qpu_function *function, pcl_qpu_block *block, pcl_qpu_op op);
pcl_qpu_value *pcl_qpu_load_constant(pcl_qpu_function *function, pcl_qpu_block *block, uint32_t bits);

// The ops that the VPM, the DMA engines and the mutex are driven by.
pcl_qpu_op pcl_qpu_write_port(unsigned address, int file, pcl_qpu_value *value, bool is_glued);
pcl_qpu_op pcl_qpu_read_port(unsigned address, int file, bool is_glued);

static inline bool pcl_qpu_is_at(const pcl_qpu_op *op, unsigned address) { return op->port.address == address; }

static inline uint8_t pcl_qpu_opposite(uint8_t condition) { return condition ^ 1; }

// PCL_VC4_R4 or PCL_VC4_R5 if the result can only arrive there, else PCL_QPU_NONE.
int pcl_qpu_landing_of(const pcl_qpu_op *op);

#endif  // PCL_COMPILER_TARGETS_VC4_MACHINE_FUNCTION_H_
