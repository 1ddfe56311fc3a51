#include "src/compiler/targets/vc4/generate.h"

#include "src/base/vc4/launch.h"
#include "src/compiler/targets/vc4/lower/lower.h"
#include "src/compiler/targets/vc4/machine/steps.h"
#include "src/compiler/vectorize/vectorize.h"

// Addresses, counters and constants take registers too.
enum { REGISTERS_FOR_TILES = 32 };


typedef struct request {
  pcl_bytes bitcode;
  const pcl_kernel_info *kernel;
  const pcl_variant *variant;
  pcl_code *out;
} request;

static void generate(pcl_job *job, void *argument) {
  const request *r = argument;
  const pcl_target target = {
      .builtins = "vc4",
      .lanes = PCL_VC4_LANES,
      .registers = REGISTERS_FOR_TILES,
      .max_group_size = PCL_VC4_MAX_WORK_GROUP_SIZE,
      .printf_offset = pcl_vc4_span_offset(r->kernel, r->kernel->argument_count + PCL_VC4_PRINTF_SPAN),
      .has_masks = true,
      .has_word_lanes = true,
      .prepare = pcl_qpu_prepare_kernel};
  pcl_unit unit = {.job = job, .kernel = r->kernel, .variant = r->variant, .target = &target};
  pcl_code code = {0};
  LLVMValueRef entry = pcl_vectorize(&unit, r->bitcode, "pcl.entry", &code);
  pcl_qpu_image image;
  pcl_qpu_function *function = pcl_qpu_select(job, pcl_qpu_lower(&unit, entry, &image));
  pcl_qpu_spill(function);
  pcl_qpu_prepare_allocation(function);
  pcl_qpu_schedule(function);
  pcl_qpu_lay_out(function, &image);
  code.scratch_size = unit.scratch_size + function->spill_size;
  code.object = pcl_job_export(job, (pcl_bytes){image.bytes, image.size});
  *r->out = code;
}

cl_int pcl_generate_vc4(pcl_bytes bitcode, const pcl_kernel_info *kernel, const pcl_variant *variant, pcl_code *out,
                        pcl_text *log) {
  return pcl_job_run(generate, &(request){bitcode, kernel, variant, out}, CL_OUT_OF_RESOURCES, log);
}
