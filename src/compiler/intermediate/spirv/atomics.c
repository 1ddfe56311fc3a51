// Atomics, barriers and fences. As in the builtins, every scope of an atomic is the whole machine's.
#include "src/compiler/intermediate/spirv/reader.h"

// OpenCL C's numbers.
enum { LOCAL_FENCE = 1, GLOBAL_FENCE = 2, IMAGE_FENCE = 4 };
enum { ORDER_ACQUIRE_RELEASE = 4, ORDER_SEQUENTIAL = 5, SCOPE_ALL_DEVICES = 3 };

enum {
  ORDERS = SpvMemorySemanticsAcquireMask | SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask |
           SpvMemorySemanticsSequentiallyConsistentMask
};

// Semantics that are not constant count as the strictest, and such a scope as the widest.
static uint32_t semantics_of(LLVMValueRef value) {
  return LLVMIsAConstantInt(value) ? (uint32_t)LLVMConstIntGetZExtValue(value) : UINT32_MAX;
}

static SpvScope scope_of(LLVMValueRef value) {
  return LLVMIsAConstantInt(value) ? (SpvScope)LLVMConstIntGetZExtValue(value) : SpvScopeCrossDevice;
}

static LLVMAtomicOrdering ordering_of(uint32_t semantics) {
  return semantics & ORDERS ? LLVMAtomicOrderingSequentiallyConsistent : LLVMAtomicOrderingMonotonic;
}

// Integers of the same size stand in for floating point wherever it is only moved.
static LLVMTypeRef word_for(const pcl_spv_reader *r, LLVMTypeRef type) {
  const unsigned bits = (unsigned)LLVMSizeOfTypeInBits(r->layout, type);
  if (pcl_is_vector(type) || (bits != 32 && bits != 64 && LLVMGetTypeKind(type) != LLVMHalfTypeKind))
    pcl_spv_fail(r, "atomics of this type are not supported");
  return LLVMIntTypeInContext(r->job->context, bits);
}

static LLVMValueRef build_word(const pcl_spv_reader *r, LLVMValueRef value) {
  return LLVMBuildBitCast(r->b, value, word_for(r, LLVMTypeOf(value)), "");
}

static LLVMValueRef read_load(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef load = LLVMBuildLoad2(r->b, word_for(r, s->type), s->operands[0], "");
  LLVMSetOrdering(load, LLVMAtomicOrderingSequentiallyConsistent);
  return LLVMBuildBitCast(r->b, load, s->type, "");
}

static LLVMValueRef read_store(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef value = s->operands[3] ? build_word(r, s->operands[3]) : pcl_i32(r->job, 0);
  const bool is_sequential = semantics_of(s->operands[2]) & SpvMemorySemanticsSequentiallyConsistentMask;
  LLVMSetOrdering(LLVMBuildStore(r->b, value, s->operands[0]),
                  is_sequential ? LLVMAtomicOrderingSequentiallyConsistent : LLVMAtomicOrderingRelease);
  return NULL;
}

static LLVMValueRef build_update(const pcl_spv_reader *r, const pcl_spv_step *s, LLVMValueRef value) {
  return LLVMBuildAtomicRMW(r->b, (LLVMAtomicRMWBinOp)s->code, s->operands[0], value,
                            ordering_of(semantics_of(s->operands[2])), false);
}

static LLVMValueRef read_update(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef value = s->operands[3] ? s->operands[3] : pcl_integer(s->type, 1), word = build_word(r, value);
  return LLVMBuildBitCast(r->b, build_update(r, s, s->code == LLVMAtomicRMWBinOpXchg ? word : value), s->type, "");
}

static LLVMValueRef read_test_and_set(pcl_spv_reader *r, const pcl_spv_step *s) {
  return LLVMBuildIsNotNull(r->b, build_update(r, s, pcl_i32(r->job, 1)), "");
}

static LLVMValueRef read_compare_exchange(pcl_spv_reader *r, const pcl_spv_step *s) {
  const LLVMAtomicOrdering ordering = ordering_of(semantics_of(s->operands[2]) | semantics_of(s->operands[3]));
  LLVMValueRef swap = LLVMBuildAtomicCmpXchg(r->b, s->operands[0], build_word(r, s->operands[5]),
                                             build_word(r, s->operands[4]), ordering, ordering, false);
  return LLVMBuildBitCast(r->b, LLVMBuildExtractValue(r->b, swap, 0, ""), s->type, "");
}

static pcl_builtin_argument fence_flags(const pcl_spv_reader *r, uint32_t semantics) {
  const int flags = (semantics & SpvMemorySemanticsWorkgroupMemoryMask ? LOCAL_FENCE : 0) |
                    (semantics & SpvMemorySemanticsCrossWorkgroupMemoryMask ? GLOBAL_FENCE : 0) |
                    (semantics & SpvMemorySemanticsImageMemoryMask ? IMAGE_FENCE : 0);
  return (pcl_builtin_argument){.value = pcl_i32(r->job, flags)};
}

static bool reaches_other_groups(SpvScope scope) { return scope == SpvScopeDevice || scope == SpvScopeCrossDevice; }

static void build_wide_fence(pcl_spv_reader *r, uint32_t semantics) {
  const int order = semantics & SpvMemorySemanticsSequentiallyConsistentMask ? ORDER_SEQUENTIAL : ORDER_ACQUIRE_RELEASE;
  PCL_SPV_CALL(r, "atomic_work_item_fence", LLVMVoidTypeInContext(r->job->context), fence_flags(r, semantics),
               {.value = pcl_i32(r->job, order), .enumeration = "memory_order"},
               {.value = pcl_i32(r->job, SCOPE_ALL_DEVICES), .enumeration = "memory_scope"});
}

// OpenCL 1's mem_fence arrives with a work-group's scope, and at times with no order.
static LLVMValueRef read_fence(pcl_spv_reader *r, const pcl_spv_step *s) {
  const uint32_t semantics = semantics_of(s->operands[1]);
  if (reaches_other_groups(scope_of(s->operands[0]))) {
    build_wide_fence(r, semantics);
  } else {
    PCL_SPV_CALL(r, "mem_fence", LLVMVoidTypeInContext(r->job->context), fence_flags(r, semantics));
  }
  return NULL;
}

static LLVMValueRef read_barrier(pcl_spv_reader *r, const pcl_spv_step *s) {
  const uint32_t semantics = semantics_of(s->operands[2]);
  if (reaches_other_groups(scope_of(s->operands[1]))) build_wide_fence(r, semantics);
  PCL_SPV_CALL(r, pcl_spv_is_for_sub_group(r) ? "sub_group_barrier" : "barrier", LLVMVoidTypeInContext(r->job->context),
               fence_flags(r, semantics));
  return NULL;
}

const pcl_spv_rule pcl_spv_atomic_rules[] = {
    {SpvOpAtomicLoad, "npII", read_load, 0},
    {SpvOpAtomicStore, "-pIIn", read_store, 0},
    {SpvOpAtomicFlagClear, "-pII", read_store, 0},
    {SpvOpAtomicFlagTestAndSet, "BpII", read_test_and_set, LLVMAtomicRMWBinOpXchg},
    {SpvOpAtomicCompareExchange, "npIII==", read_compare_exchange, 0},
    {SpvOpAtomicCompareExchangeWeak, "npIII==", read_compare_exchange, 0},
    {SpvOpAtomicExchange, "npII=", read_update, LLVMAtomicRMWBinOpXchg},
    {SpvOpAtomicIIncrement, "IpII", read_update, LLVMAtomicRMWBinOpAdd},
    {SpvOpAtomicIDecrement, "IpII", read_update, LLVMAtomicRMWBinOpSub},
    {SpvOpAtomicIAdd, "IpII=", read_update, LLVMAtomicRMWBinOpAdd},
    {SpvOpAtomicISub, "IpII=", read_update, LLVMAtomicRMWBinOpSub},
    {SpvOpAtomicSMin, "IpII=", read_update, LLVMAtomicRMWBinOpMin},
    {SpvOpAtomicUMin, "IpII=", read_update, LLVMAtomicRMWBinOpUMin},
    {SpvOpAtomicSMax, "IpII=", read_update, LLVMAtomicRMWBinOpMax},
    {SpvOpAtomicUMax, "IpII=", read_update, LLVMAtomicRMWBinOpUMax},
    {SpvOpAtomicAnd, "IpII=", read_update, LLVMAtomicRMWBinOpAnd},
    {SpvOpAtomicOr, "IpII=", read_update, LLVMAtomicRMWBinOpOr},
    {SpvOpAtomicXor, "IpII=", read_update, LLVMAtomicRMWBinOpXor},
    {SpvOpAtomicFAddEXT, "fpII=", read_update, LLVMAtomicRMWBinOpFAdd},
    {SpvOpAtomicFMinEXT, "fpII=", read_update, LLVMAtomicRMWBinOpFMin},
    {SpvOpAtomicFMaxEXT, "fpII=", read_update, LLVMAtomicRMWBinOpFMax},
    {SpvOpControlBarrier, "-III", read_barrier, 0},
    {SpvOpMemoryBarrier, "-II", read_fence, 0},
    {0},
};
