#include "src/base/arithmetic.h"
#include "src/base/words.h"
#include "tests/frontend/build.h"

static const char *kernel_with(const char *type, const char *statements) {
  pcl_text text = {0};
  pcl_text_format(&text,
                  "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\ntypedef %s T;\n"
                  "kernel void k(global T *a, global int *b) {\n"
                  "  size_t i = get_global_id(0); T x = a[i], y = a[i + 1]; int n = b[i];\n"
                  "  %s;\n  a[i] = x; b[i] = n;\n}",
                  type, statements);
  return text.data;
}

// The least instruction set leaves the most to the loader's functions.
static void check_runnable(const char *type, const char *statements) {
  const char *text = kernel_with(type, statements);
  const outcome built = try_build(text, NULL);
  CHECK_MESSAGE(built.status == CL_SUCCESS, "%s\n%s", text, built.log);
  pcl_text log = {0};
  pcl_code code;
  pcl_loaded_code *loaded;
  pcl_kernel_entry entry;
  cl_int status = pcl_the_compiler.generate_cpu(built.module.bitcode, built.module.table->kernels, PCL_CPU_X86_64,
                                                &(pcl_variant){.verify = true}, &code, &log);
  if (status == CL_SUCCESS) status = pcl_the_compiler.load(code.object, &loaded, &entry, &log);
  CHECK_MESSAGE(status == CL_SUCCESS, "%s\n%s", text, pcl_text_string(&log));
}

static void add_elementwise_calls(pcl_text *statements, const char *names, const char *arguments) {
  for (pcl_word name; pcl_next_word(&names, &name);) {
    pcl_text_format(statements, "x += __builtin_elementwise_%.*s(%s);\n", (int)name.size, name.start, arguments);
  }
}

TEST(accepted_floating_point_builtins_load) {
  pcl_text statements = {0};
  add_elementwise_calls(
      &statements, "abs canonicalize ceil cos exp exp10 exp2 floor log log10 log2 nearbyint rint round roundeven", "x");
  add_elementwise_calls(&statements, "sin sqrt tan trunc", "x");
  add_elementwise_calls(&statements, "copysign fmod maximum maximumnum maxnum minimum minimumnum minnum pow", "x, y");
  add_elementwise_calls(&statements, "fma", "x, y, x");
  static const char *const types[] = {"half", "float", "double", "float2"};
  for (size_t i = 0; i < PCL_COUNT_OF(types); i++) check_runnable(types[i], statements.data);
  check_runnable("float", "x = __builtin_ldexpf(x, n) + __builtin_powif(y, n) + __builtin_frexpf(x, &n)");
  check_runnable("double",
                 "x = __builtin_modf(x, &y) + y; __builtin_sincos(x, &x, &y); x += y + __builtin_isnormal(x)");
  check_runnable("float4", "x.x = __builtin_reduce_max(x) + __builtin_reduce_minimum(y)");
  check_runnable("half",
                 "n += __builtin_isfpclass(x, 96) + __builtin_isnormal(y); x = __builtin_ldexpf16(x, n);"
                 "y = __builtin_frexpf16(y, &n); x += y + __builtin_reduce_max((half2)(x, y))");
}

TEST(accepted_integer_builtins_load) {
  pcl_text statements = {0};
  add_elementwise_calls(&statements, "abs bitreverse popcount", "x");
  add_elementwise_calls(&statements, "add_sat sub_sat max min", "x, y");
  add_elementwise_calls(&statements, "fshl fshr", "x, y, x");
  check_runnable("long", statements.data);
  check_runnable("uint",
                 "n = __builtin_clz(x) + __builtin_ctz(y) + __builtin_mul_overflow(__builtin_bswap32(x), y, &x)");
  check_runnable("int4", "n = __builtin_reduce_add(x) + __builtin_reduce_mul(y)");
  check_runnable("_BitInt(128)", "n = __builtin_mul_overflow(x / y, x % y, &x)");
}

TEST(accepted_hints_load) {
  check_runnable("int", "__builtin_assume(n > 0); if (__builtin_expect(x, 0)) __builtin_trap()");
  check_runnable("int", "n = __builtin_constant_p(x); x = __builtin_annotation(y, \"note\")");
  check_runnable("int", "n = __builtin_object_size(&a[i], 0); x = *__builtin_align_down(a + i, 16)");
  check_runnable(
      "int", "struct { __attribute__((annotate(\"a\"))) int f; } s __attribute__((annotate(\"b\"))) = {y}; x = s.f");
}

TEST(builtins_that_need_other_functions_are_named) {
  const char *names = "acos asin atan cosh sinh tanh lrint llrint lround llround tgamma cbrt";
  for (pcl_word name; pcl_next_word(&names, &name);) {
    pcl_text statement = {0}, quoted = {0};
    pcl_text_format(&statement, "x = __builtin_%.*s(x)", (int)name.size, name.start);
    pcl_text_format(&quoted, "'%.*s", (int)name.size, name.start);
    CHECK_BUILD_ERROR(kernel_with("double", statement.data), quoted.data);
  }
  CHECK_BUILD_ERROR(kernel_with("float4", "x = __builtin_elementwise_atan2(x, y)"),
                    "'k' uses the Clang builtin for 'atan2.v4f32', which is not supported");
}

TEST(builtins_that_reach_the_machine_are_refused) {
  CHECK_BUILD_ERROR(kernel_with("long", "x = (long)__builtin_frame_address(2)"), "'frameaddress");
  CHECK_BUILD_ERROR(kernel_with("long", "x = __builtin_readcyclecounter()"), "'readcyclecounter'");
}

TEST(arithmetic_that_needs_other_functions_is_refused) {
  CHECK_BUILD_ERROR(kernel_with("float", "x = (_BitInt(128))x >> n"), "an integer of over 64 bits");
  CHECK_BUILD_ERROR(kernel_with("float", "x = (__bf16)x"), "a floating-point type other than");
}
