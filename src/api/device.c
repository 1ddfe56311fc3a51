// Sub-devices and timers. A sub-device limits how many threads a launch uses, not which processors they run on.
#include "src/devices/device.h"

#include "src/api/capabilities.h"
#include "src/api/handles.h"
#include "src/api/platform.h"
#include "src/base/memory.h"
#include "src/base/os.h"

typedef struct partition {
  const cl_device_partition_property *properties;
  size_t length;
  cl_uint device_count;
} partition;

static cl_int read_counts(cl_device_id device, partition *out) {
  const cl_device_partition_property *counts = out->properties + 1;
  cl_uint left = device->compute_units;
  for (; counts[out->device_count] != CL_DEVICE_PARTITION_BY_COUNTS_LIST_END; out->device_count++) {
    const cl_device_partition_property count = counts[out->device_count];
    if (count < 0 || (cl_ulong)count > left) return CL_INVALID_DEVICE_PARTITION_COUNT;
    left -= (cl_uint)count;
  }
  out->length = (size_t)out->device_count + 3;
  return out->device_count ? CL_SUCCESS : CL_INVALID_DEVICE_PARTITION_COUNT;
}

static cl_int read_partition(cl_device_id device, const cl_device_partition_property *properties, partition *out) {
  *out = (partition){.properties = properties, .length = 3};
  if (!properties || device->compute_units == 1 || !pcl_device_is_host(device)) return CL_INVALID_VALUE;
  if (properties[0] == CL_DEVICE_PARTITION_BY_COUNTS) {
    PCL_TRY(read_counts(device, out));
  } else if (properties[0] == CL_DEVICE_PARTITION_EQUALLY && properties[1] > 0) {
    if ((cl_ulong)properties[1] > device->compute_units) return CL_INVALID_DEVICE_PARTITION_COUNT;
    if ((cl_ulong)properties[1] == device->compute_units) return CL_DEVICE_PARTITION_FAILED;
    out->device_count = device->compute_units / (cl_uint)properties[1];
  } else {
    return CL_INVALID_VALUE;
  }
  return properties[out->length - 1] == 0 ? CL_SUCCESS : CL_INVALID_VALUE;
}

static void destroy_sub_device(void *object) {
  cl_device_id device = object;
  pcl_release(device->parent);
  pcl_free(device->partition);
  pcl_free(device);
}

static cl_device_id create_sub_device(cl_device_id parent, const partition *plan, cl_uint index) {
  cl_device_id device = pcl_allocate(1, sizeof *device);
  if (device) device->partition = pcl_duplicate(plan->properties, plan->length * sizeof *plan->properties);
  if (!device || !device->partition) {
    pcl_free(device);
    return NULL;
  }
  pcl_object_init(&device->object, PCL_OBJECT_DEVICE, PCL_APPLICATION_REFERENCE, destroy_sub_device);
  device->ops = parent->ops;
  device->info = parent->info;
  device->compute_units = (cl_uint)plan->properties[plan->properties[0] == CL_DEVICE_PARTITION_EQUALLY ? 1 : 1 + index];
  device->parent = pcl_retain(parent);
  device->partition_length = plan->length;
  return device;
}

cl_int clCreateSubDevices(cl_device_id in_device, const cl_device_partition_property *properties, cl_uint num_devices,
                          cl_device_id *out_devices, cl_uint *num_devices_ret) {
  pcl_platform();  // the handle may be from before a shutdown
  PCL_TRY(pcl_check_handle(in_device, PCL_OBJECT_DEVICE));
  partition plan;
  const cl_int status = read_partition(in_device, properties, &plan);
  if (status != CL_SUCCESS)
    return pcl_fail(NULL, status, "the properties do not divide the device's %u compute units equally or by counts",
                    in_device->compute_units);
  if (out_devices && num_devices < plan.device_count)
    return pcl_fail(NULL, CL_INVALID_VALUE, "out_devices has no room for %u sub-devices", plan.device_count);
  for (cl_uint i = 0; out_devices && i < plan.device_count; i++) {
    out_devices[i] = create_sub_device(in_device, &plan, i);
    if (out_devices[i]) continue;
    while (i--) clReleaseDevice(out_devices[i]);
    return pcl_out_of_memory(NULL);
  }
  if (num_devices_ret) *num_devices_ret = plan.device_count;
  return CL_SUCCESS;
}

static bool is_root_device(cl_device_id device) { return pcl_object_is(device, PCL_OBJECT_DEVICE) && !device->parent; }

cl_int clRetainDevice(cl_device_id device) {
  return is_root_device(device) ? CL_SUCCESS : pcl_retain_handle(device, PCL_OBJECT_DEVICE);
}

cl_int clReleaseDevice(cl_device_id device) {
  return is_root_device(device) ? CL_SUCCESS : pcl_release_handle(device, PCL_OBJECT_DEVICE);
}

cl_int clGetHostTimer(cl_device_id device, cl_ulong *host_timestamp) {
  PCL_TRY(pcl_check_handle(device, PCL_OBJECT_DEVICE));
  if (!host_timestamp) return pcl_fail(NULL, CL_INVALID_VALUE, "host_timestamp is NULL");
  *host_timestamp = pcl_now_ns();
  return CL_SUCCESS;
}

// Events are timed on the host's clock.
cl_int clGetDeviceAndHostTimer(cl_device_id device, cl_ulong *device_timestamp, cl_ulong *host_timestamp) {
  PCL_TRY(clGetHostTimer(device, host_timestamp));
  if (!device_timestamp) return pcl_fail(NULL, CL_INVALID_VALUE, "device_timestamp is NULL");
  *device_timestamp = *host_timestamp;
  return CL_SUCCESS;
}
