"""Decides whether a runtime's outputs, as run_kernel dumps them, agree with Intel's."""
import array
import statistics
from pathlib import Path

ELEMENT = {"f32": "f", "f64": "d", "i32": "i", "u32": "I", "i16": "h", "u16": "H", "u8": "B"}
SAMPLES = 100_003


def mismatch_share(got_path: Path, want_path: Path) -> float:
    """Share of sampled elements that differ: floats by 0.1 % of the value or its typical size, bytes by over 1."""
    kind = want_path.suffix[1:]
    got, want = (array.array(ELEMENT[kind], path.read_bytes()) for path in (got_path, want_path))
    step = len(want) // SAMPLES | 1
    pairs = [*zip(got[::step], want[::step]), *zip(got[-64:], want[-64:])]
    typical = statistics.fmean(abs(w) for _, w in pairs)

    def allowed(value: float) -> float:
        return 1e-3 * max(abs(value), typical) if kind[0] == "f" else int(kind == "u8")

    return sum(not abs(g - w) <= allowed(w) for g, w in pairs) / len(pairs)


def agrees(kernel: Path, runtime: str, dumps: Path) -> bool:
    lines = [line for line in kernel.read_text().splitlines() if line.startswith("// outliers:")]
    allowed = float(lines[0].split()[-1]) if lines else 0
    return all(mismatch_share(dumps / want.name.replace("intel", runtime), want) <= allowed
               for want in dumps.glob("intel.*"))
