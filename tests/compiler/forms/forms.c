#include "tests/compiler/forms/forms.h"

#include <stdio.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/memory.h"

const char *describe_form(form f) {
  static char text[64];
  snprintf(text, sizeof text, f.tuning == GENERIC ? "%s, generic" : "%s, tuning %d", pcl_cpu_levels[f.level].name,
           f.tuning);
  return text;
}

int runnable_levels(pcl_cpu_level out[MAX_LEVELS]) {
  int count = 0;
  out[count++] = PCL_CPU_NATIVE;
  const pcl_cpu_level best = pcl_usable_cpu_level(PCL_CPU_NATIVE);
  for (pcl_cpu_level level = pcl_cpu_levels[best].lowest; level <= best; level++) out[count++] = level;
  return count;
}

void count_groups(pcl_launch_header *launch) {
  for (int d = 0; d < 3; d++) launch->group_count[d] = pcl_divide_up(launch->global_size[d], launch->local_size[d]);
}

uint32_t true_facts(const pcl_launch_header *launch) {
  uint32_t facts = PCL_FACT_SMALL_IDS | PCL_FACT_UNIFORM_GROUPS | PCL_FACT_DISJOINT_BUFFERS;
  for (int d = 0; d < 3; d++) {
    if (launch->global_offset[d] + launch->global_size[d] > (uint64_t)1 << 31) facts &= ~PCL_FACT_SMALL_IDS;
    if (launch->global_size[d] % launch->local_size[d]) facts &= ~PCL_FACT_UNIFORM_GROUPS;
    if ((launch->global_size[d] | launch->local_size[d]) % PCL_WHOLE_EXTENT == 0) facts |= PCL_FACT_WHOLE_EXTENT << d;
  }
  return facts;
}

bool succeeds(const char *step, cl_int status, pcl_text *log) {
  if (status != CL_SUCCESS) printf("%s returned %d:\n%s", step, status, pcl_text_string(log));
  pcl_text_clear(log);
  return status == CL_SUCCESS;
}

bool build_module_in(const pcl_language *language, const char *source, const char *options, pcl_module *out) {
  const pcl_source request = {.text = {source, strlen(source)}, .options = options};
  pcl_text log = {0};
  return succeeds("build", pcl_the_compiler.build(language, &request, out, &log), &log);
}

bool build_module(const char *source, const char *options, pcl_module *out) {
  static const pcl_language language = {
      8 * sizeof(void *),
      "cl_khr_fp64 __opencl_c_fp64 __opencl_c_int64 __opencl_c_images __opencl_c_generic_address_space "
      "__opencl_c_atomic_order_seq_cst __opencl_c_atomic_scope_device "
      "cl_khr_subgroups cl_khr_subgroup_ballot cl_khr_subgroup_non_uniform_arithmetic cl_khr_subgroup_shuffle "
      "__opencl_c_subgroups __opencl_c_work_group_collective_functions"};
  return build_module_in(&language, source, options, out);
}

bool make_runnable(const pcl_module *module, pcl_cpu_level level, const pcl_variant *variant, runnable *out) {
  const pcl_kernel_info *kernel = module->table->kernels;
  pcl_text log = {0};
  return succeeds("generate_cpu",
                  pcl_the_compiler.generate_cpu(module->bitcode, kernel, level, variant, &out->code, &log), &log) &&
         succeeds("load", pcl_the_compiler.load(out->code.object, &out->loaded, &out->entry, &log), &log);
}

void free_runnable(runnable *r) {
  pcl_the_compiler.unload(r->loaded);
  pcl_free(r->code.object.data);
}

static fenced make_aligned(size_t size, edge touching) {
  return make_fenced(pcl_round_up(size, PCL_MAX_ALIGNMENT), touching);
}

void run_groups(const runnable *r, pcl_bytes block, size_t local_size, uint64_t first, uint64_t end, edge touching) {
  const fenced header = make_aligned(block.size, touching), local_memory = make_aligned(local_size, touching),
               scratch = make_aligned(r->code.scratch_size, touching);
  r->entry(memcpy(header.data, block.data, block.size), first, end, local_memory.data, scratch.data);
  free_fenced(header);
  free_fenced(local_memory);
  free_fenced(scratch);
}
