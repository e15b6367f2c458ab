"""Only the problem decides the result. RANKINE_RANDOM_DECKS=N tries N decks, A:B those seeds."""

import os
import random

import numpy as np
import pytest
from harness import BALANCE, SINGLE
from outcomes import assert_same_outcome, finish, run_in_parts, start
from random_decks import FLUIDS, SOLID, RandomDeck

WANTED = os.environ.get("RANKINE_RANDOM_DECKS", "8" if SINGLE else "30")
SEEDS = range(*map(int, WANTED.split(":")))


def with_absent_materials(deck):
    """Adds a gas that nothing names, and a material that later regions cover."""
    covered = SOLID if deck["mesh"]["motion"] != "eulerian" else FLUIDS[0]
    first, *rest = deck["initial"]
    return deck | {
        "materials": {"unnamed": SOLID} | deck["materials"] | {"covered": covered},
        "groups": deck["groups"] | {"everything": {"cells": "1"}},
        "initial": [{"material": "covered", "density": 1, "pressure": 1},
                    first | {"group": "everything"}, *rest]}


def assert_sound(result, made):
    history, gauges = result.history(), result.gauges()
    assert all(np.isfinite(column).all() for column in history.values())
    assert result["energy_drift"] < BALANCE
    # The sum could still balance if motion were fed by an internal energy far below zero.
    assert history["kinetic_energy"].max() < 2 * history["total_energy"].max() + 1
    if made.is_closed:
        assert history["mass"] == pytest.approx(history["mass"][0], rel=BALANCE)
        assert all(np.isfinite(gauges[name]).all() for name in gauges if name.startswith("follow"))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_run_is_the_same_however_it_is_split_and_watched(seed):
    made, choose = RandomDeck(seed), random.Random(seed)
    deck = made.deck
    whole = start(deck)
    if whole.result.returncode == 0:
        assert_sound(whole, made)

    output = {"output.dumps": 5, "output.history_cycles": 3,
              "checkpoint.every_cycles": choose.randint(5, 40)}
    assert_same_outcome(whole, start(with_absent_materials(deck), output,
                                     ranks=choose.randint(2, 3)))
    assert_same_outcome(whole, start(deck, {"gauges": None}, threads=2))
    if whole["cycles"] > 1:
        part = start(deck, {"time.max_cycles": choose.randrange(1, whole["cycles"]),
                            "checkpoint.every_cycles": 1000})
        assert_same_outcome(whole, finish(part, {"time.max_cycles": deck["time"]["max_cycles"]},
                                          ranks=choose.choice([1, 1, 2])))


@pytest.mark.parametrize("seed", SEEDS[::8])
def test_a_tiny_run_is_the_same_if_it_is_stopped_in_every_cycle(seed):
    deck = RandomDeck(seed, tiny=True).deck
    assert_same_outcome(start(deck), run_in_parts(deck))
