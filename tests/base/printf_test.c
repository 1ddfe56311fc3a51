#include "src/base/printf.h"

#include "tests/support/test.h"

typedef union slot {
  int8_t chars[8];
  uint16_t shorts[4];
  int32_t ints[2];
  float floats[2];
  int64_t integer;
  double real;
  const char *text;
} slot;

static uint64_t pointers = UINT64_MAX;

static const char *formatted(const char *format, const slot *slots, size_t size) {
  static pcl_text text;
  pcl_text_clear(&text);
  return pcl_printf_format(&text, format, (pcl_bytes){slots, size}, pointers) ? pcl_text_string(&text) : "failed";
}

#define FORMAT(format, ...) formatted((format), (slot[]){__VA_ARGS__}, sizeof((slot[]){__VA_ARGS__}))

TEST(scalars_print_as_in_c) {
  CHECK_STRING(FORMAT("%d%% %u", {.ints = {-5, 99}}, {.ints = {-1, 99}}), "-5% 4294967295");
  CHECK_STRING(FORMAT("%hhd %hx %ld", {.ints = {200}}, {.ints = {-1}}, {.integer = INT64_MIN}),
               "-56 ffff -9223372036854775808");
  CHECK_STRING(FORMAT("%zu %td", {.integer = INT64_C(1) << 32}, {.integer = -3}), "4294967296 -3");
  CHECK_STRING(FORMAT("[%-+6.3d|%#o|%05X]", {.ints = {7}}, {.ints = {8}}, {.ints = {255}}), "[+007  |010|000FF]");
  CHECK_STRING(FORMAT("%f %8.2e %g %a", {.real = 1.5}, {.real = 1234}, {.real = 1e-5}, {.real = 2}),
               "1.500000 1.23e+03 1e-05 0x1p+1");
  CHECK_STRING(FORMAT("%3c|%.2s|%p", {.ints = {'x'}}, {.text = "abc"}, {.integer = 0x10}), "  x|ab|0x10");
}

TEST(vectors_print_each_element_and_keep_their_padding) {
  CHECK_STRING(FORMAT("%v4hhd %d", {.chars = {1, -2, 3, -4}}, {.ints = {9}}), "1,-2,3,-4 9");
  CHECK_STRING(FORMAT("%#v2hlx", {.ints = {10, -1}}), "0xa,0xffffffff");
  CHECK_STRING(FORMAT("%.1v3hlf %d", {.floats = {1, 2}}, {.floats = {3, 4}}, {.ints = {9}}), "1.0,2.0,3.0 9");
  CHECK_STRING(FORMAT("%v2hg %v2lg", {.shorts = {0x3C00, 0xC100}}, {.real = 0.25}, {.real = 8}), "1,-2.5 0.25,8");
}

TEST(malformed_formats_and_missing_arguments_fail) {
  const char *formats[] = {"%",      "%n",    "%*d",    "%v5hhd",        "%v2s",
                           "%v2hhf", "%d %d", "%v4hlf", "%99999999999d", "%.99999999999f"};
  for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
    CHECK_STRING(FORMAT(formats[i], {.integer = 0}), "failed");
}

TEST(a_number_is_not_taken_for_a_string) {
  pointers = 1 << 1;
  CHECK_STRING(FORMAT("%d %s", {.integer = 42}, {.text = "abc"}), "42 abc");
  CHECK_STRING(FORMAT("%s %d", {.integer = 42}, {.text = "abc"}), "failed");
}

TEST(one_calls_text_is_limited) {
  const slot zeros[4] = {0};
  CHECK_EQ(strlen(formatted("%1000000v16hhd", zeros, sizeof zeros)), 16 * 1000001 - 1);
  CHECK_STRING(formatted("%1000000v16hhd%1000000v16hhd", zeros, sizeof zeros), "failed");
}
