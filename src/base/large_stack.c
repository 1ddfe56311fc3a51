#include "src/base/large_stack.h"

#include <stdatomic.h>
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>

// A mapping is the guard, the stack and then the workspace.
enum { MAPPING_SIZE = PCL_LARGE_STACK_SIZE + PCL_WORKSPACE_SIZE, GUARD_SIZE = 1 << 20 };
enum { MAX_KEPT_DEPTH = 1 << 20, PROBE_SIZE = 4096 };
// What even the smallest build touches. One call brings it in sooner than a fault for each page, or than a huge page.
enum { SURE_STACK_USE = 32 << 10, SURE_WORKSPACE_USE = 768 << 10 };

// Faulting a stack's pages in again would be a tenth of a small build.
static _Atomic(char *) spare_stack;

#if defined(__x86_64__)
// Unlike swapcontext, this makes no system call, and debuggers can unwind through it.
void pcl_call_with_stack_at(void *argument, char *top, void (*function)(void *argument, char *top));
__asm__(
    ".pushsection .text\n"
    ".type pcl_call_with_stack_at, @function\n"
    "pcl_call_with_stack_at:\n"
    "  .cfi_startproc\n"
    "  push %rbp\n"
    "  .cfi_def_cfa_offset 16\n"
    "  .cfi_offset %rbp, -16\n"
    "  mov %rsp, %rbp\n"
    "  .cfi_def_cfa_register %rbp\n"
    "  mov %rsi, %rsp\n"
    "  call *%rdx\n"
    "  leave\n"
    "  .cfi_def_cfa %rsp, 8\n"
    "  ret\n"
    "  .cfi_endproc\n"
    ".size pcl_call_with_stack_at, . - pcl_call_with_stack_at\n"
    ".popsection\n");
#else
#error "pcl_call_with_stack_at is not written for this processor"
#endif

// These exist if the application runs under AddressSanitizer, which must be told of a change of stack.
// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **saved, const void *bottom, size_t size);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *saved, const void **old_bottom, size_t *old_size);
// NOLINTEND(bugprone-reserved-identifier)

typedef struct stack_call {
  void (*function)(void *argument, char *workspace);
  void *argument;
  const void *callers_bottom;
  size_t callers_size;
} stack_call;

static void call_for_sanitizer(void *argument, char *workspace) {
  stack_call *call = argument;
  __sanitizer_finish_switch_fiber(NULL, &call->callers_bottom, &call->callers_size);
  call->function(call->argument, workspace);
  __sanitizer_start_switch_fiber(NULL, call->callers_bottom, call->callers_size);
}

void pcl_call_on_stack(char *stack, size_t size, void (*function)(void *argument, char *workspace), void *argument) {
  if (!__sanitizer_start_switch_fiber) {
    pcl_call_with_stack_at(argument, stack + size, function);
    return;
  }
  void *saved;
  __sanitizer_start_switch_fiber(&saved, stack, size);
  pcl_call_with_stack_at(&(stack_call){.function = function, .argument = argument}, stack + size, call_for_sanitizer);
  __sanitizer_finish_switch_fiber(saved, NULL, NULL);
}

static char *take_stack(void) {
  char *stack = atomic_exchange_explicit(&spare_stack, NULL, memory_order_acquire);
  if (stack) return stack;
  stack = mmap(NULL, MAPPING_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) return NULL;
  if (mprotect(stack + GUARD_SIZE, MAPPING_SIZE - GUARD_SIZE, PROT_READ | PROT_WRITE) != 0) {
    munmap(stack, MAPPING_SIZE);
    return NULL;
  }
  madvise(stack + PCL_LARGE_STACK_SIZE - SURE_STACK_USE, SURE_STACK_USE + SURE_WORKSPACE_USE, MADV_POPULATE_WRITE);
  return stack;
}

static void replace_spare(char *stack) {
  char *displaced = atomic_exchange_explicit(&spare_stack, stack, memory_order_acq_rel);
  if (displaced) munmap(displaced, MAPPING_SIZE);
}

// Deep recursion leaves return addresses in every page.
static bool was_used_deeply(const char *stack) {
  const char *probe = stack + PCL_LARGE_STACK_SIZE - MAX_KEPT_DEPTH;
  return probe[0] || memcmp(probe, probe + 1, PROBE_SIZE - 1) != 0;
}

bool pcl_call_on_large_stack(void (*function)(void *argument, char *workspace), void *argument) {
  char *stack = take_stack();
  if (!stack) return false;
  pcl_call_on_stack(stack, PCL_LARGE_STACK_SIZE, function, argument);
  if (was_used_deeply(stack))
    munmap(stack, MAPPING_SIZE);
  else
    replace_spare(stack);
  return true;
}

void pcl_free_spare_stack(void) { replace_spare(NULL); }
