// After "ELF for the Arm 64-bit Architecture".
#include <elf.h>
#include <string.h>

#include "src/compiler/loader/relocate.h"

#if defined(__aarch64__)
const uint16_t pcl_elf_machine = EM_AARCH64;

pcl_symbol_slot pcl_make_symbol_slot(uint64_t address) {
  return (pcl_symbol_slot){{0x50, 0x00, 0x00, 0x58, 0x00, 0x02, 0x1F, 0xD6}, address};  // ldr x16, .+8; br x16
}

static bool write_branch(uint8_t *place, uint64_t target) {
  const int64_t distance = (int64_t)(target - (uintptr_t)place);
  return pcl_fits_signed(distance, 28) && pcl_write_field(place, 0, 26, distance >> 2);
}

// Of adrp, which has its low two bits apart from the rest.
static bool write_page(uint8_t *place, uint64_t target) {
  const int64_t pages = (int64_t)(target >> 12) - (int64_t)((uintptr_t)place >> 12);
  return pcl_fits_signed(pages, 21) && pcl_write_field(place, 29, 2, pages) &&
         pcl_write_field(place, 5, 19, pages >> 2);
}

// Counted in elements of 2^scale bytes.
static bool write_offset_in_page(uint8_t *place, uint64_t target, int scale) {
  return target % (1U << scale) == 0 && pcl_write_field(place, 10, 12, (int64_t)(target & 0xFFF) >> scale);
}

bool pcl_relocate(uint32_t type, uint8_t *place, size_t room, const pcl_symbol_slot *symbol, int64_t addend) {
  const uint64_t target = symbol->address + addend;
  const int64_t distance = (int64_t)(target - (uintptr_t)place);
  if (room < (type == R_AARCH64_ABS64 ? 8 : 4)) return false;
  switch (type) {
    case R_AARCH64_ABS64: memcpy(place, &target, sizeof target); return true;
    case R_AARCH64_PREL32: return pcl_fits_signed(distance, 32) && pcl_write_field(place, 0, 32, distance);
    case R_AARCH64_CALL26:
    case R_AARCH64_JUMP26:
      return write_branch(place, target) || (!addend && write_branch(place, (uintptr_t)symbol->jump));
    case R_AARCH64_ADR_PREL_PG_HI21: return write_page(place, target);
    case R_AARCH64_ADD_ABS_LO12_NC:
    case R_AARCH64_LDST8_ABS_LO12_NC: return write_offset_in_page(place, target, 0);
    case R_AARCH64_LDST16_ABS_LO12_NC: return write_offset_in_page(place, target, 1);
    case R_AARCH64_LDST32_ABS_LO12_NC: return write_offset_in_page(place, target, 2);
    case R_AARCH64_LDST64_ABS_LO12_NC: return write_offset_in_page(place, target, 3);
    case R_AARCH64_LDST128_ABS_LO12_NC: return write_offset_in_page(place, target, 4);
    case R_AARCH64_ADR_GOT_PAGE: return !addend && write_page(place, (uintptr_t)&symbol->address);
    case R_AARCH64_LD64_GOT_LO12_NC: return !addend && write_offset_in_page(place, (uintptr_t)&symbol->address, 3);
    default: return false;
  }
}
#endif
