#include "src/base/system/waiting_rooms.h"

#if defined(__APPLE__) || defined(PCL_TESTS_OTHER_SYSTEMS)
#include <pthread.h>
#include <stdint.h>

enum { ROOM_COUNT = 31 };

typedef struct room {
  pthread_mutex_t mutex;
  pthread_cond_t woken;
} room;

static room rooms[ROOM_COUNT];

static void empty_rooms(void) {
  for (int i = 0; i < ROOM_COUNT; i++) rooms[i] = (room){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
}

static void open_rooms(void) {
  empty_rooms();
  pthread_atfork(NULL, NULL, empty_rooms);
}

static room *enter(const atomic_uint *word) {
  static pthread_once_t opened = PTHREAD_ONCE_INIT;
  pthread_once(&opened, open_rooms);
  room *found = &rooms[(uintptr_t)word % ROOM_COUNT];
  pthread_mutex_lock(&found->mutex);
  return found;
}

void pcl_wait_in_room(atomic_uint *word, unsigned expected) {
  room *here = enter(word);
  if (atomic_load(word) == expected) pthread_cond_wait(&here->woken, &here->mutex);
  pthread_mutex_unlock(&here->mutex);
}

void pcl_wake_room(atomic_uint *word) {
  room *here = enter(word);
  pthread_cond_broadcast(&here->woken);
  pthread_mutex_unlock(&here->mutex);
}
#endif
