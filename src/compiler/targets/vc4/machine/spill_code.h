// The ops that move a register to and from its slot in scratch memory.
#ifndef PCL_COMPILER_TARGETS_VC4_MACHINE_SPILL_CODE_H_
#define PCL_COMPILER_TARGETS_VC4_MACHINE_SPILL_CODE_H_

#include "src/compiler/targets/vc4/machine/function.h"

typedef struct pcl_qpu_slot {
  bool exists;
  bool is_fixed;  // it is stored just once in a launch, so a TMU can read it
  uint32_t offset;
} pcl_qpu_slot;

// Where spill code is appended.
typedef struct pcl_qpu_site {
  pcl_qpu_function *function;
  pcl_qpu_block *block;
  bool holds_mutex;
} pcl_qpu_site;

pcl_qpu_slot pcl_qpu_new_slot(pcl_qpu_function *function, bool is_fixed);
void pcl_qpu_store_slot(const pcl_qpu_site *site, pcl_qpu_slot slot, pcl_qpu_value *value);
pcl_qpu_value *pcl_qpu_load_slot(const pcl_qpu_site *site, pcl_qpu_slot slot);

#endif  // PCL_COMPILER_TARGETS_VC4_MACHINE_SPILL_CODE_H_
