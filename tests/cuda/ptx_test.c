// The PTX that kernels become.
#include <stdlib.h>

#include "src/compiler/compiler.h"
#include "src/devices/common/extensions.h"
#include "tests/cuda/fixture.h"

typedef struct compiled {
  pcl_ptx_traits traits;
  const char *ptx;
} compiled;

static compiled forms[PCL_PTX_MAX_FORMS];
static uint32_t form_count;

static compiled compile_variant(const pcl_module *module, pcl_variant variant) {
  pcl_text log = {0};
  pcl_code code;
  variant.verify = true;
  CHECK_MESSAGE(!pcl_the_compiler.generate_ptx(module->bitcode, module->table->kernels, 70, &variant, &code, &log),
                "%s", pcl_text_string(&log));
  form_count = code.tuning_count;
  compiled result = {.ptx = (const char *)code.object.data + sizeof result.traits};
  memcpy(&result.traits, code.object.data, sizeof result.traits);
  CHECK_MESSAGE(!strstr(result.ptx, ".extern .func"), "the card would lack a function:\n%s", result.ptx);
  return result;
}

static pcl_module build(const char *text, const char *options) {
  pcl_text log = {0};
  pcl_module module;
  const pcl_source source = {.text = {text, strlen(text)}, .options = options};
  CHECK_MESSAGE(!pcl_the_compiler.build(&(pcl_language){64, PCL_FULL_EXTENSIONS}, &source, &module, &log), "%s",
                pcl_text_string(&log));
  return module;
}

static const char *generic_ptx(const char *source, const char *options) {
  const pcl_module module = build(source, options);
  return compile_variant(&module, (pcl_variant){0}).ptx;
}

// Compiles every form for a range that is fixed, and buffers that do not overlap.
static void compile_forms(const char *source, uint64_t width, uint64_t height, uint64_t group_width) {
  const pcl_module module = build(source, "-cl-std=CL3.0");
  const pcl_launch_header header = {
      {width, height, 1}, {0}, {group_width, 1, 1}, {width / group_width, height, 1}, 2, 0, 0};
  uint8_t mask[512] = {0}, values[512] = {0};
  memset(mask, 0xFF, offsetof(pcl_launch_header, reserved));
  memcpy(values, &header, sizeof header);
  const uint32_t facts = PCL_FACT_SMALL_IDS | PCL_FACT_UNIFORM_GROUPS | PCL_FACT_DISJOINT_BUFFERS;
  form_count = 1;
  for (uint32_t i = 0; i < form_count; i++)
    forms[i] = compile_variant(&module, (pcl_variant){facts, i + 1, mask, values, .verify = true});
}

static const char *form_with(uint32_t width, uint32_t height, uint32_t groups) {
  for (const compiled *form = forms; form < forms + form_count; form++)
    if (form->traits.items[0] == width && form->traits.items[1] == height && form->traits.groups == groups)
      return form->ptx;
  FAIL("no form has %u x %u work-items and %u groups", width, height, groups);
}

static int count(const char *text, const char *part) {
  int found = 0;
  for (; (text = strstr(text, part)); text++) found++;
  return found;
}

TEST(neighbouring_work_items_share_wide_accesses) {
  compile_forms(
      "kernel void k(global const float *x, global float *y) {"
      "  int i = get_global_id(1) * 1024 + get_global_id(0); y[i] = 2 * x[i]; }",
      1024, 1024, 1);
  const char *ptx = form_with(4, 2, 0);
  CHECK(count(ptx, "ld.global") == 2 && count(ptx, "ld.global.nc.v4") == 2);
  CHECK(count(ptx, "st.global") == 2 && count(ptx, "st.global.v4") == 2);
}

TEST(a_matrix_product_shares_its_loads) {
  compile_forms(
      "kernel void k(global const float *a, global const float *b, global float *c) {"
      "  int x = get_global_id(0), y = get_global_id(1); float sum = 0;"
      "  for (int k = 0; k < 2048; k++) sum += a[y * 2048 + k] * b[k * 2048 + x];"
      "  c[y * 2048 + x] = sum; }",
      2048, 2048, 1);
  const char *ptx = form_with(4, 4, 0);
  CHECK_EQ(count(ptx, "fma.rn"), 8 * count(ptx, "ld.global"));
}

TEST(groups_in_one_block_share_their_barriers) {
  compile_forms(
      "kernel void k(global int *a) { local int t[64]; int i = get_local_id(0);"
      "  t[i] = a[get_global_id(0)]; barrier(CLK_LOCAL_MEM_FENCE); a[get_global_id(0)] = t[63 - i]; }",
      1 << 20, 1, 64);
  const char *ptx = form_with(1, 1, 8);
  CHECK(count(ptx, "bar.sync") == 1 && count(ptx, "st.shared") == 8 && count(ptx, "st.global") == 8);
}

TEST(groups_that_may_part_before_a_barrier_keep_their_blocks) {
  compile_forms("kernel void k(global int *a) { if (a[get_group_id(0)]) barrier(0); a[get_global_id(0) + 99999] = 1; }",
                1 << 20, 1, 64);
  CHECK(form_count > 1);
  for (uint32_t i = 0; i < form_count; i++) CHECK_EQ(forms[i].traits.groups, 1);
}

TEST(work_items_that_may_wait_for_each_other_keep_their_threads) {
  static const char *const sources[] = {
      "kernel void k(global int *a) { while (atomic_cmpxchg(a, 0, 1)) {} a[1]++; atomic_xchg(a, 0); }",
      "kernel void k(global int *a) { while (atomic_or(a, 1)) {} a[1]++; atomic_and(a, 0); }",
      "kernel void k(global int *a, volatile local int *t) { int i = get_local_id(0); t[i] += t[i + 1]; }",
      "kernel void k(global int *a) { a[get_global_id(0)] = sub_group_reduce_add(a[get_global_id(0)]); }",
  };
  for (size_t s = 0; s < sizeof sources / sizeof *sources; s++) {
    compile_forms(sources[s], 1 << 20, 1, 64);
    for (const compiled *form = forms; form < forms + form_count; form++)
      CHECK_MESSAGE(form->traits.items[0] * form->traits.items[1] == 1 && form->traits.groups <= 1, "%s", sources[s]);
  }
}

TEST(buffers_that_may_overlap_are_read_coherently) {
  CHECK(!strstr(generic_ptx("kernel void k(global const int *a, global int *b) { b[0] = 1; b[1] = *a; }", ""), ".nc"));
}

TEST(division_is_approximate_unless_asked) {
  static const char source[] = "kernel void k(global float2 *a) { a[0] = sqrt(a[1] / a[2]); }";
  const char *ptx = generic_ptx(source, "");
  CHECK(count(ptx, "rcp.approx") == 2 && count(ptx, "sqrt.approx") == 2);
  ptx = generic_ptx(source, "-cl-fp32-correctly-rounded-divide-sqrt");
  CHECK(count(ptx, "div.rn") == 2 && count(ptx, "sqrt.rn") == 2 && !strstr(ptx, "approx"));
}

TEST(a_divisor_that_a_variant_fixes_is_hidden_from_the_driver) {
  compile_forms("kernel void k(global float *a) { a[get_global_id(0)] /= get_global_size(0); }", 768, 1, 1);
  CHECK_CONTAINS(forms[0].ptx, "rcp.approx");
  CHECK_CONTAINS(forms[0].ptx, "+36]");  // pcl_ptx_extras.zero
}

TEST(generic_and_constant_pointers_become_the_cards) {
  const char *ptx = generic_ptx(
      "constant int table[] = {5, 6, 7};"
      "void put(int *p, int x) { *p = x + (to_local(p) != 0); }"
      "kernel void k(global int *a, local int *b, constant int *c) {"
      "  put(b, *c); put(*a ? (int *)a + 1 : (int *)b + 1, table[*a]); }",
      "-cl-std=CL3.0");
  CHECK(strstr(ptx, "st.shared") && strstr(ptx, "isspacep.shared") && !strstr(ptx, ".const"));
}

TEST(atomics_have_the_order_asked_for) {
  const char *ptx = generic_ptx(
      "kernel void k(global atomic_int *a) {"
      "  atomic_fetch_add_explicit(a, 1, memory_order_relaxed); }",
      "-cl-std=CL3.0");
  CHECK(!strstr(ptx, "fence") && !strstr(ptx, ".sys"));
  CHECK_CONTAINS(generic_ptx("kernel void k(global atomic_int *a) { atomic_fetch_add(a, 1); }", "-cl-std=CL3.0"),
                 "fence.sc.gpu");
  CHECK_CONTAINS(generic_ptx("kernel void k(local int *a) { *a = 1; mem_fence(CLK_LOCAL_MEM_FENCE); }", ""),
                 "fence.acq_rel.cta");
}

TEST(nothing_is_left_for_the_c_library) {
  const char *ptx = generic_ptx(
      "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
      "kernel void k(global float4 *a, global double *d, global half *h, read_only image2d_t image, sampler_t s) {"
      "  a[0] = normalize(a[1]) + fmod(a[2], a[3]) + tan(a[4]) + read_imagef(image, s, a[5].xy);"
      "  a[6].x = __builtin_sinf(a[7].x) + __builtin_powf(a[7].y, a[7].z) + __builtin_fmodf(a[8].x, a[8].y);"
      "  d[0] = __builtin_exp(d[1]) + lgamma(d[2]); h[0] = h[1] * h[2] + rsqrt(h[3]); printf(\"%s %f\", \"x\", d[3]); "
      "}",
      "");
  CHECK_CONTAINS(ptx, "+24]");  // the printf buffer
}

TEST(a_field_that_only_some_paths_need_is_loaded_with_its_neighbour) {
  compile_forms(
      "kernel void k(global const float2 *a, global int *b) {"
      "  size_t i = get_global_id(0); if (a[i].x > 0 && a[i].y > 0) b[i] = 1; }",
      1024, 1, 1);
  CHECK(count(forms[0].ptx, "ld.global") == 1 && !strstr(forms[0].ptx, "ld.global.nc.b32"));
  compile_forms(
      "kernel void k(global const float *a, global int *b) {"
      "  size_t i = get_global_id(0); if (a[i] > 0 && a[i + 1] > 0) b[i] = 1; }",
      1024, 1, 1);
  CHECK(strstr(strstr(strstr(forms[0].ptx, "ld.global"), "bra"), "ld.global"));  // it may lie past the buffer
}
