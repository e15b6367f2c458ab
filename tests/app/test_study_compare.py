"""rankine-study --compare, on seeded samples and never on timings."""

import json
from pathlib import Path

import pytest
from fake_bench import record, write_record
from harness import DATA, tool
from rankine_tools.errors import BadInput
from rankine_tools.study.benchmark import result_of
from rankine_tools.study.compare import compare
from rankine_tools.study.comparison_report import conclusions
from rankine_tools.study.results import read_results
from studies import HOSTILE, rows

TRIALS = 200


def results(**options):
    made = record(**options)
    return [result_of(made, case, "a record") for case in made["cases"]]


def faults(trial, planted=None, threshold=0.05, **options):
    (pair,) = compare(results(seed=2 * trial, **options),
                      results(seed=2 * trial + 1, planted=planted, **options), threshold)
    return [fault.kernel or "loop" for fault in pair.faults]


@pytest.mark.parametrize("repeats, scatter, most", [(3, 0.01, 1), (5, 0.01, 1), (3, 0.06, 4)])
def test_a_build_passes_against_itself_despite_slow_runs_and_tiny_kernels(repeats, scatter, most):
    assert sum(bool(faults(trial, repeats=repeats, scatter=scatter, slow_runs=0.1))
               for trial in range(TRIALS)) <= most


@pytest.mark.parametrize("repeats, least", [(3, 0.8), (5, 0.95)])
def test_a_planted_tenth_in_one_kernel_is_named(repeats, least):
    assert sum(faults(trial, {"remap::stage7": 1.1}, repeats=repeats, slow_runs=0.1)
               == ["remap::stage7"] for trial in range(TRIALS)) >= least * TRIALS


@pytest.mark.parametrize("planted, threshold, found", [
    ({"fused::nodes": 1.1}, 0.15, []), ({"fused::nodes": 0.5}, 0.05, []),
    ({"tiny::stage1": 5}, 0.05, []), ({"tiny::stage1": 70}, 0.05, ["tiny::stage1"]),
    ({"wait::halo": 1.5}, 0.05, []), ({"wait::halo": 4}, 0.05, ["loop"])])
def test_only_work_that_matters_and_is_beyond_the_threshold_fails(planted, threshold, found):
    assert faults(0, planted, threshold, repeats=9) == found


def test_too_few_runs_are_not_judged_and_it_says_so():
    pairs = compare(results(repeats=2), results(repeats=2, planted={"fused::cells": 2}), 0.05)
    said = " ".join(conclusions(pairs, 0.05))
    assert not pairs[0].faults and pairs[0].loop.change.ratio == pytest.approx(1.3, rel=0.02)
    assert "No time could be judged" in said and "needs 3 repeats: 1" in said
    assert "needs 3 profiled runs: 1" in said and "nowhere slower" not in said
    write_record("once", repeats=1)
    assert "nothing was judged" in tool("study", "--compare", "once", "once", expect=2).stderr


@pytest.mark.parametrize("scatter, warned", [(0.002, False), (0.1, True)])
def test_a_pass_says_if_noise_could_hide_a_slowdown(scatter, warned):
    pairs = compare(results(scatter=scatter), results(scatter=scatter, seed=1), 0.05)
    said = " ".join(conclusions(pairs, 0.05))
    assert "nowhere slower" in said and ("could hide" in said) == warned


@pytest.mark.parametrize("new, cause", [
    (results(version=3), "version 2, and NEW of benchmark version 3"),
    (results(cases=["solid"]), "no timed point in common"), (results(ranks=2), "in common"),
    (results() + results(), "more than once")])
def test_what_does_not_compare_is_refused(new, cause):
    with pytest.raises(BadInput, match=cause):
        compare(results(), new, 0.05)


def test_the_command_names_the_kernel_and_what_differs_between_the_records():
    write_record("old", watts=100, driver="6.1", kokkos_configuration="same\nHIP 6.1")
    write_record("new <b>", seed=1, watts=200, planted={"fused::nodes": 1.1}, state_hash="1",
                 precision="single", driver=HOSTILE, kokkos_configuration="same\nHIP 6.2")
    console = tool("study", "--compare", "old/bench.json", "new <b>", expect=4).stdout
    assert "slower in fused::nodes of blast" in console and "double to single" in console
    assert "kokkos_configuration: HIP 6.1 -> HIP 6.2" in console and "day 1" not in console
    table = rows("studies/comparison", "comparison.csv")
    (slower,) = [row for row in table if row["outcome"] == "slower"]
    assert slower["kernel"] == "fused::nodes" and 0 < float(slower["noise"]) < 0.05
    assert float(slower["time_ratio"]) == pytest.approx(1.1, abs=0.02)
    assert float(table[0]["energy_ratio"]) == pytest.approx(2.03, abs=0.03)
    report = Path("studies/comparison/comparison.html").read_text()
    assert "<b>" not in report and "<td>6.1</td><td>=a &lt;b&gt;" in report and "<img" in report

    tool("study", "--compare", "old", "new <b>", "--threshold=20")
    assert "number" in tool("study", "--compare", "old", "old", "--threshold=-1", expect=2).stderr
    Path("studies/comparison/comparison.csv").write_text("mine")
    assert "in the way" in tool("study", "--compare", "old", "old", expect=2).stderr


def test_a_wrong_answer_fails_only_in_the_new_build():
    write_record("right", cases=["blast", "solid"], profile=False)
    made = record(cases=["blast", "solid"], profile=False)
    made["cases"][1] |= {"verified": False, "zone_cycles_per_second": None}
    Path("wrong.json").write_text(json.dumps(made))
    assert "wrong for solid" in tool("study", "--compare", "right", "wrong.json", expect=4).stdout
    assert "wrong in OLD" in tool("study", "--compare", "wrong.json", "right").stdout


def test_a_folder_of_version_0_1_merges_and_compares():
    tool("study", "--merge", DATA / "study_0_1", "--output=again")
    assert {row["kernel"] for row in rows("again", "kernels.csv")} > {"fused::cells"}
    pairs = compare(read_results(DATA / "study_0_1"), read_results(Path("again")), 0.05)
    assert [(pair.loop.change.ratio, pair.loop.outcome) for pair in pairs] == [
        (1, "level"), (1, "too few runs to judge")]
    assert pairs[0].kernels[0].outcome == "too few runs to judge"
