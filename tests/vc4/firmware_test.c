#include "src/devices/vc4/firmware/gpu.h"
#include "src/devices/vc4/firmware/uncached.h"
#include "tests/vc4/assembler.h"
#include "tests/vc4/bench.h"
#include "tests/vc4/stand_in.h"

enum { PI_1 = 0x100000e, PI_ZERO = 0x9000c1, PI_2 = 0xa01041, PI_3 = 0xa020d3, PI_4 = 0xc03111, PI_5 = 0xd04170 };

static stand_in firmware;
static pcl_vc4_gpu pi;
static pcl_text reason;

static bool open_board(uint32_t revision) {
  firmware = make_stand_in(revision);
  return pcl_vc4_open_gpu(&firmware.system, &pi, &reason);
}

static void check_reason(const char *part) {
  CHECK_CONTAINS(pcl_text_string(&reason), part);
  pcl_text_clear(&reason);
}

static void check_nothing_is_held(void) { CHECK(!firmware.users && !blocks_held(&firmware)); }

static pcl_vc4_block load(const char *source) {
  pcl_vc4_block block;
  CHECK(pcl_vc4_allocate_block(&pi, 1000, &block, &reason));
  assemble(source, block.data, 1000 / sizeof(uint64_t));
  return block;
}

TEST(programs_run_through_the_mailbox) {
  CHECK(open_board(PI_3));
  const pcl_vc4_block code =
      load(LOCK WRITE_ROW_0
           "add vpm, elem_num, unif|ldi vw_setup, 0x80904000|mov vw_addr, unif|nop; read vw_wait" UNLOCK OTHERS_TO_1
           "sacq -, 0|sacq -, 0|mov irq, 1" END "1:|srel -, 0" END);
  pcl_vc4_block data;
  CHECK(pcl_vc4_allocate_block(&pi, 5000, &data, &reason));
  uint32_t *words = data.data;
  pcl_vc4_program programs[3];
  for (uint32_t p = 0; p < 3; p++) {
    programs[p] = (pcl_vc4_program){data.bus_address + 12 * p, code.bus_address};
    memcpy(words + 3 * p, (uint32_t[]){16 * p, data.bus_address + 4096 + 64 * p, p}, 12);
  }
  CHECK_MESSAGE(pcl_vc4_run_programs(&pi, programs, 3, &reason), "%s", reason.data);
  for (int i = 0; i < 48; i++) CHECK_EQ(words[1024 + i], i);

  CHECK(!pcl_vc4_run_programs(&pi, programs, 0, &reason) && !pcl_vc4_run_programs(&pi, programs, 13, &reason));
  check_reason("1 to 12 programs");
  pcl_vc4_free_block(&pi, &code);
  pcl_vc4_free_block(&pi, &data);
  pcl_vc4_close_gpu(&pi);
  check_nothing_is_held();
}

TEST(the_chip_decides_whether_and_how_memory_is_taken) {
  const uint32_t boards[][2] = {{PI_1, 0x1c}, {PI_ZERO, 0x1c}, {PI_2, 0x14}, {PI_3, 0x14}, {PI_4, 0}, {PI_5, 0}};
  for (size_t i = 0; i < PCL_COUNT_OF(boards); i++) {
    CHECK_EQ(open_board(boards[i][0]), boards[i][1] != 0);
    CHECK_EQ(firmware.last_flags, boards[i][1]);
    if (boards[i][1]) continue;
    check_reason("has no VideoCore IV");
    check_nothing_is_held();
  }
}

TEST(the_firmware_gives_the_clock_and_the_memory) {
  CHECK(open_board(PI_3));
  CHECK_EQ(pi.clock_hz, 300000000);
  CHECK_EQ(pi.memory_bytes, STAND_IN_BLOCKS * STAND_IN_BLOCK_BYTES);
}

TEST(memory_may_come_from_linux) {
  firmware = make_stand_in(PI_3);
  use_linux_memory(&firmware);
  CHECK(pcl_vc4_open_gpu(&firmware.system, &pi, &reason));
  CHECK(pi.memory_bytes == firmware.system.allocatable_bytes && pi.records.handle == 0);
  pcl_vc4_block block;
  CHECK(!pcl_vc4_allocate_block(&pi, STAND_IN_BLOCK_BYTES + 1, &block, &reason));
  check_reason("cma in");
  pcl_vc4_close_gpu(&pi);
  check_nothing_is_held();
}

TEST(qpus_that_were_on_already_are_used_and_left_on) {
  firmware = make_stand_in(PI_3);
  firmware.users = 1;
  CHECK(pcl_vc4_open_gpu(&firmware.system, &pi, &reason));
  pcl_vc4_close_gpu(&pi);
  CHECK(firmware.users > 0 && !blocks_held(&firmware));
}

TEST(qpus_that_do_not_respond_are_declined) {
  firmware = make_stand_in(PI_3);
  firmware.users = 1;
  firmware.is_hung = true;
  CHECK(!pcl_vc4_open_gpu(&firmware.system, &pi, &reason));
  check_reason("cannot run a program");
}

TEST(a_request_that_is_passed_over_is_not_taken_for_a_reply) {
  firmware = make_stand_in(PI_3);
  firmware.unknown_tag = 0x3000c;
  CHECK(!pcl_vc4_open_gpu(&firmware.system, &pi, &reason));
  check_reason("cannot allocate GPU memory");
  check_nothing_is_held();
}

TEST(any_call_may_fail_without_a_leak) {
  CHECK(open_board(PI_3));
  for (int call = firmware.calls; call; call--) {
    firmware = make_stand_in(PI_3);
    firmware.failing_call = call;
    CHECK(!pcl_vc4_open_gpu(&firmware.system, &pi, &reason));
    check_reason("cannot ");
    check_nothing_is_held();
  }
}

TEST(too_much_memory_is_refused) {
  CHECK(open_board(PI_3));
  const size_t sizes[] = {STAND_IN_BLOCK_BYTES + 1, UINT32_MAX, SIZE_MAX};
  for (size_t i = 0; i < PCL_COUNT_OF(sizes); i++) {
    pcl_vc4_block block;
    CHECK(!pcl_vc4_allocate_block(&pi, sizes[i], &block, &reason));
    check_reason("gpu_mem");
  }
  CHECK_EQ(blocks_held(&firmware), 1);
}

TEST(the_qpus_are_restarted_after_a_launch_that_does_not_end) {
  for (int linux_gives_up = 0; linux_gives_up < 2; linux_gives_up++) {
    CHECK(open_board(PI_3));
    const pcl_vc4_block endless = load("sacq -, 0" END), brief = load("mov irq, 1" END);
    if (linux_gives_up) firmware.failing_call = firmware.calls + 1;
    CHECK(!pcl_vc4_run_programs(&pi, &(pcl_vc4_program){0, endless.bus_address}, 1, &reason));
    check_reason(linux_gives_up ? "timed out" : "did not end");
    CHECK(pcl_vc4_run_programs(&pi, &(pcl_vc4_program){0, brief.bus_address}, 1, &reason));
    pcl_vc4_free_block(&pi, &endless);
    pcl_vc4_free_block(&pi, &brief);
    pcl_vc4_close_gpu(&pi);
    check_nothing_is_held();
  }
}

TEST(memory_that_a_lost_launch_may_write_is_never_given_back) {
  CHECK(open_board(PI_3));
  firmware.users++;
  const pcl_vc4_block code = load("sacq -, 0" END);
  const pcl_vc4_program program = {0, code.bus_address};
  CHECK(!pcl_vc4_run_programs(&pi, &program, 1, &reason));
  check_reason("could not be restarted");
  CHECK(!pcl_vc4_run_programs(&pi, &program, 1, &reason));
  check_reason("may still be running");
  pcl_vc4_free_block(&pi, &code);
  pcl_vc4_close_gpu(&pi);
  CHECK(blocks_held(&firmware) == 2 && firmware.users == 1);
}

TEST(uncached_copies_take_any_alignment_and_size) {
  _Alignas(8) char source[48], gpu[48], back[48];
  for (size_t i = 0; i < sizeof source; i++) source[i] = (char)(i + 1);
  for (size_t n = 0; n < 8 * 8 * 32; n++) {
    const size_t in_gpu = n % 8, in_host = n / 8 % 8, size = n / 64;
    char expected[48] = {0};
    memset(gpu, 0, sizeof gpu);
    memset(back, 0, sizeof back);
    pcl_vc4_write_uncached(gpu + in_gpu, source + in_host, size);
    pcl_vc4_read_uncached(back + in_gpu, source + in_host, size);
    memcpy(expected + in_gpu, source + in_host, size);
    CHECK(!memcmp(gpu, expected, sizeof gpu) && !memcmp(back, expected, sizeof back));
  }
}
