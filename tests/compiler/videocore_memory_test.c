// The QPU's code keeps to its buffers, and never reads through a cache what the launch has stored.
#include "tests/compiler/videocore_trial.h"

enum { ITEMS = 256 };

static int out[ITEMS], in[ITEMS];

static void fill(void) {
  for (int i = 0; i < ITEMS; i++) out[i] = UNWRITTEN, in[i] = scattered(i);
}

TEST(videocore_confines_wild_accesses_to_their_buffers) {
  static const char *const statements[] = {
      "out[i * 100003 + 256] = in[i * -7919]",
      "out[i + 256] = in[i + 200]",
      "out[-1 - i] = in[-5]",
      "((global char *)out)[1024 + i] = ((global const short *)in)[i << 20]",
      "((global int4 *)out)[64 + i] = 1",
      "if (i == 3) out[1 << 28] = 1",
      "atomic_add(out + 256 + i, 1)",
      "(in[i] & 1 ? out : (global int *)in)[4096 + i] = 2",
      "((global int *)(in[i] * 0x01234567))[0] = *(global int *)(i << 12)",
      "shared[i * 999] = 1; barrier(CLK_LOCAL_MEM_FENCE); out[256 + i] = shared[-i * 999]",
      "int own[8]; own[in[i] << 14] = i; out[256 + i] = own[in[i] * -4099]",
  };
  for (size_t k = 0; k < sizeof statements / sizeof *statements; k++) {
    pcl_text source = {0};
    pcl_text_format(
        &source,
        "kernel void k(global int *out, global const int *in, local int *shared) { int i = get_global_id(0); %s; }",
        statements[k]);
    for (int tuning = GENERIC; tuning <= FIRST_TUNED; tuning++) {
      fill();
      RUN_ON_VIDEOCORE(pcl_text_string(&source), tuning, ITEMS, .buffers = {BUFFER(out), BUFFER(in)}, .local_size = 64);
      for (int i = 0; i < ITEMS; i++)
        CHECK_MESSAGE(out[i] == UNWRITTEN && in[i] == scattered(i), "%s changes element %d", statements[k], i);
    }
    pcl_text_clear(&source);
  }
}

TEST(videocore_stores_the_lanes_that_fit_a_short_buffer) {
  for (int tuning = GENERIC; tuning <= FIRST_TUNED; tuning++) {
    fill();
    RUN_ON_VIDEOCORE(SOURCE(kernel void k(global int *out) { out[get_global_id(0)] = get_global_id(0); }), tuning,
                     ITEMS, .buffers = {{out, 37 * sizeof *out}});
    for (int i = 0; i < ITEMS; i++) CHECK_EQ(out[i], i < 37 ? i : UNWRITTEN);
  }
}

TEST(videocore_reads_back_what_it_stored_through_another_argument) {
  for (int tuning = GENERIC; tuning <= FIRST_TUNED; tuning++) {
    fill();
    RUN_ON_VIDEOCORE(SOURCE(kernel void k(global int *out, global const int *same) {
                       int i = get_global_id(0), first = same[i];
                       out[i] = first + 1;
                       barrier(CLK_GLOBAL_MEM_FENCE);
                       first = same[i ^ 33];
                       barrier(CLK_GLOBAL_MEM_FENCE);
                       out[i] = first;
                     }),
                     tuning, ITEMS, .buffers = {BUFFER(in), BUFFER(in)});
    for (int i = 0; i < ITEMS; i++) CHECK_EQ(in[i], scattered(i ^ 33) + 1);
  }
}

TEST(videocore_updates_bytes_in_place_beside_those_of_other_groups) {
  for (int tuning = GENERIC; tuning <= FIRST_TUNED; tuning++) {
    unsigned char bytes[ITEMS + 1];
    for (int i = 0; i <= ITEMS; i++) bytes[i] = (unsigned char)scattered(i);
    RUN_ON_VIDEOCORE(SOURCE(kernel void k(global uchar * bytes) {
                       size_t i = get_global_id(0) + 1;
                       if (bytes[i] & 1) bytes[i] += 100;
                     }),
                     tuning, ITEMS, .buffers = {BUFFER(bytes)});
    for (int i = 0; i <= ITEMS; i++) CHECK_EQ(bytes[i], scattered(i) + (i && scattered(i) & 1 ? 100 : 0));
  }
}

TEST(videocore_moves_packed_records_at_any_alignment) {
  for (int tuning = GENERIC; tuning <= FIRST_TUNED; tuning++) {
    enum { SIZE = 15 };
    unsigned char from[ITEMS * SIZE], to[ITEMS * SIZE] = {0};
    for (int i = 0; i < ITEMS * SIZE; i++) from[i] = (unsigned char)scattered(i);
    RUN_ON_VIDEOCORE(SOURCE(
                         typedef struct __attribute__((packed)) {
                           char a;
                           int b;
                           short c;
                           long d;
                         } record;
                         kernel void k(global record * to, global const record *from) {
                           size_t i = get_global_id(0);
                           to[i].d = from[i].d, to[i].b = from[i].b;
                           barrier(CLK_GLOBAL_MEM_FENCE);
                           to[i].a = from[i].a + (to[i ^ 1].b != from[i ^ 1].b), to[i].c = from[i].c;
                         }),
                     tuning, ITEMS, .buffers = {BUFFER(to), BUFFER(from)});
    CHECK(memcmp(from, to, sizeof to) == 0);
  }
}

// Spill code must not take the mutex that an atomic operation holds.
TEST(videocore_spills_around_atomics) {
  enum { VALUES = 90 };
  pcl_text source = {0};
  pcl_text_format(&source, "kernel void k(global int *out, global const int *in) { int i = get_global_id(0);\n");
  for (int k = 0; k < VALUES; k++) pcl_text_format(&source, "int v%d = in[(i + %d) & 255];\n", k, k);
  pcl_text_format(&source, "for (int round = 0; round <= in[0] %% 2 + 1; round++) { atomic_inc(out + (v0 >> 30));\n");
  for (int k = 0; k < VALUES; k++) pcl_text_format(&source, "v%d ^= v%d + round;\n", k, (k + 7) % VALUES);
  pcl_text_format(&source, "}\nif (i) out[i] = 0");
  for (int k = 0; k < VALUES; k++) pcl_text_format(&source, " + v%d * %d", k, k + 1);
  pcl_text_format(&source, "; }");
  const int rounds = (scattered(0) % 2) + 2;
  for (int tuning = GENERIC; tuning <= FIRST_TUNED; tuning++) {
    fill();
    RUN_ON_VIDEOCORE(pcl_text_string(&source), tuning, ITEMS, .buffers = {BUFFER(out), BUFFER(in)});
    CHECK_EQ(out[0], UNWRITTEN + (rounds * ITEMS));
    for (int i = 1; i < ITEMS; i++) {
      int v[VALUES], sum = 0;
      for (int k = 0; k < VALUES; k++) v[k] = scattered((i + k) % ITEMS);
      for (int step = 0; step < rounds * VALUES; step++) v[step % VALUES] ^= v[(step + 7) % VALUES] + (step / VALUES);
      for (int k = 0; k < VALUES; k++) sum += v[k] * (k + 1);
      CHECK_EQ(out[i], sum);
    }
  }
  pcl_text_clear(&source);
}
