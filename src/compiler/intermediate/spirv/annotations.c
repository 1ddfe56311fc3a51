// Names and decorations, which are gathered before anything else is read.
#include <string.h>

#include "src/compiler/intermediate/spirv/reader.h"

enum { ANY = -1, LITERAL = -2 };

// The rest are hints, or promises that go unused.
static const struct {
  SpvDecoration decoration;
  int literal;  // what it must be; or ANY if there is none, or LITERAL to keep it
  pcl_spv_decoration meaning;
} meanings[] = {
    {SpvDecorationAlignment, LITERAL, PCL_SPV_ALIGNMENT},
    {SpvDecorationBuiltIn, LITERAL, PCL_SPV_BUILT_IN},
    {SpvDecorationConstant, ANY, PCL_SPV_CONSTANT},
    {SpvDecorationCPacked, ANY, PCL_SPV_PACKED},
    {SpvDecorationFPFastMathMode, LITERAL, PCL_SPV_FAST_MATH},
    {SpvDecorationFPRoundingMode, LITERAL, PCL_SPV_ROUNDING},
    {SpvDecorationFuncParamAttr, SpvFunctionParameterAttributeByVal, PCL_SPV_BY_VALUE},
    {SpvDecorationFuncParamAttr, SpvFunctionParameterAttributeNoAlias, PCL_SPV_RESTRICT},
    {SpvDecorationFuncParamAttr, SpvFunctionParameterAttributeNoWrite, PCL_SPV_NO_WRITE},
    {SpvDecorationLinkageAttributes, LITERAL, PCL_SPV_LINKAGE},
    {SpvDecorationNoSignedWrap, ANY, PCL_SPV_NO_SIGNED_WRAP},
    {SpvDecorationNoUnsignedWrap, ANY, PCL_SPV_NO_UNSIGNED_WRAP},
    {SpvDecorationRestrict, ANY, PCL_SPV_RESTRICT},
    {SpvDecorationSaturatedConversion, ANY, PCL_SPV_SATURATED},
    {SpvDecorationSpecId, LITERAL, PCL_SPV_SPEC_ID},
    {SpvDecorationVolatile, ANY, PCL_SPV_VOLATILE},
};

// LLVM's producers annotate ids that they then optimise away.
static pcl_spv_entity *find_target(const pcl_spv_reader *r, uint32_t index) {
  pcl_spv_entity *target = pcl_map_get(&r->entities, pcl_spv_key(pcl_spv_word(r, index)));
  return target ? target : PCL_NEW(r->job, pcl_spv_entity, 1);
}

static void decorate(pcl_spv_entity *target, pcl_spv_decoration decoration, uint32_t literal) {
  target->decorated |= 1U << decoration;
  target->decorations[decoration] = literal;
}

static void read_decoration(const pcl_spv_reader *r) {
  pcl_spv_entity *target = find_target(r, 0);
  const SpvDecoration decoration = pcl_spv_word(r, 1);
  uint32_t index = 2;
  if (decoration == SpvDecorationLinkageAttributes) target->linkage_name = pcl_spv_string(r, &index);
  for (size_t i = 0; i < PCL_COUNT_OF(meanings); i++) {
    if (meanings[i].decoration != decoration) continue;
    const uint32_t literal = meanings[i].literal == ANY ? 0 : pcl_spv_word(r, index);
    if (meanings[i].literal < 0 || (uint32_t)meanings[i].literal == literal)
      decorate(target, meanings[i].meaning, literal);
  }
}

static void apply_group(const pcl_spv_reader *r) {
  const pcl_spv_entity *group = pcl_spv_find(r, pcl_spv_word(r, 0));
  for (uint32_t i = 1; i < r->inst->count; i++) {
    pcl_spv_entity *target = find_target(r, i);
    if (group->linkage_name) target->linkage_name = group->linkage_name;
    for (pcl_spv_decoration d = 0; d < PCL_SPV_DECORATION_COUNT; d++) {
      if (pcl_spv_has(group, d)) decorate(target, d, group->decorations[d]);
    }
  }
}

void pcl_spv_read_annotations(pcl_spv_reader *r) {
  for (r->inst = r->binary->instructions; r->inst < r->binary->end; r->inst++) {
    if (r->inst->op == SpvOpName) find_target(r, 0)->name = pcl_spv_string(r, &(uint32_t){1});
    if (r->inst->op == SpvOpDecorate) read_decoration(r);
  }
  for (r->inst = r->binary->instructions; r->inst < r->binary->end; r->inst++) {
    if (r->inst->op == SpvOpGroupDecorate) apply_group(r);
  }
}

unsigned pcl_spv_alignment(const pcl_spv_entity *entity, unsigned least) {
  return (unsigned)pcl_max(pcl_spv_lowest_bit(entity->decorations[PCL_SPV_ALIGNMENT]), least);
}

void pcl_spv_link(const pcl_spv_entity *entity, LLVMValueRef global) {
  const SpvLinkageType type = entity->decorations[PCL_SPV_LINKAGE];
  if (!entity->linkage_name) {
    LLVMSetLinkage(global, LLVMInternalLinkage);
  } else if (type != SpvLinkageTypeImport) {
    // LLVM's producers export their own versions of its intrinsics from every module that needs them.
    const bool may_repeat = type == SpvLinkageTypeLinkOnceODR || strncmp(entity->linkage_name, "spirv.", 6) == 0;
    LLVMSetLinkage(global, may_repeat ? LLVMWeakODRLinkage : LLVMExternalLinkage);
  }
}
