// What a variant assumes about its launches.
#ifndef PCL_DEVICES_COMMON_KEY_H_
#define PCL_DEVICES_COMMON_KEY_H_

#include <stdbool.h>
#include <stdint.h>

#include "src/devices/device.h"

// The mask and the values are each as long as the kernel's launch block. Values are zero outside the mask.
typedef struct pcl_key {
  uint32_t facts;
  uint32_t word_count;
  uint64_t *mask, *values;
} pcl_key;

// The parts of a launch block that a key can fix. Addresses are never among them.
enum {
  PCL_FIELDS_FORMATS = 1 << 0,  // image formats and samplers
  PCL_FIELDS_LOCAL_SIZE = 1 << 1,
  PCL_FIELDS_SIZES = 1 << 2,      // the rest of the header and of the images
  PCL_FIELDS_ARGUMENTS = 1 << 3,  // values, and the offsets of local arguments
  PCL_FIELDS_ALL = (1 << 4) - 1,
};

// The PCL_FACT_ bits that are true of a launch.
uint32_t pcl_launch_facts(const pcl_launch *launch);

// The key starts generic. It is given to pcl_key_free, also after a failure.
bool pcl_key_allocate(const pcl_kernel_info *kernel, pcl_key *out);
void pcl_key_free(pcl_key *key);
void pcl_key_copy(pcl_key *to, const pcl_key *from);

// Makes the key fix these fields as the launch has them, and no others.
void pcl_key_fix(pcl_key *key, const pcl_launch *launch, uint32_t facts, uint32_t fields);

// Drops the facts and fields in which the launch differs, and all fields that are not in `kept_fields`.
void pcl_key_widen(pcl_key *key, const pcl_launch *launch, uint32_t kept_fields);

bool pcl_key_serves(const pcl_key *key, const pcl_launch *launch);

// Whether `wide` serves every launch that `narrow` does.
bool pcl_key_covers(const pcl_key *wide, const pcl_key *narrow);

// What the compiler is asked for. It borrows the key; `form` is pcl_variant.tuning.
static inline pcl_variant pcl_variant_of_key(const pcl_key *key, uint32_t form) {
  return (pcl_variant){.facts = key->facts,
                       .tuning = form,
                       .known_mask = (const uint8_t *)key->mask,
                       .known_values = (const uint8_t *)key->values};
}

// The mask and then the values.
static inline pcl_bytes pcl_key_words(const pcl_key *key) {
  return (pcl_bytes){key->mask, 2 * sizeof(uint64_t) * key->word_count};
}

#endif  // PCL_DEVICES_COMMON_KEY_H_
