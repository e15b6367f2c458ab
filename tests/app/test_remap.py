"""ALE and Eulerian runs, and the interfaces between materials."""

import h5py
import numpy as np
import pytest
from harness import (BALANCE, INPUTS, NOISE, ROUND_OFF, SINGLE, assert_reproducible,
                     assert_same_bits, case, centres, difference, double_only, error_of, gas_in,
                     meshed, rankine, run)

TWO_GASES = {"materials.other": {"eos": "ideal_gas", "gamma": 1.4}, "initial.1.material": "other",
             "verify.left.material": "other", "verify.right.material": "air"}
SOD_2D = {"mesh.box": {"cells": [200, 2], "min": [0, 0], "max": [1, 0.01]}}


def assert_valid(result):
    dump = result.dump()
    assert result["energy_drift"] < BALANCE and result["tangled_cells"] == 0
    assert result["remaps"] > 0 and dump["CellData/density"].min() > 0
    energy = dump["CellData/specific_energy"]
    assert energy.min() > -ROUND_OFF * energy.max()


@pytest.mark.parametrize("deck, motion, sets, limit", [
    ("sod.yaml", "eulerian", SOD_2D, 0.0054),
    ("sod.yaml", "eulerian", SOD_2D | TWO_GASES, 0.0039),
    ("sod.yaml", "eulerian", {}, 0.0054),
    ("sod.yaml", "eulerian", TWO_GASES, 0.0039),
    ("leblanc.yaml", "eulerian", {}, 0.0038),
    ("water_air.yaml", "eulerian", {}, 0.0025),
    ("sedov_2d.yaml", "eulerian", {}, 0.095),
    ("sedov_2d.yaml", "ale", {}, 0.038),
    ("sedov.yaml", "eulerian", {"mesh.box.cells": [20] * 3, "boundaries.0.type": "wall"}, 0.1),
    ("sedov.yaml", "ale", {"mesh.box.cells": [20] * 3}, 0.055),
    ("saltzman.yaml", "ale", {}, 0.025)])
def test_shocks_meet_their_limits(deck, motion, sets, limit):
    result = run(deck, sets | {"mesh.motion": motion, "verify.limits": {"density_l1": limit}})
    assert result["verified"]
    assert_valid(result)
    assert np.ptp(result.history()["mass"]) < BALANCE * result["mass"]


@double_only
@pytest.mark.parametrize("motion, limit, order", [("eulerian", 5.4e-4, 2), ("ale", 1.2e-3, 1.8)])
def test_the_taylor_green_vortex_converges(motion, limit, order):
    coarse, fine = (run("taylor_green.yaml", {"mesh.motion": motion, "time.end": 2,
                                              "mesh.box.cells": [n, n]}, threads=2)
                    ["errors"]["velocity_l1"] for n in (64, 128))
    assert coarse < limit and np.log2(coarse / fine) > order


@pytest.mark.parametrize("motion, most_cycles", [("eulerian", 430), ("ale", 450), ("auto", 450)])
def test_the_triple_point_rolls_up(motion, most_cycles):
    result = run("triple_point.yaml", {"mesh.motion": motion})
    assert 0.69 < result.history()["kinetic_energy"][-1] < 0.74
    assert ("goes on as ALE" in result.result.stdout) == (motion == "auto")
    later = run("triple_point.yaml", {"mesh.motion": motion, "time.end": 10})
    assert later["cycles"] <= most_cycles
    assert_valid(later)


@pytest.mark.parametrize("motion", ["eulerian", "ale"])
def test_each_material_keeps_its_mass(motion):
    result = run("triple_point.yaml", {"mesh.motion": motion, "checkpoint.every_cycles": 1000})
    with h5py.File(next(result.folder.glob("checkpoint_*.h5"))) as file:
        pure = file["mixed/part_count"][()] == 0
        masses = np.bincount(file["state/material"][()][pure], file["state/mass"][()][pure])
        masses += np.bincount(file["mixed/material"], file["mixed/fraction_mass_energy"][:, 1])
    assert masses == pytest.approx([9 * 0.125, 9, 3], rel=BALANCE)
    assert 0 < (~pure).sum() < 0.25 * len(pure)


def carried_ball(dimension, cells):
    state = {"density": 1, "pressure": 1, "velocity": [1] * dimension}
    axes = "xyz"[:dimension]
    return {"mesh": {"box": {"cells": [cells] * dimension, "min": [0] * dimension,
                             "max": [1] * dimension}},
            "groups": {"ball": {"cells": "+".join(f"({a} - 0.25)^2" for a in axes) + " < 0.15^2"}},
            "materials": {"light": {"eos": "ideal_gas", "gamma": 1.4},
                          "heavy": {"eos": "ideal_gas", "gamma": 5 / 3}},
            "initial": [state | {"material": "light"},
                        state | {"material": "heavy", "group": "ball", "density": 1000}],
            "boundaries": [{"type": "outflow"}, state | {"type": "inflow", "material": "light",
                                                         "group": [f"{a}min" for a in axes]}],
            "time": {"end": 0.5}, "output": {"dumps": 3}}


@pytest.mark.parametrize("dimension, cells, most_width, most_error",
                         [(2, 64, 1.35, 0.018), (3, 28, 1.35, 0.058)])
def test_a_heavy_ball_is_carried_without_a_disturbance(dimension, cells, most_width, most_error):
    result = run(carried_ball(dimension, cells), threads=2)
    first, last = result.dump(0), result.dump()
    assert all(np.array_equal(result.dump(n)["Points"], first["Points"]) for n in (1, 2, 3))
    assert np.abs(last["CellData/pressure"] - 1).max() < 10 * NOISE + 1e-12
    assert np.abs(last["PointData/velocity"][:, :dimension] - 1).max() < 10 * NOISE + 1e-12

    fraction = last["CellData/fraction_1"]
    surface = 2 * (dimension - 1) * np.pi * (0.15 * cells)**(dimension - 1)
    assert ((0.01 < fraction) & (fraction < 0.99)).sum() / surface < most_width
    points = (np.indices([8] * dimension).reshape(dimension, -1).T - 3.5) / (8 * cells)
    offsets = centres(last, 2**dimension)[:, None, :dimension] - 0.75 + points
    # The ball starts as whole cells, whose volume is not quite that of a radius of 0.15.
    radius = (fraction.sum() * dimension / (2 * (dimension - 1) * np.pi))**(1 / dimension) / cells
    exact = (np.linalg.norm(offsets, axis=2) < radius).mean(axis=1)
    assert np.abs(fraction - exact).sum() / exact.sum() < most_error
    assert fraction.sum() == pytest.approx(first["CellData/fraction_1"].sum(), rel=ROUND_OFF)


def test_the_bow_shock_stands_ahead_of_the_step():
    result = run("step.yaml", threads=2)
    dump = result.dump()
    x, y, _ = centres(dump).T
    floor = np.flatnonzero(y < 0.02)
    floor = floor[np.argsort(x[floor])][:16]
    assert 0.30 < np.interp(5.67, dump["CellData/pressure"][floor], x[floor]) < 0.335
    assert_valid(result)


def test_the_helium_cylinder_moves_at_the_measured_speeds():
    """Haas and Sturtevant measured 230 m/s for the jet, and 145 m/s for the downstream edge."""
    result = run("helium_bubble.yaml", threads=2)
    edges = []
    for dump in (result.dump(4), result.dump(8)):
        x, y, _ = centres(dump).T
        on_axis = x[(y < 0.001) & (dump["CellData/fraction_1"] > 0.5)]
        edges.append(np.array([on_axis.min(), on_axis.max()]))
    assert (edges[1] - edges[0]) / 2e-4 == pytest.approx([230, 145], rel=0.1)
    assert_valid(result)


def test_the_kinetic_energy_is_that_of_cloverleaf():
    result = run("cloverleaf.yaml")
    assert result.history()["kinetic_energy"][-1] == pytest.approx(4.8535, rel=0.012)


def test_three_materials_in_3d_keep_their_symmetry():
    result = run("triple_point_3d.yaml", {"mesh.box.cells": [28, 12, 12], "time.end": 2})
    dump = result.dump()
    density = dump["CellData/density"][np.argsort(dump["CellData/cell_id"])].reshape(12, 12, 28)
    assert difference(density, density.swapaxes(0, 1)) < (0.01 if SINGLE else 1e-6)
    assert sum(dump[f"CellData/fraction_{m}"] for m in range(3)) == pytest.approx(1, abs=ROUND_OFF)
    assert_valid(result)


def test_a_blast_in_a_room_leaves_the_pillar_round():
    result = run("room.yaml")
    assert_valid(result)
    first, last = (np.linalg.norm(result.dump(n)["Points"] - [3, 1.2, 0], axis=1) for n in (0, 10))
    pillar = first < 0.301
    assert last.min() > 0.28 and last[pillar].max() < 0.31
    dump = result.dump()
    mean = np.average(dump["CellData/pressure"], weights=dump["CellData/volume"])
    assert mean == pytest.approx(0.4 * result["total_energy"] / result["volume"], rel=0.05)


def test_only_a_lagrangian_run_may_finish_tangled():
    tangled = run(case("gresho"), {"mesh.motion": "lagrangian", "time.end": 1})
    assert tangled["tangled_cells"] > 0 and "tangled" in tangled.result.stdout
    assert_valid(run(case("gresho"), {"time.end": 1.5}))
    assert_valid(run("sedov_2d.yaml", {"mesh.box.cells": [200, 10], "verify": None}))


@pytest.mark.parametrize("deck, cells, limit", [
    ("noh_2d.yaml", [120, 12], 0.16), ("noh_rz.yaml", [80, 8], 0.15),
    ("noh_3d.yaml", [40, 20, 10], 0.1), ("noh_3d.yaml", [24, 24, 4], 0.17)])
def test_long_cells_that_fold_through_a_wall_are_drawn_back(deck, cells, limit):
    result = run(deck, {"mesh.box.cells": cells, "verify.limits": {"density_l1": limit}})
    assert_valid(result)
    assert result.dump()["Points"].min() > -NOISE


@pytest.mark.parametrize("deck, sets", [
    ("triple_point.yaml", {"time.end": 1.08}), ("triple_point.yaml", {"time.end": 1.1}),
    ("sedov_2d.yaml", {"mesh.box.cells": [200, 10], "verify": None, "time.end": 0.115})])
def test_a_run_that_ends_as_it_starts_to_tangle_is_untangled(deck, sets):
    assert_valid(run(deck, sets))


def test_a_mesh_that_does_not_tangle_is_never_remapped():
    automatic = run("sedov_2d.yaml")
    assert automatic["remaps"] == 0
    assert_same_bits(automatic, run("sedov_2d.yaml", {"mesh.motion": "lagrangian"}))


@pytest.mark.parametrize("motion", ["eulerian", "ale"])
def test_a_gas_turns_in_a_sphere_of_split_tetrahedra(motion):
    mesh = meshed('SetFactory("OpenCASCADE"); Sphere(1) = {0, 0, 0, 1}; Mesh.MeshSizeMax = 0.35;')
    result = run(gas_in(mesh, time={"end": 2}, initial=[
        {"density": 1, "pressure": 2, "velocity": [0, "-z * (1 + x)", "y * (1 + x)"]}]),
        {"mesh.motion": motion})
    assert_valid(result)
    assert np.linalg.norm(result.dump()["Points"], axis=1).max() < 1.03


def test_a_gas_keeps_turning_in_an_eulerian_ring():
    result = run(case("ring"), {"mesh.motion": "eulerian", "time.end": 3})
    kinetic = result.history()["kinetic_energy"]
    assert kinetic[-1] == pytest.approx(kinetic[0], rel=1e-3)


@pytest.mark.parametrize("deck, sets", [
    ("triple_point.yaml", {"time.end": 2}),
    ("triple_point_3d.yaml", {"mesh.box.cells": [14, 6, 6], "time.cfl": 0.3}),
    ("step.yaml", {"mesh.refine": 2, "time.end": 1}),
    ("room.yaml", {"mesh.refine": 0, "mesh.motion": "ale", "time.end": 0.01}),
    # Much of the next two is at rest, which the remap skips by whole vectors of cells and nodes.
    ("cloverleaf.yaml", {"mesh.box.cells": [61, 47], "time.end": 3}),
    ("sedov.yaml", {"mesh.box.cells": [15, 14, 13], "mesh.motion": "eulerian", "verify": None,
                    "time.end": 0.002}),
    ("noh_3d.yaml", {"mesh.box.cells": [12, 12, 2], "mesh.motion": "ale", "verify": None})])
def test_the_bits_do_not_depend_on_ranks_output_or_restarts(deck, sets):
    whole = assert_reproducible(deck, sets)
    assert whole["remaps"] > 0
    assert run(deck, sets | {"output.dumps": 0})["state_hash"] == whole["state_hash"]


@pytest.mark.parametrize("deck, sets, message", [
    ("step.yaml", {"mesh.motion": "lagrangian"}, "need mesh.motion: eulerian"),
    ("saltzman.yaml", {"mesh.motion": "eulerian"}, "cannot follow a velocity"),
    ("step.yaml", {"boundaries.1.density": None}, "density"),
    ("sod.yaml", {"mesh.motion": "euler"}, "eulerian")])
def test_a_deck_that_cannot_work_is_refused(deck, sets, message):
    assert message in error_of(rankine("check", INPUTS / deck, sets=sets, expect=2))
