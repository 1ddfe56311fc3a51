// OpExtInst. Each instruction of OpenCL.std is the builtin that the grammar names, but for the exceptions here.
#include <spirv/unified1/OpenCL.std.h>
#include <string.h>

#include "src/compiler/builtins/signature.h"
#include "src/compiler/intermediate/spirv/reader.h"

enum { SET, NUMBER, FIRST_OPERAND };

static bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

static LLVMValueRef read_printf(pcl_spv_reader *r) {
  LLVMTypeRef format = LLVMPointerTypeInContext(r->job->context, PCL_CONSTANT_SPACE);
  LLVMValueRef *arguments = PCL_NEW(r->job, LLVMValueRef, r->inst->count);
  unsigned count = 0;
  arguments[count++] = LLVMBuildPointerCast(r->b, pcl_spv_typed_value(r, FIRST_OPERAND, 'p', NULL), format, "");
  for (uint32_t i = FIRST_OPERAND + 1; i < r->inst->count; i++) {
    const bool is_pointer = pcl_is_pointer(LLVMTypeOf(pcl_spv_operand(r, i)->value));
    arguments[count++] = pcl_spv_typed_value(r, i, is_pointer ? 'p' : 'n', NULL);
  }
  LLVMValueRef function = pcl_declare_function(r->job, r->module, "printf", LLVMFunctionType(r->i32, &format, 1, true));
  return pcl_build_call(r->job, function, arguments, count);
}

// The grammar's vloadn is vload2, vload3 and so on, and its suffix _r stands for a rounding mode.
static LLVMValueRef read_load_or_store(pcl_spv_reader *r, const pcl_spv_step *s, const char *name) {
  const bool is_store = starts_with(name, "vstore");
  pcl_builtin_argument arguments[3] = {0};
  uint32_t index = FIRST_OPERAND;
  unsigned count = 0;
  if (is_store) arguments[count++].value = pcl_spv_typed_value(r, index++, 'n', NULL);
  LLVMTypeRef data = is_store ? LLVMTypeOf(arguments[0].value) : s->type;
  arguments[count++].value = pcl_spv_resize(r, pcl_spv_typed_value(r, index++, 'I', NULL), r->size_type);
  arguments[count].value = pcl_spv_typed_value(r, index++, 'p', NULL);
  arguments[count++].pointee = strstr(name, "half") ? LLVMHalfTypeInContext(r->job->context) : pcl_element_type(data);
  const char *rounding = strstr(name, "_r");
  const int stem = (int)pcl_min(strcspn(name, "n"), rounding ? (size_t)(rounding - name) : SIZE_MAX);
  name = pcl_job_format(r->job, "%.*s%.0u%s", stem, name, pcl_is_vector(data) ? LLVMGetVectorSize(data) : 0,
                        rounding ? pcl_spv_rounding_suffix(r, pcl_spv_word(r, index)) : "");
  LLVMValueRef call = pcl_spv_call(r, name, s->type, arguments, count);
  if (!is_store) pcl_add_attributes(r->job, LLVMGetCalledValue(call), count, "readonly");
  return call;
}

static const char *builtin_for(uint32_t number, const char *name) {
  switch (number) {
    case OpenCLstd_FClamp: return "clamp";
    case OpenCLstd_FMax_common: return "max";
    case OpenCLstd_FMin_common: return "min";
    default: return starts_with(name, "s_") || starts_with(name, "u_") ? name + 2 : name;
  }
}

static bool takes_exponent(uint32_t number) {
  return number == OpenCLstd_Frexp || number == OpenCLstd_Ldexp || number == OpenCLstd_Lgamma_r ||
         number == OpenCLstd_Pown || number == OpenCLstd_Remquo || number == OpenCLstd_Rootn;
}

static LLVMValueRef read_function(pcl_spv_reader *r, const pcl_spv_step *s, uint32_t number, const char *name) {
  const unsigned count = r->inst->count - FIRST_OPERAND;
  if (count > PCL_MAX_BUILTIN_PARAMETERS) pcl_spv_fail(r, "it has too many operands");
  pcl_builtin_argument arguments[PCL_MAX_BUILTIN_PARAMETERS];
  for (unsigned i = 0; i < count; i++) {
    arguments[i] = (pcl_builtin_argument){
        .value = pcl_spv_value(r, FIRST_OPERAND + i),
        .is_signed = takes_exponent(number) || (starts_with(name, "s_") && !(number == OpenCLstd_S_Upsample && i)),
        .pointee = takes_exponent(number) ? pcl_spv_shaped_like(r->i32, s->type) : s->type};
  }
  LLVMValueRef call = pcl_spv_call(r, builtin_for(number, name), s->type, arguments, count);
  if (s->result->decorations[PCL_SPV_FAST_MATH] & SpvFPFastMathModeFastMask && LLVMCanValueUseFastMathFlags(call))
    LLVMSetFastMathFlags(call, LLVMFastMathAll);
  return call;
}

static const char *name_of_instruction(pcl_spv_reader *r, uint32_t number) {
  const char *name = pcl_map_get(&r->extended_names, pcl_spv_key(number));
  if (name) return name;
  name = pcl_spv_name(r->job, pcl_spv_OpenCL_std_names, number);
  if (*name <= '9') pcl_spv_fail(r, "OpenCL.std has no instruction %u", number);
  pcl_map_put(r->job, &r->extended_names, pcl_spv_key(number), (void *)name);
  return name;
}

static LLVMValueRef read_instruction(pcl_spv_reader *r, const pcl_spv_step *s) {
  const pcl_spv_entity *set = pcl_spv_find(r, pcl_spv_word(r, SET));
  if (set->definition->op != SpvOpExtInstImport || !set->is_read) pcl_spv_fail(r, "its set is not imported");
  if (strcmp(set->name, "OpenCL.std") != 0) return NULL;
  if (!r->body) pcl_spv_fail(r, "it is outside a function");
  if (!LLVMTypeIsSized(s->type) && LLVMGetTypeKind(s->type) != LLVMVoidTypeKind)
    pcl_spv_fail(r, "its result has the wrong type");
  const uint32_t number = pcl_spv_word(r, NUMBER);
  const char *name = name_of_instruction(r, number);
  if (number == OpenCLstd_Printf) return read_printf(r);
  if (number == OpenCLstd_Prefetch) return NULL;
  return *name == 'v' ? read_load_or_store(r, s, name) : read_function(r, s, number, name);
}

static bool ends_with_literal(uint32_t number, const char *name) {
  return (starts_with(name, "vload") && number != OpenCLstd_Vload_half) ||
         (starts_with(name, "vstore") && strstr(name, "_r"));
}

void pcl_spv_check_extended_operands(pcl_spv_reader *r) {
  for (r->inst = r->binary->instructions; r->inst < r->binary->end; r->inst++) {
    const char *set = r->inst->op == SpvOpExtInst ? pcl_spv_find(r, pcl_spv_word(r, SET))->name : NULL;
    if (!set || strcmp(set, "OpenCL.std") != 0) continue;
    const uint32_t number = pcl_spv_word(r, NUMBER);
    const uint32_t end = r->inst->count - ends_with_literal(number, name_of_instruction(r, number));
    for (uint32_t i = FIRST_OPERAND; i < end; i++) {
      if (!pcl_spv_find(r, pcl_spv_word(r, i))->definition->type_id)
        pcl_spv_fail(r, "%%%u is not a value", pcl_spv_word(r, i));
    }
  }
}

// Sets that only describe the program are let in, and their instructions passed over.
static LLVMValueRef read_import(pcl_spv_reader *r, const pcl_spv_step *s) {
  const char *name = s->result->name = pcl_spv_string(r, &(uint32_t){0});
  const bool describes =
      strstr(name, "DebugInfo") || strcmp(name, "SPIRV.debug") == 0 || starts_with(name, "NonSemantic.");
  if (!describes && strcmp(name, "OpenCL.std") != 0) pcl_spv_fail(r, "the instruction set %s is not supported", name);
  return NULL;
}

const pcl_spv_rule pcl_spv_extended_rules[] = {
    {SpvOpExtInst, "-", read_instruction, 0},
    {SpvOpExtInstImport, "-", read_import, 0},
    {0},
};
