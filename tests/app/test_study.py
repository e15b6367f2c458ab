import json
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from harness import INPUTS, RANKINE, ROOT, error_of, rankine, tool
from rankine_tools.launch import set_options
from rankine_tools.study.measure import turns_of_deck
from rankine_tools.study.plan import read_plan
from rankine_tools.study.results import assign_verdicts, read_results
from studies import HOSTILE, charts, rows


def write_study(text, deck="sod.yaml"):
    shutil.copy(INPUTS / deck, "my deck.yaml")
    Path("s.yaml").write_text("deck: my deck.yaml\nrepeats: 1\n" + text)
    return "s.yaml"


def test_a_sweep_makes_every_chart_and_merges_with_another_machines():
    study = write_study("""
set: {verify.limits: {density_l1: 0.2}}
points:
  - {threads: 1, mesh.box.cells: [8, 8, 8]}
  - {threads: 1, mesh.box.cells: [10, 10, 10]}
  - {threads: 1, mesh.box.cells: [10, 10, 10], ranks: 2}
  - {threads: 1, mesh.box.cells: [10, 10, 10], execution.kernels: plain}
  - {threads: 1, mesh.box.cells: [10, 10, 10], ranks: 3}
""", "sedov.yaml")
    assert "left out" in tool("study", study, "--cores=2", "--machine", HOSTILE).stdout
    assert [(row["cells"], row["ranks"], row["verdict"]) for row in rows()] == [
        ("512", "1", "verified"), ("1000", "1", "verified"), ("1000", "2", "verified"),
        ("1000", "1", "verified")]
    assert list(charts()) == ["Throughput against size", "Strong scaling", "Weak scaling",
                              "Variants", "Error against time to solution", "Kernels", "Roofline",
                              "Cycles"]
    report = Path("studies/s/report.html").read_text()
    assert "<b>" not in report and "=a &lt;b&gt; &amp; &quot;c&quot;" in report
    assert rows()[0]["machine"] == "'" + HOSTILE

    tool("study", study, "--cores=1", "--machine=other", "--output=second")
    tool("study", "--merge", "studies/s", "second", "second", "--output=both")
    assert len(rows("both")) == 7 and "other" in charts("both")["Throughput against size"]
    assert "holds results" in tool("study", "--merge", "second", "--output=both", expect=2).stderr


def test_each_point_has_its_verdict_and_values_reach_the_deck_as_typed():
    name = HOSTILE.lstrip("=")
    tool("study", write_study(f"""
warmup: 0
timeout_minutes: 0.1
points:
  - {{time.max_cycles: 010, name: {json.dumps(name)}}}
  - {{scheme.linear_viscosity: 2}}
  - {{time.end: -1}}
  - {{time.cfl: 1e-6}}
"""), expect=4)
    assert [row["verdict"] for row in rows()] == ["consistent", "wrong", "failed", "failed"]
    assert rows()[0]["cycles"] == "10" and not Path("d").exists()
    assert read_results(Path("studies/s"))[0].runs[0]["name"] == name
    assert "must be above 0" in rows()[2]["remark"] and "no result after" in rows()[3]["remark"]


@pytest.mark.parametrize("key, value", [("state_hash", "0"), ("energy_drift", 2e-5)])
def test_other_bits_or_lost_energy_make_a_point_wrong(key, value):
    tool("study", write_study("warmup: 0\nsweep: {ranks: [1, 2]}"), "--cores=2")
    results = read_results(Path("studies/s"))
    results[1].runs[0][key] = value
    assign_verdicts(results)
    assert [result.verdict for result in results] == ["verified", "wrong"]


def test_an_interrupted_study_goes_on_but_not_with_another_deck():
    study = write_study("warmup: 0\nsweep: {time.max_cycles: [1, 2, 3]}")
    with subprocess.Popen([RANKINE + "-study", study], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 75
    first = read_results(Path("studies/s"))
    assert tool("study", study).stdout.count("done before") == len(first) == 1
    assert read_results(Path("studies/s"))[0] == first[0] and len(rows()) == 3
    Path("my deck.yaml").write_text((INPUTS / "sedov.yaml").read_text())
    assert "another --output" in tool("study", study, expect=2).stderr


def test_srun_gets_the_ranks_and_threads():
    srun = Path("srun").absolute()
    srun.write_text('#!/bin/sh\necho "$1 $2 $3 $4" > asked; shift 4; exec "$@"\n')
    srun.chmod(0o755)
    tool("study", write_study("warmup: 0\nsweep: {ranks: [64], threads: [2]}"),
         f"--launcher={srun} --gpus-per-task=1")
    assert Path("asked").read_text() == "--gpus-per-task=1 -n 64 --cpus-per-task=2\n"


@pytest.mark.parametrize("text, cause", [
    ("sweeps: {}", "sweeps: unknown key"), ("repeats: 2", "s.yaml:3: duplicate key repeats"),
    ("sweep: {ranks: 2}", "sweep.ranks: expected a list"), ("warmup: 1,5", "whole number"),
    ("sweep: {ranks: [0]}", "ranks: expected"), ("set:\n\ta: 1", "s.yaml:4:"),
    ("points: [{ranks: 1}]\nsweep: {ranks: [1]}", "in both"), ("points: [3]", "a map of keys")])
def test_a_faulty_study_is_refused(text, cause):
    assert cause in tool("study", write_study(text), expect=2).stderr


@pytest.mark.parametrize("study", sorted(ROOT.glob("benchmarks/**/*.yaml")), ids=lambda p: p.stem)
def test_a_ready_study_ends_on_a_valid_deck(study):
    plan = read_plan(study)
    settings = plan.common | plan.points[-1].settings
    sets = set_options({key: value for key, value in settings.items()
                        if plan.deck or key.startswith("execution.")})
    result = rankine("check", plan.deck or INPUTS / "sedov.yaml", *sets, expect=[0, 2])
    assert len(plan.points) > 2
    assert result.returncode == 0 or "GPU" in error_of(result)


@pytest.mark.parametrize("text, turns", [
    ("", "Pt"), ("warmup: 0", "t"), ("warmup: 2\nprofiles: 3", "tPtPP"), ("profiles: 0", "tt")])
def test_the_first_profile_is_the_last_warm_up(text, turns):
    assert turns_of_deck(read_plan(Path(write_study(text)))) == [turn == "P" for turn in turns]


def disc_study(folder):
    Path(folder).mkdir()
    for name in ("exploding_disc.yaml", "exploding_disc.msh"):
        shutil.copy(INPUTS / name, folder)
    Path(folder, "s.yaml").write_text(
        "deck: exploding_disc.yaml\nwarmup: 0\nrepeats: 1\nset: {time.max_cycles: 2}\n")
    return f"{folder}/s.yaml"


def edit(path, old, new):
    Path(path).write_text(Path(path).read_text().replace(old, new, 1))


def test_a_changed_mesh_makes_old_results_stale():
    study = disc_study("a")
    tool("study", study)
    assert "done before" in tool("study", study).stdout
    edit("a/exploding_disc.msh", "$Nodes", "$Comments\n$EndComments\n$Nodes")
    assert "exploding_disc.msh changed" in tool("study", study, expect=2).stderr


@pytest.mark.parametrize("name, old, new", [
    ("exploding_disc.yaml", "\n", "\r\n"), ("exploding_disc.yaml", "pressure: 20", "pressure: 30"),
    ("exploding_disc.msh", "$Nodes", "$Comments\n$EndComments\n$Nodes")])
def test_a_merge_keeps_different_problems_apart(name, old, new):
    studies = {machine: disc_study(machine) for machine in "ab"}
    edit(f"b/{name}", old, new)
    for machine, study in studies.items():
        tool("study", study, "--machine", machine, "--output", f"{machine}/out")
    tool("study", "--merge", "a/out", "b/out", "--output=both")
    assert len({row["study"] for row in rows("both")}) == (1 if old == "\n" else 2)


def test_failures_do_not_hold_a_study_back():
    study = write_study("warmup: 0\npoints: [{time.end: 0.2}, {time.end: -1}]")
    tool("study", study, "--launcher=false", expect=4)
    tool("study", study, expect=4)
    assert [row["verdict"] for row in rows()] == ["verified", "failed"]
    tool("study", write_study("warmup: 0\npoints: [{time.end: 0.2}]"))
    assert [row["verdict"] for row in rows()] == ["verified"]


def test_a_study_that_runs_nothing_fails():
    result = tool("study", write_study("sweep: {ranks: [64]}"), "--cores=2", expect=2)
    assert "no point" in result.stderr


@pytest.mark.parametrize("name", ["results.csv", "kernels.csv", "report.html", "results.json"])
def test_a_users_file_is_never_replaced(name):
    study = write_study("warmup: 0")
    tool("study", study)
    Path("mine").mkdir()
    Path("mine", name).write_text("mine")
    for arguments in ([study], ["--merge", "studies/s"]):
        tool("study", *arguments, "--output=mine", expect=2)
    assert [path.read_text() for path in Path("mine").iterdir()] == ["mine"]
    with open(Path("studies/s", name), "a") as file:
        file.write("A remark of mine.\n")
    assert name in tool("study", study, expect=2).stderr


@pytest.mark.parametrize("deck, boxes", [
    ("sedov.yaml", [[10, 10, 10], [13, 12, 13], [14, 15, 14]]),
    ("sod.yaml", [[250, 2, 2], [222, 3, 3], [333, 3, 3]])])
def test_cells_per_rank_scale_the_box(deck, boxes):
    plan = read_plan(Path(write_study("sweep: {cells_per_rank: [1000], ranks: [1, 2, 3]}", deck)))
    assert [point.settings for point in plan.points] == [{"mesh.box.cells": box} for box in boxes]
