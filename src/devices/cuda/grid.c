#include "src/devices/cuda/grid.h"

#include "src/base/printf_records.h"
#include "src/base/status.h"
#include "src/base/turn.h"
#include "src/devices/common/groups.h"
#include "src/devices/cuda/card.h"

enum { MAX_BLOCK_DEPTH = 64, LEAST_BLOCK_SIZE = 8 };

static const struct {
  uint32_t halvings, width;
} block_shapes[PCL_BLOCK_SHAPE_COUNT] = {{0, 32}, {1, 8}, {0, PCL_PTX_MAX_FREE_BLOCK}, {2, 16}};

typedef struct grid {
  uint64_t blocks[3];
  unsigned threads[3];
} grid;

static struct printing {
  pcl_turn turn;
  void *buffer;
} printing;

// Blocks are as large as still gives each multiprocessor two.
static uint64_t block_size_for(uint64_t threads) {
  uint64_t size = PCL_PTX_MAX_FREE_BLOCK;
  while (size > PCL_PTX_WARP_SIZE && threads < 2 * size * (uint64_t)pcl_card.multiprocessors) size /= 2;
  return size;
}

void pcl_choose_cuda_local_size(cl_device_id device, const pcl_kernel_info *kernel, pcl_launch_header *header) {
  (void)device;
  if (header->local_size[0]) return;
  for (int d = 0; d < 3; d++) header->local_size[d] = 1;
  if (kernel->observes_group)
    pcl_choose_dividing_groups(header->global_size, block_size_for(pcl_item_count(header)), header->local_size);
}

// The least power of two that covers `extent`, up to `limit`.
static unsigned covering(uint64_t extent, uint64_t limit) {
  unsigned size = 1;
  while (size < extent && size < limit) size *= 2;
  return size;
}

static grid plan_free_grid(pcl_cuda_choice choice, const pcl_launch_header *header) {
  const uint32_t *items = choice.variant->traits.items;
  const uint64_t extents[] = {pcl_divide_up(header->global_size[0], items[0]),
                              pcl_divide_up(header->global_size[1], items[1]), header->global_size[2]};
  const uint64_t size = pcl_max(
      block_size_for(extents[0] * extents[1] * extents[2]) >> block_shapes[choice.shape].halvings, LEAST_BLOCK_SIZE);
  const uint64_t rows = size / covering(extents[0], pcl_min(size, block_shapes[choice.shape].width));
  grid g = {.threads[1] = covering(extents[1], rows)};
  g.threads[2] = covering(extents[2], pcl_min(rows / g.threads[1], MAX_BLOCK_DEPTH));
  g.threads[0] = covering(extents[0], size / g.threads[1] / g.threads[2]);
  for (int d = 0; d < 3; d++) g.blocks[d] = pcl_divide_up(extents[d], g.threads[d]);
  return g;
}

static grid plan_grid(pcl_cuda_choice choice, const pcl_launch_header *header) {
  const pcl_ptx_traits *traits = &choice.variant->traits;
  if (!traits->groups) return plan_free_grid(choice, header);
  const uint64_t *local = header->local_size, *groups = header->group_count;
  return (grid){{groups[0] / traits->groups, groups[1], groups[2]},
                {(unsigned)(local[0] * local[1] * local[2] / traits->items[0] / traits->items[1]), 1, 1}};
}

bool pcl_is_repeated_shape(pcl_cuda_choice choice, const pcl_launch_header *header) {
  const grid own = plan_grid(choice, header);
  while (choice.shape-- > 0) {
    const grid earlier = plan_grid(choice, header);
    if (!memcmp(own.threads, earlier.threads, sizeof own.threads)) return true;
  }
  return false;
}

static uint32_t group_memory(const pcl_cuda_variant *variant, const pcl_launch *launch) {
  return (uint32_t)pcl_round_up(variant->traits.variables_size + launch->local_arguments_size, PCL_MAX_ALIGNMENT);
}

bool pcl_cuda_variant_serves(const pcl_cuda_variant *variant, const pcl_launch *launch) {
  const uint32_t groups = variant->traits.groups;
  return pcl_key_serves(&variant->key, launch) &&
         (groups < 2 || groups * group_memory(variant, launch) <= PCL_CUDA_LOCAL_MEMORY_SIZE);
}

static cl_int issue(pcl_cuda_choice choice, const pcl_launch *launch, cu_address printf_buffer, pcl_text *log) {
  cu_function function = choice.variant->function;
  pcl_ptx_extras extras = {.printf_buffer = printf_buffer, .group_memory = group_memory(choice.variant, launch)};
  const unsigned shared_size = choice.variant->traits.groups * extras.group_memory;
  // Padding can take a kernel that is within the device's limit past the card's default one.
  if (shared_size > PCL_CUDA_LOCAL_MEMORY_SIZE) {
    const int most = (int)pcl_max(shared_size, 64 << 10);
    PCL_TRY(PCL_CU(log, cuFuncSetAttribute, function, CU_MAX_DYNAMIC_SHARED_SIZE, most));
  }
  const grid g = plan_grid(choice, launch->block);
  cu_launch part = {.threads = {g.threads[0], g.threads[1], g.threads[2]},
                    .shared_size = shared_size,
                    .stream = pcl_card.stream,
                    .attributes = &(cu_launch_attribute){CU_PROGRAMMATIC_SERIALIZATION, {true}},
                    .attribute_count = choice.variant->traits.awaits_predecessor != 0};
  void *parameters[] = {launch->block, &extras};
  uint64_t *first = extras.first_block;
  for (first[2] = 0; first[2] < g.blocks[2]; first[2] += PCL_PTX_MAX_BLOCKS) {
    for (first[1] = 0; first[1] < g.blocks[1]; first[1] += PCL_PTX_MAX_BLOCKS) {
      for (first[0] = 0; first[0] < g.blocks[0]; first[0] += INT32_MAX) {
        for (int d = 0; d < 3; d++)
          part.blocks[d] = (unsigned)pcl_min(g.blocks[d] - first[d], d ? PCL_PTX_MAX_BLOCKS : INT32_MAX);
        PCL_TRY(PCL_CU(log, cuLaunchKernelEx, &part, function, parameters, NULL));
      }
    }
  }
  return CL_SUCCESS;
}

// There is one buffer, in the host's memory, so such launches take turns.
static cl_int run_and_print(pcl_cuda_choice choice, const pcl_launch *launch, pcl_text *log) {
  if (!printing.buffer) {
    PCL_TRY(PCL_CU(log, cuMemHostAlloc, &printing.buffer, PCL_PRINTF_BUFFER_SIZE, CU_HOST_MAPPED));
    memset(printing.buffer, 0, PCL_PRINTF_BUFFER_SIZE);
  }
  cu_address address = 0;
  PCL_TRY(PCL_CU(log, cuMemHostGetDevicePointer, &address, printing.buffer, 0));
  PCL_TRY(issue(choice, launch, address, log));
  const cl_int status = pcl_finish_card(log);
  pcl_print_records(printing.buffer);
  return status;
}

cl_int pcl_launch_on_card(pcl_cuda_choice choice, const pcl_launch *launch, pcl_text *log) {
  PCL_TRY(pcl_enter_card(log));
  const bool prints = choice.variant->traits.prints;
  if (prints) pcl_take_turn(&printing.turn);
  const cl_int status = prints ? run_and_print(choice, launch, log) : issue(choice, launch, 0, log);
  if (prints) pcl_end_turn(&printing.turn);
  pcl_leave_card();
  return status;
}

void pcl_close_cuda_printing(void) {
  pcl_free_pinned(printing.buffer);
  printing.buffer = NULL;
}
