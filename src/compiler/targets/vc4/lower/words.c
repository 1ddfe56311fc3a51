#include "src/compiler/targets/vc4/lower/words.h"

enum { MAX_DEPTH = 6, LANE_BITS = 4, CLZ_BITS = 6 };

unsigned pcl_qpu_bits_of(LLVMTypeRef type) {
  switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind: return LLVMGetIntTypeWidth(type);
    case LLVMHalfTypeKind: return 16;
    case LLVMDoubleTypeKind: return 64;
    default: return PCL_QPU_WORD_BITS;
  }
}

LLVMValueRef pcl_qpu_build_bits(pcl_job *job, LLVMValueRef number) {
  return LLVMBuildBitCast(job->builder, number, LLVMIntTypeInContext(job->context, pcl_qpu_bits_of(LLVMTypeOf(number))),
                          "");
}

LLVMValueRef pcl_qpu_build_word_at(pcl_job *job, LLVMValueRef number, unsigned byte) {
  LLVMValueRef bits = pcl_qpu_build_bits(job, number);
  if (byte) bits = LLVMBuildLShr(job->builder, bits, pcl_integer(LLVMTypeOf(bits), 8 * (int64_t)byte), "");
  return LLVMBuildIntCast2(job->builder, bits, pcl_qpu_word_type(job), false, "");
}

LLVMValueRef pcl_qpu_build_with_word(pcl_job *job, LLVMValueRef integer, LLVMValueRef word, unsigned byte) {
  LLVMTypeRef type = LLVMTypeOf(integer);
  word = LLVMBuildIntCast2(job->builder, word, type, false, "");
  if (byte) word = LLVMBuildShl(job->builder, word, pcl_integer(type, 8 * (int64_t)byte), "");
  return LLVMIsNull(integer) ? word : LLVMBuildOr(job->builder, integer, word, "");
}

static uint64_t active_bits(LLVMValueRef value, int depth);

static uint64_t active_in(LLVMValueRef inst, unsigned operand, int depth) {
  return active_bits(LLVMGetOperand(inst, operand), depth - 1);
}

static uint64_t active_in_call(LLVMValueRef call, int depth, uint64_t all) {
  switch (pcl_qpu_primitive_of(call)) {
    case PCL_QPU_LANE: return LANE_BITS;
    case PCL_QPU_CLZ: return CLZ_BITS;
    case PCL_QPU_MUL24: return active_in(call, 0, depth) + active_in(call, 1, depth);
    default: break;
  }
  if (pcl_calls(call, "llvm.umin")) return pcl_min(active_in(call, 0, depth), active_in(call, 1, depth));
  if (!pcl_calls(call, "llvm.smin") && !pcl_calls(call, "llvm.smax")) return all;
  const uint64_t first = active_in(call, 0, depth), second = active_in(call, 1, depth);
  if (pcl_max(first, second) < all)
    return pcl_calls(call, "llvm.smin") ? pcl_min(first, second) : pcl_max(first, second);
  return pcl_calls(call, "llvm.smax") && pcl_min(first, second) < all ? all - 1 : all;
}

static uint64_t active_in_instruction(LLVMValueRef inst, int depth, uint64_t all) {
  int64_t shift = 0;
  const LLVMOpcode op = pcl_opcode(inst);
  const bool is_by_constant = LLVMIsABinaryOperator(inst) && pcl_get_constant(LLVMGetOperand(inst, 1), &shift);
  switch (op) {
    case LLVMZExt:
    case LLVMTrunc:
    case LLVMUDiv: return active_in(inst, 0, depth);
    case LLVMAnd:
    case LLVMURem: return pcl_min(active_in(inst, 0, depth), active_in(inst, 1, depth));
    case LLVMOr:
    case LLVMXor:
    case LLVMAdd: return pcl_max(active_in(inst, 0, depth), active_in(inst, 1, depth)) + (op == LLVMAdd);
    case LLVMMul: return active_in(inst, 0, depth) + active_in(inst, 1, depth);
    case LLVMSelect: return pcl_max(active_in(inst, 1, depth), active_in(inst, 2, depth));
    case LLVMShl: return is_by_constant ? active_in(inst, 0, depth) + (uint64_t)shift : all;
    case LLVMLShr: return pcl_max(active_in(inst, 0, depth), (uint64_t)shift) - (uint64_t)shift;
    case LLVMCall: return active_in_call(inst, depth, all);
    default: return all;
  }
}

static uint64_t active_bits(LLVMValueRef value, int depth) {
  const uint64_t all = LLVMGetIntTypeWidth(LLVMTypeOf(value));
  int64_t constant = 0;
  if (pcl_get_constant(value, &constant))
    return constant ? pcl_min(all, 64 - (unsigned)__builtin_clzll((uint64_t)constant)) : 0;
  return depth ? pcl_min(all, active_in_instruction(value, depth, all)) : all;
}

unsigned pcl_qpu_active_bits(LLVMValueRef integer) { return (unsigned)active_bits(integer, MAX_DEPTH); }
