// The report of -cl-portablecl-explain.
#ifndef PCL_DEVICES_CPU_EXPLAIN_H_
#define PCL_DEVICES_CPU_EXPLAIN_H_

#include "src/devices/common/code.h"

// Logs how each kernel would be tuned for a usual launch. A kernel that cannot be is only noted.
cl_int pcl_explain_kernels(const pcl_code_origin *origin, const pcl_kernel_table *table, pcl_text *log);

#endif  // PCL_DEVICES_CPU_EXPLAIN_H_
