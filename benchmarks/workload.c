#include "benchmarks/workload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "benchmarks/host.h"

bool next_line(const char **text, const char *key, char line[MAX_LINE]) {
  const char *found = strstr(*text, key);
  if (!found) return false;
  *text = found + strlen(key);
  *text += strspn(*text, " ");
  snprintf(line, MAX_LINE, "%.*s", (int)strcspn(*text, "\r\n"), *text);
  return true;
}

static void require(bool is_well_formed, const char *line) {
  if (!is_well_formed) fail("malformed workload line: %s", line);
}

// Reads up to three numbers, and moves `text` past them.
static cl_uint scan_sizes(const char **text, size_t sizes[3]) {
  cl_uint count = 0;
  for (char *end; count < 3; *text = end) {
    const size_t size = strtoull(*text, &end, 10);
    if (end == *text) break;
    sizes[count++] = size;
  }
  return count;
}

static cl_uint read_sizes(const char *source, const char *key, size_t sizes[3]) {
  char line[MAX_LINE];
  if (!next_line(&source, key, line)) return 0;
  const cl_uint count = scan_sizes(&(const char *){line}, sizes);
  require(count > 0, line);
  return count;
}

static memory create_image(cl_context context, const char *line, bool is_output) {
  memory made = {.region = {1, 1, 1}};
  const char *rest = line;
  const cl_uint dimensions = scan_sizes(&rest, made.region);
  char order[16] = "RGBA", channel_type[16] = "UNORM_INT8";
  require(dimensions >= 2 && sscanf(rest, "%15s %15s", order, channel_type) != 1, line);
  const pixel_format format = pixel_format_named(order, channel_type);
  const cl_image_desc shape = {.image_type = dimensions == 2 ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_IMAGE3D,
                               .image_width = made.region[0],
                               .image_height = made.region[1],
                               .image_depth = made.region[2]};
  const size_t pixels = made.region[0] * made.region[1] * made.region[2];
  made.type = format.channel;
  made.count = pixels * format.channels;
  made.initial = is_output ? random_array(made.type, made.count, 0, 0) : random_pixels(format, pixels);
  const cl_mem_flags access = is_output ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
  cl_int status;
  made.object = clCreateImage(context, access | CL_MEM_COPY_HOST_PTR, &format.format, &shape, made.initial, &status);
  CHECK(status);
  return made;
}

// NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): fields are counted, and OpenCL refuses absurd sizes.
static memory create_buffer(cl_context context, const char *line, bool is_zeroed, cl_mem_flags access) {
  memory made = {0};
  char type[8];
  double low = 0, high = 0;
  require(sscanf(line, "%7s %zu %lf %lf", type, &made.count, &low, &high) == (is_zeroed ? 2 : 4), line);
  made.type = element_type_named(type);
  made.initial = random_array(made.type, made.count, low, high);
  cl_int status;
  made.object =
      clCreateBuffer(context, access | CL_MEM_COPY_HOST_PTR, made.count * made.type->size, made.initial, &status);
  CHECK(status);
  return made;
}
// NOLINTEND(bugprone-unchecked-string-to-number-conversion)

static cl_int set_memory(workload *work, cl_uint index, memory made, bool is_output) {
  if (work->memory_count == MAX_MEMORIES) fail("more than %d buffers and images", MAX_MEMORIES);
  if (!is_output) {
    free(made.initial);
    made.initial = NULL;
  }
  work->memories[work->memory_count++] = made;
  return clSetKernelArg(work->kernel, index, sizeof made.object, &made.object);
}

// Several values make a vector or a struct.
static cl_int set_values(cl_kernel kernel, cl_uint index, const element_type *type, const char *line) {
  double values[16];
  size_t count = 0;
  const char *rest = line;
  for (char *end; count < COUNT_OF(values); rest = end) {
    const double value = strtod(rest, &end);
    if (end == rest) break;
    store_element(type, values, count++, value);
  }
  require(count > 0, line);
  return clSetKernelArg(kernel, index, count * type->size, values);
}

static cl_int set_argument(workload *work, cl_context context, cl_uint index, char *line) {
  const char *kind = line;
  char *rest = strchr(line, ' ');
  require(rest, line);
  *rest++ = '\0';
  if (strcmp(kind, "in") == 0) return set_memory(work, index, create_buffer(context, rest, false, 0), false);
  if (strcmp(kind, "inout") == 0) return set_memory(work, index, create_buffer(context, rest, false, 0), true);
  if (strcmp(kind, "out") == 0) return set_memory(work, index, create_buffer(context, rest, true, 0), true);
  if (strcmp(kind, "read_only") == 0)
    return set_memory(work, index, create_buffer(context, rest, false, CL_MEM_READ_ONLY), false);
  if (strcmp(kind, "write_only") == 0)
    return set_memory(work, index, create_buffer(context, rest, true, CL_MEM_WRITE_ONLY), true);
  if (strcmp(kind, "image") == 0) return set_memory(work, index, create_image(context, rest, false), false);
  if (strcmp(kind, "out_image") == 0) return set_memory(work, index, create_image(context, rest, true), true);
  if (strcmp(kind, "local") == 0) return clSetKernelArg(work->kernel, index, strtoull(rest, NULL, 10), NULL);
  return set_values(work->kernel, index, element_type_named(kind), rest);
}

static cl_program create_program(cl_context context, const char *source) {
  const char *path = getenv("YARDSTICK_IL");
  size_t size = 0;
  char *module = path ? read_file(path, &size) : NULL;
  cl_int status;
  cl_program program = module ? clCreateProgramWithIL(context, module, size, &status)
                              : clCreateProgramWithSource(context, 1, &source, NULL, &status);
  CHECK(status);
  free(module);
  return program;
}

cl_kernel build_workload(const host *host, const char *source, const char *include_folder) {
  char name[MAX_LINE] = "work", options[3 * MAX_LINE] = "";
  next_line(&(const char *){source}, "// kernel:", name);
  next_line(&(const char *){source}, "// options:", options);
  if (include_folder) snprintf(options + strlen(options), 2 * MAX_LINE, " -I \"%s\"", include_folder);
  cl_program program = create_program(host->context, source);
  cl_kernel kernel = build_kernel(host, program, options, name);
  CHECK(clReleaseProgram(program));
  return kernel;
}

workload prepare_workload(const char *source, cl_context context, cl_kernel kernel) {
  size_t timing[3] = {300, 250};
  read_sizes(source, "// timing:", timing);
  workload work = {.kernel = kernel, .warm_up_ms = timing[0], .timed_ms = timing[1]};
  work.dimensions = read_sizes(source, "// global:", work.global);
  if (!work.dimensions) fail("the workload has no \"// global:\" line");
  read_sizes(source, "// local:", work.local);
  restart_random_values();
  char line[MAX_LINE];
  for (cl_uint index = 0; next_line(&source, "// arg:", line); index++)
    CHECK(set_argument(&work, context, index, line));
  return work;
}

void release_workload(const workload *work) {
  for (int i = 0; i < work->memory_count; i++) {
    CHECK(clReleaseMemObject(work->memories[i].object));
    free(work->memories[i].initial);
  }
  CHECK(clReleaseKernel(work->kernel));
}

size_t bytes_of(const memory *output) { return output->count * output->type->size; }

void *read_output(cl_command_queue queue, const memory *output) {
  void *data = allocate(bytes_of(output));
  CHECK(output->region[0]
            ? clEnqueueReadImage(queue, output->object, CL_TRUE, ORIGIN, output->region, 0, 0, data, 0, NULL, NULL)
            : clEnqueueReadBuffer(queue, output->object, CL_TRUE, 0, bytes_of(output), data, 0, NULL, NULL));
  return data;
}

void reset_output(cl_command_queue queue, const memory *output) {
  const void *data = output->initial;
  CHECK(output->region[0]
            ? clEnqueueWriteImage(queue, output->object, CL_TRUE, ORIGIN, output->region, 0, 0, data, 0, NULL, NULL)
            : clEnqueueWriteBuffer(queue, output->object, CL_TRUE, 0, bytes_of(output), data, 0, NULL, NULL));
}

void launch_workload(cl_command_queue queue, const workload *work) {
  const size_t *local = work->local[0] ? work->local : NULL;
  CHECK(clEnqueueNDRangeKernel(queue, work->kernel, work->dimensions, NULL, work->global, local, 0, NULL, NULL));
  CHECK(clFinish(queue));
}
