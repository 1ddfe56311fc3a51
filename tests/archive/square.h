// An ordinary use of the library, from the first call to the last release.
#ifndef PCL_TESTS_ARCHIVE_SQUARE_H_
#define PCL_TESTS_ARCHIVE_SQUARE_H_

// Has a kernel do it, on every thread. An error at any step gives another number.
int square(int number);

#endif  // PCL_TESTS_ARCHIVE_SQUARE_H_
