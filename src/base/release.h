// Which version of the library this is.
#ifndef PCL_BASE_RELEASE_H_
#define PCL_BASE_RELEASE_H_

#include "src/base/digest.h"

#define PCL_RELEASE "0.3"

// The name of an empty function that every precompiled object refers to, so that one of another version does not link.
// It holds the release and a digest of what objects and the library must agree on, and is the same on every platform.
extern const char pcl_abi_name[];

static inline pcl_digest pcl_abi_digest(void) { return pcl_digest_add_string((pcl_digest){0}, pcl_abi_name); }

#endif  // PCL_BASE_RELEASE_H_
