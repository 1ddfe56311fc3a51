#!/usr/bin/python3
"""Runs the faulty kernels under Oclgrind too, and fails if it finds a kind of fault that we do not.

It needs Debian's oclgrind and ocl-icd-opencl-dev, and `./bazelw build //tests/debugging:run_once`.
"""
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

sys.dont_write_bytecode = True
from cases import read_cases, run_cases

ROOT = Path(__file__).resolve().parents[2]
OCLGRIND = ["oclgrind", "--data-races", "--num-threads", "1"]
# Each kind, as Oclgrind says it and as we do.
KINDS = {
    "access": (r"^Invalid (read|write)|exceeds static array size", r"out-of-bounds|which is \w+-only"),
    "alignment": (r"not aligned|^Unaligned", r"misaligned"),
    "race": (r"data race", r"data race"),
    "uninitialised": (r"[Uu]ninitialized", r"uninitialised"),
    "divergence": (r"divergence|without waiting", r"divergent|without waiting"),
}


def kinds_in(text: str, speaker: int) -> set[str]:
    return {kind for kind, patterns in KINDS.items() if re.search(patterns[speaker], text, re.MULTILINE)}


def ask_oclgrind(program: Path, case: Path) -> set[str] | None:
    """It crashes on some kernels when it looks for uninitialised values, and on a few whatever it looks for."""
    for oclgrind in ([*OCLGRIND, "--uninitialized"], OCLGRIND):
        done = subprocess.run([*oclgrind, program, case], capture_output=True, text=True, errors="replace")
        if not done.returncode and "FATAL ERROR" not in done.stderr:
            return kinds_in(done.stderr, 0)
    return None


def main() -> None:
    cases = [case for case in read_cases("out_of_bounds", "races", "other_faults") if "// oclgrind:" not in case.source]
    counts: Counter[str] = Counter()
    with TemporaryDirectory() as name:
        folder = Path(name)
        sources = [f"benchmarks/{source}.c" for source in ("run_once", "workload", "host", "elements")]
        subprocess.run(["cc", "-I.", "-DCL_TARGET_OPENCL_VERSION=300", *sources, "-o", f"{name}/peer", "-lOpenCL"],
                       cwd=ROOT, check=True)
        ours = run_cases([str(ROOT / "bazel-bin/tests/debugging/run_once")], cases, folder, CHECK="1")
        theirs = [ask_oclgrind(folder / "peer", folder / f"{case.name}.cl") for case in cases]
    for case, outcome, wanted in zip(cases, ours, theirs):
        found = kinds_in(outcome.errors, 1)
        if wanted is None:
            counts["that it cannot run"] += 1
            print(f"{case.name}: Oclgrind cannot run it")
            continue
        is_found_by_both = bool(wanted)
        # It goes on to report each use of what a faulty read gave, and what follows from a divergence.
        if found & wanted:
            wanted -= {"uninitialised"} | ({"race"} if "divergence" in found else set())
        verdict = "missed" if wanted - found or not found else "found by both" if is_found_by_both else "only by us"
        counts[verdict] += 1
        if verdict != "found by both":
            print(f"{case.name}: {verdict}", *sorted(wanted - found))
    print(f"{len(cases)} kernels:", ", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
    sys.exit(counts["missed"] > 0)


if __name__ == "__main__":
    main()
