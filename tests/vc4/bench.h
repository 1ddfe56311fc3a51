// A simulator with memory, to run programs that are written as text.
#ifndef PCL_TESTS_VC4_BENCH_H_
#define PCL_TESTS_VC4_BENCH_H_

#include "src/base/arithmetic.h"
#include "src/devices/vc4/simulator/simulator.h"
#include "tests/support/test.h"

// Where things are. Word i of `data` starts as 1000 + i. Program p's uniforms are p, 100 + p, 200 + p and so on.
enum { CODE = 0x10000, UNIFORMS = 0x20000, DATA = 0x100000, DATA_WORDS = 1 << 15 };

// Pieces of programs.
#define NOP2 "|nop|nop|"
#define NOP3 "|nop|nop|nop|"
#define END "|nop; thrend" NOP2
#define LANE_ADDRESSES "|shl r0, elem_num, 2|ldi r1, 0x100000|add r0, r0, r1|"  // of the first 16 words, in r0
#define WRITE_ROW_0 "|ldi vw_setup, 0x1a00|"
#define READ_ROW_0 "|ldi vr_setup, 0x101a00|"
#define START_STORING_ROW_0 "|ldi vw_setup, 0x80904000|ldi vw_addr, 0x100000|"  // to the first 16 words
#define START_LOADING_ROW_0 "|ldi vr_setup, 0x83011000|ldi vr_addr, 0x100000|"
#define STORE_ROW_0 START_STORING_ROW_0 "nop; read vw_wait|"
#define LOAD_ROW_0 START_LOADING_ROW_0 "nop; read vr_wait|"
#define STORE_R0 WRITE_ROW_0 "mov vpm, r0" STORE_ROW_0
#define LOCK "|nop; read mutex|"
#define UNLOCK "|mov mutex, 0|"
// Program 0 goes on, and the others continue at label 1.
#define OTHERS_TO_1 "|mov.setf -, unif|brr.allnz -, @1" NOP3

typedef struct bench {
  pcl_vc4_simulator *simulator;
  uint64_t code[2048];
  uint32_t uniforms[12][16];
  uint32_t data[DATA_WORDS];
  unsigned program_count, tolerated;  // for the next run. 0 programs means 1
  uint32_t clock_limit;
  bool keeps_data;
  pcl_vc4_outcome outcome;
} bench;

extern bench gpu;

// Runs what is already in `gpu.code`.
pcl_vc4_fault run_code(void);
pcl_vc4_fault try_program(const char *source);
// Takes printf's arguments, adds END, and fails the test at any fault. Returns the clocks.
uint64_t run(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Adds END, and fails the test unless the program meets that fault with that in its message.
void expect_fault(pcl_vc4_fault fault, const char *message, const char *source);

// Runs the program, and compares lane `i` of r0 with a formula.
#define CHECK_LANES(source, formula)                                         \
  do {                                                                       \
    run("%s" STORE_R0, source);                                              \
    for (int i = 0; i < 16; i++) CHECK_EQ(gpu.data[i], (uint32_t)(formula)); \
  } while (0)

uint64_t random_word(void);

#endif  // PCL_TESTS_VC4_BENCH_H_
