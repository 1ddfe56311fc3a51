// The semaphores and the mutex: the only things that order one QPU's work before another's.
#ifndef PCL_DEVICES_VC4_SIMULATOR_SEMAPHORES_H_
#define PCL_DEVICES_VC4_SIMULATOR_SEMAPHORES_H_

#include "src/devices/vc4/simulator/machine.h"

// These return false if the QPU is now blocked. It tries again once it is woken.
bool pcl_vc4_use_semaphore(pcl_vc4_qpu *qpu, uint32_t immediate);
bool pcl_vc4_acquire_mutex(pcl_vc4_qpu *qpu);

void pcl_vc4_release_mutex(pcl_vc4_qpu *qpu);
bool pcl_vc4_holds_mutex(const pcl_vc4_qpu *qpu);

// For when no QPU can run: fails if any is blocked, or if a semaphore is not back at 0.
void pcl_vc4_check_at_rest(pcl_vc4_machine *machine);

#endif  // PCL_DEVICES_VC4_SIMULATOR_SEMAPHORES_H_
