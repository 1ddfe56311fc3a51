#include "tests/frontend/build.h"

TEST(values_are_laid_out_as_opencl_says) {
  const pcl_kernel_info *kernel = build_first_kernel(
      "typedef struct { char a; float3 b; } pair;"
      "kernel void k(char c, short s, float3 v, uchar3 small, double d, pair p, long16 wide, int last) {}",
      NULL);
  const struct {
    uint32_t size, alignment;
  } expected[] = {{1, 4}, {2, 4}, {16, 16}, {4, 4}, {8, 8}, {32, 16}, {128, 128}, {4, 4}};
  CHECK_EQ(kernel->argument_count, 8);
  uint32_t end = sizeof(pcl_launch_header);
  for (uint32_t i = 0; i < kernel->argument_count; i++) {
    const pcl_argument_info *argument = &kernel->arguments[i];
    CHECK_EQ(argument->kind, PCL_ARGUMENT_VALUE);
    CHECK_EQ(argument->address_qualifier, CL_KERNEL_ARG_ADDRESS_PRIVATE);
    CHECK_EQ(argument->size, expected[i].size);
    CHECK(argument->offset >= end && argument->offset % expected[i].alignment == 0);
    end = argument->offset + argument->size;
  }
  CHECK_EQ(kernel->block_size, end + 4);
  CHECK_STRING(kernel->arguments[5].type_name, "pair");
}

TEST(pointers_have_their_qualifiers) {
  const pcl_argument_info *arguments =
      build_first_kernel(
          "kernel void k(global const unsigned int *restrict g, constant int *c, local volatile int *l) {}", NULL)
          ->arguments;
  CHECK_STRING(arguments[0].name, "g");
  CHECK_STRING(arguments[0].type_name, "uint*");
  CHECK_EQ(arguments[0].kind, PCL_ARGUMENT_BUFFER);
  CHECK_EQ(arguments[0].address_qualifier, CL_KERNEL_ARG_ADDRESS_GLOBAL);
  CHECK_EQ(arguments[0].access_qualifier, CL_KERNEL_ARG_ACCESS_NONE);
  CHECK_EQ(arguments[0].type_qualifier, CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT);
  CHECK_EQ(arguments[1].kind, PCL_ARGUMENT_BUFFER);
  CHECK_EQ(arguments[1].address_qualifier, CL_KERNEL_ARG_ADDRESS_CONSTANT);
  CHECK_EQ(arguments[2].kind, PCL_ARGUMENT_LOCAL);
  CHECK_EQ(arguments[2].address_qualifier, CL_KERNEL_ARG_ADDRESS_LOCAL);
  CHECK_EQ(arguments[2].type_qualifier, CL_KERNEL_ARG_TYPE_VOLATILE);
}

TEST(images_and_samplers_are_seen_through_typedefs) {
  const pcl_argument_info *arguments = build_first_kernel(
                                           "typedef sampler_t filter; typedef read_only image3d_t volume;"
                                           "kernel void k(volume in, filter s, write_only image2d_array_depth_t out, "
                                           "read_write image1d_buffer_t both) {}",
                                           "-cl-std=CL3.0")
                                           ->arguments;
  CHECK_EQ(arguments[0].kind, PCL_ARGUMENT_IMAGE);
  CHECK_EQ(arguments[0].size, sizeof(pcl_image_view));
  CHECK_EQ(arguments[0].image_type, CL_MEM_OBJECT_IMAGE3D);
  CHECK_EQ(arguments[0].access_qualifier, CL_KERNEL_ARG_ACCESS_READ_ONLY);
  CHECK_EQ(arguments[1].kind, PCL_ARGUMENT_SAMPLER);
  CHECK_EQ(arguments[2].image_type, CL_MEM_OBJECT_IMAGE2D_ARRAY);
  CHECK_EQ(arguments[2].offset % 8, 0);
  CHECK_EQ(arguments[3].access_qualifier, CL_KERNEL_ARG_ACCESS_READ_WRITE);
  CHECK(!arguments[0].may_be_written && arguments[2].may_be_written && arguments[3].may_be_written);
}

TEST(attributes_are_reported) {
  const pcl_kernel_info *kernel = build_first_kernel(
      "__attribute__((reqd_work_group_size(8, 4, 1), vec_type_hint(uint4), work_group_size_hint(2, 2, 2)))"
      "kernel void k(void) {} __attribute__((vec_type_hint(short))) kernel void hinted() {} kernel void plain() {}",
      NULL);
  CHECK_STRING(kernel[0].attributes, "reqd_work_group_size(8,4,1) work_group_size_hint(2,2,2) vec_type_hint(uint4)");
  CHECK(kernel[0].required_local_size[0] == 8 && kernel[0].required_local_size[1] == 4);
  CHECK_STRING(kernel[1].attributes, "vec_type_hint(short)");
  CHECK_STRING(kernel[2].attributes, "");
  CHECK_EQ(kernel[2].required_local_size[0], 0);
}

TEST(groups_must_be_uniform_before_opencl_c_2) {
  const char *text = "kernel void k(void) {}";
  CHECK(build_first_kernel(text, NULL)->needs_uniform_groups);
  CHECK(!build_first_kernel(text, "-cl-std=CL3.0")->needs_uniform_groups);
  CHECK(build_first_kernel(text, "-cl-std=CL2.0 -cl-uniform-work-group-size")->needs_uniform_groups);
}

TEST(memory_sizes_follow_calls) {
  const pcl_kernel_info *kernel = build_first_kernel(
      "kernel void inner(int i) { local int a[100]; int p[1000]; a[1] = p[i]; a[i] = 2; }"
      "kernel void outer(int i) { local int b[10]; b[i] = 1; inner(i); inner(0); } kernel void other(void) {}",
      NULL);
  CHECK_EQ(kernel[0].local_memory_size, 400);
  CHECK_EQ(kernel[1].local_memory_size, 440);
  CHECK_EQ(kernel[2].local_memory_size, 0);
  CHECK(kernel[1].private_memory_size >= 4000 && kernel[1].private_memory_size < 4100);
}

static const pcl_kernel_info *kernel_with(const char *helpers, const char *body) {
  pcl_text text = {0};
  pcl_text_format(&text, "%s kernel void k(global int *p, global int *out) { %s }", helpers, body);
  return build_first_kernel(text.data, "-cl-std=CL2.0");
}

TEST(kernels_that_observe_their_group_are_found) {
  CHECK(!kernel_with("", "*p = get_global_id(0) + get_global_size(0) + get_global_offset(0);")->observes_group);
  CHECK(!kernel_with("int unused() { return get_local_id(0); } void my_barrier() {}", "my_barrier();")->observes_group);
  CHECK(kernel_with("int f() { return get_local_id(0); } int g() { return f(); }", "*p = g();")->observes_group);
  CHECK(kernel_with("", "*p = get_group_id(0);")->observes_group);
  CHECK(kernel_with("", "*p = get_num_groups(0);")->observes_group);
  CHECK(kernel_with("", "*p = get_enqueued_local_size(0);")->observes_group);
  CHECK(kernel_with("", "barrier(CLK_GLOBAL_MEM_FENCE);")->observes_group);
  CHECK(kernel_with("", "local int a[2]; *p = a[1];")->observes_group);
  CHECK(build_first_kernel("kernel void k(local int *l) {}", NULL)->observes_group);
}

static bool writes_p(const char *helpers, const char *body) {
  return kernel_with(helpers, body)->arguments[0].may_be_written;
}

TEST(buffers_that_are_only_read_are_found) {
  CHECK(!writes_p("", "*out = p[1] + (p != 0);"));
  CHECK(!writes_p("", "for (global int *q = p; *q; q++) *out += *(*q > 1 ? q : p + 2);"));
  CHECK(!writes_p("void copy(int *to, int *from) { *to = *from; }", "copy(out, p);"));
  CHECK(!writes_p("", "vstore4(vload4(0, p), 0, out);"));
  CHECK(!writes_p("typedef struct { int a[9]; } big;", "*(global big *)out = *(global big *)p;"));
}

TEST(every_way_of_writing_is_found) {
  CHECK(writes_p("", "p[*out] = 1;"));
  CHECK(writes_p("", "global const int *q = out; if (*out) q = p; *(global int *)q = 1;"));
  CHECK(writes_p("void copy(int *to, int *from) { *to = *from; }", "copy(p, out);"));
  CHECK(writes_p("int *same(int *q) { return q; }", "*same(p) = 1;"));
  CHECK(writes_p("void set(global int **q) { **q = 1; }", "set(&p);"));
  CHECK(writes_p("", "global int *both[2] = {p, out}; *both[*out] = 1;"));
  CHECK(writes_p("", "*(global int *)((ulong)p + 4) = 1;"));
  CHECK(writes_p("", "atomic_inc(p);"));
  CHECK(writes_p("", "vstore4((int4)0, 0, p);"));
  CHECK(writes_p("typedef struct { int a[9]; } big;", "*(global big *)p = *(global big *)out;"));
}
