// LLVM's scalarizer does most of this. Here are the cases that it leaves, or would split too finely.
#include "src/compiler/passes/passes.h"
#include "src/compiler/support/pointers.h"

enum { WORD_BITS = 32 };

static unsigned bits_of(const pcl_unit *unit, LLVMTypeRef type) {
  return (unsigned)LLVMSizeOfTypeInBits(unit->layout, type);
}

static unsigned length_of(LLVMTypeRef type) { return pcl_is_vector(type) ? LLVMGetVectorSize(type) : 1; }

static LLVMValueRef build_element_bits(const pcl_unit *unit, LLVMValueRef value, unsigned index) {
  pcl_job *job = unit->job;
  if (pcl_is_vector(LLVMTypeOf(value))) value = LLVMBuildExtractElement(job->builder, value, pcl_i32(job, index), "");
  return LLVMBuildBitCast(job->builder, value, LLVMIntTypeInContext(job->context, bits_of(unit, LLVMTypeOf(value))),
                          "");
}

// A bitcast between types whose elements differ in size, as shifts of single elements.
static LLVMValueRef build_regrouped(const pcl_unit *unit, LLVMValueRef value, LLVMTypeRef type) {
  pcl_job *job = unit->job;
  LLVMBuilderRef b = job->builder;
  const unsigned from_bits = bits_of(unit, pcl_element_type(LLVMTypeOf(value)));
  const unsigned to_bits = bits_of(unit, pcl_element_type(type));
  LLVMTypeRef integer = LLVMIntTypeInContext(job->context, to_bits);
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned i = 0; i < length_of(type); i++) {
    const unsigned low = i * to_bits;
    LLVMValueRef bits = NULL;
    for (unsigned j = low / from_bits; j * from_bits < low + to_bits; j++) {
      LLVMValueRef part = build_element_bits(unit, value, j);
      const unsigned at = j * from_bits;
      if (at < low) part = LLVMBuildLShr(b, part, pcl_integer(LLVMTypeOf(part), low - at), "");
      // One undefined element, like the fourth of a uchar3, must not spoil its neighbours.
      if (from_bits < to_bits) part = LLVMBuildFreeze(b, part, "");
      part = LLVMBuildIntCast2(b, part, integer, false, "");
      if (at > low) part = LLVMBuildShl(b, part, pcl_integer(integer, at - low), "");
      bits = bits ? LLVMBuildOr(b, bits, part, "") : part;
    }
    LLVMValueRef element = LLVMBuildBitCast(b, bits, pcl_element_type(type), "");
    result = pcl_is_vector(type) ? LLVMBuildInsertElement(b, result, element, pcl_i32(job, i), "") : element;
  }
  return result;
}

// The type in which a vector of small elements is best moved, or NULL. Private memory is left to be interleaved.
static LLVMTypeRef words_for(const pcl_unit *unit, LLVMValueRef access) {
  LLVMTypeRef type = pcl_accessed_type(access);
  if (!pcl_is_vector(type) || pcl_space_of(pcl_address_of(access)) == PCL_PRIVATE_SPACE) return NULL;
  const unsigned bits = bits_of(unit, type);
  if (bits_of(unit, LLVMGetElementType(type)) >= WORD_BITS || bits < 8 || (bits & (bits - 1))) return NULL;
  LLVMTypeRef word = LLVMIntTypeInContext(unit->job->context, bits < WORD_BITS ? bits : WORD_BITS);
  return bits > WORD_BITS ? LLVMVectorType(word, bits / WORD_BITS) : word;
}

static void access_as_words(const pcl_unit *unit, LLVMValueRef access, LLVMTypeRef words) {
  if (LLVMIsAStoreInst(access)) {
    LLVMSetOperand(access, 0, build_regrouped(unit, LLVMGetOperand(access, 0), words));
    return;
  }
  LLVMValueRef load = pcl_build_load(unit->job, words, pcl_address_of(access), LLVMGetAlignment(access));
  pcl_replace_instruction(access, build_regrouped(unit, load, LLVMTypeOf(access)));
}

static bool regroups(LLVMValueRef inst) {
  if (!LLVMIsABitCastInst(inst)) return false;
  LLVMTypeRef from = LLVMTypeOf(LLVMGetOperand(inst, 0));
  LLVMTypeRef to = LLVMTypeOf(inst);
  return pcl_is_vector(from) != pcl_is_vector(to) || length_of(from) != length_of(to);
}

// The scalarizer passes over volatile accesses. Those of vectors are not single steps anyway.
static void split_volatile(const pcl_unit *unit, LLVMValueRef access) {
  pcl_job *job = unit->job;
  LLVMTypeRef type = pcl_accessed_type(access);
  LLVMTypeRef element = LLVMGetElementType(type);
  LLVMValueRef loaded = LLVMGetPoison(type);
  for (unsigned i = 0; i < length_of(type); i++) {
    const int64_t offset = (int64_t)(i * LLVMABISizeOfType(unit->layout, element));
    LLVMValueRef at = pcl_build_constant_offset(job, pcl_address_of(access), offset);
    const unsigned alignment = pcl_alignment_at(LLVMGetAlignment(access), offset);
    LLVMValueRef piece = NULL;
    if (LLVMIsALoadInst(access)) {
      piece = pcl_build_load(job, element, at, alignment);
      loaded = LLVMBuildInsertElement(job->builder, loaded, piece, pcl_i32(job, i), "");
    } else {
      LLVMValueRef value = LLVMBuildExtractElement(job->builder, LLVMGetOperand(access, 0), pcl_i32(job, i), "");
      piece = pcl_build_store(job, value, at, alignment);
    }
    LLVMSetVolatile(piece, true);
  }
  if (LLVMIsALoadInst(access)) LLVMReplaceAllUsesWith(access, loaded);
  LLVMInstructionEraseFromParent(access);
}

void pcl_split_vectors(pcl_unit *unit) {
  bool has_vectors = false;
  PCL_EACH(inst, pcl_instructions_of(unit->job, unit->function)) {
    const bool is_access = LLVMIsALoadInst(inst) || LLVMIsAStoreInst(inst);
    const bool is_vector = pcl_is_vector(is_access ? pcl_accessed_type(inst) : LLVMTypeOf(inst));
    has_vectors |= is_vector || LLVMIsAExtractElementInst(inst);
    if (is_vector && (is_access || LLVMIsABinaryOperator(inst)))
      unit->longest_vector =
          (unsigned)pcl_max(unit->longest_vector, length_of(is_access ? pcl_accessed_type(inst) : LLVMTypeOf(inst)));
    LLVMPositionBuilderBefore(unit->job->builder, inst);
    if (regroups(inst)) {
      pcl_replace_instruction(inst, build_regrouped(unit, LLVMGetOperand(inst, 0), LLVMTypeOf(inst)));
    } else if (is_access && is_vector && LLVMGetVolatile(inst)) {
      split_volatile(unit, inst);
    } else if (is_access && words_for(unit, inst)) {
      access_as_words(unit, inst, words_for(unit, inst));
    }
  }
  if (has_vectors) pcl_run_passes(unit, unit->function, "scalarizer<load-store>");
}
