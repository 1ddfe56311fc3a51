// The addresses that lead to something other than a register or r0 to r3.
#ifndef PCL_DEVICES_VC4_SIMULATOR_PORTS_H_
#define PCL_DEVICES_VC4_SIMULATOR_PORTS_H_

#include "src/devices/vc4/simulator/machine.h"

void pcl_vc4_read_port(pcl_vc4_qpu *qpu, int file, unsigned address, pcl_vc4_vector *value);
// `written` is the lanes whose condition holds.
void pcl_vc4_write_port(pcl_vc4_qpu *qpu, int file, unsigned address, const pcl_vc4_vector *value,
                        pcl_vc4_flag written);

#endif  // PCL_DEVICES_VC4_SIMULATOR_PORTS_H_
