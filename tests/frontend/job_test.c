#include "src/compiler/support/job.h"

#include <fenv.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <pthread.h>
#include <stdint.h>
#include <sys/resource.h>

#include "tests/frontend/build.h"

enum { FAILURE = CL_OUT_OF_RESOURCES };

static pcl_text released;
static void release(void *name) { pcl_text_format(&released, "%s", (const char *)name); }

static void defer_and_fail(pcl_job *job, void *unused) {
  (void)unused;
  pcl_job_defer(job, release, "a");
  pcl_job_defer(job, release, "b");
  pcl_job_fail(job, "number %d", 7);
}

TEST(a_failed_job_logs_and_releases_in_reverse) {
  pcl_text log = {0};
  CHECK_EQ(pcl_job_run(defer_and_fail, NULL, FAILURE, &log), FAILURE);
  CHECK_STRING(pcl_text_string(&log), "error: number 7\n");
  CHECK_STRING(pcl_text_string(&released), "ba");
}

static void verify_broken_function(pcl_job *job, void *unused) {
  (void)unused;
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", job->context);
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(job->context), NULL, 0, false);
  LLVMAppendBasicBlockInContext(job->context, LLVMAddFunction(module, "unterminated", type), "");
  LLVMRunPasses(module, "verify", NULL, LLVMCreatePassBuilderOptions());
}

TEST(a_fatal_llvm_error_ends_only_the_job) {
  pcl_text log = {0};
  CHECK_EQ(pcl_job_run(verify_broken_function, NULL, FAILURE, &log), FAILURE);
  CHECK_CONTAINS(pcl_text_string(&log), "Broken module");
  CHECK_EQ(pcl_job_run(defer_and_fail, NULL, FAILURE, &log), FAILURE);
}

static void overflow_allocation(pcl_job *job, void *unused) {
  (void)unused;
  PCL_NEW(job, uint64_t, SIZE_MAX / 4);
}

static void exhaust_llvm(pcl_job *job, void *unused) {
  (void)unused;
  LLVMBuildSwitch(job->builder, LLVMConstNull(LLVMInt8TypeInContext(job->context)),
                  LLVMCreateBasicBlockInContext(job->context, ""), 1u << 26);
}

static void exceed_limit(pcl_job *job, void *unused) {
  pcl_job_limit_memory(job, 16 << 20);
  exhaust_llvm(job, unused);
}

TEST(running_out_of_memory_ends_only_the_job) {
  pcl_text log = {0};
  CHECK_EQ(pcl_job_run(overflow_allocation, NULL, FAILURE, &log), CL_OUT_OF_HOST_MEMORY);
#ifndef PCL_SANITIZED
  CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}) == 0);
  CHECK_EQ(pcl_job_run(exhaust_llvm, NULL, FAILURE, &log), CL_OUT_OF_HOST_MEMORY);
#endif
  CHECK_EQ(pcl_job_run(exceed_limit, NULL, FAILURE, &log), FAILURE);
  CHECK_CONTAINS(pcl_text_string(&log), "more than the limit of 16 MiB");
  CHECK_HOLDS("1", NULL);
}

// The sanitizers cannot follow a longjmp from so deep.
#ifndef PCL_SANITIZED
static int recurse(pcl_job *job, const volatile char *above) {
  volatile char frame[4096] = {*above};
  return *PCL_NEW(job, char, 1) ? 0 : recurse(job, frame) + frame[1];
}

static void recurse_without_end(pcl_job *job, void *unused) {
  (void)unused;
  recurse(job, "");
}

TEST(endless_recursion_ends_only_the_job) {
  pcl_text log = {0};
  CHECK_EQ(pcl_job_run(recurse_without_end, NULL, FAILURE, &log), FAILURE);
  CHECK_CONTAINS(pcl_text_string(&log), "nested too deeply");
  CHECK_HOLDS("1", NULL);
}
#endif

static void divide_by_zero(pcl_job *job, void *rounding) {
  (void)job;
  volatile double zero = 0;
  zero = 1 / zero;
  *(int *)rounding = fegetround();
}

TEST(jobs_have_their_own_floating_point_environment) {
  fesetround(FE_UPWARD);
  feenableexcept(FE_DIVBYZERO);
  int rounding;
  CHECK_EQ(pcl_job_run(divide_by_zero, &rounding, FAILURE, &(pcl_text){0}), CL_SUCCESS);
  CHECK_EQ(rounding, FE_TONEAREST);
  CHECK(fegetround() == FE_UPWARD && fegetexcept() == FE_DIVBYZERO && !fetestexcept(FE_DIVBYZERO));
}

static void *build_repeatedly(void *unused) {
  for (int i = 0; i < 5; i++)
    CHECK_STRING(build_first_kernel("kernel void k(global int *a) { ++*a; }", NULL)->name, "k");
  return unused;
}

TEST(threads_with_small_stacks_build_at_once) {
  pthread_attr_t small;
  CHECK(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, 64 << 10) == 0);
  pthread_t threads[4];
  for (int i = 0; i < 4; i++) CHECK(pthread_create(&threads[i], &small, build_repeatedly, NULL) == 0);
  for (int i = 0; i < 4; i++) CHECK(pthread_join(threads[i], NULL) == 0);
}
