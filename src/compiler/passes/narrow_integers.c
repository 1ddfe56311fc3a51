// C widens bytes to ints before it computes. Where the results fit 16 bits, a register holds twice as many.
#include "src/compiler/passes/passes.h"
#include "src/compiler/support/flow.h"

enum { MIN_OPERATIONS = 4, MAX_OPERANDS = 3 };

typedef struct range {
  int64_t low, high;
} range;

typedef struct narrow {
  range range;
  LLVMValueRef twin;  // the low 16 bits
} narrow;

static const range unknown = {INT32_MIN, INT32_MAX};

static bool fits_signed(range r) { return r.low >= INT16_MIN && r.high <= INT16_MAX; }

static bool fits_unsigned(range r) { return r.low >= 0 && r.high <= UINT16_MAX; }

static bool fits(range r) { return fits_signed(r) || fits_unsigned(r); }

static int64_t lower(int64_t a, int64_t b) { return a < b ? a : b; }

static int64_t higher(int64_t a, int64_t b) { return a > b ? a : b; }

static range either(range a, range b) { return (range){lower(a.low, b.low), higher(a.high, b.high)}; }

static range scaled(range r, int64_t factor) {
  return (range){lower(r.low * factor, r.high * factor), higher(r.low * factor, r.high * factor)};
}

static range range_of(const pcl_map *known, LLVMValueRef value) {
  int64_t constant = 0;
  if (pcl_get_constant(value, &constant)) return (range){constant, constant};
  const narrow *n = pcl_map_get(known, value);
  return n ? n->range : unknown;
}

static bool is_loaded_byte(LLVMValueRef inst) {
  return (LLVMIsAZExtInst(inst) || LLVMIsASExtInst(inst)) && LLVMIsALoadInst(LLVMGetOperand(inst, 0)) &&
         LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(inst, 0))) == 8;
}

static range range_of_call(LLVMValueRef call, range x, range y) {
  if (pcl_calls(call, "llvm.abs")) return fits_signed(x) ? (range){0, higher(-x.low, x.high)} : unknown;
  const bool is_signed = pcl_calls(call, "llvm.smin") || pcl_calls(call, "llvm.smax");
  const bool is_unsigned = pcl_calls(call, "llvm.umin") || pcl_calls(call, "llvm.umax");
  if (!(is_signed && fits_signed(either(x, y))) && !(is_unsigned && fits_unsigned(either(x, y)))) return unknown;
  const bool is_minimum = pcl_calls(call, "llvm.smin") || pcl_calls(call, "llvm.umin");
  return is_minimum ? (range){lower(x.low, y.low), lower(x.high, y.high)}
                    : (range){higher(x.low, y.low), higher(x.high, y.high)};
}

// Known only if the same operation on the operands' twins gives the result's twin.
static range compute_range(const pcl_map *known, LLVMValueRef inst) {
  if (is_loaded_byte(inst)) return LLVMIsAZExtInst(inst) ? (range){0, UINT8_MAX} : (range){INT8_MIN, INT8_MAX};
  const unsigned first = LLVMIsASelectInst(inst) != NULL;
  if (LLVMGetNumOperands(inst) < 2) return unknown;
  const range x = range_of(known, LLVMGetOperand(inst, first));
  const range y = range_of(known, LLVMGetOperand(inst, first + 1));
  if (!fits(x) || !fits(y) || (x.low == x.high && y.low == y.high)) return unknown;
  const bool is_shift = y.low == y.high && y.low >= 0 && y.low < 16;
  switch (pcl_opcode(inst)) {
    case LLVMAdd: return (range){x.low + y.low, x.high + y.high};
    case LLVMSub: return (range){x.low - y.high, x.high - y.low};
    case LLVMMul: return either(scaled(x, y.low), scaled(x, y.high));
    case LLVMShl: return is_shift ? scaled(x, 1 << y.low) : unknown;
    case LLVMLShr: return is_shift && fits_unsigned(x) ? (range){x.low >> y.low, x.high >> y.low} : unknown;
    case LLVMAShr: return is_shift && fits_signed(x) ? (range){x.low >> y.low, x.high >> y.low} : unknown;
    case LLVMUDiv: return y.low == y.high && y.low > 0 && fits_unsigned(x) ? (range){0, x.high / y.low} : unknown;
    case LLVMAnd: return y.low >= 0 ? (range){0, y.high} : unknown;
    case LLVMOr:
    case LLVMXor: return x.low >= 0 && y.low >= 0 ? (range){0, x.high + y.high} : unknown;
    case LLVMSelect: return either(x, y);
    case LLVMCall: return range_of_call(inst, x, y);
    default: return unknown;
  }
}

static LLVMValueRef twin_of(pcl_job *job, const pcl_map *known, LLVMValueRef value) {
  const narrow *n = pcl_map_get(known, value);
  if (n) return n->twin;
  const bool is_flag = LLVMGetIntTypeWidth(LLVMTypeOf(value)) == 1;
  return is_flag ? value : LLVMBuildTrunc(job->builder, value, LLVMInt16TypeInContext(job->context), "");
}

static LLVMValueRef build_twin(pcl_job *job, const pcl_map *known, LLVMValueRef inst) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef type = LLVMInt16TypeInContext(job->context);
  if (is_loaded_byte(inst)) return LLVMBuildCast(b, pcl_opcode(inst), LLVMGetOperand(inst, 0), type, "");
  LLVMValueRef in[MAX_OPERANDS] = {0};
  for (unsigned i = 0; i < 2U + (LLVMIsASelectInst(inst) != NULL); i++)
    in[i] = twin_of(job, known, LLVMGetOperand(inst, i));
  if (LLVMIsASelectInst(inst)) return LLVMBuildSelect(b, in[0], in[1], in[2], "");
  if (!LLVMIsACallInst(inst)) return LLVMBuildBinOp(b, pcl_opcode(inst), in[0], in[1], "");
  if (pcl_calls(inst, "llvm.abs")) in[1] = LLVMConstNull(LLVMTypeOf(in[1]));
  LLVMValueRef callee = LLVMGetCalledValue(inst);
  return pcl_build_call(
      job, LLVMGetIntrinsicDeclaration(LLVMGetGlobalParent(callee), LLVMGetIntrinsicID(callee), &type, 1), in, 2);
}

void pcl_narrow_integers(pcl_unit *unit) {
  pcl_job *job = unit->job;
  const pcl_flow flow = pcl_analyse_flow(job, unit->function);
  pcl_map known = {0};
  pcl_values narrowed = {0};
  int operations = 0;
  PCL_EACH(inst, pcl_instructions_in(job, &flow, 0, flow.count)) {
    if (LLVMTypeOf(inst) != LLVMInt32TypeInContext(job->context)) continue;
    const range r = compute_range(&known, inst);
    if (!fits(r)) continue;
    narrow *n = PCL_NEW(job, narrow, 1);
    n->range = r;
    pcl_map_put(job, &known, inst, n);
    pcl_values_add(job, &narrowed, inst);
    operations += !is_loaded_byte(inst);
  }
  // Each result that the rest of the kernel uses has to be widened again.
  int results = 0;
  PCL_EACH(inst, narrowed) {
    bool is_result = false;
    PCL_EACH(user, pcl_users_of(job, inst)) is_result |= !pcl_map_get(&known, user) && !LLVMIsATruncInst(user);
    results += is_result && !is_loaded_byte(inst);
  }
  if (operations < MIN_OPERATIONS || operations < 3 * results) return;
  PCL_EACH(inst, narrowed) {
    LLVMPositionBuilderBefore(job->builder, inst);
    ((narrow *)pcl_map_get(&known, inst))->twin = build_twin(job, &known, inst);
  }
  PCL_EACH(inst, narrowed) {
    const narrow *n = pcl_map_get(&known, inst);
    if (is_loaded_byte(inst)) continue;
    LLVMPositionBuilderBefore(job->builder, inst);
    pcl_replace_instruction(inst, LLVMBuildIntCast2(job->builder, n->twin, LLVMTypeOf(inst), n->range.low < 0, ""));
  }
  pcl_run_passes(unit, unit->function, "adce");
}
