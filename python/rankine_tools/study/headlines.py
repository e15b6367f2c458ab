"""The tables that open a report: the figures, and their ratios between machines."""

import json
from collections.abc import Iterable
from html import escape
from typing import Any

from rankine_tools.study.markup import folded, table, verbatim
from rankine_tools.study.results import Result, text_of
from rankine_tools.study.series import cells, speed


def with_ratio(value: float | None, least: float) -> str:
    return f"{value:.3g} ({value / least:.2f}×)" if value else "none"


def benchmark_figures(results: list[Result]) -> Iterable[str]:
    """Figures of different versions of the benchmark are not compared."""
    for version in dict.fromkeys(result.study for result in results if result.benchmark):
        records: dict[str, list[Result]] = {}
        for result in results:
            if result.study == version:
                records.setdefault(result.benchmark["source"], []).append(result)
        figures = [{"figure of merit": cases[0].benchmark["figure_of_merit"],
                    **{case.deck_name: speed(case) if case.correct else None for case in cases}}
                   for cases in records.values()]
        least = {name: min((own[name] for own in figures if own.get(name)), default=1)
                 for name in figures[0]}
        rows: list[list[Any]] = [
            [source, *(with_ratio(own.get(name), least[name]) for name in least), first.machine,
             first.ranks, first.threads, first.settings["mesh.cells_per_rank"],
             first.settings["precision"], text_of(first.settings.get("overrides", ""))]
            for (source, (first, *_)), own in zip(records.items(), figures)]
        yield f"<h2>Figures of {escape(version)}</h2>"
        yield "<p>Zone-cycles per second, with the ratio to the least in the column.</p>"
        yield table(("record", *least, "device", "ranks", "threads", "cells per rank",
                     "precision", "overrides"), rows)
        for source, (first, *_) in records.items():
            yield folded(f"How {source} was run",
                         verbatim(json.dumps(first.benchmark["platform"], indent=2)))


def fastest_points(results: list[Result]) -> Iterable[str]:
    timed = [result for result in results if result.correct and not result.benchmark]
    fastest = {(result.study, result.machine): result for result in sorted(timed, key=speed)}
    rows = [[study, machine,
             with_ratio(speed(result), min(speed(r) for r in fastest.values() if r.study == study)),
             cells(result), result.ranks, result.runs[0]["threads"]]
            for (study, machine), result in sorted(fastest.items())]
    if rows:
        yield "<h2>Fastest points</h2>"
        yield "<p>Zone-cycles per second, with the ratio to the study's slowest machine.</p>"
        yield table(("study", "machine", "speed", "cells", "ranks", "threads"), rows)
