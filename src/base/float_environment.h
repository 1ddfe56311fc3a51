// Kernels need round-to-nearest, denormals and masked exceptions, whatever the calling thread has set.
#ifndef PCL_BASE_FLOAT_ENVIRONMENT_H_
#define PCL_BASE_FLOAT_ENVIRONMENT_H_

#if defined(__x86_64__)
// Generated code never uses the x87 unit, whose state makes fesetenv slow.
typedef unsigned pcl_float_environment;
enum { PCL_MXCSR_DEFAULT = 0x1F80, PCL_MXCSR_FLAGS = 0x3F };

static inline pcl_float_environment pcl_float_environment_enter(void) {
  const unsigned callers = __builtin_ia32_stmxcsr();
  if ((callers & ~(unsigned)PCL_MXCSR_FLAGS) != PCL_MXCSR_DEFAULT) __builtin_ia32_ldmxcsr(PCL_MXCSR_DEFAULT);
  return callers;
}

static inline void pcl_float_environment_leave(pcl_float_environment callers) { __builtin_ia32_ldmxcsr(callers); }
#else
#include <fenv.h>

typedef fenv_t pcl_float_environment;

static inline pcl_float_environment pcl_float_environment_enter(void) {
  fenv_t callers;
  fegetenv(&callers);
  fesetenv(FE_DFL_ENV);
  return callers;
}

static inline void pcl_float_environment_leave(pcl_float_environment callers) { fesetenv(&callers); }
#endif

#endif  // PCL_BASE_FLOAT_ENVIRONMENT_H_
