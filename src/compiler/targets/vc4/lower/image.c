#include "src/compiler/targets/vc4/lower/image.h"

#include <string.h>

#include "src/base/vc4/instruction.h"
#include "src/compiler/targets/vc4/lower/words.h"

enum { MAX_IMAGE_SIZE = 32 << 20, TABLE_SIZE = PCL_VC4_LANES * PCL_QPU_WORD_BYTES };

uint32_t pcl_qpu_extend_image(pcl_qpu_image *image, uint64_t size, uint64_t alignment) {
  const uint64_t offset = pcl_round_up(image->size, alignment);
  if (!pcl_fits(offset, size, MAX_IMAGE_SIZE))
    pcl_job_fail(image->job, "a kernel's code and constants exceed the VideoCore IV's %d MiB", MAX_IMAGE_SIZE >> 20);
  if (offset + size > image->capacity) {
    image->capacity = (uint32_t)pcl_max(offset + size, 2 * (uint64_t)image->capacity);
    uint8_t *bytes = PCL_NEW(image->job, uint8_t, image->capacity);
    if (image->size) memcpy(bytes, image->bytes, image->size);
    image->bytes = bytes;
  }
  image->size = (uint32_t)(offset + size);
  return (uint32_t)offset;
}

static void write_constant(const pcl_unit *unit, LLVMValueRef constant, uint8_t *out) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  if (LLVMIsNull(constant) || LLVMIsUndef(constant)) return;
  if (LLVMIsAConstantDataSequential(constant)) {
    size_t size = 0;
    const char *data = LLVMGetRawDataValues(constant, &size);
    memcpy(out, data, size);
  } else if (LLVMGetNumContainedTypes(type)) {
    LLVMValueRef element = NULL;
    for (unsigned i = 0; (element = LLVMGetAggregateElement(constant, i)); i++) {
      write_constant(unit, element,
                     out + (pcl_is_struct(type) ? LLVMOffsetOfElement(unit->layout, type, i)
                                                : i * LLVMABISizeOfType(unit->layout, LLVMTypeOf(element))));
    }
  } else if (LLVMIsAConstantInt(constant) || LLVMIsAConstantFP(constant)) {
    const uint64_t bits = LLVMConstIntGetZExtValue(pcl_qpu_build_bits(unit->job, constant));
    memcpy(out, &bits, LLVMStoreSizeOfType(unit->layout, type));
  } else {
    pcl_job_fail(unit->job, "the VideoCore IV cannot hold an address in one of the kernel's constants");
  }
}

static void note_offset(pcl_qpu_image *image, const void *key, uint32_t offset) {
  uint32_t *entry = PCL_NEW(image->job, uint32_t, 1);
  *entry = offset;
  pcl_map_put(image->job, &image->offsets, key, entry);
}

pcl_qpu_image pcl_qpu_begin_image(pcl_unit *unit) {
  pcl_qpu_image image = {.job = unit->job};
  pcl_qpu_extend_image(&image, PCL_QPU_JUMP_BYTES, 1);
  PCL_EACH(variable, pcl_variables_of(unit->job, unit->module)) {
    const uint64_t size = LLVMABISizeOfType(unit->layout, LLVMGlobalGetValueType(variable));
    const uint32_t offset = pcl_qpu_extend_image(&image, size, LLVMPreferredAlignmentOfGlobal(unit->layout, variable));
    write_constant(unit, LLVMGetInitializer(variable), image.bytes + offset);
    note_offset(&image, variable, offset);
  }
  image.variables_end = image.size;
  return image;
}

uint32_t pcl_qpu_offset_of_variable(const pcl_qpu_image *image, LLVMValueRef variable) {
  return *(const uint32_t *)pcl_map_get(&image->offsets, variable);
}

uint32_t pcl_qpu_offset_of_table(pcl_qpu_image *image, const void *key, const uint32_t *words) {
  const uint32_t *known = pcl_map_get(&image->offsets, key);
  if (known) return *known;
  const uint32_t offset = pcl_qpu_extend_image(image, TABLE_SIZE, TABLE_SIZE);
  memcpy(image->bytes + offset, words, TABLE_SIZE);
  note_offset(image, key, offset);
  return offset;
}
