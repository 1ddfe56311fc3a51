"""Times our compiler on generated kernels of a usual size, and of ten times that."""
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from report import print_summary
from runtimes import Program
from workloads import Workload

GROWTH = 10
HEAD = """// global: 64
// local: 64
// timing: 0 0
// arg: out i32 65536
// arg: in i32 65536 0 50
// arg: i32 64
float wave(float x, float phase) { return sin(x + phase) * x; }
kernel void work(global int *out, global const int *in, int n) {
  local uint tile[64];
  int g = get_global_id(0), l = get_local_id(0);
  uint s = in[g];
"""
EXCHANGE = "tile[l] = s; barrier(CLK_LOCAL_MEM_FENCE); s += tile[l ^ 1]; barrier(CLK_LOCAL_MEM_FENCE);"


def repeated(statement: str, around: str = "BODY") -> Callable[[int], str]:
    """Makes a body of that many statements, with a different number for each @."""
    return lambda count: around.replace("BODY", "\n".join(statement.replace("@", str(i)) for i in range(count)))


# The usual number of statements, and the kernel's body.
SHAPES = {
    "straight": (100, repeated("out[g + @ * n] = s = s * 3 + in[g + @ * n];")),
    "divergent_branches": (50, repeated("if (s & (@ + 1)) s += in[g + @];")),
    "early_returns": (50, repeated("if (in[g + @] == s) { out[g] = @; return; }")),
    "divergent_loops": (20, repeated("for (int i = 0; i < (s & 7); i++) s += in[i + @];")),
    "switch": (50, repeated("case @: s = s * (@ + 3) + in[g + @]; break;",
                            "for (int i = 0; i < n; i++) switch (s & 1023) { BODY }")),
    "clamped_accesses": (50, repeated("s += in[clamp(g + @, 0, n)];")),
    "barriers": (10, repeated(EXCHANGE)),
    "conditional_barriers": (10, repeated(f"if (in[@] > n / 2) {{ {EXCHANGE} }} s = s * 3 + in[g + @];")),
    "inlined_calls": (8, repeated("s += (int)wave(s & 63, @);")),
}


def compile_ms(program: Program, body: str, rounds: int) -> float:
    workload = Workload("generated", f"{HEAD}{body}\n  out[g] = s;\n}}\n")
    times = []
    for _ in range(rounds):
        with TemporaryDirectory() as folder:
            times.append(program.run(folder, workload.write(Path(folder)))["compile_ms"])
    return min(times)


def measure_scaling(ours: Program, rounds: int) -> None:
    print(f"\nscaling: milliseconds from source to first result, for N and {GROWTH} N statements", flush=True)
    growths = []
    for name, (count, body) in SHAPES.items():
        usual, large = (compile_ms(ours, body(size), rounds) for size in (count, GROWTH * count))
        growths.append(large / usual)
        print(f"{name:24}{count:6} {usual:9.1f}{GROWTH * count:9} {large:9.1f}   {growths[-1]:6.2f}x", flush=True)
    print_summary({"worst_growth": max(growths)})
