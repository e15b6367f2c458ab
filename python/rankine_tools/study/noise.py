"""Tells a change in a time from its noise.

Whatever disturbs a run only slows it, so the slower half of the runs is set aside. The rest is
averaged as logarithms, in which a ratio is a difference."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

Samples = Sequence[float]
LEAST_RUNS = 3  # With fewer, one slow run cannot be told from the scatter.
# For normal scatter, the faster half has 0.6 of the standard deviation, and its mean has 1.08 times
# the standard error of the mean of all.
HALF_TO_WHOLE = 1.08 / 0.6
# The noise is this many standard errors. The errors come from few runs, and dozens of kernels are
# judged at once: with three, up to 6% of simulated points failed against themselves.
STANDARD_ERRORS = 4

SLOWER, FASTER, LEVEL = "slower", "faster", "level"
IN_NOISE, TOO_FEW = "within the noise", "too few runs to judge"


@dataclass(frozen=True)
class Change:
    ratio: float  # The new time over the old.
    noise: float | None  # As a fraction. None if there are too few runs to know it.

    def outcome(self, threshold: float) -> str:
        if self.noise is None:
            return TOO_FEW
        size = max(self.ratio, 1 / self.ratio) - 1
        if size <= threshold:
            return LEVEL
        if size <= self.noise:
            return IN_NOISE
        return SLOWER if self.ratio > 1 else FASTER


def faster_half(samples: Samples) -> list[float]:
    return [math.log(sample) for sample in sorted(samples)[:len(samples) // 2 + 1]]


def standard_error(old: Samples, new: Samples) -> float | None:
    if min(len(old), len(new)) < LEAST_RUNS:
        return None
    return HALF_TO_WHOLE * math.sqrt(sum(statistics.variance(faster_half(samples)) / len(samples)
                                         for samples in (old, new)))


def typical_error(pairs: Sequence[tuple[Samples, Samples]]) -> float:
    errors = [error for pair in pairs if (error := standard_error(*pair)) is not None]
    return statistics.median(errors) if errors else 0


def change_of(old: Samples, new: Samples, least_error: float) -> Change:
    """A few runs may agree by chance, so the caller gives the typical error of similar times as
    `least_error`."""
    ratio = math.exp(statistics.fmean(faster_half(new)) - statistics.fmean(faster_half(old)))
    error = standard_error(old, new)
    return Change(ratio, None if error is None
                  else math.expm1(STANDARD_ERRORS * max(error, least_error)))
