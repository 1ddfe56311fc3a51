// What the program's own code does differently on a card. The builtins that it calls are not linked yet.
#include <math.h>
#include <string.h>

#include "src/compiler/passes/sub_groups.h"
#include "src/compiler/support/flow.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/ptx/steps.h"

static const char divide[] = "_Z12__pcl_divideff";  // of the flavour's approximate.cl

static LLVMValueRef declare(pcl_unit *unit, const char *name, LLVMTypeRef type, const char *attributes) {
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, name);
  if (function) return function;
  function = LLVMAddFunction(unit->module, name, type);
  pcl_add_attributes(unit->job, function, LLVMAttributeFunctionIndex, attributes);
  return function;
}

LLVMValueRef pcl_build_pure_call(pcl_unit *unit, const char *name, LLVMValueRef *operands, unsigned count) {
  LLVMTypeRef types[] = {LLVMTypeOf(operands[0]), LLVMTypeOf(operands[count - 1])};
  LLVMTypeRef type = LLVMFunctionType(types[0], types, count, false);
  return pcl_build_call(unit->job, declare(unit, name, type, "memory nounwind willreturn speculatable"), operands,
                        count);
}

// NULL unless `divisor` is a literal whose reciprocal is a normal number.
static LLVMValueRef reciprocal_of(LLVMValueRef divisor) {
  if (!LLVMIsAConstantFP(divisor)) return NULL;
  LLVMBool loses_precision = false;
  const float reciprocal = 1 / (float)LLVMConstRealGetDouble(divisor, &loses_precision);
  return isnormal(reciprocal) ? LLVMConstReal(LLVMTypeOf(divisor), reciprocal) : NULL;
}

static LLVMValueRef build_scalar_call(pcl_unit *unit, const char *name, LLVMValueRef *operands, unsigned count) {
  LLVMValueRef reciprocal = name == divide ? reciprocal_of(operands[count - 1]) : NULL;
  if (reciprocal) return LLVMBuildFMul(unit->job->builder, operands[0], reciprocal, "");
  return pcl_build_pure_call(unit, name, operands, count);
}

static bool is_binary(LLVMValueRef inst) { return !LLVMIsACallInst(inst) || LLVMGetNumArgOperands(inst) == 2; }

// Replaces an operation on one or two operands with a call of `name` for each element.
static void replace_with_calls(pcl_unit *unit, LLVMValueRef inst, const char *name) {
  pcl_job *job = unit->job;
  LLVMTypeRef type = LLVMTypeOf(inst);
  const unsigned count = is_binary(inst) ? 2 : 1;
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned i = 0; i < (pcl_is_vector(type) ? LLVMGetVectorSize(type) : 1); i++) {
    LLVMValueRef operands[] = {LLVMGetOperand(inst, 0), LLVMGetOperand(inst, count - 1)};
    for (unsigned j = 0; pcl_is_vector(type) && j < count; j++)
      operands[j] = LLVMBuildExtractElement(job->builder, operands[j], pcl_i32(job, i), "");
    LLVMValueRef element = build_scalar_call(unit, name, operands, count);
    result = pcl_is_vector(type) ? LLVMBuildInsertElement(job->builder, result, element, pcl_i32(job, i), "") : element;
  }
  pcl_replace_instruction(inst, result);
}

static bool starts_with(const char *text, const char *start) { return !strncmp(text, start, strlen(start)); }

// Clang marks the divisions and square roots of floats that need not be rounded correctly.
static const char *approximation_of(pcl_job *job, LLVMValueRef inst) {
  if (LLVMGetTypeKind(pcl_element_type(LLVMTypeOf(inst))) != LLVMFloatTypeKind ||
      !pcl_has_metadata(job, inst, "fpmath"))
    return NULL;
  if (pcl_opcode(inst) == LLVMFDiv) return divide;
  const bool is_root = starts_with(pcl_callee_name(inst), "_Z4sqrt") && LLVMIsDeclaration(LLVMGetCalledValue(inst));
  return is_root ? PCL_INSTRUCTION_PREFIX "sqrt.approx.f32" : NULL;
}

// The builtin for an operation that a processor leaves to the C library, which a card lacks; or NULL.
static const char *library_function_of(pcl_job *job, LLVMValueRef inst) {
  static const char *const names[] = {"cos", "exp", "exp10", "exp2", "log", "log10", "log2", "pow", "sin", "tan"};
  const char *name = pcl_opcode(inst) == LLVMFRem ? "fmod" : NULL;
  for (size_t i = 0; LLVMIsAIntrinsicInst(inst) && i < PCL_COUNT_OF(names); i++) {
    if (pcl_calls(inst, pcl_job_format(job, "llvm.%s", names[i]))) name = names[i];
  }
  if (!name) return NULL;
  const LLVMTypeKind kind = LLVMGetTypeKind(pcl_element_type(LLVMTypeOf(inst)));
  const char *code = kind == LLVMFloatTypeKind ? "f" : kind == LLVMDoubleTypeKind ? "d" : "Dh";
  return pcl_job_format(job, "_Z%zu%s%s%s", strlen(name), name, code, is_binary(inst) ? code : "");
}

// The card knows which window of its generic addresses a pointer lies in.
static void locate_pointer(pcl_job *job, LLVMValueRef call) {
  static const char *const tests[] = {[PCL_PRIVATE_SPACE] = "llvm.nvvm.isspacep.local",
                                      [PCL_GLOBAL_SPACE] = "llvm.nvvm.isspacep.global",
                                      [PCL_LOCAL_SPACE] = "llvm.nvvm.isspacep.shared"};
  LLVMBuilderRef b = job->builder;
  LLVMValueRef pointer = LLVMGetOperand(call, 0);
  LLVMValueRef flat = LLVMBuildAddrSpaceCast(b, pointer, LLVMPointerTypeInContext(job->context, 0), "");
  LLVMValueRef is_there = pcl_build_intrinsic(job, tests[pcl_space_of(call)], NULL, 0, &flat, 1);
  LLVMValueRef converted = LLVMBuildAddrSpaceCast(b, pointer, LLVMTypeOf(call), "");
  pcl_replace_instruction(call, LLVMBuildSelect(b, is_there, converted, LLVMConstNull(LLVMTypeOf(call)), ""));
}

// The builtins work on the lanes that happen to be together, and these must have the whole sub-group.
static bool needs_whole_sub_group(const char *name) {
  static const char *const starts[] = {"_Z13sub_group_all", "_Z13sub_group_any", "_Z19sub_group_broadcast",
                                       "_Z20sub_group_reduce_", "_Z28sub_group_scan_"};
  for (size_t i = 0; i < PCL_COUNT_OF(starts); i++) {
    if (starts_with(name, starts[i])) return true;
  }
  return false;
}

static void adapt(pcl_unit *unit, LLVMValueRef inst) {
  pcl_job *job = unit->job;
  LLVMPositionBuilderBefore(job->builder, inst);
  const char *replacement = approximation_of(job, inst);
  if (!replacement) replacement = library_function_of(job, inst);
  if (replacement) {
    replace_with_calls(unit, inst, replacement);
  } else if (pcl_calls(inst, "__to_global") || pcl_calls(inst, "__to_local") || pcl_calls(inst, "__to_private")) {
    locate_pointer(job, inst);
  } else if (needs_whole_sub_group(pcl_callee_name(inst))) {
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(job->context), NULL, 0, false);
    pcl_build_call(job, declare(unit, PCL_SUB_GROUP_BARRIER_PRIMITIVE, type, "convergent nounwind"), NULL, 0);
  }
}

// LLVM makes two nested loops of one that `continue` takes back to its head, and a warp then waits for its slowest lane
// in each trip of the outer one. Clang's loops have no phis yet.
static void join_back_edges(pcl_job *job, LLVMValueRef function) {
  const pcl_flow flow = pcl_analyse_flow(job, function);
  for (int header = 0; header < flow.count && flow.is_reducible; header++) {
    LLVMBasicBlockRef head = flow.nodes[header].block;
    if (!pcl_is_header(&flow, header) || LLVMIsAPHINode(LLVMGetFirstInstruction(head))) continue;
    pcl_values branches = {0};
    PCL_EACH(branch, pcl_users_of(job, LLVMBasicBlockAsValue(head))) {
      if (pcl_loop_defines(&flow, header, branch)) pcl_values_add(job, &branches, branch);
    }
    if (branches.count < 2) continue;
    LLVMBasicBlockRef latch = LLVMAppendBasicBlockInContext(job->context, function, "");
    LLVMPositionBuilderAtEnd(job->builder, latch);
    LLVMBuildBr(job->builder, head);
    PCL_EACH(branch, branches) {
      for (unsigned i = 0; i < LLVMGetNumSuccessors(branch); i++) {
        if (LLVMGetSuccessor(branch, i) == head) LLVMSetSuccessor(branch, i, latch);
      }
    }
  }
}

void pcl_adapt_program_to_ptx(pcl_unit *unit) {
  PCL_EACH(function, pcl_functions_of(unit->job, unit->module)) {
    if (LLVMIsDeclaration(function)) continue;
    join_back_edges(unit->job, function);
    PCL_EACH(inst, pcl_instructions_of(unit->job, function)) adapt(unit, inst);
  }
}
