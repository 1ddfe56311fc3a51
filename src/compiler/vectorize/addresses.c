#include "src/compiler/vectorize/addresses.h"

#include "src/compiler/support/pointers.h"

enum { MAX_PARTS = 12, MAX_DEPTH = 8, SMALL_OFFSET = 1 << 24 };

typedef struct part {
  LLVMValueRef value;
  LLVMOpcode extension;  // to the size of an address, if it is narrower
  uint64_t scale;
} part;

typedef struct address {
  const pcl_shapes *shapes;
  part parts[MAX_PARTS];
  int count;
  uint64_t constant;
} address;

static bool is_shared(const address *a, LLVMValueRef value) {
  return pcl_is_row_uniform(pcl_shape_of(a->shapes, value));
}

static bool is_regular(const address *a, LLVMValueRef value) {
  return pcl_shape_of(a->shapes, value)->kind != PCL_SHAPE_VARYING;
}

static bool cannot_overflow(LLVMValueRef inst, LLVMOpcode extension) {
  if (pcl_opcode(inst) == LLVMOr) return LLVMGetIsDisjoint(inst);
  if (!extension) return true;
  return extension == LLVMSExt ? LLVMGetNSW(inst) : LLVMGetNUW(inst);
}

static bool get_extended_constant(LLVMValueRef value, LLVMOpcode extension, uint64_t *out) {
  int64_t constant = 0;
  if (!pcl_get_constant(value, &constant)) return false;
  *out = extension == LLVMZExt ? LLVMConstIntGetZExtValue(value) : (uint64_t)constant;
  return true;
}

// A sum of two values that both differ by lane is cheaper in its own, narrower type.
static bool is_separable(const address *a, LLVMValueRef value, LLVMOpcode extension) {
  const LLVMOpcode op = LLVMGetInstructionOpcode(value);
  if ((op != LLVMAdd && op != LLVMSub && op != LLVMOr) || !cannot_overflow(value, extension)) return false;
  LLVMValueRef x = LLVMGetOperand(value, 0);
  LLVMValueRef y = LLVMGetOperand(value, 1);
  if (is_shared(a, value)) return LLVMIsAConstantInt(y);
  return is_shared(a, x) || is_shared(a, y) || is_regular(a, value);
}

static void add_part(address *a, part p, int depth, int room) {
  uint64_t constant = 0;
  if (get_extended_constant(p.value, p.extension, &constant)) {
    a->constant += constant * p.scale;
    return;
  }
  const LLVMOpcode op = depth < MAX_DEPTH ? LLVMGetInstructionOpcode(p.value) : 0;
  LLVMValueRef x = op && LLVMGetNumOperands(p.value) ? LLVMGetOperand(p.value, 0) : NULL;
  if (op == LLVMSExt && p.extension != LLVMZExt) {
    add_part(a, (part){x, LLVMSExt, p.scale}, depth + 1, room);
  } else if (op == LLVMZExt) {
    add_part(a, (part){x, LLVMGetNNeg(p.value) ? LLVMSExt : LLVMZExt, p.scale}, depth + 1, room);
  } else if (op == LLVMTrunc && p.extension && cannot_overflow(p.value, p.extension) && is_regular(a, x) &&
             LLVMTypeOf(x) == pcl_size_type(a->shapes->unit->job)) {
    add_part(a, (part){x, 0, p.scale}, depth + 1, room);
  } else if (op && a->count + 2 <= room && is_separable(a, p.value, p.extension)) {
    add_part(a, (part){x, p.extension, p.scale}, depth + 1, room - 1);
    add_part(a, (part){LLVMGetOperand(p.value, 1), p.extension, op == LLVMSub ? -p.scale : p.scale}, depth + 1, room);
  } else if ((op == LLVMMul || op == LLVMShl) && cannot_overflow(p.value, p.extension) &&
             get_extended_constant(LLVMGetOperand(p.value, 1), p.extension, &constant) &&
             (op == LLVMMul || constant < 32) &&
             (!p.extension || is_separable(a, x, p.extension) || is_regular(a, x))) {
    add_part(a, (part){x, p.extension, op == LLVMMul ? p.scale * constant : p.scale << constant}, depth + 1, room);
  } else {
    a->parts[a->count++] = p;
  }
}

// The divisor if `high` and `low` are the quotient and the remainder of one value, else 0.
static uint64_t common_divisor(const part *high, const part *low) {
  const LLVMOpcode op = LLVMGetInstructionOpcode(high->value);
  const LLVMOpcode other = LLVMGetInstructionOpcode(low->value);
  const bool is_pair =
      (op == LLVMUDiv && other == LLVMURem) || (op == LLVMLShr && other == LLVMAnd) ||
      (op == LLVMSDiv && other == LLVMSRem && high->extension != LLVMZExt && low->extension != LLVMZExt);
  int64_t by = 0;
  int64_t rest = 0;
  if (!is_pair || LLVMGetOperand(high->value, 0) != LLVMGetOperand(low->value, 0) ||
      !pcl_get_constant(LLVMGetOperand(high->value, 1), &by) || !pcl_get_constant(LLVMGetOperand(low->value, 1), &rest))
    return 0;
  if (op == LLVMLShr) return by > 0 && by < 32 && rest == (INT64_C(1) << by) - 1 ? (uint64_t)rest + 1 : 0;
  return by > 1 && by == rest ? (uint64_t)by : 0;
}

// tile[i / n][i % n], where a row has n elements, is element i.
static void rejoin_quotients(address *a) {
  for (part *high = a->parts; high < a->parts + a->count; high++) {
    for (part *low = a->parts; low < a->parts + a->count; low++) {
      const uint64_t divisor = common_divisor(high, low);
      if (!divisor || high->scale != divisor * low->scale) continue;
      const LLVMOpcode extension = pcl_opcode(high->value) == LLVMSDiv ? LLVMSExt : LLVMZExt;
      *high = (part){LLVMGetOperand(high->value, 0), high->extension ? extension : 0, low->scale};
      *low = a->parts[--a->count];
      return;
    }
  }
}

static LLVMValueRef build_part(pcl_job *job, LLVMValueRef pointer, const part *p) {
  LLVMValueRef index = p->value;
  index = LLVMBuildIntCast2(job->builder, index, pcl_size_type(job), p->extension == LLVMSExt, "");
  const bool fits_type = p->scale && p->scale <= INT32_MAX;
  if (!fits_type) index = LLVMBuildMul(job->builder, index, pcl_size_constant(job, (int64_t)p->scale), "");
  LLVMTypeRef element = LLVMArrayType2(LLVMInt8TypeInContext(job->context), fits_type ? p->scale : 1);
  return LLVMBuildGEP2(job->builder, element, pointer, &index, 1, "");
}

static int depth_of(const pcl_shapes *shapes, LLVMValueRef value) {
  if (!LLVMIsAInstruction(value)) return 0;
  return pcl_loop_depth(&shapes->flow, pcl_node_of(&shapes->flow, LLVMGetInstructionParent(value)));
}

// Shared parts come first, and of each kind those that change least often, so that they can leave loops.
static void sort_parts(address *a) {
  int ranks[MAX_PARTS];
  for (int i = 0; i < a->count; i++) {
    const part p = a->parts[i];
    const int rank = depth_of(a->shapes, p.value) + (is_shared(a, p.value) ? 0 : a->shapes->flow.count);
    int at = i;
    for (; at && ranks[at - 1] > rank; at--) {
      ranks[at] = ranks[at - 1];
      a->parts[at] = a->parts[at - 1];
    }
    ranks[at] = rank;
    a->parts[at] = p;
  }
}

// In a small object, indices that only add are small. Taken as signed, they then do not wrap in idle lanes below 0.
static void sign_small_indices(address *a, LLVMValueRef object) {
  if (!LLVMIsAArgument(object) || pcl_space_of(object) != PCL_LOCAL_SPACE ||
      a->constant + SMALL_OFFSET > 2 * SMALL_OFFSET)
    return;
  for (const part *p = a->parts; p < a->parts + a->count; p++) {
    if (p->extension != LLVMZExt || LLVMGetIntTypeWidth(LLVMTypeOf(p->value)) != 32 || p->scale - 1 > SMALL_OFFSET)
      return;
  }
  for (part *p = a->parts; p < a->parts + a->count; p++) p->extension = LLVMSExt;
}

static void split_address(const pcl_shapes *shapes, LLVMValueRef access) {
  pcl_job *job = shapes->unit->job;
  address a = {.shapes = shapes};
  LLVMValueRef pointer = pcl_address_of(access);
  if (!LLVMIsAGetElementPtrInst(pointer) || is_shared(&a, pointer)) return;
  while (LLVMIsAGetElementPtrInst(pointer)) {
    const pcl_address_sum sum = pcl_read_gep(job, shapes->unit->layout, pointer);
    if (a.count + (int)sum.term_count > MAX_PARTS) break;
    for (unsigned i = 0; i < sum.term_count; i++) {
      const bool is_narrow = LLVMGetIntTypeWidth(LLVMTypeOf(sum.terms[i].index)) < pcl_size_bits(job);
      add_part(&a, (part){sum.terms[i].index, is_narrow ? LLVMSExt : 0, (uint64_t)sum.terms[i].scale}, 0,
               MAX_PARTS - (int)(sum.term_count - 1 - i));
    }
    a.constant += (uint64_t)sum.constant;
    pointer = sum.base;
  }
  rejoin_quotients(&a);
  sign_small_indices(&a, pointer);
  sort_parts(&a);
  LLVMPositionBuilderBefore(job->builder, access);
  for (int i = 0; i < a.count; i++) pointer = build_part(job, pointer, &a.parts[i]);
  LLVMSetOperand(access, pcl_address_operand(access), pcl_build_constant_offset(job, pointer, (int64_t)a.constant));
}

void pcl_split_addresses(const pcl_shapes *shapes) {
  PCL_EACH(inst, shapes->instructions) {
    if (pcl_address_of(inst)) split_address(shapes, inst);
  }
  pcl_run_passes(shapes->unit, shapes->function,
                 "early-cse,loop-mssa(licm<no-allowspeculation>),instsimplify,lcssa,adce");
}
