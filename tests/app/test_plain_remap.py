"""The plain remap is the fast one's oracle."""

import pytest
from harness import FIELDS, ROUND_OFF, assert_reproducible, difference, gas_in, run

PLAIN = {"execution.kernels": "plain"}
SQUARE = {"cells": [14, 12], "min": [0, 0], "max": [1, 1]}
CUBE = {"cells": [7, 6, 5], "min": [0] * 3, "max": [1] * 3}
MESHES = {
    "planar": {"box": SQUARE},
    "r-z": {"box": SQUARE, "geometry": "axisymmetric"},
    "3D": {"box": CUBE, "map": ["x + 0.3 * x * (1 - x) * y * z", "y", "z"]},
    "curved": {"box": SQUARE, "map": ["(1 + x) * cos(y)", "(1 + x) * sin(y)"]},
    "periodic": {"box": SQUARE, "periodic": ["x", "y"]},
}


def stirred(mesh, motion):
    velocity = ["sin(2*pi*x) * cos(2*pi*y) + 0.3 * sin(2*pi*y)", "-cos(2*pi*x) * sin(2*pi*y)",
                "x * sin(pi*z)"][:len(mesh["box"]["cells"])]
    return gas_in(mesh | {"motion": motion}, time={"end": 0.25},
                  initial=[{"density": "2 + sin(2*pi*x) * cos(2*pi*y + 1)",
                            "pressure": "3 + cos(2*pi*x + 2)", "velocity": velocity}])


@pytest.mark.parametrize("motion", ["eulerian", "ale"])
@pytest.mark.parametrize("mesh", MESHES.values(), ids=MESHES)
def test_the_fast_remap_agrees_with_the_plain_one(mesh, motion):
    fast, plain = run(stirred(mesh, motion)), run(stirred(mesh, motion), PLAIN)
    assert fast["remaps"] == plain["remaps"] > 0
    for field in FIELDS:
        assert difference(fast.dump()[field], plain.dump()[field]) < ROUND_OFF, field


@pytest.mark.parametrize("name", ["r-z", "3D", "periodic"])
def test_the_plain_remap_is_reproducible(name):
    assert_reproducible(stirred(MESHES[name], "eulerian"), PLAIN)
