// One thread, or one of the application's jobs at a time, for work that nothing waits for.
#ifndef PCL_BASE_BACKGROUND_H_
#define PCL_BASE_BACKGROUND_H_

#include "src/base/pool.h"

// Call it before the rest.
bool pcl_background_configure(void);

// Tasks run in turn, and fork waits for the running one. Where no thread may or can be started, the task runs in this
// call, so hold no lock.
void pcl_background_post(pcl_task *task);

// Returns once every task has run and the thread has ended. Only tasks may post meanwhile.
void pcl_background_stop(void);

#endif  // PCL_BASE_BACKGROUND_H_
