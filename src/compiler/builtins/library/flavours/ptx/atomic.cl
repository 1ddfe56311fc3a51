// The C11 atomics with the order that the caller asks for, since on a card any other costs a fence.
#include "src/compiler/builtins/library/builtin.h"

#undef __ATOMIC_SEQ_CST
#undef __ATOMIC_RELEASE
#define __ATOMIC_SEQ_CST order
#define __ATOMIC_RELEASE order

#include "src/compiler/builtins/library/atomic.cl"
