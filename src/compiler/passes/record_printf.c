// printf, for a target that cannot call the host. src/base/printf_records.h has the format.
#include "src/base/printf.h"
#include "src/base/printf_records.h"
#include "src/compiler/builtins/printf.h"
#include "src/compiler/passes/passes.h"
#include "src/compiler/support/pointers.h"

// Of builtins/library/printf_records.cl.
static const char text_words[] = "_Z16__pcl_text_wordsPU3AS2Kc", put_text[] = "_Z14__pcl_put_textPU3AS1jPU3AS2Kc",
                  begin_record[] = "_Z18__pcl_begin_recordj";

static LLVMValueRef build_library_call(const pcl_unit *unit, const char *name, LLVMTypeRef result,
                                       LLVMValueRef *arguments, unsigned count) {
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, name);
  if (!function) {
    LLVMTypeRef types[] = {LLVMTypeOf(arguments[0]), LLVMTypeOf(arguments[count - 1])};
    function = LLVMAddFunction(unit->module, name, LLVMFunctionType(result, types, count, false));
  }
  return pcl_build_call(unit->job, function, arguments, count);
}

// NULL unless `pointer` is a string literal.
static const char *literal_text(LLVMValueRef pointer) {
  LLVMValueRef value =
      LLVMIsAGlobalVariable(pointer) && LLVMIsGlobalConstant(pointer) ? LLVMGetInitializer(pointer) : NULL;
  if (!value || !LLVMIsAConstantDataSequential(value) || !LLVMIsConstantString(value)) return NULL;
  size_t size = 0;
  const char *text = LLVMGetAsString(value, &size);
  return text[size - 1] ? NULL : text;
}

// Only `constant` memory holds strings, but %p may be given such a pointer too.
static bool is_text(LLVMValueRef call, unsigned index) {
  LLVMValueRef value = LLVMGetOperand(call, index);
  if (!pcl_is_pointer(LLVMTypeOf(value)) || pcl_space_of(value) != PCL_CONSTANT_SPACE) return false;
  const char *format = literal_text(LLVMGetOperand(call, 0));
  return index == 0 || !format || pcl_printf_takes_string(format, index - 1);
}

// An argument as the record holds it.
static LLVMValueRef build_stored_value(pcl_job *job, LLVMValueRef value) {
  switch (LLVMGetTypeKind(LLVMTypeOf(value))) {
    case LLVMHalfTypeKind: return LLVMBuildFPExt(job->builder, value, LLVMFloatTypeInContext(job->context), "");
    case LLVMPointerTypeKind: return LLVMBuildPtrToInt(job->builder, value, LLVMInt64TypeInContext(job->context), "");
    default: return value;
  }
}

static int64_t size_of(const pcl_unit *unit, LLVMValueRef value) {
  return (int64_t)LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMTypeOf(value));
}

static int64_t words_of(const pcl_unit *unit, LLVMValueRef value) { return 1 + (size_of(unit, value) + 3) / 4; }

// Returns the place for the next item.
static LLVMValueRef build_item(const pcl_unit *unit, LLVMValueRef at, LLVMValueRef value) {
  pcl_job *job = unit->job;
  const int kind = LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMFloatTypeKind ? PCL_PRINTF_FLOAT : PCL_PRINTF_BYTES;
  pcl_build_store(job, pcl_i32(job, size_of(unit, value) * PCL_PRINTF_KINDS + kind), at, sizeof(uint32_t));
  pcl_build_store(job, value, pcl_build_constant_offset(job, at, sizeof(uint32_t)), sizeof(uint32_t));
  return pcl_build_constant_offset(job, at, words_of(unit, value) * (int64_t)sizeof(uint32_t));
}

// `values` are the function's parameters, and only the texts among them are still pointers.
static void build_record(const pcl_unit *unit, pcl_values values) {
  pcl_job *job = unit->job;
  LLVMBuilderRef b = job->builder;
  LLVMValueRef words = pcl_i32(job, 0);
  PCL_EACH(value, values) {
    LLVMValueRef more = pcl_is_pointer(LLVMTypeOf(value))
                            ? build_library_call(unit, text_words, LLVMTypeOf(words), (LLVMValueRef[]){value}, 1)
                            : pcl_i32(job, words_of(unit, value));
    words = pcl_build_binary_intrinsic(job, "llvm.uadd.sat", words, more);
  }
  LLVMTypeRef place = LLVMPointerTypeInContext(job->context, PCL_GLOBAL_SPACE);
  LLVMValueRef at = build_library_call(unit, begin_record, place, &words, 1);
  LLVMBasicBlockRef fits = pcl_append_block(job, ""), overflows = pcl_append_block(job, "");
  LLVMBuildCondBr(b, LLVMBuildIsNull(b, at, ""), overflows, fits);
  LLVMPositionBuilderAtEnd(b, overflows);
  LLVMBuildRet(b, pcl_i32(job, -1));
  LLVMPositionBuilderAtEnd(b, fits);
  PCL_EACH(value, values) {
    at = pcl_is_pointer(LLVMTypeOf(value)) ? build_library_call(unit, put_text, place, (LLVMValueRef[]){at, value}, 2)
                                           : build_item(unit, at, value);
  }
  LLVMBuildRet(b, pcl_i32(job, 0));
}

// Each call gets a function of its own, which has room for the branch.
static void lower_call(const pcl_unit *unit, LLVMValueRef call) {
  pcl_job *job = unit->job;
  const unsigned count = LLVMGetNumArgOperands(call);
  LLVMValueRef *arguments = PCL_NEW(job, LLVMValueRef, count);
  LLVMTypeRef *types = PCL_NEW(job, LLVMTypeRef, count);
  LLVMPositionBuilderBefore(job->builder, call);
  for (unsigned i = 0; i < count; i++) {
    arguments[i] = is_text(call, i) ? LLVMGetOperand(call, i) : build_stored_value(job, LLVMGetOperand(call, i));
    types[i] = LLVMTypeOf(arguments[i]);
  }
  LLVMValueRef function = LLVMAddFunction(unit->module, "", LLVMFunctionType(LLVMTypeOf(call), types, count, false));
  LLVMSetLinkage(function, LLVMInternalLinkage);
  pcl_replace_instruction(call, pcl_build_call(job, function, arguments, count));

  LLVMPositionBuilderAtEnd(job->builder, LLVMAppendBasicBlockInContext(job->context, function, ""));
  pcl_values values = {0};
  for (unsigned i = 0; i < count; i++) pcl_values_add(job, &values, LLVMGetParam(function, i));
  build_record(unit, values);
}

void pcl_record_printf(pcl_unit *unit) {
  if (!unit->target->printf_offset) return;
  PCL_EACH(call, pcl_printf_calls(unit->job, unit->module)) lower_call(unit, call);
}

void pcl_bind_printf_buffer(pcl_unit *unit) {
  pcl_job *job = unit->job;
  LLVMValueRef primitive = LLVMGetNamedFunction(unit->module, "__pcl_printf_buffer");
  if (!primitive) return;
  PCL_EACH(call, pcl_users_of(job, primitive)) {
    if (LLVMGetBasicBlockParent(LLVMGetInstructionParent(call)) != unit->function) continue;
    LLVMPositionBuilderBefore(job->builder, call);
    LLVMValueRef block = LLVMGetParam(unit->function, PCL_BLOCK_PARAMETER);
    LLVMValueRef field = pcl_build_constant_offset(job, block, unit->target->printf_offset);
    pcl_replace_instruction(call, pcl_build_load(job, LLVMTypeOf(call), field, sizeof(uint64_t)));
  }
}
