// The routines as one module of bitcode.
#ifndef PCL_COMPILER_TARGETS_VC4_ROUTINES_ROUTINES_H_
#define PCL_COMPILER_TARGETS_VC4_ROUTINES_ROUTINES_H_

#include <stddef.h>

extern const unsigned char pcl_qpu_routines[];
extern const size_t pcl_qpu_routines_size;

#endif  // PCL_COMPILER_TARGETS_VC4_ROUTINES_ROUTINES_H_
