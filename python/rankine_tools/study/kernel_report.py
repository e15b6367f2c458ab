"""The report's tables and plots of kernels."""

import itertools
from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes

from rankine_tools.figures import label, literal
from rankine_tools.study.charts import MARKERS, choose_scale
from rankine_tools.study.kernels import LEAST_SHARE, Kernel, ceiling, kernels_of
from rankine_tools.study.markup import chart_section, folded, percent, table
from rankine_tools.study.results import Result
from rankine_tools.study.series import cells, labels_of, grouped, workers

MOST_POINTS = 16  # More do not fit across a page. kernels.csv has them all.
Profiles = dict[str, dict[str, Kernel]]  # The kernels of each point, by its label.


def ranked(profiles: Profiles) -> dict[str, float]:
    """Returns each kernel's greatest share of a loop, with the greatest first."""
    shares: dict[str, float] = {}
    for kernel in sorted((kernel for own in profiles.values() for kernel in own.values()),
                         key=lambda kernel: -kernel.share_of_loop):
        shares.setdefault(kernel.name, kernel.share_of_loop)
    return shares


def draw_times(axes: Axes, profiles: Profiles) -> None:
    names = [name for name, share in ranked(profiles).items() if share >= LEAST_SHARE]
    for (point, kernels), marker in zip(profiles.items(), itertools.cycle(MARKERS)):
        axes.plot([kernels[name].nanoseconds_per_zone_cycle if name in kernels else np.nan
                   for name in names], range(len(names)), marker, fillstyle="none",
                  markeredgewidth=1.5, label=literal(point))
    axes.set_yticks(range(len(names)), map(literal, names))
    axes.set_ylim(len(names) - 0.4, -0.6)
    choose_scale(axes, "x")
    if axes.get_xscale() == "linear":
        axes.set_xlim(0, 1.05 * axes.get_xlim()[1])
    label(axes, "nanoseconds for each zone-cycle", "")
    axes.figure.set_figheight(1.4 + 0.26 * len(names))


def size_of(result: Result) -> tuple[int, int]:
    return workers(result), cells(result)


def roofline_points(results: list[Result]) -> dict[str, tuple[float, float]]:
    """Takes each kernel from the first of the largest runs that has it."""
    largest = max(map(size_of, results))
    return {name: (kernel.flops / kernel.bytes, kernel.flops_per_second / 1e9)
            for result in reversed(results) if size_of(result) == largest
            for name, kernel in kernels_of(result).items()
            if kernel.bytes and kernel.flops_per_second}


def draw_roofline(axes: Axes, results: list[Result], numbers: dict[str, int]) -> None:
    """Each kernel is drawn as its number, since there are more kernels than markers."""
    machines = grouped(results, lambda result: (
        result.machine, result.source, result.runs[0]["backend"],
        result.precision, result.settings.get("program"))).values()
    largest = [max(own, key=size_of) for own in machines]
    points = list(map(roofline_points, machines))
    # The ceilings reach from below a copy's intensity to beyond any device's ridge.
    reach = [0.03, 100, *(at[0] for own in points for at in own.values())]
    intensity = np.geomspace(min(reach), max(reach), 200)
    for colour, (name, result, own) in enumerate(zip(labels_of(largest), largest, points)):
        triad = ceiling(result, "triad_bytes_per_second") / 1e9
        peak = ceiling(result, "peak_flops_per_second") / 1e9
        axes.loglog(intensity, np.minimum(triad * intensity, peak), color=f"C{colour}",
                    label=literal(f"{name}: {triad:.0f} GB/s, {peak:.0f} GFLOP/s"))
        for kernel, at in own.items():
            axes.plot(*at, "o", color=f"C{colour}", markersize=4)
            axes.annotate(str(numbers[kernel]), at, xytext=(3, 2), textcoords="offset points",
                          size=8, color=f"C{colour}")
    label(axes, "arithmetic intensity, FLOP per byte", "GFLOP per second")


def draw_cycles(axes: Axes, points: dict[str, Result]) -> None:
    for name, result in points.items():
        # A burst of noise in one run is not in the median over the runs.
        runs = [run["cycle_seconds"] for run in result.profiles if run.get("cycle_seconds")]
        if runs:
            times = [1e3 * np.median(seconds) for seconds in zip(*runs)]
            axes.plot(range(1, len(times) + 1), times, linewidth=1, label=literal(name))
    choose_scale(axes, "y")
    label(axes, "cycle", "milliseconds")
    axes.figure.set_figheight(3)


def time_table(profiles: Profiles, numbers: dict[str, int]) -> str:
    def row(name: str) -> Iterable[str]:
        times = [own[name].nanoseconds_per_zone_cycle if name in own else 0
                 for own in profiles.values()]
        least = min(filter(None, times), default=0)
        for time in times:
            yield f"{time:.3g}" + f"\u00a0({time / least:.2f}×)" * (len(times) > 1) if time else ""

    return table(("", "kernel", *profiles),
                 ([number, name, *row(name)] for name, number in numbers.items()))


def rate_table(kernels: Iterable[Kernel]) -> str:
    return table(("kernel", "calls", "messages", "seconds", "of loop", "GB/s", "of triad",
                  "GFLOP/s"),
                 ([k.name, k.calls, k.messages or None, k.seconds, percent(k.share_of_loop),
                   k.bytes_per_second and f"{k.bytes_per_second / 1e9:.1f}",
                   percent(k.share_of_triad),
                   k.flops_per_second and f"{k.flops_per_second / 1e9:.1f}"] for k in kernels))


def kernel_sections(results: list[Result]) -> Iterable[str]:
    """Each case has its own, since the same kernel does other work in another case."""
    profiled = [result for result in results if result.profiles and result.profiles[0]["kernels"]]
    for case, own in grouped(profiled, lambda result: result.case).items():
        of_case = f" of {case}" * bool(case)
        points = dict(zip(labels_of(own), own[:MOST_POINTS]))
        profiles = {name: kernels_of(result) for name, result in points.items()}
        everywhere = ranked({str(n): kernels_of(result) for n, result in enumerate(own)})
        numbers = {name: number for number, name in enumerate(everywhere, 1)}
        yield chart_section(f"Kernels{of_case}", f"The stages with {LEAST_SHARE:.0%} of a loop or "
                            "more. Times are medians over the profiled runs.",
                            lambda axes: draw_times(axes, profiles))
        yield ("<p>Nanoseconds for each zone-cycle, with the ratio to the least in the row. "
               + f"These are {len(points)} of {len(own)} points; kernels.csv has them all."
               * (len(points) < len(own)) + "</p>")
        main = {name: numbers[name] for name in numbers if everywhere[name] >= LEAST_SHARE}
        yield time_table(profiles, main)
        if small := {name: numbers[name] for name in numbers if name not in main}:
            yield folded("The smaller stages", time_table(profiles, small))
        for name, kernels in profiles.items():
            yield folded(f"Calls and rates on {name}", rate_table(kernels.values()))
        yield chart_section(f"Roofline{of_case}", "Each machine's largest runs, under its measured "
                            "ceilings. The numbers are those of the table of kernels.",
                            lambda axes: draw_roofline(axes, own, numbers))
        yield chart_section(f"Cycles{of_case}", "The time of each cycle in the profiled runs.",
                            lambda axes: draw_cycles(axes, points))
