#include "src/exec/transfer.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/pool.h"
#include "src/base/streaming.h"

enum {
  CHUNK_SIZE = 64 << 10,  // the unit that threads claim; every pattern divides it
  MIN_SHARED_SIZE = 8 * CHUNK_SIZE,
  STAMP_SIZE = 4096,
  MIN_STREAMED_SIZE = 24 << 20,  // little of this much would stay in the cache anyway
  MIN_STREAMED_ROW = 1024,
};

typedef struct job {
  pcl_range range;
  pcl_transfer transfer;
  const char *stamp;  // for a fill: the pattern, repeated
  bool stamp_is_one_byte;
  bool streams;
} job;

static char *locate(pcl_place place, size_t row, size_t slice) {
  return place.data + slice * place.slice_pitch + row * place.row_pitch;
}

static void copy_bytes(const job *move, char *to, const char *from, size_t size) {
  if (to == from) return;
  if (move->streams)
    pcl_stream_bytes(to, from, size);
  else
    memmove(to, from, size);
}

// The block stays in registers, so there are only stores.
static void repeat_block(char *restrict to, const char *restrict block, size_t size) {
  size_t done = 0;
  for (; size - done >= PCL_MAX_PATTERN_SIZE; done += PCL_MAX_PATTERN_SIZE)
    memcpy(to + done, block, PCL_MAX_PATTERN_SIZE);
  memcpy(to + done, block, size - done);
}

static void fill_bytes(const job *fill, char *to, size_t size) {
  if (fill->streams) {
    for (size_t done = 0; done < size; done += STAMP_SIZE)
      pcl_stream_bytes(to + done, fill->stamp, pcl_min(size - done, STAMP_SIZE));
  } else if (fill->stamp_is_one_byte) {
    memset(to, fill->stamp[0], size);
  } else {
    repeat_block(to, fill->stamp, size);
  }
}

// Moves the bytes [first, end) of the box, counted as if its rows were packed.
static void move_bytes(const job *move, size_t first, size_t end) {
  const pcl_transfer *transfer = &move->transfer;
  size_t column = 0, row = 0, slice = 0;
  if (first) {
    column = first % transfer->extent[0];
    row = first / transfer->extent[0] % transfer->extent[1];
    slice = first / transfer->extent[0] / transfer->extent[1];
  }
  for (size_t size; first < end; first += size, column = 0) {
    size = pcl_min(transfer->extent[0] - column, end - first);
    char *to = locate(transfer->to, row, slice) + column;
    if (move->stamp)
      fill_bytes(move, to, size);
    else
      copy_bytes(move, to, locate(transfer->from, row, slice) + column, size);
    if (++row < transfer->extent[1]) continue;
    row = 0;
    slice++;
  }
}

static void move_chunks(pcl_range *range) {
  const job *move = (const job *)range;
  for (uint64_t first, end; pcl_range_claim(range, &first, &end);)
    move_bytes(move, first * CHUNK_SIZE, pcl_min(end * CHUNK_SIZE, pcl_transfer_size(&move->transfer)));
  if (move->streams) pcl_end_streaming();
}

static bool is_packed(pcl_place place, const size_t extent[3]) {
  return (extent[1] == 1 || place.row_pitch == extent[0]) &&
         (extent[2] == 1 || place.slice_pitch == extent[0] * extent[1]);
}

static void run(job *move) {
  size_t *extent = move->transfer.extent;
  const size_t size = pcl_transfer_size(&move->transfer);
  if (is_packed(move->transfer.to, extent) && (move->stamp || is_packed(move->transfer.from, extent))) {
    extent[0] = size;
    extent[1] = extent[2] = 1;
  }
  if (size < MIN_SHARED_SIZE) {
    move_bytes(move, 0, size);
    return;
  }
  move->streams = size >= MIN_STREAMED_SIZE && extent[0] >= MIN_STREAMED_ROW;
  move->range.end = pcl_divide_up(size, CHUNK_SIZE);
  move->range.grain = 1;
  move->range.max_threads = UINT32_MAX;
  move->range.work = move_chunks;
  pcl_pool_share(&move->range);
}

void pcl_copy(const pcl_transfer *transfer) { run(&(job){.transfer = *transfer}); }

void pcl_fill(const pcl_transfer *transfer, const void *pattern, size_t pattern_size) {
  char stamp[STAMP_SIZE];
  memcpy(stamp, pattern, pattern_size);
  const bool is_one_byte = memcmp(stamp, stamp + 1, pattern_size - 1) == 0;
  for (size_t size = pattern_size; size < pcl_min(STAMP_SIZE, pcl_transfer_size(transfer)); size *= 2)
    memcpy(stamp + size, stamp, size);
  run(&(job){.transfer = *transfer, .stamp = stamp, .stamp_is_one_byte = is_one_byte});
}
