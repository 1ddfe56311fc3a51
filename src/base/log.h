// Messages for the application's log callback. Without one they go nowhere: the library prints nothing of its own.
#ifndef PCL_BASE_LOG_H_
#define PCL_BASE_LOG_H_

#include <portablecl.h>

typedef enum pcl_log_level {
  PCL_LOG_ERROR = PORTABLECL_LOG_ERROR,
  PCL_LOG_WARNING = PORTABLECL_LOG_WARNING,
  PCL_LOG_INFO = PORTABLECL_LOG_INFO,
} pcl_log_level;

// A message without a final newline, cut off at about 1,000 bytes. It calls the application, so hold no lock.
void pcl_log(pcl_log_level level, const char *format, ...) __attribute__((format(printf, 2, 3), cold));

// Prints a line to stderr, for a user who has asked for it.
void pcl_print_error(const char *line, size_t size);

#endif  // PCL_BASE_LOG_H_
