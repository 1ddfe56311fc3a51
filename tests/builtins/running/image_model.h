// Images as the specification describes them.
#ifndef PCL_TESTS_BUILTINS_RUNNING_IMAGE_MODEL_H_
#define PCL_TESTS_BUILTINS_RUNNING_IMAGE_MODEL_H_

#include "tests/builtins/running/device.h"
#include "tests/builtins/running/numbers.h"

typedef struct color {
  number channels[4];  // red, green, blue and alpha
} color;

typedef struct image_model {
  cl_image_format format;
  int size[3];        // width, height and depth, or layers in place of the last that the image has
  int filtered_axes;  // an axis after these, if it has one, chooses the layer
  void *data;         // without padding
} image_model;

typedef struct sampler_model {
  cl_bool is_normalized;
  cl_addressing_mode addressing;
  cl_filter_mode filter;
} sampler_model;

// What read_image gives and write_image takes: FLOAT, INT or UINT.
int color_type(cl_image_format format);

void fill_randomly(image_model *image);

// The border colour outside the image.
color read_texel(const image_model *image, const int at[3]);

color sample(const image_model *image, sampler_model sampler, const number at[3]);

// What reading gives after writing `written`, and in `tolerance` by how much each channel may differ.
color after_writing(cl_image_format format, color written, color *tolerance);

#endif  // PCL_TESTS_BUILTINS_RUNNING_IMAGE_MODEL_H_
