#include "src/compiler/targets/vc4/lower/caching.h"

#include "src/compiler/support/flow.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/vc4/lower/words.h"

static bool is_buffer(const pcl_unit *unit, unsigned parameter) {
  const pcl_argument_info *argument = unit->memory_parameters[parameter].argument;
  return argument && argument->kind == PCL_ARGUMENT_BUFFER;
}

static bool is_exclusive(const pcl_unit *unit, unsigned parameter) {
  return pcl_has_attribute(unit->function, parameter + 1, "noalias");
}

static bool may_reach(const pcl_unit *unit, LLVMValueRef access, unsigned buffer) {
  LLVMValueRef root = pcl_root_of(pcl_address_of(access));
  const unsigned space = pcl_space_of(root);
  if (space == PCL_PRIVATE_SPACE || space == PCL_LOCAL_SPACE || LLVMIsAGlobalVariable(root)) return false;
  if (!LLVMIsAArgument(root)) return true;
  const unsigned own = pcl_parameter_index(root);
  return own == buffer || !(is_exclusive(unit, own) || is_exclusive(unit, buffer));
}

// Others may change the rest of a word that a work-item stores part of, and what it reaches by atomics.
static bool shares_words(const pcl_unit *unit, LLVMValueRef access) {
  if (!(pcl_is_plain_access(access) || pcl_is_vector(pcl_accessed_type(access))) || pcl_is_signal(access)) return true;
  return LLVMIsAStoreInst(access) &&
         (LLVMGetAlignment(access) < PCL_QPU_WORD_BYTES ||
          LLVMStoreSizeOfType(unit->layout, pcl_accessed_type(access)) < PCL_QPU_WORD_BYTES);
}

static int outermost_loop(const pcl_flow *flow, int node) {
  int loop = flow->nodes[node].loop;
  while (loop != PCL_NO_NODE && flow->nodes[loop].outer_loop != PCL_NO_NODE) loop = flow->nodes[loop].outer_loop;
  return loop;
}

// Without a race, only the work-item's own stores and those before a barrier can precede its load.
static pcl_stability find_stability(pcl_unit *unit, const pcl_flow *flow, pcl_values accesses, unsigned buffer) {
  const bool is_only_read = !unit->memory_parameters[buffer].argument->may_be_written && is_exclusive(unit, buffer);
  bool is_written = false, is_read_late = !flow->is_reducible;
  int loop_of_last_load = PCL_NO_NODE;
  PCL_EACH(access, is_only_read ? (pcl_values){0} : accesses) {
    if (!may_reach(unit, access, buffer)) continue;
    const int loop = outermost_loop(flow, pcl_node_of(flow, LLVMGetInstructionParent(access)));
    is_read_late |= shares_words(unit, access);
    if (LLVMIsALoadInst(access)) {
      is_read_late |= is_written;
      loop_of_last_load = loop;
    } else {
      is_written = true;
      is_read_late |= loop != PCL_NO_NODE && loop == loop_of_last_load;
    }
  }
  return !is_written ? PCL_NEVER_WRITTEN : is_read_late ? PCL_UNSTABLE : PCL_READ_BEFORE_WRITTEN;
}

void pcl_qpu_find_stable_buffers(pcl_unit *unit) {
  const pcl_flow flow = pcl_analyse_flow(unit->job, unit->function);
  pcl_values accesses = {0};
  PCL_EACH(inst, pcl_instructions_in(unit->job, &flow, 0, flow.count)) {
    if (pcl_address_of(inst)) pcl_values_add(unit->job, &accesses, inst);
  }
  for (unsigned i = PCL_FIRST_MEMORY_PARAMETER; i < LLVMCountParams(unit->function); i++) {
    if (is_buffer(unit, i)) unit->memory_parameters[i].stability = find_stability(unit, &flow, accesses, i);
  }
}
