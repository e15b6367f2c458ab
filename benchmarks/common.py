"""Helpers that the benchmark scripts share."""

import argparse
import os
import subprocess
import time
from collections.abc import Callable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SEDOV = ROOT / "inputs" / "sedov.yaml"


def parser_of(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--rankine", type=Path, metavar="PATH",
                        default=ROOT / "build/release/bin/rankine")
    return parser


def run_parts(parser: argparse.ArgumentParser, wanted: list[str],
              parts: Mapping[str, Callable[[], None]]) -> None:
    """Runs the parts of a benchmark that are wanted, or all of them if none is named."""
    if set(wanted) - set(parts):
        parser.error(f"with these options, the parts are: {', '.join(parts)}")
    for part in wanted or parts:
        parts[part]()


def cube(side: int, cycles: int | None) -> dict[str, object]:
    """Returns overrides for the Sedov deck. Verification stays on only if `cycles` is None."""
    settings = {"mesh.box.cells": [side] * 3, "output.dumps": 0}
    return {**settings, "time.max_cycles": cycles, "verify": None} if cycles else settings


def seconds_of(command: list[object], folder: Path, threads: int | None = None) -> float:
    """The time of a whole process, from its start to its exit."""
    environment = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"}
    if threads is not None:
        environment["OMP_NUM_THREADS"] = str(threads)
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), cwd=folder, env=environment, check=True,
                   stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


class LimitTable:
    """Prints a Markdown table of results and their limits, one row as each result arrives."""

    def __init__(self) -> None:
        self.exit_code = 0
        print("| Measure | From | Result | Limit | |\n|---|---|---|---|---|", flush=True)

    def ratio(self, name: str, above: float, below: float, *, least: float | None = None,
              most: float | None = None) -> None:
        result = above / below
        met = (least is None or result >= least) and (most is None or result <= most)
        self.exit_code = self.exit_code if met else 4
        limit = ", ".join(f"{sign} {bound:g}" for sign, bound in (("≥", least), ("≤", most))
                          if bound)
        print(f"| {name} | {above:.3g} / {below:.3g} | {result:.3g} | {limit} | "
              f"{'met' if met else 'MISSED'} |", flush=True)
