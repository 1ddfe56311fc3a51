// A job's files in the folder that PORTABLECL_DUMP names.
#ifndef PCL_COMPILER_SUPPORT_DUMP_FILE_H_
#define PCL_COMPILER_SUPPORT_DUMP_FILE_H_

#include "src/compiler/support/job.h"

// Returns the file's path. Characters of `name` that a file system might mind become underscores.
const char *pcl_dump_file(pcl_job *job, const char *name, pcl_bytes content);

#endif  // PCL_COMPILER_SUPPORT_DUMP_FILE_H_
