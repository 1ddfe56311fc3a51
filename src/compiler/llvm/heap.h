// Where LLVM and Clang get their memory. Each job has a heap of its own, which is limited, takes no lock and is freed
// whole, so a job can be stopped at any allocation and leave nothing behind.
#ifndef PCL_COMPILER_LLVM_HEAP_H_
#define PCL_COMPILER_LLVM_HEAP_H_

#include <stddef.h>
#include <stdint.h>

typedef enum pcl_interruption {
  PCL_OUT_OF_MEMORY,
  PCL_OVER_MEMORY_LIMIT,
  PCL_OVER_STACK_LIMIT,
  PCL_LLVM_ABORTED,  // or it threw an exception, or tried to exit
} pcl_interruption;

enum { PCL_HEAP_CLASS_COUNT = 128 };

typedef struct pcl_heap_block pcl_heap_block;

// The members from `size` on are the heap's own, and start as zeros.
typedef struct pcl_heap {
  _Alignas(PCL_HEAP_CLASS_COUNT) void (*interrupt)(pcl_interruption why);  // must not return
  size_t limit;
  uintptr_t stack_floor;  // the stack may not be used below it
  size_t size;
  char *unused, *unused_end;  // of the newest chunk
  pcl_heap_block *blocks;     // from malloc: chunks, and large allocations
  void *free_lists[PCL_HEAP_CLASS_COUNT];
} pcl_heap;

// Makes `heap` this thread's, and returns the one that was. With none, LLVM's memory is never freed unless it asks.
// Small allocations come first from heap->unused, which the owner may point at memory of its own.
pcl_heap *pcl_heap_enter(pcl_heap *heap);

// Frees all that is left in the heap.
void pcl_heap_free_all(pcl_heap *heap);

// Zeroed memory in this thread's heap.
void *pcl_llvm_calloc(size_t count, size_t size);

#endif  // PCL_COMPILER_LLVM_HEAP_H_
