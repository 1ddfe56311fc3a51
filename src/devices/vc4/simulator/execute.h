// What one instruction does to its QPU.
#ifndef PCL_DEVICES_VC4_SIMULATOR_EXECUTE_H_
#define PCL_DEVICES_VC4_SIMULATOR_EXECUTE_H_

#include "src/devices/vc4/simulator/machine.h"

// The instruction's codes must be sound, and it must already have the mutex or semaphore that it asks for.
void pcl_vc4_execute(pcl_vc4_qpu *qpu, const pcl_vc4_decoded *instruction);

#endif  // PCL_DEVICES_VC4_SIMULATOR_EXECUTE_H_
