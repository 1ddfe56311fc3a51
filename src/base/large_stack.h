// A stack for deeply recursive work, whatever the size of the calling thread's.
#ifndef PCL_BASE_LARGE_STACK_H_
#define PCL_BASE_LARGE_STACK_H_

#include <stdbool.h>

// Calls `function` on this thread. Returns false, without calling it, if there is no memory for the stack.
bool pcl_call_on_large_stack(void (*function)(void *argument), void *argument);

#endif  // PCL_BASE_LARGE_STACK_H_
