#include "src/compiler/support/variables.h"

#include "src/base/arithmetic.h"
#include "src/compiler/support/pointers.h"

bool pcl_holds_address(LLVMValueRef constant) {
  if (LLVMIsAGlobalValue(constant)) return true;
  for (int i = 0; i < LLVMGetNumOperands(constant); i++) {
    if (pcl_holds_address(LLVMGetOperand(constant, (unsigned)i))) return true;
  }
  return false;
}

static bool is_in_initialiser(LLVMValueRef constant) {
  for (LLVMUseRef use = LLVMGetFirstUse(constant); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAGlobalVariable(user) || (LLVMIsAConstant(user) && is_in_initialiser(user))) return true;
  }
  return false;
}

static bool is_writable(LLVMValueRef variable) {
  return pcl_space_of(variable) == PCL_GLOBAL_SPACE && !LLVMIsGlobalConstant(variable);
}

pcl_shared_variables pcl_lay_out_variables(pcl_job *job, LLVMModuleRef program) {
  const pcl_values all = pcl_variables_of(job, program);
  pcl_shared_variables shared = {.offsets = PCL_NEW(job, uint64_t, all.count), .alignment = 1};
  // Code for the VideoCore IV is not relocated, so with 32 bits an address among the constants is reason enough.
  const bool shares_addresses = LLVMPointerSize(LLVMGetModuleDataLayout(program)) == sizeof(uint32_t);
  bool needs_sharing = false;
  PCL_EACH(variable, all) {
    if (LLVMIsDeclaration(variable) || LLVMGetLinkage(variable) == LLVMAppendingLinkage) continue;
    needs_sharing |= is_writable(variable) || (shares_addresses && pcl_holds_address(LLVMGetInitializer(variable)));
  }
  PCL_EACH(variable, needs_sharing ? all : (pcl_values){0}) {
    if (LLVMIsDeclaration(variable) || pcl_space_of(variable) == PCL_LOCAL_SPACE) continue;
    if (LLVMGetLinkage(variable) == LLVMAppendingLinkage) continue;  // LLVM's own lists
    if (!is_writable(variable) && !pcl_holds_address(LLVMGetInitializer(variable)) && !is_in_initialiser(variable))
      continue;
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(program);
    const uint64_t alignment = LLVMPreferredAlignmentOfGlobal(layout, variable);
    const uint64_t offset = shared.offsets[shared.variables.count] = pcl_round_up(shared.size, alignment);
    shared.size = offset + pcl_max(LLVMABISizeOfType(layout, LLVMGlobalGetValueType(variable)), 1);
    shared.alignment = pcl_max(shared.alignment, alignment);
    pcl_values_add(job, &shared.variables, variable);
  }
  return shared;
}
