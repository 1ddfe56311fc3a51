#include "src/base/linked_programs.h"

#include <stdatomic.h>

#include "src/base/memory.h"

// A pointer in the section. Linkers may pad it with null ones.
typedef const portablecl_program *volatile slot;

#if defined(_WIN32)
// The linker sorts a section's pieces by what follows the dollar sign.
__attribute__((section(PCL_COFF_PROGRAM_SECTION "$A"), used)) static slot first_slot[1];
__attribute__((section(PCL_COFF_PROGRAM_SECTION "$Z"), used)) static slot end_slot[1];
#elif defined(__APPLE__)
extern slot first_slot[] __asm__("section$start$__DATA$" PCL_MACH_O_PROGRAM_SECTION);
extern slot end_slot[] __asm__("section$end$__DATA$" PCL_MACH_O_PROGRAM_SECTION);
#else
extern slot first_slot[] __asm__("__start_" PCL_ELF_PROGRAM_SECTION);
extern slot end_slot[] __asm__("__stop_" PCL_ELF_PROGRAM_SECTION);
// The bounds exist only if the section does, so it gets a null slot that is retained. Each shared library has its own.
__asm__(".hidden __start_" PCL_ELF_PROGRAM_SECTION ", __stop_" PCL_ELF_PROGRAM_SECTION
        "\n.pushsection " PCL_ELF_PROGRAM_SECTION ", \"awR\"\n.balign 8\n.zero 8\n.popsection");
#endif

typedef struct pcl_registration {
  const portablecl_program *program;
  struct pcl_registration *earlier;
} pcl_registration;

static pcl_registration *_Atomic latest_registration;

const portablecl_program *pcl_next_linked_program(pcl_program_cursor *cursor) {
  // To the C compiler the bounds are unrelated arrays, of which it must assume nothing.
  slot *volatile first = first_slot;
  while (cursor->slot < ((uintptr_t)end_slot - (uintptr_t)first) / sizeof(slot)) {
    const portablecl_program *program = first[cursor->slot++];
    if (program) return program;
  }
  cursor->registration = cursor->registration ? cursor->registration->earlier
                                              : atomic_load_explicit(&latest_registration, memory_order_acquire);
  return cursor->registration ? cursor->registration->program : NULL;
}

bool pcl_register_program(const portablecl_program *program) {
  pcl_program_cursor cursor = {0};
  for (const portablecl_program *known; (known = pcl_next_linked_program(&cursor));)
    if (known == program) return true;
  pcl_registration *added = pcl_allocate(1, sizeof *added);
  if (!added) return false;
  added->program = program;
  while (!atomic_compare_exchange_weak_explicit(&latest_registration, &added->earlier, added, memory_order_acq_rel,
                                                memory_order_relaxed)) {
  }
  return true;
}

void pcl_forget_registered_programs(void) {
  pcl_registration *registration = atomic_exchange_explicit(&latest_registration, NULL, memory_order_acquire);
  while (registration) {
    pcl_registration *earlier = registration->earlier;
    pcl_free(registration);
    registration = earlier;
  }
}
