#include "src/devices/cuda/clock.h"

#include "src/base/os.h"
#include "src/base/turn.h"
#include "src/devices/cuda/card.h"

// The driver gives only the time between two events, as a float. So that stays precise, the one whose time on the
// host's clock is known is renewed this often.
enum { ANCHOR_LIFE_NS = 100 * 1000 * 1000 };

static struct anchor {
  pcl_turn turn;
  cu_stream idle_stream;
  cu_event event;
  uint64_t time_ns;
} anchor;

static void *make_mark(void) {
  cu_event event = NULL;
  if (pcl_enter_card(NULL) != CL_SUCCESS) return NULL;
  if (pcl_card.cuEventCreate(&event, 0) == CU_SUCCESS) pcl_card.cuEventRecord(event, pcl_card.stream);
  pcl_leave_card();
  return event;
}

void pcl_drop_mark(void *mark) {
  if (!mark || pcl_enter_card(NULL) != CL_SUCCESS) return;
  pcl_card.cuEventDestroy(mark);
  pcl_leave_card();
}

bool pcl_time_between(void *start, void *end, float *out_ms) {
  if (!start || !end || pcl_enter_card(NULL) != CL_SUCCESS) return false;
  const bool is_known = pcl_card.cuEventElapsedTime(out_ms, start, end) == CU_SUCCESS;
  pcl_leave_card();
  return is_known;
}

static bool renew_anchor(void) {
  if (anchor.time_ns && pcl_now_ns() - anchor.time_ns < ANCHOR_LIFE_NS) return true;
  if (pcl_enter_card(NULL) != CL_SUCCESS) return false;
  const bool is_renewed =
      (anchor.idle_stream || pcl_card.cuStreamCreate(&anchor.idle_stream, CU_NON_BLOCKING) == CU_SUCCESS) &&
      (anchor.event || pcl_card.cuEventCreate(&anchor.event, 0) == CU_SUCCESS) &&
      pcl_card.cuEventRecord(anchor.event, anchor.idle_stream) == CU_SUCCESS &&
      pcl_card.cuEventSynchronize(anchor.event) == CU_SUCCESS;
  anchor.time_ns = is_renewed ? pcl_now_ns() : 0;
  pcl_leave_card();
  return is_renewed;
}

static uint64_t to_ns(float ms) { return (uint64_t)(int64_t)((double)ms * 1e6); }

static bool read_marks(void *start, void *end, uint64_t *out_start_ns, uint64_t *out_duration_ns) {
  float since_anchor = 0, duration = 0;
  pcl_take_turn(&anchor.turn);
  const bool is_known =
      pcl_time_between(start, end, &duration) && renew_anchor() && pcl_time_between(anchor.event, start, &since_anchor);
  *out_start_ns = anchor.time_ns + to_ns(since_anchor);
  pcl_end_turn(&anchor.turn);
  *out_duration_ns = to_ns(duration);
  pcl_drop_mark(start);
  pcl_drop_mark(end);
  return is_known;
}

void pcl_close_cuda_clock(void) {
  pcl_drop_mark(anchor.event);
  if (anchor.idle_stream) pcl_card.cuStreamDestroy(anchor.idle_stream);
  anchor = (struct anchor){0};
}

static void make_context(void) {
  if (pcl_enter_card(NULL) == CL_SUCCESS) pcl_leave_card();
}

const pcl_stream_ops pcl_cuda_stream_ops = {
    .get_ready = make_context, .make_mark = make_mark, .read_marks = read_marks};
