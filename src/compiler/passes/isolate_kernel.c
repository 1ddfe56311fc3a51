#include <llvm-c/DebugInfo.h>
#include <llvm-c/Linker.h>
#include <string.h>

#include "src/compiler/builtins/builtins.h"
#include "src/compiler/passes/checks/checks.h"
#include "src/compiler/passes/passes.h"
#include "src/compiler/passes/primitives.h"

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
  job->has_short_addresses = LLVMPointerSize(LLVMGetModuleDataLayout(program)) == sizeof(uint32_t);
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
static void choose_inlining(const pcl_unit *unit, LLVMValueRef function) {
  if (LLVMIsDeclaration(function)) return;
  const LLVMAttributeIndex index = LLVMAttributeFunctionIndex;
  const bool is_slow_path = pcl_has_attribute(function, index, "noinline") && strstr(pcl_name_of(function), "__pcl_");
  if (is_slow_path && !unit->target->has_word_lanes) return;
  pcl_remove_attribute(function, index, "noinline");
  pcl_remove_attribute(function, index, "optnone");
  pcl_add_attributes(unit->job, function, index, "alwaysinline");
}

LLVMValueRef pcl_isolate_kernel(pcl_unit *unit, pcl_bytes bitcode) {
  pcl_job *job = unit->job;
  unit->module = extract_kernel(unit, bitcode);
  if (!(unit->tools & PCL_TOOLS_WITH_LINES)) LLVMStripModuleDebugInfo(unit->module);
  if (unit->tools & PCL_CHECKING_TOOLS) pcl_begin_checks(unit);
  LLVMValueRef kernel = LLVMGetNamedFunction(unit->module, unit->kernel->name);
  if (unit->target->adapt_program) unit->target->adapt_program(unit);
  pcl_record_printf(unit);
  // A barrier would save only one lane of what passes for a scalar.
  const bool can_retype = unit->keeps_vectors && unit->target->has_word_lanes && !unit->kernel->observes_group;
  pcl_link_builtins(job, unit->module, unit->target->builtins, pcl_max_group_items(unit),
                    can_retype ? (unsigned)unit->target->lanes : 0);
  LLVMSetLinkage(kernel, LLVMInternalLinkage);
  static const char unoptimised[] = PCL_UNOPTIMISED_ATTRIBUTE;
  unit->is_unoptimised =
      !unit->target->has_word_lanes && !unit->target->has_threads &&
      LLVMGetStringAttributeAtIndex(kernel, LLVMAttributeFunctionIndex, unoptimised, sizeof unoptimised - 1);
  unit->is_unoptimised |= (unit->tools & PCL_UNOPTIMISED_TOOLS) != 0;

  if (unit->target->machine) {
    LLVMSetTarget(unit->module, LLVMGetTargetMachineTriple(unit->target->machine));
    LLVMSetModuleDataLayout(unit->module, LLVMCreateTargetDataLayout(unit->target->machine));
  } else {
    // Without native widths, LLVM would compute in as few bits as it can.
    LLVMSetDataLayout(unit->module, pcl_job_format(job, "%s-n32", LLVMGetDataLayoutStr(unit->module)));
  }
  unit->layout = LLVMGetModuleDataLayout(unit->module);

  PCL_EACH(function, pcl_functions_of(job, unit->module)) {
    retarget_calls(job, function);
    choose_inlining(unit, function);
    if (LLVMIsDeclaration(function)) continue;
    // A program's own `fmaf` or `memcpy` is not the C library's, which LLVM would take it for.
    if (pcl_has_attribute(function, LLVMAttributeFunctionIndex, "alwaysinline")) LLVMSetValueName2(function, "", 0);
  }
  PCL_EACH(variable, pcl_variables_of(job, unit->module)) LLVMSetValueName2(variable, "", 0);
  return kernel;
}
