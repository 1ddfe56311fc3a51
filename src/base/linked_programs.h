// The precompiled programs in this process: those that the linker gathered, and those that were registered.
#ifndef PCL_BASE_LINKED_PROGRAMS_H_
#define PCL_BASE_LINKED_PROGRAMS_H_

#include "src/base/precompiled.h"

// All zeros is before the first.
typedef struct pcl_program_cursor {
  size_t slot;
  const struct pcl_registration *registration;
} pcl_program_cursor;

// NULL after the last.
const portablecl_program *pcl_next_linked_program(pcl_program_cursor *cursor);

// False without memory.
bool pcl_register_program(const portablecl_program *program);
// No other thread may be calling the library.
void pcl_forget_registered_programs(void);

#endif  // PCL_BASE_LINKED_PROGRAMS_H_
