// The executor on a Raspberry Pi.
#include "src/base/os.h"
#include "src/devices/vc4/executor.h"

static pcl_vc4_linux system_files;
static pcl_vc4_gpu gpu;

static bool open_hardware(pcl_vc4_capacity *out, pcl_text *reason) {
  if (!pcl_vc4_open_linux("", &system_files, reason)) return false;
  if (!pcl_vc4_open_gpu(&system_files.system, &gpu, reason)) {
    pcl_vc4_close_linux(&system_files);
    return false;
  }
  *out = (pcl_vc4_capacity){gpu.memory_bytes, gpu.clock_hz / 1000000};
  return true;
}

static void close_hardware(void) {
  pcl_vc4_close_gpu(&gpu);
  pcl_vc4_close_linux(&system_files);
}

static bool allocate(size_t size, pcl_vc4_block *out, pcl_text *reason) {
  return pcl_vc4_allocate_block(&gpu, size, out, reason);
}

static void deallocate(const pcl_vc4_block *block) { pcl_vc4_free_block(&gpu, block); }

static void abandon(const pcl_vc4_block *block) { pcl_vc4_abandon_block(&gpu, block); }

static bool run(const pcl_vc4_program *programs, size_t count, uint64_t *out_ns, pcl_text *reason) {
  const uint64_t start = pcl_now_ns();
  const bool has_ended = pcl_vc4_run_programs(&gpu, programs, count, reason);
  *out_ns = pcl_now_ns() - start;
  return has_ended;
}

const pcl_vc4_executor pcl_vc4_hardware = {
    .name = "VideoCore IV",
    .is_hardware = true,
    .open = open_hardware,
    .close = close_hardware,
    .allocate = allocate,
    .deallocate = deallocate,
    .abandon = abandon,
    .run = run,
};
