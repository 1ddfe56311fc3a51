#include "src/compiler/frontend/frontend.h"

#include <inttypes.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Linker.h>
#include <string.h>

#include "src/base/log.h"
#include "src/base/memory.h"
#include "src/base/os.h"
#include "src/base/record.h"
#include "src/base/table_record.h"
#include "src/compiler/frontend/describe_kernels.h"
#include "src/compiler/frontend/intermediate.h"
#include "src/compiler/frontend/options.h"
#include "src/compiler/frontend/translate.h"
#include "src/compiler/frontend/unused_functions.h"

typedef struct request {
  const pcl_language *language;
  const pcl_source *source;
  const pcl_bytes *bitcodes;
  uint32_t bitcode_count;
  const char *link_options;
  bool is_executable, has_bad_options;
  pcl_text table_record;
  pcl_module result;
} request;

static void export_module(pcl_job *job, LLVMModuleRef module, request *r) {
  if (r->is_executable) {
    pcl_drop_unused_functions(job, module);
    const pcl_kernel_table table = pcl_describe_kernels(job, module);
    pcl_write_kernel_table(&table, &r->table_record);
  }
  r->result.bitcode = pcl_job_export(job, pcl_bytes_of_buffer(LLVMWriteBitcodeToMemoryBuffer(module)));
}

static void compile(pcl_job *job, void *argument) {
  request *r = argument;
  pcl_job_limit_memory(job, PCL_MAX_FRONTEND_MEMORY);
  pcl_compile_options options;
  r->has_bad_options = !pcl_parse_compile_options(job, pcl_options_of(job, r->source), &options);
  if (r->has_bad_options) pcl_job_abort(job);
  export_module(job, pcl_translate(job, r->language, r->source, &options), r);
}

static LLVMModuleRef link_bitcodes(pcl_job *job, const pcl_bytes *bitcodes, uint32_t count, bool is_executable) {
  LLVMModuleRef linked = LLVMModuleCreateWithNameInContext("", job->context);
  for (uint32_t i = 0; i < count; i++) {
    LLVMModuleRef input = pcl_job_open_bitcode(job, bitcodes[i]);
    const char *target = LLVMGetTarget(input);
    if (strncmp(target, "spir", 4) != 0 || (i > 0 && strcmp(target, LLVMGetTarget(linked)) != 0)) {
      pcl_job_fail(job, "input %u was compiled for another kind of device (%s)", i, target);
    }
    // Linking reads a hidden function only if it is called.
    if (is_executable && count == 1) pcl_hide_helpers(job, input);
    if (LLVMLinkModules2(linked, input)) pcl_job_abort(job);
  }

  char *problem = NULL;
  const bool is_broken = LLVMVerifyModule(linked, LLVMReturnStatusAction, &problem);
  if (is_broken) pcl_job_fail(job, "an input is damaged: %s", problem);
  return linked;
}

static void link(pcl_job *job, void *argument) {
  request *r = argument;
  bool creates_library;
  r->has_bad_options = !pcl_parse_link_options(job, r->link_options, &creates_library);
  if (r->has_bad_options) pcl_job_abort(job);
  r->is_executable = !creates_library;
  export_module(job, link_bitcodes(job, r->bitcodes, r->bitcode_count, r->is_executable), r);
}

static cl_int serve(void (*work)(pcl_job *job, void *argument), request r, cl_int bad_options, cl_int failure,
                    pcl_module *out, pcl_text *log) {
  const uint64_t start = pcl_now_ns();
  cl_int status = pcl_job_run(work, &r, failure, log);
  if (status == CL_SUCCESS && r.is_executable) {
    if (!r.table_record.truncated) r.result.table = pcl_read_kernel_table(pcl_record_bytes(&r.table_record));
    if (!r.result.table) status = CL_OUT_OF_HOST_MEMORY;
  }
  pcl_text_clear(&r.table_record);
  if (status != CL_SUCCESS) {
    if (log->size) pcl_log(PCL_LOG_ERROR, "%.*s", (int)log->size - 1, log->data);
    pcl_module_free(r.result);
    return r.has_bad_options ? bad_options : status;
  }
  pcl_log(PCL_LOG_INFO, "%s a program in %" PRIu64 " us", r.source ? "compiled" : "linked",
          (pcl_now_ns() - start) / 1000);
  *out = r.result;
  return CL_SUCCESS;
}

cl_int pcl_build_source(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log) {
  const request r = {.language = language, .source = source, .is_executable = true};
  return serve(compile, r, CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE, out, log);
}

cl_int pcl_compile_source(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log) {
  const request r = {.language = language, .source = source};
  return serve(compile, r, CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE, out, log);
}

cl_int pcl_link_modules(const pcl_bytes *bitcodes, uint32_t count, const char *options, pcl_module *out,
                        pcl_text *log) {
  const request r = {.bitcodes = bitcodes, .bitcode_count = count, .link_options = options};
  return serve(link, r, CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE, out, log);
}
