"""Writes the report as one self-contained HTML file."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from rankine_tools.study.charts import CHARTS
from rankine_tools.study.headlines import benchmark_figures, fastest_points
from rankine_tools.study.kernel_report import kernel_sections
from rankine_tools.study.markup import bullets, chart_section, folded, table, verbatim, write_page
from rankine_tools.study.records import record_of
from rankine_tools.study.results import VERDICTS, Result, text_of
from rankine_tools.study.series import grouped
from rankine_tools.study.table import row_of

COLUMNS = {"precision": "precision", "ranks": "ranks", "threads": "threads", "cells": "cells",
           "cycles": "cycles", "zone_cycles_per_second": "zone-cycles/s", "loop_seconds": "loop, s",
           "joules": "joules", "zone_cycles_per_joule": "zone-cycles/J",
           "energy_drift": "energy drift", "state_hash": "state hash", "verdict": "verdict"}


def study_section(name: str, results: list[Result]) -> Iterable[str]:
    """Each study has its own plots, since the speeds of unrelated problems do not compare."""
    correct = [result for result in results if result.correct]
    yield f"<h2>{escape(name)}</h2>"
    for chart in CHARTS:
        title, caption = str(chart.__doc__).split(". ", 1)
        yield chart_section(title, caption, lambda axes: chart(axes, correct))
    yield "<h3>Timings</h3><p>The points of the plots. Times are medians over the repeats.</p>"
    yield table(("machine", "record", "settings", *COLUMNS.values()),
                ([result.machine, result.source,
                  "\n".join(f"{key}: {text_of(value)}" for key, value in result.settings.items()
                            if key not in (*COLUMNS, "mesh.cells_per_rank")),
                  *map(row_of(result).get, COLUMNS)] for result in results))
    yield bullets(f"{r.source or r.machine}, ranks {r.ranks}, {text_of(r.settings)}: {r.remark}"
                  for r in results if r.remark)
    yield from kernel_sections(correct)
    # The decks of one case differ only in the points' settings, so the first stands for all.
    decks = grouped([result for result in results if result.deck_text],
                    lambda result: (result.source, result.case or result.deck_text))
    for result, *_ in decks.values():
        size = f" on {result.ranks} × {result.machine}" * bool(result.case)
        yield folded(f"The deck {result.deck_name}{size}", verbatim(result.deck_text))


def record_section(results: list[Result]) -> Iterable[str]:
    """There is a column for each program on each machine, and for each record of the benchmark."""
    def name_of(result: Result) -> str:
        parts = result.machine, result.source, result.settings.get("program")
        return ", ".join(filter(None, parts))

    recorded = [result for result in results if result.runs or result.benchmark]
    groups = grouped(recorded, lambda result: (name_of(result), result.precision))
    names, records = [name for name, _ in groups], list(map(record_of, groups.values()))
    keys = dict.fromkeys(key for record in records for key in record)
    long = [key for key in keys if any("\n" in record.get(key, "") for record in records)]
    yield "<h2>Machines</h2><p>Where a machine's runs differ, semicolons part their values.</p>"
    yield table(("", *names), ([key, *(record.get(key) for record in records)]
                               for key in keys if key not in long))
    for name, record in zip(names, records):
        yield from (folded(f"{key} of {name}", verbatim(record[key]))
                    for key in long if key in record)


def write_report(path: Path, results: list[Result]) -> None:
    studies = grouped(results, lambda result: result.study)
    counts = [(verdict, sum(result.verdict == verdict for result in results), meaning)
              for verdict, meaning in VERDICTS.items()]
    write_page(path, ", ".join(studies), [
        *benchmark_figures(results), *fastest_points(results),
        "<h2>Verdicts</h2>", table(("verdict", "points", "such a point"), counts),
        *(part for name, own in studies.items() for part in study_section(name, own)),
        *record_section(results)])
