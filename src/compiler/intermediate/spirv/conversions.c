// Conversions of numbers and of pointers.
#include "src/compiler/intermediate/spirv/reader.h"
#include "src/compiler/support/type_names.h"

enum { FROM_SIGNED = 1, TO_SIGNED = 2, SATURATES = 4 };

static LLVMValueRef build_plain(const pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef x = s->operands[0];
  const bool from_integer = pcl_is_integer(pcl_element_type(LLVMTypeOf(x)));
  if (pcl_is_integer(pcl_element_type(s->type))) {
    return from_integer ? LLVMBuildIntCast2(r->b, x, s->type, s->code & FROM_SIGNED, "")
                        : LLVMBuildCast(r->b, s->code & TO_SIGNED ? LLVMFPToSI : LLVMFPToUI, x, s->type, "");
  }
  return from_integer ? LLVMBuildCast(r->b, s->code & FROM_SIGNED ? LLVMSIToFP : LLVMUIToFP, x, s->type, "")
                      : LLVMBuildFPCast(r->b, x, s->type, "");
}

static LLVMValueRef read_conversion(pcl_spv_reader *r, const pcl_spv_step *s) {
  const bool saturates =
      ((s->code & SATURATES) || pcl_spv_has(s->result, PCL_SPV_SATURATED)) && pcl_is_integer(pcl_element_type(s->type));
  const bool rounds = pcl_spv_has(s->result, PCL_SPV_ROUNDING);
  if (!saturates && !rounds) return build_plain(r, s);
  const char *name = pcl_job_format(r->job, "convert_%s%s%s",
                                    pcl_number_type_name(r->job, s->type, s->code & TO_SIGNED), saturates ? "_sat" : "",
                                    rounds ? pcl_spv_rounding_suffix(r, s->result->decorations[PCL_SPV_ROUNDING]) : "");
  return PCL_SPV_CALL(r, name, s->type, {.value = s->operands[0], .is_signed = s->code & FROM_SIGNED});
}

const char *pcl_spv_rounding_suffix(const pcl_spv_reader *r, SpvFPRoundingMode mode) {
  switch (mode) {
    case SpvFPRoundingModeRTE: return "_rte";
    case SpvFPRoundingModeRTZ: return "_rtz";
    case SpvFPRoundingModeRTP: return "_rtp";
    case SpvFPRoundingModeRTN: return "_rtn";
    default: pcl_spv_fail(r, "the rounding mode %u is unknown", mode);
  }
}

static LLVMValueRef read_pointer_cast(pcl_spv_reader *r, const pcl_spv_step *s) {
  if (r->inst->op == SpvOpConvertUToPtr) return LLVMBuildIntToPtr(r->b, s->operands[0], s->type, "");
  return LLVMBuildPointerCast(r->b, s->operands[0], s->type, "");
}

static LLVMValueRef read_checked_cast(pcl_spv_reader *r, const pcl_spv_step *s) {
  const unsigned space = LLVMGetPointerAddressSpace(s->type);
  if (space == PCL_CONSTANT_SPACE || space == PCL_GENERIC_SPACE) pcl_spv_fail(r, "its result has the wrong type");
  const char *name = space == PCL_GLOBAL_SPACE  ? "__to_global"
                     : space == PCL_LOCAL_SPACE ? "__to_local"
                                                : "__to_private";
  return pcl_build_named_call(r->job, name, s->type, (LLVMValueRef[]){s->operands[0]}, 1);
}

// Zero for a type that cannot be reinterpreted.
static uint64_t bits_of(const pcl_spv_reader *r, LLVMTypeRef type) {
  const LLVMTypeKind kind = LLVMGetTypeKind(type);
  const bool is_opaque = kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind || kind == LLVMTargetExtTypeKind;
  return is_opaque ? 0 : LLVMSizeOfTypeInBits(r->layout, type);
}

static LLVMValueRef read_bitcast(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef x = s->operands[0];
  LLVMTypeRef from = LLVMTypeOf(x);
  if (from == s->type) return x;
  if (!bits_of(r, from) || bits_of(r, from) != bits_of(r, s->type)) pcl_spv_fail(r, "the two types differ in size");
  if (!pcl_is_pointer(s->type))
    return LLVMBuildBitCast(r->b, pcl_is_pointer(from) ? LLVMBuildPtrToInt(r->b, x, r->size_type, "") : x, s->type, "");
  return pcl_is_pointer(from) ? LLVMBuildPointerCast(r->b, x, s->type, "")
                              : LLVMBuildIntToPtr(r->b, LLVMBuildBitCast(r->b, x, r->size_type, ""), s->type, "");
}

const pcl_spv_rule pcl_spv_conversion_rules[] = {
    {SpvOpConvertFToU, "if", read_conversion, 0},
    {SpvOpConvertFToS, "if", read_conversion, TO_SIGNED},
    {SpvOpConvertUToF, "fi", read_conversion, 0},
    {SpvOpConvertSToF, "fi", read_conversion, FROM_SIGNED},
    {SpvOpUConvert, "ii", read_conversion, 0},
    {SpvOpSConvert, "ii", read_conversion, FROM_SIGNED | TO_SIGNED},
    {SpvOpFConvert, "ff", read_conversion, 0},
    {SpvOpSatConvertSToU, "ii", read_conversion, SATURATES | FROM_SIGNED},
    {SpvOpSatConvertUToS, "ii", read_conversion, SATURATES | TO_SIGNED},
    {SpvOpConvertPtrToU, "Ip", read_pointer_cast, 0},
    {SpvOpConvertUToPtr, "pI", read_pointer_cast, 0},
    {SpvOpPtrCastToGeneric, "pp", read_pointer_cast, 0},
    {SpvOpGenericCastToPtr, "pp", read_pointer_cast, 0},
    {SpvOpGenericCastToPtrExplicit, "pp", read_checked_cast, 0},
    {SpvOpBitcast, "**", read_bitcast, 0},
    {0},
};
