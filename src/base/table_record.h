// Kernel tables as records, for the cache, program binaries and precompiled objects.
#ifndef PCL_BASE_TABLE_RECORD_H_
#define PCL_BASE_TABLE_RECORD_H_

#include "src/base/bytes.h"
#include "src/base/kernel_table.h"
#include "src/base/text.h"

// The record is the same on every platform: the table, then each kernel followed by its arguments.
void pcl_write_kernel_table(const pcl_kernel_table *table, pcl_text *out);

// The caller gives the table to pcl_free. NULL if the record is damaged, or without memory.
pcl_kernel_table *pcl_read_kernel_table(pcl_bytes record);

#endif  // PCL_BASE_TABLE_RECORD_H_
