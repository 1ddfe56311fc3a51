#include <llvm-c/DebugInfo.h>
#include <llvm-c/Linker.h>
#include <string.h>

#include "src/compiler/builtins/builtins.h"
#include "src/compiler/passes/passes.h"

static void hide_definitions(pcl_values globals, LLVMValueRef except) {
  PCL_EACH(global, globals) {
    if (global != except && !LLVMIsDeclaration(global)) LLVMSetLinkage(global, LLVMInternalLinkage);
  }
}

// Linking copies, and so parses, only what an external definition needs.
static LLVMModuleRef extract_kernel(pcl_unit *unit, pcl_bytes bitcode) {
  pcl_job *job = unit->job;
  const char *name = unit->kernel->name;
  LLVMModuleRef program = pcl_job_open_bitcode(job, bitcode);
  pcl_share_variables(unit, program);
  LLVMValueRef kernel = LLVMGetNamedFunction(program, name);
  if (!kernel) pcl_job_fail(job, "the program has no kernel '%s'", name);
  hide_definitions(pcl_functions_of(job, program), kernel);
  hide_definitions(pcl_variables_of(job, program), NULL);
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("kernel", job->context);
  if (LLVMLinkModules2(module, program)) pcl_job_fail(job, "cannot read the kernel '%s'", name);
  return module;
}

static void retarget_calls(pcl_job *job, LLVMValueRef function) {
  LLVMSetFunctionCallConv(function, LLVMCCallConv);
  PCL_EACH(call, pcl_users_of(job, function)) {
    if (!LLVMIsACallInst(call)) continue;
    LLVMSetInstructionCallConv(call, LLVMCCallConv);
    LLVMRemoveCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex, pcl_attribute_kind("noinline"));
    LLVMRemoveCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex, pcl_attribute_kind("convergent"));
  }
}

// Only the builtins' slow paths stay calls.
static void choose_inlining(pcl_job *job, LLVMValueRef function) {
  if (LLVMIsDeclaration(function)) return;
  const LLVMAttributeIndex index = LLVMAttributeFunctionIndex;
  if (pcl_has_attribute(function, index, "noinline") && strstr(pcl_name_of(function), "__pcl_")) return;
  pcl_remove_attribute(function, index, "noinline");
  pcl_remove_attribute(function, index, "optnone");
  pcl_add_attributes(job, function, index, "alwaysinline");
}

LLVMValueRef pcl_isolate_kernel(pcl_unit *unit, pcl_bytes bitcode) {
  pcl_job *job = unit->job;
  unit->module = extract_kernel(unit, bitcode);
  LLVMStripModuleDebugInfo(unit->module);
  LLVMValueRef kernel = LLVMGetNamedFunction(unit->module, unit->kernel->name);
  pcl_link_builtins(job, unit->module, unit->target->builtins);
  LLVMSetLinkage(kernel, LLVMInternalLinkage);
  static const char unoptimised[] = PCL_UNOPTIMISED_ATTRIBUTE;
  unit->is_unoptimised =
      LLVMGetStringAttributeAtIndex(kernel, LLVMAttributeFunctionIndex, unoptimised, sizeof unoptimised - 1);

  char *triple = LLVMGetTargetMachineTriple(unit->target->machine);
  LLVMSetTarget(unit->module, triple);
  LLVMDisposeMessage(triple);
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(unit->target->machine);
  LLVMSetModuleDataLayout(unit->module, layout);
  LLVMDisposeTargetData(layout);
  unit->layout = LLVMGetModuleDataLayout(unit->module);

  PCL_EACH(function, pcl_functions_of(job, unit->module)) {
    retarget_calls(job, function);
    choose_inlining(job, function);
    if (LLVMIsDeclaration(function)) continue;
    // A program's own `fmaf` or `memcpy` is not the C library's, which LLVM would take it for.
    if (pcl_has_attribute(function, LLVMAttributeFunctionIndex, "alwaysinline")) LLVMSetValueName2(function, "", 0);
  }
  PCL_EACH(variable, pcl_variables_of(job, unit->module)) LLVMSetValueName2(variable, "", 0);
  return kernel;
}
