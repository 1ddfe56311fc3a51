#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/register_access.h"
#include "src/compiler/vectorize/shuffles.h"

// The register's lanes fall into equal chunks, each of which is one stretch of memory.
typedef struct layout {
  int chunk_lanes, chunk_count;
  int span;                       // of a chunk, in elements
  int64_t starts[PCL_MAX_WIDTH];  // by chunk, in bytes from the row's first lane
  int positions[PCL_MAX_WIDTH];   // by lane, in elements from its chunk's start
} layout;

static bool fits_chunks(const pcl_register_access *a, const int64_t *offsets, layout *l) {
  const int size = a->group->element_size;
  const int length = a->group->length;
  const int loosest = a->w->unit->target->has_permutes && a->is_load && size >= 4 ? 8 : 4;
  const uint64_t limit = (uint64_t)l->chunk_lanes * (uint64_t)(2 * length > loosest ? 2 * length : loosest);
  for (int chunk = 0; chunk < l->chunk_count; chunk++) {
    const int first = chunk * l->chunk_lanes;
    int64_t start = offsets[first];
    for (int lane = first; lane < first + l->chunk_lanes; lane++) start = offsets[lane] < start ? offsets[lane] : start;
    int span = 0;
    for (int lane = first; lane < first + l->chunk_lanes; lane++) {
      const uint64_t distance = (uint64_t)offsets[lane] - (uint64_t)start;
      if (distance % (uint64_t)size || distance / (uint64_t)size > limit - (uint64_t)length) return false;
      l->positions[lane] = (int)(distance / (uint64_t)size);
      if (l->positions[lane] + length > span) span = l->positions[lane] + length;
    }
    if (chunk && span != l->span) return false;
    l->span = span;
    l->starts[chunk] = start;
  }
  return true;
}

static bool find_layout(const pcl_register_access *a, layout *l) {
  const int width = a->w->tile->width;
  const pcl_pattern *pattern = pcl_shape_of(a->w->shapes, a->group->base)->pattern;
  int64_t offsets[PCL_MAX_WIDTH] = {0};
  for (int lane = 0; lane < width; lane++) offsets[lane] = pcl_offset_at(pattern, (a->at.column * width) + lane);
  for (l->chunk_lanes = width; l->chunk_lanes >= 4 || l->chunk_lanes == width; l->chunk_lanes /= 2) {
    l->chunk_count = width / l->chunk_lanes;
    if (fits_chunks(a, offsets, l)) return true;
  }
  return false;
}

// Each lane's fields fill a record, and the records follow each other.
static bool holds_records(const pcl_register_access *a, const layout *l) {
  const int length = a->group->length;
  for (int lane = 0; lane < a->w->tile->width; lane++) {
    if (l->positions[lane] != lane * length) return false;
  }
  return !(length & (length - 1));
}

static LLVMValueRef address_at(const pcl_register_access *a, int64_t offset) {
  return pcl_build_constant_offset(a->w->job, pcl_first_lane(a->w, a->group->base, a->at.row),
                                   (int64_t)((uint64_t)a->group->offset + (uint64_t)offset));
}

// Only an element's alignment is known of a whole vector.
static unsigned alignment_of(const pcl_register_access *a) {
  return pcl_alignment_at(a->group->alignment, a->group->element_size);
}

static LLVMValueRef load_vector(const pcl_register_access *a, int64_t offset, int length, LLVMValueRef mask) {
  pcl_job *job = a->w->job;
  LLVMTypeRef type = LLVMVectorType(a->element, (unsigned)length);
  LLVMValueRef address = address_at(a, offset);
  if (!mask) return pcl_build_load(job, type, address, alignment_of(a));
  return pcl_build_intrinsic(job, "llvm.masked.load", (LLVMTypeRef[]){type, LLVMTypeOf(address)}, 2,
                             (LLVMValueRef[]){address, mask, LLVMConstNull(type)}, 3);
}

static void store_streaming(const pcl_register_access *a, LLVMValueRef address, LLVMValueRef vector, unsigned bytes) {
  pcl_job *job = a->w->job;
  LLVMBuilderRef b = job->builder;
  LLVMBasicBlockRef aligned = pcl_append_block(job, "stream");
  LLVMBasicBlockRef unaligned = pcl_append_block(job, "store");
  LLVMBasicBlockRef done = pcl_append_block(job, "stored");
  LLVMValueRef bits = LLVMBuildPtrToInt(b, address, pcl_size_type(job), "");
  pcl_build_likely_branch(job, LLVMBuildIsNull(b, LLVMBuildAnd(b, bits, pcl_size_constant(job, bytes - 1), ""), ""),
                          aligned, unaligned);
  LLVMPositionBuilderAtEnd(b, aligned);
  LLVMMetadataRef one = LLVMValueAsMetadata(pcl_i32(job, 1));
  pcl_set_metadata(job, pcl_build_store(job, vector, address, bytes), "nontemporal", &one, 1);
  LLVMBuildBr(b, done);
  LLVMPositionBuilderAtEnd(b, unaligned);
  pcl_build_store(job, vector, address, alignment_of(a));
  LLVMBuildBr(b, done);
  LLVMPositionBuilderAtEnd(b, done);
}

static void store_vector(const pcl_register_access *a, int64_t offset, LLVMValueRef vector, LLVMValueRef mask) {
  pcl_job *job = a->w->job;
  LLVMValueRef address = address_at(a, offset);
  const unsigned bytes = (unsigned)LLVMStoreSizeOfType(a->w->unit->layout, LLVMTypeOf(vector));
  const unsigned register_bytes = 4 * (unsigned)a->w->unit->target->lanes;
  if (mask) {
    pcl_build_intrinsic(job, "llvm.masked.store", (LLVMTypeRef[]){LLVMTypeOf(vector), LLVMTypeOf(address)}, 2,
                        (LLVMValueRef[]){vector, address, mask}, 3);
  } else if (a->may_stream && bytes % register_bytes == 0) {
    store_streaming(a, address, vector, register_bytes);
  } else {
    pcl_build_store(job, vector, address, alignment_of(a));
  }
}

// Of the elements in one register's worth of records.
static LLVMValueRef records_mask(const pcl_register_access *a, int index) {
  const int width = a->w->tile->width;
  int picks[PCL_MAX_WIDTH];
  for (int i = 0; i < width; i++) picks[i] = ((index * width) + i) / a->group->length;
  return a->mask ? pcl_shuffle(a->w->job, a->mask, NULL, picks, width) : NULL;
}

static void access_records(pcl_register_access *a, int64_t start) {
  const int width = a->w->tile->width;
  const int length = a->group->length;
  if (!a->is_load) pcl_interleave(a->w->job, a->fields, length);
  for (int i = 0; i < length; i++) {
    const int64_t offset = start + ((int64_t)i * width * a->group->element_size);
    if (a->is_load) {
      a->fields[i] = load_vector(a, offset, width, records_mask(a, i));
    } else {
      store_vector(a, offset, a->fields[i], records_mask(a, i));
    }
  }
  if (a->is_load) pcl_deinterleave(a->w->job, a->fields, length);
}

// LLVM loads an odd length in many small pieces. Two overlapping loads reach the same ends.
static LLVMValueRef load_span(const pcl_register_access *a, int64_t start, int span, int *tail_shift) {
  int piece = 1;
  while (2 * piece <= span && 2 * piece * a->group->element_size <= 4 * a->w->unit->target->lanes) piece *= 2;
  const int count = (span + piece - 1) / piece;
  LLVMValueRef *parts = PCL_NEW(a->w->job, LLVMValueRef, (size_t)count);
  for (int i = 0; i < count; i++) {
    parts[i] = load_vector(a, start + ((int64_t)(i + 1 < count ? i * piece : span - piece) * a->group->element_size),
                           piece, NULL);
  }
  tail_shift[0] = (count - 1) * piece;
  tail_shift[1] = (count * piece) - span;
  return pcl_concatenate(a->w->job, parts, count);
}

// For each position of each chunk, the field and lane that it belongs to, as an index into the joined fields.
// Returns NULL if two lanes share one.
static int *find_owners(const pcl_register_access *a, const layout *l) {
  const int width = a->w->tile->width;
  int *owners = PCL_NEW(a->w->job, int, (size_t)l->span *(size_t)l->chunk_count);
  for (int i = 0; i < l->span * l->chunk_count; i++) owners[i] = PCL_ANY_ELEMENT;
  for (int i = 0; i < width * a->group->length; i++) {
    const int lane = i % width;
    int *owner = &owners[(lane / l->chunk_lanes * l->span) + l->positions[lane] + (i / width)];
    if (*owner != PCL_ANY_ELEMENT) return NULL;
    *owner = i;
  }
  return owners;
}

// The positions that live lanes own; NULL if that is all of them.
static LLVMValueRef chunk_mask(const pcl_register_access *a, const int *owners, int span) {
  const int width = a->w->tile->width;
  int *picks = PCL_NEW(a->w->job, int, (size_t)span);
  for (int i = 0; i < span; i++) picks[i] = owners[i] == PCL_ANY_ELEMENT ? width : owners[i] % width;
  LLVMValueRef mask = pcl_mask_value(a->w, a->mask);
  return pcl_mask_and(a->w, NULL, pcl_shuffle(a->w->job, mask, LLVMConstNull(LLVMTypeOf(mask)), picks, span));
}

static void pick_fields(pcl_register_access *a, const layout *l, LLVMValueRef *chunks, const int tail[2]) {
  const int padded = (int)LLVMGetVectorSize(LLVMTypeOf(chunks[0]));
  LLVMValueRef all = pcl_concatenate(a->w->job, chunks, l->chunk_count);
  for (int field = 0; field < a->group->length; field++) {
    if (!a->group->members[field]) continue;
    int picks[PCL_MAX_WIDTH];
    for (int lane = 0; lane < a->w->tile->width; lane++) {
      const int position = l->positions[lane] + field;
      picks[lane] = (lane / l->chunk_lanes * padded) + position + (position >= tail[0] ? tail[1] : 0);
    }
    a->fields[field] = pcl_shuffle(a->w->job, all, NULL, picks, a->w->tile->width);
  }
}

static bool load_chunks(pcl_register_access *a, const layout *l) {
  const int *owners = a->mask ? find_owners(a, l) : NULL;
  if (a->mask && !owners) return false;
  LLVMValueRef chunks[PCL_MAX_WIDTH] = {0};
  int tail[2] = {0};  // elements from tail[0] on lie tail[1] further up
  for (int chunk = 0; chunk < l->chunk_count; chunk++) {
    chunks[chunk] = owners ? load_vector(a, l->starts[chunk], l->span, chunk_mask(a, owners + chunk * l->span, l->span))
                           : load_span(a, l->starts[chunk], l->span, tail);
  }
  pick_fields(a, l, chunks, tail);
  return true;
}

static bool store_chunks(pcl_register_access *a, const layout *l) {
  const bool has_gaps = l->span > l->chunk_lanes * a->group->length;
  const int *owners = find_owners(a, l);
  if (!owners || (has_gaps && !a->w->unit->target->has_masks)) return false;
  LLVMValueRef all = pcl_concatenate(a->w->job, a->fields, a->group->length);
  // LLVM 22 can combine for ever when small elements are truncated, computed on and then spread out.
  if (has_gaps && a->group->element_size < 4 && pcl_is_integer(a->element) && a->w->tile->width >= 4)
    all = pcl_build_opaque(a->w->job, all);
  for (int chunk = 0; chunk < l->chunk_count; chunk++, owners += l->span) {
    store_vector(a, l->starts[chunk], pcl_shuffle(a->w->job, all, NULL, owners, l->span),
                 chunk_mask(a, owners, l->span));
  }
  return true;
}

bool pcl_access_by_vectors(pcl_register_access *a) {
  const pcl_target *target = a->w->unit->target;
  const int length = a->group->length;
  layout l = {0};
  const bool suits_quads = a->group->element_size == 4 && length > 2 && a->w->tile->width >= 4;
  if ((suits_quads && !target->has_permutes && !a->may_stream) || !find_layout(a, &l)) return false;
  const bool has_masked_form = target->has_masked_words && a->group->element_size >= 4 && l.span == a->w->tile->width;
  if (a->mask && !target->has_masks && !has_masked_form) return false;
  if (l.chunk_count == 1 && holds_records(a, &l)) {
    access_records(a, l.starts[0]);
    return true;
  }
  return a->is_load ? load_chunks(a, &l) : store_chunks(a, &l);
}
