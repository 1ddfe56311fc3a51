// Usage: plug_in_host FIRST SECOND. Each plug-in holds its own copy of the library. They are loaded, used at once,
// shut down and unloaded, again and again, in a process that has OpenCL functions and an LLVM of its own.
#include <dlfcn.h>
#include <glob.h>
#include <llvm-c/Core.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "%s is false\n", #condition), exit(1)))

enum { ROUNDS = 6, SLACK = 4096 };

int clGetDeviceIDs(void) { abort(); }

// The thread ends after its plug-in has gone, so nothing of the library's may be left to run then.
static void *use_plug_in(void *path) {
  void *plug_in = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
  REQUIRE(plug_in);
  int (*square)(int) = dlsym(plug_in, "square"), (*shut_down)(void) = dlsym(plug_in, "portablecl_shutdown");
  REQUIRE(square(7) == 49 && shut_down() == 0 && dlclose(plug_in) == 0);
  REQUIRE(!dlopen(path, RTLD_NOW | RTLD_NOLOAD));
  return NULL;
}

static size_t count_threads(void) {
  glob_t paths;
  REQUIRE(glob("/proc/self/task/*", 0, NULL, &paths) == 0);
  const size_t count = paths.gl_pathc;
  globfree(&paths);
  return count;
}

static void run_round(char **paths) {
  pthread_t threads[2];
  for (int i = 0; i < 2; i++) REQUIRE(pthread_create(&threads[i], NULL, use_plug_in, paths[i]) == 0);
  LLVMContextRef context = LLVMContextCreate();
  REQUIRE(LLVMGetIntTypeWidth(LLVMIntTypeInContext(context, 7)) == 7);
  LLVMContextDispose(context);
  for (int i = 0; i < 2; i++) REQUIRE(pthread_join(threads[i], NULL) == 0);
}

static size_t heap_in_use(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }

int main(int argc, char **argv) {
  REQUIRE(argc == 3);
  mallopt(M_ARENA_MAX, 1);
  run_round(argv + 1);
  const size_t before = heap_in_use();
  for (int round = 1; round < ROUNDS; round++) run_round(argv + 1);
  REQUIRE(heap_in_use() < before + ROUNDS * SLACK);
  while (count_threads() > 1) usleep(1000);  // a joined thread stays listed for a moment

  // The plug-ins' fork handlers must have gone with them.
  int status;
  const pid_t child = fork();
  if (child == 0) _exit(0);
  REQUIRE(waitpid(child, &status, 0) == child && status == 0);
  printf("49;49;");
}
