// The calls that stand for what a QPU does by itself, and for the routines that are made of them.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_PRIMITIVES_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_PRIMITIVES_H_

#include "src/compiler/passes/unit.h"

// routines/qpu.h gives the parameters of most.
typedef enum pcl_qpu_primitive {
  PCL_QPU_NO_PRIMITIVE,
  // These work lane by lane.
  PCL_QPU_LANE,
  PCL_QPU_MUL24,
  PCL_QPU_ROR,
  PCL_QPU_CLZ,
  PCL_QPU_FTOI,
  PCL_QPU_ITOF,
  PCL_QPU_FMIN,
  PCL_QPU_FMAX,
  PCL_QPU_FMAXABS,
  PCL_QPU_IS_ABOVE,  // by sign and magnitude, so a NaN lies beyond the infinity of its sign
  PCL_QPU_RECIPROCAL,
  PCL_QPU_RSQRT,
  PCL_QPU_EXP2,
  PCL_QPU_LOG2,
  PCL_QPU_FETCH,  // through a TMU, of words that the launch never changes
  // These read other lanes.
  PCL_QPU_ROTATE,
  PCL_QPU_FIRST_LANE,
  PCL_QPU_ANY,
  // These keep their order.
  PCL_QPU_FETCH_IN_ORDER,
  PCL_QPU_UNIFORM,
  PCL_QPU_LOCK,
  PCL_QPU_UNLOCK,
  PCL_QPU_WRITE_VPM,
  PCL_QPU_READ_VPM,
  PCL_QPU_SET_UP_STORE,
  PCL_QPU_SET_UP_LOAD,
  PCL_QPU_START_STORE,
  PCL_QPU_START_LOAD,
  PCL_QPU_AWAIT_STORE,
  PCL_QPU_AWAIT_LOAD,
  PCL_QPU_SIGNAL,
  PCL_QPU_AWAIT_SIGNAL,
  PCL_QPU_INTERRUPT,
  PCL_QPU_NOTE_SPILL_AREA,
  PCL_QPU_PRIMITIVES,
} pcl_qpu_primitive;

pcl_qpu_primitive pcl_qpu_primitive_of(LLVMValueRef value);

// The arguments end with NULL.
LLVMValueRef pcl_qpu_build_primitive(pcl_job *job, pcl_qpu_primitive primitive, LLVMValueRef *arguments);
LLVMValueRef pcl_qpu_build_routine(pcl_job *job, const char *name, LLVMTypeRef result, LLVMValueRef *arguments);
#define PCL_QPU_PRIMITIVE(job, primitive, ...) \
  pcl_qpu_build_primitive((job), (primitive), (LLVMValueRef[]){__VA_ARGS__, NULL})
#define PCL_QPU_ROUTINE(job, name, result, ...) \
  pcl_qpu_build_routine((job), (name), (result), (LLVMValueRef[]){__VA_ARGS__, NULL})

void pcl_qpu_inline_routines(pcl_unit *unit);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_PRIMITIVES_H_
