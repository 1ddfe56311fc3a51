#include "src/compiler/frontend/tool_options.h"

#include <string.h>

#include "src/base/digest.h"
#include "src/compiler/support/dump_file.h"
#include "src/compiler/support/ir.h"

// Program binaries keep these names, as attributes of a kernel.
static const struct {
  const char *name;
  uint32_t tool;
} attributes[] = {
    {"pcl-check-bounds", PCL_TOOL_CHECK_BOUNDS}, {"pcl-check-all", PCL_TOOL_CHECK_ALL}, {"pcl-debug", PCL_TOOL_DEBUG}};
static const char shows_ids[] = "pcl-shows-ids";

// A debugger can list only what is in a file. NULL if the source is in none.
static const char *file_of_source(pcl_job *job, const pcl_source *source, const pcl_compile_options *options) {
  if (options->source_name || !(source->tools & PCL_TOOL_DUMP) || !((source->tools | options->tools) & PCL_TOOL_DEBUG))
    return options->source_name;
  const unsigned number = (uint32_t)pcl_digest_add((pcl_digest){0}, source->text).low;
  return pcl_dump_file(job, pcl_job_format(job, "source.%08x.cl", number), source->text);
}

pcl_words pcl_add_debug_arguments(pcl_job *job, pcl_words arguments, const pcl_source *source,
                                  const pcl_compile_options *options, const char *folder, const char *path) {
  const uint32_t tools = source->tools | options->tools;
  if (!(tools & PCL_TOOLS_WITH_LINES)) return arguments;
  const char *file = file_of_source(job, source, options);
  // Of two maps that match, Clang takes the later.
  const char *added[] = {
      tools & PCL_TOOL_DEBUG ? "-debug-info-kind=standalone" : "-debug-info-kind=line-tables-only",
      "-dwarf-version=4",
      "-gno-column-info",
      "-fdebug-compilation-dir=.",
      pcl_job_format(job, "-fdebug-prefix-map=%s=", folder),
      pcl_job_format(job, "-fdebug-prefix-map=%s=%s", path, file ? file : path + strlen(folder)),
  };
  const pcl_words all = {PCL_NEW(job, const char *, arguments.count + PCL_COUNT_OF(added)),
                         arguments.count + PCL_COUNT_OF(added)};
  memcpy((void *)all.items, (const void *)arguments.items, arguments.count * sizeof *added);
  memcpy((void *)(all.items + arguments.count), (const void *)added, sizeof added);
  return all;
}

void pcl_note_tools(pcl_job *job, LLVMModuleRef module, const pcl_source *source, const pcl_compile_options *options) {
  const uint32_t tools = source->tools | options->tools;
  PCL_EACH(function, tools ? pcl_functions_of(job, module) : (pcl_values){0}) {
    if (LLVMGetFunctionCallConv(function) != LLVMSPIRKERNELCallConv) continue;
    for (size_t i = 0; i < PCL_COUNT_OF(attributes); i++)
      if (options->tools & attributes[i].tool) LLVMAddTargetDependentFunctionAttr(function, attributes[i].name, "");
    if (tools & PCL_TOOL_DEBUG) LLVMAddTargetDependentFunctionAttr(function, shows_ids, "");
  }
}

static bool has(LLVMValueRef kernel, const char *name) {
  return LLVMGetStringAttributeAtIndex(kernel, LLVMAttributeFunctionIndex, name, (unsigned)strlen(name));
}

void pcl_describe_tools(LLVMValueRef kernel, pcl_kernel_info *out) {
  for (size_t i = 0; i < PCL_COUNT_OF(attributes); i++)
    if (has(kernel, attributes[i].name)) out->tools |= attributes[i].tool;
  // The local ids that a debugger shows must be the application's.
  out->observes_group |= has(kernel, shows_ids);
}
