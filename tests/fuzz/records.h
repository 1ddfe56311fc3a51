// What the targets for binaries and for cache entries share.
#ifndef PCL_TESTS_FUZZ_RECORDS_H_
#define PCL_TESTS_FUZZ_RECORDS_H_

#include <CL/cl.h>

#include "tests/fuzz/target.h"

cl_device_id sample_device(void);
cl_context sample_context(void);
// Built, and with one of its kernels run.
cl_program build_sample_program(void);

// Loads a record of machine code, without running it. Returns whether it is sound.
bool try_code(pcl_bytes record);
// Reads every part of a kernel table, and the carried code of each kernel. Returns whether the table is sound.
bool try_kernels(pcl_bytes table_record, pcl_bytes carried_code);

#endif  // PCL_TESTS_FUZZ_RECORDS_H_
