"""The viscosity is stable across a cell's thin directions."""

import numpy as np
import pytest
from harness import (DRIFT, ROUND_OFF, SINGLE, assert_same_bits, by_id, case, double_only, gas_in,
                     run)

LONGEST = 30 if SINGLE else 100  # Rounding is magnified by the square of the aspect.


def spread_across(result, cells, axis):
    """The largest relative spread of the density over a plane at right angles to the axis."""
    density = np.moveaxis(by_id(result.dump(), "density").reshape(cells[::-1]).T, axis, 0)
    planes = density.reshape(cells[axis], -1)
    return (np.ptp(planes, axis=1) / planes.mean(axis=1)).max()


@pytest.mark.parametrize("execution", [{"kernels": "plain"}, {"forces": "stored"},
                                       {"forces": "recomputed"}])
def test_a_piston_drives_a_plane_shock(execution):
    result = run(case("long_cells"), {"execution": execution})
    assert spread_across(result, [50, 10], 0) < ROUND_OFF and result["cycles"] <= 600


@pytest.mark.parametrize("widths, axis", [
    ([LONGEST], 0), ([LONGEST], 1), ([3], 0), ([35], 1), ([0.01], 0),
    ([LONGEST] * 2, 0), ([10, 10], 1), ([LONGEST, 1], 2), ([30, 0.3], 0)])
@pytest.mark.parametrize("problem", ["piston", "sod"])
def test_plane_shocks_stay_plane(problem, widths, axis):
    """`widths` are the cell's length along the shock's path over its other sides."""
    name, dimension = "xyz"[axis], len(widths) + 1
    cells = np.roll([40] + [4] * len(widths), axis).tolist()
    sides = np.roll([1] + [0.1 / width for width in widths], axis).tolist()
    deck = gas_in({"box": {"cells": cells, "min": [0] * dimension, "max": sides}})
    if problem == "piston":
        deck |= {"initial": [{"density": 1, "specific_energy": 1e-6}], "time": {"end": 0.6}}
        deck["boundaries"].append({"group": f"{name}min", "type": "velocity",
                                   "value": np.eye(dimension)[axis].tolist()})
    else:
        deck |= {"initial": [{"density": f"{name} < 0.5 ? 1 : 0.125",
                              "pressure": f"{name} < 0.5 ? 1 : 0.1"}], "time": {"end": 0.2}}
    result = run(deck)
    assert spread_across(result, cells, axis) < ROUND_OFF
    assert result["energy_drift"] < DRIFT


@pytest.mark.parametrize("ripple, aspect, rows", [
    pytest.param(1e-6, 100, [20], marks=double_only), (1e-3, 40, [20]), (1e-3, 40, [4, 4]),
    pytest.param(1e-6, 100, [4, 4], marks=double_only)])
def test_a_ripple_across_long_cells_stays_small(ripple, aspect, rows):
    """The ripple's own spread is twice its size."""
    cells = [100 if len(rows) == 1 else 40, *rows]
    sides = [1] + [n / cells[0] / aspect for n in rows]
    result = run(case("long_cells_ripple"), {
        "mesh.box": {"cells": cells, "min": [0] * len(cells), "max": sides},
        "initial.0.density": f"1 + {ripple} * sin({max(rows[0] // 5, 2)} * pi * y / {sides[1]})",
        "boundaries.1.value": [1] + [0] * len(rows)})
    assert spread_across(result, cells, 0) < 3 * ripple and result["remaps"] == 0


def test_sod_on_long_cells_has_the_same_bits_every_way():
    sets = {"mesh.box.cells": [100, 10, 10], "verify.limits.density_l1": 0.0102}
    result = run("sod.yaml", sets)
    assert spread_across(result, [100, 10, 10], 0) < ROUND_OFF
    assert_same_bits(result, run("sod.yaml", sets | {"execution.forces": "recomputed"}, ranks=3))


@pytest.mark.parametrize("aspect, overshoot", [(1, 0.05 if SINGLE else 0.01),
                                               pytest.param(20, 0.01, marks=double_only)])
def test_a_weak_shock_has_its_jump_and_little_overshoot(aspect, overshoot):
    # A piston at this speed drives a shock of Mach 1.002 into a gas whose sound speed is 1.
    mach, gamma = 1.002, 1.4
    speed = 2 / (gamma + 1) * (mach - 1 / mach)
    deck = gas_in({"box": {"cells": [200, 2], "min": [0, 0], "max": [1, 0.01 / aspect]}},
                  initial=[{"density": 1, "pressure": 1 / gamma}], time={"end": 0.7})
    deck["boundaries"].append({"group": "xmin", "type": "velocity", "value": [speed, 0]})
    result = run(deck)
    rise = (by_id(result.dump(), "density")[:200] - 1) / (speed / (mach - speed))
    assert rise[20:100].mean() == pytest.approx(1, abs=0.002)
    assert np.argmax(rise < 0.5) / 200 == pytest.approx(0.7 * mach, abs=0.01)
    assert rise.max() < 1 + overshoot and spread_across(result, [200, 2], 0) < ROUND_OFF


# The shell's own instability magnifies rounding some ten million times.
@double_only
@pytest.mark.parametrize("cells, limit", [([40, 20], 0.023), ([40, 80], 0.001)])
def test_kidders_shell_stays_round(cells, limit):
    result = run(case("kidder"), {"mesh.box.cells": cells})
    start, end = result.dump(0), result.dump()
    first, last = (np.linalg.norm(dump["Points"], axis=1) for dump in (start, end))
    rings = np.round((first - 0.9) * 400)
    spreads = [np.ptp(last[rings == r]) / last[rings == r].mean() for r in range(41)]
    assert max(spreads) < 1e-8
    radius = first[start["Connectivity"].reshape(-1, 4)].mean(axis=1)
    exact = (0.001 + 0.009 * (radius**2 - 0.81) / 0.19) / (1 - 0.99**2)
    error = np.average(np.abs(end["CellData/density"] - exact), weights=end["CellData/volume"])
    assert error / np.average(exact, weights=end["CellData/volume"]) < limit
