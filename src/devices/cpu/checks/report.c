// A fault in words.
#include <inttypes.h>

#include "src/base/arithmetic.h"
#include "src/devices/cpu/checks/checking.h"

static void put_site(const pcl_check_site *site, pcl_text *out) {
  if (site->line)
    pcl_text_format(out, "%s:%" PRIu32, pcl_file_of(site), site->line);
  else
    pcl_text_format(out, "an unknown line");
}

static void put_item(const pcl_launch_header *header, uint64_t who, pcl_text *out) {
  uint64_t origin[3], extents[3], item = pcl_item_of(who);
  pcl_locate_group(header, who >> PCL_CHECK_ITEM_BITS, origin, extents);
  for (uint32_t d = 0; d < header->work_dim; d++) {
    pcl_text_format(out, "%s%" PRIu64, d ? ", " : "work-item (", origin[d] + item % extents[d]);
    item /= extents[d];
  }
  pcl_text_format(out, ")");
}

static const char *name_of_access(const pcl_check_site *site) {
  if (site->access & PCL_ACCESS_IS_ATOMIC) return "atomic access";
  return site->access & PCL_ACCESS_WRITES ? "write" : "read";
}

static void put_argument(const pcl_kernel_info *kernel, int index, pcl_text *out) {
  if ((uint32_t)index < kernel->argument_count)
    pcl_text_format(out, "argument %d '%s'", index, kernel->arguments[index].name);
  else
    pcl_text_format(out, "the program's variables");
}

static void put_object(const pcl_kernel_info *kernel, const pcl_check_object *object, pcl_text *out) {
  static const char *const spaces[] = {[PCL_IN_PRIVATE] = "private",
                                       [PCL_IN_GLOBAL] = "global",
                                       [PCL_IN_CONSTANT] = "constant",
                                       [PCL_IN_LOCAL] = "local"};
  const char *name = (const char *)(object + 1);
  if (object->argument != PCL_NOT_AN_ARGUMENT)
    put_argument(kernel, object->argument, out);
  else if (*name)
    pcl_text_format(out, "%s variable '%s'", spaces[object->space], name);
  else
    pcl_text_format(out, "a %s variable", spaces[object->space]);
}

static void put_place(const pcl_launch *launch, const pcl_deed *deed, pcl_text *out) {
  const int argument = deed->object ? PCL_NOT_AN_ARGUMENT : pcl_argument_at(launch, deed->address);
  if (deed->object) {
    pcl_text_format(out, " at offset %" PRId64 " of ", deed->offset);
    put_object(launch->kernel, deed->object, out);
  } else if (argument != PCL_NOT_AN_ARGUMENT) {
    const uint64_t start = pcl_block_spans(launch->kernel, launch->block)[argument].start;
    pcl_text_format(out, " at offset %" PRIu64 " of ", deed->address - start);
    put_argument(launch->kernel, argument, out);
  } else {
    pcl_text_format(out, " at address 0x%" PRIx64, deed->address);
  }
}

static void put_access(const pcl_launch *launch, const char *adjective, const pcl_deed *deed, pcl_text *out) {
  pcl_text_format(out, "%s%s", adjective, name_of_access(deed->site));
  if (deed->size) pcl_text_format(out, " of %" PRIu64 " byte%s", deed->size, deed->size == 1 ? "" : "s");
  put_place(launch, deed, out);
}

static pcl_check_limits limits_of(const pcl_launch *launch, const pcl_check_object *object) {
  if (object->argument == PCL_NOT_AN_ARGUMENT)
    return (pcl_check_limits){0, object->size, object->space == PCL_IN_CONSTANT ? 0 : object->size, false};
  return pcl_limits_of_argument(launch, (uint32_t)object->argument);
}

static void put_bad_access(const pcl_launch *launch, pcl_deed deed, pcl_text *out) {
  if (!deed.object) {
    deed.address = (uint64_t)deed.offset;
    put_access(launch, "out-of-bounds ", &deed, out);
    pcl_text_format(out, ", outside the memory that its pointer may reach");
    return;
  }
  const pcl_check_limits limits = limits_of(launch, deed.object);
  const uint64_t size = pcl_max(limits.readable, limits.writable);
  const bool writes = deed.site->access & PCL_ACCESS_WRITES;
  if (!deed.size || !pcl_fits((uint64_t)deed.offset + limits.before, deed.size, size)) {
    put_access(launch, "out-of-bounds ", &deed, out);
    pcl_text_format(out, ", which has %" PRIu64 " bytes", size - limits.before);
    if (limits.before) pcl_text_format(out, " and %" PRIu64 " before them", limits.before);
  } else if (!(writes ? limits.writable : limits.readable)) {
    put_access(launch, "", &deed, out);
    pcl_text_format(out, ", which is %s-only", writes ? "read" : "write");
  } else {
    put_access(launch, "misaligned ", &deed, out);
    pcl_text_format(out, ", where its type needs a multiple of %" PRIu32, deed.site->alignment);
  }
}

static void put_bad_subscript(const pcl_launch *launch, const pcl_deed *deed, pcl_text *out) {
  pcl_text_format(out, "out-of-bounds %s at index %" PRId64 " of an array of %" PRIu64, name_of_access(deed->site),
                  deed->offset, deed->size);
  if (!deed->object) return;
  pcl_text_format(out, " within ");
  put_object(launch->kernel, deed->object, out);
}

// The deed's address has been made an offset in the launch block.
static void put_bad_pixel(const pcl_kernel_info *kernel, const pcl_deed *deed, pcl_text *out) {
  pcl_text_format(out, "out-of-bounds %s at %c = %" PRId64 " of ", name_of_access(deed->site), "xyz"[deed->site->axis],
                  deed->offset);
  int index = 0;
  while ((uint32_t)index + 1 < kernel->argument_count && kernel->arguments[index].offset != deed->address) index++;
  put_argument(kernel, index, out);
  pcl_text_format(out, ", which has %" PRIu64 " pixels that way", deed->size);
}

static void put_race(const pcl_launch *launch, const pcl_fault *fault, pcl_text *out) {
  put_access(launch, "data race: ", &fault->deed, out);
  pcl_text_format(out, ", and the %s by ", name_of_access(fault->other_site));
  if (fault->other_who == UINT64_MAX) {
    pcl_text_format(out, "an asynchronous copy");
  } else {
    put_item(launch->block, fault->other_who, out);
    const bool is_same_group = (fault->other_who ^ fault->deed.who) >> PCL_CHECK_ITEM_BITS == 0;
    if (launch->kernel->observes_group && !is_same_group) pcl_text_format(out, " of another group");
  }
  pcl_text_format(out, " at ");
  put_site(fault->other_site, out);
}

static void put_divergence(const pcl_launch *launch, const pcl_fault *fault, pcl_text *out) {
  pcl_text_format(out, fault->kind == PCL_FAULT_OTHER_COPIES ? "divergent asynchronous copy: " : "divergent barrier: ");
  put_item(launch->block, fault->other_who, out);
  if (fault->kind == PCL_FAULT_MISSED_BARRIER) pcl_text_format(out, " does not reach it");
  if (fault->kind == PCL_FAULT_OTHER_COPIES) pcl_text_format(out, " does not start the same");
  if (fault->kind != PCL_FAULT_OTHER_BARRIER) return;
  pcl_text_format(out, " waits at another, at ");
  put_site(fault->other_site, out);
}

void pcl_describe_fault(const pcl_launch *launch, const pcl_fault *fault, pcl_text *out) {
  put_site(fault->deed.site, out);
  pcl_text_format(out, ": kernel %s, ", launch->kernel->name);
  put_item(launch->block, fault->deed.who, out);
  pcl_text_format(out, ": ");
  switch (fault->kind) {
    case PCL_FAULT_OF_ACCESS: put_bad_access(launch, fault->deed, out); break;
    case PCL_FAULT_OF_SUBSCRIPT: put_bad_subscript(launch, &fault->deed, out); break;
    case PCL_FAULT_OF_PIXEL: put_bad_pixel(launch->kernel, &fault->deed, out); break;
    case PCL_FAULT_RACE: put_race(launch, fault, out); break;
    case PCL_FAULT_UNWRITTEN: put_access(launch, "uninitialised ", &fault->deed, out); break;
    case PCL_FAULT_MISSED_BARRIER:
    case PCL_FAULT_OTHER_BARRIER:
    case PCL_FAULT_OTHER_COPIES: put_divergence(launch, fault, out); break;
    case PCL_FAULT_NO_WAIT: pcl_text_format(out, "the group ends without waiting for its asynchronous copy"); break;
  }
}
