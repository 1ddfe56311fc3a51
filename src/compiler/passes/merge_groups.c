// Groups narrower than a register would leave lanes idle. If their work-items share nothing, lanes may span groups.
#include <string.h>

#include "src/compiler/passes/passes.h"

static bool shares_within_group(const pcl_unit *unit) {
  for (unsigned i = PCL_FIRST_MEMORY_PARAMETER; i < LLVMCountParams(unit->function); i++) {
    const pcl_argument_info *argument = unit->memory_parameters[i].argument;
    const bool is_local = !argument || argument->kind == PCL_ARGUMENT_LOCAL;
    if (is_local && LLVMGetFirstUse(LLVMGetParam(unit->function, i))) return true;
  }
  PCL_EACH(inst, pcl_instructions_of(unit->job, unit->function)) {
    if (pcl_calls(inst, PCL_BARRIER_BUILTIN)) return true;
  }
  return false;
}

static bool is_used(pcl_job *job, LLVMValueRef value) {
  PCL_EACH(user, pcl_users_of(job, value)) {
    if (!LLVMIsACastInst(user) || is_used(job, user)) return true;
  }
  return false;
}

// Kernels that share a preamble often ask for ids that they never use.
static bool depends_on_grouping(const pcl_unit *unit) {
  PCL_EACH(inst, pcl_instructions_of(unit->job, unit->function)) {
    if (pcl_asks_about_group(inst) && is_used(unit->job, inst)) return true;
  }
  return false;
}

void pcl_merge_groups(pcl_unit *unit) {
  if (!unit->kernel->observes_group) return;
  int sizes[] = {pcl_known_group_size(unit, 0), pcl_known_group_size(unit, 1), pcl_known_group_size(unit, 2)};
  // Code for any local size must also serve the narrowest well.
  if (!sizes[0] && !depends_on_grouping(unit)) sizes[0] = sizes[1] = sizes[2] = 1;
  if (!sizes[0] || !sizes[1] || !sizes[2] || sizes[0] >= unit->target->lanes) return;
  if (unit->is_unoptimised || unit->has_sub_groups || shares_within_group(unit)) return;
  memcpy(unit->merged_group_size, sizes, sizeof sizes);

  // From here on, the header's groups are those that the runtime cuts.
  uint8_t *mask = PCL_NEW(unit->job, uint8_t, unit->kernel->block_size);
  if (unit->variant->known_mask) memcpy(mask, unit->variant->known_mask, unit->kernel->block_size);
  memset(mask + offsetof(pcl_launch_header, local_size), 0, sizeof((pcl_launch_header){0}.local_size));
  memset(mask + offsetof(pcl_launch_header, group_count), 0, sizeof((pcl_launch_header){0}.group_count));
  pcl_variant *variant = PCL_NEW(unit->job, pcl_variant, 1);
  *variant = *unit->variant;
  variant->known_mask = mask;
  variant->facts &= ~(uint32_t)PCL_FACT_UNIFORM_GROUPS;
  unit->variant = variant;
}
