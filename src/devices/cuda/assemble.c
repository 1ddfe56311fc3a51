#include "src/devices/cuda/assemble.h"

#include "src/base/arithmetic.h"
#include "src/base/cache.h"
#include "src/base/ptx.h"
#include "src/base/status.h"
#include "src/base/sync.h"
#include "src/devices/cuda/card.h"

static pcl_digest cuda_target(uint32_t capability) {
  return pcl_digest_add_number(pcl_digest_add_number(pcl_cache_key("cuda"), capability),
                               (uint64_t)pcl_card.driver_version);
}

static cl_int complete_link(cu_link link, pcl_bytes source, pcl_bytes *out, pcl_text *log) {
  const size_t traits_size = sizeof(pcl_ptx_traits);
  char *ptx = (char *)source.data + traits_size;
  void *image = NULL;
  size_t size = 0;
  PCL_TRY(PCL_CU(log, cuLinkAddData, link, CU_INPUT_PTX, ptx, source.size - traits_size, "kernel", 0, NULL, NULL));
  PCL_TRY(PCL_CU(log, cuLinkComplete, link, &image, &size));
  char *object = pcl_allocate(1, traits_size + size);
  if (!object) return CL_OUT_OF_HOST_MEMORY;
  memcpy(object, source.data, traits_size);
  memcpy(object + traits_size, image, size);
  *out = (pcl_bytes){object, traits_size + size};
  return CL_SUCCESS;
}

// cuModuleLoadData takes PTX too, but holds up every launch while it compiles.
static cl_int assemble(pcl_bytes source, pcl_bytes *out, pcl_text *log) {
  char errors[1024] = "";
  int options[] = {CU_ERROR_LOG, CU_ERROR_LOG_SIZE};
  void *values[] = {errors, (void *)(sizeof errors - 1)};
  cu_link link = NULL;
  PCL_TRY(pcl_enter_card(log));
  cl_int status = PCL_CU(log, cuLinkCreate, PCL_COUNT_OF(options), options, values, &link);
  if (status == CL_SUCCESS) {
    status = complete_link(link, source, out, log);
    pcl_card.cuLinkDestroy(link);
  }
  pcl_leave_card();
  if (status != CL_SUCCESS && errors[0]) pcl_text_format(log, ": %s", errors);
  return status;
}

static cl_int generate(pcl_bytes bitcode, const pcl_kernel_info *kernel, uint32_t capability,
                       const pcl_variant *variant, pcl_code *out, pcl_text *log) {
  static pcl_once_flag exit_guarded = PCL_ONCE_INIT;
  PCL_TRY(pcl_the_compiler.generate_ptx(bitcode, kernel, capability, variant, out, log));
  const pcl_bytes source = out->object;
  if (!source.size) return CL_SUCCESS;
  const cl_int status = assemble(source, &out->object, log);
  pcl_free(source.data);
  pcl_once(&exit_guarded, pcl_guard_exit);  // the driver has now loaded its compiler
  return status;
}

const pcl_code_generator pcl_cuda_generator = {cuda_target, generate};
