// Builds and runs a kernel in main, and again while the process exits, when LLVM would have been destroyed.
#include <stdio.h>
#include <stdlib.h>

#include "square.h"

static void print_square(void) { printf("%d;", square(7)); }

int main(void) {
  atexit(print_square);
  print_square();
}
