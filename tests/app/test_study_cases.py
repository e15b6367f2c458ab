"""Studies of the benchmark's cases, and the kernels, energy and records in a report."""

import json
import shutil
import sys
from pathlib import Path

import fake_bench
import pytest
from fake_bench import write_record
from harness import MPIEXEC, tool
from studies import HOSTILE, charts, rows


def write_script(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    Path(name).chmod(0o755)


def fake_study(text, *flags, expect=0):
    """The launcher passes on no variable, like srun --export=NONE."""
    write_script("srun", '#!/bin/sh\nshift 2; exec env -i PATH="$PATH" FAKE_INHERITED=1 "$@"\n')
    write_script("fake", f"#!{sys.executable} -S\n" + Path(fake_bench.__file__).read_text())
    Path("s.yaml").write_text(text)
    return tool("study", "s.yaml", "--launcher=./srun", "--program=fake", *flags, expect=expect)


def calls():
    return [json.loads(line) for line in Path("calls.jsonl").read_text().splitlines()]


def test_a_case_runs_the_benchmark_and_two_such_studies_compare():
    study = """
repeats: 5
set: {cells: 32768, seconds: 2, execution.overlap: false, env.FAKE_OPTIONS: '%s'}
sweep: {case: [blast, remap]}
"""
    fake_study(study % '{"watts": 50, "scatter": 0.002}')
    assert [call["arguments"].count("--profile") for call in calls()] == [0, 1, 1, 1, 1, 1] * 2
    assert {"bench", "--repeats=1", "--case=remap", "--cells=32768", "--seconds=2",
            '--set=execution.overlap="false"'} < set(calls()[-1]["arguments"])
    assert [(row["case"], row["verdict"], row["repeats"], row["energy_source"])
            for row in rows()] == [(c, "verified", "5", "powercap") for c in ("blast", "remap")]
    assert float(rows()[0]["joules"]) == pytest.approx(50 * float(rows()[0]["loop_seconds"]))
    assert {"Kernels of remap", "Roofline of remap", "Cycles of remap"} < charts().keys()

    fake_study(study % '{"scatter": 0.002, "planted": {"fused::nodes": 1.1}}', "--output=new")
    console = tool("study", "--compare", "studies/s", "new", expect=4).stdout
    assert console.count("NEW is") == console.count("slower in fused::nodes") == 2


def test_the_real_benchmark_gives_a_study_its_kernels():
    Path("s.yaml").write_text("case: blast\nwarmup: 0\nrepeats: 1\n"
                              "points: [{cells: 32768, threads: 1, execution.ordering: input}]")
    tool("study", "s.yaml")
    assert [(row["cells"], row["verdict"]) for row in rows()] == [("32768", "verified")]
    kernels = {row["kernel"]: row for row in rows(name="kernels.csv")}
    assert float(kernels["fused::cells"]["flops_per_second"]) > 0
    assert "<td>execution.ordering</td><td>input</td>" in Path("studies/s/report.html").read_text()


def test_each_point_has_its_program_and_variables_and_may_have_other_bits():
    write_script("a=b/other", '#!/bin/sh\nFAKE_OPTIONS=\'{"state_hash": "1"}\' exec ./fake "$@"\n')
    study = f"""
case: blast
warmup: 0
repeats: 1
profiles: 0
points:
  - {{env.FAKE_TEXT: {json.dumps(HOSTILE)}}}
  - {{program: a=b/other, env.FAKE_INHERITED: null}}
  - {{env.FAKE_OPTIONS: '{{"verified": false}}'}}
"""
    fake_study(study, expect=4)
    first, second, _ = calls()
    assert (first["FAKE_TEXT"], first["FAKE_INHERITED"]) == (HOSTILE, "1")
    assert not second.keys() & {"FAKE_TEXT", "FAKE_INHERITED"} and not Path("d").exists()
    assert [(row["verdict"], row["state_hash"]) for row in rows()] == [
        ("verified", "0"), ("verified", "1"), ("wrong", "")]
    write_script("a=b/other", "#!/bin/sh\n")
    assert "another --output" in fake_study(study, expect=2).stderr
    assert "wrote no bench.json" in fake_study(study, "--output=new", expect=4).stdout


def test_a_variable_reaches_every_rank_under_mpirun():
    write_script("program", '#!/bin/sh\necho "$HSA_XNACK" >> seen\n')
    Path("s.yaml").write_text("case: blast\npoints: [{ranks: 2, env.HSA_XNACK: 1}]")
    tool("study", "s.yaml", "--program=program", "--cores=2", "--launcher", MPIEXEC, expect=4)
    assert Path("seen").read_text() == "1\n1\n"


@pytest.mark.parametrize("text, cause", [
    ("repeats: 1", "give a deck, or a case"), ("case: [a, b]", "case: expected a single value"),
    ("case: a\nsweep: {case: [b]}", "for a point too"), ("case: a\ndeck: s.yaml", "has a deck"),
    ("case: a\nset: {time.end: 1}", "only the keys of execution"),
    ("case: a\nset: {env.A=B: 1}", "name of an environment variable"),
    ("case: a\nset: {cells: 1, cells_per_rank: 1}", "not both"),
    ("case: a\nsweep: {program: [absent]}", "program: there is no file")])
def test_a_faulty_study_of_cases_is_refused(text, cause):
    assert cause in fake_study(text, expect=2).stderr


def test_merged_records_show_kernels_energy_precision_and_machines():
    write_record("one", scatter=0, watts=100, driver="6.2 <b>", tuning={"WAVES": 4})
    write_record("two", scatter=0, watts=400, precision="single", cases=["blast", "solid"],
                 planted={name: 0.5 for name in fake_bench.STAGES})
    shutil.copytree("one", "again")
    tool("study", "--merge", "one", "two", "again", "--output=both")
    report = Path("both/report.html").read_text()
    assert "(2.00×, single against double)" in report  # The speed.
    assert "(2.00×, double against single)" in report  # The zone-cycles per joule.
    assert "<td>6.2 &lt;b&gt;</td>" in report and "<td>tuning.WAVES</td><td>4</td>" in report
    assert "<td>solid</td>" not in report and "<th>solid</th>" in report
    assert all(name in charts("both")["Kernels of blast"] for name in ("again", "fused::nodes"))
    assert rows("both")[0]["repeats"] == "5"

    kernels = {row["kernel"]: row for row in rows("both", "kernels.csv") if row["record"] == "one"}
    cells, wait = kernels["fused::cells"], kernels["wait::halo"]
    assert [float(cells[key]) for key in ("seconds", "share_of_loop", "share_of_triad")] == (
        pytest.approx([0.3, 0.3, 0.5], rel=0.01))
    assert (wait["messages"], wait["bytes_per_second"], wait["flops_per_second"]) == ("398", "", "")
