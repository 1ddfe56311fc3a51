// An input is what a cache entry holds before its seal. It is tried as each kind: a module, code and tuning results.
#include <glob.h>
#include <portablecl.h>
#include <string.h>

#include "src/api/program_cache.h"
#include "src/base/file.h"
#include "src/base/manifest.h"
#include "src/base/memory.h"
#include "src/base/record.h"
#include "src/devices/common/tuning_results.h"
#include "tests/fuzz/records.h"

static const pcl_kernel_info tuned_kernel = {.block_size = sizeof(pcl_launch_header)};

static void list_real_entries(void (*take)(pcl_bytes seed)) {
  char folder[] = "cache-XXXXXX", pattern[64];
  REQUIRE(mkdtemp(folder) && portablecl_set_cache_dir(folder) == CL_SUCCESS);
  clReleaseProgram(build_sample_program());
  glob_t paths;
  snprintf(pattern, sizeof pattern, "%s/*/[0-9a-f][0-9a-f]*", folder);
  REQUIRE(glob(pattern, 0, NULL, &paths) == 0);
  for (size_t i = 0; i < paths.gl_pathc; i++) {
    const pcl_bytes entry = pcl_read_file(paths.gl_pathv[i]).content;
    take((pcl_bytes){entry.data, entry.size - sizeof(pcl_digest)});
    pcl_free(entry.data);
  }
  globfree(&paths);
}

static void list_seeds(void (*take)(pcl_bytes seed)) {
  list_real_entries(take);
  static const char
      two_generic_rows[2 * (sizeof(pcl_tuning_result) + sizeof(uint32_t) + 2 * sizeof(pcl_launch_header))];
  take(PCL_BYTES_OF(two_generic_rows));
}

// The manifest's paths lose their slashes, so that only the working folder is looked at.
static bool try_module(pcl_bytes input) {
  pcl_module_entry module;
  if (!pcl_read_module_entry(input, &module)) return false;
  char *manifest = pcl_duplicate(module.manifest.data, module.manifest.size);
  for (size_t i = 0; i < module.manifest.size; i++)
    if (manifest[i] == '/') manifest[i] = '_';
  pcl_manifest_still_holds((pcl_bytes){manifest, module.manifest.size});
  pcl_free(manifest);
  return try_kernels(module.table, (pcl_bytes){0});
}

static bool try_tuning_results(pcl_bytes input) {
  pcl_key key;
  pcl_tuning_result result;
  REQUIRE(pcl_key_allocate(&tuned_kernel, &key));
  const bool is_found = pcl_choose_tuning_result(input, &key, &result);
  REQUIRE(key.facts == 0);  // it can only have been widened
  pcl_key_free(&key);
  return is_found;
}

static bool parse(pcl_bytes input) { return try_module(input) + try_code(input) + try_tuning_results(input) > 0; }

const fuzz_target cache_entry_target = {list_seeds, parse};
