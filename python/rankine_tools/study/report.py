"""Writes the report as one self-contained HTML file."""

import base64
import io
from collections.abc import Iterable
from html import escape
from pathlib import Path

from rankine_tools.figures import new_figure
from rankine_tools.own_files import write_own
from rankine_tools.study.charts import CHARTS
from rankine_tools.study.headlines import benchmark_figures, fastest_points
from rankine_tools.study.markup import folded, table, verbatim
from rankine_tools.study.results import VERDICTS, Result, text_of
from rankine_tools.study.table import row_of

STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72em; margin: 2em auto; padding: 0 1em }
pre { font-size: 12px; overflow-x: auto }
img { max-width: 100% }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: .25em .6em; border-bottom: 1px solid #ddd; text-align: left }
"""
COLUMNS = {"ranks": "ranks", "threads": "threads", "cells": "cells", "cycles": "cycles",
           "zone_cycles_per_second": "zone-cycles/s", "loop_seconds": "loop, s",
           "energy_drift": "energy drift", "deck": "deck", "state_hash": "state hash",
           "verdict": "verdict", "remark": "remark"}
PLATFORM = ("device", "architecture", "compiler", "kokkos", "mpi", "hdf5", "commit")


def chart_sections(results: list[Result]) -> Iterable[str]:
    for chart in CHARTS:
        figure = new_figure(9, 4.5)
        axes = figure.subplots()
        chart(axes, results)
        if not axes.has_data():
            continue
        if axes.get_legend_handles_labels()[0]:
            axes.legend(loc="upper left", bbox_to_anchor=(0, -0.16), frameon=False)
            figure.set_figheight(4.5 + 0.22 * len(axes.get_legend().get_texts()))
        image = io.BytesIO()
        figure.savefig(image, format="svg")
        title, caption = str(chart.__doc__).split(". ", 1)
        yield (f'<h3>{title}</h3><p>{escape(caption)}</p><img alt="{title}" '
               f'src="data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}">')


def study_section(name: str, results: list[Result]) -> Iterable[str]:
    """Each study has its own plots, since the speeds of unrelated problems do not compare."""
    yield f"<h2>{escape(name)}</h2>"
    yield from chart_sections([result for result in results if result.correct])
    yield "<h3>Timings</h3><p>The points of the plots. Times are medians over the repeats.</p>"
    yield table(("machine", "settings", *COLUMNS.values()),
                ([result.machine, text_of(result.settings)[1:-1], *map(row_of(result).get, COLUMNS)]
                 for result in results))
    for text, result in {result.deck_text: result for result in results}.items():
        size = f" on {result.ranks} × {result.machine}" * bool(result.benchmark)
        if text:
            yield folded(f"The deck {result.deck_name}{size}", verbatim(text))


def write_report(path: Path, results: list[Result]) -> None:
    studies = {result.study: [r for r in results if r.study == result.study] for result in results}
    title = escape("rankine: " + ", ".join(studies))
    counts = [(verdict, sum(result.verdict == verdict for result in results), meaning)
              for verdict, meaning in VERDICTS.items()]
    platforms = dict.fromkeys(
        (result.machine, run["backend"], run["precision"], *map(run["platform"].get, PLATFORM))
        for result in results for run in result.runs)
    write_own(path, "\n".join([
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8">',
        f"<title>{title}</title><style>{STYLE}</style><h1>{title}</h1>",
        *benchmark_figures(results), *fastest_points(results),
        "<h2>Verdicts</h2>", table(("verdict", "points", "such a point"), counts),
        *(part for name, own in studies.items() for part in study_section(name, own)),
        "<h2>Platforms</h2>", table(("machine", "back end", "precision", *PLATFORM), platforms),
        "</html>\n"]).encode(errors="replace"))
