"""What the runs recorded of their machine, build and environment, as flat text."""

import json
import shlex
from collections.abc import Iterable
from typing import Any

from rankine_tools.launch import Summary
from rankine_tools.study.results import Result, text_of

Record = dict[str, str]
# These differ between any two runs, so a record has the first run's, and a comparison skips them.
OF_ONE_RUN = ("date", "command", "launcher")
ABSENT = "absent"
MOST_VALUES = 6  # A sweep may give a key hundreds of values, which no cell of a table can show.


def flatten(values: dict[str, Any], prefix: str = "") -> Iterable[tuple[str, str]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        elif key in ("command", "launcher"):
            yield key, shlex.join(value)
        elif value is not None:
            yield prefix + key, json.dumps(value) if isinstance(value, bool) else text_of(value)


def record_of_run(result: Result, run: Summary) -> Record:
    return dict(flatten({
        "machine": result.machine, "backend": run.get("backend"), "precision": run.get("precision"),
        **run.get("platform", {}), "execution": run.get("execution"),
        "deck_digest": None if result.benchmark else result.deck,
        "energy_source": (run.get("energy_used") or {}).get("source")}))


def record_of(results: list[Result]) -> Record:
    """Gives each key all the values that it had in these results."""
    runs = [record_of_run(result, run) for result in results for run in result.runs]
    runs = runs or [record_of_run(result, result.benchmark) for result in results]

    def values(key: str) -> str:
        texts = sorted({run.get(key, ABSENT) for run in (runs[:1] if key in OF_ONE_RUN else runs)})
        return "; ".join(texts[:MOST_VALUES] + ["…"] * (len(texts) > MOST_VALUES))

    return {key: values(key) for key in dict.fromkeys(key for run in runs for key in run)}


def differences(old: Record, new: Record) -> list[tuple[str, str, str]]:
    """Returns each key that differs, with its two values. Of a value with many lines, only those
    that the other lacks are kept."""
    def own_lines(text: str, other: str) -> str:
        return "\n".join(line for line in text.splitlines() if line not in other.splitlines())

    pairs = {key: (old.get(key, ABSENT), new.get(key, ABSENT)) for key in old | new}
    return [(key, own_lines(a, b), own_lines(b, a))
            for key, (a, b) in pairs.items() if a != b and key not in OF_ONE_RUN]
