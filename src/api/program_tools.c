#include "src/api/program_tools.h"

#include "src/base/log.h"

// The options that check are among those that precompiled code is found by.
bool pcl_tools_need_source(cl_device_id device, uint32_t asked) {
  const uint32_t wanted = (pcl_tools_for_all & ~(uint32_t)PCL_TOOL_PERF) | (asked & ~(uint32_t)PCL_CHECKING_TOOLS);
  return wanted && device->ops->type == CL_DEVICE_TYPE_CPU;
}

void pcl_give_tools(cl_device_id device, uint32_t asked, pcl_module *module, pcl_text *log) {
  const bool is_cpu = device->ops->type == CL_DEVICE_TYPE_CPU;
  uint32_t wanted = (pcl_tools_for_all & ~(uint32_t)PCL_TOOL_PERF) | asked, built_in = PCL_TOOLS_THAT_CHANGE_CODE;
  for (uint32_t k = 0; k < module->table->kernel_count; k++) built_in &= module->table->kernels[k].tools;
  if (is_cpu) wanted &= ~built_in;
  if (is_cpu && !module->linked) {
    module->tools = wanted;
  } else if (wanted & PCL_CHECKING_TOOLS) {
    const char *cause = is_cpu ? "it was precompiled without those checks" : "only the CPU device checks kernels";
    pcl_text_format(log, "warning: the program is not checked as asked: %s\n", cause);
    pcl_log(PCL_LOG_WARNING, "a program is not checked as asked: %s", cause);
  }
}
