#include "benchmarks/elements.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "benchmarks/host.h"

static uint64_t random_state;

const element_type *element_type_named(const char *name) {
  static const element_type types[] = {{"f16", 2}, {"f32", 4}, {"f64", 8}, {"i8", 1},  {"u8", 1}, {"i16", 2},
                                       {"u16", 2}, {"i32", 4}, {"u32", 4}, {"i64", 8}, {"u64", 8}};
  for (size_t i = 0; i < COUNT_OF(types); i++)
    if (strcmp(name, types[i].name) == 0) return &types[i];
  fail("unknown type \"%s\"", name);
}

pixel_format pixel_format_named(const char *order, const char *channel_type) {
  static const struct {
    const char *name;
    cl_channel_order order;
  } orders[] = {{"R", CL_R}, {"RG", CL_RG}, {"RGBA", CL_RGBA}, {"BGRA", CL_BGRA}};
  static const struct {
    const char *name, *element;
    cl_channel_type type;
  } types[] = {{"UNORM_INT8", "u8", CL_UNORM_INT8},
               {"UNORM_INT16", "u16", CL_UNORM_INT16},
               {"UNSIGNED_INT8", "u8", CL_UNSIGNED_INT8},
               {"SIGNED_INT16", "i16", CL_SIGNED_INT16},
               {"UNSIGNED_INT32", "u32", CL_UNSIGNED_INT32},
               {"HALF_FLOAT", "f16", CL_HALF_FLOAT},
               {"FLOAT", "f32", CL_FLOAT}};
  for (size_t o = 0; o < COUNT_OF(orders); o++)
    for (size_t t = 0; t < COUNT_OF(types); t++)
      if (strcmp(order, orders[o].name) == 0 && strcmp(channel_type, types[t].name) == 0)
        return (pixel_format){{orders[o].order, types[t].type}, element_type_named(types[t].element), strlen(order)};
  fail("unknown image format \"%s %s\"", order, channel_type);
}

static bool is_float(const element_type *type) { return type->name[0] == 'f'; }

void store_element(const element_type *type, void *array, size_t index, double value) {
  if (is_float(type) && type->size == 2) {
    ((_Float16 *)array)[index] = (_Float16)value;
  } else if (is_float(type) && type->size == 4) {
    ((float *)array)[index] = (float)value;
  } else if (is_float(type)) {
    ((double *)array)[index] = value;
  } else if (type->size == 8) {
    ((int64_t *)array)[index] = (int64_t)value;
  } else if (type->size == 4) {
    ((uint32_t *)array)[index] = (uint32_t)(int64_t)value;
  } else if (type->size == 2) {
    ((uint16_t *)array)[index] = (uint16_t)(int64_t)value;
  } else {
    ((uint8_t *)array)[index] = (uint8_t)(int64_t)value;
  }
}

double load_element(const element_type *type, const void *array, size_t index) {
  if (is_float(type) && type->size == 2) return ((const _Float16 *)array)[index];
  if (is_float(type)) return type->size == 4 ? ((const float *)array)[index] : ((const double *)array)[index];
  uint64_t bits = 0;
  memcpy(&bits, (const char *)array + index * type->size, type->size);
  const int unused = 64 - 8 * (int)type->size;
  return type->name[0] == 'i' ? (double)((int64_t)(bits << unused) >> unused) : (double)bits;
}

void restart_random_values(void) { random_state = 0x9E3779B97F4A7C15u; }

void *random_array(const element_type *type, size_t count, double low, double high) {
  void *array = allocate(count * type->size);
  uint64_t state = random_state;
  for (size_t i = 0; high > low && i < count; i++) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    store_element(type, array, i, low + (high - low) * ((state >> 11) * 0x1p-53));
  }
  random_state = state;
  return array;
}

void *random_pixels(pixel_format format, size_t count) {
  const double high = is_float(format.channel) ? 1 : (double)(UINT64_C(1) << 8 * format.channel->size);
  return random_array(format.channel, count * format.channels, 0, high);
}
