#include "src/base/vc4/setups.h"
#include "tests/vc4/bench.h"

// Rows 0 to 31 get the first 512 words.
#define LOAD_32_ROWS                                                                                        \
  "ldi vr_setup, 0x83001000|ldi vr_addr, 0x100000|nop; read vr_wait|ldi vr_setup, 0x83001100|ldi vr_addr, " \
  "0x100400|nop; read vr_wait|"
#define READ(setup) LOAD_32_ROWS "ldi vr_setup, " #setup "|mov r0, vpm"

static uint32_t word_at(int x, int y) { return 1000 + 16 * y + x; }
static uint32_t part_of(uint32_t word, int bytes, int index) {
  return word >> 8 * bytes * index & ((1U << 8 * bytes) - 1);
}

TEST(vpm_reads_run_along_rows_or_down_columns) {
  CHECK_LANES(READ(0x101a03), word_at(i, 3));
  CHECK_LANES(READ(0x101213), word_at(3, 16 + i));
  CHECK_LANES(READ(0x205a3e) "|mov r0, vpm", word_at(i, 3));
  CHECK_LANES(READ(0x101907), part_of(word_at(8 + i / 2, 3), 2, i % 2));
  CHECK_LANES(READ(0x101d06), word_at(i, 3));
  CHECK_LANES(READ(0x10180e), part_of(word_at(8 + i / 4, 3), 1, i % 4));
  CHECK_LANES(READ(0x101c0d), part_of(word_at(i, 3), 1, 1));
  CHECK_LANES(READ(0x10104d), part_of(word_at(3, 20 + i / 4), 1, i % 4));
}

TEST(vpm_writes_change_only_their_elements) {
  CHECK_LANES(LOAD_32_ROWS "ldi vw_setup, 0x2201|mov vpm, elem_num|mov vpm, 9|ldi vr_setup, 0x101a05|mov r0, vpm",
              i == 1   ? 5
              : i == 3 ? 9
                       : word_at(i, 5));
  CHECK_LANES(LOAD_ROW_0 "ldi vw_setup, 0x1c02|mov vpm, -1" READ_ROW_0 "mov r0, vpm", word_at(i, 0) | 0xff0000);
  CHECK_LANES(LOAD_ROW_0 "ldi vw_setup, 0x1901|mov vpm, 1" READ_ROW_0 "mov r0, vpm", i < 8 ? word_at(i, 0) : 0x10001);
}

static uint32_t store_setup(unsigned rows, unsigned elements, bool is_horizontal, unsigned x, unsigned y,
                            unsigned width) {
  return PCL_VC4_SETS_STORE | pcl_vc4_place(PCL_VC4_STORE_ROWS, rows) |
         pcl_vc4_place(PCL_VC4_STORE_ELEMENTS, elements) | pcl_vc4_place(PCL_VC4_STORE_IS_HORIZONTAL, is_horizontal) |
         pcl_vc4_place(PCL_VC4_STORE_X, x) | pcl_vc4_place(PCL_VC4_STORE_Y, y) |
         pcl_vc4_place(PCL_VC4_STORE_WIDTH, width);
}

enum { OUT = 1024 };  // a word past what was loaded

// Returns where word OUT is.
static const uint32_t *store(uint32_t setup, uint32_t stride, unsigned byte_offset) {
  run(LOAD_32_ROWS "ldi vw_setup, %u|ldi vw_setup, %u|ldi vw_addr, %u|nop; read vw_wait", setup,
      PCL_VC4_SETS_STORE_GAP | stride, DATA + 4 * OUT + byte_offset);
  return gpu.data + OUT;
}

TEST(dma_stores_rows_columns_and_blocks) {
  const uint32_t untouched = 1000 + OUT;
  const uint32_t *out = store(store_setup(3, 2, true, 5, 7, PCL_VC4_DMA_WORDS), 4, 0);
  for (int i = 0; i < 12; i++) CHECK_EQ(out[i], i % 3 == 2 || i > 8 ? untouched + i : word_at(5 + i % 3, 7 + i / 3));

  out = store(store_setup(16, 1, false, 0, 2, PCL_VC4_DMA_WORDS), 4, 0);
  for (int i = 0; i < 32; i++) CHECK_EQ(out[i], i % 2 ? untouched + i : word_at(i / 2, 2));

  out = store(store_setup(2, 16, false, 4, 16, PCL_VC4_DMA_WORDS), 0, 0);
  for (int i = 0; i < 32; i++) CHECK_EQ(out[i], word_at(4 + i / 16, 16 + i % 16));

  out = store(store_setup(128, 3, true, 0, 1, PCL_VC4_DMA_WORDS), pcl_vc4_place(PCL_VC4_STORE_IS_BLOCK, 1), 0);
  for (int i = 0; i < 384; i++) CHECK_EQ(out[i], word_at(i, 1));

  out = store(store_setup(2, 1, true, 0, 0, PCL_VC4_DMA_WORDS), 0x8000 - 4, 0);
  CHECK_EQ(out[0x2000], word_at(0, 1));
}

TEST(dma_stores_bytes_and_halves) {
  const uint32_t *out = store(store_setup(1, 1, true, 2, 0, PCL_VC4_DMA_BYTES + 1), 0, 3);
  CHECK_EQ(out[0], (1000 + OUT) | part_of(word_at(2, 0), 1, 1) << 24);
  CHECK_EQ(out[1], 1001 + OUT);
  out = store(store_setup(1, 2, true, 2, 0, PCL_VC4_DMA_HALVES + 1), 0, 0);
  CHECK_EQ(out[0], word_at(3, 0) << 16);
}

#define LOAD(setup, address) LOAD_32_ROWS "ldi vr_setup, " #setup "|ldi vr_addr, " #address "|nop; read vr_wait|"

TEST(dma_loads_rows_and_columns) {
  CHECK_LANES("ldi vr_setup, 0x9000000c|" LOAD(0x80232014, 0x101000) "ldi vr_setup, 0x101a05|mov r0, vpm",
              i == 4 || i == 5 ? 2030U + i - 4 : word_at(i, 5));
  CHECK_LANES("ldi vr_setup, 0x90003000|" LOAD(0x80021000, 0x100000) "ldi vr_setup, 0x101a01|mov r0, vpm", 4072 + i);
  CHECK_LANES(LOAD(0x84020803, 0x101000) "ldi vr_setup, 0x101213|mov r0, vpm", 2056 + i);
  CHECK_LANES(LOAD(0xe3124000, 0x101001) "ldi vr_setup, 0x101a01|mov r0, vpm",
              word_at(i, 1) | (i ? 0 : 2040 >> 8 << 16));
}

TEST(setups_must_be_present_and_understood) {
  static const char *const cases[][2] = {
      {"mov vpm, 0", "without a setup"},
      {"mov r0, vpm", "more from the VPM"},
      {READ_ROW_0 "mov r0, vpm|mov r0, vpm", "more from the VPM"},
      {READ_ROW_0 READ_ROW_0, "still has vectors"},
      {"ldi vw_setup, 0x1b00", "reserved size"},
      {"ldi vr_setup, 0x40000000", "reserved kind"},
      {"ldi vr_setup, 0x90004000", "wider than"},
      {"ldi vw_setup, 0xc0020000", "wider than"},
      {"ldi vw_addr, 0x100000", "setup is missing"},
      {"ldi vw_setup, 0x80904001|ldi vw_addr, 0x100000", "width is reserved"},
      {"ldi vw_setup, 0x8090c000|ldi vw_addr, 0x100000", "laned"},
      {"ldi vw_setup, 0x80910000|ldi vw_addr, 0x100000", "16 words down"},
      {"ldi vw_setup, 0xc0000000|ldi vw_setup, 0x81104008|ldi vw_addr, 0x100000", "last column"},
      {"ldi vw_setup, 0xc0000000|ldi vw_setup, 0x81010078|ldi vw_addr, 0x100000", "last column"},
      {"ldi vr_setup, 0x83011001|ldi vr_addr, 0x100000", "last column"},
      {"ldi vr_setup, 0xc3021000|ldi vr_addr, 0x100000", "not whole rows"},
  };
  for (size_t i = 0; i < PCL_COUNT_OF(cases); i++) expect_fault(PCL_VC4_FAULT_UNIT, cases[i][1], cases[i][0]);
  expect_fault(PCL_VC4_FAULT_RUBBISH_USED, "stride is missing", "ldi vw_setup, 0x81104000|ldi vw_addr, 0x100000");
  expect_fault(PCL_VC4_FAULT_RUBBISH_USED, "stride is missing", "ldi vr_setup, 0x80021000|ldi vr_addr, 0x100000");
}

TEST(one_wait_covers_several_transfers) {
  CHECK_LANES(START_LOADING_ROW_0 "ldi vr_addr, 0x100040|nop; read vr_wait" READ_ROW_0 "mov r0, vpm", word_at(i, 1));
}

TEST(a_transfer_must_be_waited_for) {
  static const char *const cases[][2] = {
      {START_LOADING_ROW_0 READ_ROW_0 "mov r0, vpm", "reads row 0, column 0 of the VPM, which a DMA load"},
      {START_LOADING_ROW_0 READ_ROW_0 "nop; read vr_wait|mov r0, vpm", "which a DMA load"},
      {START_LOADING_ROW_0 START_STORING_ROW_0, "which a DMA load"},
      {LOAD_ROW_0 START_STORING_ROW_0 WRITE_ROW_0 "mov vpm, 0", "writes row 0, column 0 of the VPM, which a DMA store"},
      {LOAD_ROW_0 START_STORING_ROW_0 "ldi vr_setup, 0x83011010|ldi vr_addr, 0x100000", "it loads 0x00100000"},
      {READ_ROW_0 WRITE_ROW_0 "mov vpm, 0|mov r0, vpm", "program 0 may still be writing"},
  };
  for (size_t i = 0; i < PCL_COUNT_OF(cases); i++) expect_fault(PCL_VC4_FAULT_RACE, cases[i][1], cases[i][0]);
  run(LOAD_ROW_0 START_STORING_ROW_0
      "ldi vr_setup, 0x83011010|ldi vr_addr, 0x100040|nop; read vr_wait|nop; read vw_wait");
}
