// What the VideoCore IV's two ALUs can do.
#ifndef PCL_BASE_VC4_OPERATIONS_H_
#define PCL_BASE_VC4_OPERATIONS_H_

#include <stdbool.h>
#include <stdint.h>

// The add ALU's codes, and then the mul ALU's, which count from PCL_VC4_MUL_NOP.
typedef enum pcl_vc4_operation {
  PCL_VC4_NOP,
  PCL_VC4_FADD,
  PCL_VC4_FSUB,
  PCL_VC4_FMIN,
  PCL_VC4_FMAX,
  PCL_VC4_FMINABS,
  PCL_VC4_FMAXABS,
  PCL_VC4_FTOI,
  PCL_VC4_ITOF,
  PCL_VC4_ADD = 12,
  PCL_VC4_SUB,
  PCL_VC4_SHR,
  PCL_VC4_ASR,
  PCL_VC4_ROR,
  PCL_VC4_SHL,
  PCL_VC4_MIN,
  PCL_VC4_MAX,
  PCL_VC4_AND,
  PCL_VC4_OR,
  PCL_VC4_XOR,
  PCL_VC4_NOT,
  PCL_VC4_CLZ,
  PCL_VC4_V8ADDS = 30,
  PCL_VC4_V8SUBS,
  PCL_VC4_MUL_NOP,
  PCL_VC4_FMUL,
  PCL_VC4_MUL24,
  PCL_VC4_V8MULD,
  PCL_VC4_V8MIN,
  PCL_VC4_V8MAX,
  PCL_VC4_MUL_V8ADDS,
  PCL_VC4_MUL_V8SUBS,
  PCL_VC4_OPERATIONS,
} pcl_vc4_operation;

typedef struct pcl_vc4_operation_info {
  const char *name;  // NULL if the code is reserved
  uint8_t input_count;
  bool takes_floats, gives_float;  // these decide what unpacking and packing do
} pcl_vc4_operation_info;

extern const pcl_vc4_operation_info pcl_vc4_operations[PCL_VC4_OPERATIONS];

#endif  // PCL_BASE_VC4_OPERATIONS_H_
