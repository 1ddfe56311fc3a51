#include "src/api/memory.h"

#include "src/api/box.h"
#include "src/api/capabilities.h"
#include "src/api/info.h"
#include "src/base/memory.h"
#include "src/base/sync.h"

struct pcl_mapping {
  void *address;
  pcl_mapping *next;
};

cl_ulong pcl_max_allocation(cl_context context) {
  cl_ulong limit = 0;
  for (cl_uint i = 0; i < context->device_count; i++) limit = pcl_max(limit, context->devices[i]->info->max_allocation);
  return limit;
}

cl_int pcl_check_memory_flags(cl_context context, cl_mem_flags flags) {
  const char *fault = NULL;
  if (flags & ~(cl_mem_flags)(PCL_KERNEL_ACCESS_FLAGS | PCL_HOST_ACCESS_FLAGS | PCL_HOST_POINTER_FLAGS |
                              CL_MEM_KERNEL_READ_AND_WRITE))
    fault = "have an unknown bit";
  else if (!pcl_has_one_bit_at_most(flags & PCL_KERNEL_ACCESS_FLAGS))
    fault = "give more than one kind of access for kernels";
  else if (!pcl_has_one_bit_at_most(flags & PCL_HOST_ACCESS_FLAGS))
    fault = "give more than one kind of access for the host";
  else if ((flags & CL_MEM_USE_HOST_PTR) && (flags & (CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR)))
    fault = "combine CL_MEM_USE_HOST_PTR with allocating or copying";
  return fault ? pcl_fail(context, CL_INVALID_VALUE, "the memory flags %s", fault) : CL_SUCCESS;
}

cl_int pcl_memory_draft(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags, void *host_ptr,
                        cl_mem draft) {
  *draft = (struct _cl_mem){.context = context, .type = CL_MEM_OBJECT_BUFFER, .flags = flags};
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  size_t length;
  PCL_TRY(pcl_read_properties(context, properties, sizeof *properties, NULL, 0, CL_INVALID_PROPERTY, &length));
  PCL_TRY(pcl_check_memory_flags(context, flags));
  if ((host_ptr != NULL) != ((flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0))
    return pcl_fail(context, CL_INVALID_HOST_PTR, "host_ptr must be given exactly when the flags use or copy it");
  draft->has_property_list = length > 0;
  if (flags & CL_MEM_USE_HOST_PTR) {
    draft->data = host_ptr;
    draft->uses_svm = pcl_svm_size_from(context, host_ptr) > 0;
  }
  return CL_SUCCESS;
}

cl_int pcl_memory_draft_view(cl_mem parent, size_t offset, cl_mem draft) {
  if (draft->flags & PCL_HOST_POINTER_FLAGS)
    return pcl_fail(draft->context, CL_INVALID_VALUE, "an object made from another takes no host pointer flags");
  const cl_mem_flags kernels = draft->flags & PCL_KERNEL_ACCESS_FLAGS, host = draft->flags & PCL_HOST_ACCESS_FLAGS;
  const cl_mem_flags parents_kernels = parent->flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
  const cl_mem_flags parents_host = parent->flags & PCL_HOST_ACCESS_FLAGS;
  if ((kernels && parents_kernels && kernels != parents_kernels) ||
      (host && parents_host && host != parents_host && host != CL_MEM_HOST_NO_ACCESS))
    return pcl_fail(draft->context, CL_INVALID_VALUE, "the flags allow access that the parent object does not");
  draft->flags |= parent->flags & (PCL_HOST_POINTER_FLAGS | (kernels ? 0 : PCL_KERNEL_ACCESS_FLAGS) |
                                   (host ? 0 : PCL_HOST_ACCESS_FLAGS));
  draft->parent = parent;
  draft->offset = offset;
  draft->data = parent->data + offset;
  draft->residency = parent->residency;
  draft->uses_svm = parent->uses_svm;
  return CL_SUCCESS;
}

static void destroy_memory(void *object) {
  cl_mem memory = object;
  if (!memory->parent) pcl_residency_destroy(memory->residency);
  for (pcl_destructor *destructor = memory->destructors, *next; destructor; destructor = next) {
    next = destructor->next;
    destructor->of_memory(memory, destructor->user_data);
    pcl_free(destructor);
  }
  for (pcl_mapping *mapping = memory->mappings, *next; mapping; mapping = next) {
    next = mapping->next;
    pcl_free(mapping);
  }
  pcl_contents_free(&memory->storage);
  pcl_release(memory->parent);
  pcl_release(memory->context);
  pcl_free(memory);
}

cl_int pcl_memory_create(cl_mem draft, cl_mem *out) {
  cl_mem memory = pcl_duplicate(draft, sizeof *draft);
  if (!memory) return pcl_out_of_memory(draft->context);
  if (!memory->data) {
    if (pcl_contents_allocate(draft->context, memory->size, PCL_MAX_ALIGNMENT, &memory->storage) != CL_SUCCESS) {
      pcl_free(memory);
      return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    }
    memory->data = memory->storage.data;
  }
  if (memory->context->has_device_memory && !memory->parent) {
    memory->residency = pcl_residency_create(memory->context, memory->data, memory->size, memory->flags);
    if (!memory->residency) {
      pcl_contents_free(&memory->storage);
      pcl_free(memory);
      return pcl_out_of_memory(draft->context);
    }
  }
  pcl_object_init(&memory->object, PCL_OBJECT_MEMORY, PCL_APPLICATION_REFERENCE, destroy_memory);
  pcl_retain(memory->context);
  pcl_retain(memory->parent);
  *out = memory;
  return CL_SUCCESS;
}

cl_int clRetainMemObject(cl_mem memobj) { return pcl_retain_handle(memobj, PCL_OBJECT_MEMORY); }

cl_int clReleaseMemObject(cl_mem memobj) { return pcl_release_handle(memobj, PCL_OBJECT_MEMORY); }

cl_int clSetMemObjectDestructorCallback(cl_mem memobj, void(CL_CALLBACK *pfn_notify)(cl_mem, void *), void *user_data) {
  PCL_TRY(pcl_check_handle(memobj, PCL_OBJECT_MEMORY));
  if (!pfn_notify) return pcl_fail(memobj->context, CL_INVALID_VALUE, "pfn_notify is NULL");
  return pcl_add_destructor(memobj->context, memobj, &memobj->destructors,
                            (pcl_destructor){.of_memory = pfn_notify, .user_data = user_data});
}

cl_int clGetMemObjectInfo(cl_mem memobj, cl_mem_info param_name, size_t param_value_size, void *param_value,
                          size_t *param_value_size_ret) {
  PCL_TRY(pcl_check_handle(memobj, PCL_OBJECT_MEMORY));
  pcl_acquire(pcl_lock_of(memobj));
  const cl_uint map_count = memobj->map_count;
  pcl_unlock(pcl_lock_of(memobj));
  const pcl_info_row rows[] = {
      PCL_INFO(CL_MEM_TYPE, cl_mem_object_type, memobj->type),
      PCL_INFO(CL_MEM_FLAGS, cl_mem_flags, memobj->flags),
      PCL_INFO(CL_MEM_SIZE, size_t, memobj->size),
      PCL_INFO(CL_MEM_HOST_PTR, void *, memobj->flags &CL_MEM_USE_HOST_PTR ? memobj->data : NULL),
      PCL_INFO(CL_MEM_MAP_COUNT, cl_uint, map_count),
      PCL_INFO(CL_MEM_REFERENCE_COUNT, cl_uint, pcl_application_references(&memobj->object)),
      PCL_INFO(CL_MEM_CONTEXT, cl_context, memobj->context),
      PCL_INFO(CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, memobj->parent),
      PCL_INFO(CL_MEM_OFFSET, size_t, memobj->offset),
      PCL_INFO(CL_MEM_USES_SVM_POINTER, cl_bool, memobj->uses_svm),
      PCL_INFO_ARRAY(CL_MEM_PROPERTIES, cl_mem_properties, &(cl_mem_properties){0}, memobj->has_property_list),
  };
  return PCL_ANSWER(memobj->context, rows, param_name, param_value_size, param_value, param_value_size_ret);
}

static cl_int check_use(cl_command_queue queue, cl_mem memory, bool is_right_kind, const char *kind,
                        unsigned host_access) {
  PCL_TRY(pcl_check_queue(queue));
  cl_context context = queue->context;
  if (!is_right_kind) return pcl_fail(context, CL_INVALID_MEM_OBJECT, "the handle is not %s", kind);
  if (memory->context != context) return pcl_fail(context, CL_INVALID_CONTEXT, "%s belongs to another context", kind);
  if ((host_access & PCL_HOST_READS) && (memory->flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)))
    return pcl_fail(context, CL_INVALID_OPERATION, "the object's flags forbid the host to read it");
  if ((host_access & PCL_HOST_WRITES) && (memory->flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)))
    return pcl_fail(context, CL_INVALID_OPERATION, "the object's flags forbid the host to write it");
  return CL_SUCCESS;
}

cl_int pcl_check_buffer(cl_command_queue queue, cl_mem buffer, unsigned host_access) {
  return check_use(queue, buffer, pcl_is_buffer(buffer), "a buffer", host_access);
}

cl_int pcl_check_image(cl_command_queue queue, cl_mem image, unsigned host_access) {
  PCL_TRY(check_use(queue, image, pcl_is_image(image), "an image", host_access));
  if (pcl_device_has_images(queue->device)) return CL_SUCCESS;
  return pcl_fail(queue->context, CL_INVALID_OPERATION, "the queue's device has no images");
}

static cl_int check_memory(cl_command_queue queue, cl_mem memory) {
  return check_use(queue, memory, pcl_object_is(memory, PCL_OBJECT_MEMORY), "a memory object", 0);
}

cl_int pcl_check_range(cl_mem buffer, size_t offset, size_t size) {
  if (pcl_fits(offset, size, buffer->size)) return CL_SUCCESS;
  return pcl_fail(buffer->context, CL_INVALID_VALUE, "%zu bytes at offset %zu do not fit in a buffer of %zu", size,
                  offset, buffer->size);
}

cl_int pcl_check_map_flags(cl_context context, cl_map_flags flags) {
  if (flags == CL_MAP_WRITE_INVALIDATE_REGION || !(flags & ~(cl_map_flags)(CL_MAP_READ | CL_MAP_WRITE)))
    return CL_SUCCESS;
  return pcl_fail(context, CL_INVALID_VALUE, "the map flags are unknown, or combine invalidating with other access");
}

unsigned pcl_host_access_of(cl_map_flags flags) {
  return (flags & CL_MAP_READ ? PCL_HOST_READS : 0) |
         (flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION) ? PCL_HOST_WRITES : 0);
}

cl_int pcl_check_migration_flags(cl_context context, cl_mem_migration_flags flags) {
  if (!(flags & ~(cl_mem_migration_flags)(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)))
    return CL_SUCCESS;
  return pcl_fail(context, CL_INVALID_VALUE, "the migration flags have an unknown bit");
}

cl_int pcl_check_pattern(cl_context context, const void *pattern, size_t pattern_size, size_t start, size_t size) {
  if (!pattern || !pattern_size || pattern_size > PCL_MAX_PATTERN_SIZE || !pcl_has_one_bit_at_most(pattern_size))
    return pcl_fail(context, CL_INVALID_VALUE, "a pattern must be given, of 1, 2, 4, 8, 16, 32, 64 or 128 bytes");
  if ((start | size) % pattern_size != 0)
    return pcl_fail(context, CL_INVALID_VALUE, "a fill's start and size must be multiples of the pattern's size");
  return CL_SUCCESS;
}

cl_int pcl_enqueue_copy(const pcl_request *request, cl_command_type type, pcl_transfer transfer, cl_mem to,
                        cl_mem from) {
  void *const held[] = {to, from};
  return pcl_enqueue(
      request,
      &(pcl_command){.type = type, .action = PCL_ACTION_COPY, .held = held, .held_count = 2, .transfer = transfer});
}

cl_int pcl_enqueue_disjoint_copy(const pcl_request *request, cl_command_type type, pcl_transfer transfer, cl_mem to,
                                 cl_mem from) {
  if (pcl_transfer_overlaps(&transfer))
    return pcl_fail(request->queue->context, CL_MEM_COPY_OVERLAP, "the source and the destination overlap");
  return pcl_enqueue_copy(request, type, transfer, to, from);
}

cl_int pcl_enqueue_fill(const pcl_request *request, cl_command_type type, pcl_transfer transfer, pcl_bytes pattern,
                        cl_mem memory) {
  void *const held[] = {memory};
  const pcl_command command = {
      .type = type, .action = PCL_ACTION_FILL, .payload = pattern, .held = held, .held_count = 1, .transfer = transfer};
  return pcl_enqueue(request, &command);
}

static void add_mapping(cl_mem memory, pcl_mapping *mapping) {
  pcl_acquire(pcl_lock_of(memory));
  mapping->next = memory->mappings;
  memory->mappings = mapping;
  memory->map_count++;
  pcl_unlock(pcl_lock_of(memory));
}

static pcl_mapping *take_mapping(cl_mem memory, const void *address) {
  pcl_acquire(pcl_lock_of(memory));
  pcl_mapping **link = &memory->mappings;
  while (*link && (*link)->address != address) link = &(*link)->next;
  pcl_mapping *mapping = *link;
  if (mapping) {
    *link = mapping->next;
    memory->map_count--;
  }
  pcl_unlock(pcl_lock_of(memory));
  return mapping;
}

// Even if nothing moves, the objects must last until the command has had its turn. `migration` may be NULL.
static cl_int enqueue_holding(const pcl_request *request, cl_command_type type, const cl_mem *objects, cl_uint count,
                              const pcl_migration *migration) {
  pcl_command command = {.type = type, .held = (void *const *)objects, .held_count = count};
  if (migration && request->queue->context->has_device_memory) {
    command.action = PCL_ACTION_MIGRATE;
    command.migration = *migration;
  }
  return pcl_enqueue(request, &command);
}

cl_int pcl_enqueue_map(const pcl_request *request, cl_command_type type, cl_mem memory, cl_map_flags flags,
                       pcl_transfer region, void **out) {
  pcl_mapping *mapping = pcl_duplicate(&(pcl_mapping){.address = region.to.data}, sizeof *mapping);
  if (!mapping) return pcl_out_of_memory(memory->context);
  pcl_migration migration = {region, .to_host = true, .access = flags == CL_MAP_READ ? PCL_READS : PCL_MODIFIES};
  if (flags == CL_MAP_WRITE_INVALIDATE_REGION) migration.access = PCL_OVERWRITES;
  const cl_int status = enqueue_holding(request, type, &memory, 1, &migration);
  if (status != CL_SUCCESS) {
    pcl_free(mapping);
    return status;
  }
  add_mapping(memory, mapping);
  *out = region.to.data;
  return CL_SUCCESS;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue command_queue, cl_mem memobj, void *mapped_ptr,
                               cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(check_memory(command_queue, memobj));
  pcl_mapping *mapping = take_mapping(memobj, mapped_ptr);
  if (!mapping) return pcl_fail(memobj->context, CL_INVALID_VALUE, "mapped_ptr is not a mapping of this object");
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  const cl_int status = enqueue_holding(&request, CL_COMMAND_UNMAP_MEM_OBJECT, &memobj, 1, NULL);
  if (status == CL_SUCCESS)
    pcl_free(mapping);
  else
    add_mapping(memobj, mapping);
  return status;
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue command_queue, cl_uint num_mem_objects, const cl_mem *mem_objects,
                                  cl_mem_migration_flags flags, cl_uint num_events_in_wait_list,
                                  const cl_event *event_wait_list, cl_event *event) {
  PCL_TRY(pcl_check_queue(command_queue));
  if (!num_mem_objects || !mem_objects)
    return pcl_fail(command_queue->context, CL_INVALID_VALUE, "the list of objects is empty");
  for (cl_uint i = 0; i < num_mem_objects; i++) PCL_TRY(check_memory(command_queue, mem_objects[i]));
  PCL_TRY(pcl_check_migration_flags(command_queue->context, flags));
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  const pcl_migration migration = {
      .to_host = flags & CL_MIGRATE_MEM_OBJECT_HOST,
      .access = flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED ? PCL_OVERWRITES : PCL_READS};
  return enqueue_holding(&request, CL_COMMAND_MIGRATE_MEM_OBJECTS, mem_objects, num_mem_objects, &migration);
}
