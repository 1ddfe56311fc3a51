// What pcl_link_builtins makes of programs, before any of them runs.
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/compiler/builtins/builtins.h"
#include "src/compiler/compiler.h"
#include "tests/support/test.h"

typedef struct linking {
  pcl_bytes bitcode;
  const char *flavour;
  pcl_text defined, undefined;  // each name between spaces
} linking;

static void link_and_list(pcl_job *job, void *argument) {
  linking *l = argument;
  LLVMModuleRef module = NULL;
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(l->bitcode.data, l->bitcode.size, "", false);
  CHECK(!LLVMParseBitcodeInContext2(job->context, buffer, &module));
  pcl_link_builtins(job, module, l->flavour, 64, 0);

  char *problem = NULL;
  CHECK_MESSAGE(!LLVMVerifyModule(module, LLVMReturnStatusAction, &problem), "%s", problem);
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
    size_t length = 0;
    if (LLVMGetIntrinsicID(function) || !LLVMGetFirstUse(function)) continue;
    pcl_text_format(LLVMIsDeclaration(function) ? &l->undefined : &l->defined, " %s ",
                    LLVMGetValueName2(function, &length));
  }
}

static linking link_for(pcl_language language, const char *flavour, const char *text, const char *options) {
  const pcl_source source = {.text = {text, strlen(text)}, .options = options};
  pcl_module module;
  pcl_text log = {0};
  CHECK_MESSAGE(pcl_the_compiler.compile(&language, &source, &module, &log) == CL_SUCCESS, "%s", pcl_text_string(&log));
  linking result = {.bitcode = module.bitcode, .flavour = flavour};
  CHECK_MESSAGE(pcl_job_run(link_and_list, &result, CL_BUILD_PROGRAM_FAILURE, &log) == CL_SUCCESS, "%s",
                pcl_text_string(&log));
  return result;
}

static linking link_source(const char *text, const char *options) {
  return link_for((pcl_language){64, ""}, NULL, text, options);
}

static void append_caller(pcl_text *source, char *declaration, size_t number) {
  const char *result = strsep(&declaration, "|"), *name = strsep(&declaration, "|");
  pcl_text arguments = {0};
  pcl_text_format(source, "%s call%zu(", result, number);
  if (strcmp(declaration, "void\n") == 0) declaration = NULL;
  for (int i = 0; declaration && *declaration; i++) {
    pcl_text_format(source, "%s%s a%d", i ? ", " : "", strsep(&declaration, ",\n"), i);
    pcl_text_format(&arguments, "%sa%d", i ? ", " : "", i);
  }
  pcl_text_format(source, ") { return %s(%s); }\n", name, pcl_text_string(&arguments));
  pcl_text_clear(&arguments);
}

static bool is_primitive(const char *name) {
  static const char *const primitives[] = {"12get_work_dim",
                                           "15get_global_size",
                                           "13get_global_id",
                                           "14get_local_size",
                                           "23get_enqueued_local_size",
                                           "12get_local_id",
                                           "14get_num_groups",
                                           "12get_group_id",
                                           "17get_global_offset",
                                           "7barrier",
                                           "__pcl_image_view",
                                           "__pcl_sampler_bits",
                                           "__pcl_has_fma",
                                           "__pcl_flushes_denormals",
                                           "pcl.target.",
                                           "pcl.sub_group."};
  for (size_t i = 0; i < sizeof primitives / sizeof primitives[0]; i++)
    if (strstr(name, primitives[i])) return true;
  return false;
}

// The calls are compiled against Clang's tables, as every program is; its header only says what to call.
static void check_every_declaration(const char *path, const char *options, uint32_t address_bits, const char *flavour) {
  FILE *file = fopen(path, "r");
  CHECK(file);
  char *extensions = NULL, *line = NULL;
  size_t extensions_capacity = 0, capacity = 0, count = 0;
  CHECK(getline(&extensions, &extensions_capacity, file) > 0);
  pcl_text source = {0};
  pcl_text_format(&source, "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
  while (!feof(file) && !ferror(file) && getline(&line, &capacity, file) > 0) append_caller(&source, line, count++);
  CHECK(fclose(file) == 0);
  CHECK(count > 10000);

  char *undefined = link_for((pcl_language){address_bits, extensions}, flavour, source.data, options).undefined.data;
  pcl_text missing = {0};
  for (const char *name; (name = strsep(&undefined, " "));)
    if (*name && !is_primitive(name)) pcl_text_format(&missing, "%s\n", name);
  CHECK_STRING(pcl_text_string(&missing), "");
  free(line);
  free(extensions);
}

TEST(every_builtin_of_opencl_c_1_2_links) {
  check_every_declaration("tests/builtins/linking/opencl_c_1_2.txt", "-cl-std=CL1.2", 64, NULL);
}

TEST(every_builtin_of_opencl_c_3_0_links) {
  check_every_declaration("tests/builtins/linking/opencl_c_3_0.txt", "-cl-std=CL3.0", 64, NULL);
}

TEST(every_builtin_of_opencl_c_3_0_with_generic_pointers_links) {
  check_every_declaration("tests/builtins/linking/opencl_c_3_0_generic.txt", "-cl-std=CL3.0", 64, NULL);
}

TEST(every_builtin_links_with_32_bit_addresses_and_a_flavour) {
  check_every_declaration("tests/builtins/linking/opencl_c_3_0_narrow.txt", "-cl-std=CL3.0", 32, "vc4");
}

TEST(only_what_is_called_is_linked) {
  const linking l = link_source("float f(float x) { return exp(x); }", NULL);
  CHECK_STRING(pcl_text_string(&l.defined), " exp(f) ");
  CHECK_STRING(pcl_text_string(&l.undefined), " pcl.target.has_maths_operations  pcl.target.scale.float ");
}

TEST(small_literal_powers_need_no_builtin) {
  const linking l = link_source("float4 f(float4 x) { return pow(x, 2.0f) + pown(x.x, 5); }", NULL);
  CHECK_STRING(pcl_text_string(&l.defined), "");
  CHECK_CONTAINS(link_source("float2 f(float2 x) { return pow(x, (float2)(2, 3)); }", NULL).defined.data, " pow(f,f) ");
}

TEST(relaxed_maths_takes_the_cheaper_form) {
  const char *text = "float4 f(float4 x) { return sin(x); }";
  CHECK_CONTAINS(link_source(text, "-cl-fast-relaxed-math").defined.data, " __pcl_relaxed_sin(f) ");
  CHECK_CONTAINS(link_source(text, "-cl-finite-math-only").defined.data, " sin(f) ");
}

static const char *defined_for_vc4(const char *call, const char *options) {
  char text[128];
  (void)snprintf(text, sizeof text, "float2 f(float2 x) { return %s; }", call);
  return link_for((pcl_language){32, ""}, "vc4", text, options).defined.data;
}

TEST(a_flavour_comes_before_the_common_functions) {
  CHECK_CONTAINS(defined_for_vc4("exp(x)", NULL), " vc4:exp(f) ");
  CHECK_CONTAINS(defined_for_vc4("sin(x)", "-cl-fast-relaxed-math"), " vc4:__pcl_relaxed_sin(f) ");
  CHECK_CONTAINS(defined_for_vc4("fabs(x)", NULL), " fabs(f) ");
}

TEST(a_flavour_and_the_common_functions_call_each_other) {
  const char *defined = defined_for_vc4("lgamma(x)", NULL);
  CHECK_CONTAINS(defined, " vc4:lgamma(f) ");
  CHECK_CONTAINS(defined, " lgamma(f) ");
  CHECK_CONTAINS(defined, " vc4:log(f) ");
}

TEST(a_program_s_own_overload_does_not_reach_into_the_library) {
  const linking l = link_source(
      "__attribute__((overloadable)) float log(float x) { return 0; } float f(float x) { return lgamma(x); }", NULL);
  CHECK_CONTAINS(l.defined.data, " log(f) ");
}

TEST(names_that_only_resemble_builtins_are_refused) {
  CHECK(pcl_is_builtin("_Z5clampDv4_fff"));
  CHECK(pcl_is_builtin("_Z16convert_int4_satDv4_f"));
  static const char *const others[] = {"",
                                       "sin",
                                       "_Z",
                                       "_Z3sin",
                                       "_Z3sini",
                                       "_Z9sinf",
                                       "_Z3sinS_",
                                       "_Z3sinPPPPPPPPf",
                                       "_Z3sinDv_f",
                                       "_Z3sinfffffffff",
                                       "_Z3dotDv8_fS_",
                                       "_Z3powDv4_fDv2_f",
                                       "_Z16convert_int8_satDv4_f",
                                       "_Z17__pcl_relaxed_sinf",
                                       "_Z99999999999999999999sinf"};
  for (size_t i = 0; i < sizeof others / sizeof others[0]; i++)
    CHECK_MESSAGE(!pcl_is_builtin(others[i]), "'%s' counts as a builtin", others[i]);
}
