// Copies the vectorised function into one without vectors or pointers. There a register is one number, of which LLVM's
// scalar passes make sense as long as lanes meet only in primitives. The files that share this header do it together.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_FLATTENER_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_FLATTENER_H_

#include "src/base/vc4/launch.h"
#include "src/compiler/targets/vc4/lower/image.h"
#include "src/compiler/targets/vc4/lower/words.h"

enum { PCL_QPU_UNIFORMS = offsetof(pcl_vc4_uniforms, prefetched) / sizeof(uint32_t) };

typedef struct pcl_flattener {
  pcl_unit *unit;
  pcl_job *job;
  LLVMBuilderRef b;
  pcl_qpu_image *image;
  LLVMValueRef entry;  // the vectorised function
  pcl_map copies;
  pcl_map
      lanes_of_rows;  // for a load whose copy is, until its turn comes, the register that holds it and its neighbours
  LLVMValueRef uniforms[PCL_QPU_UNIFORMS];
  LLVMValueRef row;  // the program's first of the VPM
} pcl_flattener;

#define PCL_QPU_UNIFORM_OF(f, field) ((f)->uniforms[offsetof(pcl_vc4_uniforms, field) / sizeof(uint32_t)])

// flatten.c
// Deletes `entry`.
LLVMValueRef pcl_qpu_flatten(pcl_unit *unit, pcl_qpu_image *image, LLVMValueRef entry);
LLVMTypeRef pcl_flat_type(const pcl_flattener *f, LLVMTypeRef type);
LLVMValueRef pcl_flat(pcl_flattener *f, LLVMValueRef value);

// flatten_lanes.c: what tells lanes apart. The last gives NULL for any other instruction.
LLVMValueRef pcl_flat_element(const pcl_flattener *f, LLVMValueRef value, LLVMValueRef lane);
LLVMValueRef pcl_flatten_constant_vector(pcl_flattener *f, LLVMValueRef vector);
LLVMValueRef pcl_flatten_across_lanes(pcl_flattener *f, LLVMValueRef inst);

// flatten_accesses.c: returns false if `inst` is no access.
bool pcl_flatten_access(pcl_flattener *f, LLVMValueRef inst, LLVMValueRef *out_result);

// bounds.c
typedef struct pcl_bounds {
  LLVMValueRef start, size;
  pcl_stability stability;
} pcl_bounds;

// Of the memory that `pointer` is derived from. Where that is one of several, each lane's `address` decides.
pcl_bounds pcl_find_bounds(pcl_flattener *f, LLVMValueRef pointer, LLVMValueRef address);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_FLATTENER_H_
