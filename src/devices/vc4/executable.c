#include "src/devices/vc4/executable.h"

#include "src/base/log.h"
#include "src/base/memory.h"
#include "src/base/record.h"
#include "src/base/status.h"
#include "src/base/sync.h"
#include "src/devices/common/carried_code.h"
#include "src/devices/vc4/firmware/uncached.h"

// A kernel's variants, in the order in which they are tried. A binary carries the target, and then a record for each of
// the last two of each kernel.
enum {
  MAX_SPECIALISED = 6,
  FOR_DISJOINT_BUFFERS = MAX_SPECIALISED,  // made only for a binary, since without a compiler there is no better
  GENERIC,
  VARIANT_COUNT,
};

typedef struct vc4_kernel {
  pcl_vc4_variant variants[VARIANT_COUNT];
  uint32_t specialised_count;
} vc4_kernel;

typedef struct vc4_executable {
  pcl_executable base;
  pcl_code_origin origin;
  pcl_turn turn;  // for the rest
  pcl_bytes exported;
  vc4_kernel kernels[];  // as in the kernel table
} vc4_executable;

// The code does not depend on the host, so one build of the library can compile for another.
static pcl_digest target(uint32_t model) {
  (void)model;
  return pcl_digest_add_string(pcl_library_id, "vc4");
}

static cl_int generate(pcl_bytes bitcode, const pcl_kernel_info *kernel, uint32_t model, const pcl_variant *variant,
                       pcl_code *out, pcl_text *log) {
  (void)model;
  return pcl_the_compiler.generate_vc4(bitcode, kernel, variant, out, log);
}

static const pcl_code_generator generator = {.target = target, .generate = generate};

static bool can_compile(const vc4_executable *executable) {
  return pcl_the_compiler.generate_vc4 && executable->origin.bitcode.size;
}

// Takes the record, which may be absent. False if it is no good.
static bool adopt(pcl_vc4_variant *variant, pcl_bytes record) {
  if (record.data && pcl_read_code(record, &variant->code) && variant->code.object.size) {
    variant->record = record;
    return true;
  }
  pcl_free(record.data);
  return false;
}

static cl_int compile(const vc4_executable *executable, const pcl_kernel_info *info, pcl_vc4_variant *variant,
                      uint32_t form, pcl_text *log) {
  if (adopt(variant, pcl_find_code(&executable->origin, info, &variant->key, form))) return CL_SUCCESS;
  pcl_bytes record;
  PCL_TRY(pcl_compile_code(&executable->origin, info, &variant->key, form, &record, log));
  return adopt(variant, record) ? CL_SUCCESS : CL_OUT_OF_RESOURCES;
}

// A failure other than a lack of memory is harmless, since the kernel has generic code.
static cl_int compile_tuned(const vc4_executable *executable, const pcl_kernel_info *info, pcl_vc4_variant *variant) {
  pcl_text log = {0};
  const cl_int status = compile(executable, info, variant, 1, &log);
  if (status != CL_SUCCESS && status != CL_OUT_OF_HOST_MEMORY)
    pcl_log(PCL_LOG_WARNING, "kernel %s could not be specialised: %s", info->name, pcl_first_line(&log));
  pcl_text_clear(&log);
  return status == CL_OUT_OF_HOST_MEMORY ? status : CL_SUCCESS;
}

// The first fixes all that it can, and each later one drops what has changed. The last two have to last.
static cl_int specialise(vc4_executable *executable, vc4_kernel *kernel, const pcl_launch *launch) {
  const uint32_t index = kernel->specialised_count, left = MAX_SPECIALISED - index;
  pcl_vc4_variant *variant = &kernel->variants[index];
  if (!variant->key.mask && !pcl_key_allocate(launch->kernel, &variant->key)) return CL_OUT_OF_HOST_MEMORY;
  if (index == 0) {
    pcl_key_fix(&variant->key, launch, launch->facts, PCL_FIELDS_ALL);
  } else {
    pcl_key_copy(&variant->key, &variant[-1].key);
    pcl_key_widen(&variant->key, launch, left > 2 ? PCL_FIELDS_ALL : left == 2 ? PCL_FIELDS_LOCAL_SIZE : 0);
  }
  PCL_TRY(compile_tuned(executable, launch->kernel, variant));
  kernel->specialised_count++;
  return CL_SUCCESS;
}

static pcl_vc4_variant *find_variant(vc4_kernel *kernel, const pcl_launch *launch) {
  for (pcl_vc4_variant *variant = kernel->variants; variant < kernel->variants + VARIANT_COUNT; variant++)
    if (variant->record.data && pcl_key_serves(&variant->key, launch)) return variant;
  return NULL;
}

// Each key covers those before it. One whose compile failed is not tried again.
static bool is_covered(const vc4_kernel *kernel, const pcl_launch *launch) {
  return kernel->specialised_count && pcl_key_serves(&kernel->variants[kernel->specialised_count - 1].key, launch);
}

static cl_int choose_variant(vc4_executable *executable, pcl_launch *launch, pcl_text *log) {
  vc4_kernel *kernel = &executable->kernels[launch->kernel - executable->base.module.table->kernels];
  if (can_compile(executable) && kernel->specialised_count < MAX_SPECIALISED && !is_covered(kernel, launch))
    PCL_TRY(specialise(executable, kernel, launch));
  launch->code = find_variant(kernel, launch);
  if (launch->code) return CL_SUCCESS;
  pcl_text_format(log, "its code takes only global ids below 2^31");
  return CL_OUT_OF_RESOURCES;
}

static cl_int upload(pcl_vc4_session *session, pcl_vc4_variant *variant, pcl_text *log) {
  if (variant->loaded) return CL_SUCCESS;
  variant->loaded = pcl_vc4_allocate(session, variant->code.object.size, log);
  if (!variant->loaded) return CL_OUT_OF_RESOURCES;
  pcl_vc4_write_uncached(variant->loaded->block.data, variant->code.object.data, variant->code.object.size);
  return CL_SUCCESS;
}

static void enter(vc4_executable *executable) {
  pcl_fork_block();
  pcl_take_turn(&executable->turn);
}

static void leave(vc4_executable *executable) {
  pcl_end_turn(&executable->turn);
  pcl_fork_unblock();
}

cl_int pcl_vc4_prepare(pcl_vc4_session *session, pcl_launch *launch, pcl_text *log) {
  vc4_executable *executable = (vc4_executable *)launch->executable;
  launch->facts = pcl_launch_facts(launch) & ~(uint32_t)PCL_FACT_EXCEEDS_CACHE;
  enter(executable);
  cl_int status = choose_variant(executable, launch, log);
  if (status == CL_SUCCESS) status = upload(session, launch->code, log);
  leave(executable);
  return status;
}

static cl_int export_all(vc4_executable *executable) {
  const pcl_kernel_table *table = executable->base.module.table;
  for (uint32_t k = 0; k < table->kernel_count && can_compile(executable); k++) {
    pcl_vc4_variant *variant = &executable->kernels[k].variants[FOR_DISJOINT_BUFFERS];
    if (!variant->record.data) PCL_TRY(compile_tuned(executable, &table->kernels[k], variant));
  }
  const pcl_digest digest = pcl_code_target(&executable->origin);
  pcl_text carried = {0};
  PCL_PUT(&carried, digest);
  for (uint32_t k = 0; k < table->kernel_count; k++)
    for (int v = MAX_SPECIALISED; v < VARIANT_COUNT; v++)
      pcl_put_bytes(&carried, executable->kernels[k].variants[v].record);
  return pcl_finish_record(&carried, &executable->exported) ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_int pcl_vc4_export_code(pcl_executable *base, pcl_bytes *out) {
  vc4_executable *executable = (vc4_executable *)base;
  enter(executable);
  const cl_int status = executable->exported.data ? CL_SUCCESS : export_all(executable);
  *out = executable->exported;
  leave(executable);
  return status;
}

static cl_int load_kernel(vc4_executable *executable, uint32_t index, pcl_reader *carried, pcl_text *log) {
  const pcl_kernel_info *info = &executable->base.module.table->kernels[index];
  pcl_vc4_variant *variants = executable->kernels[index].variants;
  for (int v = MAX_SPECIALISED; v < VARIANT_COUNT; v++) {
    if (!pcl_key_allocate(info, &variants[v].key)) return CL_OUT_OF_HOST_MEMORY;
    pcl_carried_key(info, &variants[v].key);
    const pcl_bytes record = pcl_take_bytes(carried);
    if (!record.size) continue;
    const void *copy = pcl_duplicate(record.data, record.size);
    if (!copy) return CL_OUT_OF_HOST_MEMORY;
    adopt(&variants[v], (pcl_bytes){copy, record.size});
  }
  variants[FOR_DISJOINT_BUFFERS].key.facts |= PCL_FACT_DISJOINT_BUFFERS;
  if (variants[GENERIC].record.data) return CL_SUCCESS;
  if (!can_compile(executable)) {
    pcl_text_format(log,
                    "error: the binary has no VideoCore IV code for kernel %s from this version of the library, and "
                    "there is no compiler to make it\n",
                    info->name);
    return CL_BUILD_PROGRAM_FAILURE;
  }
  const cl_int status = compile(executable, info, &variants[GENERIC], 0, log);
  if (status == CL_SUCCESS || status == CL_OUT_OF_HOST_MEMORY) return status;
  pcl_text_format(log, "error: kernel %s cannot be compiled for the VideoCore IV\n", info->name);
  return CL_BUILD_PROGRAM_FAILURE;
}

static void destroy_keeping_module(vc4_executable *executable) {
  for (uint32_t k = 0; k < executable->base.module.table->kernel_count; k++) {
    for (int v = 0; v < VARIANT_COUNT; v++) {
      pcl_vc4_variant *variant = &executable->kernels[k].variants[v];
      pcl_key_free(&variant->key);
      pcl_free(variant->record.data);
      pcl_vc4_free(variant->loaded);
    }
  }
  pcl_free(executable->exported.data);
  pcl_free(executable);
}

static void destroy_executable(void *object) {
  const pcl_module module = ((vc4_executable *)object)->base.module;
  destroy_keeping_module(object);
  pcl_module_free(module);
}

cl_int pcl_vc4_load(pcl_module module, pcl_executable **out, pcl_text *log) {
  const uint32_t count = module.table->kernel_count;
  vc4_executable *executable = pcl_allocate(1, sizeof *executable + count * sizeof(vc4_kernel));
  if (!executable) return CL_OUT_OF_HOST_MEMORY;
  executable->base.module = module;
  executable->origin = pcl_code_origin_of(module.bitcode, &generator, 0);
  pcl_reader carried = {0};
  if (module.code.data && pcl_carried_code_suits(module.code, &executable->origin)) {
    carried.rest = module.code;
    pcl_skip(&carried, sizeof(pcl_digest));
  }
  cl_int status = CL_SUCCESS;
  for (uint32_t k = 0; k < count && status == CL_SUCCESS; k++) status = load_kernel(executable, k, &carried, log);
  if (status != CL_SUCCESS) {
    destroy_keeping_module(executable);
    return status;
  }
  pcl_object_init(&executable->base.object, PCL_OBJECT_INTERNAL, PCL_LIBRARY_REFERENCE, destroy_executable);
  *out = &executable->base;
  return CL_SUCCESS;
}
