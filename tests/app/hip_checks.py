"""What scripts/test-hip runs: on an AMD GPU, or in the emulator that RANKINE_EMULATOR names."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

EMULATOR = os.environ.get("RANKINE_EMULATOR")
if EMULATOR:
    os.environ["LD_PRELOAD"] = EMULATOR  # Before the harness first starts the program.

from bodies import bodies, mean_velocity, write_blocks  # noqa: E402
from harness import (BUILD, FIELDS, INPUTS, ROOT, ROUND_OFF, Run, case,  # noqa: E402
                     difference, error_of, mixed_blast, rankine, run, tool)
from lessons import follow_lesson  # noqa: E402

emulator_only = pytest.mark.skipif(not EMULATOR, reason="this is a real GPU")
CPU = {"execution.backend": "serial"}
SMALL = {"mesh.box.cells": [14, 13, 12], "time.max_cycles": 10}
SMALLER = {"double_mach.yaml": {"mesh.box.cells": [24, 6]},
           "nozzle.yaml": {"mesh.box.cells": [4, 30]},
           "bubble_collapse.yaml": {"mesh.box.cells": [12, 12]},
           "kelvin_helmholtz.yaml": {"mesh.box.cells": [12, 12]},
           "rayleigh_taylor.yaml": {"mesh.box.cells": [6, 24]},
           "helium_sphere.yaml": {"mesh.box.cells": [7, 40]},
           "cloverleaf.yaml": {"mesh.box.cells": [12, 12]}, "room.yaml": {"mesh.refine": 0},
           "helium_bubble.yaml": {"mesh.box.cells": [40, 7]}, "step.yaml": {"mesh.refine": 1},
           "triple_point_3d.yaml": {"mesh.box.cells": [7, 4, 4]}}


def assert_agree(cpu, gpu):
    """Compares a CPU run with a GPU run. On hardware they may differ by round-off, since AMD
    does not guarantee a correctly rounded square root."""
    assert (cpu["backend"], gpu["backend"]) == ("serial", "device")
    assert gpu["emulated"] == bool(EMULATOR) and not cpu["emulated"]
    if EMULATOR:
        assert gpu["state_hash"] == cpu["state_hash"]
    for field in FIELDS:
        assert difference(cpu.dump()[field], gpu.dump()[field]) < ROUND_OFF, field


def test_selftest():
    bound = ["--max-size", 4389] if EMULATOR else []
    assert "all checks passed" in rankine("selftest", *bound).stdout


def test_unit_tests_that_launch_kernels():
    subprocess.run([BUILD / "bin/rankine_tests",
                    "--gtest_filter=Accel*:Mesh*:HydroSolver*-MeshThreads*"], check=True)


@pytest.mark.parametrize("name", sorted(path.name for path in INPUTS.glob("*.yaml")))
def test_deck(name):
    sets = {"time.max_cycles": 4} | SMALLER.get(name, {})
    cpu = run(name, sets | CPU)
    for forces in ("recomputed", "stored"):
        assert_agree(cpu, run(name, sets | {"execution.forces": forces}))


@pytest.mark.parametrize("kernels", ["fused", "plain"])
@pytest.mark.parametrize("deck, sets", [
    ("sedov.yaml", SMALL), (mixed_blast(), {"time.max_cycles": 5}),
    ("ring", {"time.max_cycles": 30}), ("long_cells", {"time.max_cycles": 40}),
    ("kidder", {"time.max_cycles": 40})])
def test_others_walls_and_drives_on_two_ranks(deck, sets, kernels):
    deck = case(deck) if deck in ("ring", "long_cells", "kidder") else deck
    sets = sets | {"execution.kernels": kernels}
    assert_agree(run(deck, sets | CPU), run(deck, sets, ranks=2))


@pytest.mark.parametrize("deck, sets", [
    ("triple_point.yaml", {"mesh.box.cells": [14, 6], "mesh.motion": "ale", "time.end": 3}),
    ("triple_point_3d.yaml", {"mesh.box.cells": [7, 4, 4], "mesh.motion": "ale", "time.end": 3}),
    ("triple_point.yaml", {"mesh.box.cells": [28, 12], "time.end": 3.2}),
    ("room.yaml", {"mesh.refine": 0, "mesh.motion": "ale", "time.end": 1e-3})])
def test_others_remap(deck, sets):
    sets = sets | {"output.dumps": 1}
    cpu = run(deck, sets | CPU)
    assert cpu["remaps"] > 0
    assert_agree(cpu, run(deck, sets, ranks=2))


@pytest.mark.parametrize("deck, sets", [
    ("flyer_plate.yaml", {}), ("kelvin_helmholtz.yaml", SMALLER["kelvin_helmholtz.yaml"])])
def test_others_gauges_and_periodic_sides(deck, sets):
    sets = sets | {"time.max_cycles": 8, "gauges.more": {"follow": [1e-5, 1e-6]}}
    cpu, gpu = run(deck, sets | CPU), run(deck, sets, ranks=2)
    assert_agree(cpu, gpu)
    if EMULATOR:
        assert (cpu.folder / "gauges.csv").read_text() == (gpu.folder / "gauges.csv").read_text()


@pytest.mark.parametrize("knobs", [
    {"execution.memory": "pinned", "execution.reductions": "atomic", "execution.block_size": 64},
    {"execution.memory": "managed", "execution.overlap": False, "execution.ordering": "random"}])
def test_others_knobs(knobs):
    sets = {"mesh.box.cells": [14, 6], "mesh.motion": "eulerian", "time.end": 1,
            "gauges.far": {"at": [6, 2]}, "execution.ordering": knobs.get("execution.ordering")}
    assert_agree(run("triple_point.yaml", sets | CPU),
                 run("triple_point.yaml", sets | knobs, ranks=2))


def test_others_lesson():
    follow_lesson(ROOT / "docs/tutorial/10_hip.md", [
        ("LD_PRELOAD=$PWD/build/hip/lib/librankine_emulator.so build/hip/bin/", "")])


def test_others_contact():
    """Two blocks meet in the second cycle, and the search is repeated."""
    mesh = write_blocks(([0, 0, 0], [1, 1, 1], [2, 2, 2]), ([0.2, 1.01, 0.1], [1, 2, 1], [3, 2, 2]))
    deck = bodies(mesh, [[1, 0.1, 0], [1.05, 0, 0]], 0.6)
    cpu, gpu = (run(deck, sets) for sets in (CPU, {}))
    assert_agree(cpu, gpu)
    assert mean_velocity(gpu.dump(), gpu.dump()["CellData/cell_id"] > 8)[1] > 0.01


def test_others_restart_from_a_cpu_checkpoint():
    part = run("sedov.yaml", SMALL | CPU | {"time.max_cycles": 5, "checkpoint.every_cycles": 5})
    rankine("restart", part.folder, sets={"time.max_cycles": 10})
    assert_agree(run("sedov.yaml", SMALL | CPU), Run(part.folder))


@emulator_only
def test_others_an_emulated_device_says_so_and_gives_no_timing():
    assert "is no GPU" in rankine("info").stdout
    shutil.copy(INPUTS / "sod.yaml", ".")
    Path("s.yaml").write_text("deck: sod.yaml\nset: {time.max_cycles: 1}\n")
    assert "emulated" in tool("study", "s.yaml", expect=4).stdout


@emulator_only
# Team scratch memory holds no data before barrier 1, so dropping that one causes no race.
@pytest.mark.parametrize("barrier", [2, 3])
def test_others_a_dropped_barrier_is_found(barrier):
    result = run("sedov.yaml", SMALL, env={"RANKINE_DROPPED_BARRIER": str(barrier)}, expect=99)
    assert "a race in team scratch" in result.result.stderr


@emulator_only
def test_others_a_build_for_another_gpu_is_refused():
    result = rankine("info", env={"RANKINE_EMULATED_TARGET": "gfx1030"}, expect=1)
    assert "cannot run a kernel on the Emulated AMD gfx1030" in error_of(result)
