// What the way to the Raspberry Pi's firmware needs from the operating system.
#ifndef PCL_DEVICES_VC4_FIRMWARE_SYSTEM_H_
#define PCL_DEVICES_VC4_FIRMWARE_SYSTEM_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "src/base/text.h"

// It is the first member of its implementation's state. Those that return an int return an errno value, or zero.
typedef struct pcl_vc4_system {
  // Sends a property message, and waits for the reply that overwrites it.
  int (*send)(struct pcl_vc4_system *system, uint32_t *message);
  // Maps whole pages of physical memory, uncached.
  int (*map)(struct pcl_vc4_system *system, uint32_t physical, size_t size, void **data);
  void (*unmap)(struct pcl_vc4_system *system, void *data, size_t size);
  // Whole pages that Linux frees when they are unmapped, or when the process ends. If this is NULL, memory comes from
  // the firmware and goes through `map`.
  int (*allocate)(struct pcl_vc4_system *system, size_t size, void **data, uint32_t *bus_address);
  uint32_t allocatable_bytes;  // by that
} pcl_vc4_system;

typedef struct pcl_vc4_linux {
  pcl_vc4_system system;
  int mailbox;
  int memory;  // /dev/vcsm-cma, or else /dev/mem
} pcl_vc4_linux;

// Opens the device files under `root`, which is "" but in tests. On failure, appends the reason and holds nothing.
bool pcl_vc4_open_linux(const char *root, pcl_vc4_linux *out, pcl_text *reason);
void pcl_vc4_close_linux(const pcl_vc4_linux *system);

#endif  // PCL_DEVICES_VC4_FIRMWARE_SYSTEM_H_
