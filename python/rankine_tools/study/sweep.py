"""Runs the points of a plan that have no timing yet."""

import hashlib
import json
from pathlib import Path

from rankine_tools.errors import BadInput
from rankine_tools.launch import Launcher
from rankine_tools.study.measure import comments_on, digest_of, measure
from rankine_tools.study.plan import Plan
from rankine_tools.study.results import (Result, assign_verdicts, read_results, text_of,
                                         write_results)


def refuse_changed_meshes(deck: Path, folder: Path, results: list[Result]) -> None:
    for name, digest in {item for result in results for item in result.meshes.items()}:
        path = deck.resolve().parent / name
        if path.exists() and digest_of(path) != digest:
            raise BadInput(f"{folder} holds results from before {path} changed; "
                           "give another --output")


def digest_of_inputs(plan: Plan, launcher: Launcher) -> str:
    digest = hashlib.sha256(plan.deck.read_bytes() if plan.deck else b"")
    for program in dict.fromkeys(plan.program_of(point.settings, launcher.program)
                                 for point in plan.points):
        if not program.is_file():
            option = "--" * (program == launcher.program)
            raise BadInput(f"{option}program: there is no file {program}")
        digest.update(program.read_bytes())
    # Older folders had one profile at most, and keep their digests.
    profiles = [plan.profiles] * (plan.profiles != min(plan.warmup, 1))
    digest.update(json.dumps(
        [plan.common, plan.warmup, plan.repeats, launcher.command, *profiles]).encode())
    return digest.hexdigest()[:16]


def sweep(plan: Plan, launcher: Launcher, machine: str, folder: Path,
          cores: int | None) -> list[Result]:
    """Saves after every point, and returns the results of this plan's points. Failures of an
    earlier attempt are forgotten."""
    inputs = digest_of_inputs(plan, launcher)
    results = read_results(folder) if (folder / "results.json").exists() else []
    results = [old for old in results if old.runs]
    if any((old.machine, old.study, old.inputs) != (machine, plan.name, inputs) for old in results):
        raise BadInput(f"{folder} holds results of another machine, study, deck or program; "
                       "give another --output")
    if plan.deck:
        refuse_changed_meshes(plan.deck, folder, results)
    folder.mkdir(parents=True, exist_ok=True)
    write_results(folder, results)

    deck = plan.deck.read_bytes() if plan.deck else b""
    digest = hashlib.sha256(repr([deck.split(), plan.common]).encode()).hexdigest()[:16]
    planned = set()
    for number, point in enumerate(plan.points, 1):
        result = Result(machine, plan.name, inputs, point.ranks, point.threads, point.settings,
                        deck=digest)
        if plan.deck:
            result.deck_name = plan.deck.name
            result.deck_text = deck.decode(errors="replace") + comments_on(plan.common)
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
