"""The keys of `execution` that tune a run. hip_checks.py has those that only a GPU takes."""

import numpy as np
import pytest
from harness import (INPUTS, ROUND_OFF, Run, assert_reproducible, assert_same_bits, by_id,
                     difference, error_of, rankine, run)

REMAPPED = {"mesh.box.cells": [28, 12], "mesh.motion": "eulerian", "time.end": 1}


@pytest.mark.parametrize("key, value", [("overlap", False), ("reductions", "atomic")])
def test_a_knob_changes_no_bit(key, value):
    tuned = run("triple_point.yaml", REMAPPED | {f"execution.{key}": value}, ranks=3, threads=2)
    assert_same_bits(run("triple_point.yaml", REMAPPED), tuned)
    assert tuned["execution"][key] == value


def test_without_overlap_the_cells_take_one_pass():
    def passes(overlap):
        rankine("run", INPUTS / "sedov.yaml", "--profile", "--output", overlap, ranks=2,
                sets={"execution.overlap": overlap, "time.max_cycles": 5})
        return next(k["calls"] for k in Run(overlap)["kernels"] if k["name"] == "fused::cells")

    assert (passes("true"), passes("false")) == (10, 5)


@pytest.mark.parametrize("ordering", ["input", "random"])
@pytest.mark.parametrize("deck, sets", [
    ("triple_point.yaml", REMAPPED), ("sedov.yaml", {"mesh.box.cells": [9, 8, 7], "verify": None})])
def test_an_ordering_changes_only_the_last_bits(ordering, deck, sets):
    usual = run(deck, sets).dump()
    other = assert_reproducible(deck, sets | {"execution.ordering": ordering}).dump()
    assert difference(by_id(usual, "density"), by_id(other, "density")) < 100 * ROUND_OFF
    ids = other["CellData/cell_id"].astype(int)
    if ordering == "input":
        assert (np.diff(ids) == 1).all()
    else:
        assert np.abs(np.diff(ids)).mean() > len(ids) / 4


@pytest.mark.parametrize("sets, key", [
    ({"execution.memory": "managed"}, "memory"), ({"execution.block_size": 64}, "block_size"),
    ({"execution.reductions": "atomic", "execution.kernels": "plain"}, "reductions")])
def test_a_knob_that_would_do_nothing_is_refused_by_name(sets, key):
    result = rankine("check", INPUTS / "sod.yaml", sets=sets | {"execution.backend": "serial"},
                     expect=2)
    assert f"execution.{key}" in error_of(result)


def test_a_restart_keeps_its_order():
    part = run("sod.yaml", {"time.max_cycles": 3, "checkpoint.every_cycles": 3})
    result = rankine("restart", part.folder, sets={"execution.ordering": "random"}, expect=2)
    assert "keeps the order" in error_of(result)


def test_a_summary_records_its_conditions():
    result = run("sod.yaml", {"time.max_cycles": 3}, env={"HSA_XNACK": "1", "PRIVATE_KEY": "x"})
    platform = result["platform"]
    assert platform["environment"]["HSA_XNACK"] == "1" and "PRIVATE_KEY" not in str(platform)
    assert platform["binding"] and platform["kokkos_configuration"]
    assert result["energy_used"] is None
