"""Times a set of workloads on each runtime, and checks their outputs."""
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from outputs import agrees
from report import Samples, Table, best, print_row, print_summary
from runtimes import PEERS, Program, RunFailed, Server, serving, take_turns
from workloads import SIZES, Workload


def run_in_turns(workload: Workload, servers: dict[str, Server], folder: Path, samples: Samples) -> None:
    path = workload.write(folder)
    take_turns(samples, lambda runtime: servers[runtime].ask(path, folder / runtime))


def check_outputs(workload: Workload, folder: Path, samples: Samples) -> None:
    """The first peer that ran is the reference. A peer that disagrees with it is dropped from the samples."""
    reference, *others = (peer for peer in PEERS if peer in samples)
    limits = workload.number("outliers"), workload.number("tolerance")
    if not agrees(folder, "ours", reference, *limits):
        raise RunFailed(f"our output differs from {reference}'s")
    if not all(run["same_bits"] for run in samples["ours"]):
        raise RunFailed("our first and last launches differ")
    for peer in others:
        if not agrees(folder, peer, reference, *limits):
            del samples[peer]


def measure_batch(batch: list[Workload], programs: list[Program], rounds: int, table: Table) -> Samples:
    """Each round runs the whole batch in one new process of each runtime. Returns the first workload's samples."""
    pending: dict[Workload, Samples] = {workload: {program.runtime: [] for program in programs} for workload in batch}
    for remaining in reversed(range(rounds)):
        with serving(programs) as servers:
            for workload, samples in list(pending.items()):
                try:
                    with TemporaryDirectory() as folder:
                        run_in_turns(workload, servers, Path(folder), samples)
                        if not remaining:
                            check_outputs(workload, Path(folder), samples)
                            table.add(workload.label, best(samples, "run_ms"))
                except RunFailed as failure:
                    table.fail(workload.label, failure)
                    del pending[workload]
    return pending.get(batch[0], {})


def compare_kernels(name: str, batches: list[list[Workload]], programs: list[Program], rounds: int) -> Table:
    table = Table(f"{name}: milliseconds per launch")
    compile_ms: dict[str, list[float]] = {}
    for batch in batches:
        for runtime, ms in best(measure_batch(batch, programs, rounds, table), "compile_ms").items():
            compile_ms.setdefault(runtime, []).append(ms)
    summary = table.summary()
    if compile_ms:
        means = {runtime: statistics.geometric_mean(ms) for runtime, ms in compile_ms.items()}
        summary = {"compile": print_row("mean compile", means)} | summary
    for size in SIZES:
        summary |= table.summary(f".{size}", f"{size}_")
    print_summary(summary)
    return table
