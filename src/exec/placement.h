// Where a command's memory has to be. Only for contexts in which a device has memory of its own.
#ifndef PCL_EXEC_PLACEMENT_H_
#define PCL_EXEC_PLACEMENT_H_

#include "src/exec/command.h"

// Whether pcl_place_memory plainly has nothing to move.
bool pcl_memory_is_placed(const pcl_command *command, cl_device_id device);

// Brings the objects of a launch, a native kernel or a migration to where they are used, and gives a launch's block
// the addresses that they have there. Does nothing for other commands.
cl_int pcl_place_memory(pcl_command *command, cl_device_id device, pcl_text *log);

// Does a copy or a fill. It writes to the device's copy if it can, and reads whichever copy is valid.
cl_int pcl_transfer_in_place(const pcl_command *command, cl_device_id device, pcl_text *log);

#endif  // PCL_EXEC_PLACEMENT_H_
