#include "src/compiler/precompile/precompile.h"

#include <llvm-c/BitWriter.h>
#include <llvm-c/Error.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include "src/base/precompiled.h"
#include "src/base/release.h"
#include "src/compiler/support/ir.h"
#include "src/compiler/targets/cpu/generate.h"

static void set_name(LLVMValueRef value, const char *name) { LLVMSetValueName2(value, name, strlen(name)); }

typedef struct piece_request {
  pcl_cpu_request cpu;
  pcl_code *out;
} piece_request;

// The entry's name is only for debuggers and profilers.
static void lower_piece(pcl_job *job, void *argument) {
  const piece_request *r = argument;
  const char *name = pcl_job_format(job, "%s.%s.%s", r->cpu.kernel->name, pcl_cpu_levels[r->cpu.level].name,
                                    r->cpu.variant->facts ? "special" : "generic");
  pcl_code code = {0};
  LLVMModuleRef module = pcl_lower_for_cpu(job, &r->cpu, PCL_ENTRY_SYMBOL, &code);
  LLVMSetSourceFileName(module, name, strlen(name));
  code.object = pcl_job_export(job, pcl_bytes_of_buffer(LLVMWriteBitcodeToMemoryBuffer(module)));
  *r->out = code;
}

cl_int pcl_lower_piece(const pcl_cpu_platform *platform, pcl_cpu_level level, pcl_bytes bitcode,
                       const pcl_kernel_info *kernel, const pcl_variant *variant, pcl_code *out, pcl_text *log) {
  piece_request r = {{.platform = platform, .level = level, .bitcode = bitcode, .kernel = kernel, .variant = variant},
                     out};
  return pcl_job_run(lower_piece, &r, CL_OUT_OF_RESOURCES, log);
}

static LLVMValueRef link_piece(pcl_job *job, LLVMModuleRef module, pcl_bytes bitcode) {
  LLVMModuleRef piece = pcl_job_open_bitcode(job, bitcode);
  size_t length = 0;
  const char *piece_name = LLVMGetSourceFileName(piece, &length);
  const char *name = pcl_job_format(job, "%.*s", (int)length, piece_name);
  if (LLVMLinkModules2(module, piece)) pcl_job_abort(job);
  LLVMValueRef entry = LLVMGetNamedFunction(module, PCL_ENTRY_SYMBOL);
  LLVMSetLinkage(entry, LLVMInternalLinkage);
  set_name(entry, name);
  return entry;
}

static LLVMValueRef add_variable(LLVMModuleRef module, const char *name, LLVMLinkage linkage, LLVMValueRef value) {
  LLVMValueRef variable = LLVMAddGlobal(module, LLVMTypeOf(value), name);
  LLVMSetInitializer(variable, value);
  LLVMSetLinkage(variable, linkage);
  return variable;
}

static LLVMValueRef add_constant(LLVMModuleRef module, const char *name, LLVMLinkage linkage, LLVMValueRef value) {
  LLVMValueRef constant = add_variable(module, name, linkage, value);
  LLVMSetGlobalConstant(constant, true);
  return constant;
}

static const char *const program_sections[] = {[PCL_ELF] = PCL_ELF_PROGRAM_SECTION,
                                               [PCL_COFF] = PCL_COFF_PROGRAM_SECTION "$M",
                                               [PCL_MACH_O] = "__DATA," PCL_MACH_O_PROGRAM_SECTION};

// What llvm.used lists is kept by linkers that drop unused sections, where the format can say so.
static void list_descriptor(LLVMModuleRef module, LLVMValueRef descriptor, pcl_object_format format) {
  LLVMValueRef slot = add_variable(module, "slot", LLVMInternalLinkage, descriptor);
  LLVMSetSection(slot, program_sections[format]);
  LLVMValueRef used = LLVMConstArray2(LLVMTypeOf(slot), &slot, 1);
  LLVMSetSection(add_variable(module, "llvm.used", LLVMAppendingLinkage, used), "llvm.metadata");
}

// A struct portablecl_program.
static void add_descriptor(pcl_job *job, LLVMModuleRef module, const pcl_object_contents *contents,
                           LLVMValueRef *entries, uint64_t stack_size) {
  LLVMValueRef record = LLVMConstStringInContext2(job->context, contents->record.data, contents->record.size, true);
  LLVMValueRef members[] = {
      pcl_i64(job, (int64_t)stack_size),
      pcl_i64(job, (int64_t)contents->record.size),
      add_constant(module, "record", LLVMPrivateLinkage, record),
      LLVMAddFunction(module, pcl_abi_name, LLVMFunctionType(LLVMVoidTypeInContext(job->context), NULL, 0, false)),
      LLVMConstArray2(LLVMPointerTypeInContext(job->context, 0), entries, contents->piece_count),
  };
  LLVMValueRef value = LLVMConstStructInContext(job->context, members, PCL_COUNT_OF(members), false);
  list_descriptor(module, add_constant(module, contents->name, LLVMExternalLinkage, value), contents->platform->format);
}

// Every piece has brought its own copy of the tables that it reads.
static void merge_constants(pcl_job *job, LLVMModuleRef module) {
  PCL_EACH(variable, pcl_variables_of(job, module)) {
    if (LLVMIsGlobalConstant(variable)) LLVMSetUnnamedAddress(variable, LLVMGlobalUnnamedAddr);
  }
  LLVMErrorRef error = LLVMRunPasses(module, "constmerge", NULL, LLVMCreatePassBuilderOptions());
  if (error) pcl_job_fail(job, "%s", LLVMGetErrorMessage(error));
}

typedef struct object_request {
  const pcl_object_contents *contents;
  uint64_t stack_size;
  pcl_bytes *out;
} object_request;

// Gives no object if it finds that the descriptor has to name another size of stack.
static void assemble(pcl_job *job, void *argument) {
  object_request *r = argument;
  const pcl_object_contents *contents = r->contents;
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext(contents->name, job->context);
  LLVMValueRef *entries = PCL_NEW(job, LLVMValueRef, (size_t)contents->piece_count + 1);
  for (uint32_t i = 0; i < contents->piece_count; i++) entries[i] = link_piece(job, module, contents->pieces[i]);
  LLVMValueRef host_printf = LLVMGetNamedFunction(module, "pcl_host_printf");
  if (host_printf) set_name(host_printf, "portablecl_kernel_printf");
  merge_constants(job, module);
  add_descriptor(job, module, contents, entries, r->stack_size);

  uint64_t needed = 0;
  const pcl_bytes object = pcl_emit_for_cpu(job, contents->platform, module, &needed);
  if (needed <= r->stack_size) *r->out = pcl_job_export(job, object);
  r->stack_size = needed;
}

cl_int pcl_assemble_object(const pcl_object_contents *contents, pcl_bytes *out, pcl_text *log) {
  *out = (pcl_bytes){0};
  object_request r = {.contents = contents, .out = out};
  cl_int status = CL_SUCCESS;
  while (status == CL_SUCCESS && !out->data) status = pcl_job_run(assemble, &r, CL_OUT_OF_RESOURCES, log);
  return status;
}
