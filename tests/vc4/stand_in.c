#include "tests/vc4/stand_in.h"

#include <errno.h>
#include <stdlib.h>

#include "tests/support/test.h"

#define ANSWERED 0x80000000U
#define FAILED 0x80000000U
enum { CLOCKS_PER_MILLISECOND = 250000 };

// A handle is its block's index plus 1.
static uint32_t physical_of(uint32_t handle) { return handle * STAND_IN_BLOCK_BYTES; }

static uint32_t allocate(stand_in *firmware, const uint32_t *request) {
  CHECK(request[0] && request[1] == 4096);
  firmware->last_flags = request[2];
  for (int i = 0; i < STAND_IN_BLOCKS && request[0] <= STAND_IN_BLOCK_BYTES; i++) {
    if (firmware->blocks[i].data) continue;
    firmware->blocks[i].data = calloc(1, firmware->blocks[i].size = request[0]);
    return i + 1;
  }
  return 0;
}

static uint32_t use_handle(stand_in *firmware, uint32_t tag, uint32_t handle) {
  CHECK(handle - 1 < STAND_IN_BLOCKS && firmware->blocks[handle - 1].data);
  __typeof__(&firmware->blocks[0]) block = &firmware->blocks[handle - 1];
  CHECK(block->is_locked == (tag == 0x3000e));
  block->is_locked = tag == 0x3000d;
  if (tag == 0x3000d) {
    CHECK(pcl_vc4_simulator_map(firmware->simulator, physical_of(handle), block->data, block->size, true));
    return 0xc0000000 | physical_of(handle);
  }
  if (tag == 0x3000e) {
    CHECK(pcl_vc4_simulator_unmap(firmware->simulator, physical_of(handle)));
  } else {
    free(block->data);
    block->data = NULL;
  }
  return 0;
}

static uint32_t execute(stand_in *firmware, const uint32_t *request) {
  const uint32_t index = pcl_vc4_physical(request[1]) / STAND_IN_BLOCK_BYTES - 1;
  CHECK(firmware->users && index < STAND_IN_BLOCKS && firmware->blocks[index].is_locked);
  CHECK(request[2] == 0 && request[3] > 0 && request[3] < 1000);
  firmware->launches++;
  if (firmware->is_hung) return FAILED;
  const char *records = (const char *)firmware->blocks[index].data + request[1] % STAND_IN_BLOCK_BYTES;
  const pcl_vc4_launch launch = {(const pcl_vc4_program *)records, request[0], request[3] * CLOCKS_PER_MILLISECOND, 0};
  pcl_vc4_outcome outcome;
  const pcl_vc4_fault fault = pcl_vc4_simulate(firmware->simulator, &launch, &outcome);
  firmware->is_hung = fault == PCL_VC4_FAULT_TIMEOUT || fault == PCL_VC4_FAULT_DEADLOCK;
  if (firmware->is_hung) return FAILED;
  CHECK_MESSAGE(!fault, "%s", outcome.message);
  return outcome.interrupts ? 0 : FAILED;
}

static uint32_t answer(stand_in *firmware, uint32_t tag, const uint32_t *request, uint32_t bytes) {
  CHECK_EQ(bytes, tag == 0x10002 || tag == 0x10006 ? 0 : tag == 0x3000c ? 12 : tag == 0x30011 ? 16 : 4);
  switch (tag) {
    case 0x10002: return firmware->revision;
    case 0x10006: return STAND_IN_BLOCKS * STAND_IN_BLOCK_BYTES;
    case 0x30004: return request[0] == 5 ? 300000000 : 0;
    case 0x3000c: return allocate(firmware, request);
    case 0x3000d:
    case 0x3000e:
    case 0x3000f: return use_handle(firmware, tag, request[0]);
    case 0x30011: return execute(firmware, request);
    case 0x30012:
      CHECK(request[0] || firmware->users);
      firmware->users += request[0] ? 1 : -1;
      firmware->is_hung &= firmware->users > 0;
      return firmware->users == (int)request[0] ? 0 : FAILED;
    default: FAIL("the tag %x", tag);
  }
}

static int send_message(pcl_vc4_system *system, uint32_t *message) {
  stand_in *firmware = (stand_in *)system;
  if (++firmware->calls == firmware->failing_call) return ETIMEDOUT;
  CHECK(message[0] == 24 + message[3] && message[1] == 0 && message[message[0] / 4 - 1] == 0);
  CHECK(message[3] >= 4 && message[3] >= message[4]);
  message[1] = ANSWERED;
  if (message[2] == firmware->unknown_tag) return 0;
  const uint32_t words = message[2] == 0x10006 || message[2] == 0x30004 ? 2 : 1;
  CHECK(message[3] >= 4 * words);
  message[4 + words] = answer(firmware, message[2], &message[5], message[4]);
  message[4] = ANSWERED | 4 * words;
  return 0;
}

static int map(pcl_vc4_system *system, uint32_t physical, size_t size, void **data) {
  stand_in *firmware = (stand_in *)system;
  if (++firmware->calls == firmware->failing_call) return EPERM;
  const uint32_t index = physical / STAND_IN_BLOCK_BYTES - 1;
  CHECK(index < STAND_IN_BLOCKS && physical == physical_of(index + 1));
  CHECK(firmware->blocks[index].is_locked && size == firmware->blocks[index].size && size % 4096 == 0);
  firmware->blocks[index].is_mapped = true;
  *data = firmware->blocks[index].data;
  return 0;
}

static void unmap(pcl_vc4_system *system, void *data, size_t size) {
  stand_in *firmware = (stand_in *)system;
  for (int i = 0; i < STAND_IN_BLOCKS; i++) {
    if (firmware->blocks[i].data != data) continue;
    CHECK(firmware->blocks[i].is_mapped && size == firmware->blocks[i].size);
    firmware->blocks[i].is_mapped = false;
    if (firmware->blocks[i].is_from_linux) {
      use_handle(firmware, 0x3000e, i + 1);
      use_handle(firmware, 0x3000f, i + 1);
    }
    return;
  }
  FAIL("unmapping what is not mapped");
}

static int allocate_from_linux(pcl_vc4_system *system, size_t size, void **data, uint32_t *bus_address) {
  stand_in *firmware = (stand_in *)system;
  const uint32_t handle = allocate(firmware, (uint32_t[]){size, 4096, 0});
  if (!handle) return ENOMEM;
  *bus_address = use_handle(firmware, 0x3000d, handle);
  firmware->blocks[handle - 1].is_from_linux = firmware->blocks[handle - 1].is_mapped = true;
  *data = firmware->blocks[handle - 1].data;
  return 0;
}

void use_linux_memory(stand_in *firmware) {
  firmware->system.allocate = allocate_from_linux;
  firmware->system.allocatable_bytes = STAND_IN_BLOCKS * STAND_IN_BLOCK_BYTES / 2;
}

stand_in make_stand_in(uint32_t revision) {
  return (stand_in){
      .system = {send_message, map, unmap}, .revision = revision, .simulator = pcl_vc4_simulator_create()};
}

int blocks_held(const stand_in *firmware) {
  int count = 0;
  for (int i = 0; i < STAND_IN_BLOCKS; i++) count += firmware->blocks[i].data != NULL;
  return count;
}
