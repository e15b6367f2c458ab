"""The tables that open a report: the figures, and their ratios between machines."""

from collections.abc import Iterable, Sequence
from html import escape

from rankine_tools.study.markup import table
from rankine_tools.study.results import Result, text_of
from rankine_tools.study.series import cells, energy, grouped, speed


def with_ratios(values: Sequence[float | None], results: Sequence[Result]) -> list[str]:
    """Adds to each value its ratio to the least, and both precisions if they differ."""
    least, base = min(((value, result.precision) for value, result in zip(values, results)
                       if value), default=(1, ""))
    return [f"{value:.3g} ({value / least:.2f}×"
            + f", {result.precision} against {base}" * (result.precision != base) + ")"
            if value else "none" for value, result in zip(values, results)]


def efficiency(result: Result) -> float | None:
    return energy(result).get("zone_cycles_per_joule")


def benchmark_figures(results: list[Result]) -> Iterable[str]:
    """Figures of different versions of the benchmark are not compared."""
    recorded = [result for result in results if result.benchmark]
    for version, own in grouped(recorded, lambda result: result.study).items():
        records = grouped(own, lambda result: result.source)
        firsts = [cases[0] for cases in records.values()]
        cases = {case: [next((r for r in record if r.case == case and r.correct), None)
                        for record in records.values()]
                 for case in dict.fromkeys(result.case for result in own)}
        columns = {"figure of merit": [first.benchmark["figure_of_merit"] for first in firsts],
                   **{case: [speed(r) if r else None for r in column]
                      for case, column in cases.items()}}
        yield f"<h2>Figures of {escape(version)}</h2>"
        yield "<p>Zone-cycles per second, with the ratio to the least in the column.</p>"
        yield table(("record", *columns, "device", "ranks", "threads", "cells per rank",
                     "precision", "overrides"),
                    ([source, *figures, first.machine, first.ranks, first.threads,
                      first.settings["mesh.cells_per_rank"], first.precision,
                      text_of(first.settings.get("overrides", ""))]
                     for source, first, *figures in zip(
                         records, firsts, *(with_ratios(c, firsts) for c in columns.values()))))
        if any(map(efficiency, own)):
            yield "<p>Zone-cycles per joule. Meters differ in what they cover.</p>"
            meters = [", ".join(sorted({energy(r)["energy_source"] for r in record if energy(r)}))
                      for record in records.values()]
            yield table(("record", *cases, "meter"), zip(
                records, *(with_ratios([efficiency(r) if r else None for r in column], firsts)
                           for column in cases.values()), meters))


def fastest_points(results: list[Result]) -> Iterable[str]:
    timed = [result for result in results if result.correct and not result.benchmark]
    rows = []
    for (study, case), own in grouped(timed, lambda result: (result.study, result.case)).items():
        fastest = [max(machine, key=speed) for machine in
                   grouped(own, lambda result: (result.machine, result.precision)).values()]
        rows += [[study, case, result.machine, ratio, per_joule if energy(result) else "",
                  energy(result).get("energy_source"), result.precision, cells(result),
                  result.ranks, result.runs[0]["threads"],
                  text_of({k: v for k, v in result.settings.items() if k != "case"})[1:-1]]
                 for result, ratio, per_joule in zip(
                     fastest, with_ratios(list(map(speed, fastest)), fastest),
                     with_ratios(list(map(efficiency, fastest)), fastest))]
    if rows:
        yield "<h2>Fastest points</h2>"
        yield "<p>Each machine's fastest point, with the ratio to the least of the machines.</p>"
        yield table(("study", "case", "machine", "zone-cycles/s", "zone-cycles/J", "meter",
                     "precision", "cells", "ranks", "threads", "settings"), rows)
