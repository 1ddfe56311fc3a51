#include "src/devices/cuda/staging.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/pool.h"
#include "src/base/status.h"
#include "src/base/turn.h"

enum { PIECE_SIZE = 4 << 20, SHARE_SIZE = 256 << 10, MAX_THREADS = 8 };

// The bus moves one piece while the threads copy the other.
static struct staging {
  pcl_turn turn;
  void *pieces;
} staging;

typedef struct shared_copy {
  pcl_range range;
  char *to;
  const char *from;
} shared_copy;

static void copy_shares(pcl_range *range) {
  const shared_copy *copy = (const shared_copy *)range;
  for (uint64_t first, end; pcl_range_claim(range, &first, &end);)
    memcpy(copy->to + first, copy->from + first, end - first);
}

static void copy_on_threads(void *to, const void *from, size_t size) {
  shared_copy copy = {{.end = size, .grain = SHARE_SIZE, .max_threads = MAX_THREADS, .work = copy_shares}, to, from};
  pcl_pool_share(&copy.range);
}

// Only pinned memory has an address on the card.
bool pcl_is_worth_staging(void *host, size_t size) {
  return size / 2 >= PIECE_SIZE && pcl_pool_worker_count() > 1 &&
         pcl_card.cuMemHostGetDevicePointer(&(cu_address){0}, host, 0) != CU_SUCCESS;
}

static char *piece_for(size_t offset) { return (char *)staging.pieces + offset / PIECE_SIZE % 2 * PIECE_SIZE; }

// An earlier upload may still be reading a piece.
static cl_int claim_pieces(pcl_text *log) {
  if (!staging.pieces) PCL_TRY(PCL_CU(log, cuMemHostAlloc, &staging.pieces, 2 * (size_t)PIECE_SIZE, 0));
  return pcl_finish_card(log);
}

static cl_int upload(cu_address to, const char *from, size_t size, pcl_text *log) {
  PCL_TRY(claim_pieces(log));
  for (size_t at = 0; at < size; at += PIECE_SIZE) {
    const size_t length = pcl_min(size - at, PIECE_SIZE);
    copy_on_threads(piece_for(at), from + at, length);
    PCL_TRY(pcl_finish_card(log));
    PCL_TRY(PCL_CU(log, cuMemcpyHtoDAsync, to + at, piece_for(at), length, pcl_card.stream));
  }
  return CL_SUCCESS;
}

static cl_int download(char *to, cu_address from, size_t size, pcl_text *log) {
  PCL_TRY(claim_pieces(log));
  for (size_t at = 0; at < size + PIECE_SIZE; at += PIECE_SIZE) {
    if (at < size)
      PCL_TRY(
          PCL_CU(log, cuMemcpyDtoHAsync, piece_for(at), from + at, pcl_min(size - at, PIECE_SIZE), pcl_card.stream));
    const size_t last = at - PIECE_SIZE;
    if (at) copy_on_threads(to + last, piece_for(last), pcl_min(size - last, PIECE_SIZE));
    PCL_TRY(pcl_finish_card(log));
  }
  return CL_SUCCESS;
}

cl_int pcl_upload_staged(cu_address to, const char *from, size_t size, pcl_text *log) {
  pcl_take_turn(&staging.turn);
  const cl_int status = upload(to, from, size, log);
  pcl_end_turn(&staging.turn);
  return status;
}

cl_int pcl_download_staged(char *to, cu_address from, size_t size, pcl_text *log) {
  pcl_take_turn(&staging.turn);
  const cl_int status = download(to, from, size, log);
  pcl_end_turn(&staging.turn);
  return status;
}

void pcl_close_cuda_staging(void) {
  pcl_free_pinned(staging.pieces);
  staging.pieces = NULL;
}
