// The only functions that generated code may call.
#ifndef PCL_COMPILER_LOADER_IMPORTS_H_
#define PCL_COMPILER_LOADER_IMPORTS_H_

#include <stdint.h>

// The function's address, or 0 if it is not one of them.
uintptr_t pcl_find_import(const char *name);

#endif  // PCL_COMPILER_LOADER_IMPORTS_H_
