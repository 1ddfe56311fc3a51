// NVPTX numbers global and local memory as SPIR does, and its generic space is SPIR's private one. Pointers of SPIR's
// `constant` and generic spaces get twins there, which take over their accesses. What is left of them is only numbers.
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/ptx/steps.h"

typedef struct renumbering {
  pcl_job *job;
  LLVMTypeRef flat, bits;
  pcl_map twins;
} renumbering;

static bool is_foreign(LLVMValueRef value) {
  return pcl_is_pointer(LLVMTypeOf(value)) &&
         (pcl_space_of(value) == PCL_CONSTANT_SPACE || pcl_space_of(value) == PCL_GENERIC_SPACE);
}

static LLVMValueRef build_same_bits(const renumbering *r, LLVMValueRef pointer, LLVMTypeRef type) {
  return LLVMBuildIntToPtr(r->job->builder, LLVMBuildPtrToInt(r->job->builder, pointer, r->bits, ""), type, "");
}

// The card's conversions of local addresses do not keep a null pointer null.
static LLVMValueRef build_conversion(const renumbering *r, LLVMValueRef pointer, LLVMTypeRef type) {
  LLVMBuilderRef b = r->job->builder;
  if (LLVMIsNull(pointer)) return LLVMConstNull(type);
  LLVMValueRef converted = LLVMBuildPointerCast(b, pointer, type, "");
  const bool is_local = pcl_space_of(pointer) == PCL_LOCAL_SPACE || pcl_space_of(converted) == PCL_LOCAL_SPACE;
  if (!is_local || LLVMIsAArgument(pcl_root_of(pointer))) return converted;
  return LLVMBuildSelect(b, LLVMBuildIsNull(b, pointer, ""), LLVMConstNull(type), converted, "");
}

static LLVMValueRef twin_of(renumbering *r, LLVMValueRef pointer);

static LLVMValueRef twin_of_variable(const renumbering *r, LLVMValueRef variable) {
  LLVMValueRef twin = LLVMAddGlobalInAddressSpace(LLVMGetGlobalParent(variable), LLVMGlobalGetValueType(variable),
                                                  "table", PCL_GLOBAL_SPACE);
  LLVMSetInitializer(twin, LLVMGetInitializer(variable));
  LLVMSetGlobalConstant(twin, true);
  LLVMSetLinkage(twin, LLVMInternalLinkage);
  LLVMSetAlignment(twin, LLVMGetAlignment(variable));
  return LLVMConstAddrSpaceCast(twin, r->flat);
}

static LLVMValueRef twin_of_phi(renumbering *r, LLVMValueRef phi) {
  LLVMPositionBuilderBefore(r->job->builder, phi);
  LLVMValueRef twin = LLVMBuildPhi(r->job->builder, r->flat, "");
  pcl_map_put(r->job, &r->twins, phi, twin);
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    LLVMValueRef value = twin_of(r, LLVMGetIncomingValue(phi, i));
    LLVMAddIncoming(twin, &value, (LLVMBasicBlockRef[]){LLVMGetIncomingBlock(phi, i)}, 1);
  }
  return twin;
}

// With constants, the builder makes constants, wherever it stands.
static LLVMValueRef build_twin(renumbering *r, LLVMValueRef pointer) {
  LLVMBuilderRef b = r->job->builder;
  const LLVMOpcode op = pcl_opcode(pointer);
  const bool is_derived = op == LLVMGetElementPtr || op == LLVMAddrSpaceCast || op == LLVMSelect;
  pcl_values operands = {0};
  for (int i = 0; is_derived && i < LLVMGetNumOperands(pointer); i++)
    pcl_values_add(r->job, &operands, twin_of(r, LLVMGetOperand(pointer, (unsigned)i)));
  if (LLVMIsAInstruction(pointer)) pcl_position_after(r->job, pointer);
  if (LLVMIsAArgument(pointer))
    LLVMPositionBuilderBefore(b, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(LLVMGetParamParent(pointer))));
  LLVMValueRef *at = operands.items;
  if (!at) return build_same_bits(r, pointer, r->flat);
  if (op == LLVMAddrSpaceCast) return build_conversion(r, at[0], r->flat);
  if (op == LLVMSelect) return LLVMBuildSelect(b, at[0], at[1], at[2], "");
  return LLVMBuildGEPWithNoWrapFlags(b, LLVMGetGEPSourceElementType(pointer), at[0], at + 1,
                                     (unsigned)operands.count - 1, "", LLVMGEPGetNoWrapFlags(pointer));
}

static LLVMValueRef twin_of(renumbering *r, LLVMValueRef pointer) {
  if (!is_foreign(pointer)) return pointer;
  LLVMValueRef twin = pcl_map_get(&r->twins, pointer);
  if (twin) return twin;
  if (LLVMIsAPHINode(pointer)) return twin_of_phi(r, pointer);
  twin = LLVMIsAGlobalVariable(pointer) ? twin_of_variable(r, pointer) : build_twin(r, pointer);
  pcl_map_put(r->job, &r->twins, pointer, twin);
  return twin;
}

static bool is_foreign_cast(LLVMValueRef value) {
  return pcl_opcode(value) == LLVMAddrSpaceCast && (is_foreign(value) || is_foreign(LLVMGetOperand(value, 0)));
}

static LLVMValueRef build_without_cast(renumbering *r, LLVMValueRef cast) {
  LLVMValueRef twin = twin_of(r, is_foreign(cast) ? cast : LLVMGetOperand(cast, 0));
  if (LLVMIsAInstruction(cast)) {
    const bool is_after = is_foreign(cast) && LLVMIsAInstruction(twin) && !is_foreign(LLVMGetOperand(cast, 0)) &&
                          twin != LLVMGetOperand(cast, 0);
    pcl_position_after(r->job, is_after ? twin : cast);
  }
  return is_foreign(cast) ? build_same_bits(r, twin, LLVMTypeOf(cast)) : build_conversion(r, twin, LLVMTypeOf(cast));
}

static void renumber_function(renumbering *r, LLVMValueRef function) {
  const pcl_values instructions = pcl_instructions_of(r->job, function);
  PCL_EACH(inst, instructions) {
    if (pcl_address_of(inst)) LLVMSetOperand(inst, pcl_address_operand(inst), twin_of(r, pcl_address_of(inst)));
  }
  PCL_EACH(inst, instructions) {
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(inst); i++) {
      LLVMValueRef operand = LLVMGetOperand(inst, i);
      if (LLVMIsAConstantExpr(operand) && is_foreign_cast(operand))
        LLVMSetOperand(inst, i, build_without_cast(r, operand));
    }
    if (is_foreign_cast(inst)) LLVMReplaceAllUsesWith(inst, build_without_cast(r, inst));
  }
}

void pcl_renumber_address_spaces(pcl_unit *unit) {
  pcl_job *job = unit->job;
  renumbering r = {job, LLVMPointerTypeInContext(job->context, 0), LLVMInt64TypeInContext(job->context), {0}};
  LLVMSetLinkage(unit->function, LLVMExternalLinkage);
  pcl_run_passes(unit, NULL, "globaldce");
  PCL_EACH(function, pcl_functions_of(job, unit->module)) renumber_function(&r, function);
  PCL_EACH(variable, pcl_variables_of(job, unit->module)) {
    if (is_foreign(variable))
      LLVMReplaceAllUsesWith(variable, build_same_bits(&r, twin_of(&r, variable), LLVMTypeOf(variable)));
  }
  pcl_run_passes(unit, NULL, "function(adce)");
}
