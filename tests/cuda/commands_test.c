// Commands that stay in flight, and the card's memory.
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/cuda/fixture.h"

static cl_mem counter;
static cl_kernel incrementer;

static void set_up_counter(cl_uint threads) {
  set_up_card(threads);
  counter = make_buffer(sizeof(int), &(int){-1});
  incrementer = make_incrementer(counter);
  launch(incrementer, 1);
  OK(clFinish(queue));
}

static cl_event increment_after(cl_command_queue on, cl_event other) {
  cl_event event;
  OK(clEnqueueTask(on, incrementer, other != NULL, other ? &other : NULL, &event));
  return event;
}

TEST(a_chain_of_commands_waits_for_the_card_once) {
  set_up_counter(4);
  const int waits = stand_in.waits, launches = stand_in.launches;
  cl_command_queue other = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_event event;
  OK(clEnqueueWriteBuffer(queue, counter, CL_FALSE, 0, sizeof(int), &(int){100}, 0, NULL, &event));
  for (int i = 0; i < 6; i++) event = increment_after(i % 3 ? queue : other, event);
  CHECK(stand_in.launches == launches + 6 && stand_in.waits == waits);
  CHECK_EQ(read_int(counter, 0), 106);
  CHECK_EQ(stand_in.waits, waits + 1);
  CHECK_EQ(status_of(event), CL_COMPLETE);
}

TEST(commands_behind_a_user_event_are_issued_together) {
  set_up_counter(0);
  cl_event gate = make_user_event();
  increment_after(queue, gate);
  for (int i = 0; i < 5; i++) launch(incrementer, 1);
  const int waits = stand_in.waits;
  CHECK_EQ(stand_in.launches, 1);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  CHECK_EQ(stand_in.waits, waits + 1);
  CHECK_EQ(read_int(counter, 0), 6);
}

static void CL_CALLBACK note_event(cl_event event, cl_int status, void *flag) {
  (void)event;
  *(atomic_int *)flag = status == CL_COMPLETE;
}

static void CL_CALLBACK note_destruction(cl_mem memory, void *flag) {
  (void)memory;
  *(atomic_int *)flag = true;
}

static void await_flag(atomic_int *flag) {
  while (!atomic_exchange(flag, false)) usleep(100);
}

static void check_landings(cl_uint threads) {
  set_up_counter(threads);
  atomic_int flag = false;
  await_status(increment_after(queue, NULL), CL_COMPLETE);
  OK(clSetEventCallback(increment_after(queue, NULL), CL_COMPLETE, note_event, &flag));
  await_flag(&flag);

  cl_command_queue unordered = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_event gate = make_user_event(), marker;
  increment_after(unordered, NULL);
  increment_after(unordered, gate);
  OK(clEnqueueMarkerWithWaitList(unordered, 0, NULL, &marker));
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clWaitForEvents(1, &marker));
  CHECK_EQ(read_int(counter, 0), 4);

  OK(clSetMemObjectDestructorCallback(counter, note_destruction, &flag));
  launch(incrementer, 1);
  OK(clReleaseKernel(incrementer));
  OK(clReleaseMemObject(counter));
  OK(clFlush(queue));
  await_flag(&flag);
}

TEST(commands_end_with_no_call_that_waits) { check_landings(4); }
TEST(commands_end_with_no_threads) { check_landings(0); }

TEST(the_card_and_the_cpu_share_a_buffer) {
  set_up_counter(4);
  cl_command_queue on_cpu = make_cpu_queue();
  cl_event event = NULL;
  for (int i = 0; i < 30; i++) event = increment_after(i % 3 ? queue : on_cpu, event);
  OK(clWaitForEvents(1, &event));
  CHECK_EQ(read_int(counter, 0), 30);
  CHECK_EQ(stand_in.uploaded, 11 * sizeof(int));
}

static void *launch_many(void *own_queue) {
  for (int i = 0; i < 700; i++) {
    cl_event event = increment_after(own_queue, NULL);
    if (i % 300 == 7) OK(clWaitForEvents(1, &event));
    if (i % 301 == 0) OK(clFlush(own_queue));
    OK(clReleaseEvent(event));
  }
  OK(clFinish(own_queue));
  return NULL;
}

TEST(threads_launch_at_once) {
  set_up_counter(4);
  pthread_t threads[4];
  for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, launch_many, i % 2 ? queue : make_queue(0));
  for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
  CHECK_EQ(read_int(counter, 0), 4 * 700);
}

static cu_result fault(card_launch *launch) {
  (void)launch;
  return 700;
}

TEST(a_fault_fails_its_event_and_the_cpu_carries_on) {
  set_up_counter(4);
  stand_in.run_kernel = fault;
  cl_event event = increment_after(queue, NULL), follower = increment_after(queue, event);
  CHECK_EQ(clWaitForEvents(1, &event), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  CHECK(status_of(event) == CL_OUT_OF_RESOURCES && status_of(follower) < 0);
  CHECK_EQ(clEnqueueReadBuffer(queue, counter, CL_TRUE, 0, sizeof(int), &(int){0}, 0, NULL, NULL), CL_OUT_OF_RESOURCES);
  CHECK_CONTAINS(cause, "CUDA error 700");
  queue = make_cpu_queue();
  counter = make_buffer(sizeof(int), NULL);
  launch(make_incrementer(counter), 1);
  CHECK_EQ(read_int(counter, 0), 1);
}

TEST(a_full_card_fails_only_the_launch) {
  set_up_counter(4);
  stand_in.free_memory = 0;
  SET_ARGUMENT(incrementer, 0, cl_mem, make_buffer(sizeof(int), NULL));
  cl_event event = increment_after(queue, NULL);
  SET_ARGUMENT(incrementer, 0, cl_mem, counter);
  launch(incrementer, 1);
  CHECK_EQ(read_int(counter, 0), 1);
  CHECK_EQ(status_of(event), CL_MEM_OBJECT_ALLOCATION_FAILURE);
}

TEST(profiling_gives_the_cards_times) {
  set_up_counter(4);
  cl_command_queue profiled = make_queue(CL_QUEUE_PROFILING_ENABLE);
  cl_event events[] = {increment_after(profiled, NULL), increment_after(profiled, NULL)};
  OK(clFinish(profiled));
  cl_ulong end = 0;
  for (int i = 0; i < 2; i++) {
    const cl_ulong start = QUERY(clGetEventProfilingInfo, events[i], CL_PROFILING_COMMAND_START, cl_ulong);
    CHECK(start >= end && start >= QUERY(clGetEventProfilingInfo, events[i], CL_PROFILING_COMMAND_QUEUED, cl_ulong));
    end = QUERY(clGetEventProfilingInfo, events[i], CL_PROFILING_COMMAND_END, cl_ulong);
    CHECK_EQ(end - start, 1000);
  }
}

TEST(fills_write_each_pattern_and_no_more) {
  set_up_card(0);
  enum { SIZE = 20 << 10 };
  static unsigned char expected[SIZE], found[SIZE], pattern[128];
  cl_mem buffer = make_buffer(SIZE, expected);
  for (size_t size = 1; size <= sizeof pattern; size *= 2) {
    for (size_t period = 1; period <= size; period *= 2) {
      for (size_t i = 0; i < size; i++) pattern[i] = (unsigned char)(size + i % period);
      const size_t lengths[] = {size, 3 * size, SIZE - 2 * size, SIZE - 3 * size};
      for (size_t n = 0; n < 4; n++) {
        const size_t offset = n == 3 ? 2 * size : size;
        OK(clEnqueueFillBuffer(queue, buffer, pattern, size, offset, lengths[n], 0, NULL, NULL));
        for (size_t i = 0; i < lengths[n]; i++) expected[offset + i] = pattern[i % size];
        read_buffer(buffer, SIZE, found);
        CHECK_MESSAGE(!memcmp(found, expected, SIZE), "%zu bytes of a pattern of %zu", lengths[n], size);
      }
    }
  }
}

TEST(boxes_are_copied_with_any_pitch) {
  set_up_card(0);
  enum { SIZE = 1 << 20 };
  static unsigned char from[24], found[SIZE];
  for (size_t i = 0; i < sizeof from; i++) from[i] = (unsigned char)(i + 1);
  const size_t pitches[][2] = {{4, 12}, {5, 15}, {5, 20}, {100000, 300000}}, origin[3] = {0};
  for (size_t n = 0; n < 4; n++) {
    cl_mem buffer = clCreateBuffer(context, 0, SIZE, NULL, NULL);
    OK(clEnqueueFillBuffer(queue, buffer, "", 1, 0, SIZE, 0, NULL, NULL));
    OK(clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, origin, origin, (size_t[]){4, 3, 2}, pitches[n][0],
                                pitches[n][1], 0, 0, from, 0, NULL, NULL));
    read_buffer(buffer, SIZE, found);
    for (size_t i = 0; i < sizeof from; i++)
      CHECK_EQ(found[i / 12 * pitches[n][1] + i / 4 % 3 * pitches[n][0] + i % 4], from[i]);
  }
  CHECK_EQ(stand_in.uploaded, 4 * sizeof from);
}

TEST(a_read_into_pinned_memory_ends_before_the_host_uses_it) {
  set_up_counter(0);
  enum { SIZE = 1 << 20 };
  cl_mem pinned = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, SIZE, NULL, NULL);
  CHECK_EQ(stand_in.pinned_ranges, 1);
  int *mapped = clEnqueueMapBuffer(queue, pinned, CL_TRUE, CL_MAP_WRITE, 0, SIZE, 0, NULL, NULL, NULL);
  cl_mem on_host = make_buffer(sizeof(int), &(int){77});
  launch(incrementer, 1);
  OK(clEnqueueReadBuffer(queue, counter, CL_FALSE, 0, sizeof(int), &mapped[0], 0, NULL, NULL));
  OK(clEnqueueReadBuffer(queue, counter, CL_FALSE, 0, sizeof(int), &mapped[1], 0, NULL, NULL));
  OK(clEnqueueReadBuffer(queue, on_host, CL_TRUE, 0, sizeof(int), &mapped[1], 0, NULL, NULL));
  CHECK(mapped[0] == 1 && mapped[1] == 77);
  OK(clEnqueueUnmapMemObject(queue, pinned, mapped, 0, NULL, NULL));
  OK(clFinish(queue));
  OK(clReleaseMemObject(pinned));
  CHECK_EQ(stand_in.pinned_ranges, 0);
}

TEST(long_copies_of_pageable_memory_arrive_whole) {
  set_up_card(4);
  enum { COUNT = (9 << 20) / sizeof(int) + 3 };
  static int sent[2][COUNT], found[COUNT];
  cl_mem buffers[2];
  for (int b = 0; b < 2; b++) {
    for (int i = 0; i < COUNT; i++) sent[b][i] = 2 * i + b;
    buffers[b] = clCreateBuffer(context, 0, sizeof found, NULL, NULL);
  }
  for (int b = 0; b < 2; b++)
    OK(clEnqueueWriteBuffer(queue, buffers[b], CL_FALSE, 0, sizeof found, sent[b], 0, NULL, NULL));
  for (int b = 0; b < 2; b++) {
    read_buffer(buffers[b], sizeof found, found);
    CHECK(!memcmp(found, sent[b], sizeof found));
  }
  CHECK_EQ(stand_in.pinned_ranges, 1);
}

TEST(a_buffer_that_is_copied_again_crosses_the_bus_once) {
  set_up_card(0);
  cl_mem from = make_buffer(sizeof(int), &(int){5}), to = make_buffer(sizeof(int), NULL);
  for (int i = 0; i < 3; i++) OK(clEnqueueCopyBuffer(queue, from, to, 0, 0, sizeof(int), 0, NULL, NULL));
  CHECK_EQ(read_int(to, 0), 5);
  CHECK_EQ(stand_in.uploaded, sizeof(int));
}
