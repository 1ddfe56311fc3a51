#!/usr/bin/python3
"""Times the checks on the yardstick: all of them beside Oclgrind's, and bounds checks beside none.

Usage: checks.py [--library ARCHIVE] [oclgrind | bounds] [KERNEL...]. It needs Debian's oclgrind.
"""
import argparse
import json
import re
import statistics
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from report import print_summary
from runtimes import ROOT, Figures, Program, RunFailed, build_library, build_programs
from workloads import LAUNCH_LINE, Workload, read_workloads

# Numbers of the launch lines that shrink, so that Oclgrind takes about half a second.
SMALLER = {
    "black_scholes": {1048576: 16384},
    "convolve": {1920: 64, 1080: 32, 2073600: 2048},
    "gemm_naive": {512: 48, 262144: 2304},
    "gemm_tiled": {512: 48, 262144: 2304},
    "hash_rounds": {262144: 1024},
    "histogram": {16384: 1024, 4194304: 65536},
    "image_resize": {1920: 160, 1080: 90, 1280: 128, 720: 72, 8294400: 57600},
    "mandelbrot": {1024: 64, 768: 48, 786432: 3072},
    "matvec": {2000: 256, 4000000: 65536},
    "nbody": {4096: 256, 16384: 1024},
    "nv12_to_rgba": {1920: 160, 1080: 90, 2073600: 14400, 1036800: 7200, 8294400: 57600},
    "particles": {262144: 8192, 2097152: 65536},
    "ray_spheres": {480: 2, 307200: 1280},
    "reduce": {4194304: 16384, 16384: 64},
    "saxpy": {16777216: 65536},
    "scan": {2097152: 8192},
    "sparse_matvec": {65536: 2048, 2097152: 65536},
    "transpose": {2048: 176, 4194304: 30976},
}


def shrink(workload: Workload) -> Workload:
    def in_line(line: re.Match[str]) -> str:
        return re.sub(r"(?<= )\d+\b", lambda number: str(sizes.get(int(number[0]), number[0])), line[0])

    sizes = SMALLER[workload.name]
    return replace(workload, source=LAUNCH_LINE.sub(in_line, workload.source))


def timed(workload: Workload, milliseconds: str) -> Workload:
    return replace(workload, source=f"{workload.source}// timing: {milliseconds}\n")


def checking(program: Program, checks: str) -> Program:
    return replace(program, settings=program.settings | {"PORTABLECL_CHECK": checks})


def run_once(program: Program, path: Path) -> Figures:
    with TemporaryDirectory() as cache:
        figures: Figures = json.loads(program.output(cache, path).splitlines()[-1])
    if figures["status"]:
        raise RunFailed(f"{program.runtime} found a fault in {path.name}")
    return figures | {"whole_ms": figures["build_ms"] + figures["launch_ms"]}


def launch_ms(program: Program, path: Path) -> float:
    with TemporaryDirectory() as cache:
        return program.run(cache, path)["run_ms"]


def compare(title: str, rows: dict[str, tuple[float, float]], worst: Callable[[list[float]], float]) -> None:
    print(f"\n{title}")
    ratios = [first / second for first, second in rows.values()]
    for (name, (first, second)), ratio in zip(rows.items(), ratios):
        print(f"{name:20}{first:12.3f}{second:12.3f}{ratio:9.2f}x")
    print_summary({"geomean": statistics.geometric_mean(ratios), "worst": worst(ratios)})


def beside_oclgrind(workloads: list[Workload], library: Path, scratch: Path) -> None:
    """Oclgrind interprets, so its first launch is like any other. Our first one compiles."""
    peer, *_, once = build_programs(["run_once.c", "workload.c"], [library], False, scratch)
    *_, repeatedly = build_programs(["run_kernel.c", "workload.c"], [library], False, scratch)
    oclgrind = Program("oclgrind", ("oclgrind", "--data-races", *peer.command), {})
    launches, whole_runs = {}, {}
    for workload in workloads:
        path = timed(shrink(workload), "0 50").write(scratch)
        theirs = run_once(oclgrind, path)
        launches[path.stem] = theirs["launch_ms"], launch_ms(checking(repeatedly, "1"), path)
        whole_runs[path.stem] = theirs["whole_ms"], run_once(checking(once, "1"), path)["whole_ms"]
    compare("Oclgrind, and every check: ms of a launch", launches, min)
    compare("The same, from the source to the end of the first launch", whole_runs, min)


def cost_of_bounds(workloads: list[Workload], library: Path, scratch: Path) -> None:
    *_, ours = build_programs(["run_kernel.c", "workload.c"], [library], False, scratch)
    paths = [timed(workload, "700 80").write(scratch) for workload in workloads]
    checked, plain = checking(ours, "bounds"), checking(ours, "0")
    rows = {path.stem: (launch_ms(checked, path), launch_ms(plain, path)) for path in paths}
    compare("Bounds checks, and none: ms of a tuned launch", rows, max)


def main() -> None:
    parts = {"oclgrind": beside_oclgrind, "bounds": cost_of_bounds}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", type=Path)
    parser.add_argument("names", nargs="*")
    options = parser.parse_args()
    if unknown := set(options.names) - set(parts) - set(SMALLER):
        sys.exit(f"no such part or kernel: {' '.join(sorted(unknown))}")
    kernels = [name for name in SMALLER if name in options.names] or list(SMALLER)
    workloads = [read_workloads(ROOT / f"benchmarks/kernels/yardstick/{name}.cl")[0] for name in kernels]
    library = (options.library or build_library()).resolve()
    with TemporaryDirectory() as scratch:
        for part in [name for name in parts if name in options.names] or parts:
            parts[part](workloads, library, Path(scratch))


if __name__ == "__main__":
    try:
        main()
    except RunFailed as failure:
        sys.exit(str(failure))
