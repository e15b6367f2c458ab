"""What a study has measured, and how far each timing can be trusted."""

import json
import statistics
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from rankine_tools.errors import BadInput
from rankine_tools.launch import Summary
from rankine_tools.own_files import replace_whole

VERDICTS = {
    "verified": "met the deck's limits against the exact solution, and passed the checks below; "
                "or is a case of the benchmark that gave its reference answer",
    "consistent": "had no limit to meet at its last cycle, but kept its energy to round-off and "
                  "gave the same bits in every repeat and on every count of ranks and threads",
    "wrong": "missed a limit, lost energy, or gave other bits; it is in no plot",
    "failed": "left no timing, or one from an emulator",
}
DRIFT_LIMITS = {"double": 1e-13, "single": 1e-5}
REMAP_DRIFT_FACTOR = 10  # A run that remaps adds up more round-off.


def text_of(value: Any) -> str:
    """Formats a value as inline YAML."""
    if isinstance(value, list):
        return f"[{', '.join(map(text_of, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {text_of(item)}" for key, item in value.items()) + "}"
    return "null" if value is None else str(value)


@dataclass
class Result:
    """The measurements of one point of a study."""

    machine: str
    study: str
    inputs: str  # A digest of the deck, the common settings and the program.
    ranks: int
    threads: int | None
    settings: dict[str, Any]
    runs: list[Summary] = field(default_factory=list)
    profiles: list[Summary] = field(default_factory=list)  # The runs that were profiled.
    verdict: str = "failed"
    remark: str = ""
    deck: str = ""  # A digest of the deck and the common settings alone.
    meshes: dict[str, str] = field(default_factory=dict)  # A digest of the mesh file, by its path.
    deck_name: str = ""
    deck_text: str = ""  # The deck, with the common settings in comments after it.
    benchmark: Summary = field(default_factory=dict)  # For a case of `rankine bench`: its record.
    benchmark_version: str = ""  # For a case of the benchmark, from a record or in a study.

    @property
    def problem(self) -> str:
        """A key that is equal for all results whose final states must be bitwise identical."""
        return json.dumps([self.machine, self.study, self.inputs, self.settings], sort_keys=True)

    @property
    def identity(self) -> tuple[str, int, int | None]:
        return self.problem + self.source, self.ranks, self.threads

    @property
    def correct(self) -> bool:
        return self.verdict in ("verified", "consistent")

    @property
    def case(self) -> str:
        """The benchmark's case, or nothing for a user's deck."""
        return self.deck_name if self.benchmark_version else ""

    @property
    def source(self) -> str:
        """The path of the benchmark's record, or nothing for a point of a study."""
        return str(self.benchmark.get("source", ""))

    @property
    def precision(self) -> str:
        return str((self.runs[0] if self.runs else self.settings).get("precision", ""))

    def median(self, key: str) -> float:
        return float(statistics.median(run[key] for run in self.runs))


def fault_of(result: Result, reference_hash: str) -> str:
    for run in result.runs:
        if run.get("verified") is False:
            return "above a limit of the deck"
        limit = DRIFT_LIMITS[run["precision"]] * (REMAP_DRIFT_FACTOR if run.get("remaps") else 1)
        # The benchmark has checked its cases against a limit of its own.
        if not result.case and (run["energy_drift"] is None or run["energy_drift"] > limit):
            return f"the energy drifted by {run['energy_drift']}"
        if run["execution"]["assembly"] != "atomic" and run["state_hash"] != reference_hash:
            return f"the state's hash is {run['state_hash']}, not {reference_hash}"
    return ""


def assign_verdicts(results: list[Result]) -> None:
    hashes: dict[tuple[str, int], str] = {}
    for result in results:
        if result.runs:
            first = result.runs[0]
            # The size of a benchmark's case may grow with the ranks.
            reference = hashes.setdefault((result.problem, first["cells"]), first["state_hash"])
            result.remark = fault_of(result, reference)
            passed = "verified" if first.get("verified") else "consistent"
            result.verdict = "wrong" if result.remark else passed


def result_from(entry: dict[str, Any]) -> Result:
    """Older folders have a single `profile` in place of `profiles`, and have a benchmark's version
    only as the name of its study."""
    entry = dict(entry)
    if profile := entry.pop("profile", None):
        entry["profiles"] = [profile]
    if entry.get("benchmark"):
        entry["benchmark_version"] = entry.get("study")
    return Result(**entry)


def read_results(folder: Path) -> list[Result]:
    path = folder / "results.json"
    try:
        return [result_from(entry) for entry in json.loads(path.read_bytes())]
    except (OSError, TypeError, ValueError) as error:
        raise BadInput(f"{path} holds no results of a study: {error}") from None


def write_results(folder: Path, results: list[Result]) -> None:
    replace_whole(folder / "results.json",
                  json.dumps([asdict(result) for result in results]).encode())
