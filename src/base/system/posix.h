// What posix.c needs from each system.
#ifndef PCL_BASE_SYSTEM_POSIX_H_
#define PCL_BASE_SYSTEM_POSIX_H_

#include "src/base/os.h"

enum { PCL_LONGEST_THREAD_NAME = 64 };  // with its terminator

// Of the calling thread.
void pcl_read_thread_name(char out[PCL_LONGEST_THREAD_NAME]);

#endif  // PCL_BASE_SYSTEM_POSIX_H_
