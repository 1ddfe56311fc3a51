#include "src/base/large_stack.h"

#include <stdatomic.h>
#include <stddef.h>
#include <sys/mman.h>
#include <ucontext.h>

// Address space only: pages are committed as they are touched.
enum { STACK_SIZE = (sizeof(void *) == 8 ? 256 : 32) << 20, GUARD_SIZE = 1 << 20 };

// One stack is kept between calls, since faulting its pages in again would be a tenth of a small build.
static _Atomic(char *) spare_stack;

typedef struct stack_call {
  void (*function)(void *argument);
  void *argument;
} stack_call;

// makecontext passes only `int` arguments.
static _Thread_local stack_call starting_call;
static void start_call(void) { starting_call.function(starting_call.argument); }

static char *take_stack(void) {
  char *stack = atomic_exchange_explicit(&spare_stack, NULL, memory_order_acquire);
  if (stack) return stack;
  stack = mmap(NULL, STACK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) return NULL;
  if (mprotect(stack + GUARD_SIZE, STACK_SIZE - GUARD_SIZE, PROT_READ | PROT_WRITE) == 0) return stack;
  munmap(stack, STACK_SIZE);
  return NULL;
}

static void return_stack(char *stack) {
  char *displaced = atomic_exchange_explicit(&spare_stack, stack, memory_order_acq_rel);
  if (displaced) munmap(displaced, STACK_SIZE);
}

static void call_on(char *stack, stack_call call) {
  ucontext_t caller, callee;
  starting_call = call;
  getcontext(&callee);
  callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
  callee.uc_link = &caller;
  makecontext(&callee, start_call, 0);
  swapcontext(&caller, &callee);
}

bool pcl_call_on_large_stack(void (*function)(void *argument), void *argument) {
  char *stack = take_stack();
  if (!stack) return false;
  call_on(stack, (stack_call){function, argument});
  return_stack(stack);
  return true;
}
