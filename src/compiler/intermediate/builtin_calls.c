#include "src/compiler/intermediate/builtin_calls.h"

#include <string.h>

#include "src/compiler/builtins/builtins.h"
#include "src/compiler/builtins/signature.h"
#include "src/compiler/intermediate/handles.h"

// No builtin takes a type that gives "?".
static const char *mangle_scalar(LLVMTypeRef type, bool is_signed) {
  switch (LLVMGetTypeKind(type)) {
    case LLVMHalfTypeKind: return "Dh";
    case LLVMFloatTypeKind: return "f";
    case LLVMDoubleTypeKind: return "d";
    case LLVMIntegerTypeKind: break;
    default: return "?";
  }
  switch (LLVMGetIntTypeWidth(type)) {
    case 8: return is_signed ? "c" : "h";
    case 16: return is_signed ? "s" : "t";
    case 32: return is_signed ? "i" : "j";
    case 64: return is_signed ? "l" : "m";
    default: return "?";
  }
}

static const char *mangle_name(pcl_job *job, const char *name) {
  return pcl_job_format(job, "%zu%s", strlen(name), name);
}

static const char *mangle_value_type(pcl_job *job, LLVMTypeRef type, bool is_signed) {
  if (pcl_is_handle_type(type)) return mangle_name(job, pcl_mangled_handle_name(job, type));
  const char *scalar = mangle_scalar(pcl_element_type(type), is_signed);
  return pcl_is_vector(type) ? pcl_job_format(job, "Dv%u_%s", LLVMGetVectorSize(type), scalar) : scalar;
}

// Repeated types are spelt out again, which pcl_parse_signature takes as it takes a substitution.
static const char *mangle_argument(pcl_job *job, const pcl_builtin_argument *argument) {
  LLVMTypeRef type = LLVMTypeOf(argument->value);
  if (argument->enumeration) return mangle_name(job, argument->enumeration);
  if (!pcl_is_pointer(type) || !argument->pointee) return mangle_value_type(job, type, argument->is_signed);
  const unsigned space = LLVMGetPointerAddressSpace(type);
  return pcl_job_format(job, "P%s%.0u%s", space ? "U3AS" : "", space,
                        mangle_value_type(job, argument->pointee, argument->is_signed));
}

LLVMValueRef pcl_declare_function(pcl_job *job, LLVMModuleRef module, const char *name, LLVMTypeRef type) {
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  if (!function) {
    function = LLVMAddFunction(module, name, type);
    if (!LLVMGetIntrinsicID(function)) {
      LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
      pcl_add_attributes(job, function, LLVMAttributeFunctionIndex, "convergent nounwind");
    }
  }
  if (LLVMGlobalGetValueType(function) != type || strcmp(pcl_name_of(function), name) != 0)
    pcl_job_fail(job, "'%s' is used with two different types", name);
  return function;
}

LLVMValueRef pcl_build_named_call(pcl_job *job, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                                  unsigned count) {
  LLVMTypeRef *types = PCL_NEW(job, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(arguments[i]);
  LLVMModuleRef module = LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(job->builder)));
  LLVMValueRef function = pcl_declare_function(job, module, name, LLVMFunctionType(result, types, count, false));
  LLVMValueRef call = pcl_build_call(job, function, arguments, count);
  LLVMSetInstructionCallConv(call, LLVMSPIRFUNCCallConv);
  return call;
}

LLVMValueRef pcl_build_builtin_call(pcl_job *job, const char *name, LLVMTypeRef result,
                                    const pcl_builtin_argument *arguments, unsigned count) {
  if (count > PCL_MAX_BUILTIN_PARAMETERS) return NULL;
  LLVMValueRef values[PCL_MAX_BUILTIN_PARAMETERS];
  const char *mangled = pcl_job_format(job, "_Z%s%s", mangle_name(job, name), count ? "" : "v");
  for (unsigned i = 0; i < count; i++) {
    values[i] = arguments[i].value;
    mangled = pcl_job_format(job, "%s%s", mangled, mangle_argument(job, &arguments[i]));
  }
  return pcl_is_builtin(mangled) ? pcl_build_named_call(job, mangled, result, values, count) : NULL;
}

static bool has_mangled_type(pcl_job *job, LLVMTypeRef type, const pcl_parameter_type *mangled) {
  if (mangled->is_pointer) return pcl_is_pointer(type) && LLVMGetPointerAddressSpace(type) == mangled->address_space;
  const char *element = pcl_job_format(job, "%.*s", (int)mangled->element_length, mangled->element);
  if (pcl_is_handle_type(type)) return strcmp(element, pcl_mangled_handle_name(job, type)) == 0;
  if (strncmp(element, "memory_", strlen("memory_")) == 0) element = "i";
  return mangled->width == (pcl_is_vector(type) ? LLVMGetVectorSize(type) : 0) &&
         (strcmp(element, mangle_scalar(pcl_element_type(type), true)) == 0 ||
          strcmp(element, mangle_scalar(pcl_element_type(type), false)) == 0);
}

static bool takes_mangled_types(pcl_job *job, LLVMValueRef declaration, const pcl_signature *signature) {
  if (LLVMCountParams(declaration) != signature->parameter_count) return false;
  for (unsigned i = 0; i < signature->parameter_count; i++) {
    if (!has_mangled_type(job, LLVMTypeOf(LLVMGetParam(declaration, i)), &signature->parameters[i])) return false;
  }
  return true;
}

// Linking checks the results of the library's functions. The rest are lowered in place, on trust.
static bool is_declared_well(pcl_job *job, LLVMValueRef declaration) {
  const char *name = pcl_name_of(declaration);
  LLVMTypeRef type = LLVMGlobalGetValueType(declaration), result = LLVMGetReturnType(type);
  LLVMTypeRef i32 = LLVMInt32TypeInContext(job->context);
  pcl_signature signature;
  if (pcl_parse_signature(name, &signature)) {
    const bool suits = strcmp(signature.name, "barrier") == 0        ? LLVMGetTypeKind(result) == LLVMVoidTypeKind
                       : strcmp(signature.name, "get_work_dim") == 0 ? result == i32
                       : strncmp(signature.name, "get_", 4) == 0     ? pcl_is_integer(pcl_element_type(result))
                                                                     : true;
    return suits && !LLVMIsFunctionVarArg(type) && takes_mangled_types(job, declaration, &signature);
  }
  if (LLVMCountParams(declaration) != 1) return false;
  LLVMTypeRef parameter = LLVMTypeOf(LLVMGetParam(declaration, 0));
  if (strcmp(name, "printf") == 0) return result == i32 && pcl_is_pointer(parameter);
  if (strcmp(name, PCL_SAMPLER_INITIALISER) == 0) return result == pcl_sampler_type(job) && parameter == i32;
  return pcl_is_pointer(result) && parameter == LLVMPointerTypeInContext(job->context, PCL_GENERIC_SPACE);
}

void pcl_check_builtin_declaration(pcl_job *job, LLVMValueRef declaration) {
  if (pcl_is_builtin(pcl_name_of(declaration)) && !is_declared_well(job, declaration))
    pcl_job_fail(job, "the builtin '%s' is declared with the wrong type", pcl_name_of(declaration));
}
