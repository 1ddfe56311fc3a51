// Instructions that Clang seldom or never emits.
#include <stdint.h>

#include "tests/intermediate/fixture.h"

#define EXTENSIONS                                                                                               \
  "OpCapability GenericPointer\n OpCapability DotProduct\n OpCapability DotProductInput4x8BitPacked\n"           \
  "OpCapability BitInstructions\n OpCapability AtomicFloat32AddEXT\n OpExtension \"SPV_KHR_bit_instructions\"\n" \
  "OpExtension \"SPV_KHR_integer_dot_product\"\n OpExtension \"SPV_EXT_shader_atomic_float_add\"\n"

static const char declarations[] =
    "%seven = OpConstant %uint 7\n %minus_three = OpConstant %uint 4294967293\n %half = OpConstant %float 0.5\n"
    "%uint2 = OpTypeVector %uint 2\n %uint3 = OpTypeVector %uint 3\n %pair = OpTypeStruct %uint %uint\n"
    "%array = OpTypeArray %uint %two\n %nest = OpTypeStruct %uchar %array\n %packed = OpTypeStruct %uchar %uint\n"
    "%to_nest = OpTypePointer Function %nest\n %to_uint = OpTypePointer Function %uint\n"
    "%to_packed = OpTypePointer CrossWorkgroup %packed\n %to_float = OpTypePointer CrossWorkgroup %float\n"
    "%generic = OpTypePointer Generic %uint\n %to_local = OpTypePointer Workgroup %uint\n"
    "%twos = OpConstantComposite %array %two %seven\n %byte = OpConstant %uchar 9\n"
    "%filled = OpConstantComposite %nest %byte %twos\n";

// Each takes %x, and leaves %r.
static const struct {
  const char *code;
  cl_uint x, r;
} cases[] = {
    {"%r = OpSMod %uint %x %minus_three", 7, (cl_uint)-2},
    {"%r = OpSMod %uint %x %seven", (cl_uint)-15, 6},
    {"%r = OpSMod %uint %x %minus_three", 6, 0},
    {"%p = OpIAddCarry %pair %x %seven\n %r = OpCompositeExtract %uint %p 1", (cl_uint)-7, 1},
    {"%p = OpISubBorrow %pair %x %seven\n %r = OpCompositeExtract %uint %p 1", 7, 0},
    {"%p = OpUMulExtended %pair %x %minus_three\n %r = OpCompositeExtract %uint %p 1", 5, 4},
    {"%p = OpSMulExtended %pair %x %minus_three\n %r = OpCompositeExtract %uint %p 1", 5, (cl_uint)-1},
    {"%r = OpSDot %uint %x %minus_three PackedVectorFormat4x8Bit", 0x01FF0002, (cl_uint)-6},
    {"%r = OpSUDot %uint %x %minus_three PackedVectorFormat4x8Bit", 0xFF000000, (cl_uint)-255},
    {"%r = OpUDotAccSat %uint %x %x %minus_three PackedVectorFormat4x8Bit", 2, UINT32_MAX},
    {"%r = OpBitFieldInsert %uint %x %seven %two %two", 0x100, 0x10C},
    {"%r = OpBitFieldSExtract %uint %x %one %two", 4, (cl_uint)-2},
    {"%r = OpBitReverse %uint %x", 1, 0x80000000},
    {"%r = OpSatConvertSToU %uint %x", (cl_uint)-4, 0},
    {"%f = OpConvertSToF %float %x\n %g = OpFRem %float %half %f\n %r = OpBitcast %uint %g", (cl_uint)-1, 0x3F000000},
    {"%a = OpCompositeConstruct %uint2 %one %x\n %b = OpCompositeConstruct %uint3 %a %seven\n"
     "%c = OpVectorShuffle %uint2 %a %b 4 1\n %d = OpIMul %uint2 %a %c\n %r = OpVectorExtractDynamic %uint %d %one",
     5, 25},
    {"%v = OpVariable %to_nest Function %filled\n %w = OpVariable %to_nest Function\n %x2 = OpLoad %uint %out\n"
     "OpCopyMemory %w %v\n %n = OpLoad %nest %w\n %m = OpCompositeInsert %nest %x2 %n 1 0\n OpStore %v %m\n"
     "%e = OpAccessChain %to_uint %v %one %x2\n %r = OpLoad %uint %e",
     1, 7},
    {"%p = OpBitcast %to_packed %out\n %e = OpAccessChain %pointer %p %one\n %r = OpLoad %uint %e", 0x04030201,
     0x40302},
    {"%p = OpPtrAccessChain %pointer %out %x\n %r = OpPtrDiff %uint %out %p", 3, (cl_uint)-3},
    {"%g = OpPtrCastToGeneric %generic %out\n %l = OpGenericCastToPtrExplicit %to_local %g Workgroup\n"
     "%r = OpConvertPtrToU %uint %l",
     1, 0},
    {"%o = OpAtomicCompareExchange %uint %out %one %zero %zero %seven %x\n %r = OpAtomicLoad %uint %out %one %zero", 3,
     7},
    {"%p = OpBitcast %to_float %out\n %o = OpAtomicFAddEXT %float %p %one %zero %half\n %r = OpLoad %uint %out",
     0x3F000000, 0x3F800000},
    {"OpSwitch %x %other 1 %join 2 %join\n %other = OpLabel\n OpBranch %join\n %dead = OpLabel\n OpBranch %join\n"
     "%join = OpLabel\n %r = OpPhi %uint %seven %entry %one %other %two %dead",
     2, 7},
};

TEST(instructions_compute_what_the_specification_says) {
  set_up();
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const bool has_variables = strstr(cases[i].code, "OpVariable");  // which must come first
    const pcl_bytes module =
        ASSEMBLE(CAPABILITIES EXTENSIONS MODEL, "OpDecorate %packed CPacked", TYPES, declarations, BEGIN,
                 has_variables ? "" : "%x = OpLoad %uint %out", cases[i].code, "OpStore %out %r", END);
    const cl_uint result = run_once(build_from(module, NULL), cases[i].x);
    CHECK_MESSAGE(result == cases[i].r, "%s gave %#x, not %#x", cases[i].code, result, cases[i].r);
  }
}

TEST(a_built_in_variable_may_be_reached_through_its_address) {
  set_up();
  const pcl_bytes module = ASSEMBLE(
      HEAD "%sizes\n OpDecorate %sizes BuiltIn GlobalSize", TYPES,
      "%ulong3 = OpTypeVector %ulong 3\n %input = OpTypePointer Input %ulong3\n %part = OpTypePointer Input %ulong\n"
      "%sizes = OpVariable %input Input",
      BEGIN, "%d = OpLoad %uint %out\n %p = OpAccessChain %part %sizes %d\n %s = OpLoad %ulong %p",
      "%r = OpUConvert %uint %s\n OpStore %out %r", END);
  CHECK_EQ(run_once(build_from(module, NULL), 2), 1);
}

TEST(a_variable_of_the_program_keeps_its_value_and_may_hold_an_address) {
  set_up();
  cl_program program = build_from(
      ASSEMBLE(
          HEAD "%count %link", TYPES, "%to_pointer = OpTypePointer CrossWorkgroup %pointer",
          "%count = OpVariable %pointer CrossWorkgroup %two\n %link = OpVariable %to_pointer CrossWorkgroup %count",
          BEGIN, "%p = OpLoad %pointer %link\n %r = OpAtomicIIncrement %uint %p %one %zero\n OpStore %out %r", END),
      NULL);
  CHECK_EQ(run_once(program, 0), 2);
  CHECK_EQ(run_once(program, 0), 3);
}

TEST(a_handle_may_be_moved_through_any_memory) {
  set_up();
  const pcl_bytes module = ASSEMBLE(
      HEAD TYPES, "%event = OpTypeEvent\n %to_event = OpTypePointer CrossWorkgroup %event", BEGIN,
      "%p = OpBitcast %to_event %out\n %e = OpLoad %event %p Volatile\n %q = OpPtrAccessChain %to_event %p %one",
      "OpStore %q %e\n OpStore %out %two", END);
  CHECK_EQ(run_once(build_from(module, NULL), 0), 2);
}
