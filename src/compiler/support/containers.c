#include "src/compiler/support/containers.h"

#include <stdint.h>

struct pcl_map_entry {
  const void *key;
  void *value;
};

void pcl_values_add(pcl_job *job, pcl_values *values, LLVMValueRef value) {
  if (values->count + 1 >= values->capacity) {
    values->capacity = 2 * values->capacity + 8;
    LLVMValueRef *grown = PCL_NEW(job, LLVMValueRef, values->capacity);
    for (size_t i = 0; i < values->count; i++) grown[i] = values->items[i];
    values->items = grown;
  }
  values->items[values->count++] = value;
}

static struct pcl_map_entry *find_entry(const pcl_map *map, const void *key) {
  size_t at = (size_t)(((uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U) >> 32);
  for (;; at++) {
    struct pcl_map_entry *entry = &map->entries[at & (map->capacity - 1)];
    if (!entry->key || entry->key == key) return entry;
  }
}

void *pcl_map_get(const pcl_map *map, const void *key) { return map->count ? find_entry(map, key)->value : NULL; }

void pcl_map_put(pcl_job *job, pcl_map *map, const void *key, void *value) {
  if (2 * map->count >= map->capacity) {
    const pcl_map old = *map;
    map->capacity = old.capacity ? 4 * old.capacity : 32;
    map->entries = PCL_NEW(job, struct pcl_map_entry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
      if (old.entries[i].key) *find_entry(map, old.entries[i].key) = old.entries[i];
    }
  }
  struct pcl_map_entry *entry = find_entry(map, key);
  map->count += !entry->key;
  *entry = (struct pcl_map_entry){key, value};
}
