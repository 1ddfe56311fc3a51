// The words that set up the VideoCore IV's VPM and its two DMA engines.
#ifndef PCL_BASE_VC4_SETUPS_H_
#define PCL_BASE_VC4_SETUPS_H_

// The back end's routines, which are OpenCL C, include this too.
#ifdef __OPENCL_C_VERSION__
typedef unsigned char uint8_t;
typedef unsigned uint32_t;
#else
#include <stdbool.h>
#include <stdint.h>
#endif

// Programs reach only the first 64 rows.
enum { PCL_VC4_VPM_ROWS = 64, PCL_VC4_VPM_ROW_BYTES = 64 };

typedef struct pcl_vc4_field {
  uint8_t shift, width;
} pcl_vc4_field;

// The field's part of a word. A count that is one too large for its field is written as 0, as the hardware wants.
static inline uint32_t pcl_vc4_place(pcl_vc4_field field, uint32_t value) {
  return value % (1U << field.width) << field.shift;
}

static inline uint32_t pcl_vc4_value_in(uint32_t word, pcl_vc4_field field) {
  return (word >> field.shift) % (1U << field.width);
}

static inline uint32_t pcl_vc4_count_in(uint32_t word, pcl_vc4_field field) {
  const uint32_t value = pcl_vc4_value_in(word, field);
  return value ? value : 1U << field.width;
}

// A word's top bits say what it sets up.
#define PCL_VC4_SETS_VPM 0x00000000U
#define PCL_VC4_SETS_LOAD 0x80000000U
#define PCL_VC4_SETS_LOAD_PITCH 0x90000000U
#define PCL_VC4_SETS_STORE 0x80000000U
#define PCL_VC4_SETS_STORE_GAP 0xc0000000U

// A QPU's reads or writes, a vector at a time.
#define PCL_VC4_VPM_READS ((pcl_vc4_field){20, 4})  // a count
#define PCL_VC4_VPM_STEP ((pcl_vc4_field){12, 6})   // a count, added to the address after each vector
#define PCL_VC4_VPM_IS_HORIZONTAL ((pcl_vc4_field){11, 1})
#define PCL_VC4_VPM_IS_LANED ((pcl_vc4_field){10, 1})  // each lane has part of its own word; else they lie end to end
#define PCL_VC4_VPM_LOG2_BYTES ((pcl_vc4_field){8, 2})
// The row, or else the column plus the first of 16 rows. Halves append one bit, and bytes two, for the part.
#define PCL_VC4_VPM_ADDRESS ((pcl_vc4_field){0, 8})

// DMA moves rows of elements. Its width is one of these, plus the half or byte that the first element has in its word.
enum { PCL_VC4_DMA_WORDS = 0, PCL_VC4_DMA_HALVES = 2, PCL_VC4_DMA_BYTES = 4 };

#define PCL_VC4_LOAD_WIDTH ((pcl_vc4_field){28, 3})
#define PCL_VC4_LOAD_LOG2_PITCH ((pcl_vc4_field){24, 4})  // in units of 8 bytes; 0 for PCL_VC4_LOAD_PITCH
#define PCL_VC4_LOAD_ELEMENTS ((pcl_vc4_field){20, 4})    // a count
#define PCL_VC4_LOAD_ROWS ((pcl_vc4_field){16, 4})        // a count
#define PCL_VC4_LOAD_VPM_PITCH ((pcl_vc4_field){12, 4})   // a count, added to Y with the half or byte appended
#define PCL_VC4_LOAD_IS_VERTICAL ((pcl_vc4_field){11, 1})
#define PCL_VC4_LOAD_Y ((pcl_vc4_field){4, 7})
#define PCL_VC4_LOAD_X ((pcl_vc4_field){0, 4})
// Bytes from a row's start to the next one's. The guide gives it 13 bits, but py-videocore's matrix product uses 14.
#define PCL_VC4_LOAD_PITCH ((pcl_vc4_field){0, 14})

#define PCL_VC4_STORE_ROWS ((pcl_vc4_field){23, 7})      // a count
#define PCL_VC4_STORE_ELEMENTS ((pcl_vc4_field){16, 7})  // a count
#define PCL_VC4_STORE_IS_LANED ((pcl_vc4_field){15, 1})  // must be 0
#define PCL_VC4_STORE_IS_HORIZONTAL ((pcl_vc4_field){14, 1})
#define PCL_VC4_STORE_Y ((pcl_vc4_field){7, 7})
#define PCL_VC4_STORE_X ((pcl_vc4_field){3, 4})
#define PCL_VC4_STORE_WIDTH ((pcl_vc4_field){0, 3})
#define PCL_VC4_STORE_IS_BLOCK ((pcl_vc4_field){16, 1})  // rows lie end to end in the VPM
// Bytes from a row's end to the next one's start. The guide gives it 13 bits, but hello_fft uses 16.
#define PCL_VC4_STORE_GAP ((pcl_vc4_field){0, 16})

#endif  // PCL_BASE_VC4_SETUPS_H_
