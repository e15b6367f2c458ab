"""The standard benchmark, at its least size."""

import json
import math
import shutil
from pathlib import Path

import pytest
from harness import INPUTS, error_of, rankine, tool

TILE = 32**3


def bench(folder, *flags, **options):
    result = rankine("bench", "--cells-per-rank", TILE, "--output", folder, *flags, **options)
    return result, json.loads(Path(folder, "bench.json").read_bytes())


def test_it_verifies_itself_on_other_sizes_and_ranks_and_its_records_merge():
    result, one = bench("one <b>")
    speeds = [case["zone_cycles_per_second"] for case in one["cases"]]
    assert [(case["name"], case["cells"], case["verified"]) for case in one["cases"]] == [
        (name, TILE, True) for name in ("blast", "remap", "solid")]
    assert one["figure_of_merit"] == pytest.approx(math.prod(speeds) ** (1 / 3))
    assert f"{one['figure_of_merit']:.4g} zone-cycles/s" in result.stdout
    assert all(one["platform"][key] for key in (
        "date", "commit", "compiler", "flags", "nodes", "binding", "devices", "precision",
        "compute_units", "tuning", "kokkos_configuration"))
    for case in one["cases"]:
        assert sorted(case["repeat_seconds"])[1] == case["loop_seconds"]
        assert case["zone_cycles_per_second"] == pytest.approx(199 * TILE / case["loop_seconds"])
        assert case["range"][0] <= case["zone_cycles_per_second"] <= case["range"][1]
    # The record is replaced in a copy of its folder, and is no part of a run there.
    three = bench(shutil.copytree("one <b>", "three"), "--overwrite", ranks=3)[1]
    for _ in range(2):
        rankine("run", INPUTS / "sod.yaml", "--output", "three", "--overwrite")
    assert [case["cells"] for case in three["cases"]] == [3 * TILE] * 3
    assert three["platform"]["launcher"] and three["figure_of_merit"] > 0

    tool("study", "--merge", "one <b>", "three/bench.json", "--output=both")
    tool("study", "--merge", "both", "--output=again")
    report = Path("again/report.html").read_text()
    low, high = sorted([one["figure_of_merit"], three["figure_of_merit"]])
    assert report.index(f"{high:.3g} ({high / low:.2f}×)") < report.index("<img")
    assert three["cases"][1]["state_hash"] in report and "periodic: [x, y, z]" in report
    assert "<b>" not in report
    assert "bench.json" in error_of(rankine("bench", "--output", "three", expect=2))
    Path("three/bench.json").write_text(json.dumps(one))
    assert "edited" in error_of(rankine("bench", "--output", "three", "--overwrite", expect=2))
    assert json.loads(Path("three/bench.json").read_text()) == one


def test_it_enforces_its_rules():
    assert "only the keys of execution" in error_of(
        rankine("bench", sets={"scheme.hourglass": 1.001}, expect=2))
    rankine("bench", "--cells=32768", "--cells-per-rank=32768", expect=2)
    result, record = bench("once", "--repeats=1")
    assert all(case["verified"] for case in record["cases"]) and record["figure_of_merit"] is None
    assert "three verified runs" in result.stdout


def test_it_repeats_one_case_of_a_fixed_size_for_a_time():
    rankine("bench", "--case=blast", "--cells", TILE, "--repeats=1", "--seconds=1.5",
            "--output=out", ranks=2)
    record = json.loads(Path("out/bench.json").read_text())
    (case,) = record["cases"]
    assert (case["cells"], record["cells_per_rank"]) == (TILE, TILE // 2)
    assert sum(case["repeat_seconds"][:-1]) < 1.5 <= sum(case["repeat_seconds"])
    assert record["figure_of_merit"] is None


def test_the_profile_of_the_remap_has_its_bytes_flops_and_messages():
    rankine("bench", "--case=remap", "--cells", TILE, "--repeats=1", "--profile", "--output=out",
            ranks=2)
    (case,) = json.loads(Path("out/bench.json").read_text())["cases"]
    kernels = {kernel["name"]: kernel for kernel in case["kernels"]}
    for name in ("closure", "donors", "fluxes", "mixed", "gather", "parts", "edges", "gradients",
                 "momentum", "heat"):
        assert kernels[f"remap::{name}"]["bytes"] > 0 and kernels[f"remap::{name}"]["flops"] > 0
    assert all((kernel["bytes"] == 0) == name.startswith("wait::")
               for name, kernel in kernels.items())
    assert kernels["exchange::send"]["messages"] == 2 * kernels["exchange::send"]["calls"]
    assert kernels["wait::collectives"]["calls"] > 0
    # Exchanges and waits are within other stages here, and must count once.
    in_stages = sum(kernel["mean_seconds"] for kernel in kernels.values())
    assert in_stages < case["profiled_loop_seconds"]
    assert len(case["cycle_seconds"]) == 199
