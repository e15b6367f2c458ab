"""Outflows, far fields and back pressures. The gases have c = 1 unless a test says otherwise."""

import numpy as np
import pytest
from harness import (BALANCE, INPUTS, NOISE, assert_reproducible, by_id, case, centres, error_of,
                     gas_in, rankine, run)

WATER = {"eos": "stiffened_gas", "gamma": 4.4, "p_inf": 6e8}
COPPER = {"eos": "mie_gruneisen", "rho0": 8930, "c0": 3940, "s": 1.49, "gamma0": 2}
OPEN = [{"type": "outflow"}]


def box(*cells, size=1):
    return {"box": {"cells": list(cells), "min": [0] * len(cells),
                    "max": [size * n / cells[0] for n in cells]}}


def tube(initial, end, dimension=2, **changes):
    """A tube with outflows at both ends."""
    return gas_in(box(100, *[1] * (dimension - 1)), initial=initial, time={"end": end},
                  groups={"left": {"cells": "x < 0.3"}},
                  boundaries=[{"type": "wall"}, {"group": ["xmin", "xmax"], "type": "outflow"}]
                  ) | changes


def along_x(speed, dimension=2):
    return [float(speed)] + [0] * (dimension - 1)


def shock(mach, density=1.4, pressure=1, gamma=1.4, p_inf=0):
    """The density, pressure and velocity behind a shock, and the shock's speed."""
    speed = mach * (gamma * (pressure + p_inf) / density)**0.5
    ratio = (gamma + 1) * mach**2 / ((gamma - 1) * mach**2 + 2)
    velocity = speed * (1 - 1 / ratio)
    return density * ratio, pressure + density * speed * velocity, velocity, speed


def shocked(mach, dimension=2, **ahead):
    density, pressure, velocity, speed = shock(mach, **ahead)
    initial = [{"density": ahead.get("density", 1.4), "pressure": ahead.get("pressure", 1)},
               {"group": "left", "density": density, "pressure": pressure,
                "velocity": along_x(velocity, dimension)}]
    return initial, pressure, speed


def pressures(result, number=-1):
    return by_id(result.dump(number), "pressure")


def mean_pressure(dump):
    return np.average(dump["CellData/pressure"], weights=dump["CellData/volume"])


@pytest.mark.parametrize("mach, dimension, limit", [
    (1.05, 2, 0.025), (1.22, 2, 0.025), (1.22, 3, 0.025), (1.5, 2, 0.025), (2, 2, 0.025),
    (3, 2, 0.01), (10, 2, 0.01)])
def test_a_shock_leaves(mach, dimension, limit):
    """A longer tube has the same waves from the shock's start, and none from its end."""
    initial, behind, speed = shocked(mach, dimension)
    deck = tube(initial, 1.3 / speed, dimension)
    result, longer = run(deck), run(deck, {"mesh.box.cells.0": 200, "mesh.box.max.0": 2})
    assert np.abs(pressures(result) - pressures(longer)[:100]).max() < limit * (behind - 1)
    assert result["energy_drift"] < BALANCE


def test_a_shock_that_has_left_keeps_its_pressure():
    result = run(case("outflow_shock"),
                 {"time.end": 20, "boundaries.1": {"group": "xmin"} | OPEN[0]})
    assert np.abs(pressures(result) - 1.121286).max() < 0.005 * 0.407


def test_a_shock_leaves_water():
    initial, behind, speed = shocked(1.42, density=1000, pressure=1e5, gamma=4.4, p_inf=6e8)
    assert behind == pytest.approx(1e9, rel=0.01)
    result = run(tube(initial, 1.1 / speed, materials={"water": WATER}))
    assert np.abs(pressures(result)[50:] - behind).max() < 0.04 * behind


def test_a_shock_leaves_copper():
    speed = 3940 + 1.49 * 500
    initial = [{"density": 8930, "pressure": 0},
               {"group": "left", "density": 8930 * speed / (speed - 500), "specific_energy": 125000,
                "velocity": along_x(500)}]
    result = run(tube(initial, 1.1 / speed, materials={"copper": COPPER}))
    assert pressures(result)[50:] == pytest.approx(8930 * speed * 500, rel=0.04)


def test_all_of_sods_waves_leave():
    initial = [{"density": 0.125, "pressure": 0.1}, {"group": "left", "density": 1, "pressure": 1}]
    result = run(tube(initial, 0.6))
    assert np.abs(pressures(result)[50:] - 0.30313).max() < 0.04 * 0.20313


def test_a_rarefaction_leaves():
    cooling = 1 - 0.2 * 0.3
    initial = [{"density": 1.4, "pressure": 1},
               {"group": "left", "density": 1.4 * cooling**5, "pressure": cooling**7,
                "velocity": along_x(-0.3)}]
    assert np.abs(pressures(run(tube(initial, 1.6))) - cooling**7).max() < 0.01 * (1 - cooling**7)


def test_a_narrow_pulse_leaves():
    pulse = "0.01 * exp(-ln(2) * ((x - 0.7) / 0.04)^2)"
    initial = [{"density": f"1.4 * (1 + {pulse})", "pressure": f"1 + 1.4 * {pulse}",
                "velocity": [pulse, 0]}]
    assert np.abs(pressures(run(tube(initial, 0.7))) - 1).max() < 0.01 * 0.014


def test_a_contact_leaves():
    stream = {"pressure": 1, "velocity": along_x(0.5)}
    result = run(tube([stream | {"density": 1.4}, stream | {"group": "left", "density": 14}], 2.5))
    assert pressures(result) == pytest.approx(1, abs=100 * NOISE)
    assert result.dump()["CellData/density"] == pytest.approx(14, rel=1e-4)


def test_a_shock_runs_along_an_outflow_and_keeps_its_pressure():
    initial, behind, speed = shocked(1.5)
    sides = tube(initial, 0.5 / speed, mesh=box(60, 8))
    assert np.abs(pressures(run(sides | {"boundaries": OPEN})) - pressures(run(sides))
                  ).max() < 0.003 * (behind - 1)
    later = run(sides | {"boundaries": OPEN}, {"time.end": 6})
    assert np.abs(pressures(later) - behind).max() < 0.025 * (behind - 1)


@pytest.mark.parametrize("top, start, limit", [
    (OPEN[0], 2, 0.05), (OPEN[0], 0, 0.1),
    ({"type": "far_field", "density": 1.4, "pressure": 1, "velocity": [2, 0]}, 2, 0.05)])
def test_a_standing_oblique_shock_leaves_through_the_top(top, start, limit):
    """A ramp of 15° at Mach 2 has a shock at 45.3°, and a pressure of 2.1947 behind it.

    If the gas starts at rest, the outside is not the stream, and the top can only copy its cells.
    """
    ramp = {"box": {"cells": [80, 24], "min": [-0.2, 0], "max": [1.8, 1]},
            "map": ["x", "0.8 * y + (1 - y) * 0.267949 * max(x, 0)"]}
    dump = run(gas_in(ramp, time={"end": 24},
                      initial=[{"density": 1.4, "pressure": 1, "velocity": [start, 0]}],
                      boundaries=[top, {"group": "ymin", "type": "wall"},
                                  {"group": "xmin", "type": "inflow", "density": 1.4, "pressure": 1,
                                   "velocity": [2, 0]}])).dump()
    x, y, _ = centres(dump).T
    assert dump["CellData/pressure"][y > x + 0.3] == pytest.approx(1, abs=0.01)
    assert dump["CellData/pressure"][y < x - 0.3] == pytest.approx(2.1947, abs=limit * 1.1947)


@pytest.mark.parametrize("states, end", [
    ([(1, 0.75, -0.5, 1), (2, 0.75, 0.5, 1), (1, -0.75, 0.5, 1), (3, -0.75, -0.5, 1)], 0.3),
    ([(1.5, 0, 0, 1.5), (0.5323, 1.206, 0, 0.3), (0.138, 1.206, 1.206, 0.029),
      (0.5323, 0, 1.206, 0.3)], 0.3)], ids=["slip lines", "shocks"])
def test_a_riemann_problem_in_a_square_is_that_in_a_larger_one(states, end):
    def quadrants(k):
        a, b, c, d = (state[k] for state in states)
        return f"x > 0.5 ? (y > 0.5 ? {a} : {d}) : (y > 0.5 ? {b} : {c})"

    deck = gas_in(box(48, 48), boundaries=OPEN, time={"end": end}, initial=[
        {"density": quadrants(0), "velocity": [quadrants(1), quadrants(2)],
         "pressure": quadrants(3)}])
    larger = run(deck, {"mesh.box": {"cells": [96, 96], "min": [-0.5] * 2, "max": [1.5] * 2}})
    expected = by_id(larger.dump(), "density").reshape(96, 96)[24:72, 24:72].ravel()
    assert np.abs(by_id(run(deck).dump(), "density") - expected).mean() < 0.01 * expected.mean()


def test_a_vortex_leaves():
    bell = "exp(1 - ((x - 0.5)^2 + (y - 0.5)^2) / 0.01)"
    temperature = f"(1 - 0.2 * 0.04 * {bell})"
    deck = gas_in(box(48, 48), boundaries=OPEN, time={"end": 1.8}, initial=[{
        "density": f"1.4 * {temperature}^2.5", "pressure": f"{temperature}^3.5",
        "velocity": [f"0.5 - 2 * (y - 0.5) * sqrt({bell})", f"2 * (x - 0.5) * sqrt({bell})"]}])
    result = run(deck)
    assert np.abs(pressures(result) - 1).max() < 0.6 * np.abs(pressures(result, 0) - 1).max()


@pytest.mark.parametrize("name, ambient, limit", [
    ("outflow_blast", 0.991 / 1.4, 0.015), ("open_blast", 1, 0.002),
    ("blast_open_air", 1e5, 0.003)])
def test_the_pressure_returns_after_a_blast(name, ambient, limit):
    assert mean_pressure(run(case(name)).dump()) == pytest.approx(ambient, rel=limit)


def test_the_pressure_returns_after_a_blast_in_3d():
    deck = gas_in(box(12, 12, 12), time={"end": 8},
                  initial=[{"density": 1.4, "pressure": "x^2 + y^2 + z^2 < 0.09 ? 10 : 1"}],
                  boundaries=[{"type": "wall"}, {"group": ["xmax", "ymax", "zmax"]} | OPEN[0]])
    assert mean_pressure(run(deck).dump()) == pytest.approx(1, abs=0.003)


@pytest.mark.parametrize("name, limit", [("cylinder_subsonic", 0.004), ("bump_open_top", 0.005)])
def test_a_subsonic_stream_keeps_its_pressure(name, limit):
    assert run(case(name)).gauges()["g.pressure"][-1] == pytest.approx(1, abs=limit)


def jet(outside, dimension=2):
    axes = "yz"[:dimension - 1]
    nozzle = " && ".join(f"abs({a} - 0.5) < {0.1 * (dimension - 1)}" for a in axes)
    return gas_in(box(*{2: (48, 32), 3: (15, 10, 10)}[dimension], size=1.5), time={"end": 96},
                  initial=[{"density": 1.4, "pressure": 1}], output={"dumps": 37},
                  groups={"nozzle": {"faces": f"x < 1e-6 && {nozzle}"}},
                  boundaries=[outside, {"group": "xmin", "type": "wall"},
                              {"group": "nozzle", "type": "inflow", "density": 1.4, "pressure": 1,
                               "velocity": along_x(0.3, dimension)}])


@pytest.mark.parametrize("outside, dimension", [
    (OPEN[0], 2), (OPEN[0], 3), ({"type": "pressure", "value": 1}, 2),
    ({"type": "far_field", "density": 1.4, "pressure": 1}, 2)])
def test_a_lasting_jet_leaves_the_pressure_ambient(outside, dimension):
    """The mean over time removes the sound, which a fixed pressure reflects."""
    result = run(jet(outside, dimension))
    late = [mean_pressure(result.dump(n)) for n in range(-12, 0)]
    assert np.mean(late) == pytest.approx(1, abs=0.01)


def test_an_atmosphere_stays_at_rest_between_outflows():
    deck = gas_in(box(8, 8), gravity=[0, -1], boundaries=OPEN, time={"end": 5},
                  initial=[{"density": 1, "pressure": "3 - y"}])
    assert np.abs(run(deck).dump()["PointData/velocity"]).max() < 100 * NOISE


@pytest.mark.parametrize("dimension", [2, 3])
@pytest.mark.parametrize("outside, inside, end", [
    ({"density": 5, "pressure": 5, "velocity": 0.1}, {"density": 1, "pressure": 1}, 0.4),
    ({"density": 1, "pressure": 1, "velocity": 0}, {"density": 0.01, "pressure": 0.001}, 0.2),
    ({"density": 1.4, "pressure": 1, "velocity": 5}, {"density": 1.4, "pressure": 1}, 0.2),
    ({"density": 1, "pressure": 0, "velocity": 2}, {"density": 1, "pressure": 0}, 0.5),
    ({"density": 0.125, "pressure": 0.1, "velocity": 0}, {"density": 1, "pressure": 1}, 0.6)],
    ids=["reservoir", "choked", "supersonic", "cold", "emptying"])
def test_a_far_field_gives_the_riemann_solution(outside, inside, end, dimension):
    """The error may be half as large again as with both states inside a tube twice as long."""
    far_field = outside | {"type": "far_field", "group": "xmin",
                           "velocity": along_x(outside["velocity"], dimension)}
    deck = gas_in(box(200, *[1] * (dimension - 1)), initial=[inside], time={"end": end},
                  boundaries=[{"type": "wall"}, far_field],
                  verify={"solution": "riemann", "left": outside, "right": inside})
    result = run(deck)
    both = run(deck, {"mesh.box.cells.0": 400, "mesh.box.min.0": -1, "initial": [
        inside, outside | {"group": "left", "velocity": far_field["velocity"]}],
        "groups.left.cells": "x < 0"})
    assert (result["errors"]["density_l1"] * result["mass"]
            < 1.5 * both["errors"]["density_l1"] * both["mass"])
    x, density = list(result.history("exact.csv").values())[:2]
    mean_density = result.dump()["CellData/density"].mean()
    assert mean_density == pytest.approx(np.trapz(density, x), rel=0.005)
    assert result["energy_drift"] < BALANCE


def test_a_far_field_brings_its_material_and_its_motion_along_the_side():
    deck = gas_in(box(20, 2) | {"periodic": ["y"]}, time={"end": 4},
                  materials={"a": {"eos": "ideal_gas", "gamma": 1.4},
                             "b": {"eos": "ideal_gas", "gamma": 1.6}},
                  initial=[{"material": "a", "density": 1.4, "pressure": 1, "velocity": [0.5, 0]}],
                  boundaries=OPEN + [{"group": "xmin", "type": "far_field", "material": "b",
                                      "density": 1.6, "pressure": 1, "velocity": [0.5, 0.1]}])
    dump = run(deck).dump()
    assert dump["CellData/fraction_1"] == pytest.approx(1, abs=1e-4)
    assert dump["PointData/velocity"][:, 1] == pytest.approx(0.1, rel=0.01)


def test_the_double_mach_reflection_keeps_up_with_its_incident_shock():
    dump = run("double_mach.yaml").dump()
    x, y, _ = centres(dump).T
    is_shocked = dump["CellData/density"] > 4.7
    for row in (59.5 / 60, 45.5 / 60):
        front = x[is_shocked & np.isclose(y, row)].max()
        assert front == pytest.approx(1 / 6 + (row + 4) / 3**0.5, abs=1.5 / 60)
    assert dump["CellData/pressure"][(y > 0.7) & (x < 2.2)] == pytest.approx(116.5, rel=0.02)


@pytest.mark.parametrize("sets", [
    {}, {"initial": [{"density": "y < 1.5 ? 1 : 0.05", "pressure": "y < 1.5 ? 1 : 0.02"}],
         "boundaries.1": {"group": "ymin", "type": "inflow", "density": 0.995, "pressure": 0.993,
                          "velocity": [0, 0.1156]}}], ids=["from rest", "from a burst"])
def test_a_shock_stands_in_the_nozzle(sets):
    result = run("nozzle.yaml", sets)
    along = pressures(result).reshape(120, 12).mean(axis=1)
    assert (np.argmax(np.diff(along)) + 1) / 40 == pytest.approx(2.1, abs=0.05)
    assert along[59:61].mean() == pytest.approx(0.5283, rel=0.03)
    assert along[-1] == pytest.approx(0.6784, rel=0.005)


def test_water_leaves_a_reservoir_at_torricellis_speed():
    deck = gas_in(box(20, 1) | {"motion": "eulerian"}, materials={"water": WATER},
                  initial=[{"density": 1000, "pressure": 1e5}], time={"end": 0.1},
                  boundaries=[{"type": "wall"},
                              {"group": "xmin", "type": "pressure", "value": 51e5},
                              {"group": "xmax", "type": "pressure", "value": 1e5}])
    assert run(deck).dump()["PointData/velocity"][:, 0] == pytest.approx(100, rel=0.01)


def test_the_bits_do_not_depend_on_ranks_or_restarts():
    deck = jet(OPEN[0]) | {"time": {"end": 3}, "output": {"dumps": 1},
                           "gauges": {"back": {"faces": "xmin"}, "out": {"faces": "xmax"}}}
    deck["boundaries"][2]["density"] = "1.4 + y * sin(t)"
    assert_reproducible(deck)


@pytest.mark.parametrize("command, sets, message", [
    ("check", {"boundaries.2.density": -1}, "must be above 0"),
    ("check", {"boundaries.2.pressure": -1}, "must be at least 0,"),
    ("check", {"mesh.motion": "ale"}, "need mesh.motion: eulerian"),
    ("run", {"boundaries.2.density": "8 - 1000 * t"}, "cannot have a density of -")])
def test_an_impossible_outside_is_refused(command, sets, message):
    result = rankine(command, INPUTS / "double_mach.yaml", sets=sets, expect=2)
    assert message in error_of(result)
