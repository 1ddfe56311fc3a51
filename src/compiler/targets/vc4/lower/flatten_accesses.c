// Loads go through a TMU where the memory is stable. All else goes by DMA, and atomics under the GPU's one mutex.
#include "src/compiler/support/atomics.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/vc4/lower/neighbours.h"
#include "src/compiler/vectorize/access_by_calls.h"
#include "src/compiler/vectorize/group_loops.h"

enum { WORD = PCL_QPU_WORD_BYTES, RECORD_WORDS = 4, NEAR_STRIDE = 16 };

typedef struct access {
  pcl_flattener *f;
  LLVMValueRef address;
  pcl_bounds bounds;
  unsigned alignment;
  bool is_locked;
  // Of lanes; NULL for a scalar.
  LLVMValueRef is_live, stride, is_certain;
} access;

static access begin_access(pcl_flattener *f, LLVMValueRef pointer, unsigned alignment, bool must_be_fresh) {
  access a = {.f = f, .address = pcl_flat(f, pointer), .alignment = alignment};
  a.bounds = pcl_find_bounds(f, pointer, a.address);
  if (must_be_fresh && a.bounds.stability != PCL_NEVER_WRITTEN) a.bounds.stability = PCL_UNSTABLE;
  return a;
}

static LLVMValueRef address_at(const access *a, unsigned offset) {
  return offset ? LLVMBuildAdd(a->f->b, a->address, pcl_i32(a->f->job, offset), "") : a->address;
}

// The most that the DMA engines can move at a time.
static unsigned unit_of(const access *a, unsigned offset, unsigned bytes) {
  return pcl_alignment_at(a->alignment, WORD | offset | bytes);
}

// Idle lanes read too. They must keep away from words that others have stored, and should not fetch lines of their own.
static LLVMValueRef fetch_word(const access *a, LLVMValueRef address) {
  pcl_job *job = a->f->job;
  LLVMBuilderRef b = job->builder;
  LLVMValueRef last = LLVMBuildAdd(b, a->bounds.start, LLVMBuildAdd(b, a->bounds.size, pcl_i32(job, -1), ""), "");
  address = pcl_build_binary_intrinsic(job, "llvm.smax", address, a->bounds.start);
  address = pcl_build_binary_intrinsic(job, "llvm.smin", address, last);
  const bool is_constant = a->bounds.stability == PCL_NEVER_WRITTEN;
  if (a->is_live && (!is_constant || LLVMConstIntGetZExtValue(a->stride) - 1 >= NEAR_STRIDE))
    address = LLVMBuildSelect(b, a->is_live, address, PCL_QPU_UNIFORM_OF(a->f, block), "");
  return PCL_QPU_PRIMITIVE(job, is_constant ? PCL_QPU_FETCH : PCL_QPU_FETCH_IN_ORDER, address);
}

// A TMU ignores the address's low bits. The bytes past those asked for are arbitrary.
static LLVMValueRef fetch(const access *a, unsigned offset, unsigned bytes) {
  pcl_job *job = a->f->job;
  LLVMBuilderRef b = job->builder;
  LLVMValueRef address = address_at(a, offset);
  LLVMValueRef low = fetch_word(a, address);
  if (a->alignment >= WORD) return low;
  LLVMValueRef shift = LLVMBuildAnd(b, LLVMBuildShl(b, address, pcl_i32(job, 3), ""), pcl_i32(job, 31), "");
  low = LLVMBuildLShr(b, low, shift, "");
  if (bytes <= a->alignment) return low;
  shift = LLVMBuildAnd(b, LLVMBuildNeg(b, shift, ""), pcl_i32(job, 31), "");
  return LLVMBuildOr(b, low, LLVMBuildShl(b, fetch_word(a, address_at(a, offset + bytes - 1)), shift, ""), "");
}

// The bytes fill a register from its first lane on.
static LLVMValueRef load_scalars(const access *a, unsigned offset, unsigned bytes) {
  const pcl_flattener *f = a->f;
  pcl_job *job = f->job;
  return PCL_QPU_ROUTINE(job, "load_shared", pcl_qpu_word_type(job), f->row, a->bounds.start, a->bounds.size,
                         PCL_QPU_UNIFORM_OF(f, scratch), address_at(a, offset), pcl_i32(job, bytes),
                         pcl_i32(job, unit_of(a, offset, bytes)), pcl_qpu_truth(job, !a->is_locked));
}

static LLVMValueRef load_piece(const access *a, unsigned offset, unsigned bytes) {
  const pcl_flattener *f = a->f;
  pcl_job *job = f->job;
  if (a->bounds.stability != PCL_UNSTABLE) return fetch(a, offset, bytes);
  if (a->is_live) {
    return PCL_QPU_ROUTINE(job, "load_elements", pcl_qpu_word_type(job), f->row, a->bounds.start, a->bounds.size,
                           address_at(a, offset), a->is_live, a->stride, a->is_certain, pcl_i32(job, bytes));
  }
  return PCL_QPU_PRIMITIVE(job, PCL_QPU_FIRST_LANE, load_scalars(a, offset, bytes));
}

static unsigned size_of(const access *a, LLVMTypeRef type) {
  if (LLVMGetNumContainedTypes(type)) pcl_job_fail(a->f->job, "internal: a whole struct or array is accessed at once");
  return (unsigned)LLVMStoreSizeOfType(a->f->unit->layout, type);
}

static LLVMValueRef load(const access *a, LLVMTypeRef type) {
  pcl_job *job = a->f->job;
  const unsigned size = size_of(a, type);
  const unsigned step = a->is_live && a->bounds.stability == PCL_UNSTABLE ? unit_of(a, 0, size) : WORD;
  LLVMValueRef bits = LLVMConstNull(LLVMIntTypeInContext(job->context, pcl_qpu_bits_of(type)));
  for (unsigned offset = 0; offset < size; offset += step)
    bits = pcl_qpu_build_with_word(job, bits, load_piece(a, offset, (unsigned)pcl_min(step, size - offset)), offset);
  return LLVMBuildBitCast(job->builder, bits, type, "");
}

static void store_scalar(const access *a, LLVMValueRef value) {
  const pcl_flattener *f = a->f;
  pcl_job *job = f->job;
  const unsigned size = size_of(a, LLVMTypeOf(value));
  for (unsigned offset = 0; offset < size; offset += WORD) {
    const unsigned bytes = (unsigned)pcl_min(WORD, size - offset);
    PCL_QPU_ROUTINE(job, "store_shared", LLVMVoidTypeInContext(job->context), f->row, a->bounds.start, a->bounds.size,
                    PCL_QPU_UNIFORM_OF(f, scratch), address_at(a, offset), pcl_i32(job, bytes),
                    pcl_i32(job, unit_of(a, offset, bytes)), pcl_qpu_truth(job, !a->is_locked),
                    pcl_qpu_build_word_at(job, value, offset));
  }
}

static void store_records(const access *a, LLVMValueRef call) {
  pcl_flattener *f = a->f;
  pcl_job *job = f->job;
  const unsigned first = PCL_LANE_MASKS + 1;
  const unsigned field_size = size_of(a, pcl_flat_type(f, LLVMTypeOf(LLVMGetOperand(call, first))));
  const unsigned size = (LLVMGetNumArgOperands(call) - first) * field_size;
  for (unsigned start = 0; start < size; start += RECORD_WORDS * WORD) {
    const unsigned bytes = (unsigned)pcl_min(RECORD_WORDS * WORD, size - start);
    LLVMValueRef words[RECORD_WORDS];
    for (int i = 0; i < RECORD_WORDS; i++) words[i] = pcl_i32(job, 0);
    for (unsigned at = 0; at < bytes; at += (unsigned)pcl_min(field_size, WORD)) {
      LLVMValueRef field = pcl_flat(f, LLVMGetOperand(call, first + ((start + at) / field_size)));
      words[at / WORD] =
          pcl_qpu_build_with_word(job, words[at / WORD], pcl_qpu_build_word_at(job, field, at % field_size), at % WORD);
    }
    PCL_QPU_ROUTINE(job, "store_records", LLVMVoidTypeInContext(job->context), f->row, a->bounds.start, a->bounds.size,
                    address_at(a, start), a->is_live, a->stride, a->is_certain, pcl_i32(job, bytes),
                    pcl_i32(job, unit_of(a, start, bytes)), words[0], words[1], words[2], words[3]);
  }
}

static void store_rows(const access *a, LLVMValueRef call, unsigned count) {
  pcl_flattener *f = a->f;
  pcl_job *job = f->job;
  LLVMValueRef masks[PCL_MAX_LANE_REGISTERS], words[PCL_MAX_LANE_REGISTERS];
  for (unsigned i = 0; i < PCL_MAX_LANE_REGISTERS; i++) {
    masks[i] = i < count ? pcl_flat(f, LLVMGetOperand(call, PCL_LANE_MASKS + i)) : pcl_qpu_truth(job, true);
    words[i] = i < count ? pcl_qpu_build_bits(job, pcl_flat(f, LLVMGetOperand(call, PCL_LANE_MASKS + count + i)))
                         : pcl_i32(job, 0);
  }
  PCL_QPU_ROUTINE(job, "store_rows", LLVMVoidTypeInContext(job->context), f->row, a->bounds.start, a->bounds.size,
                  a->address, pcl_i32(job, count), masks[0], masks[1], masks[2], masks[3], words[0], words[1], words[2],
                  words[3]);
}

// Each row is read from the VPM at once, and kept as its load's copy.
static void load_rows(const access *a, LLVMValueRef call) {
  pcl_flattener *f = a->f;
  pcl_job *job = f->job;
  const pcl_neighbours n = pcl_find_row_neighbours(f, call, PCL_MAX_LANE_REGISTERS);
  if (n.loads.count < 2) return;
  LLVMValueRef masks[PCL_MAX_LANE_REGISTERS];
  for (size_t i = 0; i < PCL_MAX_LANE_REGISTERS; i++)
    masks[i] =
        i < n.loads.count ? pcl_flat(f, LLVMGetOperand(n.loads.items[i], PCL_LANE_MASKS)) : pcl_qpu_truth(job, true);
  PCL_QPU_ROUTINE(job, "load_rows", LLVMVoidTypeInContext(job->context), f->row, a->bounds.start, a->bounds.size,
                  a->address, pcl_i32(job, n.offsets[1]), pcl_i32(job, (int64_t)n.loads.count), masks[0], masks[1],
                  masks[2], masks[3]);
  for (size_t i = 0; i < n.loads.count; i++) {
    LLVMValueRef word = PCL_QPU_ROUTINE(job, "read_row", pcl_qpu_word_type(job),
                                        LLVMBuildAdd(f->b, f->row, pcl_i32(job, (int64_t)i), ""));
    pcl_map_put(job, &f->copies, n.loads.items[i],
                LLVMBuildBitCast(f->b, word, pcl_flat_type(f, LLVMTypeOf(n.loads.items[i])), ""));
  }
}

static LLVMValueRef load_register(const access *a, LLVMValueRef call) {
  if (a->bounds.stability == PCL_UNSTABLE) load_rows(a, call);
  LLVMValueRef loaded = pcl_flat(a->f, call);
  return loaded ? loaded : load(a, pcl_flat_type(a->f, LLVMTypeOf(call)));
}

static LLVMValueRef access_lanes(pcl_flattener *f, LLVMValueRef call) {
  access a = begin_access(f, LLVMGetOperand(call, PCL_LANE_ADDRESSES), pcl_lane_fact(call, PCL_LANE_ALIGNMENT),
                          pcl_lane_fact(call, PCL_LANE_IS_SIGNAL));
  a.is_live = pcl_flat(f, LLVMGetOperand(call, PCL_LANE_MASKS));
  a.stride = LLVMGetOperand(call, PCL_LANE_STRIDE);
  a.is_certain = pcl_qpu_truth(f->job, pcl_lane_fact(call, PCL_LANE_IS_CERTAIN));
  if (pcl_calls(call, PCL_LANE_LOAD)) return load_register(&a, call);
  if (pcl_lane_fact(call, PCL_LANE_REGISTERS) > 1) {
    store_rows(&a, call, pcl_lane_fact(call, PCL_LANE_REGISTERS));
  } else {
    store_records(&a, call);
  }
  return NULL;
}

static LLVMValueRef build_updated(pcl_flattener *f, LLVMValueRef atomic, LLVMValueRef old) {
  LLVMValueRef operand = pcl_flat(f, LLVMGetOperand(atomic, 1));
  switch (LLVMGetAtomicRMWBinOp(atomic)) {
    case LLVMAtomicRMWBinOpXchg: return operand;
    case LLVMAtomicRMWBinOpSub: return LLVMBuildSub(f->b, old, operand, "");
    case LLVMAtomicRMWBinOpFAdd: return LLVMBuildFAdd(f->b, old, operand, "");
    default: break;
  }
  if (!pcl_combiner_of(atomic)) pcl_job_fail(f->job, "the VideoCore IV lacks one of the kernel's atomic operations");
  return pcl_build_combined(f->job, pcl_combiner_of(atomic), old, operand);
}

static LLVMValueRef update(access a, LLVMValueRef atomic) {
  pcl_flattener *f = a.f;
  a.is_locked = true;
  a.bounds.stability = PCL_UNSTABLE;
  PCL_QPU_PRIMITIVE(f->job, PCL_QPU_LOCK, NULL);
  LLVMValueRef old = load(&a, pcl_flat_type(f, pcl_accessed_type(atomic)));
  LLVMValueRef result = old;
  if (LLVMIsAAtomicRMWInst(atomic)) {
    store_scalar(&a, build_updated(f, atomic, old));
  } else {
    LLVMValueRef matches = LLVMBuildICmp(f->b, LLVMIntEQ, old, pcl_flat(f, LLVMGetOperand(atomic, 1)), "");
    store_scalar(&a, LLVMBuildSelect(f->b, matches, pcl_flat(f, LLVMGetOperand(atomic, 2)), old, ""));
    result = LLVMBuildInsertValue(f->b, LLVMConstNull(pcl_flat_type(f, LLVMTypeOf(atomic))), old, 0, "");
    result = LLVMBuildInsertValue(f->b, result, matches, 1, "");
  }
  PCL_QPU_PRIMITIVE(f->job, PCL_QPU_UNLOCK, NULL);
  return result;
}

// A field of the launch block needs no bounds. Returns NULL for any other address.
static LLVMValueRef load_from_block(pcl_flattener *f, LLVMValueRef inst) {
  int64_t offset = 0;
  LLVMValueRef base = pcl_strip_constant_offsets(f->job, f->unit->layout, pcl_address_of(inst), &offset);
  LLVMTypeRef type = pcl_flat_type(f, LLVMTypeOf(inst));
  const pcl_kernel_info *kernel = f->unit->kernel;
  if (base != LLVMGetParam(f->entry, PCL_ENTRY_BLOCK) || offset % WORD || LLVMGetNumContainedTypes(type) ||
      pcl_qpu_bits_of(type) != PCL_QPU_WORD_BITS ||
      (uint64_t)offset >= pcl_vc4_span_offset(kernel, kernel->argument_count + PCL_VC4_EXTRA_SPANS))
    return NULL;
  LLVMValueRef word = PCL_QPU_PRIMITIVE(f->job, PCL_QPU_FETCH, pcl_flat(f, pcl_address_of(inst)));
  return LLVMBuildBitCast(f->b, word, type, "");
}

// One register takes them all, and each is picked from there when its turn comes.
static void load_neighbours(access a, LLVMValueRef inst) {
  pcl_flattener *f = a.f;
  pcl_job *job = f->job;
  const pcl_neighbours n = pcl_find_scalar_neighbours(f, inst);
  if (n.loads.count < 2 || a.bounds.stability == PCL_READ_BEFORE_WRITTEN) return;
  a.address = address_at(&a, (unsigned)n.low);
  LLVMValueRef row = NULL;
  if (a.bounds.stability == PCL_UNSTABLE) {
    row = load_scalars(&a, 0, (unsigned)(n.high - n.low + WORD));
  } else {
    LLVMValueRef offsets = LLVMBuildShl(f->b, PCL_QPU_PRIMITIVE(job, PCL_QPU_LANE, NULL), pcl_i32(job, 2), "");
    row = fetch_word(
        &a, LLVMBuildAdd(f->b, a.address,
                         pcl_build_binary_intrinsic(job, "llvm.smin", offsets, pcl_i32(job, n.high - n.low)), ""));
  }
  for (size_t i = 0; i < n.loads.count; i++) {
    pcl_map_put(job, &f->copies, n.loads.items[i], row);
    pcl_map_put(job, &f->lanes_of_rows, n.loads.items[i], pcl_i32(job, (n.offsets[i] - n.low) / WORD));
  }
}

static LLVMValueRef load_scalar(const access *a, LLVMValueRef inst) {
  pcl_flattener *f = a->f;
  LLVMTypeRef type = pcl_flat_type(f, LLVMTypeOf(inst));
  load_neighbours(*a, inst);
  LLVMValueRef lane = pcl_map_get(&f->lanes_of_rows, inst);
  return lane ? LLVMBuildBitCast(f->b, pcl_flat_element(f, pcl_flat(f, inst), lane), type, "") : load(a, type);
}

bool pcl_flatten_access(pcl_flattener *f, LLVMValueRef inst, LLVMValueRef *out_result) {
  if (pcl_calls(inst, PCL_LANE_LOAD) || pcl_calls(inst, PCL_LANE_STORE)) {
    *out_result = access_lanes(f, inst);
    return true;
  }
  if (!pcl_address_of(inst)) return false;
  *out_result = LLVMIsALoadInst(inst) ? load_from_block(f, inst) : NULL;
  if (*out_result) return true;
  const access a = begin_access(f, pcl_address_of(inst), LLVMGetAlignment(inst), LLVMGetVolatile(inst));
  if (LLVMIsALoadInst(inst)) {
    *out_result = load_scalar(&a, inst);
  } else if (LLVMIsAStoreInst(inst)) {
    store_scalar(&a, pcl_flat(f, LLVMGetOperand(inst, 0)));
  } else {
    *out_result = update(a, inst);
  }
  return true;
}
