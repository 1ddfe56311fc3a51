#include <stdio.h>
#include <string.h>

#include "src/compiler/passes/target_operations.h"
#include "src/compiler/targets/cpu/operations.h"

enum { CURRENT_ROUNDING = 4, MAX_PARAMETERS = 6, REGISTER_FLOATS = 16 };

typedef struct operation {
  const char *name;
  const char *intrinsic;  // after "llvm.x86.avx512."
  bool is_overloaded;     // on its result and its first operand
} operation;

#define FOR_REALS(name, intrinsic) \
  {name ".float", intrinsic ".ps.512", false}, { name ".double", intrinsic ".pd.512", false }

static const operation avx512_operations[] = {
    FOR_REALS("rsqrt_estimate", "rsqrt14"),
    FOR_REALS("reciprocal_estimate", "rcp14"),
    FOR_REALS("scale", "mask.scalef"),
    FOR_REALS("exponent", "mask.getexp"),
    FOR_REALS("significand", "mask.getmant"),
    FOR_REALS("reduce", "mask.reduce"),
    {"round_signed", "sitofp.round", true},
    {"round_unsigned", "uitofp.round", true},
    {"round_double", "mask.cvtpd2ps.512", false},
    {"round_float", "mask.vcvtps2ph.512", false},
};

static bool is_operation(LLVMValueRef call, const char *name) {
  char whole[64];
  (void)snprintf(whole, sizeof whole, PCL_TARGET_OPERATION_PREFIX ".%s", name);
  return pcl_calls(call, whole);
}

// The call's last operands become the intrinsic's immediates. Its mask is full, and it rounds as usual unless told.
static LLVMValueRef build_avx512(pcl_job *job, const operation *op, LLVMValueRef call, LLVMValueRef *registers) {
  char name[64];
  (void)snprintf(name, sizeof name, "llvm.x86.avx512.%s", op->intrinsic);
  LLVMTypeRef result = LLVMVectorType(LLVMTypeOf(call), LLVMGetVectorSize(LLVMTypeOf(registers[0])));
  LLVMTypeRef overloads[] = {result, LLVMTypeOf(registers[0])};
  const size_t overload_count = op->is_overloaded ? PCL_COUNT_OF(overloads) : 0;
  LLVMTypeRef type =
      LLVMIntrinsicGetType(job->context, LLVMLookupIntrinsicID(name, strlen(name)), overloads, overload_count);
  LLVMTypeRef parameters[MAX_PARAMETERS];
  LLVMValueRef arguments[MAX_PARAMETERS];
  LLVMGetParamTypes(type, parameters);
  const unsigned count = LLVMCountParamTypes(type);
  for (unsigned i = 0, next = 0; i < count; i++) {
    LLVMValueRef given = next < LLVMGetNumArgOperands(call) ? LLVMGetOperand(call, next) : NULL;
    if (given && LLVMTypeOf(registers[next]) == parameters[i]) {
      arguments[i] = registers[next++];
    } else if (pcl_is_vector(parameters[i])) {
      arguments[i] = LLVMConstNull(parameters[i]);
    } else if (LLVMGetIntTypeWidth(parameters[i]) < 32) {
      arguments[i] = LLVMConstAllOnes(parameters[i]);
    } else {
      arguments[i] = given ? LLVMGetOperand(call, next++) : pcl_i32(job, CURRENT_ROUNDING);
    }
  }
  LLVMValueRef built = pcl_build_intrinsic(job, name, overloads, overload_count, arguments, count);
  return LLVMBuildBitCast(job->builder, built, result, "");
}

// The index comes first, and then the table's entries, which fill one or two registers.
static LLVMValueRef build_look_up(pcl_job *job, LLVMValueRef call, LLVMValueRef index) {
  const unsigned lanes = LLVMGetVectorSize(LLVMTypeOf(index));
  const unsigned count = LLVMGetNumArgOperands(call) - 1;
  LLVMValueRef entries[2 * REGISTER_FLOATS];
  for (unsigned i = 0; i < count; i++) entries[i] = LLVMGetOperand(call, i + 1);
  const bool is_float = lanes == REGISTER_FLOATS;
  const bool is_long = count > lanes;
  LLVMValueRef arguments[] = {LLVMConstVector(entries, lanes), index,
                              is_long ? LLVMConstVector(entries + lanes, lanes) : NULL};
  static const char *const intrinsics[2][2] = {
      {"llvm.x86.avx512.permvar.df.512", "llvm.x86.avx512.permvar.sf.512"},
      {"llvm.x86.avx512.vpermi2var.pd.512", "llvm.x86.avx512.vpermi2var.ps.512"}};
  return pcl_build_intrinsic(job, intrinsics[is_long][is_float], NULL, 0, arguments, 2 + is_long);
}

LLVMValueRef pcl_build_x86_operation(pcl_job *job, LLVMValueRef call, LLVMValueRef *registers) {
  const unsigned lanes = LLVMGetVectorSize(LLVMTypeOf(registers[0]));
  if (is_operation(call, "rsqrt_estimate.float") && lanes < REGISTER_FLOATS) {
    const char *name = lanes == 4 ? "llvm.x86.sse.rsqrt.ps" : "llvm.x86.avx.rsqrt.ps.256";
    return pcl_build_intrinsic(job, name, NULL, 0, registers, 1);
  }
  if (is_operation(call, "look_up")) return build_look_up(job, call, registers[0]);
  for (size_t i = 0; i < PCL_COUNT_OF(avx512_operations); i++) {
    if (is_operation(call, avx512_operations[i].name)) return build_avx512(job, &avx512_operations[i], call, registers);
  }
  pcl_job_fail(job, "x86 has no %s", pcl_callee_name(call));
}

LLVMValueRef pcl_build_x86_permutation(pcl_job *job, LLVMValueRef low, LLVMValueRef high, LLVMValueRef indices) {
  LLVMValueRef arguments[] = {low, indices, high};
  LLVMTypeRef type = LLVMTypeOf(low);
  if (LLVMGetVectorSize(type) == REGISTER_FLOATS) {
    const char *name = high ? "llvm.x86.avx512.vpermi2var.d.512" : "llvm.x86.avx512.permvar.si.512";
    return pcl_build_intrinsic(job, name, NULL, 0, arguments, high ? 3 : 2);
  }
  LLVMValueRef picked = pcl_build_intrinsic(job, "llvm.x86.avx2.permd", NULL, 0, arguments, 2);
  if (!high) return picked;
  LLVMValueRef is_high = LLVMBuildIsNotNull(
      job->builder, LLVMBuildAnd(job->builder, indices, pcl_integer(type, LLVMGetVectorSize(type)), ""), "");
  return LLVMBuildSelect(job->builder, is_high, pcl_build_x86_permutation(job, high, NULL, indices), picked, "");
}
