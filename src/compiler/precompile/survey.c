#include "src/compiler/precompile/survey.h"

#include "src/compiler/passes/passes.h"
#include "src/compiler/targets/cpu/machine.h"
#include "src/compiler/vectorize/profile.h"
#include "src/compiler/vectorize/regions.h"

typedef struct request {
  const pcl_cpu_platform *platform;
  pcl_bytes bitcode;
  const pcl_kernel_info *kernel;
  pcl_survey *out;
} request;

static void survey(pcl_job *job, void *argument) {
  const request *r = argument;
  const pcl_target target = pcl_open_platform_target(job, r->platform, r->platform->last_level, false);
  pcl_unit unit = {.job = job, .kernel = r->kernel, .variant = &(pcl_variant){0}, .target = &target};
  pcl_make_scalar_kernel(&unit, r->bitcode);
  *r->out = (pcl_survey){.dimensions = 1,
                         .instructions = pcl_instructions_of(job, unit.function).count,
                         .has_barrier = pcl_has_barrier(&unit)};
  for (int d = 1; d < 3; d++)
    if (pcl_uses_dimension(job, unit.function, d)) r->out->dimensions = (uint32_t)d + 1;
}

cl_int pcl_survey_kernel(const pcl_cpu_platform *platform, pcl_bytes bitcode, const pcl_kernel_info *kernel,
                         pcl_survey *out, pcl_text *log) {
  return pcl_job_run(survey, &(request){platform, bitcode, kernel, out}, CL_OUT_OF_RESOURCES, log);
}
