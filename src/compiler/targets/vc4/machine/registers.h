// What the registers and accumulators hold while a block is scheduled, and where a new value should go.
#ifndef PCL_COMPILER_TARGETS_VC4_MACHINE_REGISTERS_H_
#define PCL_COMPILER_TARGETS_VC4_MACHINE_REGISTERS_H_

#include "src/compiler/targets/vc4/machine/bundle.h"

typedef struct pcl_qpu_use {
  const pcl_qpu_op *op;
  double frequency;
} pcl_qpu_use;

// A value has its home once it has been in a register. An accumulator may hold it instead, or as well.
typedef struct pcl_qpu_registers {
  uint64_t taken;
  pcl_qpu_value *accumulators[PCL_VC4_ACCUMULATORS];
  int wanted[PCL_QPU_REGISTERS];    // by that many webs, for members that have no home yet
  PCL_LIST_OF(pcl_qpu_use) * uses;  // by a value's number, in all blocks
} pcl_qpu_registers;

pcl_qpu_registers pcl_qpu_open_registers(const pcl_qpu_function *function);

// PCL_QPU_NONE if none holds it.
int pcl_qpu_accumulator_of(const pcl_qpu_registers *r, const pcl_qpu_value *value);

// Where it is best read from; PCL_QPU_NONE for NULL.
int pcl_qpu_place_of(const pcl_qpu_registers *r, const pcl_qpu_value *value);

// Writes the registers among `available` that suit the value, the best first, and returns how many: 2 at most.
int pcl_qpu_suggest_homes(const pcl_qpu_registers *r, const pcl_qpu_value *value, uint64_t available, int *out);

// Displaces what an accumulator held.
void pcl_qpu_put(pcl_qpu_registers *r, pcl_qpu_value *value, int place);

void pcl_qpu_release(pcl_qpu_registers *r, const pcl_qpu_value *value);

static inline uint64_t pcl_qpu_home_bit(const pcl_qpu_value *value) {
  return value->home < 0 ? 0 : UINT64_C(1) << value->home;
}

#endif  // PCL_COMPILER_TARGETS_VC4_MACHINE_REGISTERS_H_
