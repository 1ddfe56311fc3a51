// Running a launch's groups on the 12 QPUs.
#ifndef PCL_DEVICES_VC4_RUN_H_
#define PCL_DEVICES_VC4_RUN_H_

#include "src/devices/vc4/session.h"

// Runs all of a prepared launch. Other threads may use the session between its runs.
cl_int pcl_vc4_run(pcl_vc4_session *session, pcl_launch *launch, pcl_text *log);

#endif  // PCL_DEVICES_VC4_RUN_H_
