"""Periodic boundaries, on a box and from a Gmsh file."""

import numpy as np
import pytest
from harness import (BALANCE, ROUND_OFF, assert_reproducible, by_id, centres, difference, error_of,
                     gas_in, meshed, rankine, run, write_deck)

SQUARE = """
Point(1) = {0, 0, 0, 0.11}; Point(2) = {1, 0, 0, 0.11}; Point(3) = {1.3, 1, 0, 0.11};
Point(4) = {0.3, 1, 0, 0.11};
Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {4, 3}; Line(4) = {1, 4};
Curve Loop(1) = {1, 2, -3, -4}; Plane Surface(1) = {1};
Periodic Curve {2} = {4} Translate {1, 0, 0}; Periodic Curve {3} = {1} Translate {0.3, 1, 0};
"""


def blast(dimension, side, at, motion, **changes):
    """A blast that drifts through a periodic box of two gases."""
    axes = "xyz"[:dimension]
    drift = {"pressure": 0.1, "velocity": [1, 0.5, 0.25][:dimension]}
    return {"mesh": {"box": {"cells": [side] * dimension, "min": [0] * dimension,
                             "max": [1] * dimension}, "periodic": list(axes), "motion": motion},
            "groups": {"band": {"cells": f"cos(2*pi*(x - {at})) < -0.5"}},
            "materials": {"a": {"eos": "ideal_gas", "gamma": 1.4},
                          "b": {"eos": "ideal_gas", "gamma": 1.6}},
            "initial": [drift | {"material": "a", "density": 1},
                        drift | {"material": "b", "density": 2, "group": "band"}],
            "deposit": [{"at": [at] * dimension, "energy": 0.2}], "boundaries": [],
            "time": {"end": 0.3}, **changes}


@pytest.mark.parametrize("motion", ["lagrangian", "ale", "eulerian"])
@pytest.mark.parametrize("dimension, side", [(2, 24), (3, 12)])
def test_a_blast_on_the_boundary_is_the_same_as_one_in_the_middle(dimension, side, motion):
    corner, middle = (run(blast(dimension, side, at, motion)) for at in (0, 0.5))
    assert (corner["remaps"] > 0) == (motion != "lagrangian")
    a, b = (by_id(result.dump(), "density").reshape([side] * dimension)
            for result in (corner, middle))
    assert difference(a, np.roll(b, side // 2, range(dimension))) < 100 * ROUND_OFF
    history = corner.history()
    assert history["momentum_x"][0] == pytest.approx(history["mass"][0], rel=BALANCE)
    for total in ("mass", "momentum_x", "momentum_y", "total_energy"):
        assert np.ptp(history[total]) < BALANCE * history[total][0], total


@pytest.mark.parametrize("deck", [
    blast(2, 24, 0.1, "lagrangian"), blast(2, 24, 0.1, "ale"), blast(3, 10, 0.1, "eulerian"),
    blast(2, 24, 0.1, "lagrangian", execution={"kernels": "plain"})])
def test_the_bits_do_not_depend_on_the_ranks_or_a_restart(deck):
    assert_reproducible(deck)


def test_a_wave_goes_round_a_channel_that_is_one_cell_wide():
    wave = "1e-2 * sin(2*pi*x)"
    box = {"cells": [64, 1, 2], "min": [0, 0, 0], "max": [1, 0.02, 0.04]}
    deck = gas_in({"box": box, "periodic": ["x", "y"], "motion": "eulerian"}, time={"end": 0.5},
                  initial=[{"density": f"1 + {wave}", "pressure": 1, "velocity": [2, 1, 0]}])
    result = run(deck)
    first, last = (result.dump(n)["CellData/density"] - 1 for n in (0, -1))
    assert difference(first, last) < 0.05


@pytest.mark.parametrize("options", [(), ("-format", "msh22"), ("-bin",),
                                     ("-format", "msh22", "-bin")])
def test_a_sheared_gmsh_mesh_of_triangles_carries_a_bump_through_its_corner(options):
    bump = "1 + 0.2 * exp(-30 * ((x - 0.65)^2 + (y - 0.5)^2))"
    mesh = {"file": meshed(SQUARE, *options), "periodic": True, "motion": "eulerian"}
    deck = gas_in(mesh, time={"end": 1}, boundaries=[],
                  initial=[{"density": bump, "pressure": 1, "velocity": [1.3, 1]}])
    result = run(deck, ranks=2)
    first, last = result.dump(0), result.dump()
    assert np.abs(first["CellData/density"] - last["CellData/density"]).max() < 0.04
    assert np.abs(last["CellData/pressure"] - 1).max() < 100 * ROUND_OFF


def test_the_shear_layers_grow_at_the_rate_of_linear_theory():
    result = run("kelvin_helmholtz.yaml", {"time.end": 1.5, "output.dumps": 3})
    sizes = []
    for dump in (result.dump(2), result.dump(3)):
        wave = np.exp(4j * np.pi * centres(dump)[:, 0])
        sideways = dump["PointData/velocity"][dump["Connectivity"].reshape(-1, 4), 1].mean(axis=1)
        sizes.append(abs((wave * sideways).sum()))
    times = [entry["time"] for entry in result.series()]
    assert np.log(sizes[1] / sizes[0]) / (times[3] - times[2]) == pytest.approx(2.71, rel=0.08)


def test_a_smooth_shear_starts_the_remap_before_it_locks_the_mesh():
    sets = {"mesh.motion": "auto", "mesh.box.cells": [32, 64], "time.end": 2.5}
    one, three = (run("kelvin_helmholtz.yaml", sets, ranks=ranks) for ranks in (1, 3))
    assert one["cycles"] < 2500 and one["state_hash"] == three["state_hash"]
    assert np.abs(one.dump()["PointData/velocity"][:, 1]).max() > 0.02


@pytest.mark.parametrize("sets, message", [
    ({"boundaries": [{"type": "wall", "group": "xmin"}]}, "has periodic faces"),
    ({"mesh.map": ["x * (1 + y)", "y"]}, "mesh.periodic"),
    ({"mesh.map": ["x", "y + 0.1 * sin(2*pi*x)"], "mesh.periodic": ["x"],
      "boundaries": [{"type": "wall"}]}, "only a flat wall"),
    ({"mesh.periodic": ["z"]}, "'z' is unknown"), ({"mesh.periodic": True}, "list its periodic"),
    ({"mesh.geometry": "axisymmetric"}, "only along y")])
def test_what_cannot_be_periodic_is_refused(sets, message):
    deck = write_deck(blast(2, 8, 0.5, "auto"))
    assert message in error_of(rankine("run", deck, sets=sets, expect=2))


def test_a_gmsh_file_without_translations_is_refused():
    mesh = meshed(SQUARE.split("Periodic")[0])
    deck = write_deck(gas_in({"file": mesh, "periodic": True}))
    assert "has no translation" in error_of(rankine("check", deck, expect=2))
