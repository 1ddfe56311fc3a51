// The compiled builtin library, embedded and indexed by key.
#ifndef PCL_COMPILER_BUILTINS_ARCHIVE_H_
#define PCL_COMPILER_BUILTINS_ARCHIVE_H_

#include "src/base/bytes.h"
#include "src/compiler/builtins/archive_format.h"

// Among one flavour's functions, or the common ones if that is NULL. NULL if there is no such function.
const pcl_archive_entry *pcl_archive_find(const char *flavour, const char *key);

// The function's name in its bitcode.
const char *pcl_archive_key(const pcl_archive_entry *entry);

// Its definitions have linkonce_odr linkage, so linking it takes only what is asked for.
pcl_bytes pcl_archive_bitcode(const pcl_archive_entry *entry);

#endif  // PCL_COMPILER_BUILTINS_ARCHIVE_H_
