"""The default mesh motion is about as good as the best setting, for vortices and for blasts."""

import re
from pathlib import Path

import numpy as np
import pytest
from harness import (BALANCE, NOISE, ROOT, assert_reproducible, assert_same_bits, by_id, case,
                     centres, difference, double_only, gas_in, meshed, rankine, run)
from simplex_box import write_simplex_box


def stages(result):
    return [name for name in ("ALE", "Eulerian") if f"goes on as {name}" in result.result.stdout]


def assert_valid(result):
    assert result["energy_drift"] < BALANCE and result["tangled_cells"] == 0


def vortex(speed=1, width=10, cells=64, layers=0):
    """Shu's isentropic vortex. With `layers`, it is a column in 3D."""
    deck = case("isentropic_vortex")
    deck["mesh"]["box"] = {"cells": [cells] * 2, "min": [-width / 2] * 2, "max": [width / 2] * 2}
    state = deck["initial"][0]
    state["velocity"] = [f"{speed} + {swirl}" for swirl in state["velocity"]]
    if layers:
        for key, value in (("cells", layers), ("min", 0), ("max", layers * width / cells)):
            deck["mesh"]["box"][key].append(value)
        deck["mesh"]["periodic"].append("z")
        state["velocity"].append(speed)
    return deck


def vortex_error(result, speed, width, corners=4):
    """The L1 error of density, over a box of width 10."""
    dump = result.dump()
    x = (centres(dump, corners)[:, :2] - speed * result["time"] + width / 2) % width - width / 2
    exact = (1 - 10 / (11.2 * np.pi**2) * np.exp(1 - (x**2).sum(axis=1)))**2.5
    error = np.average(np.abs(dump["CellData/density"] - exact), weights=dump["CellData/volume"])
    return error * (width / 10)**2


@pytest.mark.parametrize("speed, width, cells, layers, limit", [
    (1, 10, 64, 0, 0.002), (0, 10, 64, 0, 0.002), (0, 40, 256, 0, 0.005), (1, 10, 64, 2, 0.002)])
def test_an_isentropic_vortex_keeps_its_shape(speed, width, cells, layers, limit):
    result = run(vortex(speed, width, cells, layers))
    assert vortex_error(result, speed, width, 8 if layers else 4) < limit
    assert stages(result) == ["ALE", "Eulerian"]
    assert_valid(result)


@double_only
@pytest.mark.parametrize("layers", [0, 2])
def test_a_periodic_run_is_the_same_in_every_frame(layers):
    resting, moving = (run(vortex(speed, cells=24, layers=layers), {"time.end": 8})
                       for speed in (0, 3))
    assert stages(moving) == ["ALE", "Eulerian"] and moving["cycles"] == resting["cycles"]
    assert difference(by_id(resting.dump(), "density"), by_id(moving.dump(), "density")) < 1e-8


def test_a_mesh_drifts_along_its_walls_only():
    result = run(vortex(cells=24), {"mesh.periodic": ["x"], "boundaries": [{"type": "wall"}],
                                    "initial.0.velocity.1": "5/(2*pi)*x*exp((1-x^2-y^2)/2)"})
    shift = result.dump()["Points"] - result.dump(0)["Points"]
    assert np.abs(shift - [10, 0, 0]).max() < 0.01 and np.abs(shift[:, 1]).max() < NOISE


def steady_error(result, speed_at):
    """The mean error of velocity at the nodes, in a flow that turns about the origin."""
    dump = result.dump()
    x, y, _ = dump["Points"].T
    radius = np.maximum(np.hypot(x, y), 1e-30)
    exact = speed_at(radius)[:, None] * np.stack([-y, x, 0 * x], axis=1) / radius[:, None]
    return np.linalg.norm(dump["PointData/velocity"] - exact, axis=1).mean()


def gresho(radius):
    return np.clip(np.minimum(5 * radius, 2 - 5 * radius), 0, None)


@pytest.mark.parametrize("sets, limit", [
    ({}, 0.020), ({"boundaries": [{"type": "pressure", "value": "3 + 4*ln(2)"}]}, 0.029)])
def test_greshos_vortex_keeps_turning(sets, limit):
    result = run(case("gresho"), sets)
    assert steady_error(result, lambda radius: -gresho(radius)) < limit
    assert stages(result) == (["ALE"] if sets else ["ALE", "Eulerian"])
    assert_valid(result)


def test_the_dyed_vortex_of_the_course_keeps_turning():
    result = run(ROOT / "docs/tutorial/9_remap.yaml")
    assert steady_error(result, gresho) < 0.014


def test_the_taylor_green_vortex_stays_steady():
    assert run("taylor_green.yaml", {"time.end": 3})["errors"]["velocity_l1"] < 0.004


def annulus(factor, power):
    """The gas turns steadily between two circular walls, at the speed `factor` r^`power`."""
    mesh = meshed("""Point(1) = {0.5, 0, 0}; Point(2) = {1, 0, 0}; Line(1) = {1, 2};
        Transfinite Curve{1} = 13; l = 1;
        For i In {1:4}
          e[] = Extrude{{0, 0, 1}, {0, 0, 0}, Pi/2}{Curve{l}; Layers{24}; Recombine;}; l = e[0];
        EndFor""")
    spin = f"{factor}*(x^2 + y^2)^({(power - 1) / 2})"
    return gas_in(mesh, time={"end": 6}, initial=[{
        "density": 1, "pressure": f"5 + ({factor**2 / (2 * power)})*(x^2 + y^2)^({power})",
        "velocity": [f"-y*{spin}", f"x*{spin}"]}])


def test_a_sheared_annulus_stays_steady():
    result = run(annulus(1, 2))
    assert steady_error(result, np.square) < 0.007
    assert_valid(result)


def test_a_free_vortex_waits_for_a_way_back():
    """It shears its cells long before it turns them, and by then the way back is blocked."""
    ours, eulerian = (run(annulus(0.5, -1), {"mesh.motion": motion})
                      for motion in ("auto", "eulerian"))
    errors = [steady_error(result, lambda radius: 0.5 / radius) for result in (ours, eulerian)]
    assert errors[0] < 2 * errors[1] and stages(ours) == ["ALE"]
    assert_valid(ours)


def test_a_body_that_spins_as_a_whole_is_not_remapped():
    assert run(case("ring"), {"time.end": 2})["remaps"] == 0


def test_a_blast_goes_round_a_block_of_tetrahedra():
    result = run(case("blast_round_block"))
    assert result["cycles"] < 800
    assert_valid(result)


def air_in(dump):
    return dump["CellData/volume"] @ dump.get("CellData/fraction_1", dump["CellData/material"])


@pytest.mark.parametrize("cells", [40, 60, 80])
def test_rayleighs_bubble_collapses(cells):
    result = run(case("rayleigh_bubble"), {"mesh.box.cells": [cells] * 2,
                                           "output.dumps": 130 if cells == 60 else 1})
    assert_valid(result)
    if cells == 60:
        volumes = [air_in(result.dump(n)) for n in (0, *range(90, 105))]
        assert (min(volumes) / volumes[0])**(1 / 3) < 0.15


@pytest.mark.parametrize("cells, limit", [([12, 160], 0.35), ([200, 10], 0.34)])
def test_a_blast_on_long_cells_stays_within_its_walls(cells, limit):
    # So few cells miss the default limit on the disturbance with any motion.
    result = run("sedov_2d.yaml", {"mesh.box.cells": cells,
                                   "verify.limits": {"density_l1": limit, "disturbance_l1": 1}})
    assert result["verified"] and result.dump()["Points"].min() > -NOISE
    assert_valid(result)


def test_a_blast_on_triangles_keeps_the_accuracy_of_ale():
    write_simplex_box("triangles.msh", 80, 1.2, 2)
    result = run("sedov_2d.yaml", {"mesh": {"file": str(Path("triangles.msh").resolve())},
                                   "verify.energy": 0.984074, "verify.limits.density_l1": 0.034})
    assert result["verified"]


@pytest.mark.parametrize("deck, least", [("room.yaml", 9.4e4), ("exploding_disc.yaml", 0.49)])
def test_a_blast_keeps_its_kinetic_energy(deck, least):
    assert run(deck).history()["kinetic_energy"][-1] > least


def test_gauges_go_on_through_the_return():
    """A point in the vortex sees its steady flow, and one that follows the gas keeps its radius."""
    result = run(case("gresho"), {"time.end": 1, "gauges": {
        "fixed": {"at": [0.1, 0]}, "moving": {"follow": [0.1, 0]}}})
    gauges = result.gauges()
    assert stages(result) == ["ALE", "Eulerian"]
    assert np.abs(gauges["fixed.velocity_y"] + 0.5).max() < 0.05
    assert np.abs(np.hypot(gauges["moving.x"], gauges["moving.y"]) - 0.1).max() < 0.005


def cycle_of(result, stage):
    return int(re.search(rf"cycle +(\d+) .* goes on as {stage}", result.result.stdout)[1])


def step_in_a_blast():
    """The flow round the step's corner rolls up, and a gauge takes the force on the walls."""
    mesh = meshed("""SetFactory("OpenCASCADE"); Rectangle(1) = {0, 0, 0, 2, 1};
        Rectangle(2) = {1, 0, 0, 1, 0.5}; Mesh.MeshSizeMax = 0.15;
        BooleanDifference{Surface{1}; Delete;}{Surface{2}; Delete;}""")
    return gas_in(mesh, time={"end": 1}, initial=[{"density": 1, "pressure": "x < 0.5 ? 10 : 1"}],
                  groups={"step": {"faces": "x > 0.99 && y < 0.51"}},
                  gauges={"load": {"faces": "step"}})


def test_the_gas_slides_round_a_corner_once_the_mesh_is_eulerian():
    result = assert_reproducible(step_in_a_blast())
    assert cycle_of(result, "Eulerian") < result["cycles"] // 2
    dump = result.dump()
    corner = np.linalg.norm(dump["Points"] - [1, 0.5, 0], axis=1).argmin()
    assert np.abs(dump["PointData/velocity"][corner, :2]).min() > 0.01


@pytest.mark.parametrize("name, stage, later", [
    ("vortex", "ALE", 0), ("vortex", "Eulerian", -1), ("vortex", "Eulerian", 0),
    ("vortex", "Eulerian", 2), ("annulus", "ALE", 50)])
def test_a_restart_in_any_stage_gives_the_same_bits(name, stage, later):
    deck = vortex(cells=24) if name == "vortex" else annulus(0.5, -1)
    deck["time"]["end"] = 8 if name == "vortex" else 1.6
    whole = run(deck, {"output.dumps": 7})
    part = run(deck, {"time.max_cycles": cycle_of(whole, stage) + later,
                      "checkpoint.every_cycles": 10000})
    rankine("restart", part.folder, sets={"time.max_cycles": None}, ranks=3)
    assert_same_bits(whole, part)


def test_a_cylinder_keeps_its_nose_in_a_strong_shock():
    """The flow carries the wall's nodes away from the nose, where a face then cuts across."""
    mesh = meshed("""SetFactory("OpenCASCADE"); Rectangle(1) = {-4, 0, 0, 8, 2};
        Disk(2) = {0, 0, 0, 0.4}; BooleanDifference(3) = {Surface{1}; Delete;}{Surface{2}; Delete;};
        Mesh.MeshSizeMax = 0.1;""")
    deck = gas_in(mesh, groups={"shocked": {"cells": "x < -0.7"}}, time={"end": 0.8})
    deck["initial"] = [
        {"density": 1.4, "pressure": 1},
        {"group": "shocked", "density": "1.4*8/3", "pressure": 4.5, "velocity": [1.25, 0]}]
    points = run(deck).dump()["Points"]
    on_wall = points[np.hypot(points[:, 0], points[:, 1]) < 0.402]
    assert np.degrees(np.diff(np.sort(np.arctan2(on_wall[:, 1], on_wall[:, 0])))).max() < 15
