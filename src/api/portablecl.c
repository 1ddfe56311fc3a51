// The calls in portablecl.h.
#include <portablecl.h>
#include <stdio.h>

#include "src/api/platform.h"
#include "src/api/program.h"
#include "src/base/arena.h"
#include "src/base/background.h"
#include "src/base/large_stack.h"
#include "src/base/linked_programs.h"
#include "src/base/settings.h"
#include "src/base/storage.h"
#include "src/exec/context.h"
#include "src/exec/event.h"

static cl_int override_with_number(pcl_setting setting, unsigned long long number) {
  char digits[24];
  (void)snprintf(digits, sizeof digits, "%llu", number);
  return pcl_setting_override(setting, digits);
}

cl_int portablecl_set_threads(cl_uint count) {
  if (count > PCL_MAX_THREADS) return CL_INVALID_VALUE;
  return override_with_number(PCL_SETTING_THREADS, count);
}

cl_int portablecl_set_devices(const char *names) { return pcl_setting_override(PCL_SETTING_DEVICES, names); }

cl_int portablecl_set_cpu(const char *level) { return pcl_setting_override(PCL_SETTING_CPU, level); }

cl_int portablecl_set_cache_dir(const char *path) { return pcl_setting_override(PCL_SETTING_CACHE_DIR, path); }

cl_int portablecl_set_cache_size(cl_ulong bytes) { return override_with_number(PCL_SETTING_CACHE_SIZE, bytes); }

cl_int portablecl_set_check(portablecl_checks checks) {
  static const char *const values[] = {
      [PORTABLECL_CHECK_NOTHING] = "0", [PORTABLECL_CHECK_BOUNDS] = "bounds", [PORTABLECL_CHECK_ALL] = "1"};
  if ((unsigned)checks > PORTABLECL_CHECK_ALL) return CL_INVALID_VALUE;
  return pcl_setting_override(PCL_SETTING_CHECK, values[checks]);
}

cl_int portablecl_set_debug(cl_bool is_on) { return override_with_number(PCL_SETTING_DEBUG, is_on != CL_FALSE); }

cl_int portablecl_set_explain(cl_bool is_on) { return override_with_number(PCL_SETTING_EXPLAIN, is_on != CL_FALSE); }

cl_int portablecl_set_dump_dir(const char *path) { return pcl_setting_override(PCL_SETTING_DUMP, path); }

cl_int portablecl_set_trace(const char *path) { return pcl_setting_override(PCL_SETTING_TRACE, path); }

cl_int portablecl_set_perf(cl_bool is_on) { return override_with_number(PCL_SETTING_PERF, is_on != CL_FALSE); }

cl_int portablecl_set_job_system(portablecl_submit_function submit, void *user_data) {
  return pcl_setting_supply(&pcl_host.jobs, &(struct pcl_job_system){submit, user_data}, sizeof pcl_host.jobs);
}

cl_int portablecl_set_allocator(portablecl_allocate_function allocate, portablecl_deallocate_function deallocate,
                                void *user_data) {
  if (!allocate != !deallocate) return CL_INVALID_VALUE;
  const struct pcl_allocator allocator = {allocate, deallocate, user_data};
  return pcl_setting_supply(&pcl_host.allocator, &allocator, sizeof allocator);
}

cl_int portablecl_set_log(portablecl_log_function log, void *user_data) {
  return pcl_setting_supply(&pcl_host.log, &(struct pcl_log_recipient){log, user_data}, sizeof pcl_host.log);
}

cl_int portablecl_register_program(const portablecl_program *precompiled) {
  if (!precompiled) return CL_INVALID_VALUE;
  return pcl_register_program(precompiled) ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

static cl_int create_program(cl_context context, const portablecl_program *precompiled, cl_program *out) {
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  if (!precompiled) return pcl_fail(context, CL_INVALID_VALUE, "the precompiled program is NULL");
  PCL_TRY(pcl_program_create(context, context->device_count, context->devices, out));
  (*out)->precompiled = precompiled;
  return CL_SUCCESS;
}

cl_program portablecl_create_program(cl_context context, const portablecl_program *precompiled, cl_int *errcode_ret) {
  cl_program program = NULL;
  pcl_store_error(errcode_ret, create_program(context, precompiled, &program));
  return program;
}

cl_int portablecl_shutdown(void) {
  if (pcl_pool_is_caller_inside())
    return pcl_fail(NULL, CL_INVALID_OPERATION, "portablecl_shutdown was called from a callback");
  pcl_pool_drain();  // first, since commands post to the background
  pcl_background_stop();
  pcl_pool_stop();
  pcl_free_spare_events();
  pcl_free_arenas();
  pcl_free_spare_stack();
  pcl_storage_free_spares();
  if (!pcl_platform_close())
    return pcl_fail(NULL, CL_INVALID_OPERATION, "at portablecl_shutdown, an object has not been released");
  pcl_forget_registered_programs();
  return CL_SUCCESS;
}

const char *portablecl_startup_log(void) { return pcl_text_string(&pcl_whole_platform()->log); }
