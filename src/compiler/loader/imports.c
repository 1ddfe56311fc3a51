#include "src/compiler/loader/imports.h"

#include <math.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/printf.h"

// From the C compiler's support library, which has no header. Only their addresses are taken.
// clang-format off
#if defined(__arm__)
#define EACH_HELPER(X)                                                                                           \
  X(__aeabi_idiv) X(__aeabi_uidiv) X(__aeabi_idivmod) X(__aeabi_uidivmod) X(__aeabi_ldivmod) X(__aeabi_uldivmod) \
  X(__aeabi_l2f) X(__aeabi_ul2f) X(__aeabi_l2d) X(__aeabi_ul2d) X(__aeabi_f2lz) X(__aeabi_f2ulz) X(__aeabi_d2lz) \
  X(__aeabi_d2ulz) X(__aeabi_llsl) X(__aeabi_llsr) X(__aeabi_lasr) X(__powisf2) X(__powidf2)
#else
#define EACH_HELPER(X) X(__divti3) X(__udivti3) X(__modti3) X(__umodti3) X(__powisf2) X(__powidf2)
#endif
// clang-format on

#define DECLARE(name) void name(void);
EACH_HELPER(DECLARE)  // NOLINT(bugprone-reserved-identifier)

#define IMPORT(name) {#name, (void (*)(void))(name)}
#define IMPORT_HELPER(name) IMPORT(name),
#define MATHS(name) IMPORT(name), IMPORT(name##f)

// Our printf, and what LLVM's back end calls where the instruction set lacks an operation.
static const struct {
  const char *name;
  void (*function)(void);
} imports[] = {IMPORT(pcl_host_printf),
               IMPORT(memcpy),
               IMPORT(memmove),
               IMPORT(memset),
               MATHS(fma),
               MATHS(floor),
               MATHS(ceil),
               MATHS(trunc),
               MATHS(rint),
               MATHS(nearbyint),
               MATHS(round),
               MATHS(roundeven),
               MATHS(fmod),
               MATHS(fmin),
               MATHS(fmax),
               MATHS(ldexp),
               MATHS(frexp),
               MATHS(modf),
               MATHS(sqrt),
               MATHS(sin),
               MATHS(cos),
               MATHS(sincos),
               MATHS(tan),
               MATHS(exp),
               MATHS(exp2),
               MATHS(exp10),
               MATHS(log),
               MATHS(log2),
               MATHS(log10),
               MATHS(pow),
               EACH_HELPER(IMPORT_HELPER)};

uintptr_t pcl_find_import(const char *name) {
  for (size_t i = 0; i < PCL_COUNT_OF(imports); i++) {
    if (strcmp(imports[i].name, name) == 0) return (uintptr_t)imports[i].function;
  }
  return 0;
}
