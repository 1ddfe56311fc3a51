// An input is a program binary. It is tried as it is, and again with its length and checksum repaired, to reach the
// parsers behind those. The bitcode is not read: that parser is LLVM's, and only the checksum guards it.
#include <string.h>

#include "src/base/binary.h"
#include "src/base/digest.h"
#include "src/base/memory.h"
#include "src/base/record.h"
#include "tests/fuzz/records.h"

enum { SIZE_OFFSET = 24 };

static void list_seeds(void (*take)(pcl_bytes seed)) {
  static unsigned char bytes[1 << 16], smaller[sizeof bytes];
  size_t size;
  cl_program program = build_sample_program();
  REQUIRE(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) == CL_SUCCESS &&
          size <= sizeof bytes);
  REQUIRE(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(void *), (void *)&(unsigned char *){bytes}, NULL) ==
          CL_SUCCESS);
  clReleaseProgram(program);

  pcl_binary binary;
  REQUIRE(!pcl_binary_read((pcl_bytes){bytes, size}, &binary));
  binary.bitcode.size = 8;
  binary.extensions = (pcl_bytes){"cl_khr_fp64", strlen("cl_khr_fp64")};
  for (int i = 0; i < 2; i++, binary.code = (pcl_bytes){0}) {
    pcl_binary_write(&binary, smaller);
    take((pcl_bytes){smaller, pcl_binary_size(&binary)});
  }
}

static bool is_accepted(pcl_bytes bytes) {
  cl_int status;
  const unsigned char *data = bytes.data;
  cl_program program = clCreateProgramWithBinary(sample_context(), 1, &(cl_device_id){sample_device()}, &bytes.size,
                                                 &data, NULL, &status);
  REQUIRE(status == (program ? CL_SUCCESS : bytes.size ? CL_INVALID_BINARY : CL_INVALID_VALUE));
  return program && clReleaseProgram(program) == CL_SUCCESS;
}

static bool parse(pcl_bytes input) {
  const bool is_intact = is_accepted(input);
  const uint64_t size = input.size & ~(size_t)7;
  if (size < SIZE_OFFSET + sizeof size) return false;
  char *copy = pcl_duplicate(input.data, size);
  const pcl_bytes repaired = {copy, size};
  memcpy(copy + SIZE_OFFSET, &size, sizeof size);
  pcl_binary_seal(copy, size);
  REQUIRE(!is_intact || (size == input.size && memcmp(copy, input.data, size) == 0));

  pcl_binary binary;
  bool is_sound = is_accepted(repaired);
  if (is_sound) {
    REQUIRE(!pcl_binary_read(repaired, &binary));
    pcl_reader table = {.rest = binary.kernel_table};
    pcl_skip(&table, sizeof(pcl_digest));
    is_sound = try_kernels(table.rest, binary.code);
  }
  pcl_free(copy);
  return is_sound;
}

const fuzz_target binary_target = {list_seeds, parse};
