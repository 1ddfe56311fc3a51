#include "src/devices/vc4/prepare.h"

#include "src/base/status.h"
#include "src/devices/common/carried_code.h"
#include "src/devices/vc4/executable.h"
#include "src/devices/vc4/run.h"

// The first fixes all that it can, and each later one drops what has changed, until only what seldom does is left.
static cl_int specialise(const pcl_code_origin *origin, pcl_vc4_kernel *kernel, const pcl_launch *launch) {
  const uint32_t index = kernel->specialised_count, left = PCL_VC4_MAX_SPECIALISED - index;
  pcl_vc4_variant *variant = &kernel->variants[index];
  if (!variant->key.mask && !pcl_key_allocate(launch->kernel, &variant->key)) return CL_OUT_OF_HOST_MEMORY;
  if (index == 0) {
    pcl_key_fix(&variant->key, launch, launch->facts, PCL_FIELDS_ALL);
  } else {
    const uint32_t lasting_fields = left == 3 ? PCL_FIELDS_LOCAL_SIZE : 0;
    pcl_key_copy(&variant->key, &variant[-1].key);
    pcl_key_widen(&variant->key, launch, left > 3 ? PCL_FIELDS_ALL : lasting_fields);
  }
  if (left == 1) variant->key.facts = 0;
  PCL_TRY(pcl_vc4_try_tuning(variant, origin, launch->kernel));
  kernel->specialised_count++;
  return CL_SUCCESS;
}

// Each key covers those before it, and one whose compile failed is not tried again. The last place is kept for ids
// past 31 bits, which the generic code does not take.
static bool wants_specialising(const pcl_vc4_kernel *kernel, const pcl_launch *launch) {
  const uint32_t count = kernel->specialised_count;
  if (count + (launch->facts & PCL_FACT_SMALL_IDS ? 1 : 0) >= PCL_VC4_MAX_SPECIALISED) return false;
  return count == 0 || !pcl_key_serves(&kernel->variants[count - 1].key, launch);
}

static cl_int choose_variant(pcl_vc4_executable *executable, pcl_launch *launch, pcl_text *log) {
  pcl_vc4_kernel *kernel = &executable->kernels[launch->kernel - executable->base.module.table->kernels];
  if (pcl_vc4_can_compile(&executable->origin) && wants_specialising(kernel, launch))
    PCL_TRY(specialise(&executable->origin, kernel, launch));
  for (pcl_vc4_variant *variant = kernel->variants; variant < kernel->variants + PCL_VC4_VARIANT_COUNT; variant++) {
    if (!variant->record.data || !pcl_key_serves(&variant->key, launch)) continue;
    launch->code = variant;
    return CL_SUCCESS;
  }
  pcl_text_format(log, "its code takes only global ids below 2^31");
  return CL_OUT_OF_RESOURCES;
}

// They hold the constants that contain addresses, since code is never relocated.
static cl_int create_variables(pcl_vc4_session *session, pcl_vc4_executable *executable, pcl_text *log) {
  PCL_TRY(pcl_vc4_upload(&executable->initialiser, session, log));
  pcl_vc4_memory *variables = pcl_vc4_allocate(session, executable->base.module.table->variables_size, log);
  if (!variables) return CL_OUT_OF_RESOURCES;
  pcl_launch_header one_item = {{1, 1, 1}, {0},           {1, 1, 1},
                                {1, 1, 1}, .work_dim = 1, .variables = variables->block.bus_address};
  pcl_launch launch = {.executable = &executable->base,
                       .kernel = &pcl_initialiser_kernel,
                       .block = &one_item,
                       .code = &executable->initialiser};
  const cl_int status = pcl_vc4_run(session, &launch, log);
  if (status == CL_SUCCESS)
    executable->variables = variables;
  else
    pcl_vc4_free(variables);
  return status;
}

static cl_int prepare(pcl_vc4_session *session, pcl_vc4_executable *executable, pcl_launch *launch, pcl_text *log) {
  PCL_TRY(choose_variant(executable, launch, log));
  PCL_TRY(pcl_vc4_upload(launch->code, session, log));
  if (!executable->base.module.table->variables_size) return CL_SUCCESS;
  if (!executable->variables) PCL_TRY(create_variables(session, executable, log));
  launch->block->variables = executable->variables->block.bus_address;
  return CL_SUCCESS;
}

cl_int pcl_vc4_prepare(pcl_vc4_session *session, pcl_launch *launch, pcl_text *log) {
  pcl_vc4_executable *executable = (pcl_vc4_executable *)launch->executable;
  launch->facts = pcl_launch_facts(launch) & ~(uint32_t)PCL_FACT_EXCEEDS_CACHE;
  pcl_take_turn_blocking_fork(&executable->turn);
  const cl_int status = prepare(session, executable, launch, log);
  pcl_end_turn_blocking_fork(&executable->turn);
  return status;
}
