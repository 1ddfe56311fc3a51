#include "src/exec/context.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#include "src/base/memory.h"
#include "src/base/sync.h"

struct pcl_svm_block {
  pcl_storage storage;
  pcl_svm_block *next;
};

cl_int pcl_add_destructor(const void *owner, pcl_destructor **list, pcl_destructor destructor) {
  pcl_destructor *copy = pcl_duplicate(&destructor, sizeof destructor);
  if (!copy) return CL_OUT_OF_HOST_MEMORY;
  pcl_acquire(pcl_lock_of(owner));
  copy->next = *list;
  *list = copy;
  pcl_unlock(pcl_lock_of(owner));
  return CL_SUCCESS;
}

cl_int pcl_fail(cl_context context, cl_int error, const char *format, ...) {
  if (!context || !context->notify) return error;
  char message[1024];  // on the stack, since the cause may be a lack of memory
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  context->notify(message, NULL, 0, context->notify_data);
  return error;
}

void *pcl_svm_allocate(cl_context context, size_t size, size_t alignment) {
  pcl_svm_block *block = pcl_allocate(1, sizeof *block);
  if (!block || !pcl_storage_allocate(size, alignment, &block->storage)) {
    pcl_free(block);
    return NULL;
  }
  void *data = block->storage.data;
  pcl_acquire(pcl_lock_of(context));
  block->next = context->svm_blocks;
  context->svm_blocks = block;
  pcl_unlock(pcl_lock_of(context));
  return data;
}

void pcl_svm_free(cl_context context, void *data) {
  pcl_acquire(pcl_lock_of(context));
  pcl_svm_block **link = &context->svm_blocks;
  while (*link && (*link)->storage.data != data) link = &(*link)->next;
  pcl_svm_block *block = *link;
  if (block) *link = block->next;
  pcl_unlock(pcl_lock_of(context));
  if (block) pcl_storage_free(&block->storage);
  pcl_free(block);
}

void pcl_svm_free_all(cl_context context) {
  while (context->svm_blocks) pcl_svm_free(context, context->svm_blocks->storage.data);
}

size_t pcl_svm_size_from(cl_context context, const void *address) {
  size_t size = 0;
  pcl_acquire(pcl_lock_of(context));
  for (const pcl_svm_block *block = context->svm_blocks; block && !size; block = block->next) {
    const uintptr_t offset = (uintptr_t)address - (uintptr_t)block->storage.data;
    if (offset < block->storage.size) size = block->storage.size - offset;
  }
  pcl_unlock(pcl_lock_of(context));
  return size;
}
