"""The measures of a result, and the sorting of results into the lines of a plot."""

import statistics
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from rankine_tools.study.results import Result, text_of

Key = TypeVar("Key")
Traits = dict[str, Any]
Series = dict[str, list[Result]]


def cells(result: Result) -> int:
    return int(result.runs[0]["cells"])


def workers(result: Result) -> int:
    """Returns the number of cores or GPUs that the run used."""
    return result.ranks * int(result.runs[0]["threads"])


def speed(result: Result) -> float:
    return result.median("zone_cycles_per_second")


def speeds(result: Result) -> list[float]:
    """Returns the speed in each repeat."""
    if len(result.runs) > 1 or "repeat_seconds" not in result.runs[0]:
        return [run["zone_cycles_per_second"] for run in result.runs]
    zone_cycles = speed(result) * result.median("loop_seconds")
    return [zone_cycles / seconds for seconds in result.runs[0]["repeat_seconds"]]


def energy(result: Result) -> dict[str, Any]:
    """Returns the medians over the runs that had a meter, or nothing if none had."""
    readings = [run["energy_used"] for run in result.runs if run.get("energy_used")]
    if not readings:
        return {}
    return {key: statistics.median(reading[key] for reading in readings)
            for key in ("joules", "zone_cycles_per_joule")
            } | {"energy_source": readings[0]["source"]}


def grouped(results: list[Result], key: Callable[[Result], Key]) -> dict[Key, list[Result]]:
    groups: dict[Key, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def traits(result: Result, without: Collection[str] = ()) -> Traits:
    """Returns the properties that distinguish a result from others, except those in `without`.
    There, "size" stands for all mesh settings and verification limits."""
    found = {"machine": result.machine, "study": result.study, "ranks": result.ranks,
             "threads": result.runs[0]["threads"], "precision": result.precision, **result.settings}
    return {key: value for key, value in found.items()
            if ("size" if key.startswith(("mesh", "cells", "verify.limits")) else key)
            not in without}


def names_of(all_traits: list[Traits]) -> list[str]:
    """Labels each set of traits with its machine and the traits that differ between the sets."""
    def words(key: str, value: Any) -> str:
        if key in ("machine", "record", "study", "case"):
            return text_of(value)
        if key == "precision":
            return f"{value} precision"
        return f"{key.split('.')[-1]} {text_of(value)}"

    return [", ".join(words(key, value) for key, value in own.items()
                      if key == "machine" or any(other.get(key) != value for other in all_traits))
            for own in all_traits]


def labels_of(results: list[Result]) -> list[str]:
    """Labels each result. Only its file tells a benchmark's record from another of that device."""
    devices = {result.source: result.machine for result in results}
    ambiguous = len(set(devices.values())) < len(devices)
    return names_of([traits(result) | ({"record": result.source} if ambiguous else {})
                     for result in results])


def group(results: list[Result], traits_of: Callable[[Result], Traits],
          x: Callable[[Result], float], least: int = 2) -> Series:
    """Groups results with equal traits and sorts each group by x. Groups with fewer than `least`
    distinct values of x are dropped."""
    groups = grouped(sorted(results, key=x), lambda result: text_of(traits_of(result)))
    lines = [line for line in groups.values() if len(set(map(x, line))) >= least]
    return dict(zip(names_of([traits_of(line[0]) for line in lines]), lines))
