#include "src/compiler/intermediate/kernels.h"

#include <string.h>

#include "src/compiler/intermediate/handles.h"
#include "src/compiler/support/properties.h"

static void attach(pcl_job *job, LLVMValueRef kernel, const char *kind, LLVMMetadataRef *operands, size_t count) {
  LLVMGlobalSetMetadata(kernel, LLVMGetMDKindIDInContext(job->context, kind, (unsigned)strlen(kind)),
                        LLVMMDNodeInContext2(job->context, operands, count));
}

static void describe_parameters(pcl_job *job, LLVMValueRef kernel, const pcl_kernel_parameter *parameters) {
  static const char *const kinds[] = {"kernel_arg_name", "kernel_arg_type", "kernel_arg_base_type",
                                      "kernel_arg_access_qual", "kernel_arg_type_qual"};
  const size_t count = LLVMCountParams(kernel);
  LLVMMetadataRef *rows = PCL_NEW(job, LLVMMetadataRef, PCL_COUNT_OF(kinds) * count);
  for (size_t i = 0; i < count; i++) {
    LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(kernel, (unsigned)i));
    const pcl_image_kind *image = pcl_image_kind_of(job, type);
    const char *base_type = image                           ? pcl_job_format(job, "%s_t", image->name)
                            : type == pcl_sampler_type(job) ? "sampler_t"
                                                            : "";
    const char *texts[] = {parameters[i].name, *parameters[i].type_name ? parameters[i].type_name : base_type,
                           base_type, pcl_access_name(job, type), parameters[i].qualifiers};
    for (size_t kind = 0; kind < PCL_COUNT_OF(kinds); kind++)
      rows[kind * count + i] = LLVMMDStringInContext2(job->context, texts[kind], strlen(texts[kind]));
  }
  for (size_t kind = 0; kind < PCL_COUNT_OF(kinds); kind++)
    attach(job, kernel, kinds[kind], rows + kind * count, count);
}

static void describe_size(pcl_job *job, LLVMValueRef kernel, const char *kind, const uint32_t size[3]) {
  if (!(size[0] | size[1] | size[2])) return;
  if (!size[0] || !size[1] || !size[2]) pcl_job_fail(job, "the %s of '%s' has a zero", kind, pcl_name_of(kernel));
  LLVMMetadataRef operands[3];
  for (int i = 0; i < 3; i++) operands[i] = LLVMValueAsMetadata(pcl_i32(job, size[i]));
  attach(job, kernel, kind, operands, 3);
}

static void describe_attributes(pcl_job *job, LLVMValueRef kernel, const pcl_kernel_outline *outline) {
  describe_size(job, kernel, "reqd_work_group_size", outline->required_size);
  describe_size(job, kernel, "work_group_size_hint", outline->size_hint);
  if (outline->needs_uniform_groups) pcl_require_uniform_groups(kernel);
  if (!outline->hinted_type) return;
  LLVMMetadataRef hint[] = {LLVMValueAsMetadata(LLVMGetUndef(outline->hinted_type)),
                            LLVMValueAsMetadata(pcl_i32(job, outline->hint_is_signed))};
  attach(job, kernel, "vec_type_hint", hint, PCL_COUNT_OF(hint));
}

static void free_name(pcl_job *job, LLVMModuleRef module, const char *name) {
  LLVMValueRef holder = LLVMGetNamedFunction(module, name);
  if (!holder || LLVMIsDeclaration(holder) || LLVMGetFunctionCallConv(holder) == LLVMSPIRKERNELCallConv) return;
  const char *body_name = pcl_job_format(job, "__clang_ocl_kern_imp_%s", name);  // which messages show as `name`
  LLVMSetValueName2(holder, body_name, strlen(body_name));
  LLVMSetLinkage(holder, LLVMInternalLinkage);
}

static bool is_aggregate(LLVMTypeRef type) { return pcl_is_struct(type) || LLVMGetTypeKind(type) == LLVMArrayTypeKind; }

// What the application passes by value, and the kernel takes the address of; or NULL.
static LLVMTypeRef copied_type(LLVMValueRef body, unsigned index) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(body, index));
  LLVMAttributeRef by_value = LLVMGetEnumAttributeAtIndex(body, index + 1, pcl_attribute_kind("byval"));
  return by_value ? LLVMGetTypeAttributeValue(by_value) : is_aggregate(type) ? type : NULL;
}

static LLVMTypeRef parameter_type(pcl_job *job, const pcl_kernel_outline *outline, unsigned index) {
  if (outline->parameters[index].handle_type) return outline->parameters[index].handle_type;
  LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(outline->body, index)), copied = copied_type(outline->body, index);
  if (is_aggregate(type)) return LLVMPointerTypeInContext(job->context, PCL_PRIVATE_SPACE);
  if (!pcl_is_pointer(type)) return type;
  const unsigned space = LLVMGetPointerAddressSpace(type);
  const bool is_valid = copied ? space == PCL_PRIVATE_SPACE && !pcl_is_pointer(copied) && !pcl_is_handle_type(copied)
                               : space != PCL_PRIVATE_SPACE && space < PCL_GENERIC_SPACE;
  if (is_valid) return type;
  pcl_job_fail(job, "argument %u of the kernel '%s' is a pointer that no application can pass", index, outline->name);
}

static LLVMValueRef build_argument(pcl_job *job, LLVMValueRef kernel, LLVMValueRef body, unsigned index) {
  LLVMValueRef parameter = LLVMGetParam(kernel, index);
  LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(body, index)), copied = copied_type(body, index);
  if (pcl_is_handle_type(LLVMTypeOf(parameter)))
    return pcl_is_handle_type(type) ? parameter : pcl_build_handle_content(job, parameter, type);
  if (copied) {
    LLVMAddAttributeAtIndex(kernel, index + 1,
                            LLVMCreateTypeAttribute(job->context, pcl_attribute_kind("byval"), copied));
  }
  if (pcl_has_attribute(body, index + 1, "noalias")) pcl_add_attributes(job, kernel, index + 1, "noalias");
  return is_aggregate(type) ? LLVMBuildLoad2(job->builder, type, parameter, "") : parameter;
}

void pcl_add_kernel(pcl_job *job, const pcl_kernel_outline *outline) {
  LLVMValueRef body = outline->body;
  LLVMModuleRef module = LLVMGetGlobalParent(body);
  LLVMTypeRef nothing = LLVMVoidTypeInContext(job->context);
  if (LLVMGetReturnType(LLVMGlobalGetValueType(body)) != nothing)
    pcl_job_fail(job, "the kernel '%s' returns a value", outline->name);
  const unsigned count = LLVMCountParams(body);
  LLVMTypeRef *types = PCL_NEW(job, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++) types[i] = parameter_type(job, outline, i);

  free_name(job, module, outline->name);
  LLVMValueRef kernel = LLVMAddFunction(module, outline->name, LLVMFunctionType(nothing, types, count, false));
  if (!*outline->name || strcmp(pcl_name_of(kernel), outline->name) != 0)
    pcl_job_fail(job, "the kernel '%s' has no name of its own", outline->name);
  LLVMSetFunctionCallConv(kernel, LLVMSPIRKERNELCallConv);
  pcl_add_attributes(job, kernel, LLVMAttributeFunctionIndex, "convergent nounwind");
  describe_parameters(job, kernel, outline->parameters);
  describe_attributes(job, kernel, outline);

  LLVMPositionBuilderAtEnd(job->builder, LLVMAppendBasicBlockInContext(job->context, kernel, ""));
  LLVMValueRef *arguments = PCL_NEW(job, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++) arguments[i] = build_argument(job, kernel, body, i);
  LLVMSetInstructionCallConv(pcl_build_call(job, body, arguments, count), LLVMSPIRFUNCCallConv);
  LLVMBuildRetVoid(job->builder);
}
