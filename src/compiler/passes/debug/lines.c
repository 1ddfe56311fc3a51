#include "src/compiler/passes/debug/lines.h"

enum { MAX_DISTANCE = 4 };

LLVMMetadataRef pcl_metadata_operand(pcl_job *job, LLVMMetadataRef node, unsigned index) {
  LLVMValueRef value = LLVMMetadataAsValue(job->context, node);
  LLVMValueRef operand = index < LLVMGetMDNodeNumOperands(value) ? LLVMGetOperand(value, index) : NULL;
  return operand ? LLVMValueAsMetadata(operand) : NULL;
}

static bool has_line(LLVMValueRef value) { return LLVMIsAInstruction(value) && LLVMGetDebugLocLine(value); }

static LLVMValueRef nearest_user_with_line(LLVMValueRef inst) {
  for (int distance = 0; distance < MAX_DISTANCE && LLVMGetFirstUse(inst); distance++) {
    inst = LLVMGetUser(LLVMGetFirstUse(inst));
    if (has_line(inst)) return inst;
  }
  return NULL;
}

static LLVMValueRef nearest_with_line(LLVMValueRef inst) {
  if (has_line(inst)) return inst;
  for (unsigned i = (unsigned)LLVMGetNumOperands(inst); i--;)
    if (has_line(LLVMGetOperand(inst, i))) return LLVMGetOperand(inst, i);
  return nearest_user_with_line(inst);
}

pcl_source_line pcl_line_of(pcl_job *job, LLVMValueRef inst) {
  inst = nearest_with_line(inst);
  if (!inst) return (pcl_source_line){"", 0};
  unsigned length = 0;
  const char *file = LLVMGetDebugLocFilename(inst, &length);
  return (pcl_source_line){pcl_job_format(job, "%.*s", (int)length, length ? file : ""), LLVMGetDebugLocLine(inst)};
}

// Clang makes a kernel a stub that calls an ordinary function of the same name in the source.
static bool is_stub(pcl_job *job, LLVMValueRef kernel) {
  LLVMMetadataRef own = LLVMGetSubprogram(kernel);
  PCL_EACH(inst, own ? pcl_instructions_of(job, kernel) : (pcl_values){0}) {
    LLVMValueRef callee = LLVMIsACallInst(inst) ? LLVMIsAFunction(LLVMGetCalledValue(inst)) : NULL;
    if (!callee || LLVMIsDeclaration(callee) || !LLVMGetSubprogram(callee)) continue;
    return pcl_metadata_operand(job, LLVMGetSubprogram(callee), PCL_SUBPROGRAM_NAME) ==
           pcl_metadata_operand(job, own, PCL_SUBPROGRAM_NAME);
  }
  return false;
}

void pcl_tidy_lines(pcl_unit *unit, LLVMValueRef kernel) {
  pcl_job *job = unit->job;
  if (is_stub(job, kernel)) LLVMSetSubprogram(kernel, NULL);
  PCL_EACH(function, pcl_functions_of(job, unit->module)) {
    if (LLVMGetSubprogram(function)) continue;
    PCL_EACH(inst, pcl_instructions_of(job, function)) LLVMInstructionSetDebugLoc(inst, NULL);
  }
  LLVMSetCurrentDebugLocation2(job->builder, NULL);
}

void pcl_forget_lines(pcl_unit *unit) {
  LLVMStripModuleDebugInfo(unit->module);
  LLVMSetCurrentDebugLocation2(unit->job->builder, NULL);
}
