#include "src/compiler/targets/cpu/generate.h"

#include "src/compiler/passes/debug/dump.h"
#include "src/compiler/passes/debug/lines.h"
#include "src/compiler/passes/debug/variables.h"
#include "src/compiler/targets/cpu/expand_arithmetic.h"
#include "src/compiler/targets/cpu/machine.h"
#include "src/compiler/targets/cpu/masks.h"
#include "src/compiler/vectorize/vectorize.h"

static const char quick_clean_up[] = "sroa,instsimplify,simplifycfg,early-cse";
static const char tuned_clean_up[] =
    "sroa,instsimplify,simplifycfg,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg";
static const char hoisting[] = "loop-mssa(licm),early-cse,adce";

// Values hoisted over very many blocks gain nothing, and make register allocation quadratic.
enum { MAX_BLOCKS_TO_HOIST = 600 };
enum { MAX_UNFENCED_ACCESSES = 256 };
enum { TUNED_MEMORY_LIMIT = 1 << 30 };  // less than for quick code, since the kernel runs without it

// The application's threads and fibers may have as little as 64 KiB of stack, and spills can take more.
static const char largest_ordinary_frame[] = "16384";
enum { STACK_FOR_CALLS = 256 << 10 };  // printf, and the application's signal handlers

typedef struct host_request {
  pcl_cpu_request request;
  pcl_code *out;
} host_request;

// LLVM's scheduler takes time quadratic in the accesses between two fences. This kind emits no instruction.
static void fence_long_blocks(pcl_job *job, LLVMValueRef function) {
  PCL_EACH_BLOCK(block, function) {
    int accesses = 0;
    PCL_EACH_INSTRUCTION(inst, block) {
      if (pcl_is_pure(inst) || LLVMIsAPHINode(inst) || ++accesses % MAX_UNFENCED_ACCESSES) continue;
      LLVMPositionBuilderBefore(job->builder, inst);
      LLVMBuildFence(job->builder, LLVMAtomicOrderingAcquireRelease, true, "");
    }
  }
}

static LLVMModuleRef lower(pcl_job *job, const pcl_cpu_request *r, const pcl_target *target, const char *symbol,
                           pcl_code *out) {
  pcl_unit unit = {.job = job, .kernel = r->kernel, .variant = r->variant, .target = target};
  unit.tools = r->kernel->initialises_variables ? 0 : r->kernel->tools | r->variant->tools;
  LLVMValueRef entry = pcl_vectorize(&unit, r->bitcode, symbol, out);
  if (unit.tools & PCL_TOOL_EXPLAIN) return unit.module;
  if (unit.debugging) {
    pcl_describe_variables(&unit, entry);
  } else if (unit.tools & PCL_TOOLS_WITH_LINES) {
    pcl_forget_lines(&unit);
  }
  pcl_run_passes(&unit, entry, r->variant->tuning ? tuned_clean_up : quick_clean_up);
  pcl_run_passes(&unit, entry, LLVMCountBasicBlocks(entry) <= MAX_BLOCKS_TO_HOIST ? hoisting : "adce");
  fence_long_blocks(job, entry);
  if (!target->has_masks) pcl_widen_masks(&unit, entry);
  if (r->platform->address_bits == 32) pcl_fold_mask_tests(job, entry);
  pcl_run_passes(&unit, NULL, "globaldce");
  PCL_EACH(function, pcl_functions_of(job, unit.module)) {
    if (LLVMIsDeclaration(function)) continue;
    pcl_expand_arithmetic(job, function, pcl_lacking_arithmetic(r->platform, r->level));
    pcl_fit_to_platform(&unit, r->platform, function);
  }
  pcl_verify(&unit, "clean-up");
  LLVMAddTargetDependentFunctionAttr(entry, "warn-stack-size", largest_ordinary_frame);
  if (unit.tools & PCL_TOOL_DUMP) pcl_dump_assembly(&unit);
  return unit.module;
}

static pcl_bytes emit(pcl_job *job, const pcl_target *target, LLVMModuleRef module, uint64_t *out_stack_size) {
  char *message = NULL;
  LLVMMemoryBufferRef object = NULL;
  if (LLVMTargetMachineEmitToMemoryBuffer(target->machine, module, LLVMObjectFile, &message, &object))
    pcl_job_fail(job, "%s", message);
  *out_stack_size = job->large_frame_size ? pcl_round_up(job->large_frame_size + STACK_FOR_CALLS, 16) : 0;
  return pcl_bytes_of_buffer(object);
}

LLVMModuleRef pcl_lower_for_cpu(pcl_job *job, const pcl_cpu_request *request, const char *symbol, pcl_code *out) {
  const pcl_target target = pcl_open_platform_target(job, request->platform, request->level, request->variant->tuning);
  return lower(job, request, &target, symbol, out);
}

pcl_bytes pcl_emit_for_cpu(pcl_job *job, const pcl_cpu_platform *platform, LLVMModuleRef module,
                           uint64_t *out_stack_size) {
  const pcl_target target = pcl_open_platform_target(job, platform, platform->first_level, true);
  return emit(job, &target, module, out_stack_size);
}

static void generate(pcl_job *job, void *argument) {
  const host_request *host = argument;
  pcl_cpu_request r = host->request;
  if (r.variant->tuning) pcl_job_limit_memory(job, TUNED_MEMORY_LIMIT);
  const pcl_target target = pcl_open_cpu_target(job, r.level, r.variant->tuning);
  r.level = pcl_usable_cpu_level(r.level);
  pcl_code code = {0};
  LLVMModuleRef module = lower(job, &r, &target, PCL_ENTRY_SYMBOL, &code);
  if (!(r.variant->tools & PCL_TOOL_EXPLAIN))
    code.object = pcl_job_export(job, emit(job, &target, module, &code.stack_size));
  *host->out = code;
}

cl_int pcl_generate_cpu(pcl_bytes bitcode, const pcl_kernel_info *kernel, pcl_cpu_level level,
                        const pcl_variant *variant, pcl_code *out, pcl_text *log) {
  host_request host = {{pcl_host_cpu_platform(), level, bitcode, kernel, variant}, out};
  return pcl_job_run(generate, &host, CL_OUT_OF_RESOURCES, log);
}
