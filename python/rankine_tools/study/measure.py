"""Makes the runs of one point."""

import hashlib
import os
import tempfile
from dataclasses import replace
from pathlib import Path

from rankine_tools.launch import Launcher, RunFailed, set_options
from rankine_tools.study.benchmark import fault_of_case, profiles_of, run_of, version_of
from rankine_tools.study.plan import BENCH_OPTIONS, Plan, Settings
from rankine_tools.study.results import Result, text_of


def digest_of(path: Path) -> str:
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()[:16]


def comments_on(common: Settings) -> str:
    return "".join(f"\n# --set {key}={text_of(value)}" for key, value in common.items())


def turns_of_deck(plan: Plan) -> list[bool]:
    """Returns whether each run is profiled. The first profile serves as the last warm-up. The
    others alternate with the timed runs, so that a slow spell does not fall on one kind alone."""
    turns = [False] * (plan.warmup - (plan.profiles > 0))
    for turn in range(max(plan.profiles, plan.repeats)):
        turns += [True] * (turn < plan.profiles) + [False] * (turn < plan.repeats)
    return turns


def measure_deck(plan: Plan, deck: Path, launcher: Launcher, settings: Settings, folder: Path,
                 result: Result) -> None:
    runs = [(profile, launcher.run(deck, {"output.dumps": 0, **settings}, folder, result.ranks,
                                   result.threads, profile)) for profile in turns_of_deck(plan)]
    result.runs = [run for profiled, run in runs if not profiled][-plan.repeats:]
    result.profiles = [run for profiled, run in runs if profiled]
    if (mesh := Path(result.runs[0].get("mesh_file", ""))).is_file():
        result.meshes = {os.path.relpath(mesh.resolve(), deck.resolve().parent): digest_of(mesh)}


def measure_case(plan: Plan, launcher: Launcher, settings: Settings, folder: Path,
                 result: Result) -> None:
    """With --profile, the benchmark makes a timed run and then a profiled one. Each repeat is a
    process of its own, since processes differ more than the repeats within one."""
    arguments = ["bench", "--repeats=1", f"--output={folder}", "--overwrite"]
    arguments += [f"--{key.replace('_', '-')}={settings[key]}"
                  for key in BENCH_OPTIONS if key in settings]
    arguments += set_options({key: settings[key] for key in settings if key not in BENCH_OPTIONS})
    runs, profiles = [], []
    for left in range(max(plan.warmup + plan.repeats, plan.profiles), 0, -1):
        record = launcher.summary_of(arguments + ["--profile"] * (left <= plan.profiles), folder,
                                     result.ranks, result.threads, "bench.json")
        (case,) = record["cases"]
        result.benchmark_version, result.deck_name = version_of(record), case["name"]
        result.deck_text = case.get("deck", "") + comments_on(plan.common)
        if fault := fault_of_case(case):
            result.verdict, result.remark = "wrong", fault
            return
        runs.append(run_of(record, case))
        profiles += profiles_of(case)
    result.runs, result.profiles = runs[-plan.repeats:], profiles


def measure(plan: Plan, launcher: Launcher, folder: Path, result: Result) -> None:
    settings = plan.common | result.settings
    settings.pop("program", None)
    variables = {key.removeprefix("env."): settings.pop(key)
                 for key in list(settings) if key.startswith("env.")}
    launcher = replace(launcher, program=plan.program_of(result.settings, launcher.program),
                       variables=variables)
    # Run inside the study's folder, which every node of a cluster can see.
    with tempfile.TemporaryDirectory(dir=folder, prefix="run-") as scratch:
        try:
            if plan.deck:
                measure_deck(plan, plan.deck, launcher, settings, Path(scratch), result)
            else:
                measure_case(plan, launcher, settings, Path(scratch), result)
        except RunFailed as error:
            result.remark = str(error)
