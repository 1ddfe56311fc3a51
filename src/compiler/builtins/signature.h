// Mangled names of builtins, reduced to what tells one overload from another.
#ifndef PCL_COMPILER_BUILTINS_SIGNATURE_H_
#define PCL_COMPILER_BUILTINS_SIGNATURE_H_

#include <stdbool.h>
#include <stdint.h>

enum { PCL_MAX_BUILTIN_PARAMETERS = 8, PCL_MAX_KEY_SIZE = 256 };

// `const` and `volatile` are dropped: Clang's header and its tables disagree on them, and no overload depends on them.
typedef struct pcl_parameter_type {
  const char *element;  // the mangled scalar or the named type, inside the parsed name
  uint32_t element_length;
  uint32_t width;  // 0 for a scalar
  uint32_t address_space;
  bool is_pointer, is_atomic;
} pcl_parameter_type;

typedef struct pcl_signature {
  char name[PCL_MAX_KEY_SIZE];
  pcl_parameter_type parameters[PCL_MAX_BUILTIN_PARAMETERS];
  uint32_t parameter_count;
} pcl_signature;

// A signature as text, such as "fract(f4,f4*1)". It names the function inside the library, where its parentheses keep
// it apart from every name that a program can use.
typedef struct pcl_builtin_key {
  char text[PCL_MAX_KEY_SIZE];
} pcl_builtin_key;

// False if no builtin could have this name. `out` borrows `mangled`.
bool pcl_parse_signature(const char *mangled, pcl_signature *out);

// Empty if the signature is too long for a key.
pcl_builtin_key pcl_signature_key(const pcl_signature *signature);

// The key of a flavour's own function, such as "vc4:exp(f)", or `key` if the flavour is NULL. Empty if too long.
pcl_builtin_key pcl_flavoured_key(const char *flavour, const char *key);

// A flavour calls the common NAME as __pcl_common_NAME. Returns the rest of such a key, and NULL for any other.
const char *pcl_common_key(const char *key);

// The library's size_t has 64 bits. Turns the last `uint` parameter into one, and returns false if there is none.
bool pcl_signature_widen_size(pcl_signature *signature);

// Turns the signature of a vector function into that of the function of its components, and returns the width.
// Returns 0 unless there are vectors, all of one width.
uint32_t pcl_signature_to_components(pcl_signature *signature);

// The size in bytes of an arithmetic element type.
uint32_t pcl_element_size(const pcl_parameter_type *type);

#endif  // PCL_COMPILER_BUILTINS_SIGNATURE_H_
