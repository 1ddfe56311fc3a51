#include "src/base/storage.h"

#include <stdint.h>

#include "src/base/launch.h"
#include "tests/support/test.h"

TEST(storage_is_aligned_and_whole) {
  const size_t sizes[] = {1, 5000, 2 << 20, (3 << 20) + 1};
  for (size_t i = 0; i < 32; i++) {
    const size_t size = sizes[i % 4], alignment = i < 16 ? 1 : 4096;
    pcl_storage storage;
    CHECK(pcl_storage_allocate(size, alignment, &storage));
    CHECK((uintptr_t)storage.data % PCL_MAX_ALIGNMENT == 0 && (uintptr_t)storage.data % alignment == 0);
    memset(storage.data, 1, size);
    pcl_storage_free(&storage);
  }
}

TEST(large_blocks_start_in_different_cache_sets) {
  bool is_taken[4096] = {false};
  for (int i = 0; i < 8; i++) {
    pcl_storage storage;
    CHECK(pcl_storage_allocate(4 << 20, 1, &storage));
    CHECK(!is_taken[(uintptr_t)storage.data % 4096]);
    is_taken[(uintptr_t)storage.data % 4096] = true;
    pcl_storage_free(&storage);
  }
}

TEST(a_freed_large_block_is_reused_once) {
  pcl_storage first, second, third;
  CHECK(pcl_storage_allocate(5 << 20, 1, &first));
  const void *block = first.block;
  pcl_storage_free(&first);
  CHECK(pcl_storage_allocate(9 << 20, 1, &first) && first.block != block);
  CHECK(pcl_storage_allocate((5 << 20) + 100, 1, &second) && second.block == block);
  CHECK(pcl_storage_allocate(5 << 20, 1, &third) && third.block != block);
}

TEST(impossible_sizes_fail_and_the_arena_recovers) {
  CHECK(!pcl_thread_arena(SIZE_MAX));
  CHECK(!pcl_thread_arena(PTRDIFF_MAX));
  char *arena = pcl_thread_arena(100);
  CHECK(arena && pcl_thread_arena(50) == arena);
}
