// Reporting faults. The first one that is not tolerated ends the launch once its instruction is over, so the code
// that finds one only has to stay safe until then.
#ifndef PCL_DEVICES_VC4_SIMULATOR_FAULTS_H_
#define PCL_DEVICES_VC4_SIMULATOR_FAULTS_H_

#include "src/devices/vc4/simulator/machine.h"

// Blames the QPU's current instruction.
void pcl_vc4_fail(const pcl_vc4_qpu *qpu, pcl_vc4_fault fault, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));

// Adds a line about another QPU to the message.
void pcl_vc4_explain(const pcl_vc4_qpu *qpu, const char *cause);

// Fails unless `rubbish` is empty. `use` says what the lanes are needed for.
void pcl_vc4_require_defined(const pcl_vc4_qpu *qpu, pcl_vc4_lanes rubbish, const char *use);

#endif  // PCL_DEVICES_VC4_SIMULATOR_FAULTS_H_
