"""What the runs recorded of their machine, build and environment, as flat text."""

from collections.abc import Iterable
from typing import Any

from rankine_tools.study.results import Result, text_of

Record = dict[str, str]
# These differ between any two runs, so a record has the first run's, and a comparison skips them.
OF_ONE_RUN = ("date", "command", "launcher")
MOST_VALUES = 6  # A sweep may give a key hundreds of values, which no cell of a table can show.


def flatten(values: dict[str, Any], prefix: str = "") -> Iterable[tuple[str, str]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        elif value is not None:
            yield prefix + key, text_of(value).strip()


def record_of(results: list[Result]) -> Record:
    """Gives each key all the values that it had in these results."""
    found: dict[str, dict[str, None]] = {}
    for result in results:
        for run in result.runs or [result.benchmark]:
            facts = {"machine": result.machine, "backend": run.get("backend"),
                     "precision": run.get("precision"), **run.get("platform", {}),
                     "execution": run.get("execution"),
                     "deck_digest": None if result.benchmark else result.deck,
                     "energy_source": (run.get("energy_used") or {}).get("source")}
            for key, text in flatten(facts):
                if key not in OF_ONE_RUN or key not in found:
                    found.setdefault(key, {})[text] = None
    return {key: "; ".join(sorted(texts)[:MOST_VALUES] + ["…"] * (len(texts) > MOST_VALUES))
            for key, texts in found.items()}


def differences(old: Record, new: Record) -> list[tuple[str, str, str]]:
    """Returns each key that differs, with its two values. Of a value with many lines, only those
    that the other lacks are kept."""
    def own_lines(text: str, other: str) -> str:
        return "\n".join(line for line in text.splitlines() if line not in other.splitlines())

    pairs = {key: (old.get(key, "not recorded"), new.get(key, "not recorded")) for key in old | new}
    return [(key, own_lines(a, b), own_lines(b, a))
            for key, (a, b) in pairs.items() if a != b and key not in OF_ONE_RUN]
