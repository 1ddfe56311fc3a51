#include "src/compiler/passes/passes.h"
#include "src/compiler/support/pointers.h"

enum { MAX_UNROLLED_PIECES = 64 };

typedef struct copy {
  LLVMValueRef to, from;  // `from` is the byte to fill with, for memset
  bool is_fill;
  LLVMTypeRef piece;
  unsigned size;  // of a piece, and its alignment
} copy;

// Pieces as large as a private array's elements let that array be interleaved, or kept in registers.
static uint64_t element_size_of(const pcl_unit *unit, LLVMValueRef pointer) {
  LLVMValueRef root = pcl_root_of(pointer);
  if (!LLVMIsAAllocaInst(root)) return 0;
  LLVMTypeRef type = LLVMGetAllocatedType(root);
  while (LLVMGetTypeKind(type) == LLVMArrayTypeKind || pcl_is_vector(type)) type = LLVMGetElementType(type);
  return pcl_is_struct(type) ? 0 : LLVMABISizeOfType(unit->layout, type);
}

static copy plan_copy(const pcl_unit *unit, LLVMValueRef call) {
  copy c = {.to = LLVMGetOperand(call, 0), .from = LLVMGetOperand(call, 1), .is_fill = LLVMIsAMemSetInst(call)};
  uint64_t element = element_size_of(unit, c.to) | (c.is_fill ? 0 : element_size_of(unit, c.from));
  int64_t length = 1;
  pcl_get_constant(LLVMGetOperand(call, 2), &length);
  const uint64_t sizes = (element ? element : sizeof(uint32_t)) | sizeof(uint64_t) | (uint64_t)length |
                         pcl_argument_alignment(call, 0) | (c.is_fill ? 0 : pcl_argument_alignment(call, 1));
  c.size = (unsigned)(sizes & -sizes);
  c.piece = LLVMIntTypeInContext(unit->job->context, 8 * c.size);
  return c;
}

static LLVMValueRef build_piece(pcl_job *job, const copy *c, LLVMValueRef offset) {
  if (!c->is_fill) return pcl_build_load(job, c->piece, pcl_build_offset(job, c->from, offset), c->size);
  return LLVMBuildMul(job->builder, LLVMBuildZExtOrBitCast(job->builder, c->from, c->piece, ""),
                      pcl_integer(c->piece, 0x0101010101010101), "");
}

// Reading everything first suits memmove, and leaves the loads and the stores side by side for grouping.
static void build_unrolled(pcl_job *job, const copy *c, int64_t count) {
  LLVMValueRef pieces[MAX_UNROLLED_PIECES];
  for (int64_t i = 0; i < count; i++) pieces[i] = build_piece(job, c, pcl_size_constant(job, i * c->size));
  for (int64_t i = 0; i < count; i++) {
    pcl_build_store(job, pieces[i], pcl_build_constant_offset(job, c->to, i * c->size), c->size);
  }
}

static void build_loop(pcl_job *job, const copy *c, LLVMValueRef call) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef size_type = pcl_size_type(job);
  LLVMPositionBuilderAtEnd(b, pcl_split_before(job, call));
  LLVMValueRef length = LLVMBuildIntCast2(b, LLVMGetOperand(call, 2), size_type, false, "");
  LLVMBasicBlockRef not_empty = pcl_append_block(job, "copy");
  LLVMBuildCondBr(b, LLVMBuildIsNull(b, length, ""), LLVMGetInstructionParent(call), not_empty);
  LLVMPositionBuilderAtEnd(b, not_empty);
  const pcl_counted_loop loop = pcl_begin_loop(job, pcl_size_constant(job, 0), length, c->size);
  LLVMValueRef offset = loop.index;
  if (LLVMIsAMemMoveInst(call)) {
    LLVMValueRef backwards = LLVMBuildICmp(b, LLVMIntUGT, LLVMBuildPtrToInt(b, c->to, size_type, ""),
                                           LLVMBuildPtrToInt(b, c->from, size_type, ""), "");
    LLVMValueRef from_end = LLVMBuildSub(b, LLVMBuildSub(b, length, pcl_size_constant(job, c->size), ""), offset, "");
    offset = LLVMBuildSelect(b, backwards, from_end, offset, "");
  }
  pcl_build_store(job, build_piece(job, c, offset), pcl_build_offset(job, c->to, offset), c->size);
  pcl_end_loop(job, &loop);
  LLVMBuildBr(b, LLVMGetInstructionParent(call));
}

void pcl_expand_copies(pcl_unit *unit) {
  pcl_job *job = unit->job;
  PCL_EACH(call, pcl_instructions_of(job, unit->function)) {
    if (!LLVMIsAMemIntrinsic(call)) continue;
    const copy c = plan_copy(unit, call);
    int64_t length = 0;
    if (pcl_get_constant(LLVMGetOperand(call, 2), &length) && (uint64_t)length / c.size <= MAX_UNROLLED_PIECES) {
      LLVMPositionBuilderBefore(job->builder, call);
      build_unrolled(job, &c, length / c.size);
    } else {
      build_loop(job, &c, call);
    }
    LLVMInstructionEraseFromParent(call);
  }
}
