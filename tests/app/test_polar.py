"""Polar meshes that reach their origin, from a mapped box or from a file."""

import numpy as np
import pytest
from harness import BALANCE, ROUND_OFF, assert_reproducible, by_id, case, meshed, run

ENERGIES = {"planar": 0.984074 / 4, "axisymmetric": 0.851072 / 2}


def spread_round_rings(result):
    rings = by_id(result.dump(), "density").reshape(16, 50)
    return (np.ptp(rings, axis=0) / rings.mean(axis=0)).max()


def radii_of_cells(dump):
    radii = np.linalg.norm(dump["Points"], axis=1)[dump["Connectivity"]]
    return np.add.reduceat(radii, dump["Offsets"][:-1]) / np.diff(dump["Offsets"])


def assert_is_sedovs_blast(result):
    dump = result.dump()
    density = dump["CellData/density"]
    assert 5 < density.max() < 6.1
    assert radii_of_cells(dump)[density.argmax()] == pytest.approx(1, abs=0.024)  # One cell.
    assert result["remaps"] == 0 and result["cycles"] < 2000 and result["energy_drift"] < BALANCE


@pytest.mark.parametrize("geometry, spread", [("planar", ROUND_OFF), ("axisymmetric", 0.16)])
def test_a_blast_stays_round(geometry, spread):
    result = run(case("polar_sedov"),
                 {"mesh.geometry": geometry, "deposit.0.energy": ENERGIES[geometry]})
    assert_is_sedovs_blast(result)
    assert spread_round_rings(result) < spread


@pytest.mark.parametrize("geometry, spread", [("planar", ROUND_OFF), ("axisymmetric", 0.3)])
def test_an_implosion_reflects_at_the_origin(geometry, spread):
    result = run(case("polar_implosion"), {"mesh.geometry": geometry})
    assert result["remaps"] == 0 and result["energy_drift"] < BALANCE
    assert spread_round_rings(result) < spread


def test_the_fan_of_triangles_in_a_file_is_not_split():
    mesh = meshed("""Point(1) = {0, 0, 0}; Point(2) = {1.2, 0, 0}; Line(1) = {1, 2};
        Transfinite Curve{1} = 51;
        Extrude{{0, 0, 1}, {0, 0, 0}, Pi/2}{Curve{1}; Layers{16}; Recombine;}""")
    result = run(case("polar_sedov"), {"mesh": {"file": mesh, "geometry": "axisymmetric"}})
    assert "split" not in result.result.stdout
    assert_is_sedovs_blast(result)


@pytest.mark.parametrize("motion", ["auto", "ale", "eulerian"])
def test_a_flow_through_the_origin_has_the_same_bits_on_any_ranks(motion):
    """The mesh is a half disc, so its origin slides along the axis."""
    whole = assert_reproducible(case("polar_implosion"), {
        "mesh.box.cells": [12, 24], "mesh.map": ["x*sin(pi*y)", "-x*cos(pi*y)"],
        "mesh.motion": motion, "initial.0": {"density": 1, "pressure": "2 + y"},
        "gauges": {"g": {"at": [0.4, 0]}}, "time.end": 0.1, "output.dumps": 1})
    # Until the sound from the wall arrives, the pressure's gradient accelerates the gas evenly.
    assert whole.gauges()["g.velocity_y"][-1] == pytest.approx(-0.1, rel=0.05)


def test_a_condition_may_name_the_side_that_has_collapsed():
    plain, named = (run(case("polar_sedov"), {"time.end": 0.01, "boundaries": [
        {"type": "wall"}, {"type": "wall", "group": group}]}) for group in ("xmax", "xmin"))
    assert plain["state_hash"] == named["state_hash"]
