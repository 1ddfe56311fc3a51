#include "src/compiler/support/job.h"

#include <fenv.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/ErrorHandling.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/large_stack.h"
#include "src/base/memory.h"
#include "src/compiler/llvm/heap.h"
#include "src/compiler/llvm/lifetime.h"

enum { STACK_RESERVE = PCL_LARGE_STACK_SIZE / 4 };  // for recursion between two checks of the stack
#define DEFAULT_MEMORY_LIMIT ((size_t)pcl_min(UINT64_C(8) << 30, SIZE_MAX / 2))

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
  deferral *last_deferral, *next_deferral;  // one is allocated ahead, so that deferring cannot fail before it is noted
  pcl_heap heap;
} running_job;

// LLVM's fatal handlers are told nothing about their caller.
static _Thread_local running_job *this_threads_job;

// This may leave LLVM's objects half changed, which is harmless: none is used or destroyed afterwards.
static _Noreturn void end_job(running_job *running, cl_int status) {
  running->status = status;
  longjmp(running->exit, 1);
}

static void on_fatal_error(const char *reason) { pcl_job_fail(&this_threads_job->job, "%s", reason); }

static void on_interruption(pcl_interruption why) {
  running_job *running = this_threads_job;
  pcl_job *job = &running->job;
  if (why == PCL_OVER_MEMORY_LIMIT)
    pcl_job_fail(job, "compiling the program needs more than the limit of %zu MiB of memory",
                 running->heap.limit >> 20);
  if (why == PCL_OVER_STACK_LIMIT) pcl_job_fail(job, "the program is nested too deeply");
  if (why == PCL_LLVM_ABORTED) pcl_job_fail(job, "internal: LLVM gave up");
  pcl_text_format(job->log, "error: the compiler ran out of memory\n");
  end_job(running, CL_OUT_OF_HOST_MEMORY);
}

static void on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *job) {
  static const char frame_warning[] = "stack frame size (";
  running_job *running = job;
  const LLVMDiagnosticSeverity severity = LLVMGetDiagInfoSeverity(diagnostic);
  const char *frame = severity == LLVMDSWarning ? strstr(LLVMGetDiagInfoDescription(diagnostic), frame_warning) : NULL;
  const uint64_t frame_size = frame ? strtoull(frame + strlen(frame_warning), NULL, 10) : 0;
  running->job.large_frame_size = pcl_max(running->job.large_frame_size, frame_size);
  if (severity != LLVMDSError) return;
  pcl_text_format(running->job.log, "error: %s\n", LLVMGetDiagInfoDescription(diagnostic));
  running->status = running->failure;
}

static void start_llvm(void) {
  pcl_start_llvm();
  LLVMInstallFatalErrorHandler(on_fatal_error);
}

static void begin(running_job *running) {
  static pthread_once_t llvm_started = PTHREAD_ONCE_INIT;
  pthread_once(&llvm_started, start_llvm);
  pcl_job *job = &running->job;
  running->next_deferral = PCL_NEW(job, deferral, 1);
  job->context = LLVMContextCreate();
  LLVMContextSetDiagnosticHandler(job->context, on_diagnostic, running);
  LLVMContextSetDiscardValueNames(job->context, true);
  job->builder = LLVMCreateBuilderInContext(job->context);
}

static void run(void *job, char *workspace) {
  running_job *running = job;
  running->heap.stack_floor = (uintptr_t)__builtin_frame_address(0) - (PCL_LARGE_STACK_SIZE - STACK_RESERVE);
  running->heap.unused = workspace;
  running->heap.unused_end = workspace + PCL_WORKSPACE_SIZE;
  if (!setjmp(running->exit)) {
    begin(running);
    running->work(&running->job, running->argument);
  }
  // Each is struck off before it is called, because a failure inside one comes back here.
  while (running->last_deferral) {
    const deferral *last = running->last_deferral;
    running->last_deferral = last->previous;
    last->release(last->resource);
  }
}

cl_int pcl_job_run(void (*work)(pcl_job *job, void *argument), void *argument, cl_int failure, pcl_text *log) {
  running_job running = {.job.log = log,
                         .work = work,
                         .argument = argument,
                         .failure = failure,
                         .heap = {.interrupt = on_interruption, .limit = DEFAULT_MEMORY_LIMIT}};
  running_job *outer = this_threads_job;
  this_threads_job = &running;
  pcl_heap *outer_heap = pcl_heap_enter(&running.heap);
  fenv_t callers_environment;
  fegetenv(&callers_environment);
  fesetenv(FE_DFL_ENV);
  if (!pcl_call_on_large_stack(run, &running)) running.status = CL_OUT_OF_HOST_MEMORY;
  fesetenv(&callers_environment);
  pcl_llvm_critical_depth = 0;
  pcl_heap_enter(outer_heap);
  this_threads_job = outer;
  pcl_heap_free_all(&running.heap);
  return running.status;
}

void pcl_job_limit_memory(pcl_job *job, size_t limit) { ((running_job *)job)->heap.limit = limit; }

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

void *pcl_job_allocate(pcl_job *job, size_t count, size_t size) {
  (void)job;
  return pcl_llvm_calloc(count, size);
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
  *running->next_deferral = (deferral){release, resource, running->last_deferral};
  running->last_deferral = running->next_deferral;
  running->next_deferral = PCL_NEW(job, deferral, 1);
}

pcl_bytes pcl_bytes_of_buffer(LLVMMemoryBufferRef buffer) {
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
  if (LLVMGetBitcodeModuleInContext2(job->context, buffer, &module)) pcl_job_abort(job);
  return module;
}
