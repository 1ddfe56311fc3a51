#include "src/compiler/vectorize/private_memory.h"

#include "src/compiler/passes/primitives.h"
#include "src/compiler/support/pointers.h"

typedef struct array {
  pcl_unit *unit;
  LLVMValueRef alloca;
  pcl_values pointers, accesses;  // all that derive from it
  pcl_map offsets;                // of the pointers, as i32
  uint64_t granule;               // the size of its largest access
} array;

static bool derives_pointer(LLVMValueRef user) {
  const LLVMOpcode op = pcl_opcode(user);
  return op == LLVMGetElementPtr || op == LLVMAddrSpaceCast || op == LLVMPHI || op == LLVMSelect;
}

static uint64_t access_size(const array *a, LLVMValueRef access) {
  return LLVMStoreSizeOfType(a->unit->layout, pcl_accessed_type(access));
}

// Returns whether the pointer is only ever offset and accessed, in pieces that do not straddle granules.
static bool collect_uses(array *a, LLVMValueRef pointer) {
  if (pcl_map_get(&a->offsets, pointer)) return true;
  pcl_map_put(a->unit->job, &a->offsets, pointer, pointer);
  pcl_values_add(a->unit->job, &a->pointers, pointer);
  PCL_EACH(user, pcl_users_of(a->unit->job, pointer)) {
    if (derives_pointer(user)) {
      if (!collect_uses(a, user)) return false;
      continue;
    }
    const bool is_access = pcl_is_plain_access(user) && pcl_address_of(user) == pointer &&
                           (LLVMIsALoadInst(user) || LLVMGetOperand(user, 0) != pointer);
    if (!is_access || LLVMGetAlignment(user) < access_size(a, user)) return false;
    if (access_size(a, user) > a->granule) a->granule = access_size(a, user);
    pcl_values_add(a->unit->job, &a->accesses, user);
  }
  return true;
}

static bool can_interleave(array *a) {
  if (!collect_uses(a, a->alloca) || LLVMGetAlignment(a->alloca) < a->granule) return false;
  PCL_EACH(pointer, a->pointers) {
    for (int i = 0; i < LLVMGetNumOperands(pointer); i++) {
      LLVMValueRef operand = LLVMGetOperand(pointer, (unsigned)i);
      if (pcl_is_pointer(LLVMTypeOf(operand)) && !pcl_map_get(&a->offsets, operand)) return false;
    }
  }
  return a->granule;
}

static LLVMValueRef offset_of(array *a, LLVMValueRef pointer) {
  pcl_job *job = a->unit->job;
  LLVMValueRef offset = pcl_map_get(&a->offsets, pointer);
  if (offset != pointer) return offset;
  if (LLVMIsAPHINode(pointer)) {
    LLVMPositionBuilderBefore(job->builder, pointer);
    offset = LLVMBuildPhi(job->builder, LLVMInt32TypeInContext(job->context), "");
    pcl_map_put(job, &a->offsets, pointer, offset);
    for (unsigned i = 0; i < LLVMCountIncoming(pointer); i++) {
      LLVMValueRef value = offset_of(a, LLVMGetIncomingValue(pointer, i));
      LLVMAddIncoming(offset, &value, (LLVMBasicBlockRef[]){LLVMGetIncomingBlock(pointer, i)}, 1);
    }
    return offset;
  }
  if (pointer == a->alloca) return pcl_i32(job, 0);
  const bool is_select = LLVMIsASelectInst(pointer);
  offset = offset_of(a, LLVMGetOperand(pointer, is_select));
  LLVMValueRef otherwise = is_select ? offset_of(a, LLVMGetOperand(pointer, 2)) : NULL;
  LLVMPositionBuilderBefore(job->builder, pointer);
  if (is_select) offset = LLVMBuildSelect(job->builder, LLVMGetOperand(pointer, 0), offset, otherwise, "");
  if (LLVMIsAGetElementPtrInst(pointer))
    offset = pcl_build_sum(job, pcl_read_gep(job, a->unit->layout, pointer), offset);
  pcl_map_put(job, &a->offsets, pointer, offset);
  return offset;
}

// A granule of every copy, then the next granule of every copy, and so on.
static void interleave(array *a, LLVMValueRef base, LLVMValueRef copy, uint64_t copies) {
  pcl_job *job = a->unit->job;
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef i32 = LLVMInt32TypeInContext(job->context);
  LLVMValueRef narrow_copy = LLVMBuildTrunc(b, copy, i32, "");
  if (LLVMIsATruncInst(narrow_copy)) LLVMSetNSW(narrow_copy, true);
  LLVMValueRef lane_offset = LLVMBuildNSWMul(b, narrow_copy, pcl_i32(job, (int64_t)a->granule), "");
  PCL_EACH(access, a->accesses) {
    LLVMValueRef offset = offset_of(a, pcl_address_of(access));
    LLVMPositionBuilderBefore(b, access);
    LLVMValueRef within = access_size(a, access) == a->granule
                              ? pcl_i32(job, 0)
                              : LLVMBuildAnd(b, offset, pcl_i32(job, (int64_t)a->granule - 1), "");
    LLVMValueRef spread = LLVMBuildNSWMul(b, LLVMBuildNSWSub(b, offset, within, ""), pcl_i32(job, (int64_t)copies), "");
    LLVMValueRef total = LLVMBuildNSWAdd(b, LLVMBuildNSWAdd(b, spread, within, ""), lane_offset, "");
    LLVMValueRef address = pcl_build_offset(job, base, LLVMBuildSExt(b, total, LLVMTypeOf(copy), ""));
    LLVMSetOperand(access, pcl_address_operand(access), address);
    LLVMSetAlignment(access, (unsigned)access_size(a, access));
  }
  pcl_replace_instruction(a->alloca, LLVMGetPoison(LLVMTypeOf(a->alloca)));
}

static void place(pcl_unit *unit, LLVMValueRef alloca, LLVMValueRef copy, uint64_t copies) {
  pcl_job *job = unit->job;
  int64_t count = 0;
  if (!pcl_get_constant(LLVMGetOperand(alloca, 0), &count)) pcl_job_fail(job, "a private array has no fixed size");
  const uint64_t alignment = LLVMGetAlignment(alloca);
  const uint64_t size =
      (((uint64_t)count * LLVMABISizeOfType(unit->layout, LLVMGetAllocatedType(alloca))) + alignment - 1) & -alignment;
  LLVMValueRef base = pcl_build_constant_offset(job, LLVMGetParam(unit->function, PCL_SCRATCH_PARAMETER),
                                                (int64_t)pcl_reserve_scratch(unit, size * copies, alignment));
  array a = {.unit = unit, .alloca = alloca};
  if (copies > 1 && size * copies <= INT32_MAX && can_interleave(&a)) {
    interleave(&a, base, copy, copies);
  } else {
    pcl_replace_instruction(
        alloca,
        pcl_build_offset(job, base, LLVMBuildMul(job->builder, copy, pcl_size_constant(job, (int64_t)size), "")));
  }
}

void pcl_place_private_memory(pcl_unit *unit, int lanes) {
  pcl_job *job = unit->job;
  pcl_values allocas = {0};
  PCL_EACH(inst, pcl_instructions_of(job, unit->function)) {
    if (LLVMIsAAllocaInst(inst)) pcl_values_add(job, &allocas, inst);
    if (pcl_is_hint(inst)) LLVMInstructionEraseFromParent(inst);
  }
  PCL_EACH(alloca, allocas) {
    LLVMPositionBuilderBefore(job->builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(unit->function)));
    LLVMValueRef copy = lanes ? pcl_build_id(unit, (pcl_id){PCL_LANE_ID, 0})
                              : pcl_build_item_index(unit, LLVMGetParam(unit->function, PCL_BLOCK_PARAMETER));
    place(unit, alloca, copy, lanes ? (uint64_t)lanes : pcl_max_group_items(unit));
  }
  if (allocas.count) pcl_run_passes(unit, unit->function, "instsimplify,early-cse,lcssa,adce");
}
