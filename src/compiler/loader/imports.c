#include "src/compiler/loader/imports.h"

#include <math.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/printf.h"

// From the C compiler's support library, which has no header. Only their addresses are taken.
// NOLINTBEGIN(bugprone-reserved-identifier)
void __extendhfsf2(void), __extendhfdf2(void), __truncsfhf2(void), __truncdfhf2(void);
void __divti3(void), __udivti3(void), __modti3(void), __umodti3(void), __powisf2(void), __powidf2(void);
// NOLINTEND(bugprone-reserved-identifier)

#define IMPORT(name) {#name, (void (*)(void))(name)}
#define MATHS(name) IMPORT(name), IMPORT(name##f)

// Our printf, and what LLVM's back end calls where the instruction set lacks an operation.
static const struct {
  const char *name;
  void (*function)(void);
} imports[] = {
    IMPORT(pcl_host_printf),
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
    IMPORT(__extendhfsf2),
    IMPORT(__extendhfdf2),
    IMPORT(__truncsfhf2),
    IMPORT(__truncdfhf2),
    IMPORT(__divti3),
    IMPORT(__udivti3),
    IMPORT(__modti3),
    IMPORT(__umodti3),
    IMPORT(__powisf2),
    IMPORT(__powidf2),
};

uintptr_t pcl_find_import(const char *name) {
  for (size_t i = 0; i < PCL_COUNT_OF(imports); i++) {
    if (strcmp(imports[i].name, name) == 0) return (uintptr_t)imports[i].function;
  }
  return 0;
}
