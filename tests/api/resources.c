#include "tests/api/resources.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/support/test.h"

enum { MAX_FILES = 64 };

_Thread_local long requests_of_this_thread;
static atomic_long blocks, mapped_bytes, threads, keys;

static atomic_bool is_planned;
static _Atomic fault_kind planned_kind;
static atomic_long successes_left;

void plan_fault(fault_kind kind, long successes) {
  planned_kind = kind;
  successes_left = successes;
  is_planned = true;
}

bool end_fault(void) {
  is_planned = false;
  return successes_left < 0;
}

static bool fails(bool is_inside_llvm) {
  if (!atomic_load_explicit(&is_planned, memory_order_relaxed) || is_inside_llvm != (planned_kind == FAULT_INSIDE_LLVM))
    return false;
  const long left = successes_left--;
  return left == 0 || (left < 0 && planned_kind == FAULT_FOR_GOOD);
}

static bool is_refused(void) {
  requests_of_this_thread++;
  if (!fails(false)) return false;
  errno = ENOMEM;
  return true;
}

// Relaxed, so that counting does not hide a race from ThreadSanitizer.
static void count(atomic_long *counter, long change) {
  atomic_fetch_add_explicit(counter, change, memory_order_relaxed);
}

static void *count_block(void *memory) {
  count(&blocks, memory != NULL);
  return memory;
}

static long whole_pages(size_t size) { return (long)((size + (size_t)getpagesize() - 1) & -(size_t)getpagesize()); }

holdings count_holdings(void) {
  holdings now = {blocks, mapped_bytes, threads, keys, 0};
  for (int file = 0; file < MAX_FILES; file++) now.files += fcntl(file, F_GETFD) >= 0;
  return now;
}

void check_holdings(holdings before, const char *when) {
  const holdings now = count_holdings();
  CHECK_MESSAGE(memcmp(&now, &before, sizeof now) == 0,
                "%s, %ld blocks, %ld mapped bytes, %ld threads, %ld keys and %ld files are left", when,
                now.blocks - before.blocks, now.mapped_bytes - before.mapped_bytes, now.threads - before.threads,
                now.keys - before.keys, now.files - before.files);
}

// NOLINTBEGIN(bugprone-reserved-identifier)
#define WRAP(type, name, ...)      \
  type __real_##name(__VA_ARGS__); \
  type __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size) { return is_refused() ? NULL : count_block(__real_malloc(size)); }

WRAP(void *, calloc, size_t items, size_t size) {
  return is_refused() ? NULL : count_block(__real_calloc(items, size));
}

WRAP(void *, realloc, void *memory, size_t size) {
  if (is_refused()) return NULL;
  return memory ? __real_realloc(memory, size) : count_block(__real_realloc(NULL, size));
}

WRAP(void, free, void *memory) {
  count(&blocks, -(memory != NULL));
  __real_free(memory);
}

WRAP(void *, mmap, void *address, size_t size, int protection, int flags, int file, off_t offset) {
  void *memory = is_refused() ? MAP_FAILED : __real_mmap(address, size, protection, flags, file, offset);
  if (memory != MAP_FAILED) count(&mapped_bytes, whole_pages(size));
  return memory;
}

WRAP(int, mprotect, void *memory, size_t size, int protection) {
  return is_refused() ? -1 : __real_mprotect(memory, size, protection);
}

WRAP(int, munmap, void *memory, size_t size) {
  count(&mapped_bytes, -whole_pages(size));
  return __real_munmap(memory, size);
}

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
  const int status = is_refused() ? EAGAIN : __real_pthread_create(thread, attributes, run, argument);
  count(&threads, status == 0);
  return status;
}

WRAP(int, pthread_join, pthread_t thread, void **result) {
  count(&threads, -1);
  return __real_pthread_join(thread, result);
}

WRAP(int, pthread_key_create, pthread_key_t *key, void (*destroy)(void *)) {
  const int status = is_refused() ? EAGAIN : __real_pthread_key_create(key, destroy);
  count(&keys, status == 0);
  return status;
}

WRAP(int, pthread_key_delete, pthread_key_t key) {
  count(&keys, -1);
  return __real_pthread_key_delete(key);
}

// The heap treats an impossible size as it does the system's refusal, and never fails while LLVM holds a lock.
extern _Thread_local unsigned pcl_llvm_critical_depth;
WRAP(void *, pcl_llvm_malloc, size_t size) {
  return __real_pcl_llvm_malloc(!pcl_llvm_critical_depth && fails(true) ? SIZE_MAX : size);
}
// NOLINTEND(bugprone-reserved-identifier)
