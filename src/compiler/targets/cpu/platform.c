#include "src/compiler/targets/cpu/platform.h"

#include <stdio.h>
#include <string.h>

#include "src/base/words.h"

#define X86_64 64, PCL_CPU_X86_64, PCL_CPU_X86_64_V4
#define ARM64 64, PCL_CPU_ARMV8, PCL_CPU_ARMV8

// The first of each architecture is the one that the full archive runs on.
const pcl_cpu_platform pcl_cpu_platforms[] = {
    {"x86_64-linux-gnu", "x86_64-unknown-linux-gnu", X86_64, PCL_ELF, "gnu linux"},
    {"x86_64-linux-musl", "x86_64-unknown-linux-musl", X86_64, PCL_ELF, "musl"},
    {"x86_64-w64-mingw32", "x86_64-w64-windows-gnu", X86_64, PCL_COFF, "mingw windows"},
    {"x86_64-linux-android", "x86_64-unknown-linux-android21", X86_64, PCL_ELF, "android"},
    {"aarch64-linux-gnu", "aarch64-unknown-linux-gnu", ARM64, PCL_ELF, "gnu linux"},
    {"aarch64-linux-android", "aarch64-unknown-linux-android21", ARM64, PCL_ELF, "android"},
    {"arm64-apple-macos", "arm64-apple-macos11", ARM64, PCL_MACH_O, "macos macosx darwin"},
    {"arm64-apple-ios", "arm64-apple-ios14", ARM64, PCL_MACH_O, "ios"},
    {"arm-linux-gnueabihf", "armv6-unknown-linux-gnueabihf", 32, PCL_CPU_ARMV6, PCL_CPU_ARMV7VE, PCL_ELF, "gnueabihf"},
    {"arm-linux-gnueabi", "armv6-unknown-linux-gnueabi", 32, PCL_CPU_ARMV6, PCL_CPU_ARMV7VE, PCL_ELF, "gnueabi"},
    {"armv7a-linux-androideabi", "armv7-unknown-linux-androideabi21", 32, PCL_CPU_ARMV7, PCL_CPU_ARMV7VE, PCL_ELF,
     "androideabi android"},
    {"powerpc64le-linux-gnu", "powerpc64le-unknown-linux-gnu", 64, PCL_CPU_POWER8, PCL_CPU_POWER8, PCL_ELF,
     "gnu linux"},
    {"riscv64-linux-gnu", "riscv64-unknown-linux-gnu", 64, PCL_CPU_RV64GC, PCL_CPU_RV64GC, PCL_ELF, "gnu linux"},
    {0},
};

static const char *const architectures[] = {
    [PCL_CPU_X86_64] = "x86_64 amd64",
    [PCL_CPU_ARMV6] = "arm armv6 armv6k armv6kz armv6l armv7 armv7a armv7l armv7hl armv7ve thumbv7 thumbv7a",
    [PCL_CPU_ARMV8] = "aarch64 arm64",
    [PCL_CPU_POWER8] = "powerpc64le ppc64le",
    [PCL_CPU_RV64GC] = "riscv64 riscv64gc",
};

static pcl_cpu_level architecture_of(const pcl_cpu_platform *platform) {
  return pcl_cpu_levels[platform->first_level].lowest;
}

const pcl_cpu_platform *pcl_find_cpu_platform(const char *triple) {
  const char *last_dash = strrchr(triple, '-');
  if (!last_dash) return NULL;
  // The last field tells the system, less its version. The exception is Windows' "windows-gnu".
  char architecture[32], system[32];
  const char *field = strstr(triple, "-windows-gnu") ? "windows" : last_dash + 1;
  size_t size = strlen(field);
  while (size && strchr("0123456789.", field[size - 1])) size--;
  (void)snprintf(system, sizeof system, "%.*s", (int)size, field);
  (void)snprintf(architecture, sizeof architecture, "%.*s", (int)strcspn(triple, "-"), triple);
  for (const pcl_cpu_platform *platform = pcl_cpu_platforms; platform->name; platform++) {
    if (pcl_has_word(architectures[architecture_of(platform)], architecture) && pcl_has_word(platform->systems, system))
      return platform;
  }
  return NULL;
}

const pcl_cpu_platform *pcl_host_cpu_platform(void) {
  const pcl_cpu_level host = pcl_cpu_levels[pcl_usable_cpu_level(PCL_CPU_NATIVE)].lowest;
  const pcl_cpu_platform *platform = pcl_cpu_platforms;
  while (architecture_of(platform) != host) platform++;
  return platform;
}
