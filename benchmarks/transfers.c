// Times copies, fills and maps, and checks what they leave. For each pair of lines "NAME" and "WIDTH HEIGHT" on stdin
// it prints a line of JSON. Every place holds that many pixels of four bytes. `transfers list` prints the names.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "benchmarks/host.h"

enum { WARM_UP_MS = 30, TIMED_MS = 80, PIXEL = sizeof(uint32_t) };

// Each starts with different contents.
typedef enum place { HOST, BUFFER, SECOND_BUFFER, IMAGE, SECOND_IMAGE, PLACE_COUNT, PATTERN, ZEROS } place;

typedef enum extent { WHOLE, PART, FIRST_ROW } extent;

typedef struct scene {
  const host *host;
  size_t whole[3], bytes, pitch;
  size_t corner[3], part[3];  // of a rectangle, in bytes
  uint32_t *pixels;
  cl_mem objects[PLACE_COUNT];
} scene;

typedef struct transfer {
  const char *name;
  cl_int (*enqueue)(const scene *s, cl_command_queue queue);
  place from, to;
  extent moved;
} transfer;

static const uint32_t pattern = 0x04030201;

#define NO_EVENTS 0, NULL, NULL
#define RECTANGLE(s) (s)->corner, (s)->corner, (s)->part, (s)->pitch, 0, (s)->pitch, 0

static cl_int write_buffer(const scene *s, cl_command_queue queue) {
  return clEnqueueWriteBuffer(queue, s->objects[BUFFER], CL_TRUE, 0, s->bytes, s->pixels, NO_EVENTS);
}

static cl_int read_buffer(const scene *s, cl_command_queue queue) {
  return clEnqueueReadBuffer(queue, s->objects[BUFFER], CL_TRUE, 0, s->bytes, s->pixels, NO_EVENTS);
}

static cl_int copy_buffer(const scene *s, cl_command_queue queue) {
  return clEnqueueCopyBuffer(queue, s->objects[BUFFER], s->objects[SECOND_BUFFER], 0, 0, s->bytes, NO_EVENTS);
}

static cl_int write_rectangle(const scene *s, cl_command_queue queue) {
  return clEnqueueWriteBufferRect(queue, s->objects[BUFFER], CL_TRUE, RECTANGLE(s), s->pixels, NO_EVENTS);
}

static cl_int read_rectangle(const scene *s, cl_command_queue queue) {
  return clEnqueueReadBufferRect(queue, s->objects[BUFFER], CL_TRUE, RECTANGLE(s), s->pixels, NO_EVENTS);
}

static cl_int copy_rectangle(const scene *s, cl_command_queue queue) {
  return clEnqueueCopyBufferRect(queue, s->objects[BUFFER], s->objects[SECOND_BUFFER], RECTANGLE(s), NO_EVENTS);
}

static cl_int fill_zeros(const scene *s, cl_command_queue queue) {
  return clEnqueueFillBuffer(queue, s->objects[BUFFER], "", 1, 0, s->bytes, NO_EVENTS);
}

static cl_int fill_pattern(const scene *s, cl_command_queue queue) {
  return clEnqueueFillBuffer(queue, s->objects[BUFFER], &pattern, sizeof pattern, 0, s->bytes, NO_EVENTS);
}

// The map rows move one row of pixels, so that they time the map and not the host's memcpy.
static cl_int map_buffer(const scene *s, cl_command_queue queue, cl_map_flags flags) {
  cl_int status;
  void *mapped = clEnqueueMapBuffer(queue, s->objects[BUFFER], CL_TRUE, flags, 0, s->bytes, NO_EVENTS, &status);
  CHECK(status);
  memcpy(flags == CL_MAP_READ ? s->pixels : mapped, flags == CL_MAP_READ ? mapped : s->pixels, s->pitch);
  return clEnqueueUnmapMemObject(queue, s->objects[BUFFER], mapped, NO_EVENTS);
}

static cl_int map_to_read(const scene *s, cl_command_queue queue) { return map_buffer(s, queue, CL_MAP_READ); }
static cl_int map_to_write(const scene *s, cl_command_queue queue) { return map_buffer(s, queue, CL_MAP_WRITE); }

static cl_int map_image(const scene *s, cl_command_queue queue) {
  cl_int status;
  void *mapped = clEnqueueMapImage(queue, s->objects[IMAGE], CL_TRUE, CL_MAP_READ, ORIGIN, s->whole, &(size_t){0}, NULL,
                                   NO_EVENTS, &status);
  CHECK(status);
  memcpy(s->pixels, mapped, s->pitch);
  return clEnqueueUnmapMemObject(queue, s->objects[IMAGE], mapped, NO_EVENTS);
}

// Pays for the first touch of new memory.
static cl_int through_new_buffer(const scene *s, cl_command_queue queue) {
  cl_int status;
  cl_mem buffer = clCreateBuffer(s->host->context, CL_MEM_COPY_HOST_PTR, s->bytes, s->pixels, &status);
  CHECK(status);
  CHECK(clEnqueueCopyBuffer(queue, buffer, s->objects[BUFFER], 0, 0, s->bytes, NO_EVENTS));
  return clReleaseMemObject(buffer);
}

static cl_int write_image(const scene *s, cl_command_queue queue) {
  return clEnqueueWriteImage(queue, s->objects[IMAGE], CL_TRUE, ORIGIN, s->whole, 0, 0, s->pixels, NO_EVENTS);
}

static cl_int read_image(const scene *s, cl_command_queue queue) {
  return clEnqueueReadImage(queue, s->objects[IMAGE], CL_TRUE, ORIGIN, s->whole, 0, 0, s->pixels, NO_EVENTS);
}

static cl_int copy_image(const scene *s, cl_command_queue queue) {
  return clEnqueueCopyImage(queue, s->objects[IMAGE], s->objects[SECOND_IMAGE], ORIGIN, ORIGIN, s->whole, NO_EVENTS);
}

static cl_int fill_image(const scene *s, cl_command_queue queue) {
  static const cl_uint colour[4] = {1, 2, 3, 4};
  return clEnqueueFillImage(queue, s->objects[IMAGE], colour, ORIGIN, s->whole, NO_EVENTS);
}

static cl_int buffer_to_image(const scene *s, cl_command_queue queue) {
  return clEnqueueCopyBufferToImage(queue, s->objects[BUFFER], s->objects[IMAGE], 0, ORIGIN, s->whole, NO_EVENTS);
}

static cl_int image_to_buffer(const scene *s, cl_command_queue queue) {
  return clEnqueueCopyImageToBuffer(queue, s->objects[IMAGE], s->objects[BUFFER], ORIGIN, s->whole, 0, NO_EVENTS);
}

#define TRANSFER(function, from, to, extent) {#function, function, from, to, extent}
static const transfer transfers[] = {
    TRANSFER(write_buffer, HOST, BUFFER, WHOLE),         TRANSFER(read_buffer, BUFFER, HOST, WHOLE),
    TRANSFER(copy_buffer, BUFFER, SECOND_BUFFER, WHOLE), TRANSFER(write_rectangle, HOST, BUFFER, PART),
    TRANSFER(read_rectangle, BUFFER, HOST, PART),        TRANSFER(copy_rectangle, BUFFER, SECOND_BUFFER, PART),
    TRANSFER(fill_zeros, ZEROS, BUFFER, WHOLE),          TRANSFER(fill_pattern, PATTERN, BUFFER, WHOLE),
    TRANSFER(map_to_read, BUFFER, HOST, FIRST_ROW),      TRANSFER(map_to_write, HOST, BUFFER, FIRST_ROW),
    TRANSFER(map_image, IMAGE, HOST, FIRST_ROW),         TRANSFER(through_new_buffer, HOST, BUFFER, WHOLE),
    TRANSFER(write_image, HOST, IMAGE, WHOLE),           TRANSFER(read_image, IMAGE, HOST, WHOLE),
    TRANSFER(copy_image, IMAGE, SECOND_IMAGE, WHOLE),    TRANSFER(fill_image, PATTERN, IMAGE, WHOLE),
    TRANSFER(buffer_to_image, BUFFER, IMAGE, WHOLE),     TRANSFER(image_to_buffer, IMAGE, BUFFER, WHOLE),
};

static uint32_t first_value(place where, size_t index) {
  return where == PATTERN ? pattern : where == ZEROS ? 0 : (uint32_t)index * PLACE_COUNT + where;
}

static void create_place(scene *s, place where) {
  for (size_t i = 0; i < s->bytes / PIXEL; i++) s->pixels[i] = first_value(where, i);
  const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
  const cl_image_desc shape = {
      .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = s->whole[0], .image_height = s->whole[1]};
  cl_int status = CL_SUCCESS;
  if (where >= IMAGE) {
    s->objects[where] = clCreateImage(s->host->context, CL_MEM_COPY_HOST_PTR, &format, &shape, s->pixels, &status);
  } else if (where != HOST) {
    s->objects[where] = clCreateBuffer(s->host->context, CL_MEM_COPY_HOST_PTR, s->bytes, s->pixels, &status);
  }
  CHECK(status);
}

static bool is_moved(const scene *s, extent moved, size_t column, size_t row) {
  if (moved == PART) return column * PIXEL - s->corner[0] < s->part[0] && row - s->corner[1] < s->part[1];
  return moved == WHOLE || row == 0;
}

static void check_result(const scene *s, const transfer *done) {
  cl_command_queue queue = s->host->queue;
  cl_mem target = s->objects[done->to];
  if (done->to >= IMAGE) {
    CHECK(clEnqueueReadImage(queue, target, CL_TRUE, ORIGIN, s->whole, 0, 0, s->pixels, NO_EVENTS));
  } else if (target) {
    CHECK(clEnqueueReadBuffer(queue, target, CL_TRUE, 0, s->bytes, s->pixels, NO_EVENTS));
  }
  for (size_t row = 0, i = 0; row < s->whole[1]; row++)
    for (size_t column = 0; column < s->whole[0]; column++, i++)
      if (s->pixels[i] != first_value(is_moved(s, done->moved, column, row) ? done->from : done->to, i))
        fail("%s left a wrong value in column %zu of row %zu", done->name, column, row);
}

typedef struct step {
  const scene *scene;
  const transfer *transfer;
} step;

static void transfer_and_wait(const void *context) {
  const step *step = context;
  CHECK(step->transfer->enqueue(step->scene, step->scene->host->queue));
  CHECK(clFinish(step->scene->host->queue));
}

static double measure_ms(const host *host, const transfer *chosen, size_t width, size_t height) {
  scene s = {.host = host,
             .whole = {width, height, 1},
             .bytes = width * height * PIXEL,
             .pitch = width * PIXEL,
             .corner = {(size_t)3 * PIXEL, 1, 0},
             .part = {width / 4 * 3 * PIXEL, height - 2, 1}};
  s.pixels = allocate(s.bytes);
  for (int where = PLACE_COUNT - 1; where >= HOST; where--)
    if (where == HOST || where == (int)chosen->from || where == (int)chosen->to) create_place(&s, where);
  const double ms = median_ms(transfer_and_wait, &(step){&s, chosen}, WARM_UP_MS, TIMED_MS);
  check_result(&s, chosen);
  for (int where = BUFFER; where < PLACE_COUNT; where++)
    if (s.objects[where]) CHECK(clReleaseMemObject(s.objects[where]));
  free(s.pixels);
  return ms;
}

static const transfer *transfer_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(transfers); i++)
    if (strcmp(transfers[i].name, name) == 0) return &transfers[i];
  fail("no transfer is called %s", name);
}

int main(int argc, char **argv) {
  (void)argv;
  if (argc > 1) {
    for (size_t i = 0; i < COUNT_OF(transfers); i++) puts(transfers[i].name);
    return 0;
  }
  const host host = open_host();
  for (char name[64], size[64]; read_line(name, sizeof name) && read_line(size, sizeof size);) {
    char *rest;
    const size_t width = strtoull(size, &rest, 10), height = strtoull(rest, NULL, 10);
    printf("{\"run_ms\": %.6f}\n", measure_ms(&host, transfer_named(name), width, height));
    fflush(stdout);
  }
  return 0;
}
