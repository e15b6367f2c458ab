"""Walls stay where they were drawn."""

import numpy as np
import pytest
from harness import (DRIFT, NOISE, ROUND_OFF, SINGLE, Run, assert_same_bits, case, difference,
                     error_of, gas_in, meshed, rankine, run, write_deck)

KERNELS = pytest.mark.parametrize("kernels", ["fused", "plain"])
PILLAR = ('SetFactory("OpenCASCADE"); Rectangle(1) = {-1, -1, 0, 2, 2}; Disk(2) = {0, 0, 0, 0.25};'
          "BooleanDifference{Surface{1}; Delete;}{Surface{2}; Delete;}"
          "Mesh.MeshSizeMax = 0.08; Mesh.RecombineAll = 1;")


def paths(result):
    """Every node's position in every dump."""
    return np.array([result.dump(n)["Points"] for n in range(len(result.series()))])


@KERNELS
@pytest.mark.parametrize("dimension", [2, 3])
def test_gas_slides_down_a_tilted_channel(kernels, dimension):
    deck = case("tilted_channel")
    if dimension == 3:
        deck["mesh"]["box"] = {"cells": [50, 5, 3], "min": [0, 0, 0], "max": [1, 0.1, 0.07]}
        deck["mesh"]["map"].append("z + 0.4 * y")
        deck["initial"][0]["velocity"].append(0)
    result = run(deck, {"execution.kernels": kernels})
    for field in ("CellData/density", "CellData/pressure", "PointData/velocity"):
        assert difference(result.dump(0)[field], result.dump()[field]) < ROUND_OFF


def ring():
    """This gas is unstable to convection, which magnifies rounding a million times in a turn."""
    return case("ring") | ({"time": {"end": "pi"}} if SINGLE else {})


@KERNELS
def test_gas_turns_in_a_ring(kernels):
    result = run(ring(), {"execution.kernels": kernels, "output.dumps": 20})
    points = paths(result)
    radii = np.linalg.norm(points, axis=2)
    assert np.abs(radii - radii[0]).max() < 0.02 * 0.025
    assert np.abs(points[-1] - np.cos(result["time"]) * points[0]).max() < 0.03
    # In single precision the magnified rounding is as large as the scheme's own error.
    change = difference(result.dump(0)["CellData/density"], result.dump()["CellData/density"])
    assert change < (0.01 if SINGLE else 0.005)
    assert result["energy_drift"] < DRIFT


@KERNELS
@pytest.mark.parametrize("dimension, slope", [(2, 0.268), (2, 0.35), (3, 0.268)])
def test_nodes_slide_over_a_ridge(kernels, dimension, slope):
    deck = case("ridge")
    deck["mesh"]["motion"] = "lagrangian"
    deck["mesh"]["map"][1] = deck["mesh"]["map"][1].replace("0.268", str(slope))
    if dimension == 3:
        deck["mesh"]["box"] = {"cells": [100, 20, 2], "min": [0, 0, 0], "max": [1, 0.2, 0.02]}
        deck["mesh"]["map"].append("z")
    result = run(deck, {"execution.kernels": kernels, "output.dumps": 35})
    x, y = np.moveaxis(paths(result)[..., :2], 2, 0)
    height = y - np.maximum(0, slope * (0.2 - np.abs(x - 0.6)))
    floor = np.abs(height[0]) < 1e-6
    assert np.abs(height[:, floor]).max() < 0.06 * 0.01 + NOISE
    assert (x[-1] - x[0])[floor & (np.abs(x[0] - 0.6) < 0.011)].min() > 0.03
    assert result["energy_drift"] < DRIFT


def test_a_flow_over_a_ridge_is_the_same_when_its_faces_cut_the_kinks_and_it_is_remapped():
    ours, lagrangian = (run(case("ridge"), {"mesh.motion": motion})
                        for motion in ("auto", "lagrangian"))
    assert ours["remaps"] > 0
    assert ours.history()["kinetic_energy"][-1] == pytest.approx(
        lagrangian.history()["kinetic_energy"][-1], rel=0.03)


def test_gas_turns_in_a_sphere():
    mesh = meshed('SetFactory("OpenCASCADE"); Sphere(1) = {0, 0, 0, 1}; Mesh.MeshSizeMax = 0.25;')
    deck = gas_in(mesh, time={"end": 3}, output={"dumps": 6}, initial=[
        {"density": 1, "pressure": "1 + (y^2 + z^2) / 2", "velocity": [0, "-z", "y"]}])
    deck["mesh"]["motion"] = "lagrangian"
    result = run(deck)
    radii = np.linalg.norm(paths(result), axis=2)
    wall = radii[0] > 0.975
    assert radii[0, wall].min() - 0.01 < radii[:, wall].min() and radii.max() < 1.01
    kinetic = result.history()["kinetic_energy"]
    assert kinetic[-1] > 0.95 * kinetic[0] and result["energy_drift"] < DRIFT
    assert_same_bits(result, run(deck, ranks=3))


def test_a_pillar_keeps_its_shape_in_a_shock():
    result = run(gas_in(meshed(PILLAR), time={"end": 0.6}, output={"dumps": 8},
                        initial=[{"density": "x < -0.5 ? 2 : 1",
                                  "pressure": "x < -0.5 ? 2.5 : 1"}]))
    points = paths(result)
    pillar = np.linalg.norm(points[0], axis=1) < 0.2501
    assert np.abs(np.linalg.norm(points[:, pillar], axis=2) - 0.25).max() < 0.1 * 0.05
    assert np.linalg.norm(points - points[0], axis=2)[:, pillar].max() > 0.1


def test_a_weak_shock_rings_round_a_pillar_and_leaves_its_nodes_spread():
    # If the pressure worked on the area that a long face cuts off the pillar, the faces would grow.
    result = run(gas_in(meshed(PILLAR), time={"end": 30}, initial=[
        {"density": "x < -0.5 ? 1.035 : 1", "pressure": "x < -0.5 ? 1.05 : 1"}]))
    points = paths(result)
    pillar = np.linalg.norm(points[0], axis=1) < 0.2501
    assert np.linalg.norm(points[1] - points[0], axis=1)[pillar].max() < 0.04
    assert result["energy_drift"] < DRIFT


@pytest.mark.parametrize("speed", [0, 1e-4])
def test_gas_stays_at_rest_round_a_pillar(speed):
    deck = gas_in(meshed(PILLAR), time={"end": 1e9, "max_cycles": 5000},
                  initial=[{"density": 1, "pressure": 1, "velocity": [f"{speed} * x", 0]}])
    assert np.abs(run(deck).dump()["PointData/velocity"]).max() < max(speed, 10 * NOISE)


def test_sliding_has_the_same_bits_on_any_ranks_and_through_a_restart():
    deck = ring()
    whole = run(deck)
    assert_same_bits(whole, run(deck, ranks=5, threads=2))
    rankine("run", write_deck(deck), "--output", "out", ranks=2,
            sets={"time.max_cycles": 50, "checkpoint.every_cycles": 50})
    rankine("restart", "out", sets={"time.max_cycles": None}, ranks=3)
    assert Run("out")["state_hash"] == whole["state_hash"]


def test_a_node_that_goes_through_a_wall_ends_the_run():
    sets = {"mesh.box.cells": [200, 10], "mesh.motion": "lagrangian", "verify": None}
    one, three = (run("sedov_2d.yaml", sets, ranks=ranks, expect=3) for ranks in (1, 3))
    assert "through a wall" in error_of(one.result)
    assert one["breakdown"] == three["breakdown"] and one["breakdown"]["cause"] == "wall"


def turned_triple_point(dimension, angle):
    """The shipped deck, turned about z. In 3D it is sheared too, so that no wall is a rectangle."""
    c, s = np.cos(angle), np.sin(angle)
    along, across = f"({c} * x + {s} * y)", f"({c} * y - {s} * x)"
    sets = {"time.end": 7, "output.dumps": 0, "mesh.motion": "lagrangian",
            "groups.driver.cells": f"{along} < 1",
            "groups.lower.cells": f"{along} > 1 && {across} < 1.5",
            "mesh.map": [f"{c} * x - {s} * y", f"{s} * x + {c} * y"]}
    if dimension == 3:
        sets["mesh.box"] = {"cells": [70, 30, 1], "min": [0, 0, 0], "max": [7, 3, 0.1]}
        sets["mesh.map"].append("z * (1 + x / 1000)")
    return sets


@pytest.mark.parametrize("kernels, dimension, angle",
                         [("fused", 2, 0), ("plain", 2, 0.6), ("fused", 3, 0.6)])
def test_a_mesh_that_folds_through_a_wall_ends_the_run(kernels, dimension, angle):
    sets = turned_triple_point(dimension, angle) | {"execution.kernels": kernels}
    one, three = (run("triple_point.yaml", sets, ranks=ranks, expect=3) for ranks in (1, 3))
    assert one["breakdown"] == three["breakdown"] and one["breakdown"]["cause"] == "wall"
    x, y, _ = one["breakdown"]["position"]
    assert -0.15 < np.cos(angle) * y - np.sin(angle) * x < -0.05
