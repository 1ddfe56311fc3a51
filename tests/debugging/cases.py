"""The kernels in kernels/, and running them through benchmarks/run_once.c.

Each file holds many workloads, in the format of benchmarks/README.md. One starts at `// case: NAME`. It has 64
work-items in groups of 16 unless it gives a range, and one buffer of 64 ints unless it gives arguments. `// fault: TEXT`
says that the next line is reported, in words that contain the text.
"""
import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

KERNELS = Path(__file__).parent / "kernels"
USUAL_RANGE = "// global: 64\n// local: 16\n"
USUAL_ARGUMENT = "// arg: inout i32 64 0 100\n"


@dataclass(frozen=True)
class Case:
    name: str
    source: str

    @property
    def faults(self) -> dict[int, str]:
        """By line."""
        lines = enumerate(self.source.splitlines(), start=1)
        return {number + 1: line.split("// fault: ")[1] for number, line in lines if "// fault: " in line}


@dataclass(frozen=True)
class Outcome:
    status: int
    launch_ms: float
    build_ms: float
    log: str
    errors: str


def read_cases(*names: str) -> list[Case]:
    cases = []
    for name in names:
        for text in (KERNELS / f"{name}.cl").read_text().split("// case: ")[1:]:
            title, source = text.split("\n", 1)
            source += "" if "// global:" in source else USUAL_RANGE
            cases.append(Case(title, source + ("" if "// arg:" in source else USUAL_ARGUMENT)))
    return cases


def run_cases(command: list[str], cases: list[Case], folder: Path, **settings: str) -> list[Outcome]:
    """The settings are those of portablecl, less their prefix. No other is inherited."""
    paths = [folder / f"{case.name}.cl" for case in cases]
    for case, path in zip(cases, paths):
        path.write_text(case.source)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PORTABLECL_")}
    environment |= {f"PORTABLECL_{name}": value for name, value in settings.items()}
    done = subprocess.run([*command, *paths], env=environment, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RuntimeError(f"{command} ended with {done.returncode}:\n{done.stderr[-4000:]}")
    printed = re.findall(r'(.*?)^(\{"status".*?)\n', done.stdout, re.MULTILINE | re.DOTALL)
    errors = re.split(r"^== .*\n", done.stderr, flags=re.MULTILINE)[1:]
    return [Outcome(**json.loads(figures), log=log, errors=text)
            for (log, figures), text, _ in zip(printed, errors, cases, strict=True)]
