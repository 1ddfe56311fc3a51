// The life of a program on its QPU.
#ifndef PCL_DEVICES_VC4_SIMULATOR_QPU_H_
#define PCL_DEVICES_VC4_SIMULATOR_QPU_H_

#include "src/devices/vc4/simulator/machine.h"

void pcl_vc4_start_program(pcl_vc4_machine *machine, unsigned index, pcl_vc4_program program);

// Runs the QPU that is furthest behind until it ends, blocks or fails, or until it needs a shared unit at a time when
// it may no longer be so. `next_clock` is that of the next in line.
void pcl_vc4_run_turn(pcl_vc4_qpu *qpu, uint64_t next_clock);

#endif  // PCL_DEVICES_VC4_SIMULATOR_QPU_H_
