// Short ways to read and build IR.
#ifndef PCL_COMPILER_SUPPORT_IR_H_
#define PCL_COMPILER_SUPPORT_IR_H_

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <stdbool.h>
#include <stdint.h>

#include "src/base/arithmetic.h"
#include "src/compiler/support/containers.h"

// Address spaces as the SPIR targets number them.
enum { PCL_PRIVATE_SPACE, PCL_GLOBAL_SPACE, PCL_CONSTANT_SPACE, PCL_LOCAL_SPACE, PCL_GENERIC_SPACE };

// NOLINTBEGIN(bugprone-macro-parentheses)
#define PCL_EACH_BLOCK(block, function) \
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
#define PCL_EACH_INSTRUCTION(inst, block) \
  for (LLVMValueRef inst = LLVMGetFirstInstruction(block); inst; inst = LLVMGetNextInstruction(inst))
#define PCL_EACH_PHI(phi, block) \
  for (LLVMValueRef phi = LLVMGetFirstInstruction(block); LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
// NOLINTEND(bugprone-macro-parentheses)

// Snapshots, so that the IR may change while they are walked. A user is listed once.
pcl_values pcl_instructions_of(pcl_job *job, LLVMValueRef function);
pcl_values pcl_users_of(pcl_job *job, LLVMValueRef value);
pcl_values pcl_functions_of(pcl_job *job, LLVMModuleRef module);
pcl_values pcl_variables_of(pcl_job *job, LLVMModuleRef module);

// Zero for a value that is neither an instruction nor a constant expression.
LLVMOpcode pcl_opcode(LLVMValueRef value);
const char *pcl_name_of(LLVMValueRef value);
// "" for a value that is not a call.
const char *pcl_callee_name(LLVMValueRef value);
// Whether `value` calls the function `name`, or an overload `name.suffix` of it.
bool pcl_calls(LLVMValueRef value, const char *name);
// Calls that only inform the optimiser.
bool pcl_is_hint(LLVMValueRef inst);
// Whether the result depends on the operands alone, and computing it has no effect.
bool pcl_is_pure(LLVMValueRef inst);
bool pcl_is_division(LLVMValueRef inst);
bool pcl_is_integer(LLVMTypeRef type);
bool pcl_is_pointer(LLVMTypeRef type);
bool pcl_is_struct(LLVMTypeRef type);
bool pcl_is_vector(LLVMTypeRef type);
// The type itself, unless it is a vector.
LLVMTypeRef pcl_element_type(LLVMTypeRef type);
// Whether `value` is an integer constant of up to 64 bits, which is then sign-extended into *out.
bool pcl_get_constant(LLVMValueRef value, int64_t *out);
unsigned pcl_parameter_index(LLVMValueRef parameter);
LLVMValueRef pcl_incoming_from(LLVMValueRef phi, LLVMBasicBlockRef block);

// Sign-extends `value` to `type`, or cuts it; splats it if that is a vector.
LLVMValueRef pcl_integer(LLVMTypeRef type, int64_t value);
LLVMValueRef pcl_i32(pcl_job *job, int64_t value);
LLVMValueRef pcl_i64(pcl_job *job, int64_t value);

// The size_t of the kernel in hand, which ids and offsets have.
static inline unsigned pcl_size_bits(const pcl_job *job) { return job->has_short_addresses ? 32 : 64; }
LLVMTypeRef pcl_size_type(const pcl_job *job);
LLVMValueRef pcl_size_constant(const pcl_job *job, int64_t value);

// Adds the attributes named in a list that is separated by spaces.
void pcl_add_attributes(pcl_job *job, LLVMValueRef function, LLVMAttributeIndex index, const char *names);
void pcl_add_attribute(pcl_job *job, LLVMValueRef function, LLVMAttributeIndex index, const char *name, uint64_t value);
bool pcl_has_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name);
void pcl_remove_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name);
unsigned pcl_attribute_kind(const char *name);
unsigned pcl_metadata_kind(const pcl_job *job, const char *name);
void pcl_set_metadata(pcl_job *job, LLVMValueRef inst, const char *kind, LLVMMetadataRef *operands, size_t count);
// Of a pointer that is passed to a call.
uint64_t pcl_argument_alignment(LLVMValueRef call, unsigned operand);

// LLVM's encoding of memory(inaccessiblemem: readwrite), which keeps a call in its place and disturbs no access.
enum { PCL_TOUCHES_NO_VISIBLE_MEMORY = 3 << 2 };

// These build at the position of the job's builder.
void pcl_insert(pcl_job *job, LLVMValueRef inst);  // which keeps its line
LLVMValueRef pcl_build_call(pcl_job *job, LLVMValueRef function, LLVMValueRef *arguments, unsigned count);
LLVMValueRef pcl_build_intrinsic(pcl_job *job, const char *name, LLVMTypeRef *overloads, size_t overload_count,
                                 LLVMValueRef *arguments, unsigned count);
// For intrinsics like llvm.umin, which are overloaded on the one type of their two operands.
LLVMValueRef pcl_build_binary_intrinsic(pcl_job *job, const char *name, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef pcl_build_offset(pcl_job *job, LLVMValueRef pointer, LLVMValueRef bytes);
LLVMValueRef pcl_build_constant_offset(pcl_job *job, LLVMValueRef pointer, int64_t bytes);
LLVMValueRef pcl_build_load(pcl_job *job, LLVMTypeRef type, LLVMValueRef pointer, unsigned alignment);
LLVMValueRef pcl_build_store(pcl_job *job, LLVMValueRef value, LLVMValueRef pointer, unsigned alignment);
// The same vector of integers, which fill whole words, where instruction selection cannot see what it is made of. It
// costs nothing.
LLVMValueRef pcl_build_opaque(pcl_job *job, LLVMValueRef vector);
// An alloca in the entry block of the function being built, and its current value.
LLVMValueRef pcl_build_variable(pcl_job *job, LLVMTypeRef type);
LLVMValueRef pcl_build_read(pcl_job *job, LLVMValueRef variable);
LLVMBasicBlockRef pcl_append_block(pcl_job *job, const char *name);
void pcl_build_likely_branch(pcl_job *job, LLVMValueRef condition, LLVMBasicBlockRef likely, LLVMBasicBlockRef rare);
void pcl_position_after(pcl_job *job, LLVMValueRef inst);

// `for (index = start; index < limit; index += step)` in the type of `start`, for start < limit.
typedef struct pcl_counted_loop {
  LLVMValueRef index, limit;
  int64_t step;
  LLVMBasicBlockRef body;  // NULL if the body runs just once
} pcl_counted_loop;
pcl_counted_loop pcl_begin_loop(pcl_job *job, LLVMValueRef start, LLVMValueRef limit, int64_t step);
void pcl_end_loop(pcl_job *job, const pcl_counted_loop *loop);

void pcl_replace_instruction(LLVMValueRef inst, LLVMValueRef replacement);
// Moves what precedes `inst` to a new block, which is returned and has no terminator; branches follow it there.
LLVMBasicBlockRef pcl_split_before(pcl_job *job, LLVMValueRef inst);

// Moves `inst` to a block of its own that runs only if the condition holds. Any users then need a phi.
void pcl_make_conditional(pcl_job *job, LLVMValueRef inst, LLVMValueRef condition);

#endif  // PCL_COMPILER_SUPPORT_IR_H_
