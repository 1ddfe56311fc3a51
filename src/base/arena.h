// Each thread's memory for the local and private data of the work-groups that it runs.
#ifndef PCL_BASE_ARENA_H_
#define PCL_BASE_ARENA_H_

#include <stdint.h>

// At least `size` bytes that belong to the calling thread until it asks again or ends, or NULL.
char *pcl_thread_arena(uint64_t size);

// Frees every thread's arena, and leaves nothing to run when a thread ends. None may be in use.
void pcl_free_arenas(void);

#endif  // PCL_BASE_ARENA_H_
