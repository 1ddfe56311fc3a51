// The geometry of images.
#ifndef PCL_API_IMAGE_H_
#define PCL_API_IMAGE_H_

#include "src/api/memory.h"
#include "src/base/launch.h"

// Whether it has planes or layers, and so a slice pitch.
bool pcl_image_has_slices(cl_mem image);

// Where pixels of this kind of image lie, as a box whose second dimension is a 1D array's layers. Zero pitches are
// replaced by the packed ones for `extent`, in pixels; one that is too small gives `error`.
cl_int pcl_image_place_in(cl_mem image, pcl_place given, const size_t extent[3], cl_int error, pcl_place *out);

// The image's own pixels, likewise.
pcl_place pcl_image_place(cl_mem image);

pcl_image_view pcl_image_view_of(cl_mem image);

#endif  // PCL_API_IMAGE_H_
