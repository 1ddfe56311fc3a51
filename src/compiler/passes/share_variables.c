// Program-scope variables live in memory that the launch header points to. A kernel of our making initialises it.
#include "src/compiler/passes/passes.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/support/properties.h"
#include "src/compiler/support/variables.h"

static void build_initial_value(pcl_job *job, LLVMModuleRef program, LLVMValueRef address, LLVMValueRef value) {
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(program);
  LLVMTypeRef type = LLVMTypeOf(value);
  if (LLVMIsNull(value) || LLVMIsUndef(value)) return;
  const bool is_aggregate = LLVMGetTypeKind(type) == LLVMArrayTypeKind || pcl_is_struct(type);
  if (!is_aggregate) {
    pcl_build_store(job, value, address, 1);
  } else if (pcl_holds_address(value)) {
    for (int i = 0; i < LLVMGetNumOperands(value); i++) {
      LLVMValueRef indices[] = {pcl_i32(job, 0), pcl_i32(job, i)};
      build_initial_value(job, program, LLVMConstGEP2(type, address, indices, 2), LLVMGetOperand(value, (unsigned)i));
    }
  } else {
    LLVMValueRef image = LLVMAddGlobalInAddressSpace(program, type, "", PCL_CONSTANT_SPACE);
    LLVMSetInitializer(image, value);
    LLVMSetGlobalConstant(image, true);
    LLVMBuildMemCpy(job->builder, address, 1, image, 1, pcl_i64(job, (int64_t)LLVMABISizeOfType(layout, type)));
  }
}

static void build_initialiser(pcl_job *job, LLVMModuleRef program, const char *name, pcl_values variables) {
  LLVMValueRef kernel =
      LLVMAddFunction(program, name, LLVMFunctionType(LLVMVoidTypeInContext(job->context), NULL, 0, 0));
  LLVMAddTargetDependentFunctionAttr(kernel, PCL_UNOPTIMISED_ATTRIBUTE, "");
  LLVMPositionBuilderAtEnd(job->builder, LLVMAppendBasicBlockInContext(job->context, kernel, ""));
  PCL_EACH(variable, variables) build_initial_value(job, program, variable, LLVMGetInitializer(variable));
  LLVMBuildRetVoid(job->builder);
}

static const char offset_kind[] = "pcl.offset";

void pcl_share_variables(pcl_unit *unit, LLVMModuleRef program) {
  pcl_job *job = unit->job;
  const pcl_shared_variables shared = pcl_lay_out_variables(job, program);
  if (unit->kernel->initialises_variables) build_initialiser(job, program, unit->kernel->name, shared.variables);
  for (size_t i = 0; i < shared.variables.count; i++) {
    LLVMValueRef variable = shared.variables.items[i];
    LLVMMetadataRef offset = LLVMValueAsMetadata(pcl_size_constant(job, (int64_t)shared.offsets[i]));
    LLVMGlobalSetMetadata(variable, pcl_metadata_kind(job, offset_kind),
                          LLVMMDNodeInContext2(job->context, &offset, 1));
    LLVMSetInitializer(variable, LLVMConstNull(LLVMGlobalGetValueType(variable)));
    LLVMSetGlobalConstant(variable, false);
  }
}

LLVMValueRef pcl_build_variable_address(pcl_unit *unit, LLVMValueRef variable) {
  pcl_job *job = unit->job;
  LLVMValueRef node = pcl_attached_metadata(job, variable, offset_kind);
  if (!node) return NULL;
  LLVMValueRef offset = LLVMGetOperand(node, 0);
  LLVMValueRef field = pcl_build_constant_offset(job, LLVMGetParam(unit->function, PCL_BLOCK_PARAMETER),
                                                 offsetof(pcl_launch_header, variables));
  return pcl_build_offset(job, pcl_build_load(job, LLVMTypeOf(variable), field, sizeof(uint64_t)), offset);
}
