// A stack for deeply recursive work, whatever the size of the calling thread's.
#ifndef PCL_BASE_LARGE_STACK_H_
#define PCL_BASE_LARGE_STACK_H_

#include <stdbool.h>

// Address space only: pages are committed as they are touched.
enum { PCL_LARGE_STACK_SIZE = (sizeof(void *) == 8 ? 256 : 32) << 20 };

// Calls `function` on this thread, with all but 1 MiB of that size below it. Returns false, without calling it, if
// there is no memory for the stack.
bool pcl_call_on_large_stack(void (*function)(void *argument), void *argument);

// One stack is kept between calls until this.
void pcl_free_spare_stack(void);

#endif  // PCL_BASE_LARGE_STACK_H_
