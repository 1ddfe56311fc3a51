// The VPM: 4 KiB that all QPUs share, and the only way to memory for a store.
#ifndef PCL_DEVICES_VC4_SIMULATOR_VPM_H_
#define PCL_DEVICES_VC4_SIMULATOR_VPM_H_

#include "src/devices/vc4/simulator/machine.h"

// An access of elements of one size, by a QPU or by a DMA engine on its behalf.
typedef struct pcl_vc4_vpm_access {
  const pcl_vc4_qpu *qpu;
  const pcl_vc4_knowledge *knowledge;
  pcl_vc4_act act;
  unsigned size;
} pcl_vc4_vpm_access;

// Where a byte lies that is `distance` bytes along a row, or down a column, from the word at `x` and `y`.
static inline unsigned pcl_vc4_vpm_offset(unsigned x, unsigned y, bool is_horizontal, unsigned distance) {
  const unsigned start = y * PCL_VC4_VPM_ROW_BYTES + x * 4;
  return start + (is_horizontal ? distance : distance / 4 * PCL_VC4_VPM_ROW_BYTES + distance % 4);
}

// These take the offset of an element within the VPM. Getting returns whether its value is defined.
bool pcl_vc4_get_element(const pcl_vc4_vpm_access *access, unsigned offset, uint32_t *value);
void pcl_vc4_put_element(const pcl_vc4_vpm_access *access, unsigned offset, uint32_t value, bool is_defined);

// The QPU's queued writes arrive before anything that it reads or transfers next.
void pcl_vc4_finish_vpm_writes(pcl_vc4_qpu *qpu);

void pcl_vc4_set_up_vpm(pcl_vc4_qpu *qpu, bool is_for_writing, uint32_t setup);
void pcl_vc4_read_vpm(pcl_vc4_qpu *qpu, pcl_vc4_vector *vector);
void pcl_vc4_write_vpm(pcl_vc4_qpu *qpu, const pcl_vc4_vector *vector);

#endif  // PCL_DEVICES_VC4_SIMULATOR_VPM_H_
