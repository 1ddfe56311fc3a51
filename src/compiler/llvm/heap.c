// The prelink sends LLVM's calls of the C library's allocator to the pcl_llvm_ functions here.
#include "src/compiler/llvm/heap.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "src/compiler/llvm/lifetime.h"

enum {
  ALIGNMENT = 2 * sizeof(void *),  // malloc's
  HEADER_SIZE = sizeof(uintptr_t),
  // Up to this size the classes are evenly spaced, and then there are four to each doubling.
  EVEN_CLASS_BITS = ALIGNMENT == 16 ? 10 : 9,
  EVEN_CLASS_COUNT = (1 << EVEN_CLASS_BITS) / ALIGNMENT,
  CHUNK_SIZE = 1 << 20,
  MAX_SMALL_SIZE = CHUNK_SIZE / 2,  // larger ones come from malloc
  LASTING_RESERVE_SIZE = 4 << 20,
};

// The word before each allocation is its heap's address plus its class, or one of these. For SHIFTED it holds instead
// how far an aligned allocation lies into an ordinary one, times the class count.
enum { LARGE = PCL_HEAP_CLASS_COUNT - 1, SHIFTED = PCL_HEAP_CLASS_COUNT - 2 };

struct pcl_heap_block {
  pcl_heap_block *next, **link;
  size_t size;
  uintptr_t header;
};

static _Thread_local pcl_heap *current;

// What LLVM keeps between jobs, it allocates while it initialises a static variable or holds a lock. A job must not
// be stopped there, so that memory comes from this heap, whose reserve cannot fail and goes when we are unloaded.
static _Alignas(ALIGNMENT) char lasting_reserve[LASTING_RESERVE_SIZE];
static pcl_heap lasting = {
    .limit = SIZE_MAX / 2, .unused = lasting_reserve, .unused_end = lasting_reserve + LASTING_RESERVE_SIZE};
static pthread_mutex_t lasting_mutex = PTHREAD_MUTEX_INITIALIZER;

pcl_heap *pcl_heap_enter(pcl_heap *heap) {
  pcl_heap *previous = current;
  current = heap;
  return previous;
}

void pcl_heap_free_all(pcl_heap *heap) {
  for (pcl_heap_block *block = heap->blocks, *next; block; block = next) {
    next = block->next;
    free(block);
  }
}

static uintptr_t *header_of(void *memory) { return (uintptr_t *)memory - 1; }

// Both count the header.
static size_t class_of(size_t size) {
  const size_t last = size - 1;
  if (last < 1 << EVEN_CLASS_BITS) return last / ALIGNMENT;
  const size_t top_bit = 63 - (size_t)__builtin_clzll(last);
  return EVEN_CLASS_COUNT + 4 * (top_bit - EVEN_CLASS_BITS) + (last >> (top_bit - 2) & 3);
}

static size_t size_of_class(size_t class) {
  if (class < EVEN_CLASS_COUNT) return (class + 1) * ALIGNMENT;
  return (5 + class % 4) << (EVEN_CLASS_BITS - 2 + (class - EVEN_CLASS_COUNT) / 4);
}

static void *refuse(const pcl_heap *heap, pcl_interruption why) {
  if (heap->interrupt) heap->interrupt(why);
  return NULL;
}

static void *allocate_large(pcl_heap *heap, size_t size) {
  if (size > SIZE_MAX / 2) return refuse(heap, PCL_OUT_OF_MEMORY);
  if (size > heap->limit - heap->size) return refuse(heap, PCL_OVER_MEMORY_LIMIT);
  pcl_heap_block *block = malloc(sizeof *block + size);
  if (!block) return refuse(heap, PCL_OUT_OF_MEMORY);
  *block = (pcl_heap_block){heap->blocks, &heap->blocks, size, (uintptr_t)heap + LARGE};
  if (block->next) block->next->link = &block->next;
  heap->blocks = block;
  heap->size += size;
  return block + 1;
}

static void free_large(pcl_heap *heap, pcl_heap_block *block) {
  *block->link = block->next;
  if (block->next) block->next->link = block->link;
  heap->size -= block->size;
  free(block);
}

// Pieces start half an alignment past heap->unused, so that what follows their headers is aligned.
static void *carve(pcl_heap *heap, size_t class) {
  const size_t size = size_of_class(class);
  if (size + ALIGNMENT > (size_t)(heap->unused_end - heap->unused)) {
    char *chunk = allocate_large(heap, CHUNK_SIZE);
    if (!chunk) return NULL;
    heap->unused = chunk;
    heap->unused_end = chunk + CHUNK_SIZE;
  }
  void *memory = heap->unused + ALIGNMENT;
  heap->unused += size;
  *header_of(memory) = (uintptr_t)heap + class;
  return memory;
}

static inline void *allocate_in(pcl_heap *heap, size_t size) {
  if (size > MAX_SMALL_SIZE - HEADER_SIZE) return allocate_large(heap, size);
  const size_t class = class_of(size + HEADER_SIZE);
  void **memory = heap->free_lists[class];
  if (!memory) return carve(heap, class);
  heap->free_lists[class] = *memory;
  return memory;
}

static inline void free_in(pcl_heap *heap, size_t class, void *memory) {
  if (class == LARGE) {
    free_large(heap, (pcl_heap_block *)memory - 1);
    return;
  }
  *(void **)memory = heap->free_lists[class];
  heap->free_lists[class] = memory;
}

// Nearly all deep recursion allocates as it goes, which makes this the place to stop it.
void *pcl_llvm_malloc(size_t size) {
  pcl_heap *heap = current;
  if (heap && !pcl_llvm_critical_depth) {
    if ((uintptr_t)__builtin_frame_address(0) < heap->stack_floor) refuse(heap, PCL_OVER_STACK_LIMIT);
    return allocate_in(heap, size);
  }
  pthread_mutex_lock(&lasting_mutex);
  void *memory = allocate_in(&lasting, size);
  pthread_mutex_unlock(&lasting_mutex);
  return memory;
}

void pcl_llvm_free(void *memory) {
  if (!memory) return;
  if (*header_of(memory) % PCL_HEAP_CLASS_COUNT == SHIFTED)
    memory = (char *)memory - *header_of(memory) / PCL_HEAP_CLASS_COUNT;
  const size_t class = *header_of(memory) % PCL_HEAP_CLASS_COUNT;
  pcl_heap *heap = (pcl_heap *)(*header_of(memory) - class);
  if (heap == &lasting) pthread_mutex_lock(&lasting_mutex);
  free_in(heap, class, memory);
  if (heap == &lasting) pthread_mutex_unlock(&lasting_mutex);
}

void *pcl_llvm_calloc(size_t count, size_t size) {
  size_t total;
  void *memory = pcl_llvm_malloc(__builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total);
  return memory ? memset(memory, 0, total) : NULL;
}

// Never of an aligned allocation, which only `new` makes.
void *pcl_llvm_realloc(void *memory, size_t size) {
  if (!memory) return pcl_llvm_malloc(size);
  const size_t class = *header_of(memory) % PCL_HEAP_CLASS_COUNT;
  const size_t capacity = class == LARGE ? ((pcl_heap_block *)memory - 1)->size : size_of_class(class) - HEADER_SIZE;
  if (size <= capacity) return memory;
  void *moved = pcl_llvm_malloc(size);
  if (!moved) return NULL;
  memcpy(moved, memory, capacity);
  pcl_llvm_free(memory);
  return moved;
}

void *pcl_llvm_aligned_alloc(size_t alignment, size_t size) {
  if (alignment <= ALIGNMENT || size > SIZE_MAX / 2) return pcl_llvm_malloc(size);
  char *memory = pcl_llvm_malloc(size + alignment - ALIGNMENT);
  const size_t shift = -(uintptr_t)memory & (alignment - 1);
  if (shift) *header_of(memory + shift) = shift * PCL_HEAP_CLASS_COUNT + SHIFTED;
  return memory ? memory + shift : NULL;
}

char *pcl_llvm_strdup(const char *text) {
  char *copy = pcl_llvm_malloc(strlen(text) + 1);
  return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

_Noreturn void pcl_llvm_abort(void) {
  if (current) refuse(current, PCL_LLVM_ABORTED);
  abort();
}

// Clang asks at the heads of its deepest recursions. If told yes, it would go on in a thread of its own.
bool pcl_llvm_is_stack_nearly_exhausted(void) {
  if (current && (uintptr_t)__builtin_frame_address(0) < current->stack_floor) refuse(current, PCL_OVER_STACK_LIMIT);
  return false;
}
