// After "ELF for the Arm Architecture". Our code is in the ARM state, and what it imports may be Thumb.
#include <elf.h>
#include <string.h>

#include "src/compiler/loader/relocate.h"

#if defined(__arm__)
const uint16_t pcl_elf_machine = EM_ARM;

pcl_symbol_slot pcl_make_symbol_slot(uint64_t address) {
  return (pcl_symbol_slot){{0x00, 0xF0, 0x9F, 0xE5}, address};  // ldr pc, [pc], which reads 8 bytes on
}

// Only the slot's jump can change to Thumb.
static bool write_branch(uint8_t *place, uint32_t instruction, uint32_t target) {
  const int32_t addend = (int32_t)(instruction << 8) >> 6;
  const int32_t distance = (int32_t)(target + (uint32_t)addend - (uintptr_t)place);
  return distance % 4 == 0 && pcl_fits_signed(distance, 26) && pcl_write_field(place, 0, 24, distance >> 2);
}

bool pcl_relocate(uint32_t type, uint8_t *place, size_t room, const pcl_symbol_slot *symbol, int64_t addend) {
  uint32_t word;
  if (room < sizeof word || addend) return false;
  memcpy(&word, place, sizeof word);
  const uint32_t address = (uint32_t)symbol->address;
  switch (type) {
    case R_ARM_ABS32: return pcl_write_field(place, 0, 32, address + word);
    case R_ARM_REL32: return pcl_write_field(place, 0, 32, address + word - (uintptr_t)place);
    case R_ARM_GOT_PREL: return pcl_write_field(place, 0, 32, (uintptr_t)&symbol->address + word - (uintptr_t)place);
    case R_ARM_CALL:
    case R_ARM_JUMP24: return write_branch(place, word, address) || write_branch(place, word, (uintptr_t)symbol->jump);
    default: return false;
  }
}
#endif
