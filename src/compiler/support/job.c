#include "src/compiler/support/job.h"

#include <fenv.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/ErrorHandling.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "src/base/large_stack.h"
#include "src/base/memory.h"
#include "src/compiler/llvm/lifetime.h"
#include "src/compiler/llvm/out_of_memory.h"

enum { CHUNK_SIZE = 16 << 10 };

typedef struct chunk {
  struct chunk *previous;
  max_align_t memory[];
} chunk;

typedef struct deferral {
  void (*release)(void *resource);
  void *resource;
  struct deferral *previous;
} deferral;

typedef struct running_job {
  pcl_job job;  // first, so that each pointer is also the other
  void (*work)(pcl_job *job, void *argument);
  void *argument;
  cl_int status, failure;
  jmp_buf exit;
  deferral *last_deferral;
  chunk *last_chunk;
  char *free_memory;
  size_t free_size;
} running_job;

// LLVM's fatal handlers are told nothing about their caller.
static _Thread_local running_job *this_threads_job;

static _Noreturn void end_job(running_job *running, cl_int status) {
  running->status = status;
  longjmp(running->exit, 1);
}

// LLVM was stopped midway through changing the context, so leaking it is safer than disposing of it.
static _Noreturn void abandon_llvm(cl_int status, const char *reason) {
  pcl_text_format(this_threads_job->job.log, "error: %s\n", reason);
  this_threads_job->job.context = NULL;
  end_job(this_threads_job, status);
}

static void on_fatal_error(const char *reason) { abandon_llvm(this_threads_job->failure, reason); }

static void on_out_of_memory(void *unused, const char *reason, bool is_crash) {
  (void)unused, (void)reason, (void)is_crash;
  abandon_llvm(CL_OUT_OF_HOST_MEMORY, "the compiler ran out of memory");
}

static void on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *job) {
  if (LLVMGetDiagInfoSeverity(diagnostic) != LLVMDSError) return;
  running_job *running = job;
  char *message = LLVMGetDiagInfoDescription(diagnostic);
  pcl_text_format(running->job.log, "error: %s\n", message);
  LLVMDisposeMessage(message);
  running->status = running->failure;
}

static void start_llvm(void) {
  pcl_start_llvm();
  LLVMInstallFatalErrorHandler(on_fatal_error);
  pcl_install_out_of_memory_handler(on_out_of_memory);
}

static void begin(running_job *running) {
  static pthread_once_t llvm_started = PTHREAD_ONCE_INIT;
  pthread_once(&llvm_started, start_llvm);
  pcl_job *job = &running->job;
  job->context = LLVMContextCreate();
  LLVMContextSetDiagnosticHandler(job->context, on_diagnostic, running);
  LLVMContextSetDiscardValueNames(job->context, true);
  job->builder = LLVMCreateBuilderInContext(job->context);
}

// Each step is struck off before it is taken, because a fatal error inside one starts this function again.
static void clean_up(running_job *running) {
  while (running->last_deferral) {
    const deferral *last = running->last_deferral;
    running->last_deferral = last->previous;
    last->release(last->resource);
  }
  if (running->job.context) {
    LLVMDisposeBuilder(running->job.builder);
    LLVMContextDispose(running->job.context);
  }
  while (running->last_chunk) {
    chunk *last = running->last_chunk;
    running->last_chunk = last->previous;
    pcl_free(last);
  }
}

static void run(void *job) {
  running_job *running = job;
  if (!setjmp(running->exit)) {
    begin(running);
    running->work(&running->job, running->argument);
  }
  clean_up(running);
}

cl_int pcl_job_run(void (*work)(pcl_job *job, void *argument), void *argument, cl_int failure, pcl_text *log) {
  running_job running = {.job.log = log, .work = work, .argument = argument, .failure = failure};
  running_job *outer = this_threads_job;
  this_threads_job = &running;
  fenv_t callers_environment;
  fegetenv(&callers_environment);
  fesetenv(FE_DFL_ENV);
  if (!pcl_call_on_large_stack(run, &running)) running.status = CL_OUT_OF_HOST_MEMORY;
  fesetenv(&callers_environment);
  this_threads_job = outer;
  return running.status;
}

void pcl_job_fail(pcl_job *job, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  pcl_text_format(job->log, "error: ");
  pcl_text_vformat(job->log, format, arguments);
  pcl_text_format(job->log, "\n");
  va_end(arguments);
  pcl_job_abort(job);
}

void pcl_job_abort(pcl_job *job) {
  running_job *running = (running_job *)job;
  end_job(running, running->failure);
}

static void *try_allocate(running_job *running, size_t size) {
  if (size > SIZE_MAX / 2) return NULL;
  size = (size / alignof(max_align_t) + 1) * alignof(max_align_t);
  if (size > running->free_size) {
    const bool is_shared = size < CHUNK_SIZE / 4;
    chunk *added = pcl_allocate(1, sizeof(chunk) + (is_shared ? CHUNK_SIZE : size));
    if (!added) return NULL;
    added->previous = running->last_chunk;
    running->last_chunk = added;
    if (!is_shared) return added->memory;
    running->free_memory = (char *)added->memory;
    running->free_size = CHUNK_SIZE;
  }
  running->free_memory += size;
  running->free_size -= size;
  return running->free_memory - size;
}

void *pcl_job_allocate(pcl_job *job, size_t count, size_t size) {
  running_job *running = (running_job *)job;
  size_t total;
  void *memory = __builtin_mul_overflow(count, size, &total) ? NULL : try_allocate(running, total);
  if (!memory) end_job(running, CL_OUT_OF_HOST_MEMORY);
  return memory;
}

char *pcl_job_format(pcl_job *job, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = PCL_NEW(job, char, size);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

void pcl_job_defer(pcl_job *job, void (*release)(void *resource), void *resource) {
  running_job *running = (running_job *)job;
  deferral *added = try_allocate(running, sizeof *added);
  if (!added) {
    release(resource);
    end_job(running, CL_OUT_OF_HOST_MEMORY);
  }
  *added = (deferral){release, resource, running->last_deferral};
  running->last_deferral = added;
}

static void dispose_message(void *message) { LLVMDisposeMessage(message); }
static void dispose_buffer(void *buffer) { LLVMDisposeMemoryBuffer(buffer); }

const char *pcl_job_own_message(pcl_job *job, char *message) {
  pcl_job_defer(job, dispose_message, message);
  return message;
}

pcl_bytes pcl_job_own_buffer(pcl_job *job, LLVMMemoryBufferRef buffer) {
  pcl_job_defer(job, dispose_buffer, buffer);
  return (pcl_bytes){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
}

pcl_bytes pcl_job_export(pcl_job *job, pcl_bytes bytes) {
  running_job *running = (running_job *)job;
  if (running->status != CL_SUCCESS) end_job(running, running->status);
  void *copy = pcl_allocate(bytes.size, 1);
  if (!copy) end_job(running, CL_OUT_OF_HOST_MEMORY);
  return (pcl_bytes){memcpy(copy, bytes.data, bytes.size), bytes.size};
}

LLVMModuleRef pcl_job_open_bitcode(pcl_job *job, pcl_bytes bitcode) {
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(bitcode.data, bitcode.size, "", false);
  LLVMModuleRef module;
  if (!LLVMGetBitcodeModuleInContext2(job->context, buffer, &module)) return module;  // which now owns the buffer
  LLVMDisposeMemoryBuffer(buffer);
  pcl_job_abort(job);
}
