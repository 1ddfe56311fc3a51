#include "src/compiler/builtins/builtins.h"

#include <stdlib.h>
#include <string.h>

#include "src/compiler/builtins/signature.h"
#include "src/compiler/intermediate/builtin_calls.h"
#include "src/compiler/intermediate/handles.h"
#include "src/compiler/intermediate/spir/spir.h"

// "PKU3AS1f" becomes "PU3AS1Kf".
static void put_spaces_first(char *parameters) {
  enum { SPACE_SIZE = sizeof "U3AS1" - 1 };
  for (char *at = parameters; (at = strchr(at, 'P'));) {
    const size_t qualifiers = strspn(++at, "VK");
    if (strncmp(at + qualifiers, "U3AS", 4) != 0 || !at[qualifiers + 4]) continue;
    char space[SPACE_SIZE];
    memcpy(space, at + qualifiers, SPACE_SIZE);
    memmove(at + SPACE_SIZE, at, qualifiers);
    memcpy(at, space, SPACE_SIZE);
  }
}

// Such as "16ocl_image2darray".
static const char *old_image_name(pcl_job *job, const pcl_image_kind *kind) {
  char *name = pcl_job_format(job, "%s", kind->name), *end = name;
  for (const char *at = name; *at; at++) {
    if (*at != '_') *end++ = *at;
  }
  *end = '\0';
  return pcl_job_format(job, "%zuocl_%s", strlen("ocl_") + strlen(name), name);
}

// An image comes first. Its name has no access, and does not count as something to substitute.
static const char *rename_image(pcl_job *job, const char *parameters, bool writes) {
  for (const pcl_image_kind *kind = pcl_image_kinds; kind < pcl_image_kinds + PCL_IMAGE_KIND_COUNT; kind++) {
    const char *old = old_image_name(job, kind);
    if (strncmp(parameters, old, strlen(old)) != 0) continue;
    const char *name = pcl_mangled_handle_name(job, pcl_image_type(job, kind, writes));
    const char *rest = parameters + strlen(old), *repeat = strstr(rest, "S_");
    if (repeat) rest = pcl_job_format(job, "%.*sS0_%s", (int)(repeat - rest), rest, repeat + 2);
    return pcl_job_format(job, "%zu%s%s", strlen(name), name, rest);
  }
  return parameters;
}

static const char *modern_name(pcl_job *job, const char *name) {
  char *function = NULL;
  const size_t length = strncmp(name, "_Z", 2) == 0 ? strtoul(name + 2, &function, 10) : 0;
  if (!length || length > strlen(function)) return name;
  char *parameters = pcl_job_format(job, "%s", function + length);
  put_spaces_first(parameters);
  const bool has_image = strstr(parameters, "ocl_image"), writes = strncmp(function, "write_", strlen("write_")) == 0;
  return pcl_job_format(job, "%.*s%s", (int)(function + length - name), name,
                        has_image ? rename_image(job, parameters, writes) : parameters);
}

static bool is_named(pcl_job *job, LLVMTypeRef handle, const pcl_parameter_type *mangled) {
  const char *name = pcl_mangled_handle_name(job, handle);
  return strlen(name) == mangled->element_length && memcmp(name, mangled->element, strlen(name)) == 0;
}

// NULL unless the parameter is a handle.
static LLVMTypeRef handle_type_of(pcl_job *job, const pcl_parameter_type *mangled) {
  if (mangled->is_pointer || strncmp(mangled->element, "ocl_", strlen("ocl_")) != 0) return NULL;
  for (unsigned i = 0; i < PCL_IMAGE_KIND_COUNT * PCL_IMAGE_ACCESS_COUNT; i++) {
    LLVMTypeRef image = pcl_image_type(job, &pcl_image_kinds[i / PCL_IMAGE_ACCESS_COUNT], i % PCL_IMAGE_ACCESS_COUNT);
    if (is_named(job, image, mangled)) return image;
  }
  return is_named(job, pcl_sampler_type(job), mangled) ? pcl_sampler_type(job) : pcl_event_type(job);
}

static void begin_adapter(pcl_job *job, LLVMValueRef declaration) {
  LLVMSetValueName2(declaration, "", 0);
  LLVMSetLinkage(declaration, LLVMInternalLinkage);
  LLVMPositionBuilderAtEnd(job->builder, LLVMAppendBasicBlockInContext(job->context, declaration, ""));
}

// Gives the declaration a body that calls the builtin as the library has it.
static void adapt(pcl_job *job, LLVMValueRef declaration) {
  const char *name = modern_name(job, pcl_job_format(job, "%s", pcl_name_of(declaration)));
  pcl_signature signature;
  if (!pcl_parse_signature(name, &signature) || !pcl_is_builtin(name)) return;
  if (signature.parameter_count != LLVMCountParams(declaration)) return;
  LLVMTypeRef handles[PCL_MAX_BUILTIN_PARAMETERS];
  bool differs = strcmp(name, pcl_name_of(declaration)) != 0;
  for (unsigned i = 0; i < signature.parameter_count; i++) {
    const bool is_typed = pcl_is_handle_type(LLVMTypeOf(LLVMGetParam(declaration, i)));
    handles[i] = is_typed ? NULL : handle_type_of(job, &signature.parameters[i]);
    differs |= handles[i] != NULL;
  }
  if (!differs) return;

  begin_adapter(job, declaration);
  LLVMValueRef arguments[PCL_MAX_BUILTIN_PARAMETERS];
  for (unsigned i = 0; i < signature.parameter_count; i++) {
    arguments[i] = LLVMGetParam(declaration, i);
    if (handles[i]) arguments[i] = pcl_build_handle(job, arguments[i], handles[i]);
  }
  LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(declaration));
  const bool gives_event = pcl_is_pointer(type);
  LLVMValueRef result =
      pcl_build_named_call(job, name, gives_event ? pcl_event_type(job) : type, arguments, signature.parameter_count);
  if (gives_event) result = pcl_build_handle_content(job, result, type);
  LLVMBuildRet(job->builder, LLVMGetTypeKind(type) == LLVMVoidTypeKind ? NULL : result);
}

// From version 4 to 16, Clang has a sampler be a pointer. Here that pointer is its bits.
static void adapt_sampler_initialiser(pcl_job *job, LLVMValueRef declaration) {
  LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(declaration));
  if (!pcl_is_pointer(type) || LLVMCountParams(declaration) != 1) return;
  LLVMValueRef bits = LLVMGetParam(declaration, 0);
  if (!pcl_is_integer(LLVMTypeOf(bits))) return;
  begin_adapter(job, declaration);
  LLVMBuildRet(job->builder, LLVMBuildIntToPtr(job->builder, bits, type, ""));
}

void pcl_adapt_spir_builtins(pcl_job *job, LLVMModuleRef module) {
  PCL_EACH(function, pcl_functions_of(job, module)) {
    if (!LLVMIsDeclaration(function)) continue;
    if (strcmp(pcl_name_of(function), PCL_SAMPLER_INITIALISER) == 0) {
      adapt_sampler_initialiser(job, function);
    } else {
      adapt(job, function);
    }
  }
}
