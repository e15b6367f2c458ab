"""The standard benchmark, at its least size."""

import json
import math
import shutil
from pathlib import Path

import pytest
from harness import INPUTS, double_only, error_of, rankine, tool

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
    assert all(one["platform"][key] for key in ("date", "commit", "compiler", "flags", "nodes",
                                                "binding", "devices", "precision"))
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


@double_only
def test_a_slightly_wrong_answer_gives_no_figure():
    result, record = bench("wrong", sets={"scheme.hourglass": 1.001}, expect=4)
    assert "no figure of merit" in error_of(result) and record["figure_of_merit"] is None
    assert [(case["verified"], case["zone_cycles_per_second"]) for case in record["cases"]] == [
        (False, None)] * 3
    tool("study", "--merge", "wrong", expect=4)
    assert "<td>none</td>" in Path("studies/merged/report.html").read_text()
