"""The pressure in a flow of water at 1 m/s, where ρu² is under a millionth of ρc². Each case
compares the pressure coefficient with that of the steady incompressible flow, on a coarse mesh."""

import numpy as np
import pytest
from harness import BALANCE, assert_reproducible, centres, double_only, gas_in, run

pytestmark = double_only
AMBIENT, DYNAMIC = 1e5, 500
WATER = {"eos": "stiffened_gas", "gamma": 7, "p_inf": 3.2e8}
LIQUIDS = [WATER, {"eos": "mie_gruneisen", "rho0": 1000, "c0": 1500, "s": 2, "gamma0": 0.5}]


def water_in(mesh, coefficient, velocity, end, material=None):
    return gas_in(mesh, materials={"water": material or WATER}, time={"end": end},
                  initial=[{"density": 1000, "velocity": velocity,
                            "pressure": f"{AMBIENT} + {DYNAMIC} * ({coefficient})"}])


def coefficients(dump):
    return (dump["CellData/pressure"] - AMBIENT) / DYNAMIC


def cellular_flow(depth=()):
    box = {"cells": [16, 16, 1], "min": [0] * 3, "max": [1, 1, 0.1]}
    return water_in({"box": {key: value[:2 + len(depth)] for key, value in box.items()}},
                    "(cos(2*pi*x) + cos(2*pi*y)) / 2",
                    ["sin(pi*x) * cos(pi*y)", "-cos(pi*x) * sin(pi*y)", *depth], 0.6)


@pytest.mark.parametrize("motion, depth", [("auto", ()), ("eulerian", ()), ("auto", (0,))])
def test_remaps_do_not_spoil_the_pressure_in_a_box(motion, depth):
    result = run(cellular_flow(depth), {"mesh.motion": motion, "output.dumps": 6})
    assert result["remaps"] > 0
    for number in range(7):
        dump = result.dump(number)
        x, y, _ = centres(dump, 8 if depth else 4).T
        exact = (np.cos(2 * np.pi * x) + np.cos(2 * np.pi * y)) / 2
        assert np.abs(coefficients(dump) - exact).max() < 0.6


def test_a_mesh_that_returns_slowly_is_reproducible():
    deck = cellular_flow() | {"time": {"end": 1}}
    result = assert_reproducible(deck, {"materials.water.p_inf": 3e6})
    assert "goes on as Eulerian" in result.result.stdout


def past_body(shape, material=None, **mesh):
    """The potential flow along y past a cylinder or a sphere, whose power of r is `shape`."""
    r2 = "(x^2 + y^2)"
    decay = f"{r2}^(-{shape}/2)"
    u = f"-{shape / (shape - 1)} * x * y / {r2} * {decay}"
    v = f"1 + {decay} * (1 - {shape} * y^2 / {r2}) / {shape - 1}"
    deck = water_in({"box": {"cells": [20, 32], "min": [0, 0], "max": [1, 1]},
                     "map": ["10^x * sin(pi*y)", "-10^x * cos(pi*y)"], **mesh},
                    f"1 - ({u})^2 - ({v})^2", [u, v], 0.4, material)
    deck["boundaries"].append({"group": "xmax", "type": "outflow"})
    return deck


@pytest.mark.parametrize("shape, material, mesh", [
    (2, LIQUIDS[0], {}), (2, LIQUIDS[1], {}), (3, WATER, {"geometry": "axisymmetric"})])
def test_water_has_bernoullis_pressure_round_a_cylinder_and_a_sphere(shape, material, mesh):
    result = run(past_body(shape, material, **mesh))
    dump = result.dump()
    x, y, _ = centres(dump).T
    r = np.hypot(x, y)
    radial, around = (1 - r**-shape) * y / r, (1 + r**-shape / (shape - 1)) * x / r
    error = coefficients(dump) - (1 - radial**2 - around**2)
    # Such a flow fixes its pressure only up to a constant.
    assert np.ptp(error[r < 3]) / 2 < 0.3
    assert result["energy_drift"] < BALANCE


@pytest.mark.parametrize("motion", ["lagrangian", "auto"])
def test_a_closed_round_vessel_keeps_its_pressure(motion):
    """The chords of its wall enclose a volume that changes by 10⁻³, which is worth 20 bar."""
    deck = water_in({"box": {"cells": [6, 16], "min": [0, 0], "max": [1, 1]},
                     "map": ["x * cos(pi*y)", "x * sin(pi*y)"]}, 0,
                    ["(1 - x^2 - 3*y^2) / 2", "x*y"], 0.5)
    result = run(deck, {"mesh.motion": motion})
    assert np.abs(coefficients(result.dump())).max() < 3
    kinetic = result.history()["kinetic_energy"]
    assert kinetic[-1] > 0.9 * kinetic[0] and result["energy_drift"] < BALANCE


def test_hills_vortex_of_a_gas_does_not_ring_in_its_sphere():
    """At Mach 0.05, the volume that the wall's chords give back is worth several times ρu²."""
    exact = "286 + y^2 - x^2/2 + (x^4 - y^4)/2"
    result = run(gas_in({"box": {"cells": [16, 32], "min": [0, 0], "max": [1, 1]},
                         "map": ["x * sin(pi*y)", "-x * cos(pi*y)"], "geometry": "axisymmetric"},
                        initial=[{"density": 1, "pressure": exact,
                                  "velocity": ["x*y", "1 - 2*x^2 - y^2"]}],
                        time={"end": 0.6}), {"output.dumps": 6})
    for number in range(7):
        dump = result.dump(number)
        sums = np.add.reduceat(dump["Points"][dump["Connectivity"]], dump["Offsets"][:-1])
        x, y, _ = sums.T / np.diff(dump["Offsets"])
        error = dump["CellData/pressure"] - (y**2 - x**2 / 2 + (x**4 - y**4) / 2)
        assert np.ptp(error) / 2 < 0.15


def test_the_gaps_of_a_curved_wall_are_reproducible():
    assert_reproducible(past_body(2), {"time.end": 0.005, "output.dumps": 3})


def test_dirichlets_ellipse_of_water_stays_smooth_as_its_cells_grow_long():
    """The velocity stays linear. The ellipse's equations give its minor axis and its pressure."""
    deck = water_in({"box": {"cells": [5, 6], "min": [0, 0], "max": [1, 1]},
                     "map": ["x*cos(pi/2*y)", "x*sin(pi/2*y)"]}, "1 - x^2 - y^2", ["x", "-y"], 1)
    deck["boundaries"].append({"group": "xmax", "type": "pressure", "value": AMBIENT})
    dump = run(deck).dump()
    assert dump["Points"][:, 1].max() == pytest.approx(0.4395, rel=0.01)
    assert coefficients(dump).min() > 0
    assert coefficients(dump).max() == pytest.approx(0.138, rel=0.1)


def test_water_goes_through_a_contraction_and_past_the_end_of_its_wall():
    deck = water_in({"box": {"cells": [60, 4], "min": [-6, 0], "max": [3, 1]},
                     "map": ["x", "y * (0.75 - 0.25*sin(pi/2 * max(-1, min(1, x))))"]},
                    0, [0, 0], 0.5)
    deck["boundaries"] += [
        {"group": "xmin", "type": "velocity", "value": ["5 * sin(pi*min(t, 0.2)/0.4)^2", 0]},
        {"group": "xmax", "type": "pressure", "value": AMBIENT}]
    deck["materials"]["water"] = {"eos": "stiffened_gas", "gamma": 4.4, "p_inf": 6e8}
    points = run(deck).dump()["Points"]
    assert points[:, 0].max() == pytest.approx(3 + 2 * 5 * 0.4, rel=0.01)
    assert points[points[:, 0] > 3, 1].max() == pytest.approx(0.5, abs=1e-3)
