#include "src/exec/context.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#include "src/base/arithmetic.h"
#include "src/base/launch.h"
#include "src/base/log.h"
#include "src/base/memory.h"
#include "src/base/settings.h"
#include "src/base/sync.h"

struct pcl_svm_block {
  pcl_storage storage;
  pcl_svm_block *next;
};

cl_int pcl_add_destructor(cl_context context, const void *owner, pcl_destructor **list, pcl_destructor destructor) {
  pcl_destructor *copy = pcl_duplicate(&destructor, sizeof destructor);
  if (!copy) return pcl_out_of_memory(context);
  pcl_acquire(pcl_lock_of(owner));
  copy->next = *list;
  *list = copy;
  pcl_unlock(pcl_lock_of(owner));
  return CL_SUCCESS;
}

cl_int pcl_fail(cl_context context, cl_int error, const char *format, ...) {
  char message[1024];  // on the stack, since the cause may be a lack of memory
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  pcl_log(PCL_LOG_ERROR, "%s", message);
  if (context && context->notify) context->notify(message, NULL, 0, context->notify_data);
  return error;
}

cl_int pcl_contents_allocate(cl_context context, size_t size, size_t alignment, pcl_storage *out) {
  const struct pcl_allocator *allocator = &pcl_host.allocator;
  const cl_int failure = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  if (!allocator->allocate)
    return pcl_storage_allocate(size, alignment, out) ? CL_SUCCESS
                                                      : pcl_fail(context, failure, "no memory for %zu bytes", size);
  alignment = pcl_max(alignment, PCL_MAX_ALIGNMENT);
  *out = (pcl_storage){.data = allocator->allocate(size, alignment, allocator->user_data), .size = size};
  if (!out->data) return pcl_fail(context, failure, "the application's allocator has no memory for %zu bytes", size);
  if ((uintptr_t)out->data % alignment == 0) return CL_SUCCESS;
  pcl_contents_free(out);
  return pcl_fail(context, failure, "the application's allocator gave memory that is not aligned to %zu bytes",
                  alignment);
}

void pcl_contents_free(pcl_storage *contents) {
  const struct pcl_allocator *allocator = &pcl_host.allocator;
  if (!allocator->allocate)
    pcl_storage_free(contents);
  else if (contents->data)
    allocator->deallocate(contents->data, contents->size, allocator->user_data);
  *contents = (pcl_storage){0};
}

void *pcl_svm_allocate(cl_context context, size_t size, size_t alignment) {
  pcl_svm_block *block = pcl_allocate(1, sizeof *block);
  if ((block ? pcl_contents_allocate(context, size, alignment, &block->storage) : pcl_out_of_memory(context)) !=
      CL_SUCCESS) {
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
  if (block) pcl_contents_free(&block->storage);
  pcl_free(block);
}

void pcl_svm_free_all(cl_context context) {
  while (context->svm_blocks) pcl_svm_free(context, context->svm_blocks->storage.data);
}

void pcl_svm_visit(cl_context context, void (*visit)(void *visitor, const pcl_storage *block), void *visitor) {
  pcl_acquire(pcl_lock_of(context));
  for (const pcl_svm_block *block = context->svm_blocks; block; block = block->next) visit(visitor, &block->storage);
  pcl_unlock(pcl_lock_of(context));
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
