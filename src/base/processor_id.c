#include "src/base/processor_id.h"

#include "src/base/arithmetic.h"

#if defined(__x86_64__)
#include <cpuid.h>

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

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

// The levels are those of the x86-64 psABI.
pcl_cpu_level pcl_processor_level(void) {
  enum { AVX_STATE = 0x06, AVX512_STATE = 0xE6 };
  uint32_t unused, basic, extended, structured = 0;
  __cpuid(1, unused, unused, basic, unused);
  __cpuid(EXTENDED + 1, unused, unused, extended, unused);
  if (!has_all(basic, bit_CMPXCHG16B | bit_POPCNT | bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2) ||
      !has_all(extended, bit_LAHF_LM))
    return PCL_CPU_X86_64;
  __get_cpuid_count(7, 0, &unused, &structured, &unused, &unused);
  if (!has_all(basic, bit_AVX | bit_F16C | bit_FMA | bit_MOVBE | bit_OSXSAVE) || !has_all(extended, bit_LZCNT) ||
      !has_all(structured, bit_AVX2 | bit_BMI | bit_BMI2) || !has_all(enabled_state(), AVX_STATE))
    return PCL_CPU_X86_64_V2;
  const uint32_t avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL;
  return has_all(structured, avx512) && has_all(enabled_state(), AVX512_STATE) ? PCL_CPU_X86_64_V4 : PCL_CPU_X86_64_V3;
}
#else
// Native code is that of the level.
pcl_digest pcl_processor_id(void) { return (pcl_digest){.low = pcl_processor_level()}; }
#endif

#if defined(__arm__)
#include <sys/auxv.h>

// The bits are those of Linux's arch/arm/include/uapi/asm/hwcap.h, which each C library names differently.
pcl_cpu_level pcl_processor_level(void) {
  enum { NEON = 1 << 12, VFPV4 = 1 << 16, DIVISION = 1 << 17 };
  const unsigned long features = getauxval(AT_HWCAP);
  if (!(features & NEON)) return PCL_CPU_ARMV6;
  return (features & VFPV4) && (features & DIVISION) ? PCL_CPU_ARMV7VE : PCL_CPU_ARMV7;
}
#elif defined(__aarch64__)
pcl_cpu_level pcl_processor_level(void) { return PCL_CPU_ARMV8; }
#elif defined(__powerpc64__) && defined(__LITTLE_ENDIAN__)
pcl_cpu_level pcl_processor_level(void) { return PCL_CPU_POWER8; }
#elif defined(__riscv) && __riscv_xlen == 64
pcl_cpu_level pcl_processor_level(void) { return PCL_CPU_RV64GC; }
#elif !defined(__x86_64__)
#error "portablecl does not support this processor: see docs/platforms.md"
#endif
