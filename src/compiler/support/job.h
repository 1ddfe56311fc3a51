// One call into the compiler: its stack, its LLVM context, its memory and its way of failing. All that LLVM allocates
// in a job is freed when the job ends, so nothing of LLVM's need be disposed of, and nothing may be kept.
#ifndef PCL_COMPILER_SUPPORT_JOB_H_
#define PCL_COMPILER_SUPPORT_JOB_H_

#include <CL/cl.h>
#include <llvm-c/Core.h>
#include <stddef.h>
#include <stdint.h>

#include "src/base/bytes.h"
#include "src/base/text.h"

typedef struct pcl_job {
  // It discards value names, which reading textual IR forbids: see LLVMContextSetDiscardValueNames.
  LLVMContextRef context;
  LLVMBuilderRef builder;  // shared: position it before use
  pcl_text *log;
  bool has_short_addresses;   // the kernel in hand has 32-bit pointers
  uint64_t large_frame_size;  // set when LLVM emits a function that is past its "warn-stack-size"
} pcl_job;

// Runs `work` on a large stack of its own, in the default floating-point environment. Returns CL_SUCCESS if `work`
// returns, `failure` if it calls pcl_job_fail or LLVM reports an error, or CL_OUT_OF_HOST_MEMORY.
cl_int pcl_job_run(void (*work)(pcl_job *job, void *argument), void *argument, cl_int failure, pcl_text *log);

// Fails the job if it comes to need more than `limit` bytes. Call it first.
void pcl_job_limit_memory(pcl_job *job, size_t limit);

// Appends "error: " and the message to the log, and ends the job.
_Noreturn void pcl_job_fail(pcl_job *job, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Ends the job as a failure whose cause is already in the log.
_Noreturn void pcl_job_abort(pcl_job *job);

// Zeroed memory that lives until the job ends. Ends the job if there is none.
void *pcl_job_allocate(pcl_job *job, size_t count, size_t size);
#define PCL_NEW(job, type, count) ((type *)pcl_job_allocate((job), (count), sizeof(type)))

// A string that lives until the job ends.
char *pcl_job_format(pcl_job *job, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Calls `release(resource)` when the job ends, however it ends, last deferred first. It is not for LLVM's objects.
void pcl_job_defer(pcl_job *job, void (*release)(void *resource), void *resource);

pcl_bytes pcl_bytes_of_buffer(LLVMMemoryBufferRef buffer);

// A copy from pcl_allocate, which outlives the job. Make it last, when nothing else can fail.
pcl_bytes pcl_job_export(pcl_job *job, pcl_bytes bytes);

// Reads a module whose function bodies are loaded on demand. `bitcode` must outlive the job.
LLVMModuleRef pcl_job_open_bitcode(pcl_job *job, pcl_bytes bitcode);

#endif  // PCL_COMPILER_SUPPORT_JOB_H_
