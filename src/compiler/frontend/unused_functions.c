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

static void release_options(void *options) { LLVMDisposePassBuilderOptions(options); }

void pcl_drop_unused_functions(pcl_job *job, LLVMModuleRef module) {
  if (!pcl_hide_helpers(job, module)) return;
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  pcl_job_defer(job, release_options, options);
  LLVMConsumeError(LLVMRunPasses(module, "globaldce", NULL, options));  // only a misspelt pass gives one
}
