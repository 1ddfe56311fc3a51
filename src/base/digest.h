// 128-bit fingerprints, by XXH3. They withstand accidents, not forgery: whoever supplies a kernel runs code already.
#ifndef PCL_BASE_DIGEST_H_
#define PCL_BASE_DIGEST_H_

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "src/base/bytes.h"

typedef struct pcl_digest {
  uint64_t high, low;
} pcl_digest;

// Of all the code in this library. The build defines it: see bazel/library_id.bzl.
extern const pcl_digest pcl_library_id;

// The digest of the pieces so far and one more. Where one piece ends and the next begins counts too.
pcl_digest pcl_digest_add(pcl_digest so_far, pcl_bytes piece);

static inline bool pcl_digests_equal(pcl_digest a, pcl_digest b) { return a.high == b.high && a.low == b.low; }

static inline pcl_digest pcl_digest_add_number(pcl_digest so_far, uint64_t number) {
  return pcl_digest_add(so_far, PCL_BYTES_OF(number));
}

// NULL counts as the empty string.
static inline pcl_digest pcl_digest_add_string(pcl_digest so_far, const char *string) {
  return pcl_digest_add(so_far, (pcl_bytes){string, string ? strlen(string) : 0});
}

#endif  // PCL_BASE_DIGEST_H_
