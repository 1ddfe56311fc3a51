// The order in which a module is read.
#include "src/compiler/intermediate/spirv/spirv.h"

#include <spirv-tools/libspirv.h>

#include "src/compiler/intermediate/portable.h"
#include "src/compiler/intermediate/spirv/reader.h"

// In Khronos's registry of generators.
enum { LLVM_TRANSLATOR = 6, SPIRV_TOOLS_LINKER = 17, LLVM_BACK_END = 43 };

static pcl_spv_reader open_reader(pcl_job *job, const pcl_spv_binary *binary) {
  pcl_spv_reader r = {.job = job,
                      .b = job->builder,
                      .binary = binary,
                      .bool_type = LLVMInt1TypeInContext(job->context),
                      .i32 = LLVMInt32TypeInContext(job->context)};
  pcl_spv_index(&r);
  pcl_spv_read_annotations(&r);
  return r;
}

static uint32_t read_address_bits(pcl_spv_reader *r) {
  for (r->inst = r->binary->instructions; r->inst < r->binary->end; r->inst++) {
    if (r->inst->op != SpvOpMemoryModel) continue;
    const SpvAddressingModel model = pcl_spv_word(r, 0);
    if (model != SpvAddressingModelPhysical32 && model != SpvAddressingModelPhysical64)
      pcl_spv_fail(r, "the addressing model is neither Physical32 nor Physical64");
    if (pcl_spv_word(r, 1) != SpvMemoryModelOpenCL) pcl_spv_fail(r, "the memory model is not OpenCL");
    return model == SpvAddressingModelPhysical64 ? 64 : 32;
  }
  pcl_job_fail(r->job, "the module has no OpMemoryModel");
}

// These have a walk of their own, or mean nothing here.
static bool is_read_elsewhere(SpvOp op) {
  switch (op) {
    case SpvOpCapability:
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
    case SpvOpDecorationGroup:
    case SpvOpEntryPoint:
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
    case SpvOpExtension:
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate:
    case SpvOpLine:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
    case SpvOpMemberName:
    case SpvOpMemoryModel:
    case SpvOpModuleProcessed:
    case SpvOpName:
    case SpvOpNoLine:
    case SpvOpNop:
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
    case SpvOpString:
    case SpvOpTypeForwardPointer: return true;
    default: return false;
  }
}

static void read_declarations(pcl_spv_reader *r) {
  bool is_in_function = false;
  for (r->inst = r->binary->instructions; r->inst < r->binary->end; r->inst++) {
    const SpvOp op = r->inst->op;
    const pcl_spv_entity *entity = r->inst->result_id ? pcl_spv_find(r, r->inst->result_id) : NULL;
    if (entity && entity->is_declaration) {
      if (!entity->is_read) pcl_spv_read(r, r->inst);
    } else if (is_in_function || op == SpvOpFunction) {
      is_in_function = op != SpvOpFunctionEnd;
    } else if (op == SpvOpExtInstImport || op == SpvOpExtInst) {
      pcl_spv_read(r, r->inst);
    } else if (!is_read_elsewhere(op)) {
      pcl_spv_fail(r, "the instruction is not supported outside a function");
    }
  }
}

static LLVMModuleRef read_module(pcl_spv_reader *r, const pcl_language *language) {
  pcl_job *job = r->job;
  r->inst = pcl_spv_find_missing_capability(r->binary, language);
  if (r->inst) pcl_spv_refuse(r, "capability", pcl_spv_Capability_names, pcl_spv_word(r, 0));
  r->module = LLVMModuleCreateWithNameInContext("", job->context);
  pcl_set_portable_target(job, r->module, read_address_bits(r), language);
  r->layout = LLVMGetModuleDataLayout(r->module);
  r->size_type = LLVMIntPtrTypeInContext(job->context, r->layout);

  // The builder needs a place even to fold constants.
  LLVMValueRef workbench =
      LLVMAddFunction(r->module, "", LLVMFunctionType(LLVMVoidTypeInContext(job->context), NULL, 0, false));
  LLVMPositionBuilderAtEnd(r->b, LLVMAppendBasicBlockInContext(job->context, workbench, ""));
  read_declarations(r);
  pcl_spv_read_functions(r);
  pcl_spv_add_kernels(r);
  LLVMClearInsertionPosition(r->b);
  LLVMDeleteFunction(workbench);
  pcl_verify_foreign_module(job, r->module);
  pcl_make_portable(job, r->module);
  return r->module;
}

LLVMModuleRef pcl_read_spirv(pcl_job *job, const pcl_language *language, const pcl_source *source) {
  const pcl_spv_binary binary = pcl_spv_split(job, source->text);
  pcl_spv_reader r = open_reader(job, &binary);
  for (uint32_t i = 0; i < source->specialization_count; i++) {
    const pcl_specialization *given = &source->specializations[i];
    if (given->is_set) pcl_map_put(job, &r.specializations, pcl_spv_key(given->id), (void *)given);
  }
  return read_module(&r, language);
}

// The validator's time grows with the square of their number, and is two seconds at the limit.
static void limit_blocks(pcl_spv_reader *r) {
  enum { MAX_BLOCKS = 1 << 15 };
  int count = 0;
  for (r->inst = r->binary->instructions; r->inst < r->binary->end; r->inst++) {
    count = r->inst->op == SpvOpFunction ? 0 : count + (r->inst->op == SpvOpLabel);
    if (count > MAX_BLOCKS) pcl_spv_fail(r, "its function has more than the limit of %d blocks", MAX_BLOCKS);
  }
}

// NULL if SPIRV-Tools finds nothing wrong.
static const char *find_complaint(const pcl_spv_binary *binary) {
  spv_validator_options options = spvValidatorOptionsCreate();
  spvValidatorOptionsSetFriendlyNames(options, false);
  spv_diagnostic diagnostic = NULL;
  const spv_result_t result =
      spvValidateWithOptions(spvContextCreate(SPV_ENV_UNIVERSAL_1_4), options,
                             &(spv_const_binary_t){binary->words, binary->word_count}, &diagnostic);
  return result == SPV_SUCCESS ? NULL : diagnostic ? diagnostic->error : "no reason is given";
}

// The reader goes first, as the validator can crash on what is badly malformed. A missing capability is left for the
// build to report. LLVM's producers often break rules that change no meaning, such as the order of blocks, so their
// modules need only be readable.
static void validate(pcl_spv_reader *r) {
  limit_blocks(r);
  if (pcl_spv_find_missing_capability(r->binary, NULL)) return;
  read_module(r, NULL);
  const uint32_t generator = r->binary->generator;
  if (generator == LLVM_TRANSLATOR || generator == LLVM_BACK_END || generator == SPIRV_TOOLS_LINKER) return;
  pcl_spv_check_extended_operands(r);
  const char *complaint = find_complaint(r->binary);
  if (complaint) pcl_job_fail(r->job, "the module is not valid SPIR-V: %.1000s", complaint);
}

pcl_bytes pcl_inspect_spirv(pcl_job *job, pcl_bytes module) {
  const pcl_spv_binary binary = pcl_spv_split(job, module);
  pcl_spv_reader r = open_reader(job, &binary);
  validate(&r);
  pcl_specialization *constants = PCL_NEW(job, pcl_specialization, r.entities.count);
  size_t count = 0;
  for (r.inst = binary.instructions; r.inst < binary.end; r.inst++) {
    if (r.inst->op < SpvOpSpecConstantTrue || r.inst->op > SpvOpSpecConstant) continue;
    const pcl_spv_entity *constant = pcl_spv_find(&r, r.inst->result_id);
    if (!pcl_spv_has(constant, PCL_SPV_SPEC_ID)) continue;
    const pcl_spv_instruction *type = pcl_spv_find(&r, r.inst->type_id)->definition;
    const uint32_t bits = r.inst->op == SpvOpSpecConstant && type->count ? type->operands[0] : 1;
    constants[count].id = constant->decorations[PCL_SPV_SPEC_ID];
    constants[count++].size = (uint16_t)pcl_min(pcl_divide_up(bits, 8), sizeof constants->value);
  }
  return (pcl_bytes){constants, count * sizeof *constants};
}
