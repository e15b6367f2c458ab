"""Solids, and their greatest tension."""

import numpy as np
import pytest
from harness import (DRIFT, INPUTS, by_id, centres, double_only, error_of, gas_in, rankine, run)

STEEL = {"eos": "mie_gruneisen", "rho0": 8, "c0": 0.45, "s": 1.5, "gamma0": 2}
JOHNSON_COOK = {"a": 0.003, "b": 0.004, "n": 0.3, "c": 0.02, "m": 1.1,
                "reference_strain_rate": 1e-6,
                "specific_heat": 1e-6, "room_temperature": 300, "melt_temperature": 1300}


def block(strength, cells=(4, 4), **changes):
    box = {"cells": list(cells), "min": [-1] * len(cells), "max": [1] * len(cells)}
    return gas_in({"box": box}, **{"materials": {"steel": STEEL | {"strength": strength}},
                                   "boundaries": [{"type": "free"}], **changes})


def test_the_piston_drives_an_elastic_and_a_plastic_wave():
    result = run("elastic_plastic_piston.yaml")
    dump = result.dump()
    x, volume = centres(dump)[:, 0], dump["CellData/volume"]
    elastic = 0.65206 * (1 - 2.79 / 2.80271)
    precursor = 2.79 * 0.65206 * elastic
    peak = precursor + 2.80271 * (0.55053 - elastic) * (0.01 - elastic)
    zones = [x < 2 * 0.55053, x < 2 * 0.65206]
    for found, exact, limit in (
            (dump["CellData/density"], np.select(zones, [2.83923, 2.80271], 2.79), 1.9e-4),
            (-dump["CellData/stress"][:, 0], np.select(zones, [peak, precursor]), 0.019)):
        assert volume @ np.abs(found - exact) / (volume @ exact) < limit
    assert result["energy_drift"] < DRIFT


def test_the_flyer_reaches_the_stress_of_the_jump_conditions():
    result = run("flyer_plate.yaml")
    stress = -by_id(result.dump(1), "stress")[:, 0]
    assert np.median(stress[20:80]) == pytest.approx(0.06636, rel=1e-3)
    # The precursor carries the Hugoniot elastic limit, and doubles its velocity at the surface.
    gauges = result.gauges()
    modulus = 2.785 * 0.5328**2 + 4 / 3 * 0.276
    speed = (modulus / 2.785)**0.5
    early, behind = np.interp(4.5 / speed + np.array([-0.4, 0.25]), gauges["time"],
                              gauges["surface.velocity_x"])
    assert early < 1e-5
    assert behind == pytest.approx(2 * 0.003 * modulus / (2 * 0.276) / (2.785 * speed), rel=0.1)


def test_the_anvil_ends_as_in_other_codes_and_the_same_in_3d():
    ring, rod = run("taylor_anvil_rz.yaml"), run("taylor_anvil_3d.yaml", threads=2)
    foot, length, _ = ring.dump()["Points"].max(axis=0)
    assert 2.14 < length < 2.17 and 0.695 < foot < 0.73
    assert 0.695 < rod.dump()["Points"][:, 0].max() < 0.73
    # The foot grows with the cells across the radius, of which the rod has eight.
    alike = run("taylor_anvil_rz.yaml", {"mesh.box.cells": [8, 50]}).dump()["Points"].max(axis=0)
    assert rod.dump()["Points"].max(axis=0) == pytest.approx(alike[[0, 0, 1]], rel=0.02)
    assert max(ring["energy_drift"], rod["energy_drift"]) < 10 * DRIFT
    assert ring.gauges()["foot.x"][-1] == pytest.approx(foot)


def test_the_plate_vibrates_with_the_period_of_its_first_mode():
    gauges = run("vibrating_plate.yaml").gauges()
    time, y = gauges["time"], gauges["middle.y"]

    def misfit(period):
        phase = 2 * np.pi * time / period
        return np.linalg.lstsq(np.c_[np.sin(phase), np.cos(phase), time], y, rcond=None)[1][0]

    period = min(np.arange(28, 30, 5e-4), key=misfit)
    assert period == pytest.approx(28.917, rel=0.0063)


@double_only
@pytest.mark.parametrize("cells, velocity", [
    ((4, 4), ["-1e-3 * y", "1e-3 * x"]),
    ((3, 3, 3), ["6e-4 * (z - y)", "6e-4 * (x - z)", "6e-4 * (y - x)"])])
def test_a_spinning_block_gains_no_stress(cells, velocity):
    result = run(block({"shear_modulus": 0.8}, cells, time={"end": 2e3 * np.pi},
                       initial=[{"density": 8, "specific_energy": 0, "velocity": velocity}]))
    # The centrifugal stress is of the order of ρω²r², which is 1e-5.
    assert np.abs(result.dump()["CellData/stress"]).max() < 2e-5


@pytest.mark.parametrize("eos, strength", [
    (STEEL, {"yield_stress": 0.003, "hardening": 0.02}), (STEEL, {"johnson_cook": JOHNSON_COOK}),
    ({"eos": "stiffened_gas", "gamma": 3, "p_inf": 0.5}, {"johnson_cook": JOHNSON_COOK})])
def test_a_block_in_pure_shear_follows_its_flow_stress(eos, strength):
    rate = 1e-3
    velocity = [f"{rate} * x", f"-{rate} * y"]
    dump = run(block({}, (1, 1), time={"end": 500},
                     materials={"steel": eos | {"strength": {"shear_modulus": 0.8} | strength}},
                     initial=[{"density": 8, "pressure": 0, "velocity": velocity}],
                     boundaries=[{"type": "velocity", "value": velocity}])).dump()
    stress = dump["CellData/stress"].reshape(3, 3)
    deviator = stress - np.trace(stress) / 3 * np.eye(3)
    strain = dump["CellData/plastic_strain"][0]
    assert strain == pytest.approx(2 / 3**0.5 * 0.5, rel=0.02)
    flow = 0.003 + 0.02 * strain
    if "johnson_cook" in strength:
        work = 0
        for reached in np.linspace(0, strain, 2000):
            flow = ((0.003 + 0.004 * reached**0.3) * (1 + 0.02 * np.log(2 / 3**0.5 * rate / 1e-6))
                    * (1 - (work / 1e-3)**1.1))
            work += flow * strain / 2000 / 8
    assert np.sqrt(1.5 * (deviator**2).sum()) == pytest.approx(flow, rel=0.005)


def test_a_plate_spalls_at_its_least_pressure():
    floor = -0.01
    sets = {"mesh.box.cells": [100, 1], "mesh.box.max": [1.5, 0.015], "time.end": 4,
            "output.dumps": 16, "gauges.surface.follow": [1.5, 0]}
    whole, torn = (run("flyer_plate.yaml", sets | more)
                   for more in ({}, {"materials.aluminium.min_pressure": floor}))
    least = [min(result.dump(n)["CellData/pressure"].min() for n in range(17))
             for result in (whole, torn)]
    assert least[0] < 3 * floor and floor <= least[1] < 0.9 * floor
    speeds = [result.gauges()["surface.velocity_x"][-1] for result in (whole, torn)]
    assert speeds[0] < 0.055 < speeds[1]


def test_a_solid_that_tangles_ends_the_run():
    result = run("triple_point.yaml", {"materials.heavy.strength": {"shear_modulus": 1e-6}},
                 expect=3)
    assert result["breakdown"]["cause"] == "tangled"
    assert "nodes of a solid stay with the material" in error_of(result.result)


@pytest.mark.parametrize("key, value, message", [
    ("strength", {"yield_stress": 1}, "shear_modulus"),
    ("strength", {"shear_modulus": 1, "hardening": 1}, "yield_stress"),
    ("strength", {"shear_modulus": 1, "yield_stress": 1, "johnson_cook": JOHNSON_COOK}, "one of"),
    ("strength", {"shear_modulus": 1, "johnson_cook": JOHNSON_COOK | {"melt_temperature": 0}},
     "must be above 300"),
    ("min_pressure", 0.01, "must be 0 or below")])
def test_a_material_that_cannot_work_is_refused(key, value, message):
    sets = {f"materials.aluminium.{key}": value}
    assert message in error_of(rankine("check", INPUTS / "flyer_plate.yaml", sets=sets, expect=2))
