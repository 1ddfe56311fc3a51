// Bounds checks alone.
#include "src/compiler/passes/checks/checker.h"

// LLVM deletes an access that it finds to lie outside a variable. This stays in its place, and hinders nothing.
static const char early_check[] = "pcl.early_check";

typedef struct test {
  LLVMValueRef index, bias, count;
} test;

static void build_check(pcl_checker *c, const char *name, LLVMValueRef *operands) {
  pcl_job *job = c->job;
  LLVMTypeRef types[PCL_CHECKED_HOLDS + 1];
  for (size_t i = 0; i < PCL_COUNT_OF(types); i++) types[i] = LLVMTypeOf(operands[i]);
  const char *overload = pcl_job_format(job, "%s.i%u", name, LLVMGetIntTypeWidth(types[PCL_CHECKED_INDEX]));
  LLVMValueRef function = LLVMGetNamedFunction(c->unit->module, overload);
  if (!function) {
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(job->context), types, PCL_COUNT_OF(types), false);
    function = LLVMAddFunction(c->unit->module, overload, type);
    pcl_add_attribute(job, function, LLVMAttributeFunctionIndex, "memory", PCL_TOUCHES_NO_VISIBLE_MEMORY);
    // Since the real one may not return, no access is moved above it.
    pcl_add_attributes(job, function, LLVMAttributeFunctionIndex,
                       name == early_check ? "nounwind nomerge willreturn" : "nounwind nomerge");
  }
  pcl_build_call(job, function, operands, PCL_COUNT_OF(types));
}

// The last operand lets LLVM prove what it can.
static void add_test(pcl_checker *c, const char *name, LLVMValueRef inst, test t, LLVMValueRef object,
                     pcl_check_site site) {
  LLVMValueRef holds = LLVMBuildICmp(c->b, LLVMIntULT, LLVMBuildAdd(c->b, t.index, t.bias, ""), t.count, "");
  if (LLVMIsAConstantInt(holds) && !LLVMIsNull(holds)) return;
  build_check(c, name, (LLVMValueRef[]){t.index, t.bias, t.count, object, pcl_describe_site(c, inst, site), holds});
}

static LLVMValueRef build_at_most(const pcl_checker *c, LLVMValueRef value, uint64_t limit) {
  LLVMValueRef most = pcl_integer(LLVMTypeOf(value), (int64_t)limit);
  return LLVMBuildSelect(c->b, LLVMBuildICmp(c->b, LLVMIntULT, value, most, ""), value, most, "");
}

// An index of 32 bits is compared in 32 bits, which fills half as many registers. NULL for another.
static LLVMValueRef narrow_index(const pcl_checker *c, LLVMValueRef index, bool *out_is_signed) {
  const LLVMOpcode op = LLVMGetInstructionOpcode(index);
  LLVMValueRef narrow = op == LLVMSExt || op == LLVMZExt ? LLVMGetOperand(index, 0) : index;
  const unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(narrow));
  if (bits > 32) return NULL;
  *out_is_signed = op != LLVMZExt || bits < 32 || LLVMGetNNeg(index);
  return LLVMBuildIntCast2(c->b, narrow, LLVMInt32TypeInContext(c->job->context), op != LLVMZExt, "");
}

// For an access within the element `index + skipped` of an array.
static bool count_elements(pcl_checker *c, const pcl_address_sum *sum, const pcl_place_in_object *place,
                           pcl_check_site *site, test *out) {
  const int64_t scale = sum->term_count == 1 ? sum->terms[0].scale : 0;
  if (scale <= 0 || !site->size || pcl_size_bits(c->job) < 64) return false;
  const int64_t field = (sum->constant % scale + scale) % scale, skipped = (sum->constant - field) / scale;
  bool is_signed = false;
  LLVMValueRef index = narrow_index(c, sum->terms[0].index, &is_signed);
  if (!index || field + site->size > scale || (is_signed ? skipped != (int16_t)skipped : skipped != 0)) return false;

  LLVMBuilderRef b = c->b;
  LLVMValueRef step = pcl_i64(c->job, scale), first = LLVMBuildAdd(b, place->before, pcl_i64(c->job, field), "");
  LLVMValueRef below = LLVMBuildUDiv(b, first, step, "");
  // Offsets are counted again from the lowest element that starts within the object.
  LLVMValueRef room = LLVMBuildAdd(b, place->limit, pcl_i64(c->job, scale - site->size), "");
  LLVMValueRef all = LLVMBuildUDiv(b, LLVMBuildSub(b, room, LLVMBuildURem(b, first, step, ""), ""), step, "");
  all = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntUGT, room, first, ""), all, pcl_i64(c->job, 0), "");
  LLVMValueRef bias = build_at_most(c, below, is_signed ? UINT64_C(1) << 31 : 0);
  LLVMValueRef from_zero = LLVMBuildSub(b, all, below, "");
  from_zero = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntUGE, all, below, ""), from_zero, pcl_i64(c->job, 0), "");
  LLVMValueRef count = LLVMBuildAdd(b, bias, build_at_most(c, from_zero, is_signed ? INT32_MAX : UINT32_MAX), "");
  LLVMTypeRef i32 = LLVMTypeOf(index);
  *out = (test){skipped ? LLVMBuildAdd(b, index, pcl_i32(c->job, skipped), "") : index,
                LLVMBuildTrunc(b, bias, i32, ""), LLVMBuildTrunc(b, count, i32, "")};
  site->scale = scale;
  site->constant = field;
  site->signed_index_bits = is_signed ? 32 : 0;
  return true;
}

static void check_access(pcl_checker *c, const char *name, const pcl_access *access, const pcl_origins *origins) {
  LLVMPositionBuilderBefore(c->b, access->inst);
  const pcl_place_in_object place = pcl_build_place(c, access, origins);
  int64_t size = 0;
  pcl_get_constant(access->size, &size);
  pcl_check_site site = {.scale = 1,
                         .size = (uint32_t)size,
                         .alignment = 1,
                         .event = PCL_CHECK_BAD_INDEX,
                         .access = access->kind,
                         .signed_index_bits = (uint8_t)pcl_size_bits(c->job)};
  pcl_address_sum sum;
  test t;
  if (!pcl_only_object(c, origins) || !pcl_sum_offsets(c, access->pointer, origins->starts.items[0], &sum) ||
      !count_elements(c, &sum, &place, &site, &t))
    t = (test){place.offset, place.before, pcl_build_offset_count(c, &place, access->size)};
  add_test(c, name, access->inst, t, place.object, site);
}

void pcl_check_variables_early(pcl_checker *c) {
  PCL_EACH(inst, pcl_instructions_of(c->job, c->unit->function)) {
    pcl_access accesses[2];
    for (int i = 0, count = pcl_accesses_of(c, inst, accesses); i < count; i++) {
      LLVMValueRef base = pcl_base_of(accesses[i].pointer);
      const pcl_object_info *object = pcl_map_get(&c->object_at, base);
      if (!object || (!LLVMIsAAllocaInst(base) && !object->is_read_only)) continue;
      const pcl_origins origins = pcl_trace_pointer(c, base);
      check_access(c, early_check, &accesses[i], &origins);
    }
  }
}

static void settle_early_check(pcl_checker *c, LLVMValueRef call) {
  LLVMValueRef operands[PCL_CHECKED_HOLDS + 1];
  for (unsigned i = 0; i < PCL_COUNT_OF(operands); i++) operands[i] = LLVMGetOperand(call, i);
  LLVMPositionBuilderBefore(c->b, call);
  if (LLVMIsNull(operands[PCL_CHECKED_HOLDS])) build_check(c, PCL_BOUNDS_CHECK, operands);
  LLVMInstructionEraseFromParent(call);
}

// A group that has failed never sends the signals that others may spin on.
static void give_up_after_failure(pcl_checker *c, const pcl_access *access) {
  const bool is_volatile_read = LLVMIsALoadInst(access->inst) && pcl_is_signal(access->inst);
  if (!is_volatile_read && !(access->kind & PCL_ACCESS_IS_OBSERVED)) return;
  pcl_job *job = c->job;
  LLVMPositionBuilderBefore(c->b, access->inst);
  LLVMValueRef block = LLVMGetParam(c->unit->function, PCL_BLOCK_PARAMETER);
  LLVMValueRef at = pcl_build_constant_offset(job, block, c->link_offset + offsetof(pcl_check_link, has_failed));
  LLVMValueRef flag = pcl_build_load(job, LLVMTypeOf(block), at, sizeof(uint64_t));
  LLVMValueRef has_failed = pcl_build_load(job, LLVMInt32TypeInContext(job->context), flag, sizeof(uint32_t));
  LLVMSetVolatile(has_failed, true);
  add_test(c, PCL_BOUNDS_CHECK, access->inst, (test){has_failed, pcl_i32(job, 0), pcl_i32(job, 1)},
           LLVMConstNull(LLVMTypeOf(block)), (pcl_check_site){.event = PCL_CHECK_GIVE_UP});
}

static void drop_proven_checks(pcl_checker *c) {
  pcl_unit *unit = c->unit;
  if (!unit->is_unoptimised) pcl_run_passes(unit, unit->function, "early-cse,correlated-propagation,instsimplify");
  PCL_EACH(inst, pcl_instructions_of(c->job, unit->function)) {
    if (!pcl_is_bounds_check(unit, inst)) continue;
    LLVMValueRef holds = LLVMGetOperand(inst, PCL_CHECKED_HOLDS);
    if (LLVMIsAConstantInt(holds) && !LLVMIsNull(holds)) {
      LLVMInstructionEraseFromParent(inst);
    } else {
      LLVMSetOperand(inst, PCL_CHECKED_HOLDS, LLVMConstNull(LLVMTypeOf(holds)));
    }
  }
  pcl_run_passes(unit, unit->function, unit->is_unoptimised ? "dce" : "adce,loop-mssa(licm)");
}

void pcl_check_bounds(pcl_checker *c) {
  const pcl_values instructions = pcl_instructions_of(c->job, c->unit->function);
  pcl_find_objects(c);
  PCL_EACH(inst, instructions) {
    pcl_access accesses[2];
    for (int i = 0, count = pcl_accesses_of(c, inst, accesses); i < count; i++) {
      const pcl_origins origins = pcl_trace_pointer(c, accesses[i].pointer);
      if (origins.is_trusted) continue;
      give_up_after_failure(c, &accesses[i]);
      check_access(c, PCL_BOUNDS_CHECK, &accesses[i], &origins);
    }
    if (pcl_calls(inst, early_check)) settle_early_check(c, inst);
  }
  drop_proven_checks(c);
}
