#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/register_access.h"
#include "src/compiler/vectorize/shuffles.h"

enum { QUAD = 4, PAGE_SIZE = 4096 };

LLVMValueRef pcl_idle_address(pcl_widener *w, LLVMTypeRef type) {
  return LLVMBuildPointerCast(w->b, w->site->parameters[PCL_SCRATCH_PARAMETER], type, "");
}

LLVMValueRef pcl_build_within_page(pcl_widener *w, LLVMValueRef start, int64_t size) {
  LLVMValueRef bits = LLVMBuildPtrToInt(w->b, start, pcl_size_type(w->job), "");
  return LLVMBuildICmp(w->b, LLVMIntULE, LLVMBuildAnd(w->b, bits, pcl_size_constant(w->job, PAGE_SIZE - 1), ""),
                       pcl_size_constant(w->job, PAGE_SIZE - size), "");
}

pcl_indexed pcl_find_indexed(const pcl_register_access *a, LLVMValueRef gep) {
  pcl_widener *w = a->w;
  if (!LLVMIsAGetElementPtrInst(gep) || LLVMGetNumOperands(gep) != 2) return (pcl_indexed){0};
  LLVMValueRef base = LLVMGetOperand(gep, 0);
  pcl_indexed form = {.indices = LLVMGetOperand(gep, 1), .element = LLVMGetGEPSourceElementType(gep)};
  if (pcl_is_row_uniform(pcl_shape_of(w->shapes, form.indices))) {
    pcl_indexed inner = pcl_find_indexed(a, base);
    LLVMValueRef index = pcl_first_lane(w, form.indices, a->at.row);
    if (inner.pointer) inner.pointer = LLVMBuildGEP2(w->b, form.element, inner.pointer, &index, 1, "");
    return inner;
  }
  if (!pcl_is_row_uniform(pcl_shape_of(w->shapes, base))) return (pcl_indexed){0};
  form.pointer = pcl_first_lane(w, base, a->at.row);
  form.scalar_index = form.indices;
  if (LLVMIsASExtInst(form.indices) || LLVMIsAZExtInst(form.indices)) {
    form.extension = LLVMIsAZExtInst(form.indices) && !LLVMGetNNeg(form.indices) ? LLVMZExt : LLVMSExt;
    form.indices = LLVMGetOperand(form.indices, 0);
  }
  form.indices = pcl_register(w, form.indices, a->at);
  return form;
}

LLVMValueRef pcl_build_indexed(pcl_widener *w, const pcl_indexed *form, LLVMValueRef indices, int64_t offset) {
  LLVMTypeRef wide = pcl_size_type(w->job);
  if (pcl_is_vector(LLVMTypeOf(indices))) wide = pcl_wide_type(w, wide);
  if (form->extension) indices = LLVMBuildIntCast2(w->b, indices, wide, form->extension == LLVMSExt, "");
  return LLVMBuildGEP2(w->b, form->element, pcl_build_constant_offset(w->job, form->pointer, offset), &indices, 1, "");
}

static LLVMValueRef address_vector(const pcl_register_access *a, int64_t offset) {
  const pcl_indexed form = pcl_find_indexed(a, a->group->base);
  if (form.pointer) return pcl_build_indexed(a->w, &form, form.indices, offset);
  return pcl_build_constant_offset(a->w->job, pcl_register(a->w, a->group->base, a->at), offset);
}

static LLVMValueRef harmless_addresses(const pcl_register_access *a) {
  return pcl_blend(a->w, a->mask, address_vector(a, a->group->offset),
                   pcl_splat(a->w, pcl_idle_address(a->w, LLVMTypeOf(a->group->base))));
}

// Each lane's first position. Idle lanes get a harmless address, so that no branch is needed.
static void find_lane_addresses(const pcl_register_access *a, LLVMValueRef *addresses) {
  pcl_widener *w = a->w;
  const int width = w->tile->width;
  const int64_t offset = a->group->offset;
  if (a->has_pattern && !a->mask) {
    const pcl_pattern *pattern = pcl_shape_of(w->shapes, a->group->base)->pattern;
    LLVMValueRef first = pcl_build_constant_offset(w->job, pcl_first_lane(w, a->group->base, a->at.row), offset);
    for (int lane = 0; lane < width; lane++) {
      addresses[lane] = pcl_build_constant_offset(w->job, first, pcl_offset_at(pattern, (a->at.column * width) + lane));
    }
    return;
  }
  const pcl_indexed form = a->mask ? (pcl_indexed){0} : pcl_find_indexed(a, a->group->base);
  LLVMValueRef vector = form.pointer ? form.indices : harmless_addresses(a);
  for (int lane = 0; lane < width; lane++) {
    LLVMValueRef one = LLVMBuildExtractElement(w->b, vector, pcl_i32(w->job, lane), "");
    addresses[lane] = form.pointer ? pcl_build_indexed(w, &form, one, offset) : one;
  }
}

static void access_with_instruction(pcl_register_access *a, int field) {
  pcl_widener *w = a->w;
  LLVMValueRef addresses = address_vector(a, a->group->offset + ((int64_t)field * a->group->element_size));
  LLVMTypeRef types[] = {pcl_wide_type(w, a->element), LLVMTypeOf(addresses)};
  LLVMValueRef mask = pcl_mask_value(w, a->mask);
  if (a->is_load) {
    a->fields[field] = pcl_build_intrinsic(w->job, "llvm.masked.gather", types, 2,
                                           (LLVMValueRef[]){addresses, mask, LLVMConstNull(types[0])}, 3);
  } else {
    pcl_build_intrinsic(w->job, "llvm.masked.scatter", types, 2, (LLVMValueRef[]){a->fields[field], addresses, mask},
                        3);
  }
}

// Loads `type` from a lane's address, or stores `value` there.
static LLVMValueRef move(const pcl_register_access *a, LLVMValueRef address, int field, LLVMTypeRef type,
                         LLVMValueRef value) {
  const int64_t offset = (int64_t)field * a->group->element_size;
  const unsigned alignment = pcl_alignment_at(a->group->alignment, offset);
  address = pcl_build_constant_offset(a->w->job, address, offset);
  return value ? pcl_build_store(a->w->job, value, address, alignment)
               : pcl_build_load(a->w->job, type, address, alignment);
}

static void access_elements(pcl_register_access *a, const LLVMValueRef *addresses, int field) {
  pcl_widener *w = a->w;
  if (a->is_load) a->fields[field] = LLVMGetPoison(pcl_wide_type(w, a->element));
  for (int lane = 0; lane < w->tile->width; lane++) {
    LLVMValueRef index = pcl_i32(w->job, lane);
    if (a->is_load) {
      a->fields[field] =
          LLVMBuildInsertElement(w->b, a->fields[field], move(a, addresses[lane], field, a->element, NULL), index, "");
    } else {
      move(a, addresses[lane], field, NULL, LLVMBuildExtractElement(w->b, a->fields[field], index, ""));
    }
  }
}

// Up to four fields at once: register `i` takes lanes i, i + 4 and so on, and a transposition sorts them.
static void access_quads(pcl_register_access *a, const LLVMValueRef *addresses, int field, int count) {
  pcl_job *job = a->w->job;
  const int quads = a->w->tile->width / QUAD;
  LLVMValueRef registers[QUAD];
  if (!a->is_load) {
    for (int i = 0; i < QUAD; i++) registers[i] = a->fields[field + (i < count ? i : 0)];
    pcl_transpose_quads(job, registers);
    for (int lane = 0; lane < a->w->tile->width; lane++) {
      move(a, addresses[lane], field, NULL, pcl_slice(job, registers[lane % QUAD], lane - (lane % QUAD), count));
    }
    return;
  }
  LLVMTypeRef type = LLVMVectorType(a->element, (unsigned)count);
  for (int i = 0; i < QUAD; i++) {
    LLVMValueRef parts[PCL_MAX_WIDTH / QUAD];
    for (int quad = 0; quad < quads; quad++) {
      parts[quad] = pcl_slice(job, move(a, addresses[(QUAD * quad) + i], field, type, NULL), 0, QUAD);
    }
    registers[i] = pcl_concatenate(job, parts, quads);
  }
  pcl_transpose_quads(job, registers);
  for (int i = 0; i < count; i++) a->fields[field + i] = registers[i];
}

// How many positions from `field` on one quad should cover.
static int quad_length(const pcl_register_access *a, int field) {
  int count = a->group->length - field < QUAD ? a->group->length - field : QUAD;
  while (!a->group->members[field + count - 1]) count--;
  return a->group->element_size == 4 && a->w->tile->width >= QUAD ? count : 1;
}

void pcl_access_by_lanes(pcl_register_access *a) {
  const pcl_target *target = a->w->unit->target;
  const bool has_instruction = target->has_masks && a->group->element_size >= 4 && a->w->tile->width >= QUAD;
  LLVMValueRef addresses[PCL_MAX_WIDTH] = {0};
  for (int field = 0, count = 1; field < a->group->length; field += count) {
    count = 1;
    if (!a->group->members[field]) continue;
    count = quad_length(a, field);
    if (count == 1 && has_instruction) {
      access_with_instruction(a, field);
      continue;
    }
    if (!addresses[0]) find_lane_addresses(a, addresses);
    if (count > 1) {
      access_quads(a, addresses, field, count);
    } else {
      access_elements(a, addresses, field);
    }
  }
}

// The addresses, and then each field, pass through a row of the unit's lane area.
void pcl_load_in_a_loop(pcl_register_access *a) {
  enum { ROW_SIZE = PCL_MAX_WIDTH * sizeof(uint64_t) };
  pcl_widener *w = a->w;
  pcl_job *job = w->job;
  if (!w->unit->lane_area)
    w->unit->lane_area = pcl_reserve_scratch(w->unit, (uint64_t)ROW_SIZE * (PCL_MAX_GROUP_LENGTH + 1), 0);
  LLVMValueRef area =
      pcl_build_constant_offset(job, w->site->parameters[PCL_SCRATCH_PARAMETER], (int64_t)w->unit->lane_area);
  LLVMValueRef rows[PCL_MAX_GROUP_LENGTH] = {0};
  for (int i = 0; i < a->group->length; i++)
    rows[i] = pcl_build_constant_offset(job, area, (int64_t)ROW_SIZE * (i + 1));
  LLVMTypeRef pointer = LLVMTypeOf(a->group->base);
  pcl_build_store(job, harmless_addresses(a), area, 1);
  pcl_counted_loop lanes = pcl_begin_loop(job, pcl_size_constant(job, 0), pcl_size_constant(job, w->tile->width), 1);
  LLVMValueRef address = pcl_build_load(job, pointer, LLVMBuildGEP2(w->b, pointer, area, &lanes.index, 1, ""), 1);
  for (int i = 0; i < a->group->length; i++) {
    if (!a->group->members[i]) continue;
    pcl_build_store(job, move(a, address, i, a->element, NULL),
                    LLVMBuildGEP2(w->b, a->element, rows[i], &lanes.index, 1, ""), 1);
  }
  pcl_end_loop(job, &lanes);
  for (int i = 0; i < a->group->length; i++)
    a->fields[i] = pcl_build_load(job, pcl_wide_type(w, a->element), rows[i], 1);
}
