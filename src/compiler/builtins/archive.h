// The compiled builtin library, embedded and indexed by key.
#ifndef PCL_COMPILER_BUILTINS_ARCHIVE_H_
#define PCL_COMPILER_BUILTINS_ARCHIVE_H_

#include "src/base/bytes.h"
#include "src/compiler/builtins/archive_format.h"

// NULL if the library has no such function.
const pcl_archive_entry *pcl_archive_find(const char *key);

const char *pcl_archive_key(const pcl_archive_entry *entry);

// Its definitions have linkonce_odr linkage, so linking it takes only what is asked for.
pcl_bytes pcl_archive_bitcode(const pcl_archive_entry *entry);

#endif  // PCL_COMPILER_BUILTINS_ARCHIVE_H_
