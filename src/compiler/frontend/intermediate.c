#include "src/compiler/frontend/intermediate.h"

#include <string.h>

#include "src/base/words.h"
#include "src/compiler/frontend/frontend.h"
#include "src/compiler/intermediate/spir/spir.h"
#include "src/compiler/intermediate/spirv/spirv.h"
#include "src/compiler/support/ir.h"
#include "src/compiler/support/properties.h"

const char *pcl_options_of(pcl_job *job, const pcl_source *source) {
  if (source->form != PCL_SPIR || !source->options) return source->options;
  char *options = pcl_job_format(job, "%s", source->options), *word = pcl_job_format(job, "%s", options);
  bool follows_x = false, closes_quotes;
  for (const char *rest = options, *start = rest, *previous = rest; pcl_next_option(&rest, word, &closes_quotes);) {
    const char *first = follows_x && strcmp(word, "spir") == 0 ? previous
                        : strcmp(word, "-spir-std=1.2") == 0   ? start
                                                               : rest;
    memset(options + (first - options), ' ', (size_t)(rest - first));
    follows_x = strcmp(word, "-x") == 0;
    previous = start;
    start = rest;
  }
  return options;
}

static bool has_option(const pcl_compile_options *options, const char *name) {
  for (size_t i = 0; i < options->for_clang.count; i++) {
    if (strcmp(options->for_clang.items[i], name) == 0) return true;
  }
  return false;
}

// The flags of calls choose among the builtins' forms, and the passes drop all others.
static void relax_calls(pcl_job *job, LLVMValueRef function) {
  PCL_EACH(inst, pcl_instructions_of(job, function)) {
    if (LLVMIsACallInst(inst) && LLVMCanValueUseFastMathFlags(inst)) LLVMSetFastMathFlags(inst, LLVMFastMathAll);
  }
}

LLVMModuleRef pcl_read_intermediate(pcl_job *job, const pcl_language *language, const pcl_source *source,
                                    const pcl_compile_options *options) {
  LLVMModuleRef module =
      source->form == PCL_SPIRV ? pcl_read_spirv(job, language, source) : pcl_read_spir(job, language, source->text);
  const bool relaxes = has_option(options, "-cl-fast-relaxed-math");
  const bool is_uniform = has_option(options, "-cl-uniform-work-group-size");
  PCL_EACH(function, pcl_functions_of(job, module)) {
    if (relaxes) relax_calls(job, function);
    if (is_uniform && LLVMGetFunctionCallConv(function) == LLVMSPIRKERNELCallConv) pcl_require_uniform_groups(function);
  }
  return module;
}

typedef struct inspection {
  const pcl_language *language;
  const pcl_source *source;
  pcl_bytes constants;
} inspection;

static void inspect(pcl_job *job, void *argument) {
  inspection *i = argument;
  pcl_job_limit_memory(job, PCL_MAX_FRONTEND_MEMORY);
  if (i->source->form == PCL_SPIR) {
    pcl_read_spir(job, i->language, i->source->text);
  } else {
    i->constants = pcl_job_export(job, pcl_inspect_spirv(job, i->source->text));
  }
}

cl_int pcl_inspect_intermediate(const pcl_language *language, const pcl_source *source, pcl_module *out,
                                pcl_text *log) {
  inspection i = {.language = language, .source = source};
  const cl_int status = pcl_job_run(inspect, &i, source->form == PCL_SPIR ? CL_INVALID_BINARY : CL_INVALID_VALUE, log);
  if (status == CL_SUCCESS) *out = (pcl_module){.bitcode = i.constants};
  return status;
}
