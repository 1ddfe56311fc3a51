// Sleeping on a word, from POSIX's condition variables. Apple's own call for it is private before iOS 17.4.
#ifndef PCL_BASE_SYSTEM_WAITING_ROOMS_H_
#define PCL_BASE_SYSTEM_WAITING_ROOMS_H_

#include <stdatomic.h>

// As pcl_sleep_on.
void pcl_wait_in_room(atomic_uint *word, unsigned expected);

// Wakes all who sleep on the word, and perhaps others.
void pcl_wake_room(atomic_uint *word);

#endif  // PCL_BASE_SYSTEM_WAITING_ROOMS_H_
