"""A wall lets go of a solid that strikes it, and holds one that starts at rest on it."""

import numpy as np
import pytest
from harness import (DRIFT, NOISE, assert_reproducible, case, double_only, error_of, meshed,
                     rankine, run, write_deck)

SPEED = 5
SLENDER = {"mesh.box.cells": [2, 100], "mesh.box.max": [0.002, 0.1]}
PLANAR = {"mesh.geometry": None, "mesh.box.cells": [1, 100], "mesh.box.max": [0.001, 0.1]}
# One entry has the wall that is struck, and the two planes of symmetry.
QUARTER = {"mesh": {"box": {"cells": [1, 100, 1], "min": [0] * 3, "max": [0.001, 0.1, 0.001]}},
           "initial.0.velocity": [0, -SPEED, 0], "gauges.end.follow": [0, 0, 0],
           "boundaries.1.group": ["xmin", "ymin", "zmin"]}


def mean_velocity(result, axis="y"):
    history = result.history()
    return history[f"momentum_{axis}"] / history["mass"]


@pytest.mark.parametrize("sets", [SLENDER, PLANAR, QUARTER], ids=["r-z", "planar", "3D"])
def test_a_bar_leaves_the_wall_with_its_speed(sets):
    """A thick bar keeps more as vibration, since its waves disperse."""
    result = assert_reproducible(case("bar_rebound"), sets)
    assert 0.97 < mean_velocity(result)[-1] / SPEED < 1
    rows = result.gauges()
    assert rows["wall.force_y"].max() <= 0 and rows["end.y"].min() > -0.1 * NOISE
    assert result["energy_drift"] < 10 * DRIFT and result.history()["boundary_work"][-1] == 0
    history = result.history()
    assert rows["wall.impulse_y"][-1] == pytest.approx(
        history["momentum_y"][0] - history["momentum_y"][-1], rel=1e-3)


def test_the_contact_lasts_as_long_as_rod_theory_says():
    rows = run(case("bar_rebound")).gauges()
    assert rows["time"][rows["wall.force_y"] < -8e3].max() == pytest.approx(39e-6, rel=0.03)


def test_planes_of_symmetry_hold_and_the_log_says_so():
    result = run(case("bar_rebound"), QUARTER)
    start, end = result.dump(0)["Points"], result.dump()["Points"]
    assert (end[start[:, 0] == 0, 0] == 0).all() and end[:, 1].min() > 5e-5
    assert ("boundaries[1] lets the solid go on 1 face, and holds it on 200 faces"
            in result.result.stdout)


@pytest.mark.parametrize("velocity, separates, leaves", [
    (-SPEED, False, False), (SPEED, None, False), (SPEED, True, True)])
def test_the_deck_decides_if_it_says(velocity, separates, leaves):
    result = run(case("bar_rebound"), {"initial.0.velocity.1": velocity,
                                       "boundaries.1.separates": separates})
    if leaves:
        assert mean_velocity(result) == pytest.approx(SPEED, rel=1e-5)
    assert (result.gauges()["end.y"].max() > 0) == leaves
    assert ("lets the solid go" in result.result.stdout) == leaves


def test_only_a_wall_separates():
    result = rankine("check", write_deck(case("bar_rebound")),
                     sets={"boundaries.0.separates": True}, expect=2)
    assert "only a wall separates" in error_of(result)


@double_only
def test_a_bar_comes_back_under_gravity_and_bounces_again():
    gravity = 5e4
    result = assert_reproducible(case("bar_rebound"), PLANAR | {
        "mesh.box.cells": [1, 40], "gravity": [0, -gravity], "time.end": 3.2e-4})
    rows, history = result.gauges(), result.history()
    touching = rows["time"][rows["wall.force_y"] < 0]
    flight = np.diff(touching).argmax()
    leaving = np.interp(touching[flight] + 2e-5, history["time"], mean_velocity(result))
    assert np.diff(touching)[flight] == pytest.approx(2 * (leaving / gravity + 2e-5), rel=0.05)
    assert mean_velocity(result)[-1] > 0 and rows["end.y"].min() > -1e-3 * 0.1 / 40
    assert result["energy_drift"] < 10 * DRIFT


@pytest.mark.parametrize("sets", [
    {}, {"mesh.geometry": None, "boundaries.1.group": ["xmin", "ymin"]}, QUARTER],
    ids=["r-z", "planar", "3D"])
def test_a_bar_with_a_round_end_leaves_a_round_cup(sets):
    depth = ["z"] if "mesh" in sets else []
    squared = "(x^2 + z^2)" if depth else "x^2"
    result = assert_reproducible(case("bar_rebound"), sets | {
        "mesh.box": {"cells": [3, 60, 3][:2 + len(depth)], "min": [0] * (2 + len(depth)),
                     "max": [0.005, 0.1, 0.005][:2 + len(depth)]},
        "mesh.map": ["x", f"y + 30 * {squared} * (1 - 10 * y)", *depth]})
    assert 0.94 < mean_velocity(result)[-1] / SPEED < 1
    force = result.gauges()["wall.force_y"]
    assert force.max() < -NOISE * force.min() and result["energy_drift"] < 10 * DRIFT


@double_only
def test_a_block_slides_round_the_inside_of_a_drum_without_losing_speed():
    """It strikes the wall slightly, so only its turn keeps it there."""
    deck = case("bar_rebound") | {
        "mesh": {"box": {"cells": [2, 40], "min": [0.9, 0], "max": [1, 3]},
                 "map": ["x * cos(y)", "x * sin(y)"]}, "gauges": {}, "time": {"end": 2e-3}}
    deck["initial"][0]["velocity"] = ["-100 * y + x", "100 * x + y"]
    deck["boundaries"][1]["group"] = "xmax"
    result = run(deck)
    radii = np.hypot(*result.dump()["Points"][:, :2].T)
    kinetic = result.history()["kinetic_energy"]
    assert radii.max() < 1.001 and kinetic[-1] > 0.98 * kinetic[0]
    assert result["energy_drift"] < 10 * DRIFT


@pytest.mark.parametrize("geometry", ["planar", "axisymmetric"])
def test_a_shell_rebounds_from_a_round_wall_within_its_plane(geometry):
    """It leaves at nearly its speed, and swings in by that over its breathing frequency."""
    young, poisson, density = 2, 0.3, 7.85
    stiffness = young / (1 - poisson**2) if geometry == "planar" else 2 * young / (1 - poisson)
    result = run({
        "mesh": {"box": {"cells": [10, 32], "min": [9.75, 0], "max": [10.25, 1]},
                 "map": ["x*cos(pi/2*y)", "x*sin(pi/2*y)"], "geometry": geometry},
        "materials": {"steel": {"eos": "mie_gruneisen", "rho0": density, "c0": 0.46078, "s": 1.5,
                                "gamma0": 2, "strength": {"shear_modulus": 0.76923}}},
        "initial": [{"density": density, "specific_energy": 0,
                     "velocity": ["1e-3*x/sqrt(x^2+y^2)", "1e-3*y/sqrt(x^2+y^2)"]}],
        "boundaries": [{"type": "wall"}, {"group": "xmin", "type": "free"}],
        "gauges": {"middle": {"follow": [7.0710678, 7.0710678]}}, "time": {"end": 40}})
    rows, history = result.gauges(), result.history()
    assert not result.dump()["PointData/velocity"][:, 2].any()
    assert history["kinetic_energy"].max() == history["kinetic_energy"][0]
    travel = 10 - np.hypot(rows["middle.x"], rows["middle.y"]).min()
    assert 0.85 < travel / (1e-3 * 10 * np.sqrt(density / stiffness)) < 1


def test_a_fluid_stays_on_a_wall_that_separates():
    sets = {"materials.steel.strength": None, "initial.0.velocity.1": SPEED,
            "boundaries.1.separates": True, "mesh.motion": "lagrangian", "time.end": 1e-5}
    assert run(case("bar_rebound"), sets).gauges()["end.y"].max() == 0


def test_a_ball_meets_the_plane_of_its_flat_as_hertz_found():
    """Only a flat of 0.4 mm starts on the wall, and the contact grows to 1.07 mm."""
    mesh = meshed("""y = Sqrt(0.01^2 - 4e-4^2); Point(1) = {0, 0, 0, 2e-4};
        Point(2) = {4e-4, 0, 0, 2e-4}; Point(3) = {0, y, 0}; Point(4) = {0, y + 0.01, 0, 0.003};
        Point(5) = {0.01, y, 0, 0.002}; Line(1) = {1, 2}; Circle(2) = {2, 3, 5};
        Circle(3) = {5, 3, 4}; Line(4) = {4, 1}; Curve Loop(1) = {1:4}; Plane Surface(1) = {1};
        Physical Surface("ball") = {1}; Physical Curve("flat") = {1};""")
    result = assert_reproducible({
        "mesh": {"file": mesh, "geometry": "axisymmetric"},
        "materials": {"steel": {"eos": "mie_gruneisen", "rho0": 7850, "c0": 4608, "s": 1.5,
                                "gamma0": 2, "strength": {"shear_modulus": 7.692e10}}},
        "initial": [{"density": 7850, "specific_energy": 0, "velocity": [0, -10]}],
        "boundaries": [{"type": "free"}, {"group": "flat", "type": "wall"}],
        "gauges": {"wall": {"faces": "flat"}}, "time": {"end": 3.6e-5},
        "output": {"dumps": 2, "gauge_cycles": 20}})
    rows, history = result.gauges(), result.history()
    force = -np.diff(rows["wall.impulse_y"]) / np.diff(rows["time"])
    assert force.max() == pytest.approx(36.1e3, rel=0.1)
    assert rows["time"][1:][force > 1].max() == pytest.approx(32e-6, rel=0.1)
    assert rows["wall.impulse_y"][-1] == pytest.approx(
        history["momentum_y"][0] - history["momentum_y"][-1], rel=1e-2)
    assert result.dump(1)["Points"][:, 1].min() > -1e-7


def test_a_wall_under_part_of_a_flat_side_is_a_peg():
    result = run(case("bar_rebound"), {
        "mesh.box": {"cells": [20, 2], "min": [0, 0], "max": [0.02, 0.002]}, "time.end": 1e-5,
        "groups.peg.faces": "y < 1e-6 && x < 0.004", "boundaries.1.group": "peg", "gauges": None})
    assert result.dump()["Points"][:, 1].min() < -0.5 * SPEED * 1e-5


@double_only
@pytest.mark.parametrize("depth", [[], [0.1]], ids=["2D", "3D"])
def test_an_arc_coasts_along_its_own_curved_wall(depth):
    """The ends of the wall must not act as a spring."""
    extra = len(depth)
    rows = run({
        "mesh": {"box": {"cells": [20, 1] + [2] * extra, "min": [-0.6, 1] + [0] * extra,
                         "max": [0.6, 1.1] + depth},
                 "map": ["-y*sin(x)", "-y*cos(x)"] + ["z"] * extra},
        "materials": {"metal": {"eos": "mie_gruneisen", "rho0": 1, "c0": 0.9, "s": 1, "gamma0": 1,
                                "strength": {"shear_modulus": 0.4}}},
        "initial": [{"density": 1, "pressure": 0, "velocity": ["-1e-4*y", "1e-4*x"] + [0] * extra}],
        "boundaries": [{"type": "free"}, {"group": "ymax", "type": "wall"}],
        "gauges": {"middle": {"follow": [0, -1.05] + [0] * extra}}, "time": {"end": 200}}).gauges()
    assert rows["middle.x"][-1] == pytest.approx(1.05 * 1e-4 * 200, rel=0.02)
