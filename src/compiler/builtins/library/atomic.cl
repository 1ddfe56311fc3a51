// The C11 atomics and cl_ext_float_atomics, for each atomic type. Every scope is the whole machine's. Every order is
// treated as sequentially consistent, which on x86 costs more only for a store, so stores tell the orders apart.
#include "src/compiler/builtins/library/builtin.h"

typedef JOIN(atomic_, T) atomic;

#define UNPACK(...) __VA_ARGS__

// The three forms of a function: plain, with an order, and with a scope too. The body may use `order`.
#define DEFINE_FORMS(result, name, parameters, ...)                                      \
  BUILTIN result name(UNPACK parameters) {                                               \
    __attribute__((unused)) const memory_order order = memory_order_seq_cst;             \
    __VA_ARGS__;                                                                         \
  }                                                                                      \
  BUILTIN result name##_explicit(UNPACK parameters, memory_order order) { __VA_ARGS__; } \
  BUILTIN result name##_explicit(UNPACK parameters, memory_order order, memory_scope scope) { __VA_ARGS__; }

#define DEFINE_COMPARE_EXCHANGE(name, space, expected_space)                                                          \
  BUILTIN bool name(volatile space atomic *p, expected_space T *expected, T desired) {                                \
    const UNSIGNED wanted = AS(UNSIGNED, *expected);                                                                  \
    const UNSIGNED found = __sync_val_compare_and_swap((space UNSIGNED *)p, wanted, AS(UNSIGNED, desired));           \
    if (found != wanted) *expected = AS(T, found);                                                                    \
    return found == wanted;                                                                                           \
  }                                                                                                                   \
  BUILTIN bool name##_explicit(volatile space atomic *p, expected_space T *expected, T desired, memory_order success, \
                               memory_order failure) {                                                                \
    return name(p, expected, desired);                                                                                \
  }                                                                                                                   \
  BUILTIN bool name##_explicit(volatile space atomic *p, expected_space T *expected, T desired, memory_order success, \
                               memory_order failure, memory_scope scope) {                                            \
    return name(p, expected, desired);                                                                                \
  }
#define DEFINE_COMPARE_EXCHANGES(space, expected_space)                          \
  DEFINE_COMPARE_EXCHANGE(atomic_compare_exchange_strong, space, expected_space) \
  DEFINE_COMPARE_EXCHANGE(atomic_compare_exchange_weak, space, expected_space)

#define DEFINE_ACCESSES(space)                                                                   \
  HELPER void store(volatile space atomic *p, T value, memory_order order) {                     \
    if (order == memory_order_seq_cst) {                                                         \
      __atomic_store_n((space UNSIGNED *)p, AS(UNSIGNED, value), __ATOMIC_SEQ_CST);              \
    } else {                                                                                     \
      __atomic_store_n((space UNSIGNED *)p, AS(UNSIGNED, value), __ATOMIC_RELEASE);              \
    }                                                                                            \
  }                                                                                              \
  BUILTIN void atomic_init(volatile space atomic *p, T value) { *(space T *)p = value; }         \
  DEFINE_FORMS(void, atomic_store, (volatile space atomic * p, T value), store(p, value, order)) \
  DEFINE_FORMS(T, atomic_load, (volatile space atomic * p),                                      \
               return AS(T, (UNSIGNED)__atomic_load_n((space UNSIGNED *)p, __ATOMIC_SEQ_CST)))   \
  DEFINE_FORMS(                                                                                  \
      T, atomic_exchange, (volatile space atomic * p, T value),                                  \
      return AS(T, (UNSIGNED)__atomic_exchange_n((space UNSIGNED *)p, AS(UNSIGNED, value), __ATOMIC_SEQ_CST)))

#define DEFINE_FETCH(operation, space, operand)                                         \
  DEFINE_FORMS(T, atomic_fetch_##operation, (volatile space atomic * p, operand value), \
               return __atomic_fetch_##operation((space T *)p, (T)value, __ATOMIC_SEQ_CST))
#define DEFINE_ARITHMETIC(space, operand) \
  DEFINE_FETCH(add, space, operand)       \
  DEFINE_FETCH(sub, space, operand)       \
  DEFINE_FETCH(min, space, operand)       \
  DEFINE_FETCH(max, space, operand)
#define DEFINE_FETCHES(space, operand) \
  DEFINE_ARITHMETIC(space, operand)    \
  DEFINE_FETCH(or, space, operand)     \
  DEFINE_FETCH(xor, space, operand)    \
  DEFINE_FETCH(and, space, operand)

// An atomic_flag is an atomic_int.
#define DEFINE_FLAG(space)                                                                                \
  DEFINE_FORMS(bool, atomic_flag_test_and_set, (volatile space atomic * p), return atomic_exchange(p, 1)) \
  DEFINE_FORMS(void, atomic_flag_clear, (volatile space atomic * p), store(p, 0, order))

#define EACH_ATOMIC_SPACE(define, ...)                                               \
  define(global __VA_OPT__(, ) __VA_ARGS__) define(local __VA_OPT__(, ) __VA_ARGS__) \
      define(generic __VA_OPT__(, ) __VA_ARGS__)

EACH_ATOMIC_SPACE(DEFINE_ACCESSES)
#if BITS == 16
// Clang's table gives the stored value the atomic type, where its header has half.
#define DEFINE_STORE_OF_ATOMIC(space) \
  DEFINE_FORMS(void, atomic_store, (volatile space atomic * p, atomic value), store(p, *(private T *)&value, order))
EACH_ATOMIC_SPACE(DEFINE_STORE_OF_ATOMIC)
#else
EACH_ATOMIC_SPACE(DEFINE_COMPARE_EXCHANGES, global)
EACH_ATOMIC_SPACE(DEFINE_COMPARE_EXCHANGES, local)
EACH_ATOMIC_SPACE(DEFINE_COMPARE_EXCHANGES, private)
DEFINE_COMPARE_EXCHANGES(generic, generic)
#endif

#if IS_FLOATING(T)
EACH_ATOMIC_SPACE(DEFINE_ARITHMETIC, T)
#else
// atomic_uintptr_t takes a ptrdiff_t, and Clang also declares atomic_intptr_t with a uintptr_t.
EACH_ATOMIC_SPACE(DEFINE_FETCHES, T)
#if IS_SIGNED(T)
EACH_ATOMIC_SPACE(DEFINE_FETCHES, UNSIGNED)
#else
EACH_ATOMIC_SPACE(DEFINE_FETCHES, SIGNED)
#endif
#if BITS == 32 && IS_SIGNED(T)
EACH_ATOMIC_SPACE(DEFINE_FLAG)
#endif
#endif
