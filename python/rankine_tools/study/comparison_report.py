"""Shows a comparison on the console, as a CSV table and as a report."""

import statistics
import textwrap
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes

from rankine_tools.figures import literal
from rankine_tools.study.compare import SMALL, WAITS, Finding, Pair
from rankine_tools.study.markup import bullets, chart_section, folded, percent, table, write_page
from rankine_tools.study.noise import FASTER, IN_NOISE, LEAST_RUNS, LEVEL, SLOWER, TOO_FEW
from rankine_tools.study.records import differences, record_of
from rankine_tools.study.series import energy
from rankine_tools.study.table import write_csv

FILES = ("comparison.csv", "comparison.html")
COLOURS = {SLOWER: "C3", FASTER: "C2"}
HEADING = ("NEW / OLD", "noise", "outcome", "OLD, ns", "NEW, ns", "runs")
MOST_CHARTS = 16  # Each takes a third of a second to draw; the tables have every point.


def precision_of(pair: Pair) -> str:
    return " to ".join(dict.fromkeys(side.precision for side in (pair.old, pair.new)
                                     if side and side.precision))


def energy_ratio(pair: Pair) -> float | None:
    old, new = (energy(side).get("zone_cycles_per_joule") if side else None
                for side in (pair.old, pair.new))
    return old / new if old and new and pair.loop.change else None


def remark_of(pair: Pair) -> str:
    return pair.new.remark if pair.new else ""


def main_kernels(pair: Pair) -> list[Finding]:
    return [finding for finding in pair.kernels if finding.outcome not in (SMALL, WAITS)]


def figures_of(finding: Finding) -> dict[str, Any]:
    row: dict[str, Any] = {"time_ratio": finding.change and finding.change.ratio,
                           "noise": finding.change and finding.change.noise,
                           "outcome": finding.outcome}
    for side, samples in (("old", finding.old), ("new", finding.new)):
        row[f"{side}_nanoseconds_per_zone_cycle"] = statistics.median(samples) if samples else None
    return row | {"old_runs": len(finding.old), "new_runs": len(finding.new)}


def cells_of(finding: Finding) -> list[Any]:
    """Returns the cells under HEADING."""
    ratio, noise, outcome, old, new, *runs = figures_of(finding).values()
    return [f"{ratio:.3f}" if ratio else "", "" if noise is None else f"±{percent(noise)}", outcome,
            old, new, "{} and {}".format(*runs) if any(runs) else ""]


def conclusions(pairs: list[Pair], threshold: float) -> Iterable[str]:
    for pair in pairs:
        for fault in pair.faults:
            yield (f"NEW is {percent(fault.change.ratio - 1)} slower in "
                   f"{fault.kernel or 'the loop'} of {pair.name}." if fault.change
                   else f"NEW has the verdict {fault.outcome} for {pair.name}: {remark_of(pair)}.")
    timed = [pair for pair in pairs if pair.loop.change]
    passed = [finding.change for pair in timed for finding in (pair.loop, *pair.kernels)
              if finding.change and finding.outcome in (LEVEL, FASTER, IN_NOISE)]
    if not any(pair.faults for pair in pairs):
        yield (f"NEW is nowhere slower by more than {100 * threshold:g}% and the noise."
               if passed else "No time could be judged.")
    gaps = {
        f"Points with too few runs to judge, as each side needs {LEAST_RUNS} repeats":
            sum(pair.loop.outcome == TOO_FEW for pair in timed),
        f"Points whose kernels were not judged, as each side needs {LEAST_RUNS} profiled runs":
            sum(not pair.kernels or any(k.outcome == TOO_FEW for k in pair.kernels)
                for pair in timed),
        "Times whose noise could hide a slowdown, and which need more runs or a quieter machine":
            sum(1 + threshold < change.ratio * (1 + (change.noise or 0)) for change in passed),
        "Points that were not compared": len(pairs) - len(timed)}
    yield from (f"{gap}: {count}." for gap, count in gaps.items() if count)


def changed_records(pairs: list[Pair]) -> list[tuple[str, str, str]]:
    return differences(record_of([pair.old for pair in pairs if pair.old]),
                       record_of([pair.new for pair in pairs if pair.new]))


def console_lines(pairs: list[Pair], threshold: float) -> Iterable[str]:
    for key, *values in changed_records(pairs):
        # The report has the whole of a long value.
        yield "{}: {} -> {}".format(key, *(textwrap.shorten(text, 60) for text in values))
    width = max(len(finding.kernel) for pair in pairs for finding in (pair.loop, *pair.kernels))
    line = f"  {{:{max(width, 4)}}}  {{:>9}}  {{:>7}}  {{}}"
    yield line.format("time", *HEADING)
    for pair in pairs:
        yield pair.name + f" ({precision_of(pair)} precision)" * bool(precision_of(pair))
        for finding in (pair.loop, *main_kernels(pair)):
            yield line.format(finding.kernel or "loop", *cells_of(finding))
    yield from conclusions(pairs, threshold)


def draw_ratios(axes: Axes, findings: list[Finding], threshold: float) -> None:
    shown = [(finding, finding.change) for finding in findings if finding.change]
    for row, (finding, change) in enumerate(shown):
        factor = 1 + (change.noise or 0)
        axes.errorbar(change.ratio, row, fmt="o", color=COLOURS.get(finding.outcome, "grey"),
                      xerr=[[change.ratio * (1 - 1 / factor)], [change.ratio * (factor - 1)]])
    axes.axvspan(1 / (1 + threshold), 1 + threshold, color="C0", alpha=0.12, linewidth=0)
    axes.axvline(1, color="black", linewidth=0.6)
    # One very noisy time must not squeeze the others together.
    ratios = [1, *(change.ratio for _, change in shown)]
    margin = 1.1 + threshold
    axes.set(xlim=(min(ratios) / margin, max(ratios) * margin), ylim=(len(shown) - 0.5, -0.5),
             xlabel="time of NEW / time of OLD")
    axes.set_yticks(range(len(shown)), [literal(finding.kernel or "loop") for finding, _ in shown])
    axes.figure.set_figheight(0.9 + 0.24 * len(shown))


def kernel_sections(pairs: list[Pair], threshold: float) -> Iterable[str]:
    profiled = [pair for pair in pairs if pair.kernels]
    for number, pair in enumerate(sorted(profiled, key=lambda pair: not pair.faults)):
        if number == 0:
            yield "<h2>Kernels</h2><p>The bars are the noise, and the band is the threshold.</p>"
        if number < MOST_CHARTS:
            yield chart_section(
                pair.name, f"Precision: {precision_of(pair)}.",
                lambda axes: draw_ratios(axes, [pair.loop, *main_kernels(pair)], threshold))
        yield folded(f"Every stage of {pair.name}", table(
            ("kernel", "of loop", *HEADING),
            ([k.kernel, percent(k.share_of_loop), *cells_of(k)] for k in pair.kernels)))


def write_comparison(folder: Path, sources: list[Path], pairs: list[Pair],
                     threshold: float) -> None:
    write_csv(folder / FILES[0], [
        {"point": pair.name, "kernel": finding.kernel, "precision": precision_of(pair),
         **figures_of(finding), "share_of_loop": finding.share_of_loop,
         "energy_ratio": None if finding.kernel else energy_ratio(pair), "remark": remark_of(pair)}
        for pair in pairs for finding in (pair.loop, *pair.kernels)])
    changed = changed_records(pairs)
    write_page(folder / FILES[1], "a comparison", [
        "<p>OLD is <code>{}</code>, and NEW is <code>{}</code>.</p>".format(
            *(escape(str(source)) for source in sources)),
        bullets(conclusions(pairs, threshold)),
        "<h2>Points</h2><p>A ratio above 1 means that NEW takes more. The ratio of the times is "
        "that of the faster half of the runs. The times are medians, for each zone-cycle.</p>",
        table(("point", "precision", *HEADING, "energy, NEW / OLD", "remark"),
              ([pair.name, precision_of(pair), *cells_of(pair.loop), energy_ratio(pair),
                remark_of(pair)] for pair in pairs)),
        "<h2>What differs between the records</h2>",
        table(("key", "OLD", "NEW"), changed) if changed else "<p>Nothing differs.</p>",
        *kernel_sections(pairs, threshold)])
