import os
import re
import resource
import subprocess
import time
from pathlib import Path

import pytest
from harness import INPUTS, MPIEXEC, RANKINE, SINGLE, Run, command, error_of, rankine

SOD = INPUTS / "sod.yaml"
SEDOV = INPUTS / "sedov.yaml"


@pytest.mark.parametrize("verb, ranks", [("run", 1), ("run", 3), ("check", 1)])
@pytest.mark.parametrize("old, new, message", [
    ("gamma:", "gama:", ":7: materials.air.gama: unknown key; did you mean 'gamma'?"),
    ("end: 0.2", "end: soon", ":13: time.end: expected a number"),
    ("0.125, pressure: 0.1}\n  -", "0.125, pressure: -1}\n  -", ":9: initial[0].pressure: cell"),
    ("0.125, pressure: 0.1}", "1e-300, pressure: 1e300}", ":9: initial[0]: cell"),
    ("group: left", "group: lfet", ":10: initial[1].group: no group of cells is called 'lfet'; "
                                   "did you mean 'left'?"),
    ("x < 0.5", "x < -1", ":5: groups.left.cells: the group 'left' is empty"),
    ("- {material: air, d", "- {group: left, d", ":8: initial: cell"),
    ("air, density: 0.125", "air, density: sqrt(0.99 - x)", ":9: initial[0].density: the formula"),
    ("{type: wall}", "{type: wall, group: xmin}", ":11: boundaries: the outer face at"),
    ("groups:", "  map: [-x, y, z]\ngroups:", ":4: mesh.map: cell"),
    ("end: 0.2", "end: 0.2, cfl: 1.01", ":13: time.cfl: must be at most 1"),
    ("end: 0.2", "end: 0.2, max_step: 0", ":13: time.max_step: must be above 0"),
    ("[200, 2, 2]", "[800]", ":3: mesh.box.cells: a box is 2D or 3D. For a 1D problem"),
    ("ideal_gas,", "jwl, A: 1, R1: 4,", ":7: materials.air.eos: 'jwl' is unknown; the choices"),
    ("ideal_gas, gamma: 1.4", "mie_gruneisen, rho0: 0.2, c0: 1, s: 1.5, gamma0: 2",
     ":10: initial[1].density: cell"),
    ("time:", "deposit: [{at: [2, 0, 0], energy: 1}]\ntime:", ":13: deposit[0].at: the point")])
def test_bad_input_exits_2_with_one_message(old, new, message, verb, ranks):
    Path("bad.yaml").write_text(SOD.read_text().split("verify:")[0].replace(old, new, 1))
    assert "bad.yaml" + message in error_of(rankine(verb, "bad.yaml", ranks=ranks, expect=2))
    assert not os.path.exists("runs")


@pytest.mark.parametrize("terms, words", [(8000, "is too long"), (800, "neither a number")])
def test_a_long_formula_gets_a_short_message(terms, words):
    formula = " + ".join(["x*y"] * terms) + " + q"
    message = error_of(rankine("check", SOD, sets={"initial.0.density": formula}, expect=2))
    assert words in message and len(message) < 500


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
def test_a_utf_16_deck_gives_the_same_result(encoding):
    text = SOD.read_text().replace("left", "côté").replace("côté: {density", "left: {density")
    Path("wide.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    rankine("run", "wide.yaml", "--output", "wide")
    rankine("run", SOD, "--output", "plain")
    assert Run("wide")["state_hash"] == Run("plain")["state_hash"]


def test_a_piston_that_outruns_every_shock_is_refused():
    sets = {"materials.gas": {"eos": "mie_gruneisen", "rho0": 1, "c0": 1, "s": 0.9, "gamma0": 1},
            "verify.speed": 11}
    result = rankine("check", INPUTS / "saltzman.yaml", sets=sets, expect=2)
    assert "so fast a piston" in error_of(result)


@pytest.mark.parametrize("arguments", [[], ["fly"], ["run"], ["run", "none.yaml"], ["run", "."],
                                       ["run", SOD, "--fast"], ["restart", "."]])
def test_misuse_exits_2_with_one_message(arguments):
    assert error_of(rankine(*arguments, ranks=2, expect=2))


def test_a_back_end_that_is_not_built_is_bad_input():
    if re.search(r"^  device ", rankine("info").stdout, re.M):
        pytest.skip("this build has a GPU")
    result = rankine("run", SOD, sets={"execution.backend": "device"}, expect=2)
    assert "no device back end" in error_of(result)


def test_an_unwritable_folder_is_found_before_the_first_cycle():
    Path("file").touch()
    result = rankine("run", SOD, "--output", "file/out", ranks=2, expect=1)
    assert "file/out" in error_of(result) and "cycle" not in result.stdout


def test_a_full_disk_leaves_earlier_files_whole():
    # Room for MPI's own files and for a dump, but not for a checkpoint.
    cap = 10_000_000 if SINGLE else 12_000_000
    result = rankine("run", SEDOV, "--output", "out", expect=1,
                     sets={"mesh.box.cells": [40, 40, 42], "checkpoint.every_cycles": 3},
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (cap, cap)))
    assert "cannot write out/checkpoint_3.h5" in error_of(result)
    assert len(Run("out").dump()["Types"]) == 40 * 40 * 42 and not list(Path("out").glob("*.part"))


def test_a_failure_on_one_rank_ends_all_with_one_message():
    # The second rank alone cannot see the mesh.
    Path("here").mkdir()
    Path("here/m.msh").write_bytes((INPUTS / "exploding_disc.msh").read_bytes())
    Path("here/d.yaml").write_text(
        (INPUTS / "exploding_disc.yaml").read_text().replace("exploding_disc.msh", "m.msh"))
    result = subprocess.run([MPIEXEC, "-np", "1", "-wdir", "here", RANKINE, "run", "d.yaml", ":",
                             "-np", "1", "-wdir", "..", RANKINE, "run", "d.yaml"],
                            capture_output=True, text=True, timeout=60)
    assert result.returncode == 2 and "m.msh" in error_of(result)


def test_a_huge_mesh_is_counted_and_refused_without_being_allocated():
    sets = {"mesh.box.cells": [2000, 2000, 2000]}
    report = rankine("check", SEDOV, sets=sets).stdout
    assert all(word in report for word in ("8000000000", "8012006001", "24000000", "skipped"))
    assert re.search(r"need about \S+ TB", error_of(rankine("run", SEDOV, sets=sets, expect=1)))


def test_a_memory_cap_is_respected():
    cap = 4 << 30
    result = rankine("run", SEDOV, sets={"mesh.box.cells": [240, 240, 240]}, expect=1,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)))
    assert "13824000 cells need about" in error_of(result)


def test_the_threads_that_are_asked_for_do_the_work():
    if "threads" not in rankine("info").stdout.split():
        pytest.skip("this build has no threads")
    sets = {"execution.backend": "threads", "time.cfl": 1e-6}
    with subprocess.Popen(command("run", SEDOV, "--output", "out", sets=sets),
                          env={**os.environ, "OMP_NUM_THREADS": "3"}) as process:
        def busy():
            ticks = [int(stat.read_text().rsplit(")", 1)[1].split()[11])
                     for stat in Path(f"/proc/{process.pid}/task").glob("*/stat")]
            return [used for used in ticks if used > 10]
        while sum(busy()) < 150 and process.poll() is None:
            time.sleep(0.05)
        working = len(busy())
        process.kill()
    assert working == 3


def test_default_threads_do_not_oversubscribe(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    cpus = len(os.sched_getaffinity(0))
    for ranks in (1, 2, 3):
        subprocess.run([MPIEXEC, "-np", str(ranks), RANKINE, "run", SOD, "--output", str(ranks)],
                       check=True, stdout=subprocess.DEVNULL)
        result = Run(str(ranks))
        assert result["threads"] == (max(1, cpus // ranks) if result["backend"] == "threads" else 1)
