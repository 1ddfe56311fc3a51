// Kernels with more vectors of 16 than a QPU has registers for run with an element in each lane.
#include "tests/compiler/videocore_trial.h"

enum { ITEMS = 64, WIDTH = 16, ROUNDS = 5 };

static void find_expected(const unsigned char *bytes, uint32_t *out) {
  uint32_t a[WIDTH], b[WIDTH], c[WIDTH], d[WIDTH], e[WIDTH];
  for (int k = 0; k < WIDTH; k++)
    a[k] = bytes[k], b[k] = bytes[WIDTH - 1 - k], c[k] = (uint32_t)k, d[k] = 7, e[k] = out[k];
  for (int round = 0; round < ROUNDS; round++) {
    for (int k = 0; k < WIDTH; k++) a[k] = (a[k] * 77) + (b[k] > c[k] ? b[k] : c[k]);
    for (int k = 0; k < WIDTH; k++) {
      b[k] ^= a[3] >> 2;
      c[k] += (uint32_t)__builtin_popcount(a[k]) + (d[k] / 3);
      d[k] = a[k] < e[k] ? d[k] + c[k] : b[k];
      e[k] += d[k];
    }
  }
  for (int k = 0; k < WIDTH; k++) out[k] = a[k] + b[k] + c[k] + d[k] + e[k];
}

static void check_vectors(const char *between) {
  pcl_text source = {0};
  pcl_text_format(&source, "#define BETWEEN %s\n" SOURCE(kernel void k(global uint16 * out, global const uchar *in) {
    size_t i = get_global_id(0);
    uint16 a = convert_uint16(vload16(i, in + 1)), b = a.sfedcba9876543210, d = 7, e = out[i];
    uint16 c = (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    for (int round = 0; round < in[0]; round++) {
      a = a * 77 + max(b, c);
      b ^= a.s3 >> 2;
      c += popcount(a) + d / 3;
      BETWEEN;
      d = a < e ? d + c : b;
      e += d;
    }
    out[i] = a + b + c + d + e;
  }),
                  between);
  unsigned char in[1 + (ITEMS * WIDTH)] = {ROUNDS};
  uint32_t out[ITEMS * WIDTH], expected[ITEMS * WIDTH];
  for (int i = 0; i < ITEMS * WIDTH; i++)
    in[1 + i] = (unsigned char)awkward_bits(), expected[i] = out[i] = (uint32_t)awkward_bits();
  for (size_t i = 0; i < ITEMS; i++) find_expected(in + 1 + (i * WIDTH), expected + (i * WIDTH));
  const pcl_tile_shape tile =
      RUN_ON_VIDEOCORE(pcl_text_string(&source), FIRST_TUNED, ITEMS, .buffers = {BUFFER(out), BUFFER(in)});
  for (int i = 0; i < ITEMS * WIDTH; i++) CHECK_EQ(out[i], expected[i]);
  if (!*between) CHECK_EQ(tile.extents[0], 1);
  pcl_text_clear(&source);
}

TEST(videocore_puts_the_elements_of_long_vectors_in_lanes) { check_vectors(""); }

TEST(videocore_keeps_every_element_across_a_barrier) { check_vectors("barrier(CLK_LOCAL_MEM_FENCE)"); }
