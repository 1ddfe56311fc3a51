#include "src/compiler/frontend/spir.h"

#include <string.h>

const char *pcl_source_name(LLVMValueRef global) {
  static const char body_prefix[] = "__clang_ocl_kern_imp_";
  size_t length;
  const char *name = LLVMGetValueName2(global, &length);
  return strncmp(name, body_prefix, strlen(body_prefix)) == 0 ? name + strlen(body_prefix) : name;
}

LLVMAttributeRef pcl_find_attribute(LLVMValueRef function, unsigned index, const char *name) {
  return LLVMGetEnumAttributeAtIndex(function, index, LLVMGetEnumAttributeKindForName(name, strlen(name)));
}
