// Builds the code that finds an access's object, and its offset there.
#include "src/compiler/passes/checks/checker.h"

enum { MAX_TERMS = 16 };

bool pcl_sum_offsets(const pcl_checker *c, LLVMValueRef pointer, LLVMValueRef start, pcl_address_sum *out) {
  if (pcl_base_of(pointer) != start) return false;
  *out = (pcl_address_sum){.base = start, .terms = PCL_NEW(c->job, pcl_term, MAX_TERMS)};
  for (; pointer != start; pointer = LLVMGetOperand(pointer, 0)) {
    if (pcl_opcode(pointer) != LLVMGetElementPtr) continue;
    const pcl_address_sum step = pcl_read_gep(c->job, c->unit->layout, pointer);
    if (out->term_count + step.term_count > MAX_TERMS) return false;
    for (unsigned i = 0; i < step.term_count; i++) out->terms[out->term_count++] = step.terms[i];
    out->constant = (int64_t)((uint64_t)out->constant + (uint64_t)step.constant);
  }
  return true;
}

static LLVMValueRef build_address(const pcl_checker *c, LLVMValueRef pointer) {
  return LLVMBuildPtrToInt(c->b, pointer, pcl_size_type(c->job), "");
}

// Taking a private array's address would keep it out of registers. Unlike pcl_build_sum, this may wrap.
static LLVMValueRef build_offset(const pcl_checker *c, LLVMValueRef pointer, LLVMValueRef start) {
  pcl_address_sum sum;
  if (!pcl_sum_offsets(c, pointer, start, &sum))
    return LLVMBuildSub(c->b, build_address(c, pointer), build_address(c, start), "");
  LLVMValueRef offset = pcl_size_constant(c->job, 0);
  for (unsigned i = sum.term_count; i--;) {
    LLVMValueRef index = LLVMBuildIntCast2(c->b, sum.terms[i].index, pcl_size_type(c->job), true, "");
    offset =
        LLVMBuildAdd(c->b, offset, LLVMBuildMul(c->b, index, pcl_size_constant(c->job, sum.terms[i].scale), ""), "");
  }
  return LLVMBuildAdd(c->b, offset, pcl_size_constant(c->job, sum.constant), "");
}

static pcl_place_in_object place_in(pcl_checker *c, const pcl_access *access, pcl_object_info *object,
                                    LLVMValueRef start) {
  const size_t limit =
      access->kind & PCL_ACCESS_WRITES ? offsetof(pcl_check_limits, writable) : offsetof(pcl_check_limits, readable);
  return (pcl_place_in_object){pcl_describe_object(c, object), build_offset(c, access->pointer, start),
                               PCL_BUILD_LIMIT(c, object, before), pcl_build_limit(c, object, limit), NULL};
}

static LLVMValueRef no_object(const pcl_checker *c) {
  return LLVMConstNull(LLVMPointerTypeInContext(c->job->context, 0));
}

static pcl_place_in_object nowhere(const pcl_checker *c, const pcl_access *access) {
  LLVMValueRef zero = pcl_size_constant(c->job, 0);
  return (pcl_place_in_object){no_object(c), build_address(c, access->pointer), zero, zero, NULL};
}

static void take_if(const pcl_checker *c, LLVMValueRef condition, pcl_place_in_object other,
                    pcl_place_in_object *place) {
  place->object = LLVMBuildSelect(c->b, condition, other.object, place->object, "");
  place->offset = LLVMBuildSelect(c->b, condition, other.offset, place->offset, "");
  place->before = LLVMBuildSelect(c->b, condition, other.before, place->before, "");
  place->limit = LLVMBuildSelect(c->b, condition, other.limit, place->limit, "");
}

// Makes the kernel's choices among pointers again, among their objects.
static LLVMValueRef choose_object(pcl_checker *c, LLVMValueRef pointer) {
  LLVMValueRef base = pcl_base_of(pointer), choice = pcl_map_get(&c->choices, base);
  pcl_object_info *object = pcl_map_get(&c->object_at, base);
  if (choice || object) return choice ? choice : pcl_describe_object(c, object);
  if (LLVMIsAFreezeInst(base)) return choose_object(c, LLVMGetOperand(base, 0));
  if (LLVMIsAPHINode(base)) {
    LLVMPositionBuilderBefore(c->b, base);
    choice = LLVMBuildPhi(c->b, LLVMTypeOf(no_object(c)), "");
    pcl_map_put(c->job, &c->choices, base, choice);
    for (unsigned i = 0; i < LLVMCountIncoming(base); i++) {
      LLVMValueRef incoming = choose_object(c, LLVMGetIncomingValue(base, i));
      LLVMAddIncoming(choice, &incoming, (LLVMBasicBlockRef[]){LLVMGetIncomingBlock(base, i)}, 1);
    }
    return choice;
  }
  if (!LLVMIsASelectInst(base)) return no_object(c);
  LLVMValueRef if_true = choose_object(c, LLVMGetOperand(base, 1));
  LLVMValueRef if_false = choose_object(c, LLVMGetOperand(base, 2));
  LLVMPositionBuilderBefore(c->b, base);
  choice = LLVMBuildSelect(c->b, LLVMGetOperand(base, 0), if_true, if_false, "");
  pcl_map_put(c->job, &c->choices, base, choice);
  return choice;
}

static pcl_place_in_object follow_choices(pcl_checker *c, const pcl_access *access, const pcl_origins *origins) {
  LLVMBasicBlockRef block = LLVMGetInsertBlock(c->b);
  LLVMValueRef chosen = choose_object(c, access->pointer);
  if (block == LLVMGetInstructionParent(access->inst)) {
    LLVMPositionBuilderBefore(c->b, access->inst);
  } else {
    LLVMPositionBuilderAtEnd(c->b, block);
  }
  pcl_place_in_object place = nowhere(c, access);
  PCL_EACH(start, origins->starts) {
    pcl_object_info *object = pcl_map_get(&c->object_at, start);
    const pcl_place_in_object other = place_in(c, access, object, object->start);
    take_if(c, LLVMBuildICmp(c->b, LLVMIntEQ, chosen, other.object, ""), other, &place);
  }
  return place;
}

static bool may_point_to(unsigned space, const pcl_object_info *object) {
  const bool is_buffer = object->facts.space == PCL_IN_GLOBAL || object->facts.space == PCL_IN_CONSTANT;
  return space == PCL_GENERIC_SPACE || space == object->facts.space ||
         (is_buffer && (space == PCL_GLOBAL_SPACE || space == PCL_CONSTANT_SPACE));
}

// The best object holds the pointer as it was before its last offsets, whose end counts too; the next holds the access.
static LLVMValueRef build_rank(pcl_checker *c, const pcl_access *access, const pcl_object_info *object,
                               const pcl_place_in_object *place) {
  LLVMValueRef size = pcl_build_binary_intrinsic(c->job, "llvm.umax", PCL_BUILD_LIMIT(c, object, readable),
                                                 PCL_BUILD_LIMIT(c, object, writable));
  LLVMValueRef base = build_offset(c, pcl_base_of(access->pointer), object->start);
  LLVMValueRef holds_base = LLVMBuildICmp(c->b, LLVMIntULE, LLVMBuildAdd(c->b, base, place->before, ""), size, "");
  holds_base = LLVMBuildAnd(c->b, holds_base, LLVMBuildIsNotNull(c->b, size, ""), "");
  LLVMValueRef holds_access = LLVMBuildICmp(c->b, LLVMIntULT, LLVMBuildAdd(c->b, place->offset, place->before, ""),
                                            pcl_build_offset_count(c, place, access->size), "");
  return LLVMBuildAdd(c->b, LLVMBuildSelect(c->b, holds_base, pcl_i32(c->job, 2), pcl_i32(c->job, 0), ""),
                      LLVMBuildZExt(c->b, holds_access, LLVMInt32TypeInContext(c->job->context), ""), "");
}

static pcl_place_in_object search_by_address(pcl_checker *c, const pcl_access *access) {
  const unsigned space = pcl_space_of(access->pointer);
  pcl_place_in_object place = nowhere(c, access);
  LLVMValueRef best = pcl_i32(c->job, 0);
  for (pcl_object_info *object = c->objects; object; object = object->next) {
    if (!may_point_to(space, object)) continue;
    const pcl_place_in_object other = place_in(c, access, object, object->start);
    LLVMValueRef rank = build_rank(c, access, object, &other);
    take_if(c, LLVMBuildICmp(c->b, LLVMIntUGT, rank, best, ""), other, &place);
    best = pcl_build_binary_intrinsic(c->job, "llvm.umax", rank, best);
  }
  if (space == PCL_PRIVATE_SPACE || space == PCL_LOCAL_SPACE) return place;
  const pcl_message question = {place.object, NULL, access->size, access->pointer, pcl_base_of(access->pointer)};
  place.is_vouched_for = pcl_build_telling(c, access->inst, (pcl_check_site){.event = PCL_CHECK_REACH}, question);
  return place;
}

pcl_place_in_object pcl_build_place(pcl_checker *c, const pcl_access *access, const pcl_origins *origins) {
  pcl_object_info *only = pcl_only_object(c, origins);
  if (only) return place_in(c, access, only, origins->starts.items[0]);
  return origins->is_unknown ? search_by_address(c, access) : follow_choices(c, access, origins);
}

LLVMValueRef pcl_build_offset_count(pcl_checker *c, const pcl_place_in_object *place, LLVMValueRef size) {
  LLVMValueRef end = LLVMBuildAdd(c->b, place->limit, pcl_size_constant(c->job, 1), "");
  LLVMValueRef count = LLVMBuildSelect(c->b, LLVMBuildICmp(c->b, LLVMIntUGT, end, size, ""),
                                       LLVMBuildSub(c->b, end, size, ""), pcl_size_constant(c->job, 0), "");
  if (!place->is_vouched_for) return count;
  return LLVMBuildSelect(c->b, place->is_vouched_for, pcl_size_constant(c->job, -1), count, "");
}
