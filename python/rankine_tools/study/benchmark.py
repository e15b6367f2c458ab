"""Reads the record of `rankine bench` as results, one for each of its cases."""

import hashlib
import json
from pathlib import Path

from rankine_tools.errors import BadInput
from rankine_tools.launch import Summary
from rankine_tools.study.results import Result


def result_of(record: Summary, case: Summary, source: str) -> Result:
    platform = record["platform"]
    study = f"benchmark version {record['benchmark_version']}"
    build = repr([platform["commit"], platform["compiler"], platform["flags"]])
    settings = {"case": case["name"], "precision": platform["precision"],
                "mesh.cells_per_rank": record["cells_per_rank"]}
    if record["overrides"]:
        settings["overrides"] = record["overrides"]
    result = Result(platform["device"], study, hashlib.sha256(build.encode()).hexdigest()[:16],
                    platform["ranks"], platform["threads"], settings, deck=study,
                    deck_name=case["name"], deck_text=case.get("deck", ""),
                    benchmark={"source": source, "figure_of_merit": record["figure_of_merit"],
                               "platform": platform})
    if platform["emulated"]:
        result.remark = "the device is emulated, so its times are no result"
    elif not case["verified"]:
        result.verdict, result.remark = "wrong", case.get("breakdown", "its answer is wrong")
    else:
        result.verdict = "verified"
        result.runs = [{**{key: value for key, value in case.items() if key != "deck"},
                        "platform": platform, "status": "max_cycles",
                        **{key: platform[key] for key in ("backend", "precision", "threads")}}]
    return result


def read_benchmark(path: Path) -> list[Result]:
    source = str(path.parent if path.name == "bench.json" and path.parent.name else path)
    try:
        record = json.loads(path.read_bytes())
        return [result_of(record, case, source) for case in record["cases"]]
    except (KeyError, OSError, TypeError, ValueError) as error:
        raise BadInput(f"{path} is no record of rankine bench: {error!r}") from None
