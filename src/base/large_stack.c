#include "src/base/large_stack.h"

#if defined(__linux__)
#include <stdatomic.h>
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>

#if !defined(MADV_POPULATE_WRITE)
#define MADV_POPULATE_WRITE 23  // before Linux 5.14 it is refused, which is harmless
#endif

// A mapping is the guard, the stack and then the workspace.
enum { MAPPING_SIZE = PCL_LARGE_STACK_SIZE + PCL_WORKSPACE_SIZE, GUARD_SIZE = 1 << 20 };
enum { MAX_KEPT_DEPTH = 1 << 20, PROBE_SIZE = 4096 };
// What even the smallest build touches. One call brings it in sooner than a fault for each page, or than a huge page.
enum { SURE_STACK_USE = 32 << 10, SURE_WORKSPACE_USE = 768 << 10 };

// Faulting a stack's pages in again would be a tenth of a small build.
static _Atomic(char *) spare_stack;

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
#endif
