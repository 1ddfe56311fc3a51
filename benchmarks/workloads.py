"""Turns a workload file into the workloads that run_kernel takes: one for each size that it names."""
import re
import sys
from dataclasses import dataclass
from pathlib import Path

SIZES = ("small", "large")
LAUNCH_LINE = re.compile(r"^// (global|local|arg):.*", re.MULTILINE)
FORMULA = re.compile(r"(?<= )[A-Z0-9_(][A-Z0-9_()+*/-]*(?= |$)")
NAME = re.compile(r"[A-Z][A-Z0-9_]*")
SIZED_TIMING = "// timing: 300 80\n"


@dataclass(frozen=True)
class Workload:
    name: str
    source: str
    size: str = ""

    @property
    def label(self) -> str:
        return f"{self.name}.{self.size}" if self.size else self.name

    def setting(self, key: str) -> str | None:
        found = re.search(rf"^// {key}:(.*)", self.source, re.MULTILINE)
        return found[1] if found else None

    def number(self, key: str) -> float | None:
        text = self.setting(key)
        return float(text) if text else None

    def write(self, folder: Path) -> Path:
        path = folder / f"{self.label}.cl"
        path.write_text(self.source)
        return path


def with_values(source: str, values: dict[str, str]) -> str:
    """Works out the formulas in the launch lines. Other words in capitals, such as image formats, stay."""
    def evaluate(formula: re.Match[str]) -> str:
        names = NAME.findall(formula[0])
        if not names or any(name not in values for name in names):
            return formula[0]
        arithmetic = NAME.sub(lambda name: str(int(values[name[0]])), formula[0])
        try:
            return str(eval(arithmetic.replace("/", "//")))  # only digits, brackets and operators are left
        except (SyntaxError, TypeError, ZeroDivisionError):
            sys.exit(f"cannot work out {formula[0]} in: {formula.string}")

    return LAUNCH_LINE.sub(lambda line: FORMULA.sub(evaluate, line[0]), source)


def read_workloads(path: Path) -> list[Workload]:
    whole = Workload(path.stem, path.read_text(encoding="utf-8-sig"))
    source = re.sub(rf"^// ({'|'.join(SIZES)}):.*\n", "", whole.source, flags=re.MULTILINE) + "\n" + SIZED_TIMING
    sized = [Workload(whole.name, with_values(source, dict(re.findall(r"(\w+)=(\d+)", values))), size)
             for size in SIZES if (values := whole.setting(size))]
    return sized or [whole]
