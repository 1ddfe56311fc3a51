#include "src/compiler/frontend/describe_kernels.h"

#include <llvm-c/Target.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/launch.h"
#include "src/compiler/frontend/call_graph.h"
#include "src/compiler/frontend/tool_options.h"
#include "src/compiler/frontend/writes.h"
#include "src/compiler/support/ir.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/support/properties.h"
#include "src/compiler/support/type_names.h"
#include "src/compiler/support/variables.h"

// Far above what real kernels use, and low enough for a thread to hold a whole group's worth.
enum { MAX_PRIVATE_SIZE = 1 << 20, MAX_LOCAL_SIZE = 16 << 20, MAX_ARGUMENTS_SIZE = 1 << 20 };
// Calls that fan out at every level would otherwise take all of memory at the first launch.
enum { MAX_INLINED_SIZE = 8 << 20 };
// So would arrays that are mostly zeros, which machine code has to spell out.
enum { MAX_INITIALISED_SIZE = 256 << 20 };

static const struct {
  const char *name;
  cl_mem_object_type type;
} image_types[] = {
    {"image1d_t", CL_MEM_OBJECT_IMAGE1D},
    {"image1d_array_t", CL_MEM_OBJECT_IMAGE1D_ARRAY},
    {"image1d_buffer_t", CL_MEM_OBJECT_IMAGE1D_BUFFER},
    {"image2d_t", CL_MEM_OBJECT_IMAGE2D},
    {"image2d_depth_t", CL_MEM_OBJECT_IMAGE2D},
    {"image2d_array_t", CL_MEM_OBJECT_IMAGE2D_ARRAY},
    {"image2d_array_depth_t", CL_MEM_OBJECT_IMAGE2D_ARRAY},
    {"image3d_t", CL_MEM_OBJECT_IMAGE3D},
};

typedef struct subject {
  pcl_job *job;
  LLVMValueRef kernel;
  const char *name;
  LLVMTargetDataRef layout;
} subject;

// The operands of the kernel's metadata of this kind, or NULL if it has none with `count` operands.
static LLVMValueRef *find_metadata(const subject *s, const char *kind, unsigned count) {
  LLVMValueRef node = pcl_attached_metadata(s->job, s->kernel, kind);
  if (!node || LLVMGetMDNodeNumOperands(node) != count) return NULL;
  LLVMValueRef *operands = PCL_NEW(s->job, LLVMValueRef, count);
  LLVMGetMDNodeOperands(node, operands);
  return operands;
}

// One string for each argument.
static const char **argument_strings(const subject *s, const char *kind) {
  const unsigned count = LLVMCountParams(s->kernel);
  LLVMValueRef *operands = find_metadata(s, kind, count);
  if (!operands) pcl_job_fail(s->job, "the kernel '%s' lacks its %s", s->name, kind);
  const char **strings = PCL_NEW(s->job, const char *, count);
  for (unsigned i = 0; i < count; i++) {
    unsigned length;
    const char *text = LLVMGetMDString(operands[i], &length);
    strings[i] = pcl_job_format(s->job, "%.*s", (int)length, text ? text : "");
  }
  return strings;
}

static cl_kernel_arg_access_qualifier access_qualifier(const char *text) {
  if (strcmp(text, "read_only") == 0) return CL_KERNEL_ARG_ACCESS_READ_ONLY;
  if (strcmp(text, "write_only") == 0) return CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
  if (strcmp(text, "read_write") == 0) return CL_KERNEL_ARG_ACCESS_READ_WRITE;
  return CL_KERNEL_ARG_ACCESS_NONE;
}

static uint32_t type_qualifier(const char *text) {
  return (strstr(text, "const") ? CL_KERNEL_ARG_TYPE_CONST : 0) |
         (strstr(text, "restrict") ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
         (strstr(text, "volatile") ? CL_KERNEL_ARG_TYPE_VOLATILE : 0);
}

static void describe_value(const subject *s, LLVMTypeRef type, pcl_argument_info *out) {
  const uint64_t size = LLVMABISizeOfType(s->layout, type);
  out->kind = PCL_ARGUMENT_VALUE;
  out->size = (uint32_t)pcl_min(size, MAX_ARGUMENTS_SIZE + 1);
}

static void describe_pointer(pcl_job *job, LLVMValueRef parameter, pcl_argument_info *out) {
  const unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(parameter));
  out->kind = space == PCL_LOCAL_SPACE ? PCL_ARGUMENT_LOCAL : PCL_ARGUMENT_BUFFER;
  out->size = sizeof(uint64_t);
  out->address_qualifier = space == PCL_LOCAL_SPACE      ? CL_KERNEL_ARG_ADDRESS_LOCAL
                           : space == PCL_CONSTANT_SPACE ? CL_KERNEL_ARG_ADDRESS_CONSTANT
                                                         : CL_KERNEL_ARG_ADDRESS_GLOBAL;
  out->may_be_written = space != PCL_CONSTANT_SPACE && pcl_may_write_through(job, parameter);
}

static void describe_opaque(const subject *s, const char *base_type, pcl_argument_info *out) {
  if (strcmp(base_type, "sampler_t") == 0) {
    out->kind = PCL_ARGUMENT_SAMPLER;
    out->size = sizeof(uint32_t);
    return;
  }
  for (size_t i = 0; i < PCL_COUNT_OF(image_types); i++) {
    if (strcmp(base_type, image_types[i].name) == 0) out->image_type = image_types[i].type;
  }
  if (!out->image_type) {
    pcl_job_fail(s->job, "the argument '%s' of the kernel '%s' has a type that is not supported", out->name, s->name);
  }
  out->kind = PCL_ARGUMENT_IMAGE;
  out->size = sizeof(pcl_image_view);
  out->address_qualifier = CL_KERNEL_ARG_ADDRESS_GLOBAL;
  out->may_be_written = out->access_qualifier != CL_KERNEL_ARG_ACCESS_READ_ONLY;
}

static void describe_type(const subject *s, unsigned index, const char *base_type, pcl_argument_info *out) {
  LLVMValueRef parameter = LLVMGetParam(s->kernel, index);
  LLVMAttributeRef by_value = LLVMGetEnumAttributeAtIndex(s->kernel, index + 1, pcl_attribute_kind("byval"));
  LLVMTypeRef type = by_value ? LLVMGetTypeAttributeValue(by_value) : LLVMTypeOf(parameter);
  switch (LLVMGetTypeKind(type)) {
    case LLVMPointerTypeKind: describe_pointer(s->job, parameter, out); break;
    case LLVMTargetExtTypeKind: describe_opaque(s, base_type, out); break;
    default: describe_value(s, type, out); break;
  }
}

// No type is aligned to more than the largest power of two that divides its size.
static uint32_t alignment_for(uint32_t size) {
  const uint32_t bits = size | PCL_MAX_ALIGNMENT, alignment = bits & -bits;
  return alignment < 4 ? 4 : alignment;
}

static void check_size(const subject *s, const char *what, uint64_t size, int limit) {
  if (size <= (uint64_t)limit) return;
  pcl_job_fail(s->job, "the kernel '%s' needs more than the limit of %d %s", s->name, limit, what);
}

static void describe_arguments(const subject *s, pcl_kernel_info *out) {
  const char **names = argument_strings(s, "kernel_arg_name"), **types = argument_strings(s, "kernel_arg_type");
  const char **base_types = argument_strings(s, "kernel_arg_base_type");
  const char **accesses = argument_strings(s, "kernel_arg_access_qual");
  const char **qualifiers = argument_strings(s, "kernel_arg_type_qual");
  out->argument_count = LLVMCountParams(s->kernel);
  pcl_argument_info *arguments = PCL_NEW(s->job, pcl_argument_info, out->argument_count);
  uint32_t end = sizeof(pcl_launch_header);
  for (unsigned i = 0; i < out->argument_count; i++) {
    pcl_argument_info *argument = &arguments[i];
    *argument = (pcl_argument_info){.name = names[i],
                                    .type_name = types[i],
                                    .address_qualifier = CL_KERNEL_ARG_ADDRESS_PRIVATE,
                                    .access_qualifier = access_qualifier(accesses[i]),
                                    .type_qualifier = type_qualifier(qualifiers[i])};
    describe_type(s, i, base_types[i], argument);
    argument->offset = (uint32_t)pcl_round_up(end, alignment_for(argument->size));
    end = argument->offset + argument->size;
    check_size(s, "bytes of arguments", end, MAX_ARGUMENTS_SIZE);
    out->observes_group |= argument->kind == PCL_ARGUMENT_LOCAL;
  }
  out->arguments = arguments;
  out->block_size = (uint32_t)pcl_round_up(end, 8);
}

// Appends the attribute to `text`, with a space before it, if the kernel has it.
static const char *add_size_attribute(const subject *s, const char *text, const char *name, uint32_t out[3]) {
  LLVMValueRef *sizes = find_metadata(s, name, 3);
  if (!sizes) return text;
  for (int i = 0; i < 3; i++) out[i] = (uint32_t)LLVMConstIntGetZExtValue(sizes[i]);
  return pcl_job_format(s->job, "%s %s(%u,%u,%u)", text, name, out[0], out[1], out[2]);
}

static void describe_attributes(const subject *s, pcl_kernel_info *out) {
  uint32_t hint[3];
  const char *text = add_size_attribute(s, "", "reqd_work_group_size", out->required_local_size);
  text = add_size_attribute(s, text, "work_group_size_hint", hint);
  LLVMValueRef *type = find_metadata(s, "vec_type_hint", 2);
  if (type) {
    text = pcl_job_format(s->job, "%s vec_type_hint(%s)", text,
                          pcl_number_type_name(s->job, LLVMTypeOf(type[0]), !LLVMIsNull(type[1])));
  }
  out->attributes = *text ? text + 1 : text;
}

static pcl_kernel_info describe_kernel(const subject *s, pcl_call_graph *graph) {
  const pcl_needs needs = pcl_check_kernel_calls(graph, s->kernel);
  check_size(s, "bytes of private memory", needs.private_memory_size, MAX_PRIVATE_SIZE);
  check_size(s, "bytes of local memory", needs.local_memory_size, MAX_LOCAL_SIZE);
  check_size(s, "instructions once its calls are inlined", needs.inlined_size, MAX_INLINED_SIZE);
  pcl_kernel_info info = {.name = s->name,
                          .local_memory_size = needs.local_memory_size,
                          .private_memory_size = needs.private_memory_size,
                          .needs_uniform_groups = pcl_needs_uniform_groups(s->kernel, false),
                          .observes_group = needs.observes_group};
  describe_arguments(s, &info);
  describe_attributes(s, &info);
  pcl_describe_tools(s->kernel, &info);
  return info;
}

// Returns the size of its initial value, unless that may be left to zeroed memory.
static uint64_t check_variable(pcl_job *job, LLVMValueRef variable) {
  const char *name = pcl_name_of(variable);
  if (LLVMIsDeclaration(variable)) {
    if (LLVMGetFirstUse(variable)) pcl_job_fail(job, "undefined variable '%s'", name);
    return 0;
  }
  if (pcl_space_of(variable) == PCL_LOCAL_SPACE) return 0;
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(variable));
  const uint64_t size = LLVMABISizeOfType(layout, LLVMGlobalGetValueType(variable));
  if (size > PCL_MAX_VARIABLE_SIZE) {
    pcl_job_fail(job, "the variable '%s' is larger than the limit of %d bytes", name, PCL_MAX_VARIABLE_SIZE);
  }
  return LLVMIsGlobalConstant(variable) || !LLVMIsNull(LLVMGetInitializer(variable)) ? size : 0;
}

static void check_globals(pcl_job *job, LLVMModuleRef module) {
  size_t assembly_size;
  LLVMGetModuleInlineAsm(module, &assembly_size);
  if (assembly_size) pcl_job_fail(job, "the program uses inline assembly, which is not supported");
  uint64_t initialised_size = 0;
  PCL_EACH(variable, pcl_variables_of(job, module)) initialised_size += check_variable(job, variable);
  if (initialised_size > MAX_INITIALISED_SIZE) {
    pcl_job_fail(job, "the program is past the limit of %d MiB of initial values", MAX_INITIALISED_SIZE >> 20);
  }
  for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(module); alias; alias = LLVMGetNextGlobalAlias(alias)) {
    if (LLVMGetFirstUse(alias) && !LLVMIsAFunction(LLVMAliasGetAliasee(alias))) {
      pcl_job_fail(job, "'%s' is an alias of a variable, which is not supported", pcl_name_of(alias));
    }
  }
}

pcl_kernel_table pcl_describe_kernels(pcl_job *job, LLVMModuleRef module) {
  check_globals(job, module);
  const pcl_values functions = pcl_functions_of(job, module);
  pcl_kernel_info *kernels = PCL_NEW(job, pcl_kernel_info, functions.count);
  pcl_call_graph graph = {.job = job, .layout = LLVMGetModuleDataLayout(module)};
  uint32_t count = 0;
  PCL_EACH(function, functions) {
    if (LLVMGetFunctionCallConv(function) != LLVMSPIRKERNELCallConv || LLVMIsDeclaration(function)) continue;
    kernels[count++] = describe_kernel(&(subject){job, function, pcl_name_of(function), graph.layout}, &graph);
  }
  const pcl_shared_variables shared = pcl_lay_out_variables(job, module);
  return (pcl_kernel_table){kernels, count, shared.size, shared.alignment};
}
