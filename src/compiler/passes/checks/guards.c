// Every check of an access: it is made only if it is right, and the runtime hears of those to shared memory.
#include "src/compiler/passes/checks/checker.h"

enum { MAX_FIELDS = 32 };

// The code around one instruction.
typedef struct guard {
  pcl_checker *c;
  LLVMValueRef inst;
  LLVMBasicBlockRef refused, stop;  // made when needed
} guard;

// Goes on where the condition holds.
static void require(guard *g, LLVMValueRef condition, pcl_check_site site, pcl_message message) {
  if (LLVMIsAConstantInt(condition) && !LLVMIsNull(condition)) return;
  pcl_job *job = g->c->job;
  LLVMBasicBlockRef body = LLVMGetInstructionParent(g->inst);
  if (!g->refused) g->refused = pcl_append_block(job, "refused");
  LLVMBasicBlockRef fault = pcl_append_block(job, "fault");
  pcl_split_before(job, g->inst);
  pcl_build_likely_branch(job, condition, body, fault);
  LLVMPositionBuilderAtEnd(job->builder, fault);
  LLVMBuildCondBr(job->builder, pcl_build_telling(g->c, g->inst, site, message), g->stop, g->refused);
  LLVMPositionBuilderBefore(job->builder, g->inst);
}

// A read that is refused gives zeros.
static void close_guard(const guard *g, LLVMValueRef next) {
  if (!g->refused) return;
  pcl_job *job = g->c->job;
  LLVMBasicBlockRef rest = LLVMGetInstructionParent(next);
  LLVMBasicBlockRef from[] = {pcl_split_before(job, next), g->refused};
  LLVMBuildBr(job->builder, rest);
  LLVMPositionBuilderAtEnd(job->builder, g->refused);
  LLVMBuildBr(job->builder, rest);
  if (!LLVMGetFirstUse(g->inst)) return;
  LLVMPositionBuilderBefore(job->builder, next);
  LLVMValueRef result = LLVMBuildPhi(job->builder, LLVMTypeOf(g->inst), "");
  LLVMReplaceAllUsesWith(g->inst, result);
  LLVMAddIncoming(result, (LLVMValueRef[]){g->inst, LLVMConstNull(LLVMTypeOf(g->inst))}, from, 2);
}

// In `a[i][j]` or `s.a[j]`, `j` may be wrong although the access stays in the object. An array of one element is
// the old way of ending a struct with any number.
static void require_subscripts(guard *g, const pcl_access *access, LLVMValueRef object) {
  const pcl_checker *c = g->c;
  const pcl_check_site site = {.event = PCL_CHECK_SUBSCRIPT, .access = access->kind};
  LLVMValueRef gep = access->pointer;
  for (; pcl_opcode(gep) == LLVMGetElementPtr && LLVMGetNumOperands(gep) == 3; gep = LLVMGetOperand(gep, 0)) {
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    if (!LLVMIsNull(LLVMGetOperand(gep, 1))) return;
    if (LLVMGetTypeKind(type) != LLVMArrayTypeKind || LLVMGetArrayLength2(type) < 2) continue;
    LLVMValueRef index = LLVMGetOperand(gep, 2);
    LLVMValueRef length = pcl_integer(LLVMTypeOf(index), (int64_t)LLVMGetArrayLength2(type));
    const pcl_object_info *whole = pcl_map_get(&c->object_at, LLVMGetOperand(gep, 0));
    const bool is_implied =
        gep == access->pointer && whole && whole->facts.size == LLVMABISizeOfType(c->unit->layout, type);
    if (!is_implied)
      require(g, LLVMBuildICmp(c->b, LLVMIntULT, index, length, ""), site,
              (pcl_message){.object = object, .offset = index, .size = length});
  }
}

// Alignment counts from the start of the object, so that it does not depend on where the object happens to be.
static void require_in_place(guard *g, const pcl_access *access, const pcl_place_in_object *place) {
  pcl_checker *c = g->c;
  const unsigned alignment = (unsigned)pcl_min(access->alignment, PCL_MAX_ALIGNMENT);
  LLVMValueRef position = LLVMBuildAdd(c->b, place->offset, place->before, "");
  LLVMValueRef fits = LLVMBuildICmp(c->b, LLVMIntULT, position, pcl_build_offset_count(c, place, access->size), "");
  LLVMValueRef excess = LLVMBuildAnd(c->b, position, pcl_size_constant(c->job, alignment - 1), "");
  require(g, LLVMBuildAnd(c->b, fits, LLVMBuildIsNull(c->b, excess, ""), ""),
          (pcl_check_site){.alignment = alignment, .event = PCL_CHECK_BAD_ACCESS, .access = access->kind},
          (pcl_message){.object = place->object, .offset = place->offset, .size = access->size});
}

// Where the bytes that are to be written can be read. NULL if there is no such place.
static LLVMValueRef build_new_bytes(const pcl_checker *c, const pcl_access *access) {
  if ((access->kind & (PCL_ACCESS_WRITES | PCL_ACCESS_IS_ATOMIC)) != PCL_ACCESS_WRITES) return NULL;
  if (!LLVMIsAStoreInst(access->inst)) return LLVMIsAMemCpyInst(access->inst) ? LLVMGetOperand(access->inst, 1) : NULL;
  LLVMValueRef value = LLVMGetOperand(access->inst, 0), copy = pcl_build_variable(c->job, LLVMTypeOf(value));
  LLVMBuildStore(c->b, value, copy);
  return copy;
}

static void tell_of_part(pcl_checker *c, const pcl_access *access, pcl_message whole, uint8_t kind, int64_t at,
                         int64_t size) {
  LLVMValueRef start = pcl_size_constant(c->job, at);
  const pcl_message part = {whole.object, whole.offset ? LLVMBuildAdd(c->b, whole.offset, start, "") : NULL,
                            pcl_size_constant(c->job, size), pcl_build_offset(c->job, whole.address, start),
                            whole.value ? pcl_build_offset(c->job, whole.value, start) : NULL};
  pcl_build_telling(c, access->inst, (pcl_check_site){.event = PCL_CHECK_TOUCH, .access = kind}, part);
}

// Returns whether the access may now be dropped: it is a store, and each element that it changes has its own.
static bool tell_of_elements(pcl_checker *c, const pcl_access *access, pcl_message whole, uint32_t live) {
  LLVMTypeRef element = LLVMGetElementType(pcl_accessed_type(access->inst));
  const int64_t size = (int64_t)LLVMABISizeOfType(c->unit->layout, element);
  for (uint32_t rest = live; rest;) {
    const int first = __builtin_ctz(rest), count = __builtin_ctz(~(rest >> first));
    tell_of_part(c, access, whole, access->kind, first * size, count * size);
    rest &= UINT32_MAX << (first + count);
  }
  if (!LLVMIsAStoreInst(access->inst)) return false;
  for (; live; live &= live - 1) {
    const int i = __builtin_ctz(live);
    pcl_build_store(c->job, LLVMBuildExtractElement(c->b, LLVMGetOperand(access->inst, 0), pcl_i32(c->job, i), ""),
                    pcl_build_constant_offset(c->job, access->pointer, i * size), 1);
  }
  return true;
}

// Lists the loads from a private copy. Returns false if anything else but `copy` uses it.
static bool find_field_reads(const pcl_checker *c, LLVMValueRef pointer, LLVMValueRef copy, pcl_values *loads) {
  PCL_EACH(user, pcl_users_of(c->job, pointer)) {
    if (LLVMIsALoadInst(user) && !pcl_is_vector(LLVMTypeOf(user))) {
      pcl_values_add(c->job, loads, user);
    } else if (user != copy &&
               !(LLVMIsAGetElementPtrInst(user) && !pcl_read_gep(c->job, c->unit->layout, user).term_count &&
                 find_field_reads(c, user, copy, loads))) {
      return false;
    }
  }
  return loads->count <= MAX_FIELDS;
}

// Of a struct that is copied to a variable, the fields that the kernel goes on to read must have been written.
static void tell_of_fields(pcl_checker *c, const pcl_access *access, pcl_message whole) {
  LLVMValueRef variable = LLVMGetOperand(access->inst, 0);
  pcl_values loads = {0};
  int64_t length = 0;
  if (!LLVMIsAAllocaInst(variable) || !pcl_get_constant(access->size, &length) ||
      !find_field_reads(c, variable, access->inst, &loads))
    return;
  PCL_EACH(load, loads) {
    int64_t at = 0;
    pcl_strip_constant_offsets(c->job, c->unit->layout, pcl_address_of(load), &at);
    const uint64_t size = LLVMStoreSizeOfType(c->unit->layout, LLVMTypeOf(load));
    if (pcl_fits((uint64_t)at, size, (uint64_t)length))
      tell_of_part(c, access, whole, PCL_ACCESS_READS, at, (int64_t)size);
  }
}

static bool tell_of_touch(pcl_checker *c, const pcl_access *access, const pcl_place_in_object *place, uint32_t live) {
  const pcl_message whole = {place->object, place->offset, access->size, access->pointer, build_new_bytes(c, access)};
  if (live != UINT32_MAX) return tell_of_elements(c, access, whole, live);
  pcl_build_telling(c, access->inst, (pcl_check_site){.event = PCL_CHECK_TOUCH, .access = access->kind}, whole);
  if (LLVMIsAMemCpyInst(access->inst) && pcl_space_of(access->pointer) != PCL_GLOBAL_SPACE &&
      (access->kind & PCL_ACCESS_READS))
    tell_of_fields(c, access, whole);
  return false;
}

static bool may_be_shared(const pcl_checker *c, const pcl_access *access, const pcl_origins *origins) {
  if (origins->is_trusted) return origins->is_image;
  if (access->kind == PCL_ACCESS_READS && !LLVMGetFirstUse(access->inst)) return false;
  const pcl_object_info *only = pcl_only_object(c, origins);
  if (only) return only->facts.space != PCL_IN_PRIVATE && !only->is_read_only;
  return pcl_space_of(access->pointer) != PCL_PRIVATE_SPACE;
}

// What is known of an instruction before any guard has changed the code around it.
typedef struct plan {
  pcl_access accesses[2];
  pcl_origins origins[2];
  int count;
  uint32_t live_elements;
} plan;

static void guard_instruction(pcl_checker *c, LLVMValueRef inst, plan *p, LLVMBasicBlockRef stop) {
  guard g = {c, inst, NULL, stop};
  LLVMValueRef next = LLVMGetNextInstruction(inst);
  pcl_place_in_object places[2] = {0};
  p->count = pcl_accesses_of(c, inst, p->accesses);
  LLVMPositionBuilderBefore(c->b, inst);
  for (int i = 0; i < p->count; i++) {
    if (p->origins[i].is_trusted) continue;
    places[i] = pcl_build_place(c, &p->accesses[i], &p->origins[i]);
    require_in_place(&g, &p->accesses[i], &places[i]);
    require_subscripts(&g, &p->accesses[i], places[i].object);
  }
  bool is_replaced = false;
  for (int i = 0; i < p->count; i++) {
    if (may_be_shared(c, &p->accesses[i], &p->origins[i]))
      is_replaced = tell_of_touch(c, &p->accesses[i], &places[i], p->live_elements);
  }
  close_guard(&g, next);
  if (is_replaced) LLVMInstructionEraseFromParent(inst);
}

// Or else two work-items that write the same struct would differ in its padding.
static void clear_structs(const pcl_checker *c) {
  for (const pcl_object_info *object = c->objects; object; object = object->next) {
    if (!LLVMIsAAllocaInst(object->start) || !pcl_is_struct(LLVMGetAllocatedType(object->start))) continue;
    bool is_copied = false;
    PCL_EACH(user, pcl_users_of(c->job, object->start)) {
      is_copied |= LLVMIsAMemCpyInst(user) && LLVMGetOperand(user, 1) == object->start;
    }
    if (!is_copied) continue;
    pcl_position_after(c->job, object->start);
    LLVMBuildMemSet(c->b, object->start, LLVMConstNull(LLVMInt8TypeInContext(c->job->context)),
                    pcl_size_constant(c->job, (int64_t)object->facts.size), LLVMGetAlignment(object->start));
  }
}

void pcl_guard_accesses(pcl_checker *c) {
  pcl_job *job = c->job;
  const pcl_values instructions = pcl_instructions_of(job, c->unit->function);
  pcl_map plans = {0};
  PCL_EACH(inst, instructions) {
    const LLVMOpcode op = pcl_opcode(inst);
    // With these flags, an index that overflows could be one number in its check and another in its access.
    if (op == LLVMAdd || op == LLVMSub || op == LLVMMul || op == LLVMShl) LLVMSetNSW(inst, false);
    if (op == LLVMGetElementPtr) LLVMGEPSetNoWrapFlags(inst, 0);
    plan p = {.live_elements = pcl_live_elements(inst)};
    p.count = pcl_accesses_of(c, inst, p.accesses);
    for (int i = 0; i < p.count; i++) p.origins[i] = pcl_trace_pointer(c, p.accesses[i].pointer);
    if (!p.count) continue;
    plan *kept = PCL_NEW(job, plan, 1);
    *kept = p;
    pcl_map_put(job, &plans, inst, kept);
  }
  LLVMBasicBlockRef stop = LLVMAppendBasicBlockInContext(job->context, c->unit->function, "stop");
  LLVMPositionBuilderAtEnd(c->b, stop);
  LLVMBuildRetVoid(c->b);
  PCL_EACH(inst, instructions) {
    plan *p = pcl_map_get(&plans, inst);
    if (p) guard_instruction(c, inst, p, stop);
  }
  clear_structs(c);
}
