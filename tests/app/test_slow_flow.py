"""Free fall, the slow flow of a stiff liquid, and weak waves."""

import numpy as np
import pytest
from harness import (BALANCE, ROUND_OFF, assert_reproducible, by_id, case, difference, double_only,
                     gas_in, run)

CUBE = {"mesh.box": {"cells": [5] * 3, "min": [0] * 3, "max": [1] * 3}, "gravity": [0, -9.81, 0]}


@pytest.mark.parametrize("sets", [{}, {"mesh.geometry": "axisymmetric"}, CUBE])
def test_a_block_of_water_keeps_its_shape_as_it_falls(sets):
    result = run(case("free_fall"), sets)
    moved = result.dump()["Points"] - result.dump(0)["Points"]
    assert np.ptp(moved, axis=0).max() < ROUND_OFF * (1 if ROUND_OFF < 1e-9 else 20)
    assert moved[:, 1] == pytest.approx(-19.62, rel=ROUND_OFF)


@double_only
def test_a_periodic_gas_falls_as_one():
    assert np.abs(run(case("falling_gas")).dump()["PointData/velocity"] - [0, -10, 0]).max() < 1e-9


@pytest.mark.parametrize("sets, limit", [({}, 0.02),
                                         ({"mesh.motion": "eulerian", "time.end": 0.55}, 0.04)])
def test_a_drop_falls_through_air_as_one(sets, limit):
    result = assert_reproducible(case("drop_in_air"), sets)
    dump = result.dump()
    water = dump["CellData/density"] > 990
    nodes = dump["Connectivity"].reshape(-1, 4)[water].ravel()
    assert np.ptp(dump["PointData/velocity"][nodes], axis=0).max() < limit


@double_only
@pytest.mark.parametrize("depth", [[], [0]])
def test_water_sloshes_without_damping_at_the_period_of_linear_theory(depth):
    deck = case("sloshing")
    if depth:
        deck["mesh"] = {"box": {"cells": [20, 10, 1], "min": [0] * 3, "max": [1, 0.5, 0.2]},
                        "map": [*deck["mesh"]["map"], "z"]}
    rows = run(deck, {"gravity": [0, -9.81, *depth], "gauges": {
        "high": {"follow": [0, 0.52, *depth]}, "low": {"follow": [1, 0.48, *depth]}}}).gauges()
    amplitude = np.where(rows["time"] > 0.9, rows["high.y"] - rows["low.y"], 0) / 0.04
    assert amplitude.max() == pytest.approx(1, abs=0.02)
    assert rows["time"][amplitude.argmax()] == pytest.approx(1.182, rel=0.01)


def test_a_vortex_at_mach_001_keeps_its_energy():
    deck = case("gresho")
    deck["initial"][0]["pressure"] = f"6000 + ({deck['initial'][0]['pressure']})"
    kinetic = run(deck, {"mesh.box.cells": [24, 24], "mesh.motion": "eulerian", "time.end": 0.5}
                  ).history()["kinetic_energy"]
    assert kinetic[-1] > 0.85 * kinetic[0]


@double_only
@pytest.mark.parametrize("mesh, overshoot", [
    ({"cells": [4, 200], "min": [0, 0], "max": [0.1, 100]}, 0.08),
    ({"cells": [4, 200], "min": [0, 0], "max": [2, 100]}, 0.06),
    ({"cells": [1, 200, 1], "min": [0] * 3, "max": [0.1, 100, 0.1]}, 0.08)])
def test_a_water_hammer_does_not_ring(mesh, overshoot):
    sets = {"mesh.box": mesh, "time.end": 0.3}
    if len(mesh["cells"]) == 3:
        sets |= {"mesh.geometry": None, "initial.0.velocity": [0, 1, 0],
                 "gauges": {"g": {"at": [0.01, 99.9, 0.01]}}}
    result = run(case("water_hammer"), sets)
    rise = (result.gauges()["g.pressure"] - 2e6) / 1.486e6
    assert 1 < rise.max() < 1 + overshoot and -1.05 < rise.min() < -0.99
    assert result["energy_drift"] < BALANCE


@double_only
def test_a_faint_standing_wave_converges_at_second_order():
    def density(cells):
        deck = gas_in({"box": {"cells": [cells, 1], "min": [0, 0], "max": [1, 1 / cells]}},
                      initial=[{"density": 1.4, "pressure": 1, "velocity": ["1e-5*sin(pi*x)", 0]}],
                      time={"end": 0.3})
        x = (np.arange(cells) + 0.5) / cells
        exact = -1.4e-5 * np.sin(0.3 * np.pi) * np.cos(np.pi * x)
        return difference(exact, by_id(run(deck).dump(), "density") - 1.4)

    assert np.log2(density(16) / density(64)) / 2 > 1.7


def bowl(cells, pressure="-9810 * y", end=1, **mesh):
    """Water fills a round channel of radius 1 up to its centre."""
    polar = {"box": {"cells": cells, "min": [0] * len(cells), "max": [1] * len(cells)},
             "map": ["-x * cos(pi * y)", "-x * sin(pi * y)"]}
    return gas_in(polar | mesh, gravity=[0, -9.81, 0][:len(cells)], time={"end": end},
                  materials={"water": {"eos": "stiffened_gas", "gamma": 7, "p_inf": 1.5e6}},
                  initial=[{"density": 1000, "pressure": pressure}],
                  groups={"top": {"faces": "y > -1e-9"}},
                  boundaries=[{"type": "wall"}, {"group": "top", "type": "free"}])


@pytest.mark.parametrize("deck", [
    bowl([6, 12]),
    bowl([6, 6], geometry="axisymmetric", map=["x * sin(pi/2 * y)", "-x * cos(pi/2 * y)"]),
    bowl([5, 4, 5], map=["x", "(y - 1) * (1 - x * x / 2 - x * z / 3)", "z + 0.2 * x * z"])],
    ids=["planar", "r-z", "3D"])
def test_water_stays_at_rest_in_a_bowl(deck):
    result = run(deck, ranks=2)
    assert np.abs(result.dump()["PointData/velocity"]).max() < 100 * ROUND_OFF


@double_only
def test_water_sloshes_in_a_round_channel_at_its_period():
    """Lamb gives ω²R/g = 1.356, so half a period is 0.861 s. The tilt is then reversed."""
    deck = bowl([12, 24], "9810 * (0.01 * x - y)", 1.2,
                map=["-x * cos(pi * y + 0.01)", "-x * sin(pi * y + 0.01)"])
    deck |= {"groups": {}, "gauges": {"side": {"follow": [0.6, -0.01]}},
             "boundaries": [{"type": "wall"}, {"group": ["ymin", "ymax"], "type": "free"}]}
    result = run(deck)
    rows = result.gauges()
    assert rows["time"][rows["side.y"].argmin()] == pytest.approx(0.861, rel=0.05)
    assert np.ptp(rows["side.y"]) == pytest.approx(0.012, rel=0.25)
    assert result["energy_drift"] < BALANCE and result["remaps"] == 0
