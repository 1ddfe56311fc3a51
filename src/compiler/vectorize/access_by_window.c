// A gather from a small table, or whose lanes turn out to lie close together, is a few whole loads and a permutation.
#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/register_access.h"

enum { WORD_SIZE = 4, MAX_TABLE_PAIRS = 2, MAX_RECORD_SIZE = 8 };

typedef struct window {
  LLVMValueRef start;    // its address
  LLVMValueRef offsets;  // of each lane's first position, in bytes, as i32
  int size, scale;       // in bytes; the offsets are multiples of the scale
  LLVMValueRef holds;    // whether every live lane is inside, and all of it can be read
} window;

static int register_size(const pcl_widener *w) { return WORD_SIZE * w->unit->target->lanes; }

// A number above every value of an index, as far as its last step shows; 0 if it does not.
static uint64_t index_limit(LLVMValueRef index) {
  const LLVMOpcode op = LLVMGetInstructionOpcode(index);
  int64_t constant = 0;
  if (op == LLVMZExt || op == LLVMSExt) {
    LLVMValueRef narrow = LLVMGetOperand(index, 0);
    const unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(narrow));
    const uint64_t limit = index_limit(narrow);
    if (limit && limit <= UINT64_C(1) << (bits - 1)) return limit;
    return op == LLVMZExt ? UINT64_C(1) << bits : 0;
  }
  if (!op || LLVMGetNumOperands(index) < 2 || !pcl_get_constant(LLVMGetOperand(index, 1), &constant) || constant <= 0)
    return 0;
  if (op == LLVMAnd || pcl_calls(index, "llvm.umin")) return (uint64_t)constant + 1;
  if (op == LLVMURem) return (uint64_t)constant;
  const int64_t bits = LLVMGetIntTypeWidth(LLVMTypeOf(index));
  return op == LLVMLShr && constant < bits ? UINT64_C(1) << (bits - constant) : 0;
}

static LLVMValueRef as_byte_offsets(pcl_widener *w, LLVMValueRef indices, int scale) {
  LLVMTypeRef words = pcl_wide_type(w, LLVMInt32TypeInContext(w->job->context));
  return LLVMBuildMul(w->b, LLVMBuildIntCast2(w->b, indices, words, false, ""), pcl_integer(words, scale), "");
}

// The window starts at the lower of the two outer lanes.
static window follow_lanes(const pcl_register_access *a, const pcl_indexed *form, int scale, int record) {
  pcl_widener *w = a->w;
  LLVMBuilderRef b = w->b;
  const int size = 2 * register_size(w);
  const int64_t last = (size - record) / scale;
  LLVMValueRef indices = LLVMBuildFreeze(b, form->indices, "");
  const bool is_signed = form->extension != LLVMZExt;
  LLVMValueRef ends[2];
  for (int i = 0; i < 2; i++)
    ends[i] = LLVMBuildExtractElement(b, indices, pcl_i32(w->job, i * (w->tile->width - 1)), "");
  LLVMValueRef first = pcl_build_binary_intrinsic(w->job, is_signed ? "llvm.smin" : "llvm.umin", ends[0], ends[1]);
  LLVMValueRef distances = LLVMBuildSub(b, indices, pcl_splat(w, first), "");
  LLVMValueRef outside = LLVMBuildICmp(b, LLVMIntUGT, distances, pcl_integer(LLVMTypeOf(indices), last), "");
  outside = pcl_mask_and(w, a->mask, outside);
  const uint64_t highest = UINT64_MAX >> (64 - LLVMGetIntTypeWidth(LLVMTypeOf(first)) + is_signed);
  LLVMValueRef cannot_wrap = LLVMBuildICmp(b, is_signed ? LLVMIntSLE : LLVMIntULE, first,
                                           pcl_integer(LLVMTypeOf(first), (int64_t)highest - last), "");
  return (window){pcl_build_indexed(w, form, first, a->group->offset), as_byte_offsets(w, distances, scale), size,
                  scale, pcl_both(w, LLVMBuildNot(b, pcl_any_lane(w, &outside, 1), ""), cannot_wrap)};
}

// Without a start if none suits.
static window choose_window(const pcl_register_access *a) {
  pcl_widener *w = a->w;
  const pcl_indexed form = pcl_find_indexed(a, a->group->base);
  const int record = a->group->length * a->group->element_size;
  const uint64_t scale = form.pointer ? LLVMABISizeOfType(w->unit->layout, form.element) : 0;
  if (!scale || scale > MAX_RECORD_SIZE || record > MAX_RECORD_SIZE) return (window){0};
  const uint64_t limit = index_limit(form.scalar_index);
  const uint64_t largest_table = (uint64_t)MAX_TABLE_PAIRS * 2 * (uint64_t)register_size(w);
  if (limit && limit <= largest_table && ((limit - 1) * scale) + (uint64_t)record <= largest_table) {
    return (window){pcl_build_constant_offset(w->job, form.pointer, a->group->offset),
                    as_byte_offsets(w, form.indices, (int)scale), (int)((limit - 1) * scale) + record, (int)scale,
                    NULL};
  }
  const bool is_long = LLVMGetIntTypeWidth(pcl_element_type(LLVMTypeOf(form.indices))) >= 16;
  const bool is_hopeful = w->tile->windows >= pcl_windows_for(pcl_shape_of(w->shapes, form.scalar_index));
  return is_long && is_hopeful ? follow_lanes(a, &form, (int)scale, record) : (window){0};
}

static LLVMValueRef pick_words(pcl_widener *w, const LLVMValueRef *registers, int count, LLVMValueRef indices) {
  if (count <= 2)
    return w->unit->target->build_permutation(w->job, registers[0], count > 1 ? registers[1] : NULL, indices);
  LLVMValueRef is_high = LLVMBuildAnd(w->b, indices, pcl_integer(LLVMTypeOf(indices), 2 * w->tile->width), "");
  LLVMValueRef low = pick_words(w, registers, 2, indices);
  return pcl_blend(w, LLVMBuildIsNotNull(w->b, is_high, ""), pick_words(w, registers + 2, count - 2, indices), low);
}

static void load_window(pcl_register_access *a, const window *win, int count) {
  pcl_widener *w = a->w;
  LLVMBuilderRef b = w->b;
  LLVMTypeRef words = LLVMTypeOf(win->offsets);
  const int size = a->group->element_size;
  LLVMValueRef registers[2 * MAX_TABLE_PAIRS] = {0};
  for (int i = 0; i < count; i++)
    registers[i] =
        pcl_build_load(w->job, words, pcl_build_constant_offset(w->job, win->start, (int64_t)i * register_size(w)), 1);
  for (int field = 0; field < a->group->length; field++) {
    LLVMValueRef offsets = LLVMBuildAdd(b, win->offsets, pcl_integer(words, (int64_t)field * size), "");
    LLVMValueRef indices = LLVMBuildLShr(b, offsets, pcl_integer(words, 2), "");
    LLVMValueRef value = pick_words(w, registers, count, indices);
    LLVMValueRef shift =
        LLVMBuildAnd(b, LLVMBuildShl(b, offsets, pcl_integer(words, 3), ""), pcl_integer(words, 24), "");
    if (win->scale % size) {
      LLVMValueRef above = pick_words(w, registers, count, LLVMBuildAdd(b, indices, pcl_integer(words, 1), ""));
      value = pcl_build_intrinsic(w->job, "llvm.fshr", &words, 1, (LLVMValueRef[]){above, value, shift}, 3);
    } else if (size < WORD_SIZE) {
      value = LLVMBuildLShr(b, value, shift, "");
    }
    value = LLVMBuildTruncOrBitCast(b, value,
                                    pcl_wide_type(w, LLVMIntTypeInContext(w->job->context, 8 * (unsigned)size)), "");
    a->fields[field] = LLVMBuildBitCast(b, value, pcl_wide_type(w, a->element), "");
  }
}

bool pcl_load_by_window(pcl_register_access *a) {
  pcl_widener *w = a->w;
  const pcl_target *target = w->unit->target;
  if (!w->unit->variant->tuning || !target->build_permutation || w->tile->width != target->lanes ||
      a->group->element_size > WORD_SIZE)
    return false;
  window win = choose_window(a);
  if (!win.start) return false;
  const int count = (win.size + register_size(w) - 1) / register_size(w);
  win.holds = pcl_both(w, win.holds, pcl_build_within_page(w, win.start, (int64_t)count * register_size(w)));
  if (a->mask) win.holds = pcl_both(w, win.holds, pcl_any_lane(w, &a->mask, 1));

  LLVMBasicBlockRef ways[] = {pcl_append_block(w->job, "window"), pcl_append_block(w->job, "gather")};
  LLVMBasicBlockRef done = pcl_append_block(w->job, "gathered");
  pcl_build_likely_branch(w->job, win.holds, ways[0], ways[1]);
  pcl_register_access forms[] = {*a, *a};
  for (int way = 0; way < 2; way++) {
    LLVMPositionBuilderAtEnd(w->b, ways[way]);
    if (way) {
      pcl_access_by_lanes(&forms[way]);
    } else {
      load_window(&forms[way], &win, count);
    }
    ways[way] = LLVMGetInsertBlock(w->b);
    LLVMBuildBr(w->b, done);
  }
  LLVMPositionBuilderAtEnd(w->b, done);
  for (int field = 0; field < a->group->length; field++) {
    a->fields[field] = LLVMBuildPhi(w->b, pcl_wide_type(w, a->element), "");
    LLVMAddIncoming(a->fields[field], (LLVMValueRef[]){forms[0].fields[field], forms[1].fields[field]}, ways, 2);
  }
  return true;
}
