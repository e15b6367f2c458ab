"""Writes the results as a CSV table with one row for each point."""

import csv
import io
from pathlib import Path
from typing import Any

from rankine_tools.own_files import write_own
from rankine_tools.study.results import Result, text_of

MEASURES = ("verdict", "backend", "precision", "cells", "cycles", "repeats",
            "zone_cycles_per_second", "slowest", "fastest", "loop_seconds", "setup_seconds",
            "host_bytes", "device_bytes", "energy_drift", "density_l1", "pressure_l1",
            "velocity_l1", "state_hash", "remark", "deck")


def row_of(result: Result) -> dict[str, Any]:
    """Times are medians over the repeats."""
    row: dict[str, Any] = {key: text_of(value) for key, value in result.settings.items()}
    for key in ("machine", "study", "ranks", "threads", "verdict", "remark"):
        row[key] = getattr(result, key)
    row["deck"] = result.deck_name
    if not result.runs:
        return row
    first = result.runs[0]
    speeds = [run["zone_cycles_per_second"] for run in result.runs]
    row |= {key: first[key] for key in ("threads", *MEASURES) if key in first}
    row |= {key: result.median(key)
            for key in ("zone_cycles_per_second", "loop_seconds", "setup_seconds") if key in first}
    row |= {f"{kind}_bytes": size for kind, size in first.get("peak_bytes_per_rank", {}).items()}
    row |= first.get("errors", {})
    return row | {"repeats": len(speeds), "slowest": min(speeds), "fastest": max(speeds)}


def escape_formula(value: Any) -> Any:
    """Prefixes a quote to text that a spreadsheet would otherwise evaluate as a formula."""
    if not isinstance(value, str) or not value.startswith(tuple("=+-@\t\r")):
        return value
    try:
        return float(value)
    except ValueError:
        return "'" + value


def write_table(path: Path, results: list[Result]) -> None:
    swept = dict.fromkeys(key for result in results for key in result.settings)
    columns = dict.fromkeys(["machine", "study", "ranks", "threads", *swept, *MEASURES])
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(escape_formula, columns))
    writer.writerows([escape_formula(row.get(key)) for key in columns]
                     for row in map(row_of, results))
    write_own(path, text.getvalue().encode(errors="replace"))
