// An input is a module of SPIR-V, or of SPIR.
#include "src/base/digest.h"
#include "src/compiler/compiler.h"
#include "src/compiler/intermediate/spir/spir.h"
#include "src/devices/cpu/device.h"
#include "tests/fuzz/target.h"

enum { GENERATED_FRACTION = 16 };  // of the modules that build: machine code takes ten times as long

extern const pcl_bytes spirv_seeds[], spir_seeds[];  // from BUILD; each ends with an empty one

static void list(const pcl_bytes *seeds, void (*take)(pcl_bytes seed)) {
  for (; seeds->size; seeds++) take(*seeds);
}

static void generate(const pcl_module *module, pcl_text *log) {
  pcl_code code = {0};
  const cl_int status = pcl_the_compiler.generate_cpu(module->bitcode, module->table->kernels, PCL_CPU_NATIVE,
                                                      &(pcl_variant){0}, &code, log);
  REQUIRE(status == CL_SUCCESS || log->size);
  pcl_free(code.object.data);
}

// With no generator named, what can be read goes on to the validator.
static void inspect(const pcl_language *language, pcl_bytes input) {
  enum { GENERATOR_AT = 8, GENERATOR_END = 12 };
  char *copy = pcl_duplicate(input.data, input.size);
  if (input.size >= GENERATOR_END) memset(copy + GENERATOR_AT, 0, GENERATOR_END - GENERATOR_AT);
  pcl_text log = {0};
  pcl_module constants = {0};
  const pcl_source source = {.text = {copy, input.size}, .form = PCL_SPIRV};
  REQUIRE(pcl_the_compiler.inspect(language, &source, &constants, &log) == CL_SUCCESS || log.size);
  pcl_module_free(constants);
  pcl_text_clear(&log);
  pcl_free(copy);
}

static bool parse_spirv(pcl_bytes input) {
  const pcl_language language = {.address_bits = 64, .extensions = pcl_cpu_extensions};
  const pcl_source source = {.text = input, .form = PCL_SPIRV};
  pcl_text log = {0};
  pcl_module module = {0}, linked = {0};
  inspect(&language, input);
  const bool is_built = pcl_the_compiler.build(&language, &source, &module, &log) == CL_SUCCESS;
  REQUIRE(is_built || log.size);
  // Linking runs LLVM's verifier over all that the reader did.
  REQUIRE(!is_built || pcl_the_compiler.link(&module.bitcode, 1, NULL, &linked, &log) == CL_SUCCESS);
  if (is_built && module.table->kernel_count && pcl_digest_add((pcl_digest){0}, input).low % GENERATED_FRACTION == 0)
    generate(&module, &log);
  pcl_module_free(module);
  pcl_module_free(linked);
  pcl_text_clear(&log);
  return is_built;
}

static void screen(pcl_job *job, void *input) { pcl_screen_bitcode(job, *(pcl_bytes *)input); }

// Only the screening: LLVM's reader does not withstand a fuzzer.
static bool parse_spir(pcl_bytes input) {
  pcl_text log = {0};
  const bool passes = pcl_job_run(screen, &input, CL_INVALID_BINARY, &log) == CL_SUCCESS;
  REQUIRE(passes || log.size);
  pcl_text_clear(&log);
  return passes;
}

static void list_spirv(void (*take)(pcl_bytes seed)) { list(spirv_seeds, take); }
static void list_spir(void (*take)(pcl_bytes seed)) { list(spir_seeds, take); }

const fuzz_target spirv_target = {list_spirv, parse_spirv}, spir_target = {list_spir, parse_spir};
