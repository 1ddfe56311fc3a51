// A stack for deeply recursive work, whatever the size of the calling thread's.
#ifndef PCL_BASE_LARGE_STACK_H_
#define PCL_BASE_LARGE_STACK_H_

#include <stdbool.h>
#include <stddef.h>

// Address space only: pages are committed as they are touched.
enum { PCL_LARGE_STACK_SIZE = (sizeof(void *) == 8 ? 256 : 32) << 20, PCL_WORKSPACE_SIZE = 4 << 20 };

// Calls `function` on this thread, with all but 1 MiB of that stack below it and an uninitialised workspace. Returns
// false, without calling it, if there is no memory for them.
bool pcl_call_on_large_stack(void (*function)(void *argument, char *workspace), void *argument);

// The same on a stack of the caller's, whose end is a multiple of 16. The workspace is whatever follows it.
void pcl_call_on_stack(char *stack, size_t size, void (*function)(void *argument, char *workspace), void *argument);

// One large stack is kept between calls until this.
void pcl_free_spare_stack(void);

#endif  // PCL_BASE_LARGE_STACK_H_
