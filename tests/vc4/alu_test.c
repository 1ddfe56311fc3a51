#include "tests/vc4/bench.h"

enum { Z = 1, N = 2, C = 4 };
#define FLAGS_TO_R0 "|mov r0, 0|or.ifz r0, r0, 1|or.ifn r0, r0, 2|or.ifc r0, r0, 4|"

typedef struct row {
  const char *instruction;
  uint32_t a, b, result, flags;
} row;

static uint32_t result_of(const char *instruction, uint32_t a, uint32_t b, const char *then) {
  run("ldi r1, %u; ldi ra1, %u|ldi r2, %u|ldi ra0, 0x11223344|%s|nop|%s" STORE_R0, a, a, b, instruction, then);
  return gpu.data[15];
}

static void check_results(const row *rows, size_t count) {
  for (const row *r = rows; r < rows + count; r++) {
    const uint32_t result = result_of(r->instruction, r->a, r->b, "mov r0, ra0");
    CHECK_MESSAGE(result == r->result, "%s of %x and %x is %x, not %x", r->instruction, r->a, r->b, result, r->result);
    if (!strstr(r->instruction, "setf")) continue;
    const uint32_t flags = result_of(r->instruction, r->a, r->b, FLAGS_TO_R0);
    CHECK_MESSAGE(flags == r->flags, "%s of %x and %x has flags %x, not %x", r->instruction, r->a, r->b, flags,
                  r->flags);
  }
}

#define ADD(name) name ".setf ra0, r1, r2"
#define UNARY(name) name ".setf ra0, r1"
#define MUL(name) "nop; " name " ra0, r1, r2"

TEST(integer_operations_and_their_flags) {
  static const row rows[] = {
      {ADD("add"), 0xfffffffe, 2, 0, Z | C},
      {ADD("add"), 0x7ffffffe, 2, 0x80000000, N},
      {ADD("sub"), 2, 3, 0xffffffff, N | C},
      {ADD("sub"), 3, 3, 0, Z},
      {ADD("shr"), 0x80000006, 34, 0x20000001, C},
      {ADD("shr"), 3, 32, 3, 0},
      {ADD("asr"), 0x80000004, 2, 0xe0000001, N},
      {ADD("ror"), 0x0000001f, 4, 0xf0000001, N},
      {ADD("shl"), 0x40000001, 2, 4, C},
      {ADD("min"), 5, 0xfffffffd, 0xfffffffd, N | C},
      {ADD("max"), 0xfffffffd, 5, 5, 0},
      {ADD("and"), 12, 10, 8, 0},
      {ADD("or"), 12, 10, 14, 0},
      {ADD("xor"), 12, 10, 6, 0},
      {UNARY("not"), 12, 0, 0xfffffff3, N},
      {UNARY("clz"), 12, 0, 28, 0},
      {UNARY("clz"), 0, 0, 32, 0},
      {ADD("v8adds"), 0x01f08002, 0x02208003, 0x03ffff05, 0},
      {ADD("v8subs"), 0x01f08005, 0x02208003, 0x00d00002, 0},
      {MUL("v8adds"), 0x01f08002, 0x02208003, 0x03ffff05, 0},
      {MUL("v8subs"), 0x01f08005, 0x02208003, 0x00d00002, 0},
      {MUL("v8min"), 0x01f08005, 0x02208003, 0x01208003, 0},
      {MUL("v8max"), 0x01f08005, 0x02208003, 0x02f08005, 0},
      {MUL("v8muld"), 0xff800101, 0x37807f80, 0x37400001, 0},
      {MUL("mul24"), 0xff800001, 0x01000203, 0x01800203, 0},
  };
  check_results(rows, PCL_COUNT_OF(rows));
}

TEST(floats_truncate_and_have_no_nan_denormal_or_negative_zero) {
  static const row rows[] = {
      {ADD("fadd"), 0x3f800000, 0x40000000, 0x40400000, C},
      {ADD("fsub"), 0x3f800000, 0x10000000, 0x3f7fffff, C},
      {ADD("fadd"), 0xbf800000, 0x3f800000, 0, Z},
      {ADD("fadd"), 0x80000001, 0x807fffff, 0, Z},
      {ADD("fsub"), 0x00800000, 0x00800001, 0, Z},
      {ADD("fadd"), 0xff7fffff, 0xff7fffff, 0xff800000, N},
      {ADD("fadd"), 0x7fc00000, 0x3f800000, 0x7f800000, C},
      {ADD("fsub"), 0x7fc00000, 0x7fc00000, 0xff800000, N},
      {MUL("fmul"), 0x7f800000, 0x80000000, 0, 0},
      {MUL("fmul"), 0xffc00000, 0x3f000000, 0xff800000, 0},
      {MUL("fmul"), 0x80800000, 0x3f000000, 0, 0},
      {ADD("fmin"), 0x80000000, 0, 0x80000000, N},
      {ADD("fmax"), 0x80000000, 0, 0, Z},
      {ADD("fmax"), 0x7fc00000, 0x7f800000, 0x7fc00000, C},
      {ADD("fmin"), 0xbf800000, 0xc0000000, 0xc0000000, N | C},
      {ADD("fminabs"), 0xc0000000, 0xbf800000, 0x3f800000, C},
      {ADD("fmaxabs"), 0x3f800000, 0xc0000000, 0x40000000, 0},
      {UNARY("ftoi"), 0xc0300000, 0, 0xfffffffe, N},
      {UNARY("ftoi"), 0x4effffff, 0, 0x7fffff80, 0},
      {UNARY("ftoi"), 0x5f000000, 0, 0, Z},
      {UNARY("itof"), 0x01000003, 0, 0x4b800001, C},
      {UNARY("itof"), 0xfffffffd, 0, 0xc0400000, N},
  };
  check_results(rows, PCL_COUNT_OF(rows));
}

TEST(unpacking_depends_on_the_consumer) {
  static const row rows[] = {
      {"mov ra0, ra1; unpack 16a", 0x1234c100, 0, 0xffffc100, 0},
      {"mov ra0, ra1; unpack 16b", 0x1234c100, 0, 0x1234, 0},
      {"mov ra0, ra1; unpack 8b", 0x1234c100, 0, 0xc1, 0},
      {"mov ra0, ra1; unpack 8888", 0x1234c100, 0, 0x12121212, 0},
      {"fmax ra0, ra1, ra1; unpack 16a", 0x1234c100, 0, 0xc0200000, 0},
      {"fmax ra0, ra1, ra1; unpack 16b", 0x7c000000, 0, 0x7f800000, 0},
      {"fmax ra0, ra1, ra1; unpack 8c", 0x00330000, 0, 0x3e4ccccc, 0},
      {"mov ra0, ra1; fmul r3, ra1, r2; unpack 8d", 0xff000000, 0, 0x3f800000, 0},
      {"ldi t0s, 0x100000|nop; ldtmu0|mov ra0, r4; unpack_r4 8b", 0, 0, 0x3c40c0c0, 0},
  };
  check_results(rows, PCL_COUNT_OF(rows));
}

TEST(packing_changes_only_its_part) {
  static const row rows[] = {
      {"mov ra0, r1; pack 16a", 0x12345678, 0, 0x11225678, 0},
      {"nop; mov ra0, r1; pack 16b", 0x12345678, 0, 0x56783344, 0},
      {"mov ra0, r1; pack 8c", 0x12345678, 0, 0x11783344, 0},
      {"mov ra0, r1; pack 8888", 0x12345678, 0, 0x78787878, 0},
      {"mov ra0, r1; pack 16as", 0xfff00000, 0, 0x11228000, 0},
      {"mov ra0, r1; pack 8as", 300, 0, 0x112233ff, 0},
      {"mov ra0, r1; pack 8ds", 0xffffffff, 0, 0x00223344, 0},
      {"add ra0, r1, r2; pack 32s", 0x60000000, 0x60000000, 0x7fffffff, 0},
      {"sub ra0, r1, r2; pack 32s", 0x60000000, 0xa0000000, 0x80000000, 0},
      {"fmax ra0, r1, r1; pack 16a", 0xc0201800, 0, 0x1122c101, 0},
      {"fmax ra0, r1, r1; pack 16b", 0x7fc00000, 0, 0x7c003344, 0},
      {"nop; fmul ra0, r1, 1.0; pack_mul 8b", 0x3e99a000, 0, 0x11224d44, 0},
      {"nop; fmul ra0, r1, 1.0; pack_mul 8888", 0x40000000, 0, 0xffffffff, 0},
      {"nop; fmul ra0, r1, 1.0; pack_mul 8a", 0xbf000000, 0, 0x11223300, 0},
  };
  check_results(rows, PCL_COUNT_OF(rows));
}

TEST(immediates_and_lane_numbers) {
  CHECK_LANES("mov r0, elem_num", i);
  CHECK_LANES("mov r0, -3", -3);
  CHECK_LANES("mov r0, 1/4", 0x3e800000);
  CHECK_LANES("ldiu r0, 0xccccaaaa", i % 4);
  CHECK_LANES("ldis r0, 0xccccaaaa", i % 4 - (i & 2) * 2);
  CHECK_LANES("mov r5quad, elem_num|mov r0, r5", i & 12);
  CHECK_LANES("add r5rep, elem_num, 7|mov r0, r5", 7);
}

TEST(both_alus_see_the_state_before_the_instruction) {
  CHECK_LANES("mov r0, 1|mov r1, 5|mov r1, r0; mov r0, r1|sub r0, r0, r1", 4);
  CHECK_LANES("mov.setf r0, 0|mov.setf -, 1; mov.ifz r0, 1", 1);
}

TEST(conditions_choose_lanes_for_results_and_for_flags) {
  CHECK_LANES("and.setf -, elem_num, 1|mov r1, 7|mov.ifz r0, r1; mov.ifnz r0, elem_num", i % 2 ? i : 7);
  CHECK_LANES("sub.setf -, elem_num, 8|mov r0, 0|or.ifnn r0, r0, 1|or.ifnc r0, r0, 2", i < 8 ? 0 : 3);
  CHECK_LANES("and.setf -, elem_num, 1|and.ifz.setf -, elem_num, 2" FLAGS_TO_R0, i % 4 ? 0 : Z);
  CHECK_LANES("nop; mul24.setf -, elem_num, 3|mov r0, 0|mov.ifz r0, 1", i == 0);
  CHECK_LANES("ldis.setf -, 0xf0000|mov r0, 0|mov.ifn r0, 1", i < 4);
}

TEST(rotation_is_whole_only_from_the_first_four_accumulators) {
  CHECK_LANES("mov r1, elem_num|nop|nop; mov r0, r1; rotate 5", (i + 11) % 16);
  CHECK_LANES("mov r1, elem_num|ldi r5rep, 18|nop|nop; mov r0, r1; rotate r5", (i + 14) % 16);
  CHECK_LANES("nop; mov r0, elem_num; rotate 5", (i & 12) + (i + 3) % 4);
  CHECK_LANES("mov r1, elem_num|mov.setf r0, r1|nop; mov.ifz r0, r1; rotate 1", i ? i : 15);
}
