// Reads that go through the caches: instructions, uniforms and the TMUs.
#ifndef PCL_DEVICES_VC4_SIMULATOR_FETCH_H_
#define PCL_DEVICES_VC4_SIMULATOR_FETCH_H_

#include "src/devices/vc4/simulator/machine.h"

// Sets `code` and `code_bytes` for the QPU's position, or fails.
bool pcl_vc4_fetch_code(pcl_vc4_qpu *qpu);

uint32_t pcl_vc4_next_uniform(pcl_vc4_qpu *qpu);

void pcl_vc4_request_gather(pcl_vc4_qpu *qpu, unsigned tmu, const pcl_vc4_vector *addresses);
// Waits for the oldest result and puts it in r4.
void pcl_vc4_receive_gather(pcl_vc4_qpu *qpu, unsigned tmu);

#endif  // PCL_DEVICES_VC4_SIMULATOR_FETCH_H_
