"""Precompiles the benchmarks' kernels, for timing the runtime archive."""
import re
from collections.abc import Iterable
from pathlib import Path

from runtimes import ROOT, run_step
from workloads import Workload


def overheads_workload() -> Workload:
    found = re.search(r'source = "(.*)";', (ROOT / "benchmarks/overheads.c").read_text())
    assert found
    return Workload("overheads", found[1])


def build_precompiled(workloads: Iterable[Workload], scratch: Path) -> list[Path]:
    """Returns what to link: an object for each workload, and the archive."""
    run_step(ROOT / "bazelw", "build", "//:runtime", "//tools:portablecl-cc")
    objects = []
    for index, workload in enumerate([overheads_workload(), *workloads]):
        objects.append(scratch / f"{index}.o")
        run_step(ROOT / "bazel-bin/tools/portablecl-cc", "-w", workload.write(scratch), "-o", objects[-1],
                 f"--name={index}", "--options", workload.setting("options") or "")
    return [*objects, ROOT / "bazel-bin/libportablecl_runtime.a"]
