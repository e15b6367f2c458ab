"""Runs that may finish or break down, and must do the same however they are split."""

from harness import Run, rankine, run

ENDINGS = (0, 3)
STOPPED = 75


def start(deck, sets=None, **options):
    return run(deck, sets, expect=ENDINGS, **options)


def finish(part, sets=None, expect=ENDINGS, **options):
    return Run(part.folder, rankine("restart", part.folder, sets=sets, expect=expect, **options))


def run_in_parts(deck):
    """With no wall time, each part stops after one cycle, in the way that a signal stops it."""
    part = run(deck, {"time.max_wall_minutes": 1e-9}, expect=(*ENDINGS, STOPPED))
    while part.result.returncode == STOPPED:
        part = finish(part, expect=(*ENDINGS, STOPPED))
    return part


def outcome(result):
    cause = result["breakdown"]["cause"] if result["status"] == "breakdown" else None
    return [result.result.returncode, cause,
            *(result[key] for key in ("status", "cycles", "remaps", "state_hash"))]


def assert_same_outcome(a, b):
    assert outcome(a) == outcome(b)
    if (b.folder / "gauges.csv").exists():
        first, second = ((r.folder / "gauges.csv").read_text().splitlines() for r in (a, b))
        assert next((pair for pair in zip(first, second) if pair[0] != pair[1]), None) is None
        assert len(first) == len(second)
