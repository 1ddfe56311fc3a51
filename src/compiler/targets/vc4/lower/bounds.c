// The GPU has no MMU, so each access is confined to the buffer or area that its pointer comes from.
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/vc4/lower/flattener.h"
#include "src/compiler/vectorize/group_loops.h"

typedef struct search {
  pcl_flattener *f;
  LLVMValueRef address;
  pcl_map seen;
  pcl_bounds found;
} search;

static void offer(search *s, pcl_bounds bounds) {
  LLVMBuilderRef b = s->f->b;
  if (s->found.start) {
    LLVMValueRef is_inside =
        LLVMBuildICmp(b, LLVMIntULT, LLVMBuildSub(b, s->address, bounds.start, ""), bounds.size, "");
    bounds.start = LLVMBuildSelect(b, is_inside, bounds.start, s->found.start, "");
    bounds.size = LLVMBuildSelect(b, is_inside, bounds.size, s->found.size, "");
    if (s->found.stability < bounds.stability) bounds.stability = s->found.stability;
  }
  s->found = bounds;
}

static LLVMValueRef build_sum(const pcl_flattener *f, LLVMValueRef address, uint64_t offset) {
  return LLVMBuildAdd(f->b, address, pcl_i32(f->job, (int64_t)offset), "");
}

static pcl_stability stability_of_span(const pcl_unit *unit, uint32_t span) {
  if (span >= unit->kernel->argument_count) return PCL_UNSTABLE;
  const pcl_memory_parameter *parameter = unit->memory_parameters;
  while (parameter->argument != &unit->kernel->arguments[span]) parameter++;
  return parameter->stability;
}

static void offer_span(search *s, uint32_t span) {
  const pcl_flattener *f = s->f;
  LLVMValueRef fields[2];
  for (int i = 0; i < 2; i++) {
    const uint64_t offset = pcl_vc4_span_offset(f->unit->kernel, span) + ((uint64_t)i * sizeof(uint64_t));
    fields[i] = PCL_QPU_PRIMITIVE(f->job, PCL_QPU_FETCH, build_sum(f, PCL_QPU_UNIFORM_OF(f, block), offset));
  }
  offer(s, (pcl_bounds){fields[0], fields[1], stability_of_span(f->unit, span)});
}

static void offer_constants(search *s, uint64_t offset, uint64_t size) {
  const pcl_flattener *f = s->f;
  offer(s, (pcl_bounds){build_sum(f, PCL_QPU_UNIFORM_OF(f, code), offset), pcl_i32(f->job, (int64_t)pcl_max(size, 1)),
                        PCL_NEVER_WRITTEN});
}

static void offer_parameter(search *s, unsigned parameter) {
  const pcl_flattener *f = s->f;
  pcl_bounds bounds = {PCL_QPU_UNIFORM_OF(f, local_memory), PCL_QPU_UNIFORM_OF(f, local_memory_size), PCL_UNSTABLE};
  if (parameter == PCL_ENTRY_BLOCK)
    bounds =
        (pcl_bounds){PCL_QPU_UNIFORM_OF(f, block), pcl_i32(f->job, f->unit->kernel->block_size), PCL_NEVER_WRITTEN};
  if (parameter == PCL_ENTRY_SCRATCH)
    bounds =
        (pcl_bounds){PCL_QPU_UNIFORM_OF(f, scratch), pcl_i32(f->job, (int64_t)f->unit->scratch_size), PCL_UNSTABLE};
  offer(s, bounds);
}

static void offer_whole_space(search *s, unsigned space) {
  const pcl_kernel_info *kernel = s->f->unit->kernel;
  const bool is_generic = space == PCL_GENERIC_SPACE;
  if (is_generic || space == PCL_PRIVATE_SPACE || space == PCL_LOCAL_SPACE) offer_parameter(s, PCL_ENTRY_SCRATCH);
  if (is_generic || space == PCL_LOCAL_SPACE) offer_parameter(s, PCL_ENTRY_LOCAL_MEMORY);
  if (space == PCL_PRIVATE_SPACE || space == PCL_LOCAL_SPACE) return;
  offer_constants(s, 0, s->f->image->variables_end);
  for (uint32_t i = 0; i < kernel->argument_count + PCL_VC4_EXTRA_SPANS; i++) {
    if (i >= kernel->argument_count || kernel->arguments[i].kind == PCL_ARGUMENT_BUFFER) offer_span(s, i);
  }
}

// Returns false unless `load` reads the address of a span from the launch block.
static bool offer_loaded(search *s, LLVMValueRef load) {
  const pcl_unit *unit = s->f->unit;
  const pcl_kernel_info *kernel = unit->kernel;
  int64_t offset = 0;
  if (pcl_strip_constant_offsets(unit->job, unit->layout, pcl_address_of(load), &offset) !=
      LLVMGetParam(s->f->entry, PCL_ENTRY_BLOCK))
    return false;
  uint32_t span = 0;
  while (span < kernel->argument_count &&
         (kernel->arguments[span].offset != offset || kernel->arguments[span].kind != PCL_ARGUMENT_BUFFER))
    span++;
  if (offset == (int64_t)pcl_vc4_span_offset(kernel, span + PCL_VC4_PRINTF_SPAN)) {
    span += PCL_VC4_PRINTF_SPAN;
  } else if (span == kernel->argument_count && offset != offsetof(pcl_launch_header, variables)) {
    return false;
  }
  offer_span(s, span);
  return true;
}

// Returns false if the pointer may come from anywhere.
static bool offer_origins(search *s, LLVMValueRef pointer) {
  const pcl_flattener *f = s->f;
  if (pcl_map_get(&s->seen, pointer) || LLVMIsUndef(pointer) || LLVMIsNull(pointer)) return true;
  pcl_map_put(f->job, &s->seen, pointer, pointer);
  if (LLVMIsAArgument(pointer)) {
    offer_parameter(s, pcl_parameter_index(pointer));
    return true;
  }
  if (LLVMIsAGlobalVariable(pointer)) {
    offer_constants(s, pcl_qpu_offset_of_variable(f->image, pointer),
                    LLVMABISizeOfType(f->unit->layout, LLVMGlobalGetValueType(pointer)));
    return true;
  }
  if (LLVMIsALoadInst(pointer)) return offer_loaded(s, pointer);
  if (LLVMIsACallInst(pointer)) return false;
  bool has_origin = false;
  for (int i = 0; i < LLVMGetNumOperands(pointer); i++) {
    LLVMValueRef operand = LLVMGetOperand(pointer, (unsigned)i);
    if (!pcl_is_pointer(pcl_element_type(LLVMTypeOf(operand)))) continue;
    if (!offer_origins(s, operand)) return false;
    has_origin = true;
  }
  return has_origin;
}

pcl_bounds pcl_find_bounds(pcl_flattener *f, LLVMValueRef pointer, LLVMValueRef address) {
  search s = {f, address, {0}, {0}};
  if (offer_origins(&s, pointer) && s.found.start) return s.found;
  s.found = (pcl_bounds){0};
  offer_whole_space(&s, pcl_space_of(pointer));
  return s.found;
}
