"""Joins the results of several studies, and the records of the benchmark."""

import hashlib
from pathlib import Path

from rankine_tools.errors import BadInput
from rankine_tools.study.benchmark import read_benchmark
from rankine_tools.study.results import Result, read_results, write_results


def differ(a: Result, b: Result) -> bool:
    """Returns True if two results with the same study name come from different inputs."""
    other_mesh = any(b.meshes.get(name, digest) != digest for name, digest in a.meshes.items())
    other_program = a.machine == b.machine and a.inputs != b.inputs
    other_version = len({a.benchmark_version, b.benchmark_version} - {""}) > 1
    other_deck = (a.deck or a.inputs) != (b.deck or b.inputs)
    return other_deck or other_mesh or other_program or other_version


def disambiguate_names(sources: list[list[Result]]) -> None:
    """Appends a digest of the inputs to the names of studies that share a name but differ."""
    kinds = {repr((result.study, result.machine, result.inputs, result.meshes,
                   result.benchmark_version)): result
             for source in sources for result in source if not result.benchmark}.values()
    mixed = {a.study for a in kinds for b in kinds if a.study == b.study and differ(a, b)}
    for source in sources:
        meshes = sorted({digest for result in source for digest in result.meshes.values()})
        for result in source:
            if result.study in mixed:
                digest = hashlib.sha256(repr((result.inputs, meshes)).encode()).hexdigest()
                result.study += f" ({digest[:6]})"
    for name in sorted(mixed):
        print(f"the studies called {name} differ in deck, mesh or program, and are kept apart")


def read_source(path: Path) -> list[Result]:
    if path.is_file():
        return read_benchmark(path)
    if not (path / "bench.json").exists():
        return read_results(path)
    studied = read_results(path) if (path / "results.json").exists() else []
    return studied + read_benchmark(path / "bench.json")


def merge(folders: list[Path], output: Path) -> list[Result]:
    if (output / "results.json").exists() and not any(map(output.samefile, folders)):
        raise BadInput(f"{output} holds results; merge it too, or give another --output")
    sources = [read_source(folder) for folder in folders]
    disambiguate_names(sources)
    merged: dict[object, Result] = {}
    for folder, source in zip(folders, sources):
        for result in source:
            if merged.setdefault(result.identity, result) != result:
                raise BadInput(f"{folder} has another timing of a point on {result.machine}; "
                               "give each run of a study its own --machine")
    output.mkdir(parents=True, exist_ok=True)
    write_results(output, list(merged.values()))
    return list(merged.values())
