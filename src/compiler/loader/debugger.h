// Shows code to a debugger, through the interface that GDB and LLDB have for just-in-time compilers.
#ifndef PCL_COMPILER_LOADER_DEBUGGER_H_
#define PCL_COMPILER_LOADER_DEBUGGER_H_

#include <link.h>
#include <stdint.h>

#include "src/base/bytes.h"

typedef struct pcl_shown_code pcl_shown_code;

// `sections` are the object's, with each sh_addr an offset in the image. Returns NULL if the object has no debugging
// information, or without memory.
pcl_shown_code *pcl_show_to_debugger(pcl_bytes object, const ElfW(Shdr) * sections, size_t count, const uint8_t *image);

// Accepts NULL.
void pcl_hide_from_debugger(pcl_shown_code *code);

#endif  // PCL_COMPILER_LOADER_DEBUGGER_H_
