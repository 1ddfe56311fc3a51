#include "src/base/printf.h"

#include <CL/cl_half.h>
#include <fenv.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/float_environment.h"
#include "src/base/os.h"

enum { MAX_FIELD_WIDTH = 1 << 20 };

// %[flags][width][.precision][vN][length]letter
typedef struct conversion {
  char flags[8];
  int width, precision;  // a negative precision is none
  int lanes;             // zero for a scalar
  size_t element_size;   // from the length; zero without one
  char letter;
} conversion;

// Negative if it is too large.
static int parse_number(const char **at) {
  int number = 0;
  for (; **at >= '0' && **at <= '9'; ++*at)
    if (number <= MAX_FIELD_WIDTH) number = 10 * number + (**at - '0');
  return number <= MAX_FIELD_WIDTH ? number : -1;
}

static bool skip(const char **at, const char *prefix) {
  const bool found = strncmp(*at, prefix, strlen(prefix)) == 0;
  if (found) *at += strlen(prefix);
  return found;
}

static size_t parse_length(const char **at) {
  static const struct {
    const char *spelling;
    size_t size;
  } lengths[] = {{"hh", 1}, {"hl", 4}, {"h", 2}, {"ll", 8}, {"l", 8}, {"z", sizeof(size_t)}, {"t", sizeof(ptrdiff_t)}};
  for (size_t i = 0; i < PCL_COUNT_OF(lengths); i++)
    if (skip(at, lengths[i].spelling)) return lengths[i].size;
  return 0;
}

static bool parse_conversion(const char **at, conversion *out) {
  *out = (conversion){.precision = -1};
  for (; **at && strchr("-+ #0", **at); ++*at)
    if (!strchr(out->flags, **at)) out->flags[strlen(out->flags)] = **at;
  out->width = parse_number(at);
  if (skip(at, ".")) {
    out->precision = parse_number(at);
    if (out->precision < 0) return false;
  }
  if (skip(at, "v")) {
    out->lanes = parse_number(at);
    if (out->lanes != 3 && (out->lanes < 2 || out->lanes > 16 || !pcl_has_one_bit_at_most((uint64_t)out->lanes)))
      return false;
  }
  out->element_size = parse_length(at);
  out->letter = **at;
  if (!out->letter || out->width < 0) return false;
  ++*at;
  return strchr(out->lanes ? "diouxXfFeEgGaA" : "diouxXfFeEgGaAcsp", out->letter) != NULL;
}

bool pcl_printf_takes_string(const char *format, unsigned index) {
  while ((format = strchr(format, '%'))) {
    conversion spec;
    format++;
    if (skip(&format, "%")) continue;
    if (!parse_conversion(&format, &spec)) return false;
    if (index-- == 0) return spec.letter == 's';
  }
  return false;
}

static bool is_floating(const conversion *spec) { return strchr("fFeEgGaA", spec->letter) != NULL; }

// Zero if there is no such type.
static size_t stored_element_size(const conversion *spec) {
  if (spec->lanes && is_floating(spec) && spec->element_size == 1) return 0;
  if (spec->lanes) return spec->element_size ? spec->element_size : 4;
  return is_floating(spec) || spec->element_size == 8 || strchr("sp", spec->letter) ? 8 : 4;
}

static double to_double(uint64_t bits, size_t size) {
  const union {
    uint64_t bits;
    cl_half half;
    float single;
    double whole;
  } value = {bits};
  // The header's function would shift the sign out of an int.
  if (size == 2) return copysignf(cl_half_to_float(value.half & 0x7FFF), value.half >> 15 ? -1 : 1);
  return size == 4 ? value.single : value.whole;
}

static void format_element(pcl_text *out, const conversion *spec, const char *data, size_t size) {
  uint64_t bits = 0;
  memcpy(&bits, data, size);
  const bool is_integer = strchr("diouxX", spec->letter) != NULL;
  char format[24];
  (void)snprintf(format, sizeof format, "%%%s*.*%s%c", spec->flags, is_integer ? "ll" : "", spec->letter);
  const int width = spec->width, precision = spec->precision;

  if (is_floating(spec)) {
    pcl_format_real(out, format, width, precision, to_double(bits, size));
  } else if (is_integer) {
    const size_t unused_bits = 64 - 8 * (spec->element_size ? spec->element_size : size);
    const uint64_t high = bits << unused_bits;
    const long long value =
        strchr("di", spec->letter) ? (long long)high >> unused_bits : (long long)(high >> unused_bits);
    pcl_text_format(out, format, width, precision, value);
  } else if (spec->letter == 'c') {
    pcl_text_format(out, format, width, -1, (int)bits);
  } else {
    const char *address;
    memcpy((void *)&address, data, sizeof address);
    if (spec->letter == 's')
      pcl_text_format(out, format, width, precision, address ? address : "(null)");
    else
      pcl_text_format(out, format, width, -1, address);
  }
}

static bool format_all(pcl_text *out, const char *format, pcl_bytes arguments, uint64_t pointers) {
  for (size_t offset = 0;;) {
    const size_t plain = strcspn(format, "%");
    pcl_text_append(out, format, plain);
    format += plain;
    if (!skip(&format, "%")) return !out->truncated;
    if (skip(&format, "%")) {
      pcl_text_append(out, "%", 1);
      continue;
    }
    conversion spec;
    if (!parse_conversion(&format, &spec)) return false;
    const size_t size = stored_element_size(&spec), count = pcl_max((uint64_t)spec.lanes, 1);
    if (!size || !pcl_fits(offset, count * size, arguments.size)) return false;
    if (spec.letter == 's' && !(pointers >> (offset / PCL_PRINTF_ALIGNMENT % 64) & 1)) return false;
    for (size_t i = 0; i < count; i++) {
      if (i) pcl_text_append(out, ",", 1);
      format_element(out, &spec, (const char *)arguments.data + offset + i * size, size);
      if (out->size > PCL_MAX_PRINTF_SIZE) return false;
    }
    offset += pcl_round_up((count == 3 ? 4 : count) * size, PCL_PRINTF_ALIGNMENT);
  }
}

// The kernel that is running has a mode of its own, which fesetround would change too.
static void restore_rounding(int rounding) {
  const pcl_float_environment kernels = pcl_float_environment_enter();
  fesetround(rounding);
  pcl_float_environment_leave(kernels);
}

bool pcl_printf_format(pcl_text *out, const char *format, pcl_bytes arguments, uint64_t pointers) {
  // The C library rounds digits as the x87 unit is set to, which running a kernel leaves as the application had it.
  const int rounding = fegetround();
  if (rounding != FE_TONEAREST) fesetround(FE_TONEAREST);
  const bool formatted = format_all(out, format, arguments, pointers);
  if (rounding != FE_TONEAREST) restore_rounding(rounding);
  return formatted;
}

// Counts, not a flag: a command must not complete while another thread is still flushing its text.
static _Atomic uint64_t calls_written, calls_flushed;

int pcl_host_printf(const char *format, const void *arguments, uint32_t size, uint64_t pointers) {
  pcl_text text = {0};
  const bool written = pcl_printf_format(&text, format, (pcl_bytes){arguments, size}, pointers) &&
                       fwrite(pcl_text_string(&text), 1, text.size, stdout) == text.size;
  pcl_text_clear(&text);
  atomic_fetch_add_explicit(&calls_written, 1, memory_order_release);
  return written ? 0 : -1;
}

void pcl_printf_flush(void) {
  const uint64_t written = atomic_load_explicit(&calls_written, memory_order_acquire);
  if (written == atomic_load_explicit(&calls_flushed, memory_order_acquire)) return;
  (void)fflush(stdout);
  atomic_store_explicit(&calls_flushed, written, memory_order_release);
}
