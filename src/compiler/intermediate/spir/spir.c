#include "src/compiler/intermediate/spir/spir.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

#include "src/base/words.h"
#include "src/compiler/intermediate/kernels.h"
#include "src/compiler/intermediate/portable.h"

static uint32_t address_bits_of(pcl_job *job, LLVMModuleRef module) {
  const char *target = LLVMGetTarget(module);
  const pcl_word machine = {target, strcspn(target, "-")};
  if (pcl_word_is(machine, "spir64")) return 64;
  if (pcl_word_is(machine, "spir")) return 32;
  pcl_job_fail(job, "the bitcode is for '%.100s', not for spir or spir64", target);
}

// The rest are for another compiler's inliner and code generator.
static void keep_plain_attributes(pcl_job *job, LLVMValueRef function) {
  const LLVMAttributeIndex index = LLVMAttributeFunctionIndex;
  const unsigned count = LLVMGetAttributeCountAtIndex(function, index);
  LLVMAttributeRef *attributes = PCL_NEW(job, LLVMAttributeRef, count);
  LLVMGetAttributesAtIndex(function, index, attributes);
  for (unsigned i = 0; i < count; i++) {
    if (LLVMIsStringAttribute(attributes[i])) {
      unsigned length;
      const char *kind = LLVMGetStringAttributeKind(attributes[i], &length);
      LLVMRemoveStringAttributeAtIndex(function, index, kind, length);
    } else if (LLVMGetEnumAttributeKind(attributes[i]) != pcl_attribute_kind("memory") ||
               !LLVMIsDeclaration(function)) {
      LLVMRemoveEnumAttributeAtIndex(function, index, LLVMGetEnumAttributeKind(attributes[i]));
    }
  }
  pcl_add_attributes(job, function, index, "convergent nounwind");
}

// What is known of aliasing in one work-item does not hold once work-items share a loop, and the rest is unchecked.
static void drop_metadata(LLVMValueRef inst) {
  size_t count;
  LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(inst, &count);
  for (unsigned i = 0; i < count; i++) LLVMSetMetadata(inst, LLVMValueMetadataEntriesGetKind(entries, i), NULL);
}

static void tidy_instruction(pcl_job *job, LLVMValueRef inst) {
  if (LLVMHasMetadata(inst)) drop_metadata(inst);
  const LLVMOpcode op = LLVMGetInstructionOpcode(inst);
  if (op == LLVMShl || op == LLVMLShr || op == LLVMAShr) {
    LLVMPositionBuilderBefore(job->builder, inst);
    LLVMSetOperand(inst, 1, pcl_build_shift_count(job, LLVMGetOperand(inst, 1)));
  }
  if (pcl_is_hint(inst)) LLVMInstructionEraseFromParent(inst);
}

static void tidy_function(pcl_job *job, LLVMValueRef function) {
  if (LLVMGetIntrinsicID(function)) return;
  if (LLVMHasPersonalityFn(function) || LLVMHasPrefixData(function) || LLVMHasPrologueData(function) ||
      LLVMGetGC(function) || (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)) && !LLVMIsDeclaration(function)))
    pcl_job_fail(job, "'%s' uses exceptions, or something else that SPIR lacks", pcl_name_of(function));
  keep_plain_attributes(job, function);
  LLVMGlobalClearMetadata(function);
  LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
  PCL_EACH(inst, pcl_instructions_of(job, function)) tidy_instruction(job, inst);
}

static bool is_only_loaded(pcl_job *job, LLVMValueRef variable) {
  PCL_EACH(user, pcl_users_of(job, variable)) {
    if (!LLVMIsALoadInst(user)) return false;
  }
  return true;
}

static void tidy_variable(pcl_job *job, LLVMValueRef variable) {
  const unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(variable));
  if (LLVMGetLinkage(variable) == LLVMAppendingLinkage) {
    if (strstr(pcl_name_of(variable), "tors")) pcl_job_fail(job, "constructors and destructors are not supported");
    return;
  }
  // Early producers leave a program's pointer to a constant among the private variables.
  if (space == PCL_CONSTANT_SPACE || (space == PCL_PRIVATE_SPACE && is_only_loaded(job, variable)))
    LLVMSetGlobalConstant(variable, true);
  if (LLVMGetLinkage(variable) == LLVMCommonLinkage) LLVMSetLinkage(variable, LLVMWeakAnyLinkage);
  if (LLVMIsThreadLocal(variable) || space >= PCL_GENERIC_SPACE ||
      (space == PCL_PRIVATE_SPACE && !LLVMIsGlobalConstant(variable)) ||
      !LLVMTypeIsSized(LLVMGlobalGetValueType(variable)))
    pcl_job_fail(job, "the variable '%s' is of a kind that SPIR lacks", pcl_name_of(variable));
  LLVMGlobalClearMetadata(variable);
  if (LLVMGetLinkage(variable) == LLVMAvailableExternallyLinkage) LLVMSetLinkage(variable, LLVMLinkOnceODRLinkage);
}

LLVMModuleRef pcl_read_spir(pcl_job *job, const pcl_language *language, pcl_bytes bitcode) {
  pcl_screen_bitcode(job, bitcode);
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(bitcode.data, bitcode.size, "", false);
  LLVMModuleRef module;
  if (LLVMParseBitcodeInContext2(job->context, buffer, &module)) pcl_job_abort(job);
  pcl_set_portable_target(job, module, address_bits_of(job, module), language);
  pcl_verify_foreign_module(job, module);
  LLVMStripModuleDebugInfo(module);
  if (LLVMGetFirstGlobalIFunc(module)) pcl_job_fail(job, "indirect functions are not supported");

  size_t kernel_count;
  const pcl_kernel_outline *kernels = pcl_outline_spir_kernels(job, module, &kernel_count);
  PCL_EACH(function, pcl_functions_of(job, module)) tidy_function(job, function);
  PCL_EACH(variable, pcl_variables_of(job, module)) tidy_variable(job, variable);
  pcl_adapt_spir_builtins(job, module);
  for (size_t i = 0; i < kernel_count; i++) pcl_add_kernel(job, &kernels[i]);
  pcl_verify_foreign_module(job, module);
  pcl_make_portable(job, module);
  return module;
}
