#include "src/compiler/support/properties.h"

#include <string.h>

static const char uniform_groups[] = "uniform-work-group-size";

LLVMValueRef pcl_attached_metadata(pcl_job *job, LLVMValueRef global, const char *kind) {
  const unsigned wanted = LLVMGetMDKindIDInContext(job->context, kind, (unsigned)strlen(kind));
  size_t count;
  LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
  LLVMValueRef node = NULL;
  for (unsigned i = 0; i < count; i++) {
    if (LLVMValueMetadataEntriesGetKind(entries, i) != wanted) continue;
    node = LLVMMetadataAsValue(job->context, LLVMValueMetadataEntriesGetMetadata(entries, i));
  }
  LLVMDisposeValueMetadataEntries(entries);
  return node;
}

bool pcl_needs_uniform_groups(LLVMValueRef kernel, bool otherwise) {
  LLVMAttributeRef attribute =
      LLVMGetStringAttributeAtIndex(kernel, LLVMAttributeFunctionIndex, uniform_groups, strlen(uniform_groups));
  unsigned length;
  const char *value = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
  return attribute ? length && strcmp(value, "true") == 0 : otherwise;
}

void pcl_require_uniform_groups(LLVMValueRef kernel) {
  LLVMAddTargetDependentFunctionAttr(kernel, uniform_groups, "true");
}
