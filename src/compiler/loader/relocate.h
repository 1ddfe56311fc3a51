// The part of loading that depends on the instruction set.
#ifndef PCL_COMPILER_LOADER_RELOCATE_H_
#define PCL_COMPILER_LOADER_RELOCATE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

extern const uint16_t pcl_elf_machine;

// Each symbol has one beside the code, because an import may be further away than an instruction can reach.
typedef struct pcl_symbol_slot {
  uint8_t jump[8];  // to `address`
  uint64_t address;
} pcl_symbol_slot;

pcl_symbol_slot pcl_make_symbol_slot(uint64_t address);

// Patches `place`, which has `room` bytes. Returns false if the type is unknown or the result does not fit.
bool pcl_relocate(uint32_t type, uint8_t *place, size_t room, const pcl_symbol_slot *symbol, int64_t addend);

#endif  // PCL_COMPILER_LOADER_RELOCATE_H_
