"""Restarts, checkpoints and ranks change nothing on delicate decks, and old checkpoints go on."""

import os
import shutil

import numpy as np
import pytest
from harness import BALANCE, DATA, NOISE, Run, case, double_only, error_of, gas_in, rankine, run
from outcomes import assert_same_outcome, finish, start

SQUARE = {"box": {"cells": [4, 4], "min": [0, 0], "max": [1, 1]}}


@pytest.mark.parametrize("deck, sets, cycle", [
    ("noh_2d.yaml", {"mesh.box.cells": [120, 12], "verify": None}, 55),
    ("restart_auto_wall", {}, 30), ("restart_hides_wall", {}, 80),
    ("restart_ale_pressure", {}, 30)])
def test_a_restart_changes_nothing(deck, sets, cycle):
    deck = deck if deck.endswith(".yaml") else case(deck)
    sets = sets | {"time.max_cycles": 1000}
    part = start(deck, sets | {"time.max_cycles": cycle, "checkpoint.every_cycles": 1000})
    assert_same_outcome(start(deck, sets), finish(part, {"time.max_cycles": 1000}, ranks=2))


def test_checkpoints_change_nothing():
    deck, sets = case("checkpoint_changes_outcome"), {"time.end": 0.5, "output.gauge_cycles": 7}
    assert_same_outcome(start(deck, sets), start(deck, sets | {"checkpoint.every_cycles": 10}))


@pytest.mark.parametrize("deck, sets, material", [
    ("triple_point.yaml", {"time.end": 2},
     {"eos": "ideal_gas", "gamma": 2, "strength": {"shear_modulus": 1}}),
    ("sod.yaml", {"mesh.motion": "eulerian", "verify": None}, {"eos": "ideal_gas", "gamma": 2})])
def test_a_material_that_no_cell_has_changes_nothing(deck, sets, material):
    assert_same_outcome(run(deck, sets), run(deck, sets | {"materials.spare": material}))


@pytest.mark.parametrize("name", ["follow_gauge_ranks", "gauge_ranks_ale"])
def test_gauges_that_start_on_a_boundary_are_the_same_on_any_ranks(name):
    alone = start(case(name))
    for ranks in (2, 3):
        assert_same_outcome(alone, start(case(name), ranks=ranks))


def test_a_following_gauge_is_never_lost_in_a_closed_box():
    assert all(np.isfinite(column).all()
               for name, column in run(case("follow_gauge_lost")).gauges().items()
               if name[0] == "f")


@pytest.mark.parametrize("motion", ["lagrangian", "ale", "eulerian"])
def test_a_following_gauge_goes_on_across_periodic_sides(motion):
    rows = run(case("follow_periodic"), {"mesh.motion": motion}, ranks=2).gauges()
    assert rows["f.x"] == pytest.approx(0.5 + rows["time"], abs=10 * NOISE)


def test_a_gauge_on_a_curved_surface_is_accepted_and_one_beyond_it_is_not():
    deck = case("gauge_on_curve")
    deck["gauges"]["tracer"] = {"follow": deck["gauges"]["skin"]["at"]}
    rows = run(deck, ranks=2).gauges()
    assert rows["skin.pressure"] == pytest.approx(1, rel=BALANCE)
    assert np.hypot(rows["tracer.x"], rows["tracer.y"]) == pytest.approx(2, rel=0.002)
    beyond = run(deck, {"gauges.skin.at": [2.05, 0]}, expect=2)
    assert "outside the mesh, 0.05 from its nearest point, (2, " in error_of(beyond.result)


@double_only
def test_an_energy_that_overflows_is_a_breakdown():
    deck = gas_in(SQUARE | {"periodic": ["x", "y"]}, boundaries=[], time={"end": 1e-170},
                  initial=[{"density": 1e10, "pressure": 1, "velocity": [1e150, 0]}])
    assert run(deck, expect=3)["breakdown"]["cause"] == "not_finite"


@double_only
@pytest.mark.parametrize("name, released_hash", [
    ("mixed", "5299936f33316ae8"), ("solid", "4b938b11ecf642b7"), ("open", None)])
def test_a_released_checkpoint_opens_whole_and_goes_on(name, released_hash):
    """The hash of an Eulerian run is that of a remapped copy, which depends on the release."""
    os.mkdir("old")
    shutil.copy(DATA / "released" / f"{name}.h5", "old/checkpoint_40.h5")
    rankine("restart", "old", ranks=2)
    assert released_hash in (None, Run("old")["state_hash"])
    rankine("restart", "old", sets={"time.max_cycles": 60})
    resumed = Run("old")
    assert resumed["energy_drift"] < BALANCE

    # The schemes of the two releases differ a little, and so do their steps.
    fresh = run(DATA / "released" / f"{name}.yaml", {"time.max_cycles": None,
                                                     "time.end": resumed["time"]})
    assert resumed["total_energy"] == pytest.approx(fresh["total_energy"], rel=0.01)
    ours, theirs = resumed.gauges(), fresh.gauges()
    for column in ("fixed.density", "moving.density", "moving.x"):
        assert ours[column][-1] == pytest.approx(theirs[column][-1], rel=0.05)
    if name != "solid":
        assert ours["end.impulse_x"][-1] == pytest.approx(theirs["end.impulse_x"][-1], rel=0.01)
        return
    # The release's wall held the solid up to the checkpoint, and from there it only pushes.
    held = run(DATA / "released/solid.yaml", {
        "boundaries.1.separates": False, "time.max_cycles": None,
        "time.end": float(ours["time"][0])}).gauges()
    assert ours["end.impulse_y"][0] == pytest.approx(held["end.impulse_y"][-1], rel=0.01)
    assert (np.diff(ours["end.impulse_y"]) <= 0).all()
