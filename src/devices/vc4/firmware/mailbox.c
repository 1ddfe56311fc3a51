#include "src/devices/vc4/firmware/mailbox.h"

#include <errno.h>

#include "src/base/arithmetic.h"
#include "src/base/status.h"

// A message's words. A zero follows the values.
enum { TOTAL_BYTES, STATUS, TAG, ROOM_BYTES, VALUE_BYTES, VALUES };
#define ANSWERED 0x80000000U

int pcl_vc4_call_firmware(pcl_vc4_system *system, pcl_vc4_tag tag, const uint32_t *request, unsigned request_words,
                          uint32_t *reply) {
  const uint32_t reply_words = tag == PCL_VC4_TAG_MEMORY || tag == PCL_VC4_TAG_TOP_CLOCK ? 2 : 1;
  const uint32_t room = pcl_max(request_words, reply_words), word = sizeof(uint32_t);
  uint32_t message[VALUES + PCL_VC4_MAX_REQUEST_WORDS + 1] = {[TOTAL_BYTES] = (VALUES + room + 1) * word,
                                                              [TAG] = tag,
                                                              [ROOM_BYTES] = room * word,
                                                              [VALUE_BYTES] = request_words * word};
  for (unsigned i = 0; i < request_words; i++) message[VALUES + i] = request[i];
  PCL_TRY(system->send(system, message));
  if (message[STATUS] != ANSWERED) return EPROTO;
  // The firmware passes over a tag that it does not know, and the request would then be taken for the reply.
  if (!(message[VALUE_BYTES] & ANSWERED)) return ENOSYS;
  *reply = message[VALUES + reply_words - 1];
  return 0;
}
