// Tells the runtime of the builtins that order memory, and checks the coordinates of pixels.
#include <string.h>

#include "src/compiler/builtins/signature.h"
#include "src/compiler/passes/checks/checker.h"
#include "src/compiler/passes/passes.h"
#include "src/compiler/passes/sub_groups.h"

static void tell(pcl_checker *c, LLVMValueRef call, pcl_check_event event, pcl_message message) {
  pcl_build_telling(c, call, (pcl_check_site){.event = (uint8_t)event}, message);
}

static void watch_copy(pcl_checker *c, LLVMValueRef call) {
  enum { TO, FROM, COUNT, STRIDE, STRIDED_ARGUMENTS = 5 };
  LLVMValueRef stride = LLVMGetNumArgOperands(call) == STRIDED_ARGUMENTS ? LLVMGetOperand(call, STRIDE) : NULL;
  tell(c, call, PCL_CHECK_COPY,
       (pcl_message){NULL, LLVMGetOperand(call, COUNT), stride, LLVMGetOperand(call, TO), LLVMGetOperand(call, FROM)});
  pcl_position_after(c->job, call);
  tell(c, call, PCL_CHECK_COPIED, (pcl_message){0});
}

// pcl_bind_memory replaces any function of such a name.
static LLVMValueRef build_view(const pcl_checker *c, LLVMValueRef image) {
  LLVMTypeRef type = LLVMTypeOf(image), pointer = LLVMPointerTypeInContext(c->job->context, PCL_CONSTANT_SPACE);
  LLVMValueRef function =
      LLVMAddFunction(c->unit->module, "pcl.__pcl_image_view", LLVMFunctionType(pointer, &type, 1, false));
  return pcl_build_call(c->job, function, &image, 1);
}

// The builtins drop such a write and give the border for such a read, but other devices need not.
static void check_pixel(pcl_checker *c, LLVMValueRef call, const pcl_parameter_type *image, uint8_t access) {
  pcl_job *job = c->job;
  const char *type = pcl_job_format(job, "%.*s", (int)image->element_length, image->element);
  const int dimensions = strstr(type, "3d") ? 3 : strstr(type, "2d") ? 2 : 1;
  LLVMValueRef view = build_view(c, LLVMGetOperand(call, 0)), coordinates = LLVMGetOperand(call, 1);
  for (int axis = 0; axis < dimensions + (strstr(type, "array") != NULL); axis++) {
    const size_t field = axis < dimensions ? offsetof(pcl_image_view, width) + axis * sizeof(uint32_t)
                                           : offsetof(pcl_image_view, array_size);
    LLVMValueRef extent = pcl_build_load(job, LLVMInt32TypeInContext(job->context),
                                         pcl_build_constant_offset(job, view, (int64_t)field), sizeof(uint32_t));
    LLVMValueRef at = coordinates;
    if (pcl_is_vector(LLVMTypeOf(at))) at = LLVMBuildExtractElement(c->b, at, pcl_i32(job, axis), "");
    LLVMValueRef is_outside = LLVMBuildICmp(c->b, LLVMIntUGE, at, extent, "");
    const pcl_check_site site = {.event = PCL_CHECK_PIXEL, .access = access, .axis = (uint8_t)axis};
    LLVMValueRef stops = pcl_build_telling(c, call, site, (pcl_message){.offset = at, .size = extent, .address = view});
    LLVMValueRef telling = LLVMGetOperand(stops, 0);
    LLVMInstructionEraseFromParent(stops);
    pcl_make_conditional(job, telling, is_outside);
    LLVMPositionBuilderBefore(c->b, call);
  }
}

static bool starts_with(const char *name, const char *prefix) { return strncmp(name, prefix, strlen(prefix)) == 0; }

static void watch_call(pcl_checker *c, LLVMValueRef call, const pcl_signature *builtin) {
  const char *name = builtin->name;
  LLVMPositionBuilderBefore(c->b, call);
  if (strstr(name, "mem_fence") || strcmp(name, "atomic_work_item_fence") == 0) {
    tell(c, call, PCL_CHECK_FENCE, (pcl_message){0});
  } else if (strcmp(name, "async_work_group_copy") == 0 || strcmp(name, "async_work_group_strided_copy") == 0) {
    watch_copy(c, call);
  } else if (strcmp(name, "wait_group_events") == 0) {
    tell(c, call, PCL_CHECK_WAIT, (pcl_message){0});
  } else if (starts_with(name, "write_image") && builtin->parameter_count == 3) {
    check_pixel(c, call, &builtin->parameters[0], PCL_ACCESS_WRITES);
  } else if (starts_with(name, "read_image") && builtin->parameter_count == 2) {
    check_pixel(c, call, &builtin->parameters[0], PCL_ACCESS_READS);
  }
}

void pcl_watch_builtin_calls(pcl_checker *c) {
  PCL_EACH(function, pcl_functions_of(c->job, c->unit->module)) {
    pcl_signature builtin;
    if (!LLVMIsDeclaration(function) || !pcl_parse_signature(pcl_name_of(function), &builtin)) continue;
    PCL_EACH(call, pcl_users_of(c->job, function)) {
      if (LLVMIsACallInst(call)) watch_call(c, call, &builtin);
    }
  }
}

void pcl_watch_barriers(pcl_checker *c) {
  PCL_EACH(inst, pcl_instructions_of(c->job, c->unit->function)) {
    const bool is_for_group = pcl_calls(inst, PCL_BARRIER_BUILTIN);
    if (!is_for_group && !pcl_calls(inst, PCL_SUB_GROUP_BARRIER_PRIMITIVE)) continue;
    LLVMPositionBuilderBefore(c->b, inst);
    tell(c, inst, is_for_group ? PCL_CHECK_BARRIER : PCL_CHECK_SUB_GROUP_BARRIER,
         (pcl_message){.offset = is_for_group ? LLVMGetOperand(inst, 0) : NULL});
  }
}
