#include "src/base/storage.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>

#include "src/base/arithmetic.h"
#include "src/base/launch.h"
#include "src/base/memory.h"

enum {
  HUGE_PAGE = 2 << 20,
  // Large blocks all start on a huge page, so equal indices in several would share cache sets, and alias in the store
  // buffer. Each is moved along by a page and a few cache lines more than the one before.
  STAGGER_STEP = 4096 + 5 * PCL_MAX_ALIGNMENT,
  STAGGER_POSITIONS = 16,
};

static char *align_up(void *address, size_t alignment) {
  return (char *)address + (-(uintptr_t)address & (alignment - 1));
}

static bool allocate_on_huge_pages(size_t size, size_t alignment, pcl_storage *out) {
  static atomic_uint allocations;
  const size_t position = atomic_fetch_add_explicit(&allocations, 1, memory_order_relaxed) % STAGGER_POSITIONS;
  const size_t stagger = pcl_round_up(position * STAGGER_STEP, alignment);
  const size_t mapped_size = HUGE_PAGE + stagger + size;
  void *block = mmap(NULL, mapped_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return false;
  char *start = align_up(block, HUGE_PAGE);
  madvise(start, stagger + size, MADV_HUGEPAGE);  // if refused, small pages serve
  *out = (pcl_storage){.data = start + stagger, .size = size, .block = block, .mapped_size = mapped_size};
  return true;
}

bool pcl_storage_allocate(size_t size, size_t alignment, pcl_storage *out) {
  if (size > PTRDIFF_MAX) return false;
  alignment = pcl_max(alignment, PCL_MAX_ALIGNMENT);
  if (size >= HUGE_PAGE) return allocate_on_huge_pages(size, alignment, out);
  void *block = pcl_reallocate(NULL, size + alignment);
  if (!block) return false;
  *out = (pcl_storage){.data = align_up(block, alignment), .size = size, .block = block};
  return true;
}

bool pcl_storage_reserve(pcl_storage *storage, size_t size) {
  if (storage->data && size <= storage->size) return true;
  pcl_storage_free(storage);
  return pcl_storage_allocate(size, PCL_MAX_ALIGNMENT, storage);
}

void pcl_storage_free(pcl_storage *storage) {
  if (storage->mapped_size)
    munmap(storage->block, storage->mapped_size);
  else
    pcl_free(storage->block);
  *storage = (pcl_storage){0};
}

static _Thread_local pcl_storage arena;
static pthread_key_t arena_key;  // only for its destructor
static bool has_arena_key;

static void free_arena(void *storage) { pcl_storage_free(storage); }

static void create_arena_key(void) { has_arena_key = pthread_key_create(&arena_key, free_arena) == 0; }

char *pcl_thread_arena(size_t size) {
  if (!arena.data) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_arena_key);
    if (!has_arena_key || pthread_setspecific(arena_key, &arena) != 0) return NULL;
  }
  return pcl_storage_reserve(&arena, size) ? arena.data : NULL;
}
