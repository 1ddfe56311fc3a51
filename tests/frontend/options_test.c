#include <llvm-c/BitReader.h>

#include "src/compiler/support/job.h"
#include "tests/frontend/build.h"

#define CHECK_BAD_OPTIONS(options, message) CHECK_FAILURE(try_build("", options), CL_INVALID_BUILD_OPTIONS, message)

TEST(definitions_take_every_form) {
  CHECK_HOLDS("BARE == 1 && JOINED == 12 && NEGATIVE == -3", "-D BARE\t-DJOINED=12\n  -D NEGATIVE=-3 ");
  CHECK_HOLDS("TRIPLE(2) == 6 && sizeof((int[])LIST) == 12", "-DTRIPLE(x)=((x)*3) -DLIST={4,5,6}");
  CHECK_HOLDS("A == 42 && B == 3 && C == 7 && D == 9", "-D A=\"40 + 2\" \"-DB=1 + 2\" -D 'C=3 + 4' -DD=4\\ +\\ 5");
  CHECK_HOLDS("sizeof S == 4 && sizeof T == 4 && C == 97", "-DS=\\\"abc\\\" -DT=\"\\\"a b\\\"\" -DC='a'");
  CHECK_HOLDS("A == 2", "-DA=1 -UA -DA=2 -Werror");
}

TEST(each_language_version_is_accepted) {
  CHECK_HOLDS("__OPENCL_C_VERSION__ == 120", NULL);
  CHECK_HOLDS("__OPENCL_C_VERSION__ == 100", "-cl-std=CL1.0");
  CHECK_HOLDS("__OPENCL_C_VERSION__ == 110", "-cl-std=CL1.1");
  CHECK_HOLDS("__OPENCL_C_VERSION__ == 200", "-cl-std=CL2.0");
  CHECK_HOLDS("__OPENCL_C_VERSION__ == 300", "-cl-std=CL1.2 -cl-std=CL3.0");
}

TEST(every_standard_flag_is_accepted) {
  CHECK_HOLDS("__FAST_RELAXED_MATH__ && sizeof 0.1 == 4",
              "-cl-single-precision-constant -cl-denorms-are-zero -cl-fp32-correctly-rounded-divide-sqrt "
              "-cl-opt-disable -cl-strict-aliasing -cl-uniform-work-group-size -cl-no-subgroup-ifp -cl-mad-enable "
              "-cl-no-signed-zeros -cl-unsafe-math-optimizations -cl-finite-math-only -cl-fast-relaxed-math -w -Werror "
              "-cl-kernel-arg-info -g -I absent -Ialso-absent");
}

TEST(bad_options_are_named) {
  CHECK_BAD_OPTIONS("-w -fno-such", "'-fno-such' is not");
  CHECK_BAD_OPTIONS("-cl-std=CL2.2", "'-cl-std=CL2.2' is not");
  CHECK_BAD_OPTIONS("-create-library", "'-create-library' is not");
  CHECK_BAD_OPTIONS("other.cl", "'other.cl' is not");
  CHECK_BAD_OPTIONS("-w -I", "'-I' needs a value");
  CHECK_BAD_OPTIONS("-DA=\"1 2", "has no closing quote");
  CHECK_FAILURE(try_compile((pcl_source){.text = bytes_of(""), .options = "-x"}), CL_INVALID_COMPILER_OPTIONS, "'-x'");
}

static const char *disassemble(pcl_bytes bitcode) {
  LLVMModuleRef module;
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(bitcode.data, bitcode.size, "", false);
  CHECK(!LLVMParseBitcodeInContext2(LLVMContextCreate(), buffer, &module));
  return LLVMPrintModuleToString(module);
}

TEST(opt_disable_marks_the_kernel_and_allows_inlining) {
  const char *text = "int f(void) { return 1; } kernel void k(global int *a) { *a = f(); }";
  const char *marked = disassemble(try_build(text, "-cl-opt-disable").module.bitcode);
  CHECK_CONTAINS(marked, "\"pcl-opt-disable\"");
  CHECK(!strstr(marked, "optnone") && !strstr(marked, "noinline") && !strstr(marked, "tbaa"));
  CHECK(!strstr(disassemble(try_build(text, NULL).module.bitcode), "pcl-opt-disable"));
}
