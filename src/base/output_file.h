// The files that a user asks for by name.
#ifndef PCL_BASE_OUTPUT_FILE_H_
#define PCL_BASE_OUTPUT_FILE_H_

#include <stdio.h>

#include "src/base/bytes.h"

// Empty, unbuffered, and not inherited by other programs. NULL with errno set.
FILE *pcl_create_output_file(const char *path);

// Makes the file's folder if that alone is missing. Returns an errno value, or zero.
int pcl_write_whole_file(const char *folder, const char *path, pcl_bytes content);

unsigned long pcl_process_id(void);

#endif  // PCL_BASE_OUTPUT_FILE_H_
