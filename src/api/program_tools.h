// Which tools a build gets.
#ifndef PCL_API_PROGRAM_TOOLS_H_
#define PCL_API_PROGRAM_TOOLS_H_

#include "src/devices/device.h"

// `asked` has the PCL_TOOL_ bits of the build's options.

// Whether precompiled code would lack something that is wanted of it.
bool pcl_tools_need_source(cl_device_id device, uint32_t asked);

// Sets module->tools, and logs a warning if checks are wanted and cannot be had.
void pcl_give_tools(cl_device_id device, uint32_t asked, pcl_module *module, pcl_text *log);

#endif  // PCL_API_PROGRAM_TOOLS_H_
