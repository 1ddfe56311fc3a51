// Which homes hold the current value of each byte of an object.
#ifndef PCL_EXEC_VALIDITY_H_
#define PCL_EXEC_VALIDITY_H_

#include <stdbool.h>
#include <stddef.h>

// It starts where the one before it ends.
typedef struct pcl_stretch {
  size_t end;
  unsigned homes;  // a bit for each; none if the bytes have never been given a value
} pcl_stretch;

// Neighbours differ.
typedef struct pcl_validity {
  pcl_stretch *stretches;  // the owner gives it to pcl_free
  size_t count, capacity;
} pcl_validity;

// These two return false without memory, and then change nothing.
bool pcl_validity_create(size_t size, unsigned homes, pcl_validity *out);
bool pcl_validity_assign(pcl_validity *validity, size_t start, size_t end, unsigned homes);

// The stretch that holds a byte of the object.
pcl_stretch pcl_validity_at(const pcl_validity *validity, size_t offset);

// The homes that hold every byte of [start, end) that has a value.
unsigned pcl_validity_common(const pcl_validity *validity, size_t start, size_t end);

#endif  // PCL_EXEC_VALIDITY_H_
