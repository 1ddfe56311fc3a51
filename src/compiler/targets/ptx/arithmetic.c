// Arithmetic that the card has a cheaper way to do. The results keep their bits.
#include <float.h>

#include "src/compiler/targets/ptx/thread_ids.h"

static const char flushing_rsqrt[] = PCL_INSTRUCTION_PREFIX "rsqrt.approx.ftz.f32";

enum { MAX_DEPTH = 8, BITS_OF_2_TO_23 = 0x4B000000 };

// Whether the float is at least `least`, which is zero or FLT_MIN, or else is NaN.
static bool is_at_least(LLVMValueRef value, float least, int depth) {
  if (LLVMIsAConstantFP(value)) return LLVMConstRealGetDouble(value, &(LLVMBool){false}) >= least;
  if (!LLVMIsAInstruction(value) || LLVMGetNumOperands(value) < 2 || depth++ == MAX_DEPTH) return false;
  LLVMValueRef x = LLVMGetOperand(value, 0), y = LLVMGetOperand(value, 1);
  if (pcl_opcode(value) == LLVMFMul) return x == y && least == 0;
  if (pcl_opcode(value) == LLVMFAdd) return is_at_least(y, least, depth) && is_at_least(x, 0, depth);
  return pcl_calls(value, "llvm.fma") && x == y && is_at_least(LLVMGetOperand(value, 2), least, depth);
}

static void rename_call(pcl_unit *unit, LLVMValueRef call, const char *name) {
  pcl_replace_instruction(call, pcl_build_pure_call(unit, name, (LLVMValueRef[]){LLVMGetOperand(call, 0)}, 1));
}

// A root takes three more instructions to allow for denormals, which squares plus a constant cannot be.
static void flush_root(pcl_unit *unit, LLVMValueRef call, const char *flushing) {
  if (is_at_least(LLVMGetOperand(call, 0), FLT_MIN, 0)) rename_call(unit, call, flushing);
}

static bool is_word(LLVMValueRef value) { return LLVMGetIntTypeWidth(LLVMTypeOf(value)) == 32; }

// The constant that `value` applies with `op` to a word, or -1.
static int64_t constant_of(LLVMValueRef value, LLVMOpcode op) {
  int64_t constant = -1;
  if (pcl_opcode(value) == op && is_word(value)) pcl_get_constant(LLVMGetOperand(value, 1), &constant);
  return constant;
}

static bool is_byte_or_short(LLVMValueRef value) {
  if (LLVMIsAZExtInst(value)) value = LLVMGetOperand(value, 0);
  return LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= 16 || (uint64_t)constant_of(value, LLVMAnd) <= UINT16_MAX ||
         constant_of(value, LLVMLShr) >= 16;
}

// Which byte of *out_word the value is, or -1.
static int find_byte(LLVMValueRef value, LLVMValueRef *out_word) {
  const bool is_cut = LLVMIsATruncInst(value) && LLVMGetIntTypeWidth(LLVMTypeOf(value)) == 8;
  const bool is_masked = constant_of(value, LLVMAnd) == UINT8_MAX || (is_cut && is_word(LLVMGetOperand(value, 0)));
  if (is_masked) value = LLVMGetOperand(value, 0);
  const int64_t shift = constant_of(value, LLVMLShr);
  const bool is_shifted = shift > 0 && shift % 8 == 0;
  *out_word = is_shifted ? LLVMGetOperand(value, 0) : value;
  if (!is_masked && shift != 24) return -1;
  return is_shifted ? (int)shift / 8 : 0;
}

// 2^23 + value, as a float. A byte of a word takes a single permutation.
static LLVMValueRef build_biased(const pcl_unit *unit, LLVMValueRef value) {
  pcl_job *job = unit->job;
  LLVMBuilderRef b = job->builder;
  LLVMValueRef bias = pcl_i32(job, BITS_OF_2_TO_23), word = NULL;
  const int byte = find_byte(value, &word);
  if (byte < 0) {
    word = LLVMBuildOr(b, LLVMBuildZExtOrBitCast(b, value, LLVMTypeOf(bias), ""), bias, "");
  } else {
    bias = pcl_build_hidden(unit, bias);  // an instruction has room for only one constant
    word = pcl_build_intrinsic(job, "llvm.nvvm.prmt", NULL, 0,
                               (LLVMValueRef[]){word, bias, pcl_i32(job, 0x7650 + byte)}, 3);
  }
  return LLVMBuildBitCast(b, word, LLVMFloatTypeInContext(job->context), "");
}

// The card converts bytes and shorts at an eighth of the rate at which it adds floats. LLVM subtracts them as integers
// where the program subtracts floats, which on the card is slower too.
static void convert_by_adding(const pcl_unit *unit, LLVMValueRef conversion) {
  LLVMValueRef x = LLVMGetOperand(conversion, 0), y = NULL;
  if (LLVMGetTypeKind(LLVMTypeOf(conversion)) != LLVMFloatTypeKind) return;
  if (LLVMIsASIToFPInst(conversion)) {
    if (pcl_opcode(x) != LLVMSub || LLVMGetIntTypeWidth(LLVMTypeOf(x)) != 32) return;
    y = LLVMGetOperand(x, 1);
    x = LLVMGetOperand(x, 0);
  }
  if (!is_byte_or_short(x) || (y && !is_byte_or_short(y))) return;
  LLVMValueRef subtrahend = y ? build_biased(unit, y) : LLVMConstReal(LLVMTypeOf(conversion), 0x1p23);
  pcl_replace_instruction(conversion, LLVMBuildFSub(unit->job->builder, build_biased(unit, x), subtrahend, ""));
}

// LLVM narrows a division whose operands are small, but the card's registers are words.
static void divide_words(pcl_job *job, LLVMValueRef division) {
  LLVMBuilderRef b = job->builder;
  const LLVMOpcode op = pcl_opcode(division);
  LLVMValueRef operands[2];
  for (unsigned i = 0; i < 2; i++) {
    operands[i] = LLVMBuildIntCast2(b, LLVMGetOperand(division, i), LLVMInt32TypeInContext(job->context),
                                    op == LLVMSDiv || op == LLVMSRem, "");
  }
  LLVMValueRef result = LLVMBuildBinOp(b, op, operands[0], operands[1], "");
  pcl_replace_instruction(division, LLVMBuildTrunc(b, result, LLVMTypeOf(division), ""));
}

void pcl_cheapen_ptx_arithmetic(pcl_unit *unit) {
  PCL_EACH(inst, pcl_instructions_of(unit->job, unit->function)) {
    LLVMPositionBuilderBefore(unit->job->builder, inst);
    if (LLVMIsAUIToFPInst(inst) || LLVMIsASIToFPInst(inst)) {
      convert_by_adding(unit, inst);
    } else if (pcl_is_division(inst) && pcl_is_integer(LLVMTypeOf(inst)) &&
               LLVMGetIntTypeWidth(LLVMTypeOf(inst)) < 32) {
      divide_words(unit->job, inst);
    } else if (pcl_calls(inst, PCL_INSTRUCTION_PREFIX "rsqrt.approx.f32")) {
      flush_root(unit, inst, flushing_rsqrt);
    } else if (pcl_calls(inst, PCL_INSTRUCTION_PREFIX "sqrt.approx.f32")) {
      flush_root(unit, inst, PCL_INSTRUCTION_PREFIX "sqrt.approx.ftz.f32");
    } else if (pcl_calls(inst, "pcl.target.rsqrt_estimate")) {
      rename_call(unit, inst, flushing_rsqrt);
    }
  }
}
