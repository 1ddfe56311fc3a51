// What Debian's LLVM and libstdc++ import from glibc 2.36, and 2.28 lacks or keeps in another library. The prelink
// hides these definitions, so they serve LLVM alone.
#include <stddef.h>
#include <stdint.h>
#include <sys/random.h>

#define STANDS_FOR(name) __asm__(#name)

// Saying no costs only atomic reference counts.
const char is_single_threaded STANDS_FOR(__libc_single_threaded) = 0;

// It names temporary files, of which we make none, so a refusal needs no second source.
uint32_t random_word(void) STANDS_FOR(arc4random);
uint32_t random_word(void) {
  uint32_t word = 0;
  return getrandom(&word, sizeof word, GRND_NONBLOCK) == sizeof word ? word : 0;
}

// For reports of time and memory.
typedef struct heap_figures {
  size_t figures[10];
} heap_figures;
heap_figures describe_heap(void) STANDS_FOR(mallinfo2);
heap_figures describe_heap(void) { return (heap_figures){0}; }

// For plug-ins, which we never ask for. Their absence spares the application -ldl.
void *open_library(void) STANDS_FOR(dlopen);
void *open_library(void) { return NULL; }
void *find_symbol(void) STANDS_FOR(dlsym);
void *find_symbol(void) { return NULL; }
int close_library(void) STANDS_FOR(dlclose);
int close_library(void) { return 0; }
const char *library_error(void) STANDS_FOR(dlerror);
const char *library_error(void) { return "plug-ins are not supported"; }
