"""Prints rows of figures, and keeps their ratios for the summary."""
import json
import statistics
import sys
from collections.abc import Callable

from runtimes import PEERS, RUNTIMES, Figures, RunFailed, take_turns

Samples = dict[str, list[Figures]]  # each runtime's figures, round by round


def best(samples: Samples, figure: str) -> Figures:
    return {runtime: min(run[figure] for run in runs) for runtime, runs in samples.items()}


def print_row(label: str, times: Figures, is_rate: bool = False) -> float:
    """Returns how many times faster than the faster peer we are."""
    peers, ours = [times[peer] for peer in PEERS if peer in times], times["ours"]
    ratio = ours / max(peers) if is_rate else min(peers) / ours
    cells = "".join(f"{name:>7} {times[name]:12.4f}" if name in times else f"{name:>7} {'left out':>12}"
                    for name in RUNTIMES)
    print(f"{label:46}{cells}   {ratio:6.2f}x", flush=True)
    return ratio


def print_summary(summary: Figures) -> None:
    print(json.dumps({key: round(value, 2) for key, value in summary.items()}), flush=True)


class Table:
    """Rows that are summed up together. A row that fails is reported, and the others are still measured."""

    def __init__(self, title: str) -> None:
        print(f"\n{title}", flush=True)
        self.ratios: dict[str, float] = {}
        self.failures = 0

    def add(self, label: str, times: Figures, is_rate: bool = False) -> None:
        self.ratios[label] = print_row(label, times, is_rate)

    def measure(self, label: str, run: Callable[[str], float], rounds: int, is_rate: bool = False) -> None:
        """Adds a row from `run`, which takes a runtime. A peer that fails is left out."""
        figures: dict[str, list[float]] = {runtime: [] for runtime in RUNTIMES}
        try:
            for _ in range(rounds):
                take_turns(figures, run)
        except RunFailed as failure:
            self.fail(label, failure)
        else:
            self.add(label, {name: max(runs) if is_rate else min(runs) for name, runs in figures.items()}, is_rate)

    def fail(self, label: str, reason: Exception) -> None:
        print(f"{label}: {reason}", file=sys.stderr, flush=True)
        self.failures += 1

    def summary(self, suffix: str = "", prefix: str = "") -> Figures:
        """The geometric mean and the least of the ratios whose labels end with the suffix."""
        ratios = [ratio for label, ratio in self.ratios.items() if label.endswith(suffix)]
        return {f"{prefix}geomean": statistics.geometric_mean(ratios), f"{prefix}worst": min(ratios)} if ratios else {}
