#include "src/compiler/passes/debug/variables.h"

#include <string.h>

#include "src/compiler/passes/debug/lines.h"
#include "src/compiler/passes/passes.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/support/properties.h"

// From the DWARF standard.
enum { DW_OP_deref = 0x06, DW_OP_plus_uconst = 0x23, DW_ATE_unsigned = 0x07 };

static const char note_name[] = "pcl.current_table";

// Each is shown as an array of that name, which no variable of the kernel's is likely to have.
static const struct {
  const char *name, *builtin;
} ids[] = {{"get_global_id", "_Z13get_global_idj"},
           {"get_local_id", "_Z12get_local_idj"},
           {"get_group_id", "_Z12get_group_idj"}};

typedef struct description {
  LLVMMetadataRef variable, location;
  size_t slot;  // in the table
  struct description *next;
} description;

typedef struct pcl_debugging {
  pcl_job *job;
  LLVMDIBuilderRef builder;
  LLVMMetadataRef kernel;  // its subprogram
  pcl_values addresses;    // by slot
  description *descriptions;
} pcl_debugging;

static LLVMMetadataRef subprogram_of(pcl_job *job, LLVMMetadataRef scope) {
  while (LLVMGetMetadataKind(scope) != LLVMDISubprogramMetadataKind)
    scope = pcl_metadata_operand(job, scope, PCL_BLOCK_SCOPE);
  return scope;
}

static LLVMMetadataRef outermost_subprogram(pcl_job *job, LLVMMetadataRef location) {
  while (LLVMDILocationGetInlinedAt(location)) location = LLVMDILocationGetInlinedAt(location);
  return subprogram_of(job, LLVMDILocationGetScope(location));
}

static size_t add_slot(pcl_debugging *d, LLVMValueRef address) {
  pcl_values_add(d->job, &d->addresses, address);
  return d->addresses.count - 1;
}

static void describe(pcl_debugging *d, LLVMMetadataRef variable, LLVMMetadataRef location, size_t slot) {
  description *added = PCL_NEW(d->job, description, 1);
  *added = (description){variable, location, slot, d->descriptions};
  d->descriptions = added;
}

static bool is_only_assigned(LLVMValueRef variable) {
  for (LLVMUseRef use = LLVMGetFirstUse(variable); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (!LLVMIsALoadInst(user) && !(LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != variable)) return false;
  }
  return true;
}

// The debugger sees a copy, so the variable itself can still become a value, which the checks can follow.
static LLVMValueRef mirror(pcl_job *job, LLVMValueRef variable) {
  if (!is_only_assigned(variable)) return variable;
  LLVMPositionBuilderBefore(job->builder, variable);
  LLVMValueRef copy = pcl_build_variable(job, LLVMGetAllocatedType(variable));
  LLVMSetAlignment(copy, LLVMGetAlignment(variable));
  PCL_EACH(user, pcl_users_of(job, variable)) {
    if (!LLVMIsAStoreInst(user)) continue;
    LLVMPositionBuilderBefore(job->builder, user);
    LLVMSetVolatile(pcl_build_store(job, LLVMGetOperand(user, 0), copy, LLVMGetAlignment(user)), true);
  }
  return copy;
}

static void add_declared(pcl_debugging *d, LLVMValueRef inst) {
  for (LLVMDbgRecordRef record = LLVMGetFirstDbgRecord(inst); record; record = LLVMGetNextDbgRecord(record)) {
    if (LLVMDbgRecordGetKind(record) != LLVMDbgRecordDeclare) continue;
    LLVMValueRef variable = LLVMIsAAllocaInst(LLVMDbgVariableRecordGetValue(record, 0));
    LLVMMetadataRef location = LLVMDbgRecordGetDebugLoc(record);
    // Images, samplers and events have no bytes.
    if (variable && LLVMGetTypeKind(LLVMGetAllocatedType(variable)) != LLVMTargetExtTypeKind &&
        outermost_subprogram(d->job, location) == d->kernel)
      describe(d, LLVMDbgVariableRecordGetVariable(record), location, add_slot(d, mirror(d->job, variable)));
  }
}

// Something that each function should see as a variable of its own.
typedef struct outer_variable {
  const char *name;
  LLVMMetadataRef type;
  size_t slot;
  struct outer_variable *next;
} outer_variable;

static outer_variable *add_outer(pcl_debugging *d, outer_variable *rest, const char *name, LLVMMetadataRef type,
                                 LLVMValueRef address) {
  outer_variable *added = PCL_NEW(d->job, outer_variable, 1);
  *added = (outer_variable){name, type, add_slot(d, address), rest};
  return added;
}

static outer_variable *build_ids(pcl_debugging *d, LLVMModuleRef module) {
  pcl_job *job = d->job;
  const unsigned bits = pcl_size_bits(job);
  LLVMMetadataRef three = LLVMDIBuilderGetOrCreateSubrange(d->builder, 0, 3);
  LLVMMetadataRef size =
      LLVMDIBuilderCreateBasicType(d->builder, "size_t", strlen("size_t"), bits, DW_ATE_unsigned, LLVMDIFlagZero);
  LLVMMetadataRef type = LLVMDIBuilderCreateArrayType(d->builder, 3 * (uint64_t)bits, bits, size, &three, 1);
  outer_variable *all = NULL;
  for (size_t i = 0; i < PCL_COUNT_OF(ids); i++) {
    LLVMValueRef builtin = LLVMGetNamedFunction(module, ids[i].builtin);
    if (!builtin) {
      LLVMTypeRef dimension = LLVMInt32TypeInContext(job->context);
      builtin = LLVMAddFunction(module, ids[i].builtin, LLVMFunctionType(pcl_size_type(job), &dimension, 1, false));
    }
    LLVMValueRef array = pcl_build_variable(job, LLVMArrayType2(pcl_size_type(job), 3));
    for (int dimension = 0; dimension < 3; dimension++) {
      LLVMValueRef id = pcl_build_call(job, builtin, (LLVMValueRef[]){pcl_i32(job, dimension)}, 1);
      pcl_build_store(job, LLVMBuildIntCast2(job->builder, id, pcl_size_type(job), false, ""),
                      pcl_build_constant_offset(job, array, dimension * (int64_t)bits / 8), bits / 8);
    }
    all = add_outer(d, all, ids[i].name, type, array);
  }
  return all;
}

// `local` and program-scope variables will not stay where their own descriptions say.
static outer_variable *add_module_variables(pcl_debugging *d, LLVMModuleRef module, outer_variable *all) {
  static const char units_name[] = "llvm.dbg.cu";
  LLVMValueRef *units = PCL_NEW(d->job, LLVMValueRef, LLVMGetNamedMetadataNumOperands(module, units_name) + 1);
  LLVMGetNamedMetadataOperands(module, units_name, units);
  for (; *units; units++) LLVMReplaceMDNodeOperandWith(*units, PCL_UNIT_VARIABLES, NULL);
  PCL_EACH(variable, pcl_variables_of(d->job, module)) {
    LLVMValueRef expression = pcl_attached_metadata(d->job, variable, "dbg");
    LLVMMetadataRef info =
        expression ? LLVMDIGlobalVariableExpressionGetVariable(LLVMValueAsMetadata(expression)) : NULL;
    LLVMMetadataRef name = info ? pcl_metadata_operand(d->job, info, PCL_VARIABLE_NAME) : NULL;
    if (!name) continue;
    LLVMGlobalEraseMetadata(variable, pcl_metadata_kind(d->job, "dbg"));
    unsigned length = 0;
    const char *text = LLVMGetMDString(LLVMMetadataAsValue(d->job->context, name), &length);
    all = add_outer(d, all, pcl_job_format(d->job, "%.*s", (int)length, text),
                    pcl_metadata_operand(d->job, info, PCL_VARIABLE_TYPE), variable);
  }
  return all;
}

// A debugger does not look for names in the callers of an inlined function.
static void show_in_each_function(pcl_debugging *d, pcl_values instructions, const outer_variable *variables) {
  pcl_map seen = {0};
  PCL_EACH(inst, instructions) {
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(inst);
    LLVMMetadataRef call = location ? LLVMDILocationGetInlinedAt(location) : NULL;
    const void *key = call ? call : d->kernel;
    if (!location || pcl_map_get(&seen, key)) continue;
    pcl_map_put(d->job, &seen, key, location);
    LLVMMetadataRef function = subprogram_of(d->job, LLVMDILocationGetScope(location));
    location = LLVMDIBuilderCreateDebugLocation(d->job->context, 0, 0, function, call);
    for (const outer_variable *v = variables; v; v = v->next) {
      describe(d,
               LLVMDIBuilderCreateAutoVariable(d->builder, function, v->name, strlen(v->name), NULL, 0, v->type, false,
                                               LLVMDIFlagZero, 0),
               location, v->slot);
    }
  }
}

// Another work-item has run since a barrier. A note also starts each line, so that each has code to stop at.
static void add_notes(pcl_job *job, LLVMValueRef note, LLVMValueRef table, pcl_values instructions) {
  LLVMValueRef latest = NULL;
  PCL_EACH(inst, instructions) {
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(inst);
    if (!LLVMGetDebugLocLine(inst) || LLVMIsAPHINode(inst) || LLVMIsAAllocaInst(inst)) continue;
    if (!latest || LLVMInstructionGetDebugLoc(latest) != location ||
        LLVMGetInstructionParent(latest) != LLVMGetInstructionParent(inst)) {
      LLVMPositionBuilderBefore(job->builder, inst);
      latest = pcl_build_call(job, note, &table, 1);
    }
    if (!pcl_calls(inst, PCL_BARRIER_BUILTIN)) continue;
    pcl_position_after(job, inst);
    LLVMSetCurrentDebugLocation2(job->builder, NULL);
    pcl_build_call(job, note, &table, 1);
  }
}

static void build_table(pcl_unit *unit, const pcl_debugging *d, pcl_values instructions) {
  pcl_job *job = unit->job;
  LLVMTypeRef pointer = LLVMPointerTypeInContext(job->context, 0);
  LLVMValueRef table = pcl_build_variable(job, LLVMArrayType2(pointer, d->addresses.count));
  const unsigned size = pcl_size_bits(job) / 8;
  for (size_t slot = 0; slot < d->addresses.count; slot++)
    pcl_build_store(job, d->addresses.items[slot], pcl_build_constant_offset(job, table, (int64_t)(slot * size)), size);
  LLVMValueRef note = LLVMAddFunction(unit->module, note_name,
                                      LLVMFunctionType(LLVMVoidTypeInContext(job->context), &pointer, 1, false));
  pcl_build_call(job, note, &table, 1);
  add_notes(job, note, table, instructions);
}

void pcl_pin_variables(pcl_unit *unit) {
  pcl_job *job = unit->job;
  const pcl_values instructions = pcl_instructions_of(job, unit->function);
  pcl_debugging *d = PCL_NEW(job, pcl_debugging, 1);
  *d = (pcl_debugging){job, LLVMCreateDIBuilder(unit->module), NULL, {0}, NULL};
  LLVMValueRef start = NULL;
  bool has_lanes = false;
  PCL_EACH(inst, instructions) {
    if (!start && !LLVMIsAAllocaInst(inst)) start = inst;
    if (LLVMInstructionGetDebugLoc(inst)) d->kernel = outermost_subprogram(job, LLVMInstructionGetDebugLoc(inst));
    has_lanes |= pcl_calls(inst, "pcl.sub_group");
  }
  if (!d->kernel) return;
  unit->debugging = d;
  if (has_lanes) return;  // so no one work-item is current
  PCL_EACH(inst, instructions) add_declared(d, inst);
  LLVMPositionBuilderBefore(job->builder, start);
  LLVMSetCurrentDebugLocation2(job->builder, NULL);
  show_in_each_function(d, instructions, add_module_variables(d, unit->module, build_ids(d, unit->module)));
  build_table(unit, d, instructions);
}

// Other code may have moved, or be the vectoriser's own. A debugger must not stop in it before the table is noted.
static void follow_notes(LLVMBasicBlockRef block) {
  LLVMMetadataRef location = NULL;
  PCL_EACH_INSTRUCTION(inst, block) {
    if (pcl_calls(inst, note_name)) location = LLVMInstructionGetDebugLoc(inst);
    LLVMInstructionSetDebugLoc(inst, location);
  }
}

void pcl_describe_variables(pcl_unit *unit, LLVMValueRef entry) {
  pcl_job *job = unit->job;
  const pcl_debugging *d = unit->debugging;
  LLVMSetSubprogram(entry, d->kernel);
  // Debuggers prefer that name, which is one of Clang's making.
  LLVMReplaceMDNodeOperandWith(LLVMMetadataAsValue(job->context, d->kernel), PCL_SUBPROGRAM_LINKAGE_NAME, NULL);
  pcl_add_attributes(job, entry, LLVMAttributeFunctionIndex, "optnone noinline");
  LLVMValueRef note = LLVMGetNamedFunction(unit->module, note_name);
  if (!note) return;
  PCL_EACH_BLOCK(block, entry) follow_notes(block);
  LLVMValueRef last = LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(entry));
  LLVMPositionBuilderBefore(job->builder, last);
  LLVMValueRef current = pcl_build_variable(job, LLVMPointerTypeInContext(job->context, 0));
  PCL_EACH(call, pcl_users_of(job, note)) {
    LLVMPositionBuilderBefore(job->builder, call);
    LLVMSetVolatile(LLVMBuildStore(job->builder, LLVMGetOperand(call, 0), current), true);
    LLVMInstructionEraseFromParent(call);
  }
  for (const description *v = d->descriptions; v; v = v->next) {
    uint64_t steps[] = {DW_OP_deref, DW_OP_plus_uconst, v->slot * pcl_size_bits(job) / 8, DW_OP_deref};
    LLVMDIBuilderInsertDeclareRecordBefore(d->builder, current, v->variable,
                                           LLVMDIBuilderCreateExpression(d->builder, steps, PCL_COUNT_OF(steps)),
                                           v->location, last);
  }
  LLVMSetCurrentDebugLocation2(job->builder, NULL);
}
