// The names and layouts here are those of "JIT Compilation Interface" in GDB's manual.
#include "src/compiler/loader/debugger.h"

#include <string.h>

#include "src/base/memory.h"
#include "src/base/sync.h"

struct pcl_shown_code {
  pcl_shown_code *next, *previous;
  const char *object;
  uint64_t size;
};

enum { NOTHING, ADDED, REMOVED };

// NOLINTBEGIN(bugprone-reserved-identifier)
// Under pcl_lock_of(itself).
__attribute__((used)) static struct {
  uint32_t version, change;
  pcl_shown_code *changed, *first;
} __jit_debug_descriptor = {1, NOTHING, NULL, NULL};

// The debugger has a breakpoint here.
__attribute__((used, noinline)) static void __jit_debug_register_code(void) { __asm__ volatile("" ::: "memory"); }
// NOLINTEND(bugprone-reserved-identifier)

static void announce(uint32_t change, pcl_shown_code *code) {
  __jit_debug_descriptor.change = change;
  __jit_debug_descriptor.changed = code;
  __jit_debug_register_code();
}

// Only such sections are relocated and yet not loaded.
static bool has_debugging_sections(const ElfW(Shdr) * sections, size_t count) {
  for (const ElfW(Shdr) *s = sections; s < sections + count; s++) {
    const bool relocates = (s->sh_type == SHT_RELA || s->sh_type == SHT_REL) && s->sh_info < count;
    if (relocates && !(sections[s->sh_info].sh_flags & SHF_ALLOC)) return true;
  }
  return false;
}

pcl_shown_code *pcl_show_to_debugger(pcl_bytes object, const ElfW(Shdr) * sections, size_t count,
                                     const uint8_t *image) {
  pcl_shown_code *code = has_debugging_sections(sections, count) ? pcl_allocate(1, sizeof *code + object.size) : NULL;
  if (!code) return NULL;
  char *copy = memcpy(code + 1, object.data, object.size);
  ElfW(Ehdr) header;
  memcpy(&header, copy, sizeof header);
  for (size_t i = 0; i < count; i++) {
    ElfW(Shdr) section = sections[i];
    if (section.sh_flags & SHF_ALLOC) section.sh_addr += (uintptr_t)image;
    memcpy(copy + header.e_shoff + i * sizeof section, &section, sizeof section);
  }
  pcl_acquire(pcl_lock_of(&__jit_debug_descriptor));
  *code = (pcl_shown_code){__jit_debug_descriptor.first, NULL, copy, object.size};
  if (code->next) code->next->previous = code;
  __jit_debug_descriptor.first = code;
  announce(ADDED, code);
  pcl_unlock(pcl_lock_of(&__jit_debug_descriptor));
  return code;
}

void pcl_hide_from_debugger(pcl_shown_code *code) {
  if (!code) return;
  pcl_acquire(pcl_lock_of(&__jit_debug_descriptor));
  *(code->previous ? &code->previous->next : &__jit_debug_descriptor.first) = code->next;
  if (code->next) code->next->previous = code->previous;
  announce(REMOVED, code);
  pcl_unlock(pcl_lock_of(&__jit_debug_descriptor));
  pcl_free(code);
}
