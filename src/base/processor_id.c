#include "src/base/processor_id.h"

#include <cpuid.h>

#include "src/base/arithmetic.h"

enum { EAX = 1 << 0, EBX = 1 << 1, ECX = 1 << 2, EDX = 1 << 3 };
#define EXTENDED UINT32_C(0x80000000)

// The other registers of these leaves differ between cores or between runs.
static const struct {
  uint32_t leaf, subleaf, registers;
} questions[] = {
    {0, 0, EAX | EBX | ECX | EDX},
    {1, 0, EAX | ECX | EDX},
    {7, 0, EAX | EBX | ECX | EDX},
    {7, 1, EAX | EBX | ECX | EDX},
    {0xD, 1, EAX},
    {0x14, 0, EBX},
    {0x19, 0, EBX},
    {0x1E, 1, EAX},
    {0x24, 0, EBX},
    {EXTENDED + 1, 0, ECX | EDX},
    {EXTENDED + 8, 0, EBX},
};

// The registers that the system saves when it switches threads.
static uint32_t enabled_state(void) {
  uint32_t low, high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}

pcl_digest pcl_processor_id(void) {
  const uint32_t last_basic = __get_cpuid_max(0, NULL), last_extended = __get_cpuid_max(EXTENDED, NULL);
  pcl_digest id = {0};
  for (size_t i = 0; i < PCL_COUNT_OF(questions); i++) {
    const uint32_t leaf = questions[i].leaf;
    if (leaf > (leaf < EXTENDED ? last_basic : last_extended)) continue;
    uint32_t answer[4];
    __cpuid_count(leaf, questions[i].subleaf, answer[0], answer[1], answer[2], answer[3]);
    for (int r = 0; r < 4; r++)
      if (!(questions[i].registers >> r & 1)) answer[r] = 0;
    id = pcl_digest_add(id, PCL_BYTES_OF(answer));
    if (leaf == 1 && (answer[2] & bit_OSXSAVE)) id = pcl_digest_add_number(id, enabled_state());
  }
  return id;
}
