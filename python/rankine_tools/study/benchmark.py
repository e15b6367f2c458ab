"""Reads the record of `rankine bench` as results, one for each of its cases."""

import hashlib
import json
from pathlib import Path

from rankine_tools.errors import BadInput
from rankine_tools.launch import EMULATED, Summary
from rankine_tools.study.results import Result

PROFILE_KEYS = ("kernels", "cycle_seconds", "triad_bytes_per_second", "peak_flops_per_second")


def version_of(record: Summary) -> str:
    return f"benchmark version {record['benchmark_version']}"


def fault_of_case(case: Summary) -> str:
    return "" if case["verified"] else str(case.get("breakdown", "its answer is wrong"))


def run_of(record: Summary, case: Summary) -> Summary:
    """Returns a case's timing, with the keys of a run's summary."""
    platform = record["platform"]
    return {**{key: value for key, value in case.items() if key not in ("deck", *PROFILE_KEYS)},
            "platform": platform, "status": "max_cycles",
            **{key: platform[key] for key in ("backend", "precision", "threads")}}


def profiles_of(case: Summary) -> list[Summary]:
    """Returns a case's profile, if it has one, with the keys of a profiled run's summary."""
    if not case.get("kernels"):
        return []
    return [{**{key: case[key] for key in ("cells", *PROFILE_KEYS)},
             "cycles": len(case["cycle_seconds"]),  # The first cycle is not timed.
             "loop_seconds": case["profiled_loop_seconds"]}]


def result_of(record: Summary, case: Summary, source: str) -> Result:
    platform = record["platform"]
    study = version_of(record)
    build = repr([platform["commit"], platform["compiler"], platform["flags"]])
    settings = {"case": case["name"], "precision": platform["precision"],
                "mesh.cells_per_rank": record["cells_per_rank"]}
    if record["overrides"]:
        settings["overrides"] = record["overrides"]
    result = Result(platform["device"], study, hashlib.sha256(build.encode()).hexdigest()[:16],
                    platform["ranks"], platform["threads"], settings, deck=study,
                    deck_name=case["name"], deck_text=case.get("deck", ""),
                    benchmark={"source": source, "figure_of_merit": record["figure_of_merit"],
                               "platform": platform}, benchmark_version=study)
    if platform["emulated"]:
        result.remark = EMULATED
    elif fault := fault_of_case(case):
        result.verdict, result.remark = "wrong", fault
    else:
        result.verdict = "verified"
        result.runs, result.profiles = [run_of(record, case)], profiles_of(case)
    return result


def read_benchmark(path: Path) -> list[Result]:
    source = str(path.parent if path.name == "bench.json" and path.parent.name else path)
    try:
        record = json.loads(path.read_bytes())
        return [result_of(record, case, source) for case in record["cases"]]
    except (KeyError, OSError, TypeError, ValueError) as error:
        raise BadInput(f"{path} is no record of rankine bench: {error!r}") from None
