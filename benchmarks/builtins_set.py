"""The `builtins` set: a workload for each row of a table, on data that stays in the cache."""
from collections.abc import Iterator
from dataclasses import dataclass

from workloads import Workload

TIMING = "// timing: 300 80\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
ITEMS = 1 << 16
CALLS = 8  # of a function by each work-item, so that the launch and the loads do not hide it
ELEMENT = {"half": "f16", "float": "f32", "double": "f64", "char": "i8", "uchar": "u8", "short": "i16", "ushort": "u16",
           "int": "i32", "uint": "u32", "long": "i64", "ulong": "u64"}

# Each is an interval for the arguments x, y and z, and expressions or the names of functions of x. n is from 1 to 8.
REAL = {
    "-10 10": "sin cos tan sinpi cospi tanpi sinh cosh tanh asinh atan atanpi exp exp2 exp10 expm1 cbrt erf erfc "
              "floor round logb ilogb(x) atan2(x,y) atan2pi(x,y) hypot(x,y) fmod(x,y) remainder(x,y) fmax(x,y) "
              "fdim(x,y) maxmag(x,y) nextafter(x,y) fma(x,y,z) ldexp(x,n) pown(x,n) sincos(x,&y)+y fract(x,&y)+y "
              "modf(x,&y)+y frexp(x,&n)+n remquo(x,y,&n)+n%8",
    "-1 1": "asin asinpi acos acospi atanh",
    "1.1 10": "log log2 log10 log1p sqrt rsqrt acosh tgamma lgamma pow(x,y) powr(x,y) rootn(x,n)",
}
SINGLE = {"-10 10": "ceil trunc rint copysign(x,y) fmin(x,y) minmag(x,y) mad(x,y,z) clamp(x,-1.f,y*y) mix(x,y,z) "
                    "step(x,y) smoothstep(-5.f,5.f,x) sign degrees select(x,y,isless(z,x))"}
APPROXIMATE = {"0.1 1.5": "sin cos tan exp exp2 exp10 log log2 log10 sqrt rsqrt recip divide(x,y) powr(x,y)"}
HALF = {"1 3": "sin exp log sqrt tanh pow(x,y) fma(x,y,z)"}
GEOMETRIC = {"-10 10": "dot(x,y) length distance(x,y) normalize(x).y cross(x,y).z fast_length fast_normalize(x).y"}
INTEGER = {
    ("uint", "0 4e9"): "abs_diff(x,y) add_sat(x,y) hadd(x,y) clz popcount rotate(x,y) mul_hi(x,y) mad_sat(x,y,z)",
    ("int", "-3e4 3e4"): "mad24(x,y,z)",
    ("uchar", "0 256"): "add_sat(x,y) rhadd(x,y) popcount",
    ("ulong", "0 9e18"): "mul_hi(x,y) clz",
}
CONVERSIONS = {
    ("float", "-300 300"): "uchar_sat uchar_sat_rte short_sat_rtn int int_sat int_rte int_sat_rtp uint_sat long double",
    ("double", "-2e8 2e8"): "int_sat long_rte float float_rtz",
    ("int", "-2e9 2e9"): "uchar_sat short_sat float float_rtz",
    ("ulong", "0 9e18"): "float double_rtp uint_sat",
    ("uchar", "0 256"): "float",
}
# The type of the arguments and the result, their interval, and statements that set out[i].
STATEMENTS = {
    "vload_half": ("half", "float", "-9 9", "out[i] = vload_half(i, xs);"),
    "vstore_half": ("float", "half", "-9 9", "vstore_half(x, i, out);"),
    "vstore_half_rtz": ("float", "half", "-9 9", "vstore_half_rtz(x, i, out);"),
    "vstore_half.double": ("double", "half", "-9 9", "vstore_half(x, i, out);"),
    **{f"divide.{t}": (t, t, "1 100", "out[i] = x / y;") for t in ("half", "float", "double", "int", "long")},
    **{f"multiply_add.{t}": (t, t, "0 0.5", "for (int k = 0; k < 32; k++) z = z * x + y;\nout[i] = z;")
       for t in ("half", "float", "double")},
    "atomic_add.contended": ("int", "int", "0 100", "atomic_add(out, x);"),
    "atomic_max.contended": ("int", "int", "0 1e9", "atomic_max(out, x);"),
    "atomic_inc.256_bins": ("int", "int", "0 256", "atomic_inc(out + x);"),
    "atomic_add.scattered": ("int", "int", f"0 {ITEMS}", "atomic_add(out + x, y);"),
    "atomic_max.scattered": ("int", "int", f"0 {ITEMS}", "atomic_max(out + x, y);"),
    "atom_add.long": ("long", "long", f"0 {ITEMS}", "atom_add(out + x, y);"),
    "atomic_cmpxchg.float_sum": ("float", "float", f"0 {ITEMS - 1}", """
        volatile global int *p = (global int *)out + (int)x;
        for (int old = *p, seen; (seen = atomic_cmpxchg(p, old, as_int(as_float(old) + n))) != old;) old = seen;"""),
}
# Sub-group sizes differ between runtimes, so the sub-group rows give results that do not depend on them.
COLLECTIVES = {
    "work_group_reduce_add": ("float", "work_group_reduce_add(x)"),
    "work_group_reduce_max": ("int", "work_group_reduce_max(x)"),
    "work_group_scan_inclusive_add": ("int", "work_group_scan_inclusive_add(x)"),
    "work_group_broadcast": ("int", "work_group_broadcast(x, 5)"),
    "work_group_any": ("int", "work_group_any(x == 7) != 0"),
    "sub_group_reduce_add": ("int", "x + sub_group_reduce_add(SIZE > 1 ? (LANE & 1 ? y : -ys[i ^ 1]) : 0)"),
    "sub_group_reduce_max": ("float", "x + (sub_group_reduce_max(y) >= y)"),
    "sub_group_scan_inclusive_add": ("int", "x + sub_group_scan_inclusive_add(y) - sub_group_scan_exclusive_add(y)"),
    "sub_group_broadcast": ("int", "x + sub_group_broadcast(y, SIZE - 1) - ys[i - LANE + SIZE - 1]"),
    "sub_group_all": ("int", "x + (sub_group_all(y > 3) && y <= 3)"),
}

IMAGE_SIDE = 256
FILTERED_FORMATS = ["RGBA UNORM_INT8", "BGRA UNORM_INT8", "R UNORM_INT8", "RGBA UNORM_INT16", "RGBA HALF_FLOAT",
                    "R FLOAT", "RGBA FLOAT"]
INTEGER_FORMATS = {"RGBA UNSIGNED_INT8": "ui", "RGBA SIGNED_INT16": "i", "R UNSIGNED_INT32": "ui"}
ADDRESS_MODES = ["CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"]


@dataclass(frozen=True)
class Row:
    """A kernel with an argument of each of x, y, z and n, and a result, for each work-item."""

    argument: str
    result: str
    interval: str

    @property
    def scalar(self) -> str:
        return self.argument.rstrip("4")

    def workload(self, name: str, body: str, settings: str = "") -> Workload:
        count = ITEMS * (1 if self.scalar == self.argument else 4)
        inputs = f"// arg: in {ELEMENT[self.scalar]} {count} {self.interval}\n" * 3
        loads = "" if "vload_half" in body else f"{self.argument} x = xs[i], y = ys[i], z = zs[i];"
        return Workload(name, f"""// global: {ITEMS}
{inputs}// arg: in i32 {ITEMS} 1 9
// arg: out {ELEMENT[self.result]} {ITEMS}
{settings}{TIMING}#define LANE get_sub_group_local_id()
#define SIZE get_sub_group_size()
kernel void work(global const {self.argument} *xs, global const {self.argument} *ys, global const {self.argument} *zs,
                 global const int *ns, global {self.result} *out) {{
  size_t i = get_global_id(0);
  int n = ns[i];
  {loads}
  {body}
}}
""")

    def calls(self, expressions: str, prefix: str = "", settings: str = "") -> Iterator[Workload]:
        for expression in expressions.split():
            call = prefix + (expression if "(" in expression else f"{expression}(x)")
            first, _, second = call.partition(")+")  # the second term is what the call stored
            add = f"sum += {first}), sum += {second}" if second else f"sum += {call}"
            change = f"x *= ({self.scalar})0.9990234375f" if ELEMENT[self.scalar][0] == "f" else "x ^= 5 * k + 1"
            body = f"{self.result} sum = 0;\n  for (int k = 0; k < {CALLS}; k++) {add}, {change};\n  out[i] = sum;"
            yield self.workload(f"{call.partition('(')[0]}.{self.argument}", body, settings)


def function_workloads() -> Iterator[Workload]:
    for table, types in ((REAL, ("float", "double")), (SINGLE, ("float",)), (HALF, ("half",))):
        for interval, expressions in table.items():
            for real in types:
                yield from Row(real, real, interval).calls(expressions)
    for prefix in ("native_", "half_"):
        for interval, expressions in APPROXIMATE.items():
            yield from Row("float", "float", interval).calls(expressions, prefix, "// tolerance: 0.01\n")
    for interval, expressions in GEOMETRIC.items():
        yield from Row("float4", "float", interval).calls(expressions)
    for (integer, interval), expressions in INTEGER.items():
        yield from Row(integer, integer, interval).calls(expressions)
    for (argument, interval), targets in CONVERSIONS.items():
        for target in targets.split():
            yield from Row(argument, target.partition("_")[0], interval).calls(target, "convert_")
    for name, (argument, result, interval, body) in STATEMENTS.items():
        yield Row(argument, result, interval).workload(name, body)
    for name, (kind, expression) in COLLECTIVES.items():
        yield Row(kind, kind, "0 100").workload(name, f"out[i] = {expression};",
                                                "// local: 128\n// options: -cl-std=CL3.0\n")


def image_workload(name: str, arguments: list[str], parameters: str, body: str) -> Workload:
    lines = "".join(f"// arg: {argument}\n" for argument in arguments)
    return Workload(name.replace(" ", "_").lower(), f"""// global: {IMAGE_SIDE} {IMAGE_SIDE}
{lines}// tolerance: 0.01
{TIMING}kernel void work({parameters}) {{
  int x = get_global_id(0), y = get_global_id(1), i = y * {IMAGE_SIDE} + x;
  {body}
}}
""")


def image_read(pixels: str, sampler: str, address: str, kind: str = "f", depth: int = 1) -> Workload:
    """Samples a turned and scaled copy, which reaches past the edges."""
    is_normalised = "REPEAT" in address
    flags = f"CLK_NORMALIZED_COORDS_{str(is_normalised).upper()} | CLK_FILTER_{sampler} | CLK_ADDRESS_{address}"
    place = f"(x * 1.0625f + y * 0.125f - 9.03125f, y * 0.9375f - x * 0.125f + 20.03125f{', 3.3f, 0' * (depth > 1)})"
    vector, scale = 4 if depth > 1 else 2, IMAGE_SIDE if is_normalised else 1
    shape = f"{IMAGE_SIDE} {IMAGE_SIDE}{f' {depth}' * (depth > 1)}"
    return image_workload(
        f"read{'_3d' * (depth > 1)}.{pixels}.{sampler}.{address}", [f"image {shape} {pixels}", f"out f32 {4 * ITEMS}"],
        f"read_only image{3 if depth > 1 else 2}d_t in, global float4 *out",
        f"const sampler_t sampler = {flags};\n"
        f"  out[i] = convert_float4(read_image{kind}(in, sampler, (float{vector}){place} / {scale}));")


def image_write(pixels: str, kind: str = "f") -> Workload:
    scalar, interval = {"f": ("float", "0 1"), "i": ("int", "-999 999"), "ui": ("uint", "0 256")}[kind]
    return image_workload(
        f"write.{pixels}", [f"in {ELEMENT[scalar]} {4 * ITEMS} {interval}",
                            f"out_image {IMAGE_SIDE} {IMAGE_SIDE} {pixels}"],
        f"global const {scalar}4 *in, write_only image2d_t out", f"write_image{kind}(out, (int2)(x, y), in[i]);")


def image_workloads() -> Iterator[Workload]:
    for pixels in FILTERED_FORMATS:
        for sampler in ("NEAREST", "LINEAR"):
            for address in ADDRESS_MODES if pixels in ("RGBA UNORM_INT8", "RGBA FLOAT") else ADDRESS_MODES[:1]:
                yield image_read(pixels, sampler, address)
        yield image_write(pixels)
    for pixels, kind in INTEGER_FORMATS.items():
        yield image_read(pixels, "NEAREST", "CLAMP", kind)
        yield image_write(pixels, kind)
    yield image_read("R FLOAT", "LINEAR", "CLAMP_TO_EDGE", depth=8)


def builtin_workloads() -> list[Workload]:
    return [*function_workloads(), *image_workloads()]
