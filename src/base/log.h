// Messages for the application's log callback. Without one they go nowhere: the library prints nothing of its own.
#ifndef PCL_BASE_LOG_H_
#define PCL_BASE_LOG_H_

typedef enum pcl_log_level {
  PCL_LOG_ERROR,    // a call or a command fails
  PCL_LOG_WARNING,  // the library carries on, but worse than it could
  PCL_LOG_INFO,     // something slow or rare has happened, such as a compile
} pcl_log_level;

// Call it only while no other thread uses the library. `receive` may be NULL.
void pcl_log_configure(void (*receive)(pcl_log_level level, const char *message, void *user_data), void *user_data);

// One line without its newline, cut off at about 1,000 bytes. It calls the application, so hold no lock.
void pcl_log(pcl_log_level level, const char *format, ...) __attribute__((format(printf, 2, 3), cold));

#endif  // PCL_BASE_LOG_H_
