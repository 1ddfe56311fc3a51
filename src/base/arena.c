#include "src/base/arena.h"

#include "src/base/memory.h"
#include "src/base/os.h"
#include "src/base/storage.h"
#include "src/base/sync.h"

typedef struct arena {
  pcl_storage storage;
  struct arena *next;
} arena;

// Written under the lock. A key, unlike a thread-local variable, can be emptied for all threads at once.
static pcl_lock *const lock = &pcl_locks[PCL_LOCK_ARENAS];
static arena *all_arenas;
static pcl_thread_key key;
static atomic_bool has_key;

// A thread that is ending may race with pcl_free_arenas, so whichever finds the arena in the list frees it.
static void free_arena(void *which) {
  pcl_acquire(lock);
  arena **link = &all_arenas;
  while (*link && *link != which) link = &(*link)->next;
  arena *found = *link;
  if (found) *link = found->next;
  pcl_unlock(lock);
  if (found) pcl_storage_free(&found->storage);
  pcl_free(found);
}

static arena *add_arena(void) {
  arena *added = pcl_allocate(1, sizeof *added);
  if (!added) return NULL;
  pcl_acquire(lock);
  if (!has_key) has_key = pcl_thread_key_create(&key, free_arena);
  const bool is_kept = has_key && pcl_thread_key_set(key, added);
  if (is_kept) {
    added->next = all_arenas;
    all_arenas = added;
  }
  pcl_unlock(lock);
  if (is_kept) return added;
  pcl_free(added);
  return NULL;
}

char *pcl_thread_arena(uint64_t size) {
  if (size > PTRDIFF_MAX) return NULL;
  arena *mine = atomic_load_explicit(&has_key, memory_order_acquire) ? pcl_thread_key_get(key) : NULL;
  if (!mine) mine = add_arena();
  return mine && pcl_storage_reserve(&mine->storage, size) ? mine->storage.data : NULL;
}

void pcl_free_arenas(void) {
  if (atomic_exchange(&has_key, false)) pcl_thread_key_delete(key);
  pcl_acquire(lock);
  arena *first = all_arenas;
  all_arenas = NULL;
  pcl_unlock(lock);
  for (arena *next; first; first = next) {
    next = first->next;
    pcl_storage_free(&first->storage);
    pcl_free(first);
  }
}
