// Gives a checked launch the limits of its arguments.
#ifndef PCL_API_CHECKED_LAUNCH_H_
#define PCL_API_CHECKED_LAUNCH_H_

#include "src/api/kernel.h"
#include "src/api/queue.h"

// As pcl_enqueue, for a launch of the kernel.
cl_int pcl_enqueue_checked(const pcl_request *request, pcl_command command, cl_kernel kernel);

#endif  // PCL_API_CHECKED_LAUNCH_H_
