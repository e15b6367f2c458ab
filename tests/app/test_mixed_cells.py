"""A gas beside a liquid, symmetry, and flows into a near vacuum."""

import numpy as np
import pytest
from harness import BALANCE, SINGLE, by_id, case, difference, double_only, gas_in, run
from outcomes import start


def volume_of(dump, material=1):
    return (dump[f"CellData/fraction_{material}"] * dump["CellData/volume"]).sum()


def top_speed(result):
    return np.linalg.norm(result.dump()["PointData/velocity"], axis=1).max()


def in_3d(deck):
    """The same tube, one cell thick in z."""
    box = deck["mesh"]["box"]
    for vector in (box["cells"], box["min"], box["max"], *[
            entry[key] for entry in (*deck["initial"], *deck["boundaries"],
                                     *deck.get("gauges", {}).values())
            for key in ("velocity", "at") if key in entry]):
        vector.append(vector[1])
    return deck


@pytest.mark.parametrize("lift", [dict, in_3d])
def test_a_gap_of_air_delays_a_shock_in_water(lift):
    """Without the gap, the shock would come after 177.3 µs. The air is compressed to 0.0079."""
    result = run(lift(case("air_gap")))
    rows = result.gauges()
    arrival = rows["time"][np.argmax(rows["behind.pressure"] > 5e7)]
    assert arrival - 177.3e-6 == pytest.approx(79.3e-6, abs=4e-6)
    assert volume_of(result.dump()) < 0.012 * volume_of(result.dump(0))
    assert result["energy_drift"] < BALANCE


def test_a_gap_of_air_delays_a_strong_shock():
    mach_squared = 1 + 5.4 / 8.8 * (1e9 - 1e5) / (6e8 + 1e5)
    speed = (mach_squared * 4.4 * (6e8 + 1e5) / 1000)**0.5
    velocity = (1e9 - 1e5) / (1000 * speed)
    behind = {"density": 1000 * speed / (speed - velocity), "pressure": 1e9,
              "velocity": [velocity, 0]}
    deck = case("air_gap")
    deck["initial"][1] |= behind
    deck["boundaries"][1] |= behind
    rows = run(deck, {"time.end": 1.6e-4}).gauges()
    rising = slice(np.argmax(rows["behind.pressure"] > 5e8) + 1)
    pressure, time = rows["behind.pressure"][rising], rows["time"][rising]
    without_gap = (0.6025 - 0.3) / speed
    assert np.interp(5e8, pressure[-2:], time[-2:]) - without_gap == pytest.approx(6.5e-6, abs=5e-7)


@double_only
def test_a_slug_of_water_bounces_on_a_cushion_of_air():
    ours, lagrangian = (run(case("air_cushion"), {"mesh.motion": motion, "time.end": 0.035})
                        .gauges()["g.pressure"] for motion in ("eulerian", "lagrangian"))
    assert ours.min() > 0.9e5 and ours.max() == pytest.approx(lagrangian.max(), rel=0.05)


@pytest.mark.parametrize("cells, limit", [(48, 0.333), (24, 0.35)])
def test_a_bubble_collapses_to_the_radius_of_a_lagrangian_run(cells, limit):
    result = run("bubble_collapse.yaml", {"mesh.box.cells": [cells] * 2})
    volumes = [volume_of(result.dump(n)) for n in range(51)]
    assert 0.644 - limit < (min(volumes) / volumes[0])**(1 / 3) < limit
    assert result["energy_drift"] < BALANCE


def test_a_bubble_collapses_in_3d_as_it_does_in_rings():
    """The limit is that of the same cells in r-z."""
    stretch = "3*{0} + 27*max(0, 2*{0} - 0.8)^3/1.728"
    result = run("bubble_collapse.yaml", {
        "mesh": {"box": {"cells": [24] * 3, "min": [0] * 3, "max": [1] * 3}, "motion": "eulerian",
                 "map": [stretch.format(a) for a in "xyz"]},
        "groups.bubble.cells": "x^2 + y^2 + z^2 < 1", "gauges": None, "time.end": 0.013,
        "initial.0.pressure": "1e7 - 9e6/max(1, sqrt(x^2 + y^2 + z^2))"}, threads=2)
    volumes = [volume_of(result.dump(n)) for n in range(51)]
    assert 0.294 < (min(volumes) / volumes[0])**(1 / 3) < 0.35


@pytest.mark.parametrize("lift", [dict, in_3d])
def test_copper_is_carried_through_water(lift):
    result = run(lift(case("copper_slab")), {"time.end": 2e-3})
    assert result.dump()["PointData/velocity"][:, 0] == pytest.approx(100, rel=1e4 * BALANCE)


def test_a_splash_of_copper_leaves_and_the_air_behind_it_stays_sound():
    result = run(case("copper_rod"), ranks=2)
    assert top_speed(result) < 3 * 2000 and result["energy_drift"] < BALANCE


def test_no_part_runs_away():
    result = run(case("runaway_part"))
    assert result["status"] == "finished" and result["energy_drift"] < BALANCE


@double_only
@pytest.mark.parametrize("cells, end", [(48, 0.3), (96, 1)])
def test_a_blast_is_the_same_wherever_it_starts_in_a_periodic_box(cells, end):
    sets = {"mesh.box.cells": [cells] * 2, "time.end": end}
    shift = {"deposit.0.at": [0.5, 0.5], "groups.band.cells": "cos(2*pi*(x - 0.5)) < -0.5"}
    first, second = (by_id(run(case("shifted_blast"), sets | more, threads=2).dump(), "density")
                     .reshape(cells, cells) for more in ({}, shift))
    assert np.abs(np.roll(first, cells // 2, (0, 1)) - second).max() < 1e-10


def test_a_copper_disc_enters_water_and_keeps_its_mirror_image():
    density = by_id(run(case("copper_disc")).dump(), "density").reshape(64, 64)
    assert difference(density, density[::-1]) < (0.1 if SINGLE else 1e-8)


def test_a_gas_expands_into_a_vacuum_along_a_tube():
    result = run(case("eulerian_vacuum_1d"))
    assert top_speed(result) < 5.5 and result["errors"]["density_l1"] < 0.0025
    dump = result.dump()
    speeds = dump["PointData/velocity"][dump["Connectivity"].reshape(-1, 4), 0].mean(axis=1)
    assert dump["CellData/density"][speeds > 3].sum() < 3e-4 * dump["CellData/density"].sum()


def test_a_ball_expands_into_a_vacuum():
    assert top_speed(run(case("expansion_into_vacuum"))) < 7


def blob(cells, centre, radius, vacuum, end, **changes):
    inside = " + ".join(f"({a} - {c})^2" for a, c in zip("xyz", centre)) + f" < {radius}^2"
    return gas_in({"box": {"cells": cells, "min": [0] * len(cells), "max": [1] * len(cells)},
                   "motion": "eulerian"}, time={"end": end}, groups={"blob": {"cells": inside}},
                  materials={"gas": {"eos": "ideal_gas", "gamma": 5 / 3}},
                  initial=[{"density": vacuum, "pressure": 0.6 * vacuum},
                           {"group": "blob", "density": 1, "pressure": 0.6} | changes])


@pytest.mark.parametrize("cells", [[48, 48], [20, 20, 20]])
def test_a_disc_or_a_ball_expands_at_about_the_escape_speed_of_3(cells):
    assert top_speed(run(blob(cells, [0] * len(cells), 0.3, 1e-8, 0.15))) < 3.6


@pytest.mark.parametrize("seed", range(12))
def test_a_blob_in_a_vacuum_finishes(seed):
    random = np.random.default_rng(seed)
    dimension = 3 if seed % 4 == 0 else 2
    cells = random.integers(8, 14 if dimension == 3 else 32, dimension).tolist()
    deck = blob(cells, random.random(dimension).tolist(), random.uniform(0.15, 0.4),
                10**-random.uniform(6, 16), 0.6, velocity=random.uniform(-2, 2, dimension).tolist())
    assert run(deck)["energy_drift"] < BALANCE


def test_an_eulerian_run_is_not_told_to_be_eulerian():
    """Without viscosity, a strong shock crushes its cells."""
    result = start("sedov_2d.yaml", {"mesh.motion": "eulerian", "verify": None, "scheme": {
        "quadratic_viscosity": 100, "linear_viscosity": 100, "hourglass": 0}, "time.cfl": 1})
    assert "eulerian" not in result.result.stderr
