#include "src/base/vc4/names.h"

#include <stdio.h>

#include "src/base/vc4/instruction.h"

const char *const pcl_vc4_signal_names[16] = {"bkpt",   "",       "thrsw", "thrend", "sbwait", "sbdone",
                                              "lthrsw", "loadcv", "loadc", "ldcend", "ldtmu0", "ldtmu1",
                                              "loadam", "",       "",      ""};
const char *const pcl_vc4_load_names[8] = {"ldi", "ldis", "load2", "ldiu", "sema", "load5", "load6", "load7"};
const char *const pcl_vc4_pack_names[16] = {"32",  "16a",  "16b",  "8888",  "8a",  "8b",  "8c",  "8d",
                                            "32s", "16as", "16bs", "8888s", "8as", "8bs", "8cs", "8ds"};
const char *const pcl_vc4_condition_suffixes[8] = {".never", "", ".ifz", ".ifnz", ".ifn", ".ifnn", ".ifc", ".ifnc"};
const char *const pcl_vc4_branch_suffixes[16] = {".allz", ".allnz", ".anyz", ".anynz", ".alln", ".allnn",
                                                 ".anyn", ".anynn", ".allc", ".allnc", ".anyc", ".anync",
                                                 ".if12", ".if13",  ".if14", ""};

// For files A and B, or one for both.
static const char *const read_names[64][2] = {
    [PCL_VC4_UNIFORM] = {"unif"},
    [PCL_VC4_NUMBER] = {"elem_num", "qpu_num"},
    [PCL_VC4_VPM] = {"vpm"},
    [PCL_VC4_VPM_SETUP] = {"vr_busy", "vw_busy"},
    [PCL_VC4_DMA] = {"vr_wait", "vw_wait"},
    [PCL_VC4_MUTEX] = {"mutex"},
};

static const char *const write_names[64][2] = {
    [PCL_VC4_WRITE_R0] = {"r0"},
    [PCL_VC4_WRITE_R0 + 1] = {"r1"},
    [PCL_VC4_WRITE_R0 + 2] = {"r2"},
    [PCL_VC4_WRITE_R0 + 3] = {"r3"},
    [PCL_VC4_TMU_NO_SWAP] = {"tmu_noswap"},
    [PCL_VC4_WRITE_R5] = {"r5quad", "r5rep"},
    [PCL_VC4_INTERRUPT] = {"irq"},
    [PCL_VC4_NOWHERE] = {"-"},
    [PCL_VC4_UNIFORMS_ADDRESS] = {"unif_addr"},
    [PCL_VC4_VPM] = {"vpm"},
    [PCL_VC4_VPM_SETUP] = {"vr_setup", "vw_setup"},
    [PCL_VC4_DMA] = {"vr_addr", "vw_addr"},
    [PCL_VC4_MUTEX] = {"mutex"},
    [PCL_VC4_SFU_RECIPROCAL] = {"recip"},
    [PCL_VC4_SFU_RSQRT] = {"recipsqrt"},
    [PCL_VC4_SFU_EXP2] = {"exp"},
    [PCL_VC4_SFU_LOG2] = {"log"},
    [PCL_VC4_TMU0] = {"t0s"},
    [PCL_VC4_TMU1] = {"t1s"},
};

pcl_vc4_name pcl_vc4_address_name(int file, unsigned address, bool is_written) {
  const char *const *names = (is_written ? write_names : read_names)[address];
  pcl_vc4_name name;
  if (names[0]) {
    snprintf(name.text, sizeof name.text, "%s", names[file] ? names[file] : names[0]);
  } else {
    snprintf(name.text, sizeof name.text, "r%c%u", 'a' + file, address);
  }
  return name;
}

pcl_vc4_name pcl_vc4_small_immediate_name(unsigned code) {
  const int32_t bits = (int32_t)pcl_vc4_small_immediate(code);
  const int power_of_two = (bits >> 23) - 127;
  pcl_vc4_name name;
  if (bits < 16) {
    snprintf(name.text, sizeof name.text, "%d", bits);
  } else if (power_of_two >= 0) {
    snprintf(name.text, sizeof name.text, "%d.0", 1 << power_of_two);
  } else {
    snprintf(name.text, sizeof name.text, "1/%d", 1 << -power_of_two);
  }
  return name;
}
