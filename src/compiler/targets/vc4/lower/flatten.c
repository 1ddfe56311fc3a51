#include <string.h>

#include "src/compiler/builtins/builtins.h"
#include "src/compiler/passes/target_operations.h"
#include "src/compiler/support/flow.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/vc4/lower/flattener.h"
#include "src/compiler/vectorize/group_loops.h"

LLVMTypeRef pcl_flat_type(const pcl_flattener *f, LLVMTypeRef type) {
  type = pcl_element_type(type);
  if (pcl_is_pointer(type)) return pcl_qpu_word_type(f->job);
  if (!pcl_is_struct(type)) return type;
  const unsigned count = LLVMCountStructElementTypes(type);
  LLVMTypeRef *fields = PCL_NEW(f->job, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++) fields[i] = pcl_flat_type(f, LLVMStructGetTypeAtIndex(type, i));
  return LLVMStructTypeInContext(f->job->context, fields, count, false);
}

static LLVMValueRef flat_operand(pcl_flattener *f, LLVMValueRef user, unsigned index) {
  return pcl_flat(f, LLVMGetOperand(user, index));
}

static LLVMValueRef flatten_address(pcl_flattener *f, LLVMValueRef gep) {
  const pcl_address_sum sum = pcl_read_gep(f->job, f->unit->layout, gep);
  LLVMValueRef address = pcl_flat(f, sum.base);
  for (const pcl_term *term = sum.terms; term < sum.terms + sum.term_count; term++) {
    LLVMValueRef index = LLVMBuildIntCast2(f->b, pcl_flat(f, term->index), LLVMTypeOf(address), true, "");
    address = LLVMBuildAdd(f->b, address, LLVMBuildMul(f->b, index, pcl_i32(f->job, term->scale), ""), "");
  }
  return sum.constant ? LLVMBuildAdd(f->b, address, pcl_i32(f->job, sum.constant), "") : address;
}

static LLVMValueRef flatten_estimate(pcl_flattener *f, LLVMValueRef call) {
  static const char *const names[] = {"reciprocal", "rsqrt", "exp2", "log2"};
  int which = 0;
  while (!strstr(pcl_callee_name(call), names[which])) which++;
  return PCL_QPU_PRIMITIVE(f->job, (pcl_qpu_primitive)(PCL_QPU_RECIPROCAL + which), flat_operand(f, call, 0));
}

// The scalar form of an intrinsic has the same name, but for the lengths of its vectors.
static LLVMValueRef flatten_call(pcl_flattener *f, LLVMValueRef call) {
  if (pcl_is_target_operation(call)) return flatten_estimate(f, call);
  if (pcl_calls(call, PCL_RETYPE)) return flat_operand(f, call, 0);
  char *name = pcl_job_format(f->job, "%s", pcl_callee_name(call));
  if (!LLVMIsAIntrinsicInst(call)) pcl_job_fail(f->job, "the VideoCore IV lacks the function '%s'", name);
  static const char length[] = ".v16";
  for (char *at = strstr(name, length); at; at = strstr(at, length))
    memmove(at + 1, at + strlen(length), strlen(at + strlen(length)) + 1);
  const unsigned count = LLVMGetNumArgOperands(call);
  LLVMValueRef *arguments = PCL_NEW(f->job, LLVMValueRef, count);
  LLVMTypeRef *types = PCL_NEW(f->job, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++) {
    arguments[i] = flat_operand(f, call, i);
    types[i] = LLVMTypeOf(arguments[i]);
  }
  LLVMValueRef function = LLVMGetNamedFunction(f->unit->module, name);
  if (!function)
    function = LLVMAddFunction(f->unit->module, name,
                               LLVMFunctionType(pcl_flat_type(f, LLVMTypeOf(call)), types, count, false));
  return pcl_build_call(f->job, function, arguments, count);
}

// Of an instruction or a constant expression.
static LLVMValueRef flatten_operation(pcl_flattener *f, LLVMValueRef value) {
  LLVMBuilderRef b = f->b;
  const LLVMOpcode op = pcl_opcode(value);
  if (op == LLVMGetElementPtr) return flatten_address(f, value);
  if (op == LLVMCall) return flatten_call(f, value);

  const int count = LLVMGetNumOperands(value);
  LLVMValueRef x = flat_operand(f, value, 0);
  LLVMValueRef y = count > 1 ? flat_operand(f, value, 1) : NULL;
  LLVMTypeRef type = pcl_flat_type(f, LLVMTypeOf(value));
  switch (op) {
    case LLVMPtrToInt:
    case LLVMIntToPtr: return LLVMBuildIntCast2(b, x, type, false, "");
    case LLVMAddrSpaceCast: return x;
    case LLVMFreeze: return LLVMBuildFreeze(b, x, "");
    case LLVMFNeg: return LLVMBuildFNeg(b, x, "");
    case LLVMICmp: return LLVMBuildICmp(b, LLVMGetICmpPredicate(value), x, y, "");
    case LLVMFCmp: return LLVMBuildFCmp(b, LLVMGetFCmpPredicate(value), x, y, "");
    case LLVMSelect: return LLVMBuildSelect(b, x, y, flat_operand(f, value, 2), "");
    case LLVMExtractValue: return LLVMBuildExtractValue(b, x, *LLVMGetIndices(value), "");
    case LLVMInsertValue: return LLVMBuildInsertValue(b, x, y, *LLVMGetIndices(value), "");
    default: return y ? LLVMBuildBinOp(b, op, x, y, "") : LLVMBuildCast(b, op, x, type, "");
  }
}

static LLVMValueRef flatten_constant(pcl_flattener *f, LLVMValueRef constant) {
  LLVMTypeRef type = pcl_flat_type(f, LLVMTypeOf(constant));
  if (LLVMIsUndef(constant)) return LLVMGetUndef(type);
  if (LLVMIsNull(constant)) return LLVMConstNull(type);
  if (LLVMIsAGlobalVariable(constant)) {
    return LLVMBuildAdd(f->b, PCL_QPU_UNIFORM_OF(f, code),
                        pcl_i32(f->job, pcl_qpu_offset_of_variable(f->image, constant)), "");
  }
  if (LLVMIsAConstantExpr(constant)) return flatten_operation(f, constant);
  if (pcl_is_vector(LLVMTypeOf(constant))) return pcl_flatten_constant_vector(f, constant);
  if (!pcl_is_struct(type)) return constant;
  LLVMValueRef result = LLVMGetUndef(type);
  for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
    result = LLVMBuildInsertValue(f->b, result, pcl_flat(f, LLVMGetAggregateElement(constant, i)), i, "");
  return result;
}

LLVMValueRef pcl_flat(pcl_flattener *f, LLVMValueRef value) {
  return LLVMIsAConstant(value) ? flatten_constant(f, value) : pcl_map_get(&f->copies, value);
}

static LLVMBasicBlockRef flat_block(const pcl_flattener *f, LLVMBasicBlockRef block) {
  return pcl_map_get(&f->copies, block);
}

static void flatten_terminator(pcl_flattener *f, LLVMValueRef inst) {
  if (!LLVMIsABranchInst(inst)) {
    PCL_QPU_ROUTINE(f->job, "end_program", LLVMVoidTypeInContext(f->job->context), PCL_QPU_UNIFORM_OF(f, program),
                    PCL_QPU_UNIFORM_OF(f, program_count));
    LLVMBuildRetVoid(f->b);
  } else if (LLVMIsConditional(inst)) {
    LLVMBuildCondBr(f->b, pcl_flat(f, LLVMGetCondition(inst)), flat_block(f, LLVMGetSuccessor(inst, 0)),
                    flat_block(f, LLVMGetSuccessor(inst, 1)));
    LLVMSetMetadata(LLVMGetLastInstruction(LLVMGetInsertBlock(f->b)), pcl_metadata_kind(f->job, "prof"),
                    LLVMGetMetadata(inst, pcl_metadata_kind(f->job, "prof")));
  } else {
    LLVMBuildBr(f->b, flat_block(f, LLVMGetSuccessor(inst, 0)));
  }
}

// Every transfer is waited for, so fences have nothing to order.
static void flatten_instruction(pcl_flattener *f, LLVMValueRef inst) {
  if (LLVMIsATerminatorInst(inst)) flatten_terminator(f, inst);
  if (LLVMIsATerminatorInst(inst) || LLVMIsAFenceInst(inst) || pcl_is_hint(inst)) return;
  const bool is_mask_as_bits = LLVMIsABitCastInst(inst) && !pcl_is_vector(LLVMTypeOf(inst)) &&
                               pcl_is_vector(LLVMTypeOf(LLVMGetOperand(inst, 0)));
  if (is_mask_as_bits) return;
  LLVMValueRef copy = LLVMIsAPHINode(inst) ? LLVMBuildPhi(f->b, pcl_flat_type(f, LLVMTypeOf(inst)), "")
                                           : pcl_flatten_across_lanes(f, inst);
  if (!copy && !pcl_flatten_access(f, inst, &copy)) copy = flatten_operation(f, inst);
  pcl_map_put(f->job, &f->copies, inst, copy);
}

static void connect_phis(pcl_flattener *f, LLVMBasicBlockRef block) {
  PCL_EACH_PHI(phi, block) {
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
      LLVMBasicBlockRef from = flat_block(f, LLVMGetIncomingBlock(phi, i));
      LLVMPositionBuilderBefore(f->b, LLVMGetBasicBlockTerminator(from));
      LLVMAddIncoming(pcl_flat(f, phi), (LLVMValueRef[]){flat_operand(f, phi, i)}, &from, 1);
    }
  }
}

static void begin_program(pcl_flattener *f) {
  pcl_job *job = f->job;
  for (int i = 0; i < PCL_QPU_UNIFORMS; i++) f->uniforms[i] = PCL_QPU_PRIMITIVE(job, PCL_QPU_UNIFORM, NULL);
  f->row = PCL_QPU_ROUTINE(
      job, "begin_program", pcl_qpu_word_type(job), PCL_QPU_UNIFORM_OF(f, program), PCL_QPU_UNIFORM_OF(f, block),
      LLVMBuildAdd(f->b, PCL_QPU_UNIFORM_OF(f, scratch), pcl_i32(job, (int64_t)f->unit->scratch_size), ""));
  LLVMValueRef parameters[PCL_ENTRY_PARAMETERS] = {[PCL_ENTRY_BLOCK] = PCL_QPU_UNIFORM_OF(f, block),
                                                   [PCL_ENTRY_FIRST_GROUP] = PCL_QPU_UNIFORM_OF(f, first_group),
                                                   [PCL_ENTRY_END_GROUP] = PCL_QPU_UNIFORM_OF(f, end_group),
                                                   [PCL_ENTRY_LOCAL_MEMORY] = PCL_QPU_UNIFORM_OF(f, local_memory),
                                                   [PCL_ENTRY_SCRATCH] = PCL_QPU_UNIFORM_OF(f, scratch)};
  for (unsigned i = 0; i < PCL_ENTRY_PARAMETERS; i++) {
    LLVMValueRef parameter = LLVMGetParam(f->entry, i);
    pcl_map_put(job, &f->copies, parameter,
                LLVMBuildZExt(f->b, parameters[i], pcl_flat_type(f, LLVMTypeOf(parameter)), ""));
  }
}

LLVMValueRef pcl_qpu_flatten(pcl_unit *unit, pcl_qpu_image *image, LLVMValueRef entry) {
  pcl_job *job = unit->job;
  pcl_flattener f = {.unit = unit, .job = job, .b = job->builder, .image = image, .entry = entry};
  LLVMValueRef function =
      LLVMAddFunction(unit->module, "pcl.flat", LLVMFunctionType(LLVMVoidTypeInContext(job->context), NULL, 0, false));
  const pcl_flow flow = pcl_analyse_flow(job, entry);
  for (int i = 0; i < flow.count; i++)
    pcl_map_put(job, &f.copies, flow.nodes[i].block, LLVMAppendBasicBlockInContext(job->context, function, ""));
  for (int i = 0; i < flow.count; i++) {
    LLVMPositionBuilderAtEnd(f.b, flat_block(&f, flow.nodes[i].block));
    if (i == 0) begin_program(&f);
    PCL_EACH_INSTRUCTION(inst, flow.nodes[i].block) flatten_instruction(&f, inst);
  }
  for (int i = 0; i < flow.count; i++) connect_phis(&f, flow.nodes[i].block);
  LLVMDeleteFunction(entry);
  return function;
}
