"""The report's plots. Each draws nothing if the results do not vary in the way that it shows."""

import itertools
import math
import textwrap
from collections.abc import Callable

from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter

from rankine_tools.figures import label, literal
from rankine_tools.study.results import Result
from rankine_tools.study.series import (Series, Traits, cells, group, labels_of, grouped, speed,
                                        speeds, traits, workers)

Measure = Callable[[Result], float]
MARKERS = "os^DvPX*<>"


def choose_scale(axes: Axes, name: str) -> None:
    """A logarithmic axis that spans less than a decade would have one tick, or none."""
    axis = getattr(axes, f"{name}axis")
    low, high = axis.get_data_interval()
    if 0 < low < high / 8:
        axes.set(**{f"{name}scale": "log"})
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
        axis.set_minor_formatter(NullFormatter())
    axis.set_major_formatter(EngFormatter() if high >= 1e4 else "{x:g}")


def draw_lines(axes: Axes, series: Series, x: Measure,
               y: Callable[[Result, Result], float]) -> None:
    """Draws a line for each series. `y` is called with a result and the first on its line."""
    for (name, line), marker in zip(series.items(), itertools.cycle(MARKERS)):
        axes.plot([x(result) for result in line], [y(result, line[0]) for result in line],
                  marker=marker, label=literal(name))
    choose_scale(axes, "x")


def throughput(axes: Axes, results: list[Result]) -> None:
    """Throughput against size. Small meshes fit in a CPU's caches, and cannot fill a GPU."""
    draw_lines(axes, group(results, lambda result: traits(result, ["size"]), cells), cells,
               lambda result, _: speed(result))
    choose_scale(axes, "y")
    label(axes, "cells", "zone-cycles per second")


def draw_scaling(axes: Axes, results: list[Result], fixed: Callable[[Result], Traits]) -> None:
    """For each value of `fixed`, draws parallel efficiency against ranks and against threads."""
    series: Series = {}
    for added in ("ranks", "threads"):
        lines = group(results, lambda r: traits(r, ["size", added]) | fixed(r), workers)
        series |= {f"{name}; more {added}": line for name, line in lines.items()}
    draw_lines(axes, series, workers, lambda result, first:
               100 * speed(result) / workers(result) / (speed(first) / workers(first)))
    counts = sorted({workers(result) for line in series.values() for result in line})
    axes.set_xticks(counts, labels=map(str, counts))
    axes.minorticks_off()
    axes.set_ylim(0, max(110, axes.get_ylim()[1]))
    label(axes, "cores or GPUs (ranks × threads)", "parallel efficiency, %")


def strong_scaling(axes: Axes, results: list[Result]) -> None:
    """Strong scaling. One mesh on more and more cores; 100% is the speed of a line's first core."""
    draw_scaling(axes, results, lambda result: {"cells": cells(result)})


def weak_scaling(axes: Axes, results: list[Result]) -> None:
    """Weak scaling. The mesh grows with the cores; 100% is the speed of a line's first core."""
    shares = [cells(result) / workers(result) for result in results]
    draw_scaling(axes, results, lambda result: {"cells each": next(
        round(share) for share in shares
        if math.isclose(share, cells(result) / workers(result), rel_tol=0.1))})


def variants(axes: Axes, results: list[Result]) -> None:
    """Variants. The same mesh on the same cores, with other settings: the median, the range, and
    the ratio to the dark bar above."""
    def setup(result: Result) -> tuple[str, str, int, int, int]:
        return result.machine, result.study, cells(result), result.ranks, workers(result)

    shown = [result for own in grouped(results, setup).values() if len(own) > 1 for result in own]
    alike = grouped(shown, lambda result: (setup(result), result.case))
    shown = list(itertools.chain(*alike.values()))
    for row, result in enumerate(shown):
        first, *others = alike[setup(result), result.case]
        bar = axes.barh(row, speed(result), color="C0" if result is first else "C9", xerr=[
            [max(speed(result) - min(speeds(result)), 0)],
            [max(max(speeds(result)) - speed(result), 0)]])
        ratio = f" ({speed(result) / speed(first):.2f}×)" if others and speed(first) else ""
        axes.bar_label(bar, [EngFormatter(places=1)(speed(result)) + ratio], padding=4)
    names = [textwrap.fill(literal(name), 48) for name in labels_of(shown)]
    axes.figure.set_figheight(1.2 + 0.35 * len(shown))
    axes.set_yticks(range(len(shown)), names, fontsize=8)
    axes.invert_yaxis()
    if shown and max(map(speed, shown)) > 20 * min(map(speed, shown)):
        axes.set_xscale("log")
    axes.margins(x=0.3)
    axes.xaxis.set_major_formatter(EngFormatter())
    axes.set_xlabel("zone-cycles per second")


def error_against_time(axes: Axes, results: list[Result]) -> None:
    """Error against time to solution. Each step along a line is a finer mesh."""
    def error_name(result: Result) -> str:
        """Returns the first L1 norm that the deck sets a limit on, or else density_l1."""
        named = [name for name in result.runs[0]["limits"] if name.endswith("_l1")]
        return str(named[0]) if named else "density_l1"

    def error(result: Result) -> float:
        return float(result.runs[0]["errors"][error_name(result)])

    finished = [r for r in results if r.runs[0]["status"] == "finished" and "errors" in r.runs[0]]
    series = group(finished, lambda r: traits(r, ["size"]) | {"error": error_name(r)}, cells)
    draw_lines(axes, series, lambda result: result.median("loop_seconds"),
               lambda result, _: error(result))
    for result in itertools.chain(*series.values()):
        axes.annotate(f"{cells(result):,} cells", xytext=(5, 5), textcoords="offset points", size=8,
                      xy=(result.median("loop_seconds"), error(result)))
    choose_scale(axes, "y")
    axes.margins(0.15)
    names = ", ".join(sorted(set(map(error_name, finished))))
    label(axes, "seconds in the loop", f"relative error ({names})")


CHARTS = (throughput, strong_scaling, weak_scaling, variants, error_against_time)
