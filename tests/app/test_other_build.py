"""Another MPI or compiler gives the bits of the program that RANKINE_REFERENCE names."""

import os
import subprocess

import pytest
from harness import INPUTS, Run, case, command, mixed_blast, run, write_deck

REFERENCE = os.environ.get("RANKINE_REFERENCE")
pytestmark = pytest.mark.skipif(not REFERENCE, reason="RANKINE_REFERENCE is not set")


def reference_run(deck, sets):
    line = command("run", write_deck(deck), "--output", "reference", sets=sets)
    environment = {key: value for key, value in os.environ.items() if key != "LD_PRELOAD"}
    subprocess.run([REFERENCE, *line[1:]], check=True, env=environment)
    return Run("reference")


@pytest.mark.parametrize("name", sorted(path.name for path in INPUTS.glob("*.yaml")))
def test_every_deck(name):
    sets = {"time.max_cycles": 40, "output.dumps": 0, "execution.backend": "serial"}
    assert run(name, sets, ranks=2)["state_hash"] == reference_run(name, sets)["state_hash"]


@pytest.mark.parametrize("kernels", ["fused", "plain"])
@pytest.mark.parametrize("deck, sets", [
    ("sedov.yaml", {"mesh.box.cells": [14, 13, 12], "time.max_cycles": 10}),
    (mixed_blast(), {}), ("ridge", {"time.end": 0.15}), ("long_cells", {"time.end": 0.1})])
def test_walls_drives_and_long_cells(deck, sets, kernels):
    deck = case(deck) if deck in ("ridge", "long_cells") else deck
    sets = {**sets, "execution.kernels": kernels, "execution.backend": "serial"}
    assert run(deck, sets)["state_hash"] == reference_run(deck, sets)["state_hash"]
