"""The stages of a point, gathered from its profiled runs."""

import statistics
from dataclasses import dataclass
from typing import Any

from rankine_tools.study.results import Result

# A stage matters from this share of the loop. Below it, a stage that is 10% slower costs the loop
# less than 0.2%, and its time is mostly that of a launch and of the profile's barriers.
LEAST_SHARE = 0.02
COLUMNS = ("calls", "messages", "seconds", "share_of_loop", "nanoseconds_per_zone_cycle", "bytes",
           "flops", "bytes_per_second", "share_of_triad", "flops_per_second", "profiled_runs")


@dataclass(frozen=True)
class Kernel:
    name: str
    calls: int
    messages: int | None
    bytes: float
    flops: float
    samples: list[float]  # Its seconds on the slowest rank, in each profiled run.
    share_of_loop: float
    zone_cycles: int
    triad: float

    @property
    def is_work(self) -> bool:
        return not self.name.startswith("wait::")

    @property
    def seconds(self) -> float:
        return statistics.median(self.samples)

    @property
    def profiled_runs(self) -> int:
        return len(self.samples)

    @property
    def nanoseconds_per_zone_cycle(self) -> float:
        return 1e9 * self.seconds / self.zone_cycles

    def rate(self, amount: float) -> float | None:
        return amount / self.seconds if amount and self.seconds and self.is_work else None

    @property
    def bytes_per_second(self) -> float | None:
        return self.rate(self.bytes)

    @property
    def flops_per_second(self) -> float | None:
        return self.rate(self.flops)

    @property
    def share_of_triad(self) -> float | None:
        return self.rate(self.bytes / self.triad)

    def row(self) -> dict[str, Any]:
        return {"kernel": self.name, **{key: getattr(self, key) for key in COLUMNS}}


def ceiling(result: Result, key: str) -> float:
    return float(statistics.median(profile[key] for profile in result.profiles))


def samples_of(entries: list[dict[str, Any]]) -> list[float]:
    """A lone profile of the benchmark lists the seconds of its own repeats."""
    repeats = entries[0].get("repeat_seconds") if len(entries) == 1 else None
    return repeats or [entry["seconds"] for entry in entries]


def kernels_of(result: Result) -> dict[str, Kernel]:
    """Returns the stages by name, with the longest first."""
    entries: dict[str, list[dict[str, Any]]] = {}
    for profile in result.profiles:
        for entry in profile["kernels"]:
            share = entry["mean_seconds"] / (profile["loop_seconds"] or 1)
            entries.setdefault(entry["name"], []).append({**entry, "share": share})
    kernels = [Kernel(name, own[0]["calls"], own[0].get("messages"), own[0]["bytes"],
                      own[0]["flops"], samples_of(own),
                      statistics.median(entry["share"] for entry in own),
                      result.profiles[0]["cells"] * max(result.profiles[0]["cycles"], 1),
                      ceiling(result, "triad_bytes_per_second"))
               for name, own in entries.items()]
    return {kernel.name: kernel for kernel in sorted(kernels, key=lambda k: -k.seconds)}
