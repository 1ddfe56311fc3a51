"""Installs the peers, and builds and runs a benchmark program on each runtime."""
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent
PEERS_DIR = Path(os.environ.get("PEERS_DIR", Path.home() / ".cache/opencl-peers")).resolve()
PEERS = {"intel": "intel-opencl-rt=2026.2.0", "pocl": "pocl-cpu=7.1"}
RUNTIMES = [*PEERS, "ours"]
AVX2_SETTINGS = {
    "intel": {"CL_CONFIG_CPU_TARGET_ARCH": "core-avx2"},
    "pocl": {"POCL_LLVM_CPU_NAME": "haswell", "POCL_KERNELLIB_NAME": "avx2"},
    "ours": {"PORTABLECL_CPU": "x86-64-v3"},
}
TIME_LIMIT_S = 600

Figures = dict[str, float]
Result = TypeVar("Result")


class RunFailed(Exception):
    """A benchmark program crashed, reported an error or ran out of time."""


@dataclass(frozen=True)
class Program:
    """A benchmark program, linked and configured for one runtime."""

    runtime: str
    command: tuple[str | Path, ...]
    settings: dict[str, str]

    def environment(self, cache: str) -> dict[str, str]:
        return dict(os.environ, XDG_CACHE_HOME=cache, XDG_DATA_HOME=cache, PORTABLECL_CACHE_DIR=cache) | self.settings

    def output(self, cache: str, *arguments: str | Path) -> str:
        subject = " ".join(map(str, [Path(self.command[0]).name, *arguments]))
        try:
            done = subprocess.run([*self.command, *arguments], env=self.environment(cache), capture_output=True,
                                  text=True, timeout=TIME_LIMIT_S)
        except subprocess.TimeoutExpired:
            raise RunFailed(f"{self.runtime} took over {TIME_LIMIT_S} s on {subject}") from None
        if done.returncode:
            raise RunFailed(f"{self.runtime} exited with {done.returncode} on {subject}: {done.stderr.strip()[-300:]}")
        return done.stdout

    def run(self, cache: str, *arguments: str | Path) -> Figures:
        figures: Figures = json.loads(self.output(cache, *arguments))
        return figures


class Server:
    """A program that stays running, and answers each request on its stdin with a line of JSON.

    It starts with an empty cache on the first request, and again after one that fails.
    """

    def __init__(self, program: Program) -> None:
        self.program = program
        self.resources = ExitStack()
        self.process: subprocess.Popen[str] | None = None

    def start(self) -> subprocess.Popen[str]:
        cache = self.resources.enter_context(TemporaryDirectory())
        self.errors = self.resources.enter_context(TemporaryFile("w+", errors="replace"))
        return self.resources.enter_context(subprocess.Popen(
            self.program.command, env=self.program.environment(cache), text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.errors))

    def ask(self, *lines: str | Path) -> Figures:
        process = self.process = self.process or self.start()
        assert process.stdin and process.stdout
        print(*lines, sep="\n", file=process.stdin, flush=True)
        answer = process.stdout.readline()
        if not answer:
            status = process.wait()
            self.errors.seek(0)
            message = f"{self.program.runtime} exited with {status}: {self.errors.read().strip()[-300:]}"
            self.close()
            raise RunFailed(message)
        figures: Figures = json.loads(answer)
        return figures

    def close(self) -> None:
        self.resources.close()
        self.process = None


def take_turns(results: dict[str, list[Result]], run: Callable[[str], Result]) -> None:
    """Adds a result for each runtime. A peer that fails is dropped, unless it is the last."""
    for runtime in list(results):
        try:
            results[runtime].append(run(runtime))
        except RunFailed:
            del results[runtime]
            if runtime == "ours" or len(results) == 1:
                raise


@contextmanager
def serving(programs: list[Program]) -> Iterator[dict[str, Server]]:
    with ExitStack() as stack:
        yield {program.runtime: stack.enter_context(closing(Server(program))) for program in programs}


def run_step(*command: str | Path) -> None:
    """Runs a step of the set-up. Its output goes to stderr, which leaves stdout to the figures."""
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}")


def vendors_folder(peer: str) -> Path:
    return PEERS_DIR / peer / "etc/OpenCL/vendors"


def settings_of(runtime: str, avx2: bool) -> dict[str, str]:
    vendors = {"OCL_ICD_VENDORS": str(vendors_folder(runtime))} if runtime in PEERS else {}
    return vendors | (AVX2_SETTINGS[runtime] if avx2 else {})


def install_peers() -> None:
    for name, package in PEERS.items():
        if vendors_folder(name).exists():
            continue
        if not shutil.which("micromamba"):
            sys.exit(f"micromamba is not on PATH. It is needed once, to install {package} from conda-forge.")
        run_step("micromamba", "create", "-qy", "-p", PEERS_DIR / name, "-c", "conda-forge", package)


def build_library() -> Path:
    run_step(ROOT / "bazelw", "build", "//:portablecl")
    return ROOT / "bazel-bin/libportablecl.a"


def require_icd_loader(scratch: Path) -> None:
    probe = subprocess.run(["cc", "-shared", "-o", str(scratch / "probe"), "-lOpenCL"], capture_output=True)
    if probe.returncode:
        sys.exit("The peers need an ICD loader, and cc finds no -lOpenCL. On Debian, install ocl-icd-opencl-dev.")


def build_programs(sources: list[str], linked: list[Path], avx2: bool, scratch: Path) -> list[Program]:
    """Ours links the archive and any objects; the peers share an executable that links the ICD loader."""
    require_icd_loader(scratch)
    peer, ours = (scratch / f"{Path(sources[0]).stem}.{kind}" for kind in ("peer", "ours"))
    compile_command = ["cc", "-O2", "-I.", "-DCL_TARGET_OPENCL_VERSION=300",
                       *(f"benchmarks/{source}" for source in [*sources, "elements.c", "host.c"])]
    run_step(*compile_command, "-o", peer, "-lOpenCL")
    run_step(*compile_command, "-o", ours, *linked, "-lm", "-pthread")
    return [Program(name, (ours if name == "ours" else peer,), settings_of(name, avx2)) for name in RUNTIMES]


def build_drop_in(library: Path, scratch: Path) -> Path:
    """Links the archive as //:drop_in does, so that `--library` serves here too. Returns the folder."""
    folder = scratch / "drop_in"
    folder.mkdir()
    run_step("cc", "-shared", "-o", folder / "libOpenCL.so.1", "-Wl,-soname,libOpenCL.so.1,-z,nodelete,-Bsymbolic",
             "-Wl,--version-script=bazel/drop_in.map,--whole-archive", library, "-Wl,--no-whole-archive",
             "-lm", "-pthread")
    (folder / "libOpenCL.so").symlink_to("libOpenCL.so.1")
    return folder
