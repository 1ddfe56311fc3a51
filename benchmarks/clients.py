"""Times Debian's builds of real programs, unchanged, on the drop-in and on the peers."""
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from library_calls import CALLS
from report import Table, print_summary
from runtimes import AVX2_SETTINGS, PEERS, PEERS_DIR, ROOT, Figures, Program, RunFailed, serving, take_turns
from workloads import Workload

PACKAGES = "clpeak hashcat libclblast1 libclfft2 python3-opencv python3-pyopencl"
DEBIAN_PYTHON = "/usr/bin/python3"
HASHCAT_MODES = {"hashcat.md5": 0, "hashcat.sha256": 1400}
HASHCAT_SOURCES = Path("/usr/share/hashcat/OpenCL")
BUILD_LABEL = "build.hashcat_md5"
CLPEAK_SECTIONS = {"Global": "bandwidth", "Single": "compute", "Half": "compute", "Double": "compute",
                   "Integer compute (": "compute", "Integer compute Fast": "compute24", "Transfer": "transfer"}

# hashcat's MD5 program, as hashcat builds it for a CPU. Its last argument holds counts and offsets, which are all 16.
HASHCAT_PROGRAM = Workload("hashcat", f"""// kernel: m00000_s04
// options: -w -D KERNEL_STATIC -D INCLUDE_PATH={HASHCAT_SOURCES} -D XM2S(x)=#x -D M2S(x)=XM2S(x) -D LOCAL_MEM_TYPE=2 \
-D VENDOR_ID=2147483648 -D VECT_SIZE=16 -D DEVICE_TYPE=2 -D DGST_R0=0 -D DGST_R1=3 -D DGST_R2=2 -D DGST_R3=1 \
-D DGST_ELEM=4 -D KERN_TYPE=0 -D ATTACK_EXEC=11 -D ATTACK_KERN=3 -D ATTACK_MODE=3
// global: 256
// local: 1
// timing: 0 0
""" + "// arg: in u32 65536 0 4294967295\n" * 24 + f"""// arg: in u32 16 16 17
#include "{HASHCAT_SOURCES}/m00000_a3-optimized.cl"
""")


def require_packages() -> None:
    probe = "import ctypes, cv2, pyopencl; ctypes.CDLL('libclblast.so.1'); ctypes.CDLL('libclFFT.so.2')"
    has_programs = all(map(shutil.which, (DEBIAN_PYTHON, "clpeak", "hashcat")))
    if not has_programs or subprocess.run([DEBIAN_PYTHON, "-c", probe], capture_output=True).returncode:
        sys.exit(f"--clients needs these Debian packages: {PACKAGES}")


def client_settings(runtime: str, drop_in: Path) -> dict[str, str]:
    """The peers need a newer C++ library than the clients load."""
    shared = {"OPENCV_OPENCL_DEVICE": ":CPU:", "OPENBLAS_NUM_THREADS": "1"}
    if runtime not in PEERS:
        return shared | {"LD_LIBRARY_PATH": str(drop_in)}
    return shared | {"LD_PRELOAD": str(PEERS_DIR / runtime / "lib/libstdc++.so.6")}


def output_of(program: Program, *command: str) -> str:
    """A peer's compiled kernels are kept between runs, which saves minutes and changes no figure."""
    with TemporaryDirectory() as cache:
        is_capped = AVX2_SETTINGS[program.runtime].items() <= program.settings.items()
        kept = PEERS_DIR / program.runtime / ("cache-avx2" if is_capped else "cache")
        folder = kept if program.runtime in PEERS else Path(cache)
        folder.mkdir(exist_ok=True)
        return replace(program, command=command).output(str(folder))


def run_clpeak(program: Program) -> Figures:
    figures, section = {}, ""
    for line in map(str.strip, output_of(program, "clpeak").splitlines()):
        section = next((name for start, name in CLPEAK_SECTIONS.items() if line.startswith(start)), section)
        if section and (found := re.fullmatch(r"(.*?) *: ([\d.]+|inf)( us)?", line)):
            name = re.sub(r"\W+", "_", found[1]).strip("_")
            figures["clpeak.latency_us" if found[3] else f"clpeak.{section}.{name}"] = float(found[2])
    if not figures:
        raise RunFailed(f"clpeak printed no figures on {program.runtime}")
    return figures


def compare_clpeak(programs: dict[str, Program], rounds: int) -> Table:
    table = Table("clpeak: GB/s and billions of operations a second")
    samples: dict[str, list[Figures]] = {runtime: [] for runtime in programs}
    for _ in range(rounds):
        take_turns(samples, lambda runtime: run_clpeak(programs[runtime]))
    for label in samples["ours"][0]:
        is_rate = not label.endswith("_us")
        # clpeak's clock has a step of a microsecond, so a map can take no time, which would spoil the mean.
        figures = {runtime: min(max((max if is_rate else min)(run[label] for run in runs), 0.01), 1e6)
                   for runtime, runs in samples.items() if label in runs[0]}
        if len(figures) > 1:
            table.add(label, figures, is_rate)
    print_summary(table.summary())
    return table


def hashcat_ms(program: Program, mode: int) -> float:
    """The time for a million hashes. hashcat tests its kernel on a known hash first."""
    output = output_of(program, "hashcat", "--benchmark", f"--hash-type={mode}", "--opencl-device-types=1",
                       "--machine-readable")
    found = re.search(rf"^1:{mode}:.*:([1-9]\d*)$", output, re.MULTILINE)
    if not found:
        raise RunFailed(f"hashcat printed no speed on {program.runtime}")
    return 1e9 / int(found[1])


def compare_applications(programs: dict[str, Program], only: re.Pattern[str], rounds: int) -> Table:
    table = Table("clients: milliseconds for a call, or for a million hashes")
    command = (DEBIAN_PYTHON, ROOT / "benchmarks/library_calls.py")
    with serving([replace(program, command=command) for program in programs.values()]) as servers:
        for label in filter(only.search, CALLS):
            table.measure(label, lambda runtime: servers[runtime].ask(label)["run_ms"], rounds)
    for label in filter(only.search, HASHCAT_MODES):
        table.measure(label, lambda runtime: hashcat_ms(programs[runtime], HASHCAT_MODES[label]), rounds)
    print_summary(table.summary())
    return table


def compare_builds(kernel_runners: list[Program], rounds: int) -> Table:
    table = Table("a large program: milliseconds from source to first result")
    runners = {program.runtime: program for program in kernel_runners}

    def build_ms(runtime: str) -> float:
        with TemporaryDirectory() as folder:
            return runners[runtime].run(folder, HASHCAT_PROGRAM.write(Path(folder)))["compile_ms"]

    table.measure(BUILD_LABEL, build_ms, rounds)
    return table


def compare_clients(kernel_runners: list[Program], drop_in: Path, only: re.Pattern[str], rounds: int) -> list[Table]:
    require_packages()
    programs = {runner.runtime: replace(runner, settings=runner.settings | client_settings(runner.runtime, drop_in))
                for runner in kernel_runners}
    tables = [compare_clpeak(programs, rounds)] if only.search("clpeak") else []
    if any(map(only.search, [*CALLS, *HASHCAT_MODES])):
        tables.append(compare_applications(programs, only, rounds))
    if only.search(BUILD_LABEL):
        tables.append(compare_builds(kernel_runners, rounds))
    return tables
