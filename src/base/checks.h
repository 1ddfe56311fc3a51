// The ABI between checked code and the runtime. Its structs are laid out alike on every platform.
#ifndef PCL_BASE_CHECKS_H_
#define PCL_BASE_CHECKS_H_

#include <stddef.h>
#include <stdint.h>

// What the code tells the runtime of. The names in the comments are those of pcl_check_function.
typedef enum pcl_check_event {
  PCL_CHECK_BAD_ACCESS,  // was refused: `size` bytes at `offset` in the object
  PCL_CHECK_BAD_INDEX,   // the same, where `offset` holds only an index, and the site has the rest
  PCL_CHECK_SUBSCRIPT,   // `offset` is no index of an array of `size` elements within the object
  PCL_CHECK_PIXEL,    // `offset` is no coordinate of an axis of `size` pixels, in the image whose view is at `address`
  PCL_CHECK_REACH,    // asks whether `size` bytes at `address`, from the pointer `value`, are shared virtual memory
  PCL_CHECK_TOUCH,    // of `size` bytes at `address`, which is `offset` in the object; a write's bytes are at `value`
  PCL_CHECK_BARRIER,  // `offset` has its flags
  PCL_CHECK_SUB_GROUP_BARRIER,
  PCL_CHECK_FENCE,
  PCL_CHECK_COPY,  // an asynchronous one starts: `offset` elements with the stride `size`, from `value` to `address`
  PCL_CHECK_COPIED,
  PCL_CHECK_WAIT,
  PCL_CHECK_GIVE_UP,  // another work-item has failed, and this one might have waited for it
} pcl_check_event;

enum {
  PCL_ACCESS_READS = 1 << 0,
  PCL_ACCESS_WRITES = 1 << 1,
  PCL_ACCESS_IS_ATOMIC = 1 << 2,
  PCL_ACCESS_IS_ORDERED = 1 << 3,
  PCL_ACCESS_IS_OBSERVED = 1 << 4,  // the kernel uses the value that an atomic operation found
  PCL_ACCESS_HAS_PADDING = 1 << 5,  // perhaps
};

// A place in the source. The name of its file follows, terminated.
typedef struct pcl_check_site {
  int64_t scale, constant;  // offset = index * scale + constant
  uint32_t line;            // 0 if unknown
  uint32_t size, alignment;
  uint8_t event, access;
  uint8_t signed_index_bits;  // 0 if the index is unsigned
  uint8_t axis;
} pcl_check_site;

static inline int64_t pcl_offset_of_index(const pcl_check_site *site, uint64_t index) {
  if (site->signed_index_bits == 32) index = (uint64_t)(int32_t)index;
  return (int64_t)(index * (uint64_t)site->scale + (uint64_t)site->constant);
}

typedef enum pcl_check_space { PCL_IN_PRIVATE, PCL_IN_GLOBAL, PCL_IN_CONSTANT, PCL_IN_LOCAL } pcl_check_space;

enum { PCL_NOT_AN_ARGUMENT = -1 };

// An argument or a variable. A variable's name follows, terminated.
typedef struct pcl_check_object {
  uint64_t size;     // of a variable
  int32_t argument;  // one past the last stands for all program-scope variables
  uint32_t space;
} pcl_check_object;

// The memory behind an argument. Sizes count from `before` bytes ahead of the pointer.
typedef struct pcl_check_limits {
  uint64_t before, readable, writable;
  uint64_t is_watched;  // the launch may write to it, so reads can race
} pcl_check_limits;

// The slot of a `local` argument may repeat its size in the upper half, where a key can fix it. Most checks then fold.
enum { PCL_LOCAL_SIZE_IN_SLOT = sizeof(uint32_t) };

// The launch block of checked code is followed by this, and then by limits for each argument and for the variables.
typedef struct pcl_check_link {
  uint64_t function, state;
  uint64_t has_failed;  // the address of a uint32_t
} pcl_check_link;

static inline size_t pcl_checked_block_size(uint32_t block_size, uint32_t argument_count) {
  return block_size + sizeof(pcl_check_link) + (argument_count + 1) * sizeof(pcl_check_limits);
}

enum { PCL_CHECK_ITEM_BITS = 20 };

// `who` is the number of the group, and in its low bits the linear local id. `object` is NULL where it is not known.
// After a fault, the result says whether the work-item should stop.
typedef uint32_t (*pcl_check_function)(void *state, const pcl_check_site *site, uint64_t who,
                                       const pcl_check_object *object, int64_t offset, uint64_t size, uint64_t address,
                                       uint64_t value);

#endif  // PCL_BASE_CHECKS_H_
