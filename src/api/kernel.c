#include "src/api/kernel.h"

#include "src/api/capabilities.h"
#include "src/api/info.h"
#include "src/base/memory.h"
#include "src/base/sync.h"

static void destroy_kernel(void *object) {
  cl_kernel kernel = object;
  cl_program program = kernel->program;
  for (cl_uint i = 0; i < program->device_count; i++) pcl_release(kernel->forms[i].executable);
  pcl_acquire(pcl_lock_of(program));
  program->kernel_count--;
  pcl_unlock(pcl_lock_of(program));
  pcl_release(program);
  pcl_free(kernel->arguments.block);
  pcl_free(kernel);
}

static const pcl_kernel_info *find_by_name(const pcl_kernel_table *table, const char *name) {
  for (uint32_t i = 0; i < table->kernel_count; i++)
    if (strcmp(table->kernels[i].name, name) == 0) return &table->kernels[i];
  return NULL;
}

static bool have_same_arguments(const pcl_kernel_info *a, const pcl_kernel_info *b) {
  if (a->argument_count != b->argument_count) return false;
  for (uint32_t i = 0; i < a->argument_count; i++) {
    const pcl_argument_info *x = &a->arguments[i], *y = &b->arguments[i];
    if (x->kind != y->kind || x->offset != y->offset || x->size != y->size || strcmp(x->type_name, y->type_name) != 0)
      return false;
  }
  return true;
}

static cl_int find_forms(cl_kernel kernel, const char *name) {
  bool is_built = false, is_consistent = true;
  for (cl_uint i = 0; i < kernel->program->device_count; i++) {
    pcl_kernel_form *form = &kernel->forms[i];
    if (!form->executable) continue;
    form->info = find_by_name(form->executable->module.table, name);
    if (!kernel->info) kernel->info = form->info;
    is_built = true;
    is_consistent &= form->info && have_same_arguments(form->info, kernel->info);
  }
  cl_context context = kernel->context;
  if (!is_built) return pcl_fail(context, CL_INVALID_PROGRAM_EXECUTABLE, "the program has not been built successfully");
  if (!kernel->info) return pcl_fail(context, CL_INVALID_KERNEL_NAME, "the program has no kernel \"%s\"", name);
  if (is_consistent) return CL_SUCCESS;
  return pcl_fail(context, CL_INVALID_KERNEL_DEFINITION, "kernel %s differs between the program's devices", name);
}

// `original` gives the arguments' values, and may be NULL.
static cl_int create_kernel(cl_program program, const char *name, const pcl_arguments *original, cl_kernel *out) {
  PCL_TRY(pcl_check_handle(program, PCL_OBJECT_PROGRAM));
  if (!name) return pcl_fail(program->context, CL_INVALID_VALUE, "kernel_name is NULL");
  cl_kernel kernel = pcl_allocate(1, sizeof *kernel + program->device_count * sizeof(pcl_kernel_form));
  if (!kernel) return pcl_out_of_memory(program->context);
  pcl_object_init(&kernel->object, PCL_OBJECT_KERNEL, PCL_APPLICATION_REFERENCE, destroy_kernel);
  kernel->program = pcl_retain(program);
  kernel->context = program->context;

  pcl_acquire(pcl_lock_of(program));
  program->kernel_count++;
  for (cl_uint i = 0; i < program->device_count; i++) {
    const pcl_program_slot *slot = &program->slots[i];
    if (!slot->latest || slot->is_building) continue;
    kernel->forms[i].executable = pcl_retain(slot->latest->executable);
    kernel->has_argument_info |= slot->latest->has_argument_info;
  }
  pcl_unlock(pcl_lock_of(program));

  cl_int status = find_forms(kernel, name);
  if (status == CL_SUCCESS && !pcl_arguments_create(kernel->info, original, &kernel->arguments))
    status = pcl_out_of_memory(program->context);
  if (status == CL_SUCCESS)
    *out = kernel;
  else
    clReleaseKernel(kernel);
  return status;
}

cl_kernel clCreateKernel(cl_program program, const char *kernel_name, cl_int *errcode_ret) {
  cl_kernel kernel = NULL;
  pcl_store_error(errcode_ret, create_kernel(program, kernel_name, NULL, &kernel));
  return kernel;
}

cl_kernel clCloneKernel(cl_kernel source_kernel, cl_int *errcode_ret) {
  cl_kernel kernel = NULL;
  cl_int status = pcl_check_handle(source_kernel, PCL_OBJECT_KERNEL);
  if (status == CL_SUCCESS)
    status = create_kernel(source_kernel->program, source_kernel->info->name, &source_kernel->arguments, &kernel);
  pcl_store_error(errcode_ret, status);
  return kernel;
}

// Kernels whose definitions differ between devices are left out. `kernels` may be NULL, to count only.
static cl_int create_all(cl_program program, const pcl_kernel_table *table, cl_uint capacity, cl_kernel *kernels,
                         cl_uint *out_count) {
  cl_uint count = 0;
  for (uint32_t i = 0; i < table->kernel_count; i++) {
    cl_kernel kernel = NULL;
    cl_int status = create_kernel(program, table->kernels[i].name, NULL, &kernel);
    if (status == CL_INVALID_KERNEL_DEFINITION) continue;
    if (status == CL_SUCCESS && kernels && count == capacity)
      status = pcl_fail(program->context, CL_INVALID_VALUE, "the program has more than %u kernels", capacity);
    if (status == CL_SUCCESS && kernels)
      kernels[count] = kernel;
    else
      clReleaseKernel(kernel);
    if (status != CL_SUCCESS) {
      while (kernels && count--) clReleaseKernel(kernels[count]);
      return status;
    }
    count++;
  }
  if (out_count) *out_count = count;
  return CL_SUCCESS;
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint num_kernels, cl_kernel *kernels, cl_uint *num_kernels_ret) {
  PCL_TRY(pcl_check_handle(program, PCL_OBJECT_PROGRAM));
  pcl_executable *executable;
  PCL_TRY(pcl_program_any_executable(program, &executable));
  const cl_int status = create_all(program, executable->module.table, num_kernels, kernels, num_kernels_ret);
  pcl_release(executable);
  return status;
}

cl_int clRetainKernel(cl_kernel kernel) { return pcl_retain_handle(kernel, PCL_OBJECT_KERNEL); }

cl_int clReleaseKernel(cl_kernel kernel) { return pcl_release_handle(kernel, PCL_OBJECT_KERNEL); }

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info param_name, size_t param_value_size, void *param_value,
                       size_t *param_value_size_ret) {
  PCL_TRY(pcl_check_handle(kernel, PCL_OBJECT_KERNEL));
  const pcl_info_row rows[] = {
      PCL_INFO_STRING(CL_KERNEL_FUNCTION_NAME, kernel->info->name),
      PCL_INFO(CL_KERNEL_NUM_ARGS, cl_uint, kernel->info->argument_count),
      PCL_INFO(CL_KERNEL_REFERENCE_COUNT, cl_uint, pcl_application_references(&kernel->object)),
      PCL_INFO(CL_KERNEL_CONTEXT, cl_context, kernel->context),
      PCL_INFO(CL_KERNEL_PROGRAM, cl_program, kernel->program),
      PCL_INFO_STRING(CL_KERNEL_ATTRIBUTES, kernel->info->attributes),
  };
  return PCL_ANSWER(kernel->context, rows, param_name, param_value_size, param_value, param_value_size_ret);
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint arg_indx, cl_kernel_arg_info param_name, size_t param_value_size,
                          void *param_value, size_t *param_value_size_ret) {
  PCL_TRY(pcl_check_argument_index(kernel, arg_indx));
  if (!kernel->has_argument_info)
    return pcl_fail(kernel->context, CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
                    "the program was built without -cl-kernel-arg-info");
  const pcl_argument_info *argument = &kernel->info->arguments[arg_indx];
  const pcl_info_row rows[] = {
      PCL_INFO(CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_kernel_arg_address_qualifier, argument->address_qualifier),
      PCL_INFO(CL_KERNEL_ARG_ACCESS_QUALIFIER, cl_kernel_arg_access_qualifier, argument->access_qualifier),
      PCL_INFO(CL_KERNEL_ARG_TYPE_QUALIFIER, cl_kernel_arg_type_qualifier, argument->type_qualifier),
      PCL_INFO_STRING(CL_KERNEL_ARG_TYPE_NAME, argument->type_name),
      PCL_INFO_STRING(CL_KERNEL_ARG_NAME, argument->name),
  };
  return PCL_ANSWER(kernel->context, rows, param_name, param_value_size, param_value, param_value_size_ret);
}

// A NULL device stands for the program's only one.
static cl_int find_form(cl_kernel kernel, cl_device_id *device, const pcl_kernel_info **out) {
  PCL_TRY(pcl_check_handle(kernel, PCL_OBJECT_KERNEL));
  if (!*device && kernel->program->device_count == 1) *device = kernel->program->devices[0];
  const pcl_kernel_form *form = pcl_kernel_form_for(kernel, *device);
  if (!form) {
    pcl_fail(kernel->context, CL_INVALID_DEVICE, "the kernel was not built for that device");
    return CL_INVALID_DEVICE;
  }
  *out = form->info;
  return CL_SUCCESS;
}

static size_t largest_group(const pcl_kernel_info *info, cl_device_id device) {
  const uint32_t *required = info->required_local_size;
  const size_t limit = device->info->max_work_group_size;
  return required[0] ? pcl_min(pcl_saturating_mad((uint64_t)required[0] * required[1], required[2], 0), limit) : limit;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info param_name,
                                size_t param_value_size, void *param_value, size_t *param_value_size_ret) {
  const pcl_kernel_info *info;
  PCL_TRY(find_form(kernel, &device, &info));
  const size_t required[] = {info->required_local_size[0], info->required_local_size[1], info->required_local_size[2]};

  const pcl_info_row rows[] = {
      PCL_INFO(CL_KERNEL_WORK_GROUP_SIZE, size_t, largest_group(info, device)),
      PCL_INFO_ARRAY(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t, required, 3),
      PCL_INFO(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t, device->info->preferred_work_group_multiple),
      PCL_INFO(CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong,
               pcl_saturating_mad(info->local_memory_size, 1, kernel->arguments.local_size)),
      PCL_INFO(CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong, info->private_memory_size),
  };
  return PCL_ANSWER(kernel->context, rows, param_name, param_value_size, param_value, param_value_size_ret);
}

// Zeros if no group has that many sub-groups. The room for the answer says how many dimensions it has.
static cl_int answer_local_size(cl_kernel kernel, size_t items, size_t limit, pcl_question question) {
  const bool exists = items > 0 && items <= limit;
  const size_t local_size[] = {exists ? items : 0, exists, exists};
  const size_t dimensions = question.value ? pcl_max(pcl_min(question.capacity / sizeof(size_t), 3), 1) : 3;
  const pcl_info_row row = PCL_INFO_ARRAY(question.query, size_t, local_size, dimensions);
  return pcl_answer(kernel->context, &row, 1, question);
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info param_name,
                               size_t input_value_size, const void *input_value, size_t param_value_size,
                               void *param_value, size_t *param_value_size_ret) {
  const pcl_kernel_info *info;
  PCL_TRY(find_form(kernel, &device, &info));
  if (!pcl_device_has(device, "__opencl_c_subgroups"))
    return pcl_fail(kernel->context, CL_INVALID_OPERATION, "the device has no sub-groups");

  // The input is a local size, or a number of sub-groups, or ignored.
  const bool takes_count = param_name == CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT;
  size_t input = 1;
  if (param_name != CL_KERNEL_MAX_NUM_SUB_GROUPS && param_name != CL_KERNEL_COMPILE_NUM_SUB_GROUPS) {
    const size_t count = input_value_size / sizeof(size_t);
    if (!input_value || input_value_size % sizeof(size_t) != 0 || count < 1 || count > (takes_count ? 1 : 3))
      return pcl_fail(kernel->context, CL_INVALID_VALUE, "input_value is NULL or of the wrong size for the query");
    for (size_t d = 0; d < count; d++) input = pcl_saturating_mad(input, ((const size_t *)input_value)[d], 0);
  }

  const pcl_question question = {param_name, param_value_size, param_value, param_value_size_ret};
  const size_t size = device->info->sub_group_size, limit = largest_group(info, device);
  if (takes_count) return answer_local_size(kernel, pcl_saturating_mad(input, size, 0), limit, question);
  const pcl_info_row rows[] = {
      PCL_INFO(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, size_t, size),
      PCL_INFO(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, size_t, pcl_divide_up(input, size)),
      PCL_INFO(CL_KERNEL_MAX_NUM_SUB_GROUPS, size_t, pcl_divide_up(limit, size)),
      PCL_INFO(CL_KERNEL_COMPILE_NUM_SUB_GROUPS, size_t, 0),
  };
  return pcl_answer(kernel->context, rows, PCL_COUNT_OF(rows), question);
}
