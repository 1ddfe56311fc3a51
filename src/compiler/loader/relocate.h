// The part of loading that depends on the instruction set. Each relocate_*.c is empty on the others.
#ifndef PCL_COMPILER_LOADER_RELOCATE_H_
#define PCL_COMPILER_LOADER_RELOCATE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

extern const uint16_t pcl_elf_machine;

// Each symbol has one beside the code, because an import may be further away than an instruction can reach.
typedef struct pcl_symbol_slot {
  uint8_t jump[8];  // to `address`
  uint64_t address;
} pcl_symbol_slot;

pcl_symbol_slot pcl_make_symbol_slot(uint64_t address);

// Patches `place`, which has `room` bytes. Returns false if the type is unknown or the result does not fit.
bool pcl_relocate(uint32_t type, uint8_t *place, size_t room, const pcl_symbol_slot *symbol, int64_t addend);

static inline bool pcl_fits_signed(int64_t value, int bits) { return value >> (bits - 1) == value >> 63; }

// Puts the low bits of `value` into the 32-bit word at `place`, from bit `first` up. Returns true.
static inline bool pcl_write_field(uint8_t *place, int first, int bits, int64_t value) {
  const uint32_t mask = UINT32_MAX >> (32 - bits) << first;
  uint32_t word;
  memcpy(&word, place, sizeof word);
  word = (word & ~mask) | ((uint32_t)value << first & mask);
  memcpy(place, &word, sizeof word);
  return true;
}

#endif  // PCL_COMPILER_LOADER_RELOCATE_H_
