#include "src/compiler/passes/checks/checks.h"
#include "src/compiler/passes/debug/lines.h"
#include "src/compiler/passes/debug/variables.h"
#include "src/compiler/passes/limit_unrolling.h"
#include "src/compiler/passes/passes.h"
#include "src/compiler/passes/same_bits.h"
#include "src/compiler/passes/sub_groups.h"

#define COMBINE "instcombine<no-verify-fixpoint>"

// Loads of the launch block must stand out before the first simplification, which depends on their values.
static const char expose_loads[] = "sroa,early-cse";
static const char drop_dead_branches[] = "sccp,simplifycfg";
static const char quick[] = "sroa,early-cse," COMBINE ",simplifycfg,loop-mssa(loop-rotate,licm),adce";
static const char before_unrolling[] =
    "sroa,early-cse<memssa>," COMBINE ",simplifycfg,loop-mssa(licm,loop-rotate,licm,simple-loop-unswitch)," COMBINE
    ",simplifycfg,loop-simplify";
static const char unroll[] = "loop(loop-deletion),loop-unroll<O3;no-partial;no-peeling;no-runtime;no-upperbound>";
static const char between_unrollings[] = "simplifycfg,early-cse," COMBINE ",loop-simplify";
static const char after_unrolling[] = "simplifycfg,sroa,early-cse<memssa>,correlated-propagation," COMBINE
                                      ",simplifycfg,gvn<no-pre;no-load-pre>,dse,loop-mssa(licm),adce";

static void run(pcl_unit *unit, void (*pass)(pcl_unit *unit), const char *name) {
  pass(unit);
  pcl_verify(unit, name);
}
#define RUN(unit, pass) run((unit), (pass), #pass)

// The tools see the variables and the accesses before LLVM can remove any.
static void inline_with_tools(pcl_unit *unit) {
  const bool debugs = unit->tools & PCL_TOOL_DEBUG;
  pcl_run_passes(unit, NULL, debugs ? "always-inline" : "function(mem2reg),always-inline");
  PCL_EACH(inst, pcl_instructions_of(unit->job, unit->function)) {
    if (pcl_is_hint(inst)) LLVMInstructionEraseFromParent(inst);
  }
  if (debugs) RUN(unit, pcl_pin_variables);
  if (unit->checker) RUN(unit, pcl_check_early);
  pcl_run_passes(unit, unit->function, "sroa");
}

static void inline_everything(pcl_unit *unit, pcl_bytes bitcode) {
  LLVMValueRef kernel = pcl_isolate_kernel(unit, bitcode);
  pcl_adopt_same_bits(unit, kernel);
  PCL_EACH(function, pcl_functions_of(unit->job, unit->module)) pcl_define_arithmetic(unit, function);
  pcl_wrap_kernel(unit, kernel);
  pcl_verify(unit, "pcl_wrap_kernel");
  if (unit->tools & PCL_TOOLS_WITH_LINES) pcl_tidy_lines(unit, kernel);
  if (unit->tools & PCL_TOOLS_THAT_CHANGE_CODE) {
    inline_with_tools(unit);
  } else {
    pcl_run_passes(unit, NULL, "function(mem2reg),always-inline,function(sroa)");
  }
}

static void optimise_fully(pcl_unit *unit) {
  pcl_run_passes(unit, unit->function, expose_loads);
  RUN(unit, pcl_fold_known_bytes);
  pcl_run_passes(unit, unit->function, before_unrolling);
  const bool may_reveal_more = pcl_request_unrolling(unit);
  RUN(unit, pcl_limit_unrolling);
  if (may_reveal_more) {
    pcl_run_passes(unit, unit->function, unroll);
    pcl_run_passes(unit, unit->function, between_unrollings);
    pcl_request_unrolling(unit);
  }
  pcl_run_passes(unit, unit->function, unroll);
  pcl_run_passes(unit, unit->function, after_unrolling);
  if (!unit->keeps_vectors && !unit->target->has_word_lanes && !unit->target->has_threads)
    RUN(unit, pcl_narrow_integers);
}

static void optimise(pcl_unit *unit) {
  pcl_run_passes(unit, unit->function, drop_dead_branches);
  RUN(unit, pcl_expand_copies);
  if (!unit->keeps_vectors) RUN(unit, pcl_split_vectors);
  if (unit->variant->tuning) {
    optimise_fully(unit);
  } else {
    pcl_run_passes(unit, unit->function, quick);
  }
  RUN(unit, pcl_cheapen_atomics);
}

void pcl_make_scalar_kernel(pcl_unit *unit, pcl_bytes bitcode) {
  pcl_reserve_scratch(unit, PCL_IDLE_AREA_SIZE, PCL_MAX_ALIGNMENT);
  inline_everything(unit, bitcode);
  RUN(unit, pcl_settle_open_results);
  RUN(unit, pcl_bind_memory);
  RUN(unit, pcl_bind_printf_buffer);
  RUN(unit, pcl_locate_pointers);
  pcl_find_sub_groups(unit);
  RUN(unit, pcl_merge_groups);
  RUN(unit, pcl_lower_work_items);
  RUN(unit, pcl_fold_known_bytes);
  if (!unit->is_unoptimised) optimise(unit);
  if (unit->checker) RUN(unit, pcl_check_late);
}
