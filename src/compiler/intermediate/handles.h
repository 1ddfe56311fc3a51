// Images, samplers and events, which a portable module gives the opaque types that Clang gives them.
#ifndef PCL_COMPILER_INTERMEDIATE_HANDLES_H_
#define PCL_COMPILER_INTERMEDIATE_HANDLES_H_

#include "src/compiler/support/ir.h"

#define PCL_SAMPLER_INITIALISER "__translate_sampler_initializer"

// The numbers are SPIR-V's Dim and AccessQualifier.
typedef struct pcl_image_kind {
  const char *name;  // OpenCL C's, without "_t"
  unsigned dimensionality;
  bool is_depth, is_array;
  unsigned size_count, coordinate_count;
} pcl_image_kind;

enum { PCL_IMAGE_KIND_COUNT = 8, PCL_IMAGE_ACCESS_COUNT = 3 };
extern const pcl_image_kind pcl_image_kinds[PCL_IMAGE_KIND_COUNT];

LLVMTypeRef pcl_image_type(pcl_job *job, const pcl_image_kind *kind, unsigned access);
LLVMTypeRef pcl_sampler_type(pcl_job *job);
LLVMTypeRef pcl_event_type(pcl_job *job);

static inline bool pcl_is_handle_type(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMTargetExtTypeKind; }

// NULL unless it is one of OpenCL C's image types.
const pcl_image_kind *pcl_image_kind_of(pcl_job *job, LLVMTypeRef type);

// Such as "read_only"; "none" for all but images.
const char *pcl_access_name(pcl_job *job, LLVMTypeRef type);

// Such as "ocl_image2d_ro"; empty for an opaque type that OpenCL C lacks.
const char *pcl_mangled_handle_name(pcl_job *job, LLVMTypeRef type);

// Between a handle and the integer or pointer that SPIR has in its place.
LLVMValueRef pcl_build_handle(pcl_job *job, LLVMValueRef content, LLVMTypeRef handle_type);
LLVMValueRef pcl_build_handle_content(pcl_job *job, LLVMValueRef handle, LLVMTypeRef content_type);

// Whether those two declared this function. pcl_bind_memory removes its calls.
bool pcl_converts_handles(LLVMValueRef function);

#endif  // PCL_COMPILER_INTERMEDIATE_HANDLES_H_
