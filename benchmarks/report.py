"""Prints rows of figures, and keeps their ratios for the summary."""
import json
import statistics
import sys

from runtimes import PEERS, Figures

Samples = dict[str, list[Figures]]  # each runtime's figures, round by round


def best(samples: Samples, figure: str) -> Figures:
    return {runtime: min(run[figure] for run in runs) for runtime, runs in samples.items()}


def print_row(label: str, times: Figures) -> float:
    """Returns the faster peer's time over ours."""
    ratio = min(times[peer] for peer in PEERS if peer in times) / times["ours"]
    cells = "".join(f"{name:>7} {times[name]:10.4f}" if name in times else f"{name:>7} {'left out':>10}"
                    for name in [*PEERS, "ours"])
    print(f"{label:40}{cells}   {ratio:6.2f}x", flush=True)
    return ratio


def print_summary(summary: Figures) -> None:
    print(json.dumps({key: round(value, 2) for key, value in summary.items()}), flush=True)


class Table:
    """Rows that are summed up together. A row that fails is reported, and the others are still measured."""

    def __init__(self, title: str) -> None:
        print(f"\n{title}", flush=True)
        self.ratios: dict[str, float] = {}
        self.failures = 0

    def add(self, label: str, times: Figures) -> None:
        self.ratios[label] = print_row(label, times)

    def fail(self, label: str, reason: Exception) -> None:
        print(f"{label}: {reason}", file=sys.stderr, flush=True)
        self.failures += 1

    def summary(self, suffix: str = "", prefix: str = "") -> Figures:
        """The geometric mean and the least of the ratios whose labels end with the suffix."""
        ratios = [ratio for label, ratio in self.ratios.items() if label.endswith(suffix)]
        return {f"{prefix}geomean": statistics.geometric_mean(ratios), f"{prefix}worst": min(ratios)} if ratios else {}
