// What the work-items of a group or a sub-group do together.
#include "src/compiler/intermediate/handles.h"
#include "src/compiler/intermediate/spirv/reader.h"

// Each rule's code picks the last part of a builtin's name.
#define EACH_NAME(name)                                                                                               \
  name(add) name(mul) name(min) name(max) name(and) name(or) name(xor) name(logical_and) name(logical_or)             \
      name(logical_xor) name(all) name(any) name(non_uniform_all) name(non_uniform_any) name(non_uniform_all_equal)   \
          name(elect) name(ballot) name(inverse_ballot) name(ballot_bit_extract) name(ballot_find_lsb)                \
              name(ballot_find_msb) name(broadcast_first) name(non_uniform_broadcast) name(shuffle) name(shuffle_xor) \
                  name(shuffle_up) name(shuffle_down)
#define NUMBER(name) NAME_##name,
#define TEXT(name) #name,
enum { EACH_NAME(NUMBER) NAME_MASK = 0xFF, SIGNED = 0x100, NON_UNIFORM = 0x200 };
static const char *const names[] = {EACH_NAME(TEXT)};

enum { MAX_ARGUMENTS = 4 };

bool pcl_spv_is_for_sub_group(pcl_spv_reader *r) {
  const uint64_t scope = pcl_spv_constant(r, 0);
  if (scope != SpvScopeWorkgroup && scope != SpvScopeSubgroup)
    pcl_spv_fail(r, "its execution scope is neither Workgroup nor Subgroup");
  return scope == SpvScopeSubgroup;
}

static const char *name_of(pcl_spv_reader *r, const char *prefix, const char *name) {
  return pcl_job_format(r->job, "%s_group_%s%s", pcl_spv_is_for_sub_group(r) ? "sub" : "work", prefix, name);
}

// OpenCL C has `int` for SPIR-V's booleans.
static LLVMValueRef build_call(pcl_spv_reader *r, const char *name, LLVMTypeRef result,
                               const pcl_builtin_argument *arguments, unsigned count) {
  pcl_builtin_argument passed[MAX_ARGUMENTS];
  for (unsigned i = 0; i < count; i++) {
    passed[i] = arguments[i];
    if (LLVMTypeOf(passed[i].value) == r->bool_type)
      passed[i] = (pcl_builtin_argument){.value = pcl_spv_resize(r, passed[i].value, r->i32), .is_signed = true};
  }
  LLVMValueRef call = pcl_spv_call(r, name, result == r->bool_type ? r->i32 : result, passed, count);
  return result == r->bool_type ? LLVMBuildIsNotNull(r->b, call, "") : call;
}

// One call for each component of the first argument, whose type the result has.
static LLVMValueRef build_for_components(pcl_spv_reader *r, const char *name, pcl_builtin_argument *arguments,
                                         unsigned count) {
  LLVMValueRef whole = arguments[0].value, result = LLVMGetPoison(LLVMTypeOf(whole));
  for (unsigned i = 0; i < pcl_spv_length(LLVMTypeOf(whole)); i++) {
    arguments[0].value = pcl_spv_component(r, whole, i);
    result =
        pcl_spv_with_component(r, result, i, build_call(r, name, LLVMTypeOf(arguments[0].value), arguments, count));
  }
  return result;
}

static pcl_builtin_argument lane_argument(pcl_spv_reader *r, uint32_t index) {
  return (pcl_builtin_argument){.value = pcl_spv_resize(r, pcl_spv_typed_value(r, index, 'I', NULL), r->i32)};
}

static LLVMValueRef read_arithmetic(pcl_spv_reader *r, const pcl_spv_step *s) {
  static const char *const kinds[] = {[SpvGroupOperationReduce] = "reduce_",
                                      [SpvGroupOperationInclusiveScan] = "scan_inclusive_",
                                      [SpvGroupOperationExclusiveScan] = "scan_exclusive_",
                                      [SpvGroupOperationClusteredReduce] = "clustered_reduce_"};
  const uint32_t kind = pcl_spv_word(r, 1);
  if (kind >= PCL_COUNT_OF(kinds)) pcl_spv_fail(r, "the group operation %u is not supported", kind);
  const bool is_clustered = kind == SpvGroupOperationClusteredReduce;
  pcl_builtin_argument arguments[2] = {{.value = s->operands[2], .is_signed = s->code & SIGNED}};
  if (is_clustered) arguments[1] = lane_argument(r, 3);
  const char *prefix =
      pcl_job_format(r->job, "%s%s", (s->code & NON_UNIFORM) && !is_clustered ? "non_uniform_" : "", kinds[kind]);
  return build_for_components(r, name_of(r, prefix, names[s->code & NAME_MASK]), arguments, 1 + is_clustered);
}

static LLVMValueRef read_exchange(pcl_spv_reader *r, const pcl_spv_step *s) {
  pcl_builtin_argument arguments[2] = {{.value = s->operands[1]}};
  if (s->operands[2]) arguments[1] = lane_argument(r, 2);
  return build_for_components(r, name_of(r, "", names[s->code]), arguments, s->operands[2] ? 2 : 1);
}

static LLVMValueRef read_rotation(pcl_spv_reader *r, const pcl_spv_step *s) {
  const bool is_clustered = r->inst->count > 3;
  pcl_builtin_argument arguments[3] = {{.value = s->operands[1]}, lane_argument(r, 2)};
  arguments[1].is_signed = true;
  if (is_clustered) arguments[2] = lane_argument(r, 3);
  return build_for_components(r, name_of(r, is_clustered ? "clustered_" : "", "rotate"), arguments, 2 + is_clustered);
}

static LLVMValueRef read_broadcast(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef id = pcl_spv_typed_value(r, 2, 'i', NULL);
  const unsigned dimensions = pcl_spv_length(LLVMTypeOf(id));
  if (dimensions >= MAX_ARGUMENTS) pcl_spv_fail(r, "its id has more than three dimensions");
  LLVMTypeRef id_type = pcl_spv_is_for_sub_group(r) ? r->i32 : r->size_type;
  pcl_builtin_argument arguments[MAX_ARGUMENTS] = {{.value = s->operands[1]}};
  for (unsigned i = 0; i < dimensions; i++)
    arguments[1 + i].value = pcl_spv_resize(r, pcl_spv_component(r, id, i), id_type);
  return build_for_components(r, name_of(r, "", "broadcast"), arguments, 1 + dimensions);
}

static LLVMValueRef build_query(pcl_spv_reader *r, const pcl_spv_step *s, const char *name, uint32_t first) {
  pcl_builtin_argument arguments[2] = {{.value = s->operands[first]}};
  if (s->operands[first + 1]) arguments[1] = lane_argument(r, first + 1);
  const unsigned count = (s->operands[first] != NULL) + (s->operands[first + 1] != NULL);
  LLVMTypeRef result = s->type == r->bool_type ? s->type : pcl_spv_shaped_like(r->i32, s->type);
  return pcl_spv_resize(r, build_call(r, name_of(r, "", name), result, arguments, count), s->type);
}

static LLVMValueRef read_query(pcl_spv_reader *r, const pcl_spv_step *s) {
  return build_query(r, s, names[s->code], 1);
}

static LLVMValueRef read_bit_count(pcl_spv_reader *r, const pcl_spv_step *s) {
  static const char *const kinds[] = {[SpvGroupOperationReduce] = "ballot_bit_count",
                                      [SpvGroupOperationInclusiveScan] = "ballot_inclusive_scan",
                                      [SpvGroupOperationExclusiveScan] = "ballot_exclusive_scan"};
  const uint32_t kind = pcl_spv_word(r, 1);
  if (kind >= PCL_COUNT_OF(kinds)) pcl_spv_fail(r, "the group operation %u is not supported", kind);
  return build_query(r, s, kinds[kind], 2);
}

static LLVMValueRef read_all_equal(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef all = LLVMConstAllOnes(s->type);
  for (unsigned i = 0; i < pcl_spv_length(LLVMTypeOf(s->operands[1])); i++) {
    const pcl_builtin_argument part = {.value = pcl_spv_component(r, s->operands[1], i)};
    all = LLVMBuildAnd(r->b, all, build_call(r, name_of(r, "", names[s->code]), s->type, &part, 1), "");
  }
  return all;
}

static LLVMValueRef read_copy(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMTypeRef element = pcl_spv_pointee(r, 1)->type;
  int64_t stride = 0;
  const bool is_dense = pcl_get_constant(s->operands[4], &stride) && stride == 1;
  pcl_builtin_argument arguments[] = {
      {.value = s->operands[1], .pointee = element},
      {.value = s->operands[2], .pointee = element},
      {.value = pcl_spv_resize(r, s->operands[3], r->size_type)},
      {.value = is_dense ? s->operands[5] : pcl_spv_resize(r, s->operands[4], r->size_type)},
      {.value = s->operands[5]}};
  if (pcl_spv_is_for_sub_group(r)) pcl_spv_fail(r, "its execution scope is not Workgroup");
  return pcl_spv_call(r, is_dense ? "async_work_group_copy" : "async_work_group_strided_copy", s->type, arguments,
                      PCL_COUNT_OF(arguments) - is_dense);
}

static LLVMValueRef read_wait(pcl_spv_reader *r, const pcl_spv_step *s) {
  return PCL_SPV_CALL(r, "wait_group_events", LLVMVoidTypeInContext(r->job->context),
                      {.value = pcl_spv_resize(r, s->operands[1], r->i32), .is_signed = true},
                      {.value = s->operands[2], .pointee = pcl_event_type(r->job)});
}

const pcl_spv_rule pcl_spv_group_rules[] = {
    {SpvOpGroupAsyncCopy, "*IppII=", read_copy, 0},
    {SpvOpGroupWaitEvents, "-IIp", read_wait, 0},
    {SpvOpGroupAll, "BIB", read_query, NAME_all},
    {SpvOpGroupAny, "BIB", read_query, NAME_any},
    {SpvOpGroupBroadcast, "nI=", read_broadcast, 0},
    {SpvOpGroupIAdd, "iI-=", read_arithmetic, NAME_add},
    {SpvOpGroupFAdd, "fI-=", read_arithmetic, NAME_add},
    {SpvOpGroupUMin, "iI-=", read_arithmetic, NAME_min},
    {SpvOpGroupSMin, "iI-=", read_arithmetic, NAME_min | SIGNED},
    {SpvOpGroupFMin, "fI-=", read_arithmetic, NAME_min},
    {SpvOpGroupUMax, "iI-=", read_arithmetic, NAME_max},
    {SpvOpGroupSMax, "iI-=", read_arithmetic, NAME_max | SIGNED},
    {SpvOpGroupFMax, "fI-=", read_arithmetic, NAME_max},

    {SpvOpGroupNonUniformElect, "BI", read_query, NAME_elect},
    {SpvOpGroupNonUniformAll, "BIB", read_query, NAME_non_uniform_all},
    {SpvOpGroupNonUniformAny, "BIB", read_query, NAME_non_uniform_any},
    {SpvOpGroupNonUniformAllEqual, "BIn", read_all_equal, NAME_non_uniform_all_equal},
    {SpvOpGroupNonUniformBallot, "iIB", read_query, NAME_ballot},
    {SpvOpGroupNonUniformInverseBallot, "BIv", read_query, NAME_inverse_ballot},
    {SpvOpGroupNonUniformBallotBitExtract, "BIvI", read_query, NAME_ballot_bit_extract},
    {SpvOpGroupNonUniformBallotBitCount, "II-v", read_bit_count, 0},
    {SpvOpGroupNonUniformBallotFindLSB, "IIv", read_query, NAME_ballot_find_lsb},
    {SpvOpGroupNonUniformBallotFindMSB, "IIv", read_query, NAME_ballot_find_msb},
    {SpvOpGroupNonUniformBroadcast, "nI=I", read_exchange, NAME_non_uniform_broadcast},
    {SpvOpGroupNonUniformBroadcastFirst, "nI=", read_exchange, NAME_broadcast_first},
    {SpvOpGroupNonUniformShuffle, "nI=I", read_exchange, NAME_shuffle},
    {SpvOpGroupNonUniformShuffleXor, "nI=I", read_exchange, NAME_shuffle_xor},
    {SpvOpGroupNonUniformShuffleUp, "nI=I", read_exchange, NAME_shuffle_up},
    {SpvOpGroupNonUniformShuffleDown, "nI=I", read_exchange, NAME_shuffle_down},
    {SpvOpGroupNonUniformRotateKHR, "nI=", read_rotation, 0},
    {SpvOpGroupNonUniformIAdd, "iI-=", read_arithmetic, NON_UNIFORM | NAME_add},
    {SpvOpGroupNonUniformFAdd, "fI-=", read_arithmetic, NON_UNIFORM | NAME_add},
    {SpvOpGroupNonUniformIMul, "iI-=", read_arithmetic, NON_UNIFORM | NAME_mul},
    {SpvOpGroupNonUniformFMul, "fI-=", read_arithmetic, NON_UNIFORM | NAME_mul},
    {SpvOpGroupNonUniformUMin, "iI-=", read_arithmetic, NON_UNIFORM | NAME_min},
    {SpvOpGroupNonUniformSMin, "iI-=", read_arithmetic, NON_UNIFORM | NAME_min | SIGNED},
    {SpvOpGroupNonUniformFMin, "fI-=", read_arithmetic, NON_UNIFORM | NAME_min},
    {SpvOpGroupNonUniformUMax, "iI-=", read_arithmetic, NON_UNIFORM | NAME_max},
    {SpvOpGroupNonUniformSMax, "iI-=", read_arithmetic, NON_UNIFORM | NAME_max | SIGNED},
    {SpvOpGroupNonUniformFMax, "fI-=", read_arithmetic, NON_UNIFORM | NAME_max},
    {SpvOpGroupNonUniformBitwiseAnd, "iI-=", read_arithmetic, NON_UNIFORM | NAME_and},
    {SpvOpGroupNonUniformBitwiseOr, "iI-=", read_arithmetic, NON_UNIFORM | NAME_or},
    {SpvOpGroupNonUniformBitwiseXor, "iI-=", read_arithmetic, NON_UNIFORM | NAME_xor},
    {SpvOpGroupNonUniformLogicalAnd, "bI-=", read_arithmetic, NON_UNIFORM | NAME_logical_and},
    {SpvOpGroupNonUniformLogicalOr, "bI-=", read_arithmetic, NON_UNIFORM | NAME_logical_or},
    {SpvOpGroupNonUniformLogicalXor, "bI-=", read_arithmetic, NON_UNIFORM | NAME_logical_xor},
    {0},
};
