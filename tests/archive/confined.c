// Uses the library on a 64 KiB stack, under a filter that kills the process if it writes a file, starts a process or
// touches a signal's disposition or stack; or, with WITHOUT_JIT, if it maps executable memory.
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "square.h"

#define LOAD(member) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, member))
#define KILL BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define FORBID(name) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, 1), KILL

static struct sock_filter rules[] = {
    LOAD(nr),
    FORBID(rt_sigaction),
    FORBID(sigaltstack),
    FORBID(fork),
    FORBID(vfork),
    FORBID(execve),
    FORBID(mkdir),
    FORBID(creat),
    FORBID(memfd_create),
    FORBID(chdir),
#ifdef WITHOUT_JIT
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 1, 0),
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 4),
    LOAD(args[2]),
    BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 0, 1),
    KILL,
    ALLOW,
#endif
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 1, 0),
    ALLOW,
    LOAD(args[2]),
    BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_CREAT | O_DIRECTORY, 0, 1),
    KILL,
    ALLOW,
};

// The C library has set up its own signals by now, on starting its first thread.
static void *print_squares(void *unused) {
  const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0)
    printf("%d;%d;", square(7), square(-7));
  return unused;
}

int main(void) {
  pthread_attr_t small;
  pthread_t thread;
  return pthread_attr_init(&small) || pthread_attr_setstacksize(&small, 64 << 10) ||
         pthread_create(&thread, &small, print_squares, NULL) || pthread_join(thread, NULL);
}
