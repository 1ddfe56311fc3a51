// Calls to the Raspberry Pi's firmware, through its mailbox's property channel.
#ifndef PCL_DEVICES_VC4_FIRMWARE_MAILBOX_H_
#define PCL_DEVICES_VC4_FIRMWARE_MAILBOX_H_

#include "src/devices/vc4/firmware/system.h"

// With the request, and then the reply.
typedef enum pcl_vc4_tag {
  PCL_VC4_TAG_REVISION = 0x10002,   // nothing; the board's code
  PCL_VC4_TAG_MEMORY = 0x10006,     // nothing; the start of the firmware's memory, and its bytes
  PCL_VC4_TAG_TOP_CLOCK = 0x30004,  // a clock's number; the same, and its highest rate in Hz
  PCL_VC4_TAG_ALLOCATE = 0x3000c,   // bytes, alignment, flags; a handle, or 0
  PCL_VC4_TAG_LOCK = 0x3000d,       // a handle; the bus address
  PCL_VC4_TAG_UNLOCK = 0x3000e,     // a handle; 0
  PCL_VC4_TAG_RELEASE = 0x3000f,    // a handle; 0
  PCL_VC4_TAG_EXECUTE = 0x30011,  // a count, the address of that many programs, no-flush, milliseconds; 0 if they ended
  PCL_VC4_TAG_ENABLE = 0x30012,   // 1 or 0; 0 if the QPUs were turned on or off, and not if another user has them
} pcl_vc4_tag;

enum { PCL_VC4_MAX_REQUEST_WORDS = 4 };

// Gives the reply's last word. Returns an errno value, or zero.
int pcl_vc4_call_firmware(pcl_vc4_system *system, pcl_vc4_tag tag, const uint32_t *request, unsigned request_words,
                          uint32_t *reply);

#endif  // PCL_DEVICES_VC4_FIRMWARE_MAILBOX_H_
