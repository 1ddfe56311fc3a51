#include "src/devices/vc4/simulator/decoded.h"

#include "src/base/vc4/effects.h"

pcl_vc4_decoded pcl_vc4_predecode(uint64_t word) {
  const pcl_vc4_instruction fields = pcl_vc4_decode(word);
  const pcl_vc4_effects effects = pcl_vc4_effects_of(&fields);
  const uint64_t mutex = PCL_VC4_AT(PCL_VC4_MUTEX);
  pcl_vc4_decoded decoded = {
      .word = word,
      .footprint = pcl_vc4_footprint_of(&fields),
      .bad_codes = pcl_vc4_check_codes(&fields),
      .bad_combination = pcl_vc4_check_combination(&fields),
      .fields = fields,
      .is_valid = true,
      .is_active = {pcl_vc4_is_active(&fields, PCL_VC4_ADD_ALU), pcl_vc4_is_active(&fields, PCL_VC4_MUL_ALU)},
      .is_shared =
          effects.uses_semaphore || pcl_vc4_touches_any(&effects, PCL_VC4_AT_VPM_OR_DMA | PCL_VC4_AT_TMU | mutex),
      .may_wake = effects.uses_semaphore || pcl_vc4_writes_any(&effects, mutex),
      .acquires_mutex = pcl_vc4_reads_any(&effects, mutex),
      .uses_semaphore = effects.uses_semaphore,
      .loads_tmu = effects.loads_tmu,
      .unpacks_floats = fields.packs_colour};
  for (const pcl_vc4_alu *alu = fields.alus; alu < fields.alus + 2; alu++) {
    decoded.selectors |= pcl_vc4_selectors(alu);
    if (pcl_vc4_selectors(alu) >> PCL_VC4_FROM_A & 1) {
      decoded.unpacks_floats |= pcl_vc4_operations[alu->operation].takes_floats;
    }
  }
  return decoded;
}
