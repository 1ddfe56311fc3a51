#include <unistd.h>

int pcl_entry(void) { return getpid(); }
