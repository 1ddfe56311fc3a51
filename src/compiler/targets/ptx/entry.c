#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/ptx/thread_ids.h"

enum { PTX_KERNEL_CONVENTION = 71 };

// Such a parameter is read in place, even where its address is taken.
static void pass_by_value(pcl_job *job, LLVMValueRef entry, unsigned index, uint64_t size) {
  static const char in_place[] = "nvvm.grid_constant";
  LLVMTypeRef type = LLVMArrayType2(LLVMInt8TypeInContext(job->context), size);
  LLVMAddAttributeAtIndex(entry, index + 1, LLVMCreateTypeAttribute(job->context, pcl_attribute_kind("byval"), type));
  LLVMAddAttributeAtIndex(entry, index + 1,
                          LLVMCreateStringAttribute(job->context, in_place, sizeof in_place - 1, "", 0));
  pcl_add_attribute(job, entry, index + 1, "align", sizeof(uint64_t));
  pcl_add_attributes(job, entry, index + 1, "noalias readonly");
}

static LLVMValueRef declare_entry(const pcl_unit *unit, const pcl_ptx_form *form) {
  pcl_job *job = unit->job;
  LLVMTypeRef pointer = LLVMPointerTypeInContext(job->context, 0);
  LLVMValueRef entry =
      LLVMAddFunction(unit->module, PCL_PTX_ENTRY,
                      LLVMFunctionType(LLVMVoidTypeInContext(job->context), (LLVMTypeRef[]){pointer, pointer}, 2, 0));
  LLVMSetFunctionCallConv(entry, PTX_KERNEL_CONVENTION);
  pcl_add_attributes(job, entry, LLVMAttributeFunctionIndex, "convergent nounwind");
  pass_by_value(job, entry, PCL_BLOCK_PARAMETER, unit->kernel->block_size);
  pass_by_value(job, entry, PCL_EXTRAS_PARAMETER, sizeof(pcl_ptx_extras));
  // This bounds the registers, so that no launch can need more than the card has.
  int threads = pcl_known_block_size(unit, form);
  if (!threads) threads = pcl_is_free_of_groups(unit) ? PCL_PTX_MAX_FREE_BLOCK : PCL_PTX_MAX_GROUP_SIZE;
  LLVMAddTargetDependentFunctionAttr(entry, "nvvm.maxntid", pcl_job_format(job, "%d", threads));
  // Otherwise the driver's compiler saves registers for the sake of more threads than there are.
  if (pcl_has_few_threads(unit, form)) LLVMAddTargetDependentFunctionAttr(entry, "nvvm.minctasm", "1");
  return entry;
}

static LLVMValueRef build_memory_argument(const pcl_unit *unit, unsigned index, LLVMValueRef block,
                                          LLVMValueRef shared) {
  pcl_job *job = unit->job;
  const pcl_memory_parameter *parameter = &unit->memory_parameters[index];
  if (!parameter->argument) return pcl_build_constant_offset(job, shared, (int64_t)parameter->scratch_offset);
  LLVMValueRef slot = pcl_build_constant_offset(job, block, parameter->argument->offset);
  const unsigned alignment = pcl_alignment_at(sizeof(uint64_t), parameter->argument->offset);
  if (parameter->argument->kind == PCL_ARGUMENT_BUFFER)
    return pcl_build_load(job, LLVMPointerTypeInContext(job->context, PCL_GLOBAL_SPACE), slot, alignment);
  uint64_t known = 0;
  LLVMValueRef offset = pcl_get_known(unit, parameter->argument->offset, sizeof known, &known)
                            ? pcl_i64(job, (int64_t)known)
                            : pcl_build_load(job, LLVMInt32TypeInContext(job->context), slot, alignment);
  return pcl_build_offset(job, pcl_build_constant_offset(job, shared, (int64_t)unit->scratch_size), offset);
}

// The passes take the printf buffer's address from just past the block, but the extras are a parameter of their own.
static void redirect_to_extras(const pcl_unit *unit) {
  pcl_job *job = unit->job;
  PCL_EACH(load, pcl_instructions_of(job, unit->function)) {
    if (!LLVMIsALoadInst(load)) continue;
    int64_t offset = -(int64_t)unit->kernel->block_size;
    LLVMValueRef base = pcl_strip_constant_offsets(job, unit->layout, pcl_address_of(load), &offset);
    if (base != LLVMGetParam(unit->function, PCL_BLOCK_PARAMETER) || offset < 0) continue;
    LLVMPositionBuilderBefore(job->builder, load);
    LLVMSetOperand(load, 0, pcl_build_constant_offset(job, LLVMGetParam(unit->function, PCL_EXTRAS_PARAMETER), offset));
  }
}

void pcl_make_ptx_entry(pcl_unit *unit, const pcl_ptx_form *form) {
  pcl_job *job = unit->job;
  redirect_to_extras(unit);
  LLVMValueRef shared = LLVMAddGlobalInAddressSpace(
      unit->module, LLVMArrayType2(LLVMInt8TypeInContext(job->context), 0), "local_memory", PCL_LOCAL_SPACE);
  LLVMSetAlignment(shared, (unsigned)unit->scratch_alignment);
  LLVMValueRef entry = declare_entry(unit, form), block = LLVMGetParam(entry, PCL_BLOCK_PARAMETER);
  LLVMPositionBuilderAtEnd(job->builder, LLVMAppendBasicBlockInContext(job->context, entry, ""));
  const unsigned count = LLVMCountParams(unit->function);
  LLVMValueRef *arguments = PCL_NEW(job, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++) {
    if (i >= PCL_FIRST_MEMORY_PARAMETER) {
      arguments[i] = build_memory_argument(unit, i, block, shared);
    } else {
      arguments[i] = i <= PCL_EXTRAS_PARAMETER ? LLVMGetParam(entry, i) : LLVMConstNull(LLVMTypeOf(block));
    }
  }
  pcl_build_call(job, unit->function, arguments, count);
  LLVMBuildRetVoid(job->builder);
  LLVMSetLinkage(unit->function, LLVMInternalLinkage);
  unit->function = entry;
  pcl_run_passes(unit, NULL, "always-inline,globaldce");
}
