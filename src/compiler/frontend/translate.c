#include "src/compiler/frontend/translate.h"

#include <errno.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/common_extensions.h"
#include "src/base/file.h"
#include "src/base/memory.h"
#include "src/base/words.h"
#include "src/compiler/frontend/intermediate.h"
#include "src/compiler/frontend/source_limits.h"
#include "src/compiler/frontend/tool_options.h"
#include "src/compiler/llvm/clang.h"
#include "src/compiler/support/ir.h"

extern const char pcl_base_header[];  // Clang's opencl-c-base.h

// These exist only in memory. The source and its embedded headers share a folder, so those are found first.
#define PROGRAM_FOLDER "<program>/"
#define SOURCE_PATH (PROGRAM_FOLDER "<source>")
#define BASE_HEADER_PATH "/<system>/opencl-c-base.h"

static const char *const fixed_arguments[] = {
    "-xcl",
    "-include",
    BASE_HEADER_PATH,
    "-fdeclare-opencl-builtins",
    "-nostdsysteminc",
    "-nobuiltininc",
    "-I",
    PROGRAM_FOLDER,
    "-D__OPENCL_VERSION__=300",
    "-cl-kernel-arg-info",
    "-discard-value-names",
    "-ferror-limit",
    "20",
    "-O2",                          // below -O1, Clang forbids inlining and omits the bodies of `inline` functions
    "-relaxed-aliasing",            // real kernels pun types
    "-no-enable-noundef-analysis",  // and pass uninitialised variables
    "-disable-lifetime-markers",    // with them, each `break` and `return` goes through a switch
    SOURCE_PATH,
};

// Other OpenCL compilers only warn of these, so programs in the field have them.
static const char *const lenient_arguments[] = {
    "-Wno-error=implicit-int",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=int-conversion",
};

static void add(pcl_words *words, const char *word) { words->items[words->count++] = word; }

static void add_all(pcl_words *words, const char *const *added, size_t count) {
  for (size_t i = 0; i < count; i++) add(words, added[i]);
}

static bool has_images(const pcl_language *language) { return pcl_has_word(language->extensions, "__opencl_c_images"); }

static pcl_words clang_arguments(pcl_job *job, const pcl_language *language, const pcl_compile_options *options) {
  pcl_words extensions;
  pcl_split_words(job, pcl_job_format(job, "%s " PCL_API_EXTENSIONS " " PCL_READER_EXTENSIONS, language->extensions),
                  &extensions);
  enum { SINGLE_ARGUMENTS = 7 };
  pcl_words words = {.items = PCL_NEW(job, const char *,
                                      PCL_COUNT_OF(fixed_arguments) + PCL_COUNT_OF(lenient_arguments) +
                                          SINGLE_ARGUMENTS + 2 * extensions.count + options->for_clang.count)};
  add_all(&words, fixed_arguments, PCL_COUNT_OF(fixed_arguments));
  if (!options->warnings_are_errors) add_all(&words, lenient_arguments, PCL_COUNT_OF(lenient_arguments));
  add(&words, language->address_bits == 64 ? "-triple=spir64-unknown-unknown" : "-triple=spir-unknown-unknown");
  const int version = options->language_version;
  add(&words, pcl_job_format(job, "-cl-std=CL%d.%d", version / 100, version / 10 % 10));
  if (version >= 200) {
    const bool has_variables = pcl_has_word(language->extensions, "__opencl_c_program_scope_global_variables");
    add(&words,
        pcl_job_format(job, "-DCL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE=%d", has_variables ? PCL_MAX_VARIABLE_SIZE : 0));
  }
  // Only that profile has this extension, and every device has 64-bit integers.
  if (pcl_has_word(language->extensions, "cles_khr_int64")) add(&words, "-D__EMBEDDED_PROFILE__");
  if (!has_images(language)) add(&words, "-U__IMAGE_SUPPORT__");
  if (!pcl_has_word(language->extensions, "cl_khr_fp64")) add(&words, "-cl-single-precision-constant");
  add(&words, "-cl-ext=-all");
  for (size_t i = 0; i < extensions.count; i++) {
    const char *name = extensions.items[i];
    add(&words, pcl_job_format(job, "-cl-ext=+%s", name));
    // Each of the device's extensions has a macro, but Clang defines only those it knows for this language version.
    // Under 2.0 it declares the sub-group functions only if it finds their feature's macro.
    if (strncmp(name, "cl_", 3) == 0 || version == 200) add(&words, pcl_job_format(job, "-D%s", name));
  }
  add_all(&words, options->for_clang.items, options->for_clang.count);
  add(&words, "-I.");
  return words;
}

// What Clang's callbacks share.
typedef struct translation {
  pcl_job *job;
  pcl_source_meter *meter;
  pcl_manifest *manifest;
  pcl_file last_file;
  bool lacked_memory;
} translation;

static void free_last_file(void *recipient) { pcl_free(((translation *)recipient)->last_file.content.data); }

static pcl_clang_finding look_up(void *recipient, const char *path) {
  translation *t = recipient;
  free_last_file(t);
  const pcl_file file = t->last_file = pcl_read_file(path);
  t->lacked_memory |= file.error == ENOMEM;
  if (t->manifest) pcl_manifest_note(t->manifest, path, &file);
  return (pcl_clang_finding){file.error,    file.is_folder,    file.device,      file.inode,
                             file.modified, file.content.data, file.content.size};
}

static void note_clock(void *recipient) {
  translation *t = recipient;
  if (t->manifest) t->manifest->used_clock = true;
}

static void log_without_folder(void *recipient, const char *diagnostics) {
  pcl_text *log = ((translation *)recipient)->job->log;
  for (const char *folder; (folder = strstr(diagnostics, PROGRAM_FOLDER));) {
    pcl_text_append(log, diagnostics, (size_t)(folder - diagnostics));
    diagnostics = folder + strlen(PROGRAM_FOLDER);
  }
  pcl_text_append(log, diagnostics, strlen(diagnostics));
}

// Clang skips a byte-order mark only at a file's start, but applications join files, or put lines in front of one.
static const char *blank_byte_order_marks(pcl_job *job, pcl_bytes text) {
  static const char mark[] = "\n\xEF\xBB\xBF";
  const size_t size = strlen(mark);
  if (!memmem(text.data, text.size, mark, size)) return text.data;
  char *copy = memcpy(PCL_NEW(job, char, text.size), text.data, text.size);
  for (char *at = copy; (at = memmem(at, (size_t)(copy + text.size - at), mark, size));) memset(++at, ' ', size - 1);
  return copy;
}

static const char *watch(void *recipient, pcl_clang_event event, size_t size) {
  return pcl_meter_source(((translation *)recipient)->meter, event, size);
}

static void stop(void *recipient) { pcl_job_abort(((translation *)recipient)->job); }

static LLVMModuleRef run_clang(pcl_job *job, const pcl_source *source, pcl_words arguments) {
  pcl_clang_file *files = PCL_NEW(job, pcl_clang_file, (size_t)source->header_count + 2);
  size_t count = 0;
  files[count++] = (pcl_clang_file){SOURCE_PATH, blank_byte_order_marks(job, source->text), source->text.size};
  files[count++] = (pcl_clang_file){BASE_HEADER_PATH, pcl_base_header, strlen(pcl_base_header)};
  for (uint32_t i = 0; i < source->header_count; i++) {
    const pcl_header *header = &source->headers[i];
    const char *path = header->name[0] == '/' ? header->name : pcl_job_format(job, PROGRAM_FOLDER "%s", header->name);
    files[count++] = (pcl_clang_file){path, header->text.data, header->text.size};
  }
  translation *t = PCL_NEW(job, translation, 1);
  *t = (translation){.job = job, .meter = pcl_start_source_meter(job), .manifest = source->manifest};
  pcl_job_defer(job, free_last_file, t);
  const pcl_clang_request request = {arguments.items, arguments.count,    files, count, look_up,
                                     note_clock,      log_without_folder, watch, stop,  t};
  LLVMModuleRef module = pcl_run_clang(job->context, &request);
  if (t->lacked_memory) pcl_job_allocate(job, SIZE_MAX, 1);  // which ends the job with the right status
  if (!module) pcl_job_abort(job);
  return module;
}

// Before OpenCL C 3.0, Clang takes images for granted.
static void refuse_images(pcl_job *job, LLVMValueRef function) {
  for (LLVMValueRef parameter = LLVMGetFirstParam(function); parameter; parameter = LLVMGetNextParam(parameter)) {
    LLVMTypeRef type = LLVMTypeOf(parameter);
    if (LLVMGetTypeKind(type) == LLVMTargetExtTypeKind && strcmp(LLVMGetTargetExtTypeName(type), "spirv.Image") == 0)
      pcl_job_fail(job, "the kernel '%s' takes an image, and this device has no images", pcl_name_of(function));
  }
}

static LLVMModuleRef translate_text(pcl_job *job, const pcl_language *language, const pcl_source *source,
                                    const pcl_compile_options *options) {
  const pcl_words arguments = clang_arguments(job, language, options);
  return run_clang(job, source, pcl_add_debug_arguments(job, arguments, source, options, PROGRAM_FOLDER, SOURCE_PATH));
}

LLVMModuleRef pcl_translate(pcl_job *job, const pcl_language *language, const pcl_source *source,
                            const pcl_compile_options *options) {
  LLVMModuleRef module = source->form == PCL_OPENCL_C ? translate_text(job, language, source, options)
                                                      : pcl_read_intermediate(job, language, source, options);
  pcl_note_tools(job, module, source, options);
  // A section's name would tell the code generator what kind of memory to use.
  PCL_EACH(variable, pcl_variables_of(job, module)) {
    if (LLVMGetLinkage(variable) != LLVMAppendingLinkage) LLVMSetSection(variable, "");
  }
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
    LLVMSetSection(function, "");
    // C99 wants another definition of an `inline` function somewhere, and kernels never bring one.
    if (LLVMGetLinkage(function) == LLVMAvailableExternallyLinkage) LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
    if (LLVMGetFunctionCallConv(function) != LLVMSPIRKERNELCallConv) continue;
    if (options->disables_optimization) LLVMAddTargetDependentFunctionAttr(function, "pcl-opt-disable", "");
    if (options->wants_same_bits) LLVMAddTargetDependentFunctionAttr(function, "pcl-same-bits", "");
    if (!has_images(language)) refuse_images(job, function);
  }
  return module;
}
