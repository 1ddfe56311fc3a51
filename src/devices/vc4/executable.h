// The QPU code of a program's kernels. Each has generic code from its build. Where there is a compiler, a launch gets
// code that is specialised for it, and waits for that, so that its cycles do not depend on when it comes.
#ifndef PCL_DEVICES_VC4_EXECUTABLE_H_
#define PCL_DEVICES_VC4_EXECUTABLE_H_

#include "src/devices/common/code.h"
#include "src/devices/vc4/session.h"

typedef struct pcl_vc4_variant {
  pcl_key key;
  pcl_bytes record;        // `data` is NULL until it has code
  pcl_code code;           // points into the record
  pcl_vc4_memory *loaded;  // from its first launch
} pcl_vc4_variant;

// See pcl_device_ops.
cl_int pcl_vc4_load(pcl_module module, pcl_executable **out, pcl_text *log);
cl_int pcl_vc4_export_code(pcl_executable *base, pcl_bytes *out);

// Sets launch->code to a loaded pcl_vc4_variant, which lasts as long as the executable.
cl_int pcl_vc4_prepare(pcl_vc4_session *session, pcl_launch *launch, pcl_text *log);

#endif  // PCL_DEVICES_VC4_EXECUTABLE_H_
