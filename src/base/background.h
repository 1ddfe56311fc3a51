// One thread for work that nothing waits for. It exists only while there is such work.
#ifndef PCL_BASE_BACKGROUND_H_
#define PCL_BASE_BACKGROUND_H_

#include "src/base/pool.h"

// Call once, before the rest.
bool pcl_background_configure(void);

// Tasks run in turn, and fork waits for the running one. Where no thread may or can be started, the task runs in this
// call, so hold no lock.
void pcl_background_post(pcl_task *task);

#endif  // PCL_BASE_BACKGROUND_H_
