#include "src/base/code_memory.h"

#if defined(__linux__)
#include <sys/mman.h>
#include <unistd.h>

size_t pcl_code_page_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }

void *pcl_code_allocate(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

bool pcl_code_seal(void *memory, size_t size) {
  __builtin___clear_cache(memory, (char *)memory + size);
  return mprotect(memory, size, PROT_READ | PROT_EXEC) == 0;
}

void pcl_code_free(void *memory, size_t size) { munmap(memory, size); }
#endif
