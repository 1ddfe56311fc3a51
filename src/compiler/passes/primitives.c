#include "src/compiler/passes/primitives.h"

#include <string.h>

#include "src/compiler/support/pointers.h"

// The kind and the dimension follow as a digit each.
static const char id_prefix[] = "pcl.id.";
enum { ID_PREFIX_LENGTH = sizeof id_prefix - 1 };
static const char *const barrier_names[] = {
    [PCL_GROUP_BARRIER] = "pcl.barrier", [PCL_YIELD] = "pcl.yield", [PCL_SUB_GROUP_BARRIER] = "pcl.lane_barrier"};
static const uint64_t small_id_limit = UINT64_C(1) << 31;

pcl_id pcl_id_of(LLVMValueRef value) {
  const char *name = pcl_callee_name(value);
  if (strncmp(name, id_prefix, ID_PREFIX_LENGTH) != 0) return (pcl_id){0};
  return (pcl_id){(pcl_id_kind)(name[ID_PREFIX_LENGTH] - '0'), name[ID_PREFIX_LENGTH + 1] - '0'};
}

static uint64_t known_field_or(const pcl_unit *unit, size_t offset, int dimension, uint64_t otherwise) {
  pcl_get_known(unit, offset + (sizeof otherwise * (size_t)dimension), sizeof otherwise, &otherwise);
  return otherwise;
}

static bool is_unused(const pcl_unit *unit, int dimension) {
  return known_field_or(unit, offsetof(pcl_launch_header, global_size), dimension, 0) == 1;
}

static uint64_t local_size_limit(const pcl_unit *unit, int dimension) {
  return known_field_or(unit, offsetof(pcl_launch_header, local_size), dimension, PCL_MAX_WORK_GROUP_SIZE);
}

// A number above every value of the id, or 0 if none is known.
static uint64_t id_limit(const pcl_unit *unit, pcl_id id) {
  const uint64_t any = unit->variant->facts & PCL_FACT_SMALL_IDS ? small_id_limit : 0;
  switch (id.kind) {
    case PCL_GLOBAL_ID: {
      const uint64_t size = known_field_or(unit, offsetof(pcl_launch_header, global_size), id.dimension, any);
      const uint64_t offset = known_field_or(unit, offsetof(pcl_launch_header, global_offset), id.dimension, any);
      return any && size + offset < any ? size + offset : any;
    }
    case PCL_GROUP_ID: return known_field_or(unit, offsetof(pcl_launch_header, group_count), id.dimension, any);
    case PCL_LOCAL_ID:
      if (unit->is_flat) return id.dimension ? 1 : pcl_max_group_items(unit);
      return local_size_limit(unit, id.dimension);
    case PCL_SUB_GROUP_LANE_ID: return PCL_SUB_GROUP_SIZE;
    default: return PCL_MAX_WORK_GROUP_SIZE;
  }
}

LLVMValueRef pcl_build_id(pcl_unit *unit, pcl_id id) {
  pcl_job *job = unit->job;
  const uint64_t limit = id_limit(unit, id);
  if (limit == 1) return pcl_size_constant(job, 0);
  char name[ID_PREFIX_LENGTH + 3] = {[ID_PREFIX_LENGTH] = (char)('0' + id.kind), (char)('0' + id.dimension)};
  memcpy(name, id_prefix, ID_PREFIX_LENGTH);
  // Given a 64-bit id, LLVM would widen the kernel's 32-bit arithmetic on it, which halves what a register holds.
  const unsigned bits = limit && limit <= small_id_limit ? 32 : pcl_size_bits(job);
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, name);
  if (!function) {
    function =
        LLVMAddFunction(unit->module, name, LLVMFunctionType(LLVMIntTypeInContext(job->context, bits), NULL, 0, 0));
    pcl_add_attributes(job, function, LLVMAttributeFunctionIndex, "memory nounwind nosync willreturn speculatable");
    pcl_add_attributes(job, function, LLVMAttributeReturnIndex, "noundef");
    if (limit) {
      LLVMAddAttributeAtIndex(
          function, LLVMAttributeReturnIndex,
          LLVMCreateConstantRangeAttribute(job->context, pcl_attribute_kind("range"), bits, &(uint64_t){0}, &limit));
    }
  }
  return LLVMBuildZExtOrBitCast(job->builder, pcl_build_call(job, function, NULL, 0), pcl_size_type(job), "");
}

LLVMValueRef pcl_build_header_field(pcl_unit *unit, LLVMValueRef block, size_t offset, int dimension) {
  pcl_job *job = unit->job;
  uint64_t value = 0;
  const size_t at = offset + (sizeof value * (size_t)dimension);
  if (pcl_get_known(unit, at, sizeof value, &value)) return pcl_size_constant(job, (int64_t)value);
  if (offset == offsetof(pcl_launch_header, group_count) && is_unused(unit, dimension))
    return pcl_size_constant(job, 1);
  LLVMValueRef load =
      pcl_build_load(job, pcl_size_type(job), pcl_build_constant_offset(job, block, (int64_t)at), sizeof value);
  if (unit->variant->facts & PCL_FACT_SMALL_IDS) {
    const bool may_be_zero = offset == offsetof(pcl_launch_header, global_offset);
    LLVMMetadataRef range[] = {LLVMValueAsMetadata(pcl_size_constant(job, !may_be_zero)),
                               LLVMValueAsMetadata(pcl_size_constant(job, (int64_t)small_id_limit + 1))};
    pcl_set_metadata(job, load, "range", range, PCL_COUNT_OF(range));
  }
  return load;
}

LLVMValueRef pcl_build_group_origin(pcl_unit *unit, LLVMValueRef block, LLVMValueRef group_id, int dimension) {
  LLVMBuilderRef b = unit->job->builder;
  LLVMValueRef before = LLVMBuildMul(b, group_id, PCL_BUILD_HEADER_FIELD(unit, block, local_size, dimension), "");
  return LLVMBuildAdd(b, PCL_BUILD_HEADER_FIELD(unit, block, global_offset, dimension), before, "");
}

LLVMValueRef pcl_build_group_size(pcl_unit *unit, LLVMValueRef block, LLVMValueRef group_id, int dimension) {
  LLVMBuilderRef b = unit->job->builder;
  if (is_unused(unit, dimension)) return pcl_size_constant(unit->job, 1);
  LLVMValueRef size = PCL_BUILD_HEADER_FIELD(unit, block, local_size, dimension);
  if (unit->variant->facts & PCL_FACT_UNIFORM_GROUPS) return size;
  LLVMValueRef left = LLVMBuildSub(b, PCL_BUILD_HEADER_FIELD(unit, block, global_size, dimension),
                                   LLVMBuildMul(b, group_id, size, ""), "");
  return pcl_build_binary_intrinsic(unit->job, "llvm.umin", size, left);
}

LLVMValueRef pcl_build_item_index(pcl_unit *unit, LLVMValueRef block) {
  LLVMBuilderRef b = unit->job->builder;
  LLVMValueRef index = pcl_build_id(unit, (pcl_id){PCL_LOCAL_ID, 2});
  for (int dimension = 1; dimension >= 0; dimension--) {
    index = LLVMBuildNSWMul(b, index, PCL_BUILD_HEADER_FIELD(unit, block, local_size, dimension), "");
    index = LLVMBuildNSWAdd(b, index, pcl_build_id(unit, (pcl_id){PCL_LOCAL_ID, dimension}), "");
  }
  return index;
}

uint64_t pcl_max_group_items(const pcl_unit *unit) {
  uint64_t items = 1;
  for (int dimension = 0; dimension < 3; dimension++) items *= local_size_limit(unit, dimension);
  return pcl_min(items, unit->target->max_group_size ? unit->target->max_group_size : PCL_MAX_WORK_GROUP_SIZE);
}

bool pcl_is_barrier_of(LLVMValueRef value, pcl_barrier_kind kind) { return pcl_calls(value, barrier_names[kind]); }

bool pcl_is_barrier(LLVMValueRef value) {
  return pcl_is_barrier_of(value, PCL_GROUP_BARRIER) || pcl_is_barrier_of(value, PCL_YIELD);
}

void pcl_build_barrier(pcl_unit *unit, pcl_barrier_kind kind) {
  pcl_job *job = unit->job;
  LLVMValueRef barrier = LLVMGetNamedFunction(unit->module, barrier_names[kind]);
  if (!barrier) {
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(job->context), NULL, 0, true);
    barrier = LLVMAddFunction(unit->module, barrier_names[kind], type);
    pcl_add_attributes(job, barrier, LLVMAttributeFunctionIndex, "convergent nounwind willreturn nomerge");
  }
  // Other work-items change memory here. LLVM believes that of a noalias pointer only if the call is given it.
  const unsigned count = LLVMCountParams(unit->function);
  LLVMValueRef *parameters = PCL_NEW(job, LLVMValueRef, count);
  LLVMGetParams(unit->function, parameters);
  pcl_build_call(job, barrier, parameters + PCL_FIRST_MEMORY_PARAMETER, count - PCL_FIRST_MEMORY_PARAMETER);
}

bool pcl_is_invariant_load(pcl_unit *unit, LLVMValueRef value) {
  if (!LLVMIsALoadInst(value)) return false;
  int64_t offset = 0;
  LLVMValueRef base = pcl_strip_constant_offsets(unit->job, unit->layout, pcl_address_of(value), &offset);
  if (!LLVMIsAArgument(base)) return false;
  LLVMValueRef function = LLVMGetParamParent(base);
  return base == LLVMGetParam(function, PCL_SHARED_IN_PARAMETER) ||
         (base == LLVMGetParam(function, PCL_BLOCK_PARAMETER) && (uint64_t)offset < unit->kernel->block_size);
}
