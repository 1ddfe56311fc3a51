// The scalar types and image formats that workloads name, and seeded data of each.
#ifndef BENCHMARKS_ELEMENTS_H_
#define BENCHMARKS_ELEMENTS_H_

#include <CL/cl.h>

typedef struct element_type {
  const char *name;
  size_t size;
} element_type;

typedef struct pixel_format {
  cl_image_format format;
  const element_type *channel;
  size_t channels;
} pixel_format;

// These two exit if a name is unknown.
const element_type *element_type_named(const char *name);
pixel_format pixel_format_named(const char *order, const char *channel_type);

void store_element(const element_type *type, void *array, size_t index, double value);
double load_element(const element_type *type, const void *array, size_t index);

// Makes the values that follow the same in every process.
void restart_random_values(void);

// Zeros if the interval is empty. The caller frees it.
void *random_array(const element_type *type, size_t count, double low, double high);

// Floats from 0 to 1, or any integers. The caller frees it.
void *random_pixels(pixel_format format, size_t count);

#endif  // BENCHMARKS_ELEMENTS_H_
