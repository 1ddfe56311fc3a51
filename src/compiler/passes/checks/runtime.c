// How checked code calls the runtime, and the constants that describe the source to it.
#include <string.h>

#include "src/compiler/passes/checks/checker.h"
#include "src/compiler/passes/debug/lines.h"
#include "src/compiler/passes/primitives.h"

// The parameters of pcl_check_function. Our own function takes the launch block for the state.
enum { STATE, SITE, WHO, OBJECT, OFFSET, SIZE, ADDRESS, VALUE, PARAMETER_COUNT };

LLVMValueRef pcl_add_description(pcl_checker *c, pcl_bytes head, const char *name) {
  const size_t size = head.size + strlen(name);
  char *bytes = memcpy(PCL_NEW(c->job, char, size + 1), head.data, head.size);
  memcpy(bytes + head.size, name, strlen(name) + 1);
  LLVMValueRef contents = LLVMConstStringInContext2(c->job->context, bytes, size, false);
  LLVMValueRef constant = LLVMAddGlobalInAddressSpace(c->unit->module, LLVMTypeOf(contents), "", 0);
  LLVMSetInitializer(constant, contents);
  LLVMSetGlobalConstant(constant, true);
  LLVMSetLinkage(constant, LLVMPrivateLinkage);
  LLVMSetAlignment(constant, sizeof(uint64_t));
  return constant;
}

LLVMValueRef pcl_describe_site(pcl_checker *c, LLVMValueRef inst, pcl_check_site site) {
  const pcl_source_line line = pcl_line_of(c->job, inst);
  site.line = line.number;
  return pcl_add_description(c, PCL_BYTES_OF(site), line.file);
}

static LLVMValueRef declare(const pcl_checker *c, const char *name) {
  LLVMTypeRef types[PARAMETER_COUNT];
  for (int i = 0; i < PARAMETER_COUNT; i++) {
    const bool is_pointer = i == STATE || i == SITE || i == OBJECT;
    types[i] = is_pointer ? LLVMPointerTypeInContext(c->job->context, 0) : LLVMInt64TypeInContext(c->job->context);
  }
  LLVMTypeRef type = LLVMFunctionType(LLVMInt32TypeInContext(c->job->context), types, PARAMETER_COUNT, false);
  LLVMValueRef function = LLVMAddFunction(c->unit->module, name, type);
  pcl_add_attributes(c->job, function, LLVMAttributeFunctionIndex, "nounwind noinline nomerge");
  return function;
}

// Going through the launch block leaves the code with no symbol to import.
static void define_runtime(pcl_checker *c) {
  pcl_job *job = c->job;
  c->runtime = declare(c, "pcl.tell_runtime");
  LLVMSetLinkage(c->runtime, LLVMInternalLinkage);
  LLVMPositionBuilderAtEnd(c->b, LLVMAppendBasicBlockInContext(job->context, c->runtime, ""));
  LLVMSetCurrentDebugLocation2(c->b, NULL);
  LLVMValueRef arguments[PARAMETER_COUNT];
  LLVMGetParams(c->runtime, arguments);
  LLVMTypeRef pointer = LLVMTypeOf(arguments[STATE]);
  LLVMValueRef link = pcl_build_constant_offset(job, arguments[STATE], c->link_offset);
  LLVMValueRef function = pcl_build_load(job, pointer, link, sizeof(uint64_t));
  arguments[STATE] = pcl_build_load(job, pointer, pcl_build_constant_offset(job, link, offsetof(pcl_check_link, state)),
                                    sizeof(uint64_t));
  LLVMValueRef call =
      LLVMBuildCall2(c->b, LLVMGlobalGetValueType(c->runtime), function, arguments, PARAMETER_COUNT, "");
  LLVMSetTailCall(call, true);
  LLVMBuildRet(c->b, call);
}

static LLVMValueRef build_number(const pcl_checker *c, LLVMValueRef value, bool is_signed) {
  LLVMTypeRef i64 = LLVMInt64TypeInContext(c->job->context);
  if (!value) return LLVMConstNull(i64);
  if (pcl_is_pointer(LLVMTypeOf(value))) return LLVMBuildPtrToInt(c->b, value, i64, "");
  return LLVMBuildIntCast2(c->b, value, i64, is_signed, "");
}

static LLVMValueRef build_call(const pcl_checker *c, LLVMValueRef function, LLVMValueRef site, pcl_message message) {
  LLVMValueRef null = LLVMConstNull(LLVMTypeOf(site));
  LLVMValueRef arguments[PARAMETER_COUNT] = {null, site, pcl_i64(c->job, 0), message.object ? message.object : null};
  arguments[OFFSET] = build_number(c, message.offset, true);
  arguments[SIZE] = build_number(c, message.size, false);
  arguments[ADDRESS] = build_number(c, message.address, false);
  arguments[VALUE] = build_number(c, message.value, false);
  return pcl_build_call(c->job, function, arguments, PARAMETER_COUNT);
}

LLVMValueRef pcl_build_telling(pcl_checker *c, LLVMValueRef inst, pcl_check_site site, pcl_message message) {
  if (!c->telling) c->telling = declare(c, "pcl.tell");
  return LLVMBuildIsNotNull(c->b, build_call(c, c->telling, pcl_describe_site(c, inst, site), message), "");
}

static LLVMValueRef build_who(const pcl_checker *c, LLVMValueRef block, const LLVMValueRef *group_id,
                              const LLVMValueRef *local_id) {
  LLVMValueRef group = group_id[2], item = local_id[2];
  for (int d = 1; d >= 0; d--) {
    group = LLVMBuildMul(c->b, group, PCL_BUILD_HEADER_FIELD(c->unit, block, group_count, d), "");
    group = LLVMBuildAdd(c->b, group, group_id[d], "");
    item = LLVMBuildMul(c->b, item, pcl_build_group_size(c->unit, block, group_id[d], d), "");
    item = LLVMBuildAdd(c->b, item, local_id[d], "");
  }
  group = LLVMBuildShl(c->b, build_number(c, group, false), pcl_i64(c->job, PCL_CHECK_ITEM_BITS), "");
  return LLVMBuildAdd(c->b, group, build_number(c, item, false), "");
}

void pcl_lower_tellings(pcl_checker *c) {
  define_runtime(c);
  if (!c->telling || !LLVMGetFirstUse(c->telling)) return;
  LLVMValueRef function = c->unit->function, block = LLVMGetParam(function, PCL_BLOCK_PARAMETER);
  LLVMPositionBuilderBefore(c->b, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
  LLVMValueRef group_id[3], local_id[3];
  for (int d = 0; d < 3; d++) {
    group_id[d] = pcl_build_id(c->unit, (pcl_id){PCL_GROUP_ID, d});
    local_id[d] = pcl_build_id(c->unit, (pcl_id){PCL_LOCAL_ID, d});
  }
  LLVMValueRef who = build_who(c, block, group_id, local_id);
  PCL_EACH(call, pcl_users_of(c->job, c->telling)) {
    if (LLVMGetBasicBlockParent(LLVMGetInstructionParent(call)) != function) continue;
    LLVMSetOperand(call, STATE, block);
    LLVMSetOperand(call, WHO, who);
    LLVMSetOperand(call, PARAMETER_COUNT, c->runtime);
  }
}

void pcl_build_bounds_report(pcl_unit *unit, LLVMValueRef block, const LLVMValueRef *group_id,
                             const LLVMValueRef *local_id, LLVMValueRef site, LLVMValueRef object, LLVMValueRef index) {
  pcl_checker *c = unit->checker;
  LLVMValueRef who = build_who(c, block, group_id, local_id);
  const pcl_message message = {.object = object, .offset = build_number(c, index, false)};
  LLVMValueRef call = build_call(c, c->runtime, site, message);
  LLVMSetOperand(call, STATE, block);
  LLVMSetOperand(call, WHO, who);
}
