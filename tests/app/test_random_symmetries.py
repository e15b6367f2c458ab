"""A random deck that is moved, dropped or mirrored gives the answer so transformed."""

import copy
import re

import numpy as np
import pytest
from harness import by_id, case, difference, double_only
from outcomes import start
from random_decks import RandomDeck
from test_random_decks import SEEDS

pytestmark = double_only
# These flows are rough, and magnify round-off. A fault gives a difference of about 10⁻³ or more.
SHORT = {"time.max_cycles": 30, "output.dumps": 1, "gauges": None}
SAME = 1e-7


def first_deck(seed, suits):
    return next(made for n in range(1000) if suits(made := RandomDeck(1000 * seed + n)))


def is_adrift(made):
    """An Eulerian mesh is at rest in one frame only."""
    return len(made.periodic) == made.dimension and made.motion != "eulerian"


def assert_alike(first, second, flip=lambda density: density):
    assert (first["status"], first["cycles"]) == (second["status"], second["cycles"])
    if first["status"] != "breakdown":
        ours, theirs = (by_id(result.dump(), "density") for result in (first, second))
        assert difference(ours, flip(theirs)) < SAME


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_a_uniform_velocity_changes_nothing_in_a_periodic_box(seed):
    deck = first_deck(seed, is_adrift).deck
    deck.pop("gravity", None)
    moving = copy.deepcopy(deck)
    for region in moving["initial"]:
        region["velocity"] = [f"{u} + {boost}" for u, boost in zip(region["velocity"], (3, -2, 1))]
    assert_alike(start(deck, SHORT), start(moving, SHORT))


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_free_fall_changes_nothing(seed):
    made = first_deck(seed, is_adrift)
    assert_alike(*(start(made.deck | {"gravity": [g, -2 * g, g][:made.dimension]}, SHORT)
                   for g in (0, 1.5)))


def mirrored(value, key=None):
    """The deck's mirror image in the plane x = ½."""
    if isinstance(value, dict):
        return {name: mirrored(item, name) for name, item in value.items()}
    if isinstance(value, str):
        return re.sub(r"\bx\b", "(1 - x)", value)
    if not isinstance(value, list):
        return value
    items = [mirrored(item) for item in value]
    if key in ("velocity", "value", "gravity"):
        items[0] = f"-({items[0]})"
    if key in ("at", "follow"):
        items[0] = 1 - items[0]
    return items


def assert_mirrored(deck):
    row = deck["mesh"]["box"]["cells"][0]
    assert_alike(start(deck, SHORT), start(mirrored(deck) | {"mesh": deck["mesh"]}, SHORT),
                 lambda density: np.flip(density.reshape(-1, row), 1).ravel())


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_a_mirror_image_stays_one(seed):
    assert_mirrored(first_deck(seed, lambda made: "box" in made.deck["mesh"]
                               and not made.is_axisymmetric).deck)


@pytest.mark.parametrize("name", ["slanting_corner", "past_curved_wall"])
def test_a_mirror_image_stays_one_where_round_off_could_choose(name):
    assert_mirrored(case(name))
