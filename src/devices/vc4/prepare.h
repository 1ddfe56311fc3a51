// Getting a launch its code. Where there is a compiler, the code is specialised for the launch, which waits for that so
// that its cycles do not depend on when it comes.
#ifndef PCL_DEVICES_VC4_PREPARE_H_
#define PCL_DEVICES_VC4_PREPARE_H_

#include "src/devices/vc4/session.h"

// Sets launch->code to a loaded pcl_vc4_variant, which lasts as long as the executable.
cl_int pcl_vc4_prepare(pcl_vc4_session *session, pcl_launch *launch, pcl_text *log);

#endif  // PCL_DEVICES_VC4_PREPARE_H_
