#include "tests/compiler/small_ir.h"

#include <llvm-c/IRReader.h>

#include "src/compiler/targets/cpu/machine.h"

static const char module_format[] =
    "declare i64 @pcl.id.%d0() memory(none) nounwind willreturn\n"
    "declare void @pcl.barrier(...) convergent\n"
    "define void @f(ptr %%block, ptr %%scratch, ptr %%shared_in, ptr %%shared_out, ptr noalias %%a, ptr noalias %%b) "
    "{\n"
    "entry:\n"
    "%%id = call i64 @pcl.id.%d0()\n"
    "%%n = load i64, ptr %%block\n"
    "%s}\n";

typedef struct request {
  const char *body;
  void (*check)(pcl_unit *unit);
} request;

static void parse_and_check(pcl_job *job, void *argument) {
  const request *r = argument;
  const pcl_target target = pcl_open_cpu_target(job, PCL_CPU_X86_64, false);
  pcl_unit unit = {.job = job,
                   .kernel = &(pcl_kernel_info){.block_size = sizeof(pcl_launch_header)},
                   .variant = &(pcl_variant){.verify = true},
                   .target = &target};
  const char *text = pcl_job_format(job, module_format, PCL_GLOBAL_ID, PCL_GLOBAL_ID, r->body);
  char *message = NULL;
  LLVMContextSetDiscardValueNames(job->context, false);
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(text, strlen(text), "", true);
  if (LLVMParseIRInContext2(job->context, buffer, &unit.module, &message)) FAIL("%s", message);
  LLVMDisposeMemoryBuffer(buffer);
  unit.layout = LLVMGetModuleDataLayout(unit.module);
  unit.function = LLVMGetNamedFunction(unit.module, "f");
  pcl_verify(&unit, "parsing");
  r->check(&unit);
  pcl_verify(&unit, "the test");
}

void run_on_ir(const char *body, void (*check)(pcl_unit *unit)) {
  pcl_text log = {0};
  const cl_int status = pcl_job_run(parse_and_check, &(request){body, check}, CL_OUT_OF_RESOURCES, &log);
  CHECK_MESSAGE(status == CL_SUCCESS, "%s", pcl_text_string(&log));
}

LLVMValueRef named(const pcl_unit *unit, const char *name) {
  PCL_EACH_BLOCK(block, unit->function) {
    if (strcmp(LLVMGetBasicBlockName(block), name) == 0) return LLVMBasicBlockAsValue(block);
    PCL_EACH_INSTRUCTION(inst, block) {
      if (strcmp(pcl_name_of(inst), name) == 0) return inst;
    }
  }
  FAIL("nothing is named %s", name);
}

int node_named(const pcl_unit *unit, const pcl_flow *flow, const char *name) {
  return pcl_node_of(flow, LLVMValueAsBasicBlock(named(unit, name)));
}

const pcl_shapes *shapes_in_register(pcl_unit *unit, bool speculates) {
  const pcl_tile tile = {
      .width = TEST_LANES, .columns = 1, .rows = 1, .dimensions = {0, 1, 2}, .speculates = speculates};
  return pcl_find_shapes(unit, unit->function, &tile);
}
