#include "src/compiler/support/flow.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/ptx/steps.h"

static const char read_only[] = PCL_READ_ONLY_METADATA;

// The image whose texels `root` points to, or NULL.
static const pcl_argument_info *image_at(const pcl_unit *unit, LLVMValueRef root) {
  LLVMValueRef load = LLVMIsAIntToPtrInst(root) ? LLVMGetOperand(root, 0) : root;
  if (!LLVMIsALoadInst(load)) return NULL;
  int64_t offset = 0;
  LLVMValueRef base = pcl_strip_constant_offsets(unit->job, unit->layout, pcl_address_of(load), &offset);
  if (base != LLVMGetParam(unit->function, PCL_BLOCK_PARAMETER)) return NULL;
  for (uint32_t i = 0; i < unit->kernel->argument_count; i++) {
    const pcl_argument_info *argument = &unit->kernel->arguments[i];
    if (argument->kind == PCL_ARGUMENT_IMAGE && argument->offset == offset) return argument;
  }
  return NULL;
}

// The builtins allow for images in the application's memory, but a card's copy is aligned.
static void align_images(pcl_unit *unit) {
  pcl_job *job = unit->job;
  PCL_EACH(inst, pcl_instructions_of(job, unit->function)) {
    if (!LLVMIsAIntToPtrInst(inst) || !image_at(unit, inst)) continue;
    LLVMPositionBuilderBefore(job->builder, inst);
    LLVMValueRef data =
        pcl_build_load(job, LLVMTypeOf(inst), pcl_address_of(LLVMGetOperand(inst, 0)), sizeof(uint32_t));
    pcl_set_metadata(job, data, "align", (LLVMMetadataRef[]){LLVMValueAsMetadata(pcl_i64(job, PCL_MAX_ALIGNMENT))}, 1);
    pcl_replace_instruction(inst, data);
  }
}

static bool is_read_only(const pcl_unit *unit, LLVMValueRef root) {
  if (!LLVMIsAArgument(root)) {
    const pcl_argument_info *image = image_at(unit, root);
    return image && !image->may_be_written && (unit->variant->facts & PCL_FACT_DISJOINT_BUFFERS);
  }
  const unsigned index = pcl_parameter_index(root);
  const pcl_argument_info *argument = unit->memory_parameters[index].argument;
  return argument && argument->kind == PCL_ARGUMENT_BUFFER && !argument->may_be_written &&
         pcl_has_attribute(unit->function, index + 1, "noalias");
}

void pcl_describe_memory(pcl_unit *unit) {
  align_images(unit);
  PCL_EACH(inst, pcl_instructions_of(unit->job, unit->function)) {
    if (LLVMIsALoadInst(inst) && !LLVMGetVolatile(inst) && LLVMGetOrdering(inst) == LLVMAtomicOrderingNotAtomic &&
        is_read_only(unit, pcl_root_of(pcl_address_of(inst))))
      pcl_set_metadata(unit->job, inst, read_only, NULL, 0);
  }
}

// The driver's compiler may move a read-only load anywhere, also to before the wait, so there can be none. They are
// worth more where they can pass the stores of an unrolled loop.
bool pcl_await_predecessor(pcl_unit *unit) {
  pcl_job *job = unit->job;
  const pcl_flow flow = pcl_analyse_flow(job, unit->function);
  bool reads_only = false, stores_in_loop = false;
  for (int n = 0; n < flow.count; n++) {
    PCL_EACH_INSTRUCTION(inst, flow.nodes[n].block) {
      const bool is_in_loop = flow.nodes[n].loop != PCL_NO_NODE;
      reads_only |= is_in_loop && pcl_has_metadata(job, inst, read_only);
      stores_in_loop |= is_in_loop && pcl_address_of(inst) && !LLVMIsALoadInst(inst) &&
                        pcl_space_of(pcl_address_of(inst)) == PCL_GLOBAL_SPACE;
    }
  }
  if (reads_only && stores_in_loop) return false;
  const pcl_values instructions = pcl_instructions_of(job, unit->function);
  PCL_EACH(inst, instructions) LLVMSetMetadata(inst, pcl_metadata_kind(job, read_only), NULL);
  LLVMPositionBuilderBefore(job->builder, instructions.items[0]);
  pcl_build_intrinsic(job, "llvm.nvvm.griddepcontrol.wait", NULL, 0, NULL, 0);
  return true;
}
