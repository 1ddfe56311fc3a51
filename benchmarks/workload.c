#include "benchmarks/workload.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "benchmarks/host.h"

enum { MAX_LINE = 256 };

static double next_random(void) {
  static uint64_t state = 0x9E3779B97F4A7C15u;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 11) * 0x1p-53;
}

static size_t size_of(const char *type) {
  static const struct {
    const char *name;
    size_t size;
  } types[] = {{"f32", 4}, {"f64", 8}, {"i32", 4}, {"u32", 4}, {"i16", 2}, {"u16", 2}, {"u8", 1}};
  for (size_t i = 0; i < sizeof types / sizeof *types; i++)
    if (strcmp(type, types[i].name) == 0) return types[i].size;
  fail("unknown type \"%s\"", type);
}

static void store(bool is_float, size_t size, void *data, size_t i, double value) {
  if (is_float && size == 4) {
    ((float *)data)[i] = (float)value;
  } else if (is_float) {
    ((double *)data)[i] = value;
  } else if (size == 4) {
    ((uint32_t *)data)[i] = (uint32_t)(int64_t)value;
  } else if (size == 2) {
    ((uint16_t *)data)[i] = (uint16_t)(int64_t)value;
  } else {
    ((uint8_t *)data)[i] = (uint8_t)(int64_t)value;
  }
}

// Zeros if the interval is empty. The caller frees it.
static void *random_array(const char *type, size_t count, double low, double high) {
  const size_t size = size_of(type);
  void *data = calloc(count, size);
  if (!data) fail("out of memory");
  for (size_t i = 0; high > low && i < count; i++)
    store(type[0] == 'f', size, data, i, low + (high - low) * next_random());
  return data;
}

// Copies what follows the next `key` on its line, and moves `text` past the key. False if there is none.
static bool next_line(const char **text, const char *key, char line[MAX_LINE]) {
  const char *found = strstr(*text, key);
  if (!found) return false;
  *text = found + strlen(key);
  snprintf(line, MAX_LINE, "%.*s", (int)strcspn(*text, "\n"), *text);
  return true;
}

static void require(bool is_well_formed, const char *line) {
  if (!is_well_formed) fail("malformed workload line:%s", line);
}

// NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): fields are counted, and OpenCL refuses absurd sizes.
static cl_uint read_sizes(const char *source, const char *key, size_t sizes[3]) {
  char line[MAX_LINE];
  if (!next_line(&source, key, line)) return 0;
  const int count = sscanf(line, "%zu %zu %zu", sizes, sizes + 1, sizes + 2);
  require(count > 0, line);
  return count;
}

static cl_mem create_image(cl_context context, const char *line) {
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D};
  require(sscanf(line, "%*s %zu %zu", &shape.image_width, &shape.image_height) == 2, line);
  void *data = random_array("u8", shape.image_width * shape.image_height * 4, 0, 256);
  cl_int status;
  cl_mem image = clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &shape, data, &status);
  CHECK(status);
  free(data);
  return image;
}

static cl_mem create_buffer(workload *work, cl_context context, const char *line, bool is_output) {
  output made;
  size_t count = 0;
  double low = 0, high = 0;
  require(sscanf(line, "%*s %7s %zu %lf %lf", made.type, &count, &low, &high) == (is_output ? 2 : 4), line);
  void *data = random_array(made.type, count, low, high);
  cl_int status;
  made.bytes = count * size_of(made.type);
  made.buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, made.bytes, data, &status);
  CHECK(status);
  free(data);
  if (is_output) {
    if (work->output_count == MAX_OUTPUTS) fail("more than %d outputs", MAX_OUTPUTS);
    work->outputs[work->output_count++] = made;
  }
  return made.buffer;
}

static cl_int set_argument(workload *work, cl_context context, cl_uint index, const char *line) {
  char kind[8];
  require(sscanf(line, "%7s", kind) == 1, line);
  if (strcmp(kind, "local") == 0) {
    size_t bytes = 0;
    require(sscanf(line, "%*s %zu", &bytes) == 1, line);
    return clSetKernelArg(work->kernel, index, bytes, NULL);
  }
  const bool is_image = strcmp(kind, "image") == 0, is_output = strcmp(kind, "out") == 0;
  if (is_image || is_output || strcmp(kind, "in") == 0) {
    cl_mem memory = is_image ? create_image(context, line) : create_buffer(work, context, line, is_output);
    return clSetKernelArg(work->kernel, index, sizeof memory, &memory);
  }
  double value = 0, scalar;
  require(sscanf(line, "%*s %lf", &value) == 1, line);
  store(kind[0] == 'f', size_of(kind), &scalar, 0, value);
  return clSetKernelArg(work->kernel, index, size_of(kind), &scalar);
}
// NOLINTEND(bugprone-unchecked-string-to-number-conversion)

workload prepare_workload(const char *source, cl_context context, cl_kernel kernel) {
  workload work = {.kernel = kernel};
  work.dimensions = read_sizes(source, "// global:", work.global);
  if (!work.dimensions) fail("the workload has no \"// global:\" line");
  read_sizes(source, "// local:", work.local);
  char line[MAX_LINE];
  for (cl_uint index = 0; next_line(&source, "// arg:", line); index++)
    CHECK(set_argument(&work, context, index, line));
  return work;
}
