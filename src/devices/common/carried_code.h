// The machine code in a program binary: its target, then a record of code.h for each kernel, and last one for the
// initialiser of the program's variables. A record is empty if there is no such code.
#ifndef PCL_DEVICES_COMMON_CARRIED_CODE_H_
#define PCL_DEVICES_COMMON_CARRIED_CODE_H_

#include "src/devices/common/code.h"

// The kernel that gives the program's variables their initial values.
extern const pcl_kernel_info pcl_initialiser_kernel;

// Sets what the kernel's carried code assumes.
void pcl_carried_key(const pcl_kernel_info *kernel, pcl_key *out);

// Sets what nearly all launches have in common. Code for every image format is too large to be worth tuning.
void pcl_usual_key(const pcl_kernel_info *kernel, pcl_key *out);
void pcl_assume_usual_images(const pcl_kernel_info *kernel, pcl_key *key);

// Compiles what the cache lacks, on the threads that are free. The caller gives *out to pcl_free.
cl_int pcl_make_carried_code(const pcl_code_origin *origin, const pcl_kernel_table *table, pcl_bytes *out);

// pcl_device_ops.export_code, for an executable that keeps the code in *kept, under pcl_lock_of(itself).
cl_int pcl_export_carried_code(pcl_executable *executable, const pcl_code_origin *origin, pcl_bytes *kept,
                               pcl_bytes *out);

// Reads *kept, which another thread's export may be setting.
pcl_bytes pcl_kept_code(pcl_executable *executable, const pcl_bytes *kept);

// Whether it was made for the origin's target.
bool pcl_carried_code_suits(pcl_bytes carried, const pcl_code_origin *origin);

// Points into `carried`, which may be empty.
pcl_bytes pcl_carried_record(pcl_bytes carried, const pcl_kernel_table *table, const pcl_kernel_info *kernel);

#endif  // PCL_DEVICES_COMMON_CARRIED_CODE_H_
