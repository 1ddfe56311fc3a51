"""Decides whether two runtimes' outputs, as run_kernel samples them, agree."""
import math
import statistics
import struct
from pathlib import Path

ELEMENT = {"f16": "e", "f32": "f", "f64": "d", "i8": "b", "u8": "B", "i16": "h", "u16": "H", "i32": "i", "u32": "I",
           "i64": "q", "u64": "Q"}
TOLERANCE = {"f16": 1e-2, "f32": 1e-3, "f64": 1e-3}


def mismatch_share(got_path: Path, want_path: Path, tolerance: float | None) -> float:
    """Share of elements that differ: by over the tolerance of the value or its typical size, and bytes by over 1."""
    kind = want_path.suffix[1:]
    got_bytes, want_bytes = got_path.read_bytes(), want_path.read_bytes()
    if got_bytes == want_bytes:
        return 0
    layout = f"{len(want_bytes) // struct.calcsize(ELEMENT[kind])}{ELEMENT[kind]}"
    got, want = struct.unpack(layout, got_bytes), struct.unpack(layout, want_bytes)
    relative = TOLERANCE.get(kind, 0.0) if tolerance is None else tolerance
    floor = max(relative * statistics.fmean(filter(math.isfinite, map(abs, want))), kind == "u8")
    return sum(not (g == w or abs(g - w) <= floor or abs(g - w) <= relative * abs(w) < math.inf)
               for g, w in zip(got, want)) / len(want)


def agrees(dumps: Path, runtime: str, reference: str, outliers: float | None, tolerance: float | None) -> bool:
    return all(mismatch_share(dumps / want.name.replace(reference, runtime), want, tolerance) <= (outliers or 0)
               for want in dumps.glob(f"{reference}.*"))
