// SPIR 1.2 lists its kernels in !opencl.kernels, with a named node for each property. Later versions of Clang attach
// the same properties to the functions.
#include "src/compiler/intermediate/kernels.h"

#include <string.h>

#include "src/compiler/intermediate/handles.h"
#include "src/compiler/intermediate/spir/spir.h"
#include "src/compiler/support/properties.h"

// Metadata as values, any of which may be NULL.
typedef struct list {
  LLVMValueRef *items;
  unsigned count;
} list;

typedef struct subject {
  pcl_job *job;
  LLVMValueRef function;
  const list *properties;  // its row of !opencl.kernels, or NULL
} subject;

static list operands_of(pcl_job *job, LLVMValueRef node) {
  if (!node || !LLVMIsAMDNode(node) || LLVMIsAValueAsMetadata(node)) return (list){0};
  const unsigned count = LLVMGetMDNodeNumOperands(node);
  const list operands = {PCL_NEW(job, LLVMValueRef, count), count};
  LLVMGetMDNodeOperands(node, operands.items);
  return operands;
}

static const char *text_at(pcl_job *job, list values, unsigned index) {
  unsigned length = 0;
  const char *text = index < values.count && values.items[index] ? LLVMGetMDString(values.items[index], &length) : NULL;
  return text ? pcl_job_format(job, "%.*s", (int)length, text) : "";
}

static uint32_t number_at(list values, unsigned index) {
  int64_t number = 0;
  if (index < values.count && values.items[index]) pcl_get_constant(values.items[index], &number);
  return (uint32_t)number;
}

static list find_property(const subject *s, const char *name) {
  for (unsigned i = 1; s->properties && i < s->properties->count; i++) {
    const list property = operands_of(s->job, s->properties->items[i]);
    if (strcmp(text_at(s->job, property, 0), name) == 0) return (list){property.items + 1, property.count - 1};
  }
  return operands_of(s->job, pcl_attached_metadata(s->job, s->function, name));
}

static LLVMTypeRef handle_type_for(pcl_job *job, const char *type_name, const char *access) {
  if (strcmp(type_name, "sampler_t") == 0) return pcl_sampler_type(job);
  const unsigned access_number = strcmp(access, "write_only") == 0 ? 1 : strcmp(access, "read_write") == 0 ? 2 : 0;
  for (const pcl_image_kind *kind = pcl_image_kinds; kind < pcl_image_kinds + PCL_IMAGE_KIND_COUNT; kind++) {
    const size_t length = strlen(kind->name);
    if (strncmp(type_name, kind->name, length) == 0 && strcmp(type_name + length, "_t") == 0)
      return pcl_image_type(job, kind, access_number);
  }
  return NULL;
}

static pcl_kernel_parameter *describe_parameters(const subject *s) {
  pcl_job *job = s->job;
  const list names = find_property(s, "kernel_arg_name"), types = find_property(s, "kernel_arg_type");
  const list base_types = find_property(s, "kernel_arg_base_type");
  const list accesses = find_property(s, "kernel_arg_access_qual");
  const list qualifiers = find_property(s, "kernel_arg_type_qual");
  pcl_kernel_parameter *parameters = PCL_NEW(job, pcl_kernel_parameter, LLVMCountParams(s->function));
  for (unsigned i = 0; i < LLVMCountParams(s->function); i++) {
    parameters[i] = (pcl_kernel_parameter){
        .name = text_at(job, names, i), .type_name = text_at(job, types, i), .qualifiers = text_at(job, qualifiers, i)};
    if (pcl_is_handle_type(LLVMTypeOf(LLVMGetParam(s->function, i)))) continue;
    parameters[i].handle_type =
        handle_type_for(job, text_at(job, base_types.count ? base_types : types, i), text_at(job, accesses, i));
  }
  return parameters;
}

static bool is_number_type(LLVMTypeRef type) {
  const LLVMTypeKind kind = LLVMGetTypeKind(pcl_element_type(type));
  return kind == LLVMIntegerTypeKind || kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind ||
         kind == LLVMDoubleTypeKind;
}

static pcl_kernel_outline outline_kernel(const subject *s) {
  pcl_kernel_outline outline = {.name = pcl_job_format(s->job, "%s", pcl_name_of(s->function)),
                                .body = s->function,
                                .parameters = describe_parameters(s),
                                .needs_uniform_groups = pcl_needs_uniform_groups(s->function, true)};
  const list required = find_property(s, "reqd_work_group_size"), hinted = find_property(s, "work_group_size_hint");
  for (unsigned i = 0; i < 3; i++) {
    outline.required_size[i] = number_at(required, i);
    outline.size_hint[i] = number_at(hinted, i);
  }
  const list hint = find_property(s, "vec_type_hint");
  if (hint.count && hint.items[0] && is_number_type(LLVMTypeOf(hint.items[0]))) {
    outline.hinted_type = LLVMTypeOf(hint.items[0]);
    outline.hint_is_signed = number_at(hint, 1);
  }
  return outline;
}

pcl_kernel_outline *pcl_outline_spir_kernels(pcl_job *job, LLVMModuleRef module, size_t *out_count) {
  static const char table[] = "opencl.kernels";
  const unsigned row_count = LLVMGetNamedMetadataNumOperands(module, table);
  LLVMValueRef *nodes = PCL_NEW(job, LLVMValueRef, row_count);
  LLVMGetNamedMetadataOperands(module, table, nodes);
  list *rows = PCL_NEW(job, list, row_count);
  pcl_map rows_by_function = {0};
  for (unsigned i = 0; i < row_count; i++) {
    rows[i] = operands_of(job, nodes[i]);
    if (rows[i].count && rows[i].items[0]) pcl_map_put(job, &rows_by_function, rows[i].items[0], &rows[i]);
  }

  const pcl_values functions = pcl_functions_of(job, module);
  pcl_kernel_outline *outlines = PCL_NEW(job, pcl_kernel_outline, functions.count);
  *out_count = 0;
  PCL_EACH(function, functions) {
    const subject s = {job, function, pcl_map_get(&rows_by_function, function)};
    if (LLVMIsDeclaration(function)) continue;
    if (s.properties || LLVMGetFunctionCallConv(function) == LLVMSPIRKERNELCallConv)
      outlines[(*out_count)++] = outline_kernel(&s);
  }
  return outlines;
}
