"""Stands in for `rankine bench`, with seeded times in place of measured ones. As a program, it logs
its arguments and its FAKE_ variables to calls.jsonl, and FAKE_OPTIONS holds record()'s options."""

import json
import os
import random
import statistics
import sys
from pathlib import Path

ZONE_CYCLES = 32768 * 199
# The seconds of each stage: a few large ones, a dozen that matter, and dozens of tiny ones.
STAGES = {"fused::cells": 0.3, "fused::nodes": 0.15, "wait::halo": 0.05,
          **{f"remap::stage{n}": 0.04 for n in range(12)},
          **{f"tiny::stage{n}": 0.0005 for n in range(36)}}


def stage_seconds(rng, scatter, slow_runs, planted):
    """A slow run delays the stages unevenly, and a tiny stage is always noisy."""
    delay = rng.uniform(0.1, 1) * (rng.random() < slow_runs)
    return {name: seconds * planted.get(name, 1) * (1 + delay * rng.uniform(0.5, 1.5))
            * rng.lognormvariate(0, 0.3 if name.startswith("tiny") else scatter)
            for name, seconds in STAGES.items()}


def record(seed=0, cases=("blast",), repeats=5, profile=True, scatter=0.01, slow_runs=0,
           planted=None, watts=None, verified=True, version=2, state_hash="0", **platform):
    rng = random.Random(seed)

    def runs():
        return [stage_seconds(rng, scatter, slow_runs, planted or {}) for _ in range(repeats)]

    def case(name):
        loops = [sum(run.values()) for run in runs()]
        seconds = statistics.median(loops)
        found = {"name": name, "cells": 32768, "cycles": 200, "verified": verified,
                 "zone_cycles_per_second": ZONE_CYCLES / seconds if verified else None,
                 "loop_seconds": seconds, "repeat_seconds": loops, "energy_drift": 5e-13,
                 "state_hash": state_hash, "execution": {"assembly": "gather"}, "deck": "name: x",
                 "energy_used": watts and {"joules": watts * seconds, "source": "powercap",
                                           "zone_cycles_per_joule": ZONE_CYCLES / watts / seconds}}
        if not profile:
            return found
        profiles = runs()
        middle = sorted(profiles, key=lambda run: sum(run.values()))[repeats // 2]
        return found | {
            "profiled_loop_seconds": sum(middle.values()), "cycle_seconds": [seconds / 199] * 199,
            "triad_bytes_per_second": 1e10, "peak_flops_per_second": 1e11,
            "kernels": [{"name": stage, "calls": 199, "messages": 398 * stage.startswith("wait"),
                         "seconds": time, "mean_seconds": time, "least_seconds": time,
                         "bytes": 5e9 * STAGES[stage], "flops": 1e9 * (STAGES[stage] > 0.045),
                         "repeat_seconds": [run[stage] for run in profiles]}
                        for stage, time in middle.items()]}

    return {"benchmark_version": version, "figure_of_merit": None, "cells_per_rank": 32768,
            "overrides": [], "cases": [case(name) for name in cases],
            "platform": {"device": "a CPU", "commit": "abc", "compiler": "GNU 12", "flags": "-O3",
                         "precision": "double", "backend": "threads", "emulated": False, "ranks": 1,
                         "threads": 1, "date": f"day {seed}", **platform}}


def write_record(folder, **options):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "bench.json").write_text(json.dumps(record(**options)))
    return folder


if __name__ == "__main__":
    with open("calls.jsonl", "a") as log:
        turn = log.tell()
        print(json.dumps({"program": sys.argv[0], "arguments": sys.argv[1:], **{
            key: value for key, value in os.environ.items() if key.startswith("FAKE_")}}), file=log)
    given = dict(word.partition("=")[::2] for word in sys.argv[2:])
    options = json.loads(os.environ.get("FAKE_OPTIONS", "{}"))
    write_record(given["--output"], seed=turn, cases=[given["--case"]], repeats=1,
                 profile="--profile" in given, **options)
    sys.exit(0 if options.get("verified", True) else 4)
