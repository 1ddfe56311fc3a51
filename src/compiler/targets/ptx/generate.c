#include "src/compiler/targets/ptx/generate.h"

#include <string.h>

#include "src/compiler/passes/passes.h"
#include "src/compiler/support/flow.h"
#include "src/compiler/targets/ptx/steps.h"

#define COMBINE "instcombine<no-verify-fixpoint>"

static const char share_between_items[] = "sroa,early-cse<memssa>,infer-address-spaces,simplifycfg,early-cse";
static const char simplify[] = COMBINE
    ",simplifycfg,correlated-propagation,early-cse<memssa>,simplifycfg,adce,"
    "loop-mssa(loop-rotate,licm),loop-simplify";
static const char unroll[] =
    "loop-unroll<O3;no-partial;no-peeling;no-runtime;no-upperbound>,simplifycfg,sroa,early-cse,infer-alignment";
static const char tidy[] = "infer-address-spaces," COMBINE ",early-cse<memssa>,simplifycfg,infer-alignment";
static const char widen_accesses[] = "early-cse,infer-alignment,load-store-vectorizer,simplifycfg,adce";

enum { TUNED_MEMORY_LIMIT = 1 << 30, QUICK_UNROLLED_SIZE = 64 };

typedef struct request {
  pcl_bytes bitcode;
  const pcl_kernel_info *kernel;
  uint32_t capability;
  const pcl_variant *variant;
  pcl_code *out;
} request;

// The driver compiles a card's PTX for every later card. Version 8.1 lifts the limit of 4 KiB on parameters.
static void retarget(pcl_unit *unit, pcl_target *target, bool is_hopper) {
  static const char triple[] = "nvptx64-nvidia-cuda";
  LLVMTargetRef llvm_target = NULL;
  char *message = NULL;
  if (LLVMGetTargetFromTriple(triple, &llvm_target, &message)) pcl_job_fail(unit->job, "%s", message);
  target->machine = LLVMCreateTargetMachine(llvm_target, triple, is_hopper ? "sm_90" : "sm_70", "+ptx81",
                                            LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelDefault);
  LLVMSetTarget(unit->module, triple);
  LLVMSetModuleDataLayout(unit->module, LLVMCreateTargetDataLayout(target->machine));
  unit->layout = LLVMGetModuleDataLayout(unit->module);
}

static bool prints(const pcl_unit *unit) { return LLVMGetNamedFunction(unit->module, "__pcl_printf_buffer"); }

static pcl_bytes emit(const pcl_unit *unit, pcl_ptx_traits traits) {
  char *message = NULL;
  LLVMMemoryBufferRef buffer = NULL;
  if (LLVMTargetMachineEmitToMemoryBuffer(unit->target->machine, unit->module, LLVMAssemblyFile, &message, &buffer))
    pcl_job_fail(unit->job, "%s", message);
  const pcl_bytes text = pcl_bytes_of_buffer(buffer);
  const size_t size = sizeof traits + text.size + 1;
  char *object = PCL_NEW(unit->job, char, size);
  memcpy(object, &traits, sizeof traits);
  memcpy(object + sizeof traits, text.data, text.size);
  return (pcl_bytes){object, size};
}

static pcl_bytes compile_form(pcl_unit *unit, pcl_target *target, const pcl_ptx_form *form, bool is_hopper) {
  pcl_ptx_traits traits = {.items = {(uint32_t)form->items[0], (uint32_t)form->items[1]},
                           .groups = pcl_is_free_of_groups(unit) ? 0 : (uint32_t)form->groups,
                           .variables_size = (uint32_t)unit->scratch_size,
                           .prints = prints(unit)};
  pcl_describe_memory(unit);
  pcl_coarsen(unit, form);
  pcl_verify(unit, "pcl_coarsen");
  pcl_run_passes(unit, unit->function, "mem2reg");
  pcl_renumber_address_spaces(unit);
  pcl_verify(unit, "pcl_renumber_address_spaces");
  retarget(unit, target, is_hopper);  // no sooner, since its alias analysis goes by the numbers of address spaces
  pcl_run_passes(unit, unit->function, share_between_items);
  pcl_share_bases(unit);
  pcl_run_passes(unit, unit->function, simplify);
  pcl_unroll_for_latency(unit, form->unrolled_size);
  pcl_run_passes(unit, unit->function, unroll);
  pcl_share_bases(unit);
  pcl_run_passes(unit, unit->function, tidy);
  pcl_load_fields_together(unit);
  pcl_share_bases(unit);
  pcl_run_passes(unit, unit->function, widen_accesses);
  if (form->unrolled_size && pcl_has_few_threads(unit, form)) pcl_load_ahead(unit);
  pcl_cheapen_ptx_arithmetic(unit);
  // Where a loop has two entries, the driver's compiler can keep one counter for lanes that have parted.
  if (!pcl_analyse_flow(unit->job, unit->function).is_reducible)
    pcl_run_passes(unit, unit->function, "lower-switch,reg2mem,fix-irreducible,mem2reg");
  pcl_make_ptx_entry(unit, form);
  traits.awaits_predecessor = is_hopper && pcl_await_predecessor(unit);
  pcl_settle_atomics(unit);
  pcl_select_ptx_instructions(unit, form);
  pcl_verify(unit, "pcl_select_ptx_instructions");
  return emit(unit, traits);
}

static void generate(pcl_job *job, void *argument) {
  const request *r = argument;
  const uint32_t number = r->variant->tuning;
  if (number) pcl_job_limit_memory(job, TUNED_MEMORY_LIMIT);
  // With more lanes than any group has work-items, all groups that share nothing are merged.
  pcl_target target = {.builtins = "ptx",
                       .lanes = PCL_PTX_MAX_GROUP_SIZE + 1,
                       .max_group_size = PCL_PTX_MAX_GROUP_SIZE,
                       .printf_offset = r->kernel->block_size + offsetof(pcl_ptx_extras, printf_buffer),
                       .has_fma = true,
                       .has_threads = true,
                       .adapt_program = pcl_adapt_program_to_ptx};
  // The driver's compiler takes most of the time, so even the quick variant gets all of the passes.
  pcl_variant variant = *r->variant;
  variant.tuning = 1;
  pcl_unit unit = {.job = job, .kernel = r->kernel, .variant = &variant, .target = &target};
  pcl_make_scalar_kernel(&unit, r->bitcode);
  pcl_guard_range(&unit);

  pcl_ptx_form forms[PCL_PTX_MAX_FORMS] = {{{1, 1}, 1, .unrolled_size = QUICK_UNROLLED_SIZE}};
  pcl_code code = {.tuning_count = number ? pcl_list_ptx_forms(&unit, forms) : 0, .tile.extents = {1, 1, 1}};
  if (number <= code.tuning_count)
    code.object =
        pcl_job_export(job, compile_form(&unit, &target, &forms[number ? number - 1 : 0], r->capability >= 90));
  *r->out = code;
}

cl_int pcl_generate_ptx(pcl_bytes bitcode, const pcl_kernel_info *kernel, uint32_t capability,
                        const pcl_variant *variant, pcl_code *out, pcl_text *log) {
  return pcl_job_run(generate, &(request){bitcode, kernel, capability, variant, out}, CL_OUT_OF_RESOURCES, log);
}
