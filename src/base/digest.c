#include "src/base/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static pcl_digest digest_of(pcl_bytes bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data, bytes.size);
  return (pcl_digest){hash.high64, hash.low64};
}

pcl_digest pcl_digest_add(pcl_digest so_far, pcl_bytes piece) {
  const pcl_digest pair[] = {so_far, digest_of(piece)};
  return digest_of(PCL_BYTES_OF(pair));
}
