#include <string.h>

#include "src/compiler/passes/checks/checker.h"

static bool checks_all(const pcl_unit *unit) { return unit->tools & PCL_TOOL_CHECK_ALL; }

static const uint8_t *lengthen(pcl_job *job, const uint8_t *bytes, size_t size, size_t new_size) {
  return bytes ? memcpy(PCL_NEW(job, uint8_t, new_size), bytes, size) : NULL;
}

// The passes then treat the limits as they do the rest of the launch block.
static void lengthen_block(pcl_unit *unit) {
  pcl_job *job = unit->job;
  pcl_kernel_info *kernel = memcpy(PCL_NEW(job, pcl_kernel_info, 1), unit->kernel, sizeof *kernel);
  pcl_variant *variant = memcpy(PCL_NEW(job, pcl_variant, 1), unit->variant, sizeof *variant);
  kernel->block_size = (uint32_t)pcl_checked_block_size(kernel->block_size, kernel->argument_count);
  variant->known_mask = lengthen(job, variant->known_mask, unit->kernel->block_size, kernel->block_size);
  variant->known_values = lengthen(job, variant->known_values, unit->kernel->block_size, kernel->block_size);
  unit->kernel = kernel;
  unit->variant = variant;
}

// Clang puts the function's name before that of a variable within it. Its own constants have names with dots too.
static const char *name_in_source(pcl_job *job, LLVMValueRef variable) {
  const char *name = pcl_name_of(variable), *dot = strchr(name, '.');
  if (dot == name || strncmp(name, "__const", strlen("__const")) == 0) return "";
  if (dot) name = dot + 1;
  return pcl_job_format(job, "%.*s", (int)strcspn(name, "."), name);
}

void pcl_begin_checks(pcl_unit *unit) {
  pcl_job *job = unit->job;
  pcl_checker *c = unit->checker = PCL_NEW(job, pcl_checker, 1);
  *c = (pcl_checker){.unit = unit, .job = job, .b = job->builder, .link_offset = unit->kernel->block_size};
  lengthen_block(unit);
  PCL_EACH(variable, pcl_variables_of(job, unit->module)) {
    if (LLVMIsDeclaration(variable) || LLVMGetLinkage(variable) == LLVMAppendingLinkage) continue;
    pcl_map_put(job, &c->names, variable, (void *)name_in_source(job, variable));
    if (!LLVMIsGlobalConstant(variable)) continue;
    // Inlining would turn a read past its end into poison.
    LLVMSetGlobalConstant(variable, false);
    pcl_values_add(job, &c->constants, variable);
  }
  if (checks_all(unit)) pcl_watch_builtin_calls(c);
}

void pcl_check_early(pcl_unit *unit) {
  pcl_checker *c = unit->checker;
  PCL_EACH(variable, c->constants) LLVMSetGlobalConstant(variable, true);
  pcl_run_passes(unit, unit->function, "unreachableblockelim,mem2reg");
  pcl_find_objects(c);
  if (!checks_all(unit)) {
    pcl_check_variables_early(c);
    return;
  }
  pcl_guard_accesses(c);
  pcl_watch_barriers(c);
}

void pcl_check_late(pcl_unit *unit) {
  if (!checks_all(unit)) pcl_check_bounds(unit->checker);
  pcl_lower_tellings(unit->checker);
}
