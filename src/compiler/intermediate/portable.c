#include "src/compiler/intermediate/portable.h"

#include <llvm-c/Analysis.h>
#include <string.h>

#include "src/compiler/intermediate/builtin_calls.h"
#include "src/compiler/intermediate/handles.h"
#include "src/compiler/intermediate/idioms.h"
#include "src/compiler/support/pointers.h"

enum { MAX_VECTOR_LENGTH = 256, MAX_INTEGER_BITS = 1024, MAX_SPLIT_LENGTH = 64 };

#define ALIGNMENTS "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"

void pcl_set_portable_target(pcl_job *job, LLVMModuleRef module, uint32_t address_bits, const pcl_language *language) {
  if (language && language->address_bits != address_bits)
    pcl_job_fail(job, "the module has %u-bit addresses, and the device %u-bit ones", address_bits,
                 language->address_bits);
  LLVMSetTarget(module, address_bits == 64 ? "spir64-unknown-unknown" : "spir-unknown-unknown");
  LLVMSetDataLayout(module, address_bits == 64 ? "e-" ALIGNMENTS : "e-p:32:32-" ALIGNMENTS);
}

void pcl_verify_foreign_module(pcl_job *job, LLVMModuleRef module) {
  char *problem = NULL;
  if (LLVMVerifyModule(module, LLVMReturnStatusAction, &problem))
    pcl_job_fail(job, "the module is not valid: %.*s", (int)pcl_min(strlen(problem) - 1, 500), problem);
}

LLVMValueRef pcl_build_shift_count(pcl_job *job, LLVMValueRef count) {
  const unsigned bits = LLVMGetIntTypeWidth(pcl_element_type(LLVMTypeOf(count)));
  return bits & (bits - 1) ? count : LLVMBuildAnd(job->builder, count, pcl_integer(LLVMTypeOf(count), bits - 1), "");
}

static bool is_array(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMArrayTypeKind; }

static uint64_t member_count(LLVMTypeRef type) {
  return is_array(type) ? LLVMGetArrayLength2(type) : LLVMCountStructElementTypes(type);
}

static LLVMTypeRef member_type(LLVMTypeRef type, unsigned index) {
  return is_array(type) ? LLVMGetElementType(type) : LLVMStructGetTypeAtIndex(type, index);
}

// Whether a value may have this type. Its parts are counted against the budget.
static bool is_supported(pcl_job *job, LLVMTypeRef type, int *budget) {
  if (--*budget < 0) return false;
  switch (LLVMGetTypeKind(type)) {
    case LLVMVoidTypeKind:
    case LLVMLabelTypeKind:
    case LLVMMetadataTypeKind:
    case LLVMHalfTypeKind:
    case LLVMFloatTypeKind:
    case LLVMDoubleTypeKind: return true;
    case LLVMIntegerTypeKind: return LLVMGetIntTypeWidth(type) <= MAX_INTEGER_BITS;
    case LLVMPointerTypeKind: return LLVMGetPointerAddressSpace(type) <= PCL_GENERIC_SPACE;
    case LLVMTargetExtTypeKind: return *pcl_mangled_handle_name(job, type);
    case LLVMVectorTypeKind:
      return LLVMGetVectorSize(type) <= MAX_VECTOR_LENGTH && !pcl_is_pointer(LLVMGetElementType(type)) &&
             is_supported(job, LLVMGetElementType(type), budget);
    case LLVMArrayTypeKind:
    case LLVMStructTypeKind:
      for (unsigned i = 0; i < member_count(type); i++) {
        if (!is_supported(job, member_type(type, i), budget)) return false;
      }
      return true;
    default: return false;
  }
}

static void check_value(pcl_job *job, pcl_map *good_types, LLVMValueRef value, LLVMValueRef function) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (pcl_map_get(good_types, type)) return;
  int budget = PCL_MAX_VALUE_PARTS;
  if (is_supported(job, type, &budget)) {
    pcl_map_put(job, good_types, type, type);
  } else if (budget < 0) {
    pcl_job_fail(job, "'%s' has a value of more than the limit of %d parts", pcl_name_of(function),
                 PCL_MAX_VALUE_PARTS);
  } else {
    pcl_job_fail(job, "'%s' has a value of a type that is not supported: %.200s", pcl_name_of(function),
                 LLVMPrintTypeToString(type));
  }
}

static bool is_split(LLVMTypeRef type) {
  return pcl_is_struct(type) || (is_array(type) && member_count(type) <= MAX_SPLIT_LENGTH);
}

// Repeats `access` for each part of a `type` at the offset. Stores `value`, or if that is NULL returns what it loads.
static LLVMValueRef build_parts(pcl_job *job, LLVMTargetDataRef layout, LLVMValueRef access, LLVMTypeRef type,
                                uint64_t offset, LLVMValueRef value) {
  if (!is_split(type)) {
    LLVMValueRef bytes = LLVMConstInt(LLVMIntPtrTypeInContext(job->context, layout), offset, false);
    LLVMValueRef at = pcl_build_offset(job, pcl_address_of(access), bytes);
    const unsigned alignment = pcl_alignment_at(LLVMGetAlignment(access), (int64_t)offset);
    LLVMValueRef part = value ? pcl_build_store(job, value, at, alignment) : pcl_build_load(job, type, at, alignment);
    LLVMSetVolatile(part, LLVMGetVolatile(access));
    return part;
  }
  LLVMValueRef whole = LLVMGetPoison(type);
  for (unsigned i = 0; i < member_count(type); i++) {
    LLVMTypeRef member = member_type(type, i);
    const uint64_t at = is_array(type) ? i * LLVMABISizeOfType(layout, member) : LLVMOffsetOfElement(layout, type, i);
    LLVMValueRef part = build_parts(job, layout, access, member, offset + at,
                                    value ? LLVMBuildExtractValue(job->builder, value, i, "") : NULL);
    if (!value) whole = LLVMBuildInsertValue(job->builder, whole, part, i, "");
  }
  return whole;
}

static void split_access(pcl_job *job, LLVMTargetDataRef layout, LLVMValueRef access) {
  LLVMPositionBuilderBefore(job->builder, access);
  LLVMValueRef stored = LLVMIsAStoreInst(access) ? LLVMGetOperand(access, 0) : NULL;
  LLVMValueRef loaded = build_parts(job, layout, access, pcl_accessed_type(access), 0, stored);
  if (!stored) LLVMReplaceAllUsesWith(access, loaded);
  LLVMInstructionEraseFromParent(access);
}

void pcl_make_portable(pcl_job *job, LLVMModuleRef module) {
  pcl_map good_types = {0};
  PCL_EACH(function, pcl_functions_of(job, module)) {
    if (LLVMIsDeclaration(function)) pcl_check_builtin_declaration(job, function);
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
      check_value(job, &good_types, LLVMGetParam(function, i), function);
    PCL_EACH(inst, pcl_instructions_of(job, function)) {
      check_value(job, &good_types, inst, function);
      for (int i = 0; i < LLVMGetNumOperands(inst); i++)
        check_value(job, &good_types, LLVMGetOperand(inst, (unsigned)i), function);
      if (!LLVMIsALoadInst(inst) && !LLVMIsAStoreInst(inst)) continue;
      // A handle must leave memory for registers, where pcl_bind_memory can follow it.
      if (pcl_is_handle_type(pcl_accessed_type(inst))) LLVMSetVolatile(inst, false);
      if (is_split(pcl_accessed_type(inst))) split_access(job, LLVMGetModuleDataLayout(module), inst);
    }
    pcl_restore_idioms(job, function);
  }
}
