"""Spall, cavitation and melting."""

import numpy as np
import pytest
from harness import (BALANCE, ROUND_OFF, assert_reproducible, by_id, case, difference, double_only,
                     run)

GEOMETRIES = ["planar", "axisymmetric", "3d"]


def along_y(deck, geometry):
    """Turns a deck that is one cell wide, so that it lies along the y axis of any geometry."""
    depth = geometry == "3d"

    def turned(vector, third):
        return [vector[1], vector[0]] + [third] * depth

    box = deck["mesh"]["box"]
    box.update(cells=turned(box["cells"], 1), min=turned(box["min"], 0),
               max=turned(box["max"], box["max"][1]))
    if not depth:
        deck["mesh"]["geometry"] = geometry
    for region in deck["initial"]:
        region["velocity"] = turned(region.get("velocity", [0, 0]), 0)
    for boundary in deck["boundaries"][1:]:
        boundary["group"] = [name.replace("x", "y", 1) for name in np.atleast_1d(boundary["group"])]
    for group in deck.get("groups", {}).values():
        group["cells"] = group["cells"].replace("x", "y")
    for gauge in deck.get("gauges", {}).values():
        gauge.update({kind: turned(point, 0) for kind, point in gauge.items()})
    return deck


@pytest.mark.parametrize("geometry", GEOMETRIES)
def test_a_scab_flies_on(geometry):
    result = run(along_y(case("spall"), geometry))
    gauges = result.gauges()
    early, late = np.diff(np.interp([3e-6, 5.5e-6, 8e-6], gauges["time"], gauges["o.y"])) / 2.5e-6
    assert 285 < late < 300 and abs(early - late) < 1
    dump = result.dump()
    gap = dump["CellData/density"] < 8930 / 2
    assert gap.any() and not dump["CellData/stress"][gap].any()
    assert dump["CellData/plastic_strain"].max() < 0.1
    assert result["energy_drift"] < BALANCE


def closing(gauges):
    """Returns when the cavity closes, and the mean pressure from 0.2 to 1.3 ms after that."""
    time, pressure = gauges["time"], gauges["w.pressure"]
    closed = time[(time > 2e-3) & (pressure > 8e6)][0]
    return closed, np.interp(closed + np.linspace(2e-4, 1.3e-3, 200), time, pressure).mean()


@pytest.mark.parametrize("geometry", GEOMETRIES)
@pytest.mark.parametrize("motion", ["lagrangian", "ale"])
def test_a_cavity_closes_on_time(geometry, motion):
    gauges = run(along_y(case("column_separation"), geometry), {"mesh.motion": motion}).gauges()
    closed, pressure = closing(gauges)
    assert closed == pytest.approx(0.01999, rel=0.02)
    assert pressure == pytest.approx(16.1e6, rel=0.03)
    assert not gauges["w.pressure"][(gauges["time"] > 2e-3) & (gauges["time"] < 0.018)].any()


@pytest.mark.parametrize("water", [
    {"eos": "stiffened_gas", "gamma": 4.4, "p_inf": 5e8, "min_pressure": 0},
    {"eos": "mie_gruneisen", "rho0": 1000, "c0": 1485, "s": 1.9, "gamma0": 0.3,
     "min_pressure": -1e5}])
@pytest.mark.parametrize("motion", ["ale", "eulerian"])
def test_a_cavity_between_two_liquids_closes_as_one_in_a_single_liquid(water, motion):
    """Two columns part at 10 m/s, and both drift, so that the cavity lies in mixed cells."""
    def collapse(motion, second):
        gauges = run({
            "mesh": {"box": {"cells": [120, 1], "min": [-1.2, 0], "max": [1.2, 0.02]},
                     "motion": motion},
            "groups": {"left": {"cells": "x < 0 && x > -1"}, "right": {"cells": "x > 0 && x < 1"}},
            "materials": {"first": water, "second": water,
                          "air": {"eos": "ideal_gas", "gamma": 1.4}},
            "initial": [{"material": "air", "density": 10, "pressure": 1e6},
                        {"group": "left", "material": "first", "density": 1000, "pressure": 1e6,
                         "velocity": [-4, 0]},
                        {"group": "right", "material": second, "density": 1000, "pressure": 1e6,
                         "velocity": [6, 0]}],
            "boundaries": [{"type": "wall"}], "gauges": {"w": {"at": [0.1, 0.01]}},
            "time": {"end": 0.012}}).gauges()
        time, pressure = gauges["time"], gauges["w.pressure"]
        closed = time[(time > 2e-3) & (pressure > 4e6)][0]
        return closed, np.interp(closed + np.linspace(2e-4, 1e-3, 200), time, pressure).mean()

    assert collapse(motion, "second") == pytest.approx(collapse("lagrangian", "first"), rel=0.03)


@pytest.mark.parametrize("cells, geometry", [([2, 20], {}), ([2, 20], {"geometry": "axisymmetric"}),
                                             ([2, 20, 2], {})])
def test_a_bar_that_is_pulled_apart_lets_go(cells, geometry):
    """It is elastic, so it breaks when its mean stress reaches the greatest tension."""
    count = len(cells)
    gauges = run({
        "mesh": {"box": {"cells": cells, "min": [0] * count, "max": [1, 10, 1][:count]}} | geometry,
        "materials": {"metal": {"eos": "mie_gruneisen", "rho0": 1, "c0": 1.5, "s": 1, "gamma0": 1,
                                "min_pressure": -0.003, "strength": {"shear_modulus": 1}}},
        "initial": [{"density": 1, "specific_energy": 0, "velocity": [0, "5e-5 * y", 0][:count]}],
        "boundaries": [{"type": "free"},
                       {"group": "ymin", "type": "velocity", "value": [0] * count},
                       {"group": "ymax", "type": "velocity", "value": [0, 5e-4, 0][:count]}],
        "gauges": {"grip": {"faces": "ymax"}}, "time": {"end": 400}}).gauges()
    time, impulse = gauges["time"], gauges["grip.impulse_y"]
    pulls = np.abs(np.diff(np.interp([30, 40, 200, 400], time, impulse)) / [10, 160, 200])
    assert pulls[0] > 0.003 and pulls[2] < 0.02 * pulls[0]


@pytest.mark.parametrize("cells", [[30, 30], [8, 30, 8]])
def test_a_scab_flies_on_from_a_plate_with_free_edges(cells):
    """The release from the edges bends the scab, and slows its middle a little."""
    count = len(cells)
    deck = along_y(case("spall"), "3d" if count == 3 else "axisymmetric")
    deck["mesh"]["box"].update(cells=cells, max=[0.016, 0.006, 0.016][:count])
    deck["boundaries"] = [{"type": "free"}]
    if count == 3:
        deck["boundaries"].append({"group": ["xmin", "zmin"], "type": "wall"})
    gauges = run(deck).gauges()
    early, late = np.diff(np.interp([3e-6, 5.5e-6, 8e-6], gauges["time"], gauges["o.y"])) / 2.5e-6
    # Acoustics gives a pull-back of 68 m/s at the most.
    assert 300 - 68 < late < 300 and late == pytest.approx(early, rel=0.02)


@pytest.mark.parametrize("geometry", GEOMETRIES)
def test_tearing_gives_the_same_bits_on_any_ranks_and_the_same_in_plain_kernels(geometry):
    deck = along_y(case("spall"), geometry)
    deck["mesh"]["box"]["cells"][1], deck["time"]["end"] = 60, 2.5e-6
    fused, plain = (run(deck, {"execution.kernels": kind}).dump() for kind in ("fused", "plain"))
    assert fused["CellData/density"].min() < 8000
    assert difference(fused["PointData/velocity"], plain["PointData/velocity"]) < 10 * ROUND_OFF
    deck["materials"]["copper"]["strength"] = case("jc_shock_melt")["materials"]["cu"]["strength"]
    assert_reproducible(deck)


def stress_difference(dump):
    stress = by_id(dump, "stress")
    return np.abs(stress[:, 4] - stress[:, 0])


@pytest.mark.parametrize("geometry", GEOMETRIES)
@pytest.mark.parametrize("speed, is_molten", [(3800, True), (1500, False), (500, False)])
def test_a_strong_shock_melts_copper(geometry, speed, is_molten):
    """The shocks have 327, 83 and 21 GPa."""
    deck = case("jc_shock_melt")
    deck["initial"][0]["velocity"] = [-speed, 0]
    behind = stress_difference(run(along_y(deck, geometry)).dump())[10:40]
    if is_molten:
        assert behind.max() < 1e6
    else:
        assert np.median(behind) > 1e8


@double_only
@pytest.mark.parametrize("speed, temperature", [(1500, 1344), (500, 401)])
def test_shocked_copper_has_the_temperature_of_its_hugoniot(speed, temperature):
    """The shocked state is sheared a little, and shows its temperature by its flow stress."""
    deck = case("jc_shock_melt")
    deck["initial"][0]["velocity"] = [-speed, 0]
    dump = run(deck).dump()
    density, energy = (float(np.median(by_id(dump, name)[10:40]))
                       for name in ("density", "specific_energy"))
    deck["materials"]["cu"]["strength"]["johnson_cook"].update(a=1e7, b=0, c=0, m=1)
    velocity = ["x", "-y"]
    deck.update(mesh={"box": {"cells": [1, 1], "min": [-1, -1], "max": [1, 1]}},
                time={"end": 1e-3, "max_step": 1e-5},
                initial=[{"density": density, "specific_energy": energy, "velocity": velocity}],
                boundaries=[{"type": "velocity", "value": velocity}])
    softened = 1 - stress_difference(run(deck).dump())[0] * 3**0.5 / 2 / 1e7
    compression = 1 - 8960 / density
    melt = 1356 * np.exp(4 * compression) * (1 - compression)**(2 / 3)
    assert 293 + softened * (melt - 293) == pytest.approx(temperature, rel=0.02)
