#include "src/base/large_stack.h"

// Calls function(argument, top) with the stack pointer at `top`. Unlike swapcontext, it makes no system call, and
// debuggers can unwind through it.
void pcl_call_with_stack_at(void *argument, char *top, void (*function)(void *argument, char *top));

#if defined(_WIN32)
#define DEFINE_SWITCH(code)                                                                              \
  __asm__(                                                                                               \
      ".text\n.def pcl_call_with_stack_at; .scl 3; .type 32; .endef\n.seh_proc pcl_call_with_stack_at\n" \
      "pcl_call_with_stack_at:\n" code ".seh_endproc\n")
#elif defined(__APPLE__)
#define DEFINE_SWITCH(code) \
  __asm__(".text\n.balign 4\n_pcl_call_with_stack_at:\n.cfi_startproc\n" code ".cfi_endproc\n")
#else
#define DEFINE_SWITCH(code)                                                                               \
  __asm__(                                                                                                \
      ".pushsection .text\n.balign 4\n.type pcl_call_with_stack_at, %function\npcl_call_with_stack_at:\n" \
      ".cfi_startproc\n" code                                                                             \
      ".cfi_endproc\n"                                                                                    \
      ".size pcl_call_with_stack_at, . - pcl_call_with_stack_at\n.popsection\n")
#endif

#if defined(_WIN32)
DEFINE_SWITCH(
    "push %rbp\n"
    ".seh_pushreg %rbp\n"
    "mov %rsp, %rbp\n"
    ".seh_setframe %rbp, 0\n"
    ".seh_endprologue\n"
    "lea -32(%rdx), %rsp\n"  // the callee may keep its parameters there
    "call *%r8\n"
    "lea (%rbp), %rsp\n"
    "pop %rbp\n"
    "ret\n");
#elif defined(__x86_64__)
DEFINE_SWITCH(
    "push %rbp\n"
    ".cfi_def_cfa_offset 16\n"
    ".cfi_offset %rbp, -16\n"
    "mov %rsp, %rbp\n"
    ".cfi_def_cfa_register %rbp\n"
    "mov %rsi, %rsp\n"
    "call *%rdx\n"
    "leave\n"
    ".cfi_def_cfa %rsp, 8\n"
    "ret\n");
#elif defined(__aarch64__)
DEFINE_SWITCH(
    "stp x29, x30, [sp, #-16]!\n"
    "mov x29, sp\n"
    ".cfi_def_cfa w29, 16\n"
    ".cfi_offset w30, -8\n"
    ".cfi_offset w29, -16\n"
    "mov sp, x1\n"
    "blr x2\n"
    "mov sp, x29\n"
    "ldp x29, x30, [sp], #16\n"
    "ret\n");
#elif defined(__arm__)
// These assemble alike in the ARM and Thumb states.
DEFINE_SWITCH(
    "push {r4, lr}\n"
    "mov r4, sp\n"
    ".cfi_def_cfa r4, 8\n"
    ".cfi_offset lr, -4\n"
    ".cfi_offset r4, -8\n"
    "mov sp, r1\n"
    "blx r2\n"
    "mov sp, r4\n"
    "pop {r4, pc}\n");
#elif defined(__powerpc64__)
// The new stack starts with a least frame, which links back to the old one.
DEFINE_SWITCH(
    "mflr 0\n"
    "std 0, 16(1)\n"
    ".cfi_offset 65, 16\n"
    "std 1, -32(4)\n"
    "addi 1, 4, -32\n"
    ".cfi_escape 0x0f, 3, 0x71, 0, 0x06\n"  // the frame's address is what r1 points to
    "std 2, 24(1)\n"
    "mr 12, 5\n"
    "mtctr 12\n"
    "bctrl\n"
    "ld 2, 24(1)\n"
    "ld 1, 0(1)\n"
    "ld 0, 16(1)\n"
    "mtlr 0\n"
    "blr\n");
#elif defined(__riscv)
DEFINE_SWITCH(
    "addi sp, sp, -16\n"
    "sd ra, 8(sp)\n"
    "sd s0, 0(sp)\n"
    "addi s0, sp, 16\n"
    ".cfi_def_cfa s0, 0\n"
    ".cfi_offset ra, -8\n"
    ".cfi_offset s0, -16\n"
    "mv sp, a1\n"
    "jalr a2\n"
    "addi sp, s0, -16\n"
    "ld ra, 8(sp)\n"
    "ld s0, 0(sp)\n"
    "addi sp, sp, 16\n"
    "ret\n");
#endif

#if defined(_WIN32)
#include <windows.h>

// The system's stack probes and its unwinder go by the bounds in the thread's own block.
void pcl_call_on_stack(char *stack, size_t size, void (*function)(void *argument, char *workspace), void *argument) {
  NT_TIB *thread = (NT_TIB *)NtCurrentTeb();
  void *const base = thread->StackBase, *const limit = thread->StackLimit;
  thread->StackBase = stack + size;
  thread->StackLimit = stack;
  pcl_call_with_stack_at(argument, stack + size, function);
  thread->StackBase = base;
  thread->StackLimit = limit;
}
#elif defined(__APPLE__)
void pcl_call_on_stack(char *stack, size_t size, void (*function)(void *argument, char *workspace), void *argument) {
  pcl_call_with_stack_at(argument, stack + size, function);
}
#else
// These exist if the application runs under AddressSanitizer, which must be told of a change of stack.
// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **saved, const void *bottom, size_t size);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *saved, const void **old_bottom, size_t *old_size);
// NOLINTEND(bugprone-reserved-identifier)

typedef struct stack_call {
  void (*function)(void *argument, char *workspace);
  void *argument;
  const void *callers_bottom;
  size_t callers_size;
} stack_call;

static void call_for_sanitizer(void *argument, char *workspace) {
  stack_call *call = argument;
  __sanitizer_finish_switch_fiber(NULL, &call->callers_bottom, &call->callers_size);
  call->function(call->argument, workspace);
  __sanitizer_start_switch_fiber(NULL, call->callers_bottom, call->callers_size);
}

void pcl_call_on_stack(char *stack, size_t size, void (*function)(void *argument, char *workspace), void *argument) {
  if (!__sanitizer_start_switch_fiber) {
    pcl_call_with_stack_at(argument, stack + size, function);
    return;
  }
  void *saved;
  __sanitizer_start_switch_fiber(&saved, stack, size);
  pcl_call_with_stack_at(&(stack_call){.function = function, .argument = argument}, stack + size, call_for_sanitizer);
  __sanitizer_finish_switch_fiber(saved, NULL, NULL);
}
#endif
