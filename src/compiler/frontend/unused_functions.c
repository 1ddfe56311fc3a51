#include "src/compiler/frontend/unused_functions.h"

#include <llvm-c/Error.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include "src/compiler/support/ir.h"

bool pcl_hide_helpers(pcl_job *job, LLVMModuleRef module) {
  bool has_unused = false;
  PCL_EACH(function, pcl_functions_of(job, module)) {
    if (LLVMIsDeclaration(function) || LLVMGetFunctionCallConv(function) == LLVMSPIRKERNELCallConv) continue;
    LLVMSetLinkage(function, LLVMInternalLinkage);
    has_unused |= !LLVMGetFirstUse(function);
  }
  return has_unused;
}

void pcl_drop_unused_functions(pcl_job *job, LLVMModuleRef module) {
  if (!pcl_hide_helpers(job, module)) return;
  // Only a misspelt pass gives an error.
  LLVMConsumeError(LLVMRunPasses(module, "globaldce", NULL, LLVMCreatePassBuilderOptions()));
}
