"""Axisymmetric problems, gravity, and how they combine with the rest."""

import itertools

import numpy as np
import pytest
from harness import (DRIFT, BALANCE, INPUTS, NOISE, ROUND_OFF, SINGLE, assert_reproducible, by_id,
                     centres, difference, double_only, error_of, gas_in, meshed, rankine, run,
                     write_deck)

AXISYMMETRIC = {"mesh.geometry": "axisymmetric"}


@pytest.mark.parametrize("deck, sets, most_cycles", [
    ("sedov_rz.yaml", {}, 830), ("sedov_rz.yaml", {"mesh.motion": "ale"}, 1050),
    ("sedov_rz.yaml", {"mesh.motion": "eulerian", "verify.limits.density_l1": 0.12}, 2000),
    ("noh_rz.yaml", {}, 310)])
def test_spherical_shocks_meet_their_limits(deck, sets, most_cycles):
    result = run(deck, sets)
    assert result["verified"] and result["cycles"] <= most_cycles
    assert result["energy_drift"] < (BALANCE if result["remaps"] or SINGLE else DRIFT)
    assert result["tangled_cells"] == 0 and (result["remaps"] > 0) == ("mesh.motion" in sets)
    if deck == "sedov_rz.yaml":
        assert result["mass"] == pytest.approx(np.pi * 1.2**3, rel=ROUND_OFF)


@pytest.mark.parametrize("motion", ["lagrangian", "eulerian"])
def test_a_shock_along_the_axis_stays_planar(motion):
    box = {"cells": [7, 200], "min": [0, 0], "max": [0.05, 1]}
    result = run("sod.yaml", AXISYMMETRIC | {
        "mesh.box": box, "mesh.motion": motion, "groups.left.cells": "y < 0.5", "verify.axis": "y",
        "verify.limits": {"density_l1": 0.0054}})
    density = by_id(result.dump(), "density").reshape(200, 7)
    assert np.ptp(density, axis=1).max() < 100 * ROUND_OFF


def test_a_cylindrical_shock_is_that_of_the_planar_mesh():
    box = {"cells": [100, 2], "min": [0, 0], "max": [1, 0.02]}
    assert run("noh_rz.yaml",
               {"mesh.box": box, "initial.0.velocity": [-1, 0], "verify.dimension": 2,
                "boundaries.1.group": ["ymin", "ymax"],
                "verify.limits.density_l1": 0.034})["verified"]


def test_a_polar_mesh_keeps_an_implosion_nearly_round():
    result = run("noh_rz.yaml", {
        "mesh.box": {"cells": [50, 20], "min": [0.02, 0], "max": [1, 1]}, "verify": None,
        "mesh.map": ["x * cos(y * pi/2)", "x * sin(y * pi/2)"], "mesh.motion": "lagrangian",
        "boundaries.1.group": ["xmin", "ymin"]})
    start, end = (np.linalg.norm(result.dump(n)["Points"], axis=1) for n in (0, -1))
    rings = end[np.argsort(start)].reshape(51, 21)[25:]
    assert (np.ptp(rings, axis=1) / rings.mean(axis=1)).max() < 0.03


def test_a_pressure_holds_a_sphere_of_split_triangles_at_rest():
    mesh = meshed('SetFactory("OpenCASCADE"); Disk(1) = {0, 0, 0, 1}; Mesh.MeshSizeMax = 0.2;'
                  "Rectangle(2) = {-2, -2, 0, 2, 4}; BooleanDifference{Surface{1}; Delete;}"
                  "{Surface{2}; Delete;}")
    for boundary in ({"type": "pressure", "value": 1}, {"type": "wall"}):
        result = run(gas_in(mesh, boundaries=[boundary]), AXISYMMETRIC)
        assert result["volume"] == pytest.approx(4 * np.pi / 3, rel=0.02)
        assert np.abs(result.dump()["PointData/velocity"]).max() < 10 * NOISE


def test_a_hollow_ring_closes_on_the_axis():
    deck = gas_in({"box": {"cells": [10, 4], "min": [0.5, 0], "max": [1, 0.2]}}, time={"end": 1},
                  initial=[{"density": 1, "pressure": 0, "velocity": [-1, 0]}],
                  boundaries=[{"type": "free"}])
    radius = run(deck, AXISYMMETRIC | {"gauges.inner": {"follow": [0.5, 0.1]}}).gauges()["inner.x"]
    assert -0.01 < radius.min() and radius[-1] < 0.01


def column(dimension=2, jitter=0, **changes):
    """A box whose height is along its last axis. The jitter moves the inner nodes."""
    cells, size = ([10, 20], [0.5, 1]) if dimension == 2 else ([4, 3, 20], [0.2, 0.15, 1])
    axes = "xyz"[:dimension]
    inner = "*".join(f"({a} > 1e-6 && {a} < {side} - 1e-6)" for a, side in zip(axes, size))
    mesh = {"box": {"cells": cells, "min": [0] * dimension, "max": size},
            "map": [f"{a} + {0.05 * jitter} * {inner} * sin({977 + 300 * n}*x + 631*y + 353*z)"
                    for n, a in enumerate(axes)]}
    return gas_in(mesh, gravity=[0] * (dimension - 1) + [-1], **changes)


def fastest(result):
    return np.linalg.norm(result.dump()["PointData/velocity"], axis=1).max()


@double_only
@pytest.mark.parametrize("dimension, sets", [(2, {}), (2, AXISYMMETRIC), (3, {}),
                                             (2, {"mesh.motion": "eulerian"})])
def test_a_balanced_column_of_air_stays_at_rest(dimension, sets):
    z = "xyz"[dimension - 1]
    air = {"pressure": f"exp(-{z}) * cosh(0.025)", "density": f"exp(-{z}) * sinh(0.025) / 0.025"}
    result = run(column(dimension, initial=[air], time={"end": 200 if dimension == 2 else 50}),
                 sets)
    assert fastest(result) / 1.4**0.5 < 1e-12 and result["energy_drift"] < DRIFT


@pytest.mark.parametrize("jitter, limit", [(0, 8e-5), (0.2, 1e-3)])
def test_a_sampled_column_of_air_barely_moves(jitter, limit):
    air = {"pressure": "exp(-y)", "density": "exp(-y)"}
    assert fastest(run(column(2, jitter, initial=[air], time={"end": 200}))) / 1.4**0.5 < limit


@double_only
@pytest.mark.parametrize("dimension, sets", [(2, {}), (2, AXISYMMETRIC), (3, {})])
def test_water_with_a_free_top_stays_at_rest_on_a_rough_mesh(dimension, sets):
    z = "xyz"[dimension - 1]
    deck = column(dimension, 0.2, time={"end": 20 if dimension == 2 else 2},
                  materials={"water": {"eos": "stiffened_gas", "gamma": 7, "p_inf": 400 / 7}},
                  initial=[{"density": 1, "pressure": f"1 - {z}"}],
                  boundaries=[{"type": "wall"}, {"type": "free", "group": f"{z}max"}])
    assert fastest(run(deck, sets)) < 1e-11


@double_only
def test_a_heavy_gas_sinks_at_the_rate_of_linear_theory():
    sets = {f"initial.{i}.velocity": [f"{sign}1e-5 * sin(2*pi*x) * exp(-2*pi*abs(y))",
                                      "1e-5 * cos(2*pi*x) * exp(-2*pi*abs(y))"]
            for i, sign in enumerate(("-", ""))}
    result = run("rayleigh_taylor.yaml", sets | {
        "mesh.motion": "lagrangian", "time.end": 3, "gauges.top": {"follow": [0, 0]}})
    gauges = result.gauges()
    early, late = np.interp([2, 3], gauges["time"], gauges["top.velocity_y"])
    assert np.log(late / early) == pytest.approx(1.447, rel=0.038)
    assert result["energy_drift"] < DRIFT


@pytest.mark.parametrize("motion", ["auto", "eulerian"])
def test_the_spike_falls_and_gravity_pays_for_it(motion):
    result = run("rayleigh_taylor.yaml", {"mesh.box.cells": [16, 64], "mesh.motion": motion,
                                          "time.end": 7})
    potential = [(dump["CellData/density"] * dump["CellData/volume"]) @ centres(dump)[:, 1]
                 for dump in (result.dump(0), result.dump())]
    assert potential[0] - potential[1] > 0.02
    assert result.history()["source_work"][-1] == pytest.approx(potential[0] - potential[1],
                                                                rel=0.1)
    assert result["energy_drift"] < BALANCE and result["tangled_cells"] == 0


def test_the_jet_pierces_the_helium_sphere():
    dump = run("helium_sphere.yaml").dump()
    helium, radius = dump["CellData/fraction_1"] * dump["CellData/volume"], centres(dump)[:, 0]
    # The shock compresses the helium nearly along its isentrope.
    assert helium.sum() == pytest.approx(4.77e-5 * (101325 / 167820)**(1 / 1.648), rel=0.08)
    assert helium[radius < 0.005].sum() < 0.01 * helium.sum()


def combination(geometry, material, motion, gravity):
    dimension = 3 if geometry == "3d" else 2
    other = {"eos": "stiffened_gas", "gamma": 3, "p_inf": 1}
    if material == "solid":
        other["strength"] = {"shear_modulus": 1, "yield_stress": 0.1}
    mesh = {"box": {"cells": [12, 14] if dimension == 2 else [7, 8, 5], "min": [0] * dimension,
                    "max": [1] * dimension}, "motion": motion}
    if dimension == 2:
        mesh["geometry"] = geometry
    return gas_in(mesh, groups={"lump": {"cells": "x + y > 1"}}, time={"end": 0.25},
                  materials={"gas": {"eos": "ideal_gas", "gamma": 1.4}, "other": other},
                  initial=[{"material": "gas", "density": 1, "pressure": 12},
                           {"material": "other", "group": "lump", "density": 3, "pressure": 1}],
                  gravity=[0, -gravity, 0][:dimension])


@pytest.mark.parametrize("geometry, material, motion, gravity", itertools.product(
    ("planar", "axisymmetric", "3d"), ("fluid", "solid"), ("auto", "lagrangian", "ale", "eulerian"),
    (0, 2)))
def test_every_combination_works_or_is_refused(geometry, material, motion, gravity):
    deck = combination(geometry, material, motion, gravity)
    if material == "solid" and motion == "eulerian":
        assert "solids are not remapped" in error_of(rankine("check", write_deck(deck), expect=2))
        return
    fused, plain = (run(deck, {"execution.kernels": kernels}) for kernels in ("fused", "plain"))
    history = fused.history()
    assert history["kinetic_energy"][-1] > 0.001 * history["total_energy"][0]
    assert (history["source_work"][-1] != 0) == (gravity != 0)
    assert max(fused["energy_drift"], plain["energy_drift"]) < 10 * DRIFT
    assert np.ptp(history["mass"]) < BALANCE * fused["mass"]
    gap = difference(fused.dump()["CellData/density"], plain.dump()["CellData/density"])
    assert gap < (0.02 if SINGLE else 1e-8)


@pytest.mark.parametrize("choice", [("axisymmetric", "fluid", "eulerian"), ("3d", "fluid", "ale"),
                                    ("axisymmetric", "solid", "auto"), ("3d", "solid", "auto")])
def test_the_bits_do_not_depend_on_the_ranks_or_a_restart(choice):
    assert_reproducible(combination(*choice, 2))


@pytest.mark.parametrize("deck, sets, message", [
    ("sedov_rz.yaml", {"mesh.box.min": [-0.1, 0]}, "negative radius"),
    ("sedov_rz.yaml", {"gravity": [1, 0]}, "must be along y"),
    ("sedov.yaml", AXISYMMETRIC, "is for a 2D mesh"),
    ("taylor_green.yaml", AXISYMMETRIC, "is not for mesh.geometry"),
    ("sedov.yaml", {"gravity": [0, 1]}, "needs three values")])
def test_a_deck_that_cannot_work_is_refused(deck, sets, message):
    assert message in error_of(rankine("check", INPUTS / deck, sets=sets, expect=2))
