#include "src/compiler/support/ir.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

pcl_values pcl_instructions_of(pcl_job *job, LLVMValueRef function) {
  pcl_values all = {0};
  PCL_EACH_BLOCK(block, function) { PCL_EACH_INSTRUCTION(inst, block) pcl_values_add(job, &all, inst); }
  return all;
}

pcl_values pcl_users_of(pcl_job *job, LLVMValueRef value) {
  pcl_values users = {0};
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    unsigned first = 0;
    while (LLVMGetUsedValue(LLVMGetOperandUse(user, first)) != value) first++;
    if (LLVMGetOperandUse(user, first) == use) pcl_values_add(job, &users, user);
  }
  return users;
}

pcl_values pcl_functions_of(pcl_job *job, LLVMModuleRef module) {
  pcl_values all = {0};
  for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) pcl_values_add(job, &all, f);
  return all;
}

pcl_values pcl_variables_of(pcl_job *job, LLVMModuleRef module) {
  pcl_values all = {0};
  for (LLVMValueRef v = LLVMGetFirstGlobal(module); v; v = LLVMGetNextGlobal(v)) pcl_values_add(job, &all, v);
  return all;
}

LLVMOpcode pcl_opcode(LLVMValueRef value) {
  return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

const char *pcl_name_of(LLVMValueRef value) {
  size_t length = 0;
  const char *name = LLVMGetValueName2(value, &length);
  return length ? name : "";
}

const char *pcl_callee_name(LLVMValueRef value) {
  return LLVMIsACallInst(value) ? pcl_name_of(LLVMGetCalledValue(value)) : "";
}

bool pcl_calls(LLVMValueRef value, const char *name) {
  const char *callee = pcl_callee_name(value);
  const size_t length = strlen(name);
  return !strncmp(callee, name, length) && (callee[length] == '\0' || callee[length] == '.');
}

bool pcl_is_hint(LLVMValueRef inst) {
  return LLVMIsAIntrinsicInst(inst) &&
         (pcl_calls(inst, "llvm.lifetime") || pcl_calls(inst, "llvm.assume") || pcl_calls(inst, "llvm.prefetch") ||
          pcl_calls(inst, "llvm.experimental.noalias.scope.decl"));
}

bool pcl_is_pure(LLVMValueRef inst) {
  switch (LLVMGetInstructionOpcode(inst)) {
    case LLVMCall: {
      LLVMAttributeRef memory = LLVMGetEnumAttributeAtIndex(LLVMGetCalledValue(inst), LLVMAttributeFunctionIndex,
                                                            pcl_attribute_kind("memory"));
      return memory && !LLVMGetEnumAttributeValue(memory);
    }
    case LLVMAlloca:
    case LLVMLoad:
    case LLVMStore:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
    case LLVMFence:
    case LLVMPHI: return false;
    default: return !LLVMIsATerminatorInst(inst);
  }
}

bool pcl_is_division(LLVMValueRef inst) {
  const LLVMOpcode op = pcl_opcode(inst);
  return op == LLVMSDiv || op == LLVMUDiv || op == LLVMSRem || op == LLVMURem;
}

bool pcl_is_integer(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMIntegerTypeKind; }

bool pcl_is_pointer(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMPointerTypeKind; }

bool pcl_is_struct(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMStructTypeKind; }

bool pcl_is_vector(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMVectorTypeKind; }

LLVMTypeRef pcl_element_type(LLVMTypeRef type) { return pcl_is_vector(type) ? LLVMGetElementType(type) : type; }

bool pcl_get_constant(LLVMValueRef value, int64_t *out) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (!LLVMIsAConstantInt(value) || !pcl_is_integer(type) || LLVMGetIntTypeWidth(type) > 64) return false;
  *out = LLVMConstIntGetSExtValue(value);
  return true;
}

unsigned pcl_parameter_index(LLVMValueRef parameter) {
  unsigned index = 0;
  while (LLVMGetParam(LLVMGetParamParent(parameter), index) != parameter) index++;
  return index;
}

LLVMValueRef pcl_incoming_from(LLVMValueRef phi, LLVMBasicBlockRef block) {
  unsigned i = 0;
  while (LLVMGetIncomingBlock(phi, i) != block) i++;
  return LLVMGetIncomingValue(phi, i);
}

LLVMValueRef pcl_integer(LLVMTypeRef type, int64_t value) {
  if (pcl_is_vector(type)) {
    LLVMValueRef one = pcl_integer(LLVMGetElementType(type), value);
    LLVMTypeRef indices = LLVMVectorType(LLVMInt32TypeInContext(LLVMGetTypeContext(type)), LLVMGetVectorSize(type));
    LLVMValueRef single = LLVMConstVector(&one, 1);
    return LLVMConstShuffleVector(single, single, LLVMConstNull(indices));
  }
  const unsigned bits = LLVMGetIntTypeWidth(type);
  if (bits >= 64) return LLVMConstInt(type, (uint64_t)value, true);
  return LLVMConstInt(type, (uint64_t)value & ((UINT64_C(1) << bits) - 1), false);
}

LLVMValueRef pcl_i32(pcl_job *job, int64_t value) { return pcl_integer(LLVMInt32TypeInContext(job->context), value); }

LLVMValueRef pcl_i64(pcl_job *job, int64_t value) { return pcl_integer(LLVMInt64TypeInContext(job->context), value); }

LLVMTypeRef pcl_size_type(const pcl_job *job) { return LLVMIntTypeInContext(job->context, pcl_size_bits(job)); }

LLVMValueRef pcl_size_constant(const pcl_job *job, int64_t value) { return pcl_integer(pcl_size_type(job), value); }

unsigned pcl_attribute_kind(const char *name) { return LLVMGetEnumAttributeKindForName(name, strlen(name)); }

void pcl_add_attributes(pcl_job *job, LLVMValueRef function, LLVMAttributeIndex index, const char *names) {
  for (size_t length = 0; *names; names += length + (names[length] == ' ')) {
    length = strcspn(names, " ");
    LLVMAddAttributeAtIndex(function, index,
                            LLVMCreateEnumAttribute(job->context, LLVMGetEnumAttributeKindForName(names, length), 0));
  }
}

void pcl_add_attribute(pcl_job *job, LLVMValueRef function, LLVMAttributeIndex index, const char *name,
                       uint64_t value) {
  LLVMAddAttributeAtIndex(function, index, LLVMCreateEnumAttribute(job->context, pcl_attribute_kind(name), value));
}

bool pcl_has_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name) {
  return LLVMGetEnumAttributeAtIndex(function, index, pcl_attribute_kind(name));
}

void pcl_remove_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name) {
  LLVMRemoveEnumAttributeAtIndex(function, index, pcl_attribute_kind(name));
}

unsigned pcl_metadata_kind(const pcl_job *job, const char *name) {
  return LLVMGetMDKindIDInContext(job->context, name, (unsigned)strlen(name));
}

void pcl_set_metadata(pcl_job *job, LLVMValueRef inst, const char *kind, LLVMMetadataRef *operands, size_t count) {
  LLVMSetMetadata(inst, pcl_metadata_kind(job, kind),
                  LLVMMetadataAsValue(job->context, LLVMMDNodeInContext2(job->context, operands, count)));
}

uint64_t pcl_argument_alignment(LLVMValueRef call, unsigned operand) {
  LLVMAttributeRef align = LLVMGetCallSiteEnumAttribute(call, operand + 1, pcl_attribute_kind("align"));
  return align ? LLVMGetEnumAttributeValue(align) : 1;
}

void pcl_insert(pcl_job *job, LLVMValueRef inst) {
  LLVMSetCurrentDebugLocation2(job->builder, LLVMInstructionGetDebugLoc(inst));
  LLVMInsertIntoBuilder(job->builder, inst);
}

static LLVMValueRef current_function(const pcl_job *job) {
  return LLVMGetBasicBlockParent(LLVMGetInsertBlock(job->builder));
}

LLVMValueRef pcl_build_call(pcl_job *job, LLVMValueRef function, LLVMValueRef *arguments, unsigned count) {
  return LLVMBuildCall2(job->builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
}

LLVMValueRef pcl_build_intrinsic(pcl_job *job, const char *name, LLVMTypeRef *overloads, size_t overload_count,
                                 LLVMValueRef *arguments, unsigned count) {
  LLVMValueRef intrinsic = LLVMGetIntrinsicDeclaration(
      LLVMGetGlobalParent(current_function(job)), LLVMLookupIntrinsicID(name, strlen(name)), overloads, overload_count);
  return pcl_build_call(job, intrinsic, arguments, count);
}

LLVMValueRef pcl_build_binary_intrinsic(pcl_job *job, const char *name, LLVMValueRef a, LLVMValueRef b) {
  return pcl_build_intrinsic(job, name, (LLVMTypeRef[]){LLVMTypeOf(a)}, 1, (LLVMValueRef[]){a, b}, 2);
}

LLVMValueRef pcl_build_offset(pcl_job *job, LLVMValueRef pointer, LLVMValueRef bytes) {
  return LLVMBuildGEP2(job->builder, LLVMInt8TypeInContext(job->context), pointer, &bytes, 1, "");
}

LLVMValueRef pcl_build_constant_offset(pcl_job *job, LLVMValueRef pointer, int64_t bytes) {
  return bytes ? pcl_build_offset(job, pointer, pcl_size_constant(job, bytes)) : pointer;
}

LLVMValueRef pcl_build_load(pcl_job *job, LLVMTypeRef type, LLVMValueRef pointer, unsigned alignment) {
  LLVMValueRef load = LLVMBuildLoad2(job->builder, type, pointer, "");
  LLVMSetAlignment(load, alignment);
  return load;
}

LLVMValueRef pcl_build_store(pcl_job *job, LLVMValueRef value, LLVMValueRef pointer, unsigned alignment) {
  LLVMValueRef store = LLVMBuildStore(job->builder, value, pointer);
  LLVMSetAlignment(store, alignment);
  return store;
}

LLVMValueRef pcl_build_opaque(pcl_job *job, LLVMValueRef vector) {
  LLVMTypeRef type = LLVMTypeOf(vector);
  const unsigned bits = LLVMGetVectorSize(type) * LLVMGetIntTypeWidth(LLVMGetElementType(type));
  LLVMTypeRef floats = LLVMVectorType(LLVMFloatTypeInContext(job->context), bits / 32);
  vector = LLVMBuildBitCast(job->builder, vector, floats, "");
  return LLVMBuildBitCast(job->builder, pcl_build_intrinsic(job, "llvm.arithmetic.fence", &floats, 1, &vector, 1), type,
                          "");
}

LLVMValueRef pcl_build_variable(pcl_job *job, LLVMTypeRef type) {
  LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(current_function(job));
  LLVMBuilderRef at_entry = LLVMCreateBuilderInContext(job->context);
  LLVMPositionBuilder(at_entry, entry, LLVMGetFirstInstruction(entry));
  LLVMValueRef variable = LLVMBuildAlloca(at_entry, type, "");
  LLVMDisposeBuilder(at_entry);
  return variable;
}

LLVMValueRef pcl_build_read(pcl_job *job, LLVMValueRef variable) {
  return LLVMBuildLoad2(job->builder, LLVMGetAllocatedType(variable), variable, "");
}

LLVMBasicBlockRef pcl_append_block(pcl_job *job, const char *name) {
  return LLVMAppendBasicBlockInContext(job->context, current_function(job), name);
}

void pcl_build_likely_branch(pcl_job *job, LLVMValueRef condition, LLVMBasicBlockRef likely, LLVMBasicBlockRef rare) {
  static const char kind[] = "branch_weights";
  LLVMMetadataRef weights[] = {LLVMMDStringInContext2(job->context, kind, sizeof kind - 1),
                               LLVMValueAsMetadata(pcl_i32(job, 1000)), LLVMValueAsMetadata(pcl_i32(job, 1))};
  pcl_set_metadata(job, LLVMBuildCondBr(job->builder, condition, likely, rare), "prof", weights, PCL_COUNT_OF(weights));
}

void pcl_position_after(pcl_job *job, LLVMValueRef inst) {
  LLVMValueRef next = LLVMGetNextInstruction(inst);
  while (LLVMIsAPHINode(next)) next = LLVMGetNextInstruction(next);
  LLVMPositionBuilderBefore(job->builder, next);
}

pcl_counted_loop pcl_begin_loop(pcl_job *job, LLVMValueRef start, LLVMValueRef limit, int64_t step) {
  int64_t first = 0;
  int64_t end = 0;
  if (pcl_get_constant(start, &first) && pcl_get_constant(limit, &end) && first + step >= end) {
    return (pcl_counted_loop){.index = start};
  }
  LLVMBasicBlockRef before = LLVMGetInsertBlock(job->builder);
  LLVMBasicBlockRef body = pcl_append_block(job, "loop");
  LLVMBuildBr(job->builder, body);
  LLVMPositionBuilderAtEnd(job->builder, body);
  LLVMValueRef index = LLVMBuildPhi(job->builder, LLVMTypeOf(start), "index");
  LLVMAddIncoming(index, &start, &before, 1);
  return (pcl_counted_loop){index, limit, step, body};
}

void pcl_end_loop(pcl_job *job, const pcl_counted_loop *loop) {
  if (!loop->body) return;
  LLVMBasicBlockRef latch = LLVMGetInsertBlock(job->builder);
  LLVMBasicBlockRef after = pcl_append_block(job, "after_loop");
  LLVMValueRef next = LLVMBuildNUWAdd(job->builder, loop->index, pcl_integer(LLVMTypeOf(loop->index), loop->step), "");
  LLVMAddIncoming(loop->index, &next, &latch, 1);
  LLVMBuildCondBr(job->builder, LLVMBuildICmp(job->builder, LLVMIntULT, next, loop->limit, ""), loop->body, after);
  LLVMPositionBuilderAtEnd(job->builder, after);
}

void pcl_replace_instruction(LLVMValueRef inst, LLVMValueRef replacement) {
  LLVMReplaceAllUsesWith(inst, replacement);
  LLVMInstructionEraseFromParent(inst);
}

LLVMBasicBlockRef pcl_split_before(pcl_job *job, LLVMValueRef inst) {
  // The tail keeps the block's identity, since the C API cannot change a phi's incoming block.
  LLVMBasicBlockRef tail = LLVMGetInstructionParent(inst);
  LLVMBasicBlockRef head = LLVMInsertBasicBlockInContext(job->context, tail, "");
  PCL_EACH(branch, pcl_users_of(job, LLVMBasicBlockAsValue(tail))) {
    for (unsigned i = 0; i < LLVMGetNumSuccessors(branch); i++) {
      if (LLVMGetSuccessor(branch, i) == tail) LLVMSetSuccessor(branch, i, head);
    }
  }
  LLVMPositionBuilderAtEnd(job->builder, head);
  for (LLVMValueRef first = LLVMGetFirstInstruction(tail); first != inst; first = LLVMGetFirstInstruction(tail)) {
    LLVMInstructionRemoveFromParent(first);
    pcl_insert(job, first);
  }
  return head;
}

void pcl_make_conditional(pcl_job *job, LLVMValueRef inst, LLVMValueRef condition) {
  LLVMBasicBlockRef rest = LLVMGetInstructionParent(inst);
  LLVMBasicBlockRef before = pcl_split_before(job, inst);
  LLVMBasicBlockRef own = pcl_split_before(job, LLVMGetNextInstruction(inst));
  LLVMBuildBr(job->builder, rest);
  LLVMPositionBuilderAtEnd(job->builder, before);
  LLVMBuildCondBr(job->builder, condition, own, rest);
}
