"""Writes the results as CSV tables, with a row for each point or for each of its kernels."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rankine_tools.own_files import write_own
from rankine_tools.study.kernels import COLUMNS, kernels_of
from rankine_tools.study.results import Result, text_of
from rankine_tools.study.series import energy, speeds

MEASURES = ("verdict", "backend", "precision", "cells", "cycles", "repeats",
            "zone_cycles_per_second", "slowest", "fastest", "loop_seconds", "setup_seconds",
            "host_bytes", "device_bytes", "energy_drift", "density_l1", "pressure_l1",
            "velocity_l1", "state_hash", "remark", "deck", "joules", "zone_cycles_per_joule",
            "energy_source", "record")


def row_of(result: Result) -> dict[str, Any]:
    """Times are medians over the repeats."""
    row: dict[str, Any] = {key: text_of(value) for key, value in result.settings.items()}
    for key in ("machine", "study", "ranks", "threads", "verdict", "remark"):
        row[key] = getattr(result, key)
    row |= {"deck": result.deck_name, "record": result.source}
    if not result.runs:
        return row
    first = result.runs[0]
    row |= {key: first[key] for key in ("threads", *MEASURES) if key in first}
    row |= {key: result.median(key)
            for key in ("zone_cycles_per_second", "loop_seconds", "setup_seconds") if key in first}
    row |= {f"{kind}_bytes": size for kind, size in first.get("peak_bytes_per_rank", {}).items()}
    row |= first.get("errors", {}) | energy(result)
    repeats = speeds(result)
    return row | {"repeats": len(repeats), "slowest": min(repeats), "fastest": max(repeats)}


def escape_formula(value: Any) -> Any:
    """Prefixes a quote to text that a spreadsheet would otherwise evaluate as a formula."""
    if not isinstance(value, str) or not value.startswith(tuple("=+-@\t\r")):
        return value
    try:
        return float(value)
    except ValueError:
        return "'" + value


def write_csv(path: Path, rows: list[dict[str, Any]], columns: Iterable[str] = ()) -> None:
    """The columns are those of the first row, unless they are given."""
    keys = dict.fromkeys(columns or rows[0])
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(escape_formula, keys))
    writer.writerows([escape_formula(row.get(key)) for key in keys] for row in rows)
    write_own(path, text.getvalue().encode(errors="replace"))


def point_columns(results: list[Result]) -> list[str]:
    return ["machine", "study", "ranks", "threads",
            *(key for result in results for key in result.settings)]


def write_table(path: Path, results: list[Result]) -> None:
    write_csv(path, list(map(row_of, results)), [*point_columns(results), *MEASURES])


def write_kernel_table(path: Path, results: list[Result]) -> None:
    rows = [row_of(result) | kernel.row() for result in results if result.correct
            for kernel in kernels_of(result).values()]
    write_csv(path, rows, [*point_columns(results), "record", "precision", "cells", "cycles",
                           "kernel", *COLUMNS])
