#include "src/compiler/targets/ptx/thread_ids.h"

#include "src/compiler/passes/primitives.h"

// One work-item's ids in the making. Ranges below 2^31 are computed in 32 bits.
typedef struct item_view {
  pcl_unit *unit;
  const pcl_ptx_form *form;
  LLVMBuilderRef b;
  LLVMTypeRef type;
  int place[3], group;  // within the thread
} item_view;

uint64_t pcl_known_field(const pcl_unit *unit, size_t offset, int dimension) {
  uint64_t value = 0;
  pcl_get_known(unit, offset + sizeof value * (size_t)dimension, sizeof value, &value);
  return value;
}

int pcl_known_block_size(const pcl_unit *unit, const pcl_ptx_form *form) {
  if (pcl_is_free_of_groups(unit)) return 0;
  uint64_t items = 1;
  for (int d = 0; d < 3; d++) items *= PCL_KNOWN_FIELD(unit, local_size, d);
  return (int)items / (form->items[0] * form->items[1]);
}

LLVMValueRef pcl_build_special_register(pcl_job *job, const char *name) {
  return pcl_build_intrinsic(job, pcl_job_format(job, "llvm.nvvm.read.ptx.sreg.%s", name), NULL, 0, NULL, 0);
}

static LLVMValueRef build_extra(const pcl_unit *unit, LLVMTypeRef type, size_t offset) {
  LLVMValueRef extras = LLVMGetParam(unit->function, PCL_EXTRAS_PARAMETER);
  return pcl_build_load(unit->job, type, pcl_build_constant_offset(unit->job, extras, (int64_t)offset),
                        LLVMGetIntTypeWidth(type) / 8);
}

LLVMValueRef pcl_build_hidden(const pcl_unit *unit, LLVMValueRef value) {
  LLVMBuilderRef b = unit->job->builder;
  LLVMTypeRef word = LLVMInt32TypeInContext(unit->job->context);
  LLVMValueRef zero = build_extra(unit, word, offsetof(pcl_ptx_extras, zero));
  return LLVMBuildBitCast(b, LLVMBuildOr(b, LLVMBuildBitCast(b, value, word, ""), zero, ""), LLVMTypeOf(value), "");
}

static LLVMValueRef fit(const item_view *v, LLVMValueRef value) {
  return LLVMBuildIntCast2(v->b, value, v->type, false, "");
}

static LLVMValueRef number(const item_view *v, int64_t value) { return pcl_integer(v->type, value); }

static LLVMValueRef build_register(const item_view *v, const char *name, int dimension, uint64_t limit) {
  pcl_job *job = v->unit->job;
  if (limit == 1) return number(v, 0);
  LLVMValueRef value = pcl_build_special_register(job, pcl_job_format(job, "%s.%c", name, 'x' + dimension));
  if (limit && limit < INT32_MAX) {
    LLVMAddCallSiteAttribute(
        value, LLVMAttributeReturnIndex,
        LLVMCreateConstantRangeAttribute(job->context, pcl_attribute_kind("range"), 32, &(uint64_t){0}, &limit));
  }
  return fit(v, value);
}

#define BUILD_FIELD(v, field, dimension) \
  fit((v), PCL_BUILD_HEADER_FIELD((v)->unit, LLVMGetParam((v)->unit->function, PCL_BLOCK_PARAMETER), field, dimension))

// a * b + c. Ids never wrap; with `is_small`, they do not as signed numbers either.
static LLVMValueRef build_mad(const item_view *v, LLVMValueRef a, LLVMValueRef b, LLVMValueRef c, bool is_small) {
  LLVMValueRef product = LLVMBuildNUWMul(v->b, a, b, "");
  LLVMValueRef sum = LLVMBuildNUWAdd(v->b, product, c, "");
  if (is_small && LLVMIsAInstruction(product)) LLVMSetNSW(product, true);
  if (is_small && LLVMIsAInstruction(sum)) LLVMSetNSW(sum, true);
  return sum;
}

static bool has_small_ids(const pcl_unit *unit) { return unit->variant->facts & PCL_FACT_SMALL_IDS; }

static int items_along(const pcl_ptx_form *form, int dimension) { return dimension < 2 ? form->items[dimension] : 1; }

// `most` is a bound on the number of blocks, or zero.
static LLVMValueRef build_block_id(const item_view *v, int dimension, uint64_t most) {
  LLVMValueRef id = build_register(v, "ctaid", dimension, most);
  const bool takes_one_grid = dimension ? most && most <= PCL_PTX_MAX_BLOCKS : has_small_ids(v->unit);
  if (takes_one_grid) return id;
  const size_t offset = offsetof(pcl_ptx_extras, first_block) + sizeof(uint64_t) * (size_t)dimension;
  return LLVMBuildNUWAdd(v->b, id, build_extra(v->unit, v->type, offset), "");
}

// Kernels that are free of groups. Threads past the range have ids too, which may pass 2^31.

static LLVMValueRef build_free_position(const item_view *v, int dimension, bool is_inside) {
  const uint64_t size = PCL_KNOWN_FIELD(v->unit, global_size, dimension);
  if (size == 1) return number(v, v->place[dimension]);
  const bool is_small = is_inside && has_small_ids(v->unit);
  LLVMValueRef thread = build_mad(v, build_block_id(v, dimension, size), build_register(v, "ntid", dimension, 0),
                                  build_register(v, "tid", dimension, 0), is_small);
  return build_mad(v, thread, number(v, items_along(v->form, dimension)), number(v, v->place[dimension]), is_small);
}

static LLVMValueRef build_is_in_range(const item_view *v) {
  LLVMValueRef is_inside = LLVMConstAllOnes(LLVMInt1TypeInContext(v->unit->job->context));
  for (int d = 0; d < 3; d++) {
    LLVMValueRef position = build_free_position(v, d, false);
    LLVMValueRef is_below = LLVMBuildICmp(v->b, LLVMIntULT, position, BUILD_FIELD(v, global_size, d), "");
    is_inside = LLVMBuildAnd(v->b, is_inside, is_below, "");
  }
  return is_inside;
}

// Kernels with groups.

static LLVMValueRef build_group_id(const item_view *v, int dimension) {
  const int groups = dimension ? 1 : v->form->groups;
  LLVMValueRef block =
      build_block_id(v, dimension, PCL_KNOWN_FIELD(v->unit, group_count, dimension) / (uint64_t)groups);
  return build_mad(v, block, number(v, groups), number(v, dimension ? 0 : v->group), has_small_ids(v->unit));
}

// The threads along a dimension of the group.
static LLVMValueRef build_extent(const item_view *v, int dimension) {
  LLVMValueRef block = LLVMGetParam(v->unit->function, PCL_BLOCK_PARAMETER);
  LLVMValueRef group = LLVMBuildZExtOrBitCast(v->b, build_group_id(v, dimension), pcl_size_type(v->unit->job), "");
  LLVMValueRef items = fit(v, pcl_build_group_size(v->unit, block, group, dimension));
  return LLVMBuildUDiv(v->b, items, number(v, items_along(v->form, dimension)), "");
}

static LLVMValueRef build_thread_index(const item_view *v) {
  return build_register(v, "tid", 0, (uint64_t)pcl_known_block_size(v->unit, v->form));
}

static LLVMValueRef build_local_id(const item_view *v, int dimension) {
  LLVMValueRef thread = build_thread_index(v);
  if (v->unit->is_flat) return dimension ? number(v, 0) : thread;
  for (int d = 0; d < dimension; d++) thread = LLVMBuildUDiv(v->b, thread, build_extent(v, d), "");
  LLVMValueRef extent = build_extent(v, dimension), place = number(v, v->place[dimension]);
  thread = LLVMBuildURem(v->b, thread, extent, "");
  return v->form->is_strided ? build_mad(v, place, extent, thread, true)
                             : build_mad(v, thread, number(v, items_along(v->form, dimension)), place, true);
}

// A group at a ragged edge leaves its last threads idle.
static LLVMValueRef build_is_in_group(const item_view *v) {
  if (v->unit->variant->facts & PCL_FACT_UNIFORM_GROUPS)
    return LLVMConstAllOnes(LLVMInt1TypeInContext(v->unit->job->context));
  LLVMValueRef threads = number(v, 1);
  for (int d = 0; d < 3; d++) threads = LLVMBuildMul(v->b, threads, build_extent(v, d), "");
  return LLVMBuildICmp(v->b, LLVMIntULT, build_thread_index(v), threads, "");
}

static LLVMValueRef build_id(const item_view *v, pcl_id id) {
  const int d = id.dimension;
  if (id.kind == PCL_GROUP_ID) return build_group_id(v, d);
  if (id.kind == PCL_LOCAL_ID) return build_local_id(v, d);
  const bool is_small = has_small_ids(v->unit);
  LLVMValueRef position =
      pcl_is_free_of_groups(v->unit)
          ? build_free_position(v, d, true)
          : build_mad(v, build_group_id(v, d), BUILD_FIELD(v, local_size, d), build_local_id(v, d), is_small);
  return build_mad(v, position, number(v, 1), BUILD_FIELD(v, global_offset, d), is_small);
}

// Each group of a block has its own share of local memory.
static LLVMValueRef build_parameter(const item_view *v, LLVMValueRef original) {
  pcl_job *job = v->unit->job;
  LLVMValueRef own = LLVMGetParam(v->unit->function, pcl_parameter_index(original));
  if (!v->group) return LLVMBuildPointerCast(v->b, own, LLVMTypeOf(original), "");
  LLVMValueRef share =
      build_extra(v->unit, LLVMInt32TypeInContext(job->context), offsetof(pcl_ptx_extras, group_memory));
  // The mask changes nothing, but shows the alignment.
  share = LLVMBuildAnd(v->b, share, pcl_i32(job, UINT16_MAX & -PCL_MAX_ALIGNMENT), "");
  return pcl_build_offset(job, own, LLVMBuildNSWMul(v->b, share, pcl_i32(job, v->group), ""));
}

bool pcl_is_source(LLVMValueRef value) {
  return LLVMIsAArgument(value) || pcl_id_of(value).kind || pcl_calls(value, PCL_IS_INSIDE_PRIMITIVE);
}

unsigned pcl_source_variation(const pcl_unit *unit, const pcl_ptx_form *form, LLVMValueRef source) {
  const unsigned along[3] = {(unsigned)form->items[0] - 1, (unsigned)((form->items[1] - 1) * form->items[0])};
  const unsigned groups = (unsigned)((form->groups - 1) * form->items[0] * form->items[1]);
  if (LLVMIsAArgument(source)) return LLVMGetPointerAddressSpace(LLVMTypeOf(source)) == PCL_LOCAL_SPACE ? groups : 0;
  const pcl_id id = pcl_id_of(source);
  if (id.kind)
    return (id.kind == PCL_GROUP_ID ? 0 : along[id.dimension]) | (id.kind == PCL_LOCAL_ID || id.dimension ? 0 : groups);
  unsigned ragged = 0;
  for (int d = 0; d < 2 && pcl_is_free_of_groups(unit); d++) {
    const uint64_t size = PCL_KNOWN_FIELD(unit, global_size, d);
    if (!size || size % (uint64_t)form->items[d]) ragged |= along[d];
  }
  return ragged;
}

LLVMValueRef pcl_build_source_for(pcl_unit *unit, const pcl_ptx_form *form, LLVMValueRef source, int item) {
  const item_view v = {.unit = unit,
                       .form = form,
                       .b = unit->job->builder,
                       .type = LLVMIntTypeInContext(unit->job->context, has_small_ids(unit) ? 32 : 64),
                       .place = {item % form->items[0], item / form->items[0] % form->items[1]},
                       .group = item / (form->items[0] * form->items[1])};
  if (LLVMIsAArgument(source)) return build_parameter(&v, source);
  const pcl_id id = pcl_id_of(source);
  if (id.kind) return LLVMBuildIntCast2(v.b, build_id(&v, id), LLVMTypeOf(source), false, "");
  return pcl_is_free_of_groups(unit) ? build_is_in_range(&v) : build_is_in_group(&v);
}

void pcl_guard_range(pcl_unit *unit) {
  pcl_job *job = unit->job;
  LLVMBuilderRef b = job->builder;
  LLVMBasicBlockRef body = LLVMGetEntryBasicBlock(unit->function);
  LLVMBasicBlockRef start = LLVMInsertBasicBlockInContext(job->context, body, "");
  LLVMPositionBuilderAtEnd(b, start);
  LLVMBasicBlockRef outside = pcl_append_block(job, "outside");
  LLVMTypeRef type = LLVMFunctionType(LLVMInt1TypeInContext(job->context), NULL, 0, false);
  LLVMValueRef is_inside = pcl_build_call(job, LLVMAddFunction(unit->module, PCL_IS_INSIDE_PRIMITIVE, type), NULL, 0);
  pcl_build_likely_branch(job, is_inside, body, outside);
  LLVMPositionBuilderAtEnd(b, outside);
  LLVMBuildRetVoid(b);
}
