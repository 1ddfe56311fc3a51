// Lanes meet only by rotation, by a broadcast of the first, and in the test whether any is set.
#include "src/base/vc4/instruction.h"
#include "src/compiler/support/atomics.h"
#include "src/compiler/targets/vc4/lower/flattener.h"

enum { LANES = PCL_VC4_LANES };

static LLVMValueRef build_lane(const pcl_flattener *f) { return PCL_QPU_PRIMITIVE(f->job, PCL_QPU_LANE, NULL); }

// Lane i has bit i.
static LLVMValueRef build_mask(const pcl_flattener *f, uint32_t lanes) {
  return LLVMBuildTrunc(f->b, LLVMBuildLShr(f->b, pcl_i32(f->job, lanes), build_lane(f), ""),
                        LLVMInt1TypeInContext(f->job->context), "");
}

static LLVMValueRef build_constant_words(pcl_flattener *f, LLVMValueRef *words) {
  uint32_t values[LANES];
  bool is_linear = true;
  for (uint32_t i = 0; i < LANES; i++) {
    values[i] = (uint32_t)LLVMConstIntGetZExtValue(words[i]);
    is_linear &= i < 2 || values[i] - values[i - 1] == values[1] - values[0];
  }
  LLVMValueRef offsets =
      LLVMBuildMul(f->b, build_lane(f), pcl_i32(f->job, is_linear ? values[1] - values[0] : sizeof *values), "");
  if (is_linear) return LLVMBuildAdd(f->b, offsets, words[0], "");
  const uint32_t table = pcl_qpu_offset_of_table(f->image, LLVMConstVector(words, LANES), values);
  LLVMValueRef start = LLVMBuildAdd(f->b, PCL_QPU_UNIFORM_OF(f, code), pcl_i32(f->job, table), "");
  return PCL_QPU_PRIMITIVE(f->job, PCL_QPU_FETCH, LLVMBuildAdd(f->b, start, offsets, ""));
}

static LLVMValueRef build_constant_numbers(pcl_flattener *f, const LLVMValueRef *numbers) {
  LLVMTypeRef type = LLVMTypeOf(numbers[0]);
  const unsigned bits = pcl_qpu_bits_of(type);
  if (bits == 1) {
    uint32_t lanes = 0;
    for (int i = 0; i < LANES; i++) lanes |= (uint32_t)!LLVMIsNull(numbers[i]) << i;
    return build_mask(f, lanes);
  }
  LLVMValueRef result = LLVMConstNull(LLVMIntTypeInContext(f->job->context, bits));
  for (unsigned byte = 0; 8 * byte < bits; byte += PCL_QPU_WORD_BYTES) {
    LLVMValueRef words[LANES];
    for (int i = 0; i < LANES; i++) words[i] = pcl_qpu_build_word_at(f->job, numbers[i], byte);
    result = pcl_qpu_build_with_word(f->job, result, build_constant_words(f, words), byte);
  }
  return LLVMBuildBitCast(f->b, result, type, "");
}

LLVMValueRef pcl_flatten_constant_vector(pcl_flattener *f, LLVMValueRef vector) {
  LLVMValueRef first = LLVMGetAggregateElement(vector, 0);
  bool is_splat = true, has_addresses = false;
  for (unsigned i = 1; i < LANES; i++) is_splat &= LLVMGetAggregateElement(vector, i) == first;
  if (is_splat) return pcl_flat(f, first);
  LLVMValueRef elements[LANES];
  for (unsigned i = 0; i < LANES; i++) {
    elements[i] = pcl_flat(f, LLVMGetAggregateElement(vector, i));
    has_addresses |= !LLVMIsAConstant(elements[i]);
  }
  if (!has_addresses) return build_constant_numbers(f, elements);
  for (unsigned i = 1; i < LANES; i++)
    elements[0] = LLVMBuildSelect(f->b, build_mask(f, 1U << i), elements[i], elements[0], "");
  return elements[0];
}

// With `broadcasts`, all lanes get what is rotated into the first.
static LLVMValueRef build_rotation(const pcl_flattener *f, LLVMValueRef value, LLVMValueRef distance, bool broadcasts) {
  const unsigned bits = pcl_qpu_bits_of(LLVMTypeOf(value));
  LLVMValueRef result = LLVMConstNull(LLVMIntTypeInContext(f->job->context, bits));
  for (unsigned byte = 0; 8 * byte < bits; byte += PCL_QPU_WORD_BYTES) {
    LLVMValueRef word = pcl_qpu_build_word_at(f->job, value, byte);
    if (!LLVMIsNull(distance)) word = PCL_QPU_PRIMITIVE(f->job, PCL_QPU_ROTATE, word, distance);
    if (broadcasts) word = PCL_QPU_PRIMITIVE(f->job, PCL_QPU_FIRST_LANE, word);
    result = pcl_qpu_build_with_word(f->job, result, word, byte);
  }
  return LLVMBuildBitCast(f->b, result, LLVMTypeOf(value), "");
}

static LLVMValueRef flat_index(pcl_flattener *f, LLVMValueRef index) {
  return pcl_qpu_build_word_at(f->job, pcl_flat(f, index), 0);
}

LLVMValueRef pcl_flat_element(const pcl_flattener *f, LLVMValueRef value, LLVMValueRef lane) {
  return build_rotation(f, value, LLVMBuildNeg(f->b, lane, ""), true);
}

static bool begins_splat(LLVMValueRef value) {
  return LLVMIsAInsertElementInst(value) && LLVMIsUndef(LLVMGetOperand(value, 0));
}

static LLVMValueRef flatten_insertion(pcl_flattener *f, LLVMValueRef inst) {
  LLVMValueRef element = pcl_flat(f, LLVMGetOperand(inst, 1));
  if (begins_splat(inst)) return element;
  LLVMValueRef is_chosen = LLVMBuildICmp(f->b, LLVMIntEQ, build_lane(f), flat_index(f, LLVMGetOperand(inst, 2)), "");
  return LLVMBuildSelect(f->b, is_chosen, element, pcl_flat(f, LLVMGetOperand(inst, 0)), "");
}

// One rotation for each source and distance.
static LLVMValueRef flatten_shuffle(pcl_flattener *f, LLVMValueRef inst) {
  if (begins_splat(LLVMGetOperand(inst, 0)) && LLVMIsUndef(LLVMGetOperand(inst, 1)))
    return pcl_flat(f, LLVMGetOperand(inst, 0));
  uint32_t lanes[2][LANES] = {{0}};
  for (int lane = 0; lane < LANES; lane++) {
    const int from = LLVMGetMaskValue(inst, (unsigned)lane);
    if (from != LLVMGetUndefMaskElem()) lanes[from / LANES][(lane + (2 * LANES) - from) % LANES] |= 1U << lane;
  }
  LLVMValueRef result = LLVMGetPoison(pcl_flat_type(f, LLVMTypeOf(inst)));
  for (unsigned i = 0; i < 2 * LANES; i++) {
    const uint32_t chosen = lanes[i / LANES][i % LANES];
    if (!chosen) continue;
    LLVMValueRef moved = pcl_flat(f, LLVMGetOperand(inst, i / LANES));
    if (!LLVMIsAConstant(moved)) moved = build_rotation(f, moved, pcl_i32(f->job, i % LANES), false);
    result = LLVMIsUndef(result) ? moved : LLVMBuildSelect(f->b, build_mask(f, chosen), moved, result, "");
  }
  return result;
}

// The vectoriser compares a mask's bits only with none and with all.
static LLVMValueRef flatten_mask_test(pcl_flattener *f, LLVMValueRef inst) {
  LLVMValueRef bits = LLVMGetOperand(inst, 0);
  if (pcl_opcode(bits) != LLVMBitCast || pcl_is_vector(LLVMTypeOf(bits)) ||
      !pcl_is_vector(LLVMTypeOf(LLVMGetOperand(bits, 0))))
    return NULL;
  LLVMValueRef mask = pcl_flat(f, LLVMGetOperand(bits, 0));
  if (!LLVMIsNull(LLVMGetOperand(inst, 1))) mask = LLVMBuildNot(f->b, mask, "");
  LLVMValueRef differs = LLVMIsAConstant(mask) ? mask : PCL_QPU_PRIMITIVE(f->job, PCL_QPU_ANY, mask);
  return LLVMGetICmpPredicate(inst) == LLVMIntNE ? differs : LLVMBuildNot(f->b, differs, "");
}

static LLVMValueRef flatten_reduction(pcl_flattener *f, LLVMValueRef call) {
  const pcl_combiner *combiner = pcl_combiner_reduced_by(call);
  if (!combiner && !pcl_calls(call, "llvm.vector.reduce.fadd")) return NULL;
  LLVMValueRef total = pcl_flat(f, LLVMGetOperand(call, 0));
  for (int distance = 1; combiner && distance < LANES; distance *= 2)
    total = pcl_build_combined(f->job, combiner, total, build_rotation(f, total, pcl_i32(f->job, distance), false));
  for (int lane = 0; !combiner && lane < LANES; lane++)
    total = LLVMBuildFAdd(f->b, total, pcl_flat_element(f, pcl_flat(f, LLVMGetOperand(call, 1)), pcl_i32(f->job, lane)),
                          "");
  return total;
}

LLVMValueRef pcl_flatten_across_lanes(pcl_flattener *f, LLVMValueRef inst) {
  switch (pcl_opcode(inst)) {
    case LLVMExtractElement:
      return pcl_flat_element(f, pcl_flat(f, LLVMGetOperand(inst, 0)), flat_index(f, LLVMGetOperand(inst, 1)));
    case LLVMInsertElement: return flatten_insertion(f, inst);
    case LLVMShuffleVector: return flatten_shuffle(f, inst);
    case LLVMICmp: return flatten_mask_test(f, inst);
    case LLVMCall: return flatten_reduction(f, inst);
    default: return NULL;
  }
}
