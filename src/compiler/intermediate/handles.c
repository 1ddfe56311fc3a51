#include "src/compiler/intermediate/handles.h"

#include "src/compiler/intermediate/builtin_calls.h"

enum { ACCESS_PARAMETER = 6 };

// No program can give a function this attribute.
static const char conversion_mark[] = "pcl-converts-handles";

const pcl_image_kind pcl_image_kinds[PCL_IMAGE_KIND_COUNT] = {
    {"image1d", 0, false, false, 1, 1},        {"image1d_array", 0, false, true, 2, 2},
    {"image1d_buffer", 5, false, false, 1, 1}, {"image2d", 1, false, false, 2, 2},
    {"image2d_array", 1, false, true, 3, 4},   {"image2d_array_depth", 1, true, true, 3, 4},
    {"image2d_depth", 1, true, false, 2, 2},   {"image3d", 2, false, false, 3, 4},
};

static const struct {
  const char *name, *suffix;
} accesses[PCL_IMAGE_ACCESS_COUNT] = {{"read_only", "ro"}, {"write_only", "wo"}, {"read_write", "rw"}};

LLVMTypeRef pcl_image_type(pcl_job *job, const pcl_image_kind *kind, unsigned access) {
  LLVMTypeRef sampled_type = LLVMVoidTypeInContext(job->context);
  unsigned numbers[] = {kind->dimensionality, kind->is_depth, kind->is_array, [ACCESS_PARAMETER] = access};
  return LLVMTargetExtTypeInContext(job->context, "spirv.Image", &sampled_type, 1, numbers, PCL_COUNT_OF(numbers));
}

LLVMTypeRef pcl_sampler_type(pcl_job *job) {
  return LLVMTargetExtTypeInContext(job->context, "spirv.Sampler", NULL, 0, NULL, 0);
}

LLVMTypeRef pcl_event_type(pcl_job *job) {
  return LLVMTargetExtTypeInContext(job->context, "spirv.Event", NULL, 0, NULL, 0);
}

const pcl_image_kind *pcl_image_kind_of(pcl_job *job, LLVMTypeRef type) {
  if (!pcl_is_handle_type(type) || LLVMGetTargetExtTypeNumIntParams(type) <= ACCESS_PARAMETER) return NULL;
  const unsigned access = LLVMGetTargetExtTypeIntParam(type, ACCESS_PARAMETER);
  for (size_t i = 0; i < PCL_IMAGE_KIND_COUNT && access < PCL_IMAGE_ACCESS_COUNT; i++) {
    if (type == pcl_image_type(job, &pcl_image_kinds[i], access)) return &pcl_image_kinds[i];
  }
  return NULL;
}

const char *pcl_access_name(pcl_job *job, LLVMTypeRef type) {
  return pcl_image_kind_of(job, type) ? accesses[LLVMGetTargetExtTypeIntParam(type, ACCESS_PARAMETER)].name : "none";
}

const char *pcl_mangled_handle_name(pcl_job *job, LLVMTypeRef type) {
  const pcl_image_kind *kind = pcl_image_kind_of(job, type);
  if (!kind) return type == pcl_sampler_type(job) ? "ocl_sampler" : type == pcl_event_type(job) ? "ocl_event" : "";
  return pcl_job_format(job, "ocl_%s_%s", kind->name,
                        accesses[LLVMGetTargetExtTypeIntParam(type, ACCESS_PARAMETER)].suffix);
}

// pcl_bind_memory knows the functions by these names.
static LLVMValueRef build_conversion(pcl_job *job, const char *name, LLVMValueRef value, LLVMTypeRef result) {
  LLVMTypeRef handle_type = pcl_is_handle_type(result) ? result : LLVMTypeOf(value);
  name = pcl_job_format(job, "%s.%s", name, pcl_mangled_handle_name(job, handle_type));
  LLVMValueRef call = pcl_build_named_call(job, name, result, &value, 1);
  LLVMAddTargetDependentFunctionAttr(LLVMGetCalledValue(call), conversion_mark, "");
  pcl_add_attributes(job, LLVMGetCalledValue(call), LLVMAttributeFunctionIndex, "memory willreturn");
  return call;
}

static LLVMValueRef build_cast(pcl_job *job, LLVMValueRef value, LLVMTypeRef type) {
  LLVMTypeRef from = LLVMTypeOf(value);
  if (!(pcl_is_pointer(from) || pcl_is_integer(from)) || !(pcl_is_pointer(type) || pcl_is_integer(type)))
    pcl_job_fail(job, "an image or a sampler is neither a pointer nor an integer");
  if (pcl_is_pointer(from)) return LLVMBuildPointerCast(job->builder, value, type, "");
  return pcl_is_pointer(type) ? LLVMBuildIntToPtr(job->builder, value, type, "")
                              : LLVMBuildIntCast2(job->builder, value, type, false, "");
}

static LLVMTypeRef content_type_of(pcl_job *job, LLVMTypeRef handle_type) {
  return handle_type == pcl_sampler_type(job) ? LLVMInt32TypeInContext(job->context)
                                              : LLVMPointerTypeInContext(job->context, PCL_GLOBAL_SPACE);
}

// A copy is complete when its call returns, so events hold nothing.
LLVMValueRef pcl_build_handle(pcl_job *job, LLVMValueRef content, LLVMTypeRef handle_type) {
  if (handle_type == pcl_event_type(job)) return LLVMConstNull(handle_type);
  return build_conversion(job, "pcl.handle", build_cast(job, content, content_type_of(job, handle_type)), handle_type);
}

LLVMValueRef pcl_build_handle_content(pcl_job *job, LLVMValueRef handle, LLVMTypeRef content_type) {
  LLVMTypeRef type = LLVMTypeOf(handle);
  if (type == pcl_event_type(job)) return build_cast(job, pcl_i32(job, 0), content_type);
  const char *name = type == pcl_sampler_type(job) ? "__pcl_sampler_bits" : "__pcl_image_view";
  return build_cast(job, build_conversion(job, name, handle, content_type_of(job, type)), content_type);
}

bool pcl_converts_handles(LLVMValueRef function) {
  return LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, conversion_mark,
                                       sizeof conversion_mark - 1);
}
