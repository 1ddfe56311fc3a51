#include <elf.h>
#include <string.h>

#include "src/compiler/loader/relocate.h"

#if defined(__x86_64__)
const uint16_t pcl_elf_machine = EM_X86_64;

pcl_symbol_slot pcl_make_symbol_slot(uint64_t address) {
  return (pcl_symbol_slot){{0xFF, 0x25, 2, 0, 0, 0, 0xCC, 0xCC}, address};  // jmp *2(%rip)
}

static bool write_absolute(uint8_t *place, size_t room, uint64_t target) {
  if (room < sizeof target) return false;
  memcpy(place, &target, sizeof target);
  return true;
}

static bool write_relative(uint8_t *place, size_t room, uint64_t target) {
  const int64_t distance = (int64_t)(target - (uintptr_t)place);
  return room >= 4 && pcl_fits_signed(distance, 32) && pcl_write_field(place, 0, 32, distance);
}

bool pcl_relocate(uint32_t type, uint8_t *place, size_t room, const pcl_symbol_slot *symbol, int64_t addend) {
  switch (type) {
    case R_X86_64_64: return write_absolute(place, room, symbol->address + addend);
    case R_X86_64_PC32: return write_relative(place, room, symbol->address + addend);
    case R_X86_64_PLT32:
      return write_relative(place, room, symbol->address + addend) ||
             write_relative(place, room, (uintptr_t)symbol->jump + addend);
    case R_X86_64_GOTPCREL:
    case R_X86_64_GOTPCRELX:
    case R_X86_64_REX_GOTPCRELX: return write_relative(place, room, (uintptr_t)&symbol->address + addend);
    default: return false;
  }
}
#endif
