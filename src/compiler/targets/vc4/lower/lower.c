#include "src/compiler/targets/vc4/lower/lower.h"

#include "src/compiler/passes/passes.h"
#include "src/compiler/targets/vc4/lower/caching.h"
#include "src/compiler/targets/vc4/lower/costs.h"
#include "src/compiler/targets/vc4/lower/element_lanes.h"
#include "src/compiler/targets/vc4/lower/expand.h"
#include "src/compiler/targets/vc4/lower/flattener.h"
#include "src/compiler/targets/vc4/lower/split_values.h"
#include "src/compiler/targets/vc4/lower/strength.h"
#include "src/compiler/vectorize/group_loops.h"

// None of these passes turns a selection, in which lanes may differ, into a branch.
#define COMBINE "instcombine<no-verify-fixpoint>"
static const char simplify[] = "early-cse,simplifycfg," COMBINE ",simplifycfg,loop-mssa(licm),early-cse,adce";
static const char unroll[] = "loop-unroll<O1;no-partial;no-peeling;runtime;no-upperbound>," COMBINE ",simplifycfg";
static const char finish[] =
    "instsimplify,simplifycfg,early-cse,loop-mssa(licm),early-cse,adce,simplifycfg,lower-switch,unreachableblockelim,"
    "instsimplify,break-crit-edges";

enum { MAX_SCRATCH_SIZE = 16 << 20 };  // of each program
enum { UNROLLED_SIZE = 160, MAX_COPIES = 8 };

// A vector of the kernel's own is taken for lanes.
void pcl_qpu_prepare_kernel(pcl_unit *unit) {
  if (!unit->keeps_vectors && !pcl_qpu_can_flatten(unit->job, unit->function, false)) {
    pcl_split_vectors(unit);
    pcl_run_passes(unit, unit->function, "instsimplify,adce");
    if (!pcl_qpu_can_flatten(unit->job, unit->function, false))
      pcl_job_fail(unit->job, "internal: the kernel has an operation on vectors that cannot be split");
  }
  pcl_qpu_find_stable_buffers(unit);
}

static bool is_innermost_loop(const pcl_flow *flow, int node) {
  for (int inner = node + 1; inner < flow->nodes[node].loop_end; inner++) {
    if (pcl_is_header(flow, inner)) return false;
  }
  return pcl_is_header(flow, node);
}

static bool transfers(pcl_job *job, const pcl_flow *flow, int header) {
  PCL_EACH(inst, pcl_instructions_in(job, flow, header, flow->nodes[header].loop_end)) {
    if (LLVMIsACallInst(inst) && !pcl_is_pure(inst)) return true;
  }
  return false;
}

// A loop with a transfer spends its time waiting, and has better uses for registers.
static void reduce_strength(pcl_unit *unit, LLVMValueRef function) {
  pcl_run_passes(unit, function, "loop-simplify");
  const pcl_flow flow = pcl_analyse_flow(unit->job, function);
  for (int node = 0; node < flow.count; node++) {
    if (is_innermost_loop(&flow, node) && !transfers(unit->job, &flow, node))
      pcl_qpu_reduce_strength(unit->job, &flow, node);
  }
  pcl_run_passes(unit, function, "instsimplify,adce,simplifycfg");
}

// A branch takes four instructions, and a TMU can work on the loads of several iterations.
static void unroll_small_loops(pcl_unit *unit, LLVMValueRef function) {
  const pcl_flow flow = pcl_analyse_flow(unit->job, function);
  for (int node = 0; node < flow.count; node++) {
    if (!pcl_is_header(&flow, node) || flow.nodes[node].loop_end != node + 1) continue;
    const pcl_values body = pcl_instructions_in(unit->job, &flow, node, node + 1);
    bool is_simple = true;
    size_t size = body.count;
    PCL_EACH_PHI(phi, flow.nodes[node].block) size--;
    PCL_EACH(inst, body)
    is_simple &= !LLVMIsACallInst(inst) || (pcl_is_pure(inst) && pcl_qpu_primitive_of(inst) != PCL_QPU_ANY);
    size_t copies = MAX_COPIES;
    while (copies * size > UNROLLED_SIZE) copies /= 2;
    if (is_simple && copies > 1) pcl_mark_for_unrolling(unit->job, flow.nodes[node].block, (int)copies);
  }
  pcl_run_passes(unit, function, unroll);
}

// Returns whether there are routines to inline.
static bool expand(pcl_job *job, LLVMValueRef function) {
  const pcl_flow flow = pcl_analyse_flow(job, function);
  bool calls_routines = false;
  for (int node = 0; node < flow.count; node++) {
    LLVMBasicBlockRef block = flow.nodes[node].block;
    for (LLVMValueRef inst = LLVMGetFirstInstruction(block), previous = NULL; inst;
         inst = previous ? LLVMGetNextInstruction(previous) : LLVMGetFirstInstruction(block)) {
      if (pcl_is_hint(inst)) {
        LLVMInstructionEraseFromParent(inst);
        continue;
      }
      LLVMPositionBuilderBefore(job->builder, inst);
      LLVMValueRef replacement = pcl_qpu_expand_integers(job, inst);
      if (!replacement) replacement = pcl_qpu_expand_floats(job, inst);
      if (replacement) {
        pcl_replace_instruction(inst, replacement);
        continue;
      }
      calls_routines |= LLVMIsACallInst(inst) && !LLVMIsAIntrinsicInst(inst) && !pcl_qpu_primitive_of(inst);
      previous = inst;
    }
  }
  return calls_routines;
}

// What a group shares across barriers stays in memory if lanes store it.
static void move_stack_to_scratch(pcl_unit *unit, LLVMValueRef entry) {
  pcl_job *job = unit->job;
  PCL_EACH(inst, pcl_instructions_of(job, entry)) {
    if (!LLVMIsAAllocaInst(inst)) continue;
    const uint64_t offset = pcl_reserve_scratch(unit, LLVMABISizeOfType(unit->layout, LLVMGetAllocatedType(inst)), 0);
    LLVMPositionBuilderBefore(job->builder, inst);
    pcl_replace_instruction(inst,
                            pcl_build_constant_offset(job, LLVMGetParam(entry, PCL_ENTRY_SCRATCH), (int64_t)offset));
  }
  if (unit->scratch_size > MAX_SCRATCH_SIZE) {
    pcl_job_fail(job, "a group of '%s' needs more than the VideoCore IV's %d MiB of private and local memory",
                 unit->kernel->name, MAX_SCRATCH_SIZE >> 20);
  }
}

static double estimate_work(pcl_job *job, LLVMValueRef function) {
  const pcl_flow flow = pcl_analyse_flow(job, function);
  double work = 0;
  for (int node = 0; node < flow.count; node++) {
    PCL_EACH_INSTRUCTION(inst, flow.nodes[node].block) {
      const bool transfers = LLVMIsACallInst(inst) && !pcl_is_pure(inst);
      work += pcl_qpu_assumed_frequency(&flow, node) * (transfers ? PCL_QPU_TRANSFER_COST : !LLVMIsAPHINode(inst));
    }
  }
  return work;
}

pcl_qpu_lowered pcl_qpu_lower(pcl_unit *unit, LLVMValueRef entry) {
  pcl_run_passes(unit, entry, "sroa,early-cse,lower-switch,unreachableblockelim,adce");
  if (unit->keeps_vectors && !pcl_qpu_can_flatten(unit->job, entry, true)) return (pcl_qpu_lowered){0};
  pcl_qpu_access_elements_as_lanes(unit, entry);
  move_stack_to_scratch(unit, entry);
  pcl_run_passes(unit, NULL, "globaldce");
  pcl_qpu_image image = pcl_qpu_begin_image(unit);
  LLVMValueRef function = pcl_qpu_flatten(unit, &image, entry);
  pcl_verify(unit, "pcl_qpu_flatten");
  pcl_run_passes(unit, function, simplify);
  const double work = estimate_work(unit->job, function);
  if (unit->variant->tuning) reduce_strength(unit, function);
  if (unit->variant->tuning) unroll_small_loops(unit, function);
  while (expand(unit->job, function)) pcl_qpu_inline_routines(unit);
  pcl_verify(unit, "expand");
  pcl_run_passes(unit, function, "unreachableblockelim");
  pcl_qpu_split_values(unit->job, function);
  pcl_verify(unit, "pcl_qpu_split_values");
  pcl_run_passes(unit, function, finish);
  expand(unit->job, function);  // LICM makes minima of comparisons
  return (pcl_qpu_lowered){function, image, work};
}
