#include "src/compiler/passes/debug/dump.h"

#include <string.h>

#include "src/base/digest.h"
#include "src/compiler/support/dump_file.h"

// Tells apart the variants of one kernel, and kernels of one name.
static uint32_t identify(const pcl_unit *unit, const char *first_ir) {
  const pcl_variant *variant = unit->variant;
  const size_t size = variant->known_mask ? unit->kernel->block_size : 0;
  pcl_digest digest = pcl_digest_add_number(pcl_digest_add_string((pcl_digest){0}, first_ir), variant->facts);
  if (size)
    digest = pcl_digest_add(pcl_digest_add(digest, (pcl_bytes){variant->known_mask, size}),
                            (pcl_bytes){variant->known_values, size});
  uint32_t number;
  memcpy(&number, &digest, sizeof number);
  return number;
}

static void write_file(pcl_unit *unit, const char *step, const char *extension, pcl_bytes text) {
  pcl_job *job = unit->job;
  if (!unit->dump_prefix) {
    const uint32_t form = unit->variant->tuning;
    unit->dump_prefix = pcl_job_format(job, "%.100s.%s.%08x", unit->kernel->name,
                                       form ? pcl_job_format(job, "tuned%u", (unsigned)form) : "quick",
                                       (unsigned)identify(unit, text.data));
  }
  pcl_dump_file(job, pcl_job_format(job, "%s.%02d-%s.%s", unit->dump_prefix, ++unit->dump_count, step, extension),
                text);
}

void pcl_dump_ir(pcl_unit *unit, const char *step) {
  static const char prefix[] = "pcl_";
  if (strncmp(step, prefix, strlen(prefix)) == 0) step += strlen(prefix);
  char *text = LLVMPrintModuleToString(unit->module);
  write_file(unit, step, "ll", (pcl_bytes){text, strlen(text)});
  LLVMDisposeMessage(text);
}

// Generating code changes the module, so this is given a copy.
void pcl_dump_assembly(pcl_unit *unit) {
  char *message = NULL;
  LLVMMemoryBufferRef text = NULL;
  if (LLVMTargetMachineEmitToMemoryBuffer(unit->target->machine, LLVMCloneModule(unit->module), LLVMAssemblyFile,
                                          &message, &text))
    pcl_job_fail(unit->job, "%s", message);
  write_file(unit, "assembly", "s", pcl_bytes_of_buffer(text));
}
