#include "tests/cuda/stand_in.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) \
  ((condition) ? (void)0 : ((void)fprintf(stderr, "the driver's %s needs %s\n", __func__, #condition), abort()))

enum { MAX_DEPTH = 8, MAX_RANGES = 256, DEFAULT_LAUNCH_NS = 1000, MAX_PITCH = 1 << 16 };

struct stand_in stand_in = {.capability_major = 9, .free_memory = (size_t)8 << 30};

struct cu_event_object {
  bool is_pending;
  unsigned long long time_ns;
};

typedef struct range {
  char *start;
  size_t size;
  bool is_on_card;  // or else it is pinned
} range;

typedef struct work {
  char *to;
  const char *from;  // NULL to repeat `word`
  size_t size;
  unsigned word;
  void *owned;
  cu_event event;
  card_launch launch;
  struct work *next;
} work;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static range ranges[MAX_RANGES];
static work *first, *last;
static unsigned long long clock_ns;
static _Atomic cu_result fault;
static char primary;
static _Thread_local cu_context contexts[MAX_DEPTH];
static _Thread_local int depth;

cu_context current_context(void) { return depth ? contexts[depth - 1] : NULL; }

#define IN_CONTEXT() REQUIRE(current_context() == (cu_context) & primary)

static void *make_object(size_t size) {
  stand_in.live_objects++;
  return calloc(1, size);
}

static cu_result destroy_object(void *object) {
  stand_in.live_objects--;
  free(object);
  return CU_SUCCESS;
}

static void perform(work *w) {
  if (w->event) *w->event = (struct cu_event_object){.time_ns = clock_ns};
  if (fault) return;
  if (w->from) memcpy(w->to, w->from, w->size);
  for (size_t i = 0; !w->from && i < w->size; i++) w->to[i] = (char)(w->word >> 8 * (i % 4));
  if (w->launch.ptx && stand_in.run_kernel) fault = stand_in.run_kernel(&w->launch);
  clock_ns += w->launch.duration_ns;
}

static cu_result drain(void) {
  pthread_mutex_lock(&mutex);
  for (work *w; (w = first); free(w->owned), free(w)) {
    first = w->next;
    perform(w);
  }
  pthread_mutex_unlock(&mutex);
  return fault;
}

static cu_result issue(work w) {
  IN_CONTEXT();
  work *copy = memcpy(malloc(sizeof w), &w, sizeof w);
  pthread_mutex_lock(&mutex);
  *(first ? &last->next : &first) = copy;
  last = copy;
  pthread_mutex_unlock(&mutex);
  return fault;
}

static bool is_within(const void *start, size_t size, bool is_on_card) {
  bool is_found = false;
  pthread_mutex_lock(&mutex);
  for (const range *r = ranges; r < ranges + MAX_RANGES; r++) {
    const size_t offset = (uintptr_t)start - (uintptr_t)r->start;
    is_found |= r->is_on_card == is_on_card && offset < r->size && size <= r->size - offset;
  }
  pthread_mutex_unlock(&mutex);
  return is_found;
}

// Puts `with` in the place of the range that starts at `start`, and returns that one's size.
static size_t replace_range(const void *start, range with) {
  IN_CONTEXT();
  pthread_mutex_lock(&mutex);
  range *r = ranges;
  for (; r->start != start; r++) REQUIRE(r + 1 < ranges + MAX_RANGES);
  const size_t size = r->size;
  *r = with;
  pthread_mutex_unlock(&mutex);
  return size;
}

static char *on_card(cu_address address, size_t size) {
  REQUIRE(is_within((char *)address, size, true));
  return (char *)address;
}

// NOLINTBEGIN(readability-non-const-parameter,misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

cu_result cuInit(unsigned flags) {
  stand_in.inits++;
  return stand_in.init_result;
}

#define ANSWER(place, value) (*(place) = (value), CU_SUCCESS)
cu_result cuDriverGetVersion(int *version) { return ANSWER(version, 12040); }
cu_result cuGetErrorString(cu_result error, const char **text) { return ANSWER(text, "the stand-in's error"); }
cu_result cuDeviceGet(int *device, int ordinal) { return ANSWER(device, ordinal); }
cu_result cuDeviceGetName(char *name, int capacity, int device) { return snprintf(name, capacity, "Stand-in") < 0; }
cu_result cuDeviceTotalMem_v2(size_t *size, int device) { return ANSWER(size, (size_t)8 << 30); }

cu_result cuDeviceGetAttribute(int *value, int attribute, int device) {
  if (attribute == CU_CAPABILITY_MAJOR) return ANSWER(value, stand_in.capability_major);
  return ANSWER(value, attribute == CU_CAPABILITY_MINOR ? 0 : attribute == CU_MULTIPROCESSOR_COUNT ? 100 : 1 << 20);
}

cu_result cuDevicePrimaryCtxRetain(cu_context *context, int device) {
  stand_in.live_objects++;
  return ANSWER(context, (cu_context)&primary);
}

cu_result cuDevicePrimaryCtxRelease_v2(int device) { return destroy_object(NULL); }

cu_result cuCtxPushCurrent_v2(cu_context context) {
  REQUIRE(depth < MAX_DEPTH);
  return ANSWER(&contexts[depth++], context);
}

cu_result cuCtxPopCurrent_v2(cu_context *context) {
  REQUIRE(depth > 0);
  return ANSWER(context, contexts[--depth]);
}

cu_result cuStreamCreate(cu_stream *stream, unsigned flags) {
  IN_CONTEXT();
  REQUIRE(flags == CU_NON_BLOCKING);
  return ANSWER(stream, make_object(1));
}

cu_result cuStreamDestroy_v2(cu_stream stream) { return destroy_object(stream); }

cu_result cuStreamSynchronize(cu_stream stream) {
  stand_in.waits++;
  return drain();
}

cu_result cuEventCreate(cu_event *event, unsigned flags) {
  IN_CONTEXT();
  return ANSWER(event, make_object(sizeof **event));
}

cu_result cuEventDestroy_v2(cu_event event) {
  drain();
  return destroy_object(event);
}

cu_result cuEventRecord(cu_event event, cu_stream stream) {
  event->is_pending = true;
  return issue((work){.event = event});
}

cu_result cuEventSynchronize(cu_event event) { return drain(); }

cu_result cuEventElapsedTime(float *milliseconds, cu_event start, cu_event end) {
  pthread_mutex_lock(&mutex);
  const bool is_pending = start->is_pending || end->is_pending;
  *milliseconds = (float)(long long)(end->time_ns - start->time_ns) / 1e6f;
  pthread_mutex_unlock(&mutex);
  return is_pending ? CU_NOT_READY : fault;
}

cu_result cuMemAlloc_v2(cu_address *address, size_t size) {
  if (size > stand_in.free_memory) return CU_OUT_OF_MEMORY;
  char *data = aligned_alloc(256, (size + 255) / 256 * 256);
  replace_range(NULL, (range){data, size, true});
  stand_in.live_objects++;
  return ANSWER(address, (cu_address)data);
}

// The driver need not wait for work that uses the memory, so this does not.
cu_result cuMemFree_v2(cu_address address) {
  replace_range((void *)address, (range){0});
  return destroy_object((void *)address);
}

cu_result cuMemHostAlloc(void **data, size_t size, unsigned flags) {
  *data = make_object(size);
  return cuMemHostRegister_v2(*data, size, flags);
}

cu_result cuMemFreeHost(void *data) {
  cuMemHostUnregister(data);
  return destroy_object(data);
}

cu_result cuMemHostGetDevicePointer_v2(cu_address *address, void *data, unsigned flags) {
  return is_within(data, 1, false) ? ANSWER(address, (cu_address)data) : CU_INVALID_VALUE;
}

cu_result cuMemHostRegister_v2(void *data, size_t size, unsigned flags) {
  stand_in.pinned_ranges++;
  replace_range(NULL, (range){data, size, false});
  return CU_SUCCESS;
}

cu_result cuMemHostUnregister(void *data) {
  stand_in.pinned_ranges--;
  replace_range(data, (range){0});
  return CU_SUCCESS;
}

// Pageable memory is read or written within the call, and pinned memory when its turn comes.
cu_result cuMemcpyHtoDAsync_v2(cu_address to, const void *from, size_t size, cu_stream stream) {
  stand_in.uploaded += size;
  void *staged = is_within(from, size, false) ? NULL : memcpy(malloc(size), from, size);
  return issue((work){on_card(to, size), staged ? staged : from, size, .owned = staged});
}

cu_result cuMemcpyDtoHAsync_v2(void *to, cu_address from, size_t size, cu_stream stream) {
  stand_in.downloaded += size;
  const cu_result result = issue((work){to, on_card(from, size), .size = size});
  return is_within(to, size, false) ? result : drain();
}

cu_result cuMemcpyDtoDAsync_v2(cu_address to, cu_address from, size_t size, cu_stream stream) {
  REQUIRE(to + size <= from || from + size <= to);
  return issue((work){on_card(to, size), on_card(from, size), .size = size});
}

cu_result cuMemcpy2DAsync_v2(const cu_rows_copy *copy, cu_stream stream) {
  const cu_rows *to = &copy->to, *from = &copy->from;
  REQUIRE(to->pitch >= copy->width && from->pitch >= copy->width);
  if (to->pitch > MAX_PITCH || from->pitch > MAX_PITCH) return CU_INVALID_VALUE;
  for (size_t y = 0; y < copy->height; y++) {
    const size_t to_at = y * to->pitch, from_at = y * from->pitch;
    if (to->memory_type == CU_IN_HOST) {
      cuMemcpyDtoHAsync_v2((char *)to->host + to_at, from->device + from_at, copy->width, stream);
    } else if (from->memory_type == CU_IN_HOST) {
      cuMemcpyHtoDAsync_v2(to->device + to_at, (char *)from->host + from_at, copy->width, stream);
    } else {
      cuMemcpyDtoDAsync_v2(to->device + to_at, from->device + from_at, copy->width, stream);
    }
  }
  return fault;
}

cu_result cuMemsetD8Async(cu_address to, unsigned char value, size_t count, cu_stream stream) {
  return issue((work){on_card(to, count), .size = count, .word = value * 0x01010101U});
}

cu_result cuMemsetD32Async(cu_address to, unsigned value, size_t count, cu_stream stream) {
  REQUIRE(to % 4 == 0);
  return issue((work){on_card(to, 4 * count), .size = 4 * count, .word = value});
}

// A link holds its PTX, and an image, a module and a function are all just that text.

cu_result cuLinkCreate_v2(unsigned option_count, int *options, void **values, cu_link *link) {
  IN_CONTEXT();
  return ANSWER(link, make_object(sizeof(char *)));
}

cu_result cuLinkAddData_v2(cu_link link, int type, void *data, size_t size, const char *name, unsigned option_count,
                           int *options, void **values) {
  REQUIRE(type == CU_INPUT_PTX && strnlen(data, size) == size - 1);
  stand_in.compiles++;
  if (stand_in.see_ptx) stand_in.see_ptx(data);
  return ANSWER((char **)link, strdup(data));
}

cu_result cuLinkComplete(cu_link link, void **image, size_t *size) {
  *image = *(char **)link;
  return ANSWER(size, strlen(*image) + 1);
}

cu_result cuLinkDestroy(cu_link link) {
  free(*(char **)link);
  return destroy_object(link);
}

cu_result cuModuleLoadData(cu_module *module, const void *image) {
  IN_CONTEXT();
  return ANSWER(module, memcpy(make_object(strlen(image) + 1), image, strlen(image)));
}

cu_result cuModuleUnload(cu_module module) {
  IN_CONTEXT();
  return destroy_object(module);
}

cu_result cuModuleGetFunction(cu_function *function, cu_module module, const char *name) {
  REQUIRE(strstr((char *)module, name));
  return ANSWER(function, (cu_function)module);
}

cu_result cuFuncSetAttribute(cu_function function, int attribute, int value) { return CU_SUCCESS; }

static size_t number_after(const char *text, const char *start) {
  REQUIRE(strstr(text, start));
  return strtoul(strstr(text, start) + strlen(start), NULL, 10);
}

cu_result cuLaunchKernelEx(const cu_launch *launch, cu_function function, void **parameters, void **extra) {
  const char *ptx = (const char *)function;
  const unsigned *blocks = launch->blocks, *threads = launch->threads;
  REQUIRE(launch->stream && blocks[0] - 1 < INT32_MAX && blocks[1] - 1 < 65535 && blocks[2] - 1 < 65535);
  REQUIRE(threads[2] <= 64 && (size_t)threads[0] * threads[1] * threads[2] - 1 < number_after(ptx, ".maxntid "));
  REQUIRE(number_after(ptx, "_param_1[") == sizeof(pcl_ptx_extras) && launch->shared_size <= 64 << 10);
  REQUIRE(!launch->attribute_count || (strstr(ptx, "griddepcontrol.wait") && !strstr(ptx, ".nc.")));
  const size_t block_size = number_after(ptx, "_param_0[");
  void *block = memcpy(malloc(block_size), parameters[0], block_size);
  stand_in.launches++;
  return issue((work){.owned = block,
                      .launch = {ptx,
                                 {blocks[0], blocks[1], blocks[2]},
                                 {threads[0], threads[1], threads[2]},
                                 launch->shared_size,
                                 block,
                                 *(pcl_ptx_extras *)parameters[1],
                                 DEFAULT_LAUNCH_NS}});
}
// NOLINTEND(readability-non-const-parameter,misc-unused-parameters)
