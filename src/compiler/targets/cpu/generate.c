#include "src/compiler/targets/cpu/generate.h"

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

typedef struct request {
  pcl_bytes bitcode;
  const pcl_kernel_info *kernel;
  pcl_cpu_level level;
  const pcl_variant *variant;
  pcl_code *out;
} request;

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

static pcl_bytes emit_object(const pcl_unit *unit) {
  char *message = NULL;
  LLVMMemoryBufferRef object = NULL;
  if (LLVMTargetMachineEmitToMemoryBuffer(unit->target->machine, unit->module, LLVMObjectFile, &message, &object)) {
    pcl_job_fail(unit->job, "%s", message);
  }
  return pcl_bytes_of_buffer(object);
}

static void generate(pcl_job *job, void *argument) {
  const request *r = argument;
  if (r->variant->tuning) pcl_job_limit_memory(job, TUNED_MEMORY_LIMIT);
  const pcl_target target = pcl_open_cpu_target(job, r->level, r->variant->tuning);
  pcl_unit unit = {.job = job, .kernel = r->kernel, .variant = r->variant, .target = &target};

  pcl_code code = {0};
  LLVMValueRef entry = pcl_vectorize(&unit, r->bitcode, PCL_ENTRY_SYMBOL, &code);
  pcl_use_wide_registers(&unit, entry);
  pcl_run_passes(&unit, entry, r->variant->tuning ? tuned_clean_up : quick_clean_up);
  pcl_run_passes(&unit, entry, LLVMCountBasicBlocks(entry) <= MAX_BLOCKS_TO_HOIST ? hoisting : "adce");
  fence_long_blocks(job, entry);
  if (!target.has_masks) pcl_widen_masks(&unit, entry);
  pcl_run_passes(&unit, NULL, "globaldce");
  pcl_verify(&unit, "clean-up");
  LLVMAddTargetDependentFunctionAttr(entry, "warn-stack-size", largest_ordinary_frame);
  code.object = pcl_job_export(job, emit_object(&unit));
  if (job->large_frame_size) code.stack_size = pcl_round_up(job->large_frame_size + STACK_FOR_CALLS, 16);
  *r->out = code;
}

cl_int pcl_generate_cpu(pcl_bytes bitcode, const pcl_kernel_info *kernel, pcl_cpu_level level,
                        const pcl_variant *variant, pcl_code *out, pcl_text *log) {
  return pcl_job_run(generate, &(request){bitcode, kernel, level, variant, out}, CL_OUT_OF_RESOURCES, log);
}
