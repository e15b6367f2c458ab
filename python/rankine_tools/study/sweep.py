"""Runs the points of a plan that have no timing yet."""

import hashlib
import json
import os
import tempfile
from pathlib import Path

from rankine_tools.errors import BadInput
from rankine_tools.launch import Launcher, RunFailed
from rankine_tools.study.plan import Plan
from rankine_tools.study.results import (Result, assign_verdicts, read_results, text_of,
                                         write_results)


def digest_of(path: Path) -> str:
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()[:16]


def refuse_changed_meshes(plan: Plan, folder: Path, results: list[Result]) -> None:
    for name, digest in {item for result in results for item in result.meshes.items()}:
        path = plan.deck.resolve().parent / name
        if path.exists() and digest_of(path) != digest:
            raise BadInput(f"{folder} holds results from before {path} changed; "
                           "give another --output")


def measure(plan: Plan, launcher: Launcher, folder: Path, result: Result) -> None:
    # Run inside the study's folder, which every node of a cluster can see.
    with tempfile.TemporaryDirectory(dir=folder, prefix="run-") as scratch:
        try:
            runs = [launcher.run(plan.deck, {"output.dumps": 0, **plan.common, **result.settings},
                                 Path(scratch), result.ranks, result.threads,
                                 profile=turn == plan.warmup - 1)
                    for turn in range(plan.warmup + plan.repeats)]
        except RunFailed as error:
            result.remark = str(error)
            return
    result.runs = runs[plan.warmup:]
    result.profile = runs[plan.warmup - 1] if plan.warmup > 0 else None
    if (mesh := Path(runs[0].get("mesh_file", ""))).is_file():
        name = os.path.relpath(mesh.resolve(), plan.deck.resolve().parent)
        result.meshes = {name: digest_of(mesh)}


def sweep(plan: Plan, launcher: Launcher, machine: str, folder: Path,
          cores: int | None) -> list[Result]:
    """Saves after every point, and returns the results of this plan's points. Failures of an
    earlier attempt are forgotten."""
    digest = hashlib.sha256(plan.deck.read_bytes() + launcher.program.read_bytes())
    digest.update(json.dumps([plan.common, plan.warmup, plan.repeats, launcher.command]).encode())
    inputs = digest.hexdigest()[:16]
    deck = hashlib.sha256(repr([plan.deck.read_bytes().split(), plan.common]).encode())
    results = read_results(folder) if (folder / "results.json").exists() else []
    results = [old for old in results if old.runs]
    if any((old.machine, old.study, old.inputs) != (machine, plan.name, inputs) for old in results):
        raise BadInput(f"{folder} holds results of another machine, study, deck or program; "
                       "give another --output")
    refuse_changed_meshes(plan, folder, results)
    folder.mkdir(parents=True, exist_ok=True)
    write_results(folder, results)

    text = plan.deck.read_text(errors="replace") + "".join(
        f"\n# --set {key}={text_of(value)}" for key, value in plan.common.items())
    planned = set()
    for number, point in enumerate(plan.points, 1):
        result = Result(machine, plan.name, inputs, point.ranks, point.threads, point.settings,
                        deck=deck.hexdigest()[:16], deck_name=plan.deck.name, deck_text=text)
        planned.add(result.identity)
        shown = {"ranks": point.ranks, "threads": point.threads or "default", **point.settings}
        print(f"{number}/{len(plan.points)} {text_of(shown)}: ", end="", flush=True)
        if any(old.identity == result.identity and old.runs for old in results):
            print("done before")
        elif cores is not None and point.ranks * (point.threads or 1) > cores:
            print(f"left out, as it needs more than --cores {cores}")
        else:
            measure(plan, launcher, folder, result)
            results = [old for old in results if old.identity != result.identity] + [result]
            assign_verdicts(results)
            write_results(folder, results)
            print(f"{result.median('zone_cycles_per_second'):.3g} zone-cycles/s, {result.verdict}"
                  if result.correct else f"{result.verdict}: {result.remark}", flush=True)
    return [result for result in results if result.identity in planned]
