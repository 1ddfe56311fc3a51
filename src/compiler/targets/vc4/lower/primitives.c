#include "src/compiler/targets/vc4/lower/primitives.h"

#include <llvm-c/Linker.h>
#include <string.h>

#include "src/compiler/targets/vc4/routines/routines.h"

typedef enum result { NOTHING, TRUTH, WORD, FLOAT } result;

static const struct {
  const char *name;
  result result;
} primitives[PCL_QPU_PRIMITIVES] = {
    [PCL_QPU_LANE] = {"qpu_lane", WORD},
    [PCL_QPU_MUL24] = {"qpu_mul24", WORD},
    [PCL_QPU_ROR] = {"qpu_ror", WORD},
    [PCL_QPU_CLZ] = {"qpu_clz", WORD},
    [PCL_QPU_FTOI] = {"qpu_ftoi", WORD},
    [PCL_QPU_ITOF] = {"qpu_itof", FLOAT},
    [PCL_QPU_FMIN] = {"qpu_fmin", FLOAT},
    [PCL_QPU_FMAX] = {"qpu_fmax", FLOAT},
    [PCL_QPU_FMAXABS] = {"qpu_fmaxabs", FLOAT},
    [PCL_QPU_IS_ABOVE] = {"qpu_is_above", TRUTH},
    [PCL_QPU_RECIPROCAL] = {"qpu_reciprocal", FLOAT},
    [PCL_QPU_RSQRT] = {"qpu_rsqrt", FLOAT},
    [PCL_QPU_EXP2] = {"qpu_exp2", FLOAT},
    [PCL_QPU_LOG2] = {"qpu_log2", FLOAT},
    [PCL_QPU_FETCH] = {"qpu_fetch", WORD},
    [PCL_QPU_ROTATE] = {"qpu_rotate", WORD},
    [PCL_QPU_FIRST_LANE] = {"qpu_first_lane", WORD},
    [PCL_QPU_ANY] = {"qpu_any", TRUTH},
    [PCL_QPU_FETCH_IN_ORDER] = {"qpu_fetch_in_order", WORD},
    [PCL_QPU_UNIFORM] = {"qpu_uniform", WORD},
    [PCL_QPU_LOCK] = {"qpu_lock", NOTHING},
    [PCL_QPU_UNLOCK] = {"qpu_unlock", NOTHING},
    [PCL_QPU_WRITE_VPM] = {"qpu_write_vpm", NOTHING},
    [PCL_QPU_READ_VPM] = {"qpu_read_vpm", WORD},
    [PCL_QPU_SET_UP_STORE] = {"qpu_set_up_store", NOTHING},
    [PCL_QPU_SET_UP_LOAD] = {"qpu_set_up_load", NOTHING},
    [PCL_QPU_START_STORE] = {"qpu_start_store", NOTHING},
    [PCL_QPU_START_LOAD] = {"qpu_start_load", NOTHING},
    [PCL_QPU_AWAIT_STORE] = {"qpu_await_store", NOTHING},
    [PCL_QPU_AWAIT_LOAD] = {"qpu_await_load", NOTHING},
    [PCL_QPU_SIGNAL] = {"qpu_signal", NOTHING},
    [PCL_QPU_AWAIT_SIGNAL] = {"qpu_await_signal", NOTHING},
    [PCL_QPU_INTERRUPT] = {"qpu_interrupt", NOTHING},
    [PCL_QPU_NOTE_SPILL_AREA] = {"qpu_note_spill_area", NOTHING},
};

static pcl_qpu_primitive primitive_named(const char *name) {
  for (int i = PCL_QPU_NO_PRIMITIVE + 1; *name == 'q' && i < PCL_QPU_PRIMITIVES; i++) {
    if (!strcmp(name, primitives[i].name)) return (pcl_qpu_primitive)i;
  }
  return PCL_QPU_NO_PRIMITIVE;
}

pcl_qpu_primitive pcl_qpu_primitive_of(LLVMValueRef value) { return primitive_named(pcl_callee_name(value)); }

// LLVM takes a register for one number. Were a call that reads other lanes speculatable, it could be given the operand
// that a selection implies of its own lane.
static void describe(pcl_job *job, LLVMValueRef function) {
  const pcl_qpu_primitive primitive = primitive_named(pcl_name_of(function));
  const LLVMAttributeIndex index = LLVMAttributeFunctionIndex;
  pcl_add_attributes(job, function, index, "nounwind willreturn");
  if (!primitive || primitive >= PCL_QPU_FETCH_IN_ORDER) return;
  pcl_add_attributes(job, function, index, primitive < PCL_QPU_ROTATE ? "memory speculatable" : "memory");
}

LLVMValueRef pcl_qpu_build_routine(pcl_job *job, const char *name, LLVMTypeRef result, LLVMValueRef *arguments) {
  LLVMModuleRef module = LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(job->builder)));
  unsigned count = 0;
  while (arguments[count]) count++;
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  if (!function) {
    LLVMTypeRef *types = PCL_NEW(job, LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(arguments[i]);
    function = LLVMAddFunction(module, name, LLVMFunctionType(result, types, count, false));
    LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
    describe(job, function);
  }
  LLVMValueRef call = pcl_build_call(job, function, arguments, count);
  LLVMSetInstructionCallConv(call, LLVMSPIRFUNCCallConv);
  return call;
}

LLVMValueRef pcl_qpu_build_primitive(pcl_job *job, pcl_qpu_primitive primitive, LLVMValueRef *arguments) {
  LLVMTypeRef types[] = {[NOTHING] = LLVMVoidTypeInContext(job->context),
                         [TRUTH] = LLVMInt1TypeInContext(job->context),
                         [WORD] = LLVMInt32TypeInContext(job->context),
                         [FLOAT] = LLVMFloatTypeInContext(job->context)};
  return pcl_qpu_build_routine(job, primitives[primitive].name, types[primitives[primitive].result], arguments);
}

void pcl_qpu_inline_routines(pcl_unit *unit) {
  pcl_job *job = unit->job;
  LLVMModuleRef routines = pcl_job_open_bitcode(job, (pcl_bytes){pcl_qpu_routines, pcl_qpu_routines_size});
  LLVMSetTarget(routines, LLVMGetTarget(unit->module));
  LLVMSetDataLayout(routines, LLVMGetDataLayoutStr(unit->module));
  PCL_EACH(function, pcl_functions_of(job, routines)) {
    if (primitive_named(pcl_name_of(function))) describe(job, function);
    if (!LLVMIsDeclaration(function)) LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
  }
  if (LLVMLinkModules2(unit->module, routines)) pcl_job_fail(job, "internal: cannot link the QPU's routines");
  pcl_run_passes(unit, NULL, "always-inline");
}
