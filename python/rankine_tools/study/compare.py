"""Pairs the points of two studies or benchmark records, and judges each point and kernel."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from rankine_tools.errors import BadInput
from rankine_tools.study.kernels import LEAST_SHARE, kernels_of
from rankine_tools.study.noise import SLOWER, Change, Samples, change_of, typical_error
from rankine_tools.study.results import Result
from rankine_tools.study.series import cells, names_of, speeds

WRONG, FAILED = "wrong", "failed"
ONLY_OLD, ONLY_NEW = "only in OLD", "only in NEW"
SMALL, WAITS = "too small to matter", "a wait, not judged"


@dataclass(frozen=True)
class Finding:
    """The comparison of a point's loop, or of one of its kernels."""

    outcome: str
    kernel: str = ""
    old: Samples = ()  # Nanoseconds for each zone-cycle, in each run.
    new: Samples = ()
    change: Change | None = None
    share_of_loop: float | None = None


@dataclass(frozen=True)
class Pair:
    name: str
    old: Result | None
    new: Result | None
    loop: Finding
    kernels: list[Finding] = field(default_factory=list)

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in (self.loop, *self.kernels)
                if finding.outcome in (SLOWER, WRONG, FAILED)]


def point_of(result: Result, with_study: bool) -> dict[str, object]:
    """Returns what two results must share to be compared. The precision, options and threads of a
    benchmark's record belong to the build or the machine that is being compared."""
    study = {"study": result.study} if with_study else {}
    if result.benchmark:
        return {**study, "case": result.case, "ranks": result.ranks,
                "cells_per_rank": result.settings["mesh.cells_per_rank"]}
    return {**study, **result.settings, "ranks": result.ranks, "threads": result.threads}


def by_point(results: list[Result], side: str, with_study: bool) -> dict[str, Result]:
    points = {json.dumps(point_of(result, with_study), sort_keys=True): result
              for result in results}
    if len(points) < len(results):
        raise BadInput(f"{side} has a point more than once; compare the folders that were merged")
    return points


def refuse_other_versions(old: list[Result], new: list[Result]) -> None:
    before, after = ({result.benchmark_version for result in side} - {""} for side in (old, new))
    if before and after and before != after:
        raise BadInput(f"OLD is of {' and '.join(sorted(before))}, and NEW of "
                       f"{' and '.join(sorted(after))}; their figures do not compare")


def loop_times(result: Result) -> Samples:
    return [1e9 / speed for speed in speeds(result) if speed]


def compare_kernels(old: Result, new: Result, threshold: float) -> Iterable[Finding]:
    if not old.profiles or not new.profiles:
        return
    sides = kernels_of(old), kernels_of(new)
    kernels = sides[0] | sides[1]
    before, after = ({name: [1e9 * seconds / kernel.zone_cycles for seconds in kernel.samples]
                      for name, kernel in side.items() if min(kernel.samples) > 0}
                     for side in sides)
    shares = {name: max(side[name].share_of_loop for side in sides if name in side)
              for name in before | after}
    judged = [name for name in before.keys() & after.keys()
              if kernels[name].is_work and shares[name] >= LEAST_SHARE]
    least_error = typical_error([(before[name], after[name]) for name in judged])
    for name in sorted(shares, key=shares.__getitem__, reverse=True):
        change = None
        if name in before and name in after:
            change = change_of(before[name], after[name], least_error)
            outcome = (change.outcome(threshold) if name in judged
                       else SMALL if kernels[name].is_work else WAITS)
        else:
            outcome = ONLY_OLD if name in before else ONLY_NEW
        yield Finding(outcome, name, before.get(name, ()), after.get(name, ()), change,
                      shares[name])


def obstacle(old: Result | None, new: Result | None) -> str:
    """Returns why the times of a point cannot be compared, or nothing if they can."""
    if new is None:
        return ONLY_OLD
    if not new.correct:
        # A knob that neither build has, for example, is no fault of the new one.
        return "failed in both" if old and old.verdict == new.verdict == FAILED else new.verdict
    if old is None:
        return ONLY_NEW
    if not old.correct:
        return f"{old.verdict} in OLD"
    if (old.deck_name, cells(old)) != (new.deck_name, cells(new)):
        return "of another deck or size"
    return "" if loop_times(old) and loop_times(new) else "no cycle was timed"


def compare(old: list[Result], new: list[Result], threshold: float) -> list[Pair]:
    """`threshold` is a fraction."""
    refuse_other_versions(old, new)
    # Two studies may have any names, unless a folder holds several.
    with_study = any(len({result.study for result in side}) > 1 for side in (old, new))
    before, after = by_point(old, "OLD", with_study), by_point(new, "NEW", with_study)
    either = before | after
    obstacles = {key: obstacle(before.get(key), after.get(key)) for key in either}
    times = {key: (loop_times(before[key]), loop_times(after[key]))
             for key in either if not obstacles[key]}
    if not times and not any(obstacles[key] in (WRONG, FAILED) for key in before.keys() & after):
        raise BadInput("OLD and NEW have no timed point in common; a point needs the same deck or "
                       "case, size, ranks and settings in both")
    least_error = typical_error(list(times.values()))
    names = names_of([point_of(result, with_study) for result in either.values()])
    pairs = []
    for (key, result), name in zip(either.items(), names):
        loop, kernels = Finding(obstacles[key]), []
        if key in times:
            change = change_of(*times[key], least_error)
            loop = Finding(change.outcome(threshold), "", *times[key], change)
            kernels = list(compare_kernels(before[key], after[key], threshold))
        pairs.append(Pair(name or result.deck_name or result.study, before.get(key),
                          after.get(key), loop, kernels))
    return pairs
