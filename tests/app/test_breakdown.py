"""A run that breaks down reports the cell and the cause."""

import re

import h5py
import pytest
from harness import error_of, gas_in, run

# A cold plate that inverts through its hourglass modes, which the strain rate does not detect. It
# is so thin that its faces move too little for contact to shorten the step.
FOLDING = gas_in({"box": {"cells": [1, 1, 1], "min": [-1, -1, -0.01], "max": [1, 1, 0.01]}},
                 initial=[{"density": 1, "pressure": 0,
                           "velocity": [0, "10 * x * z", "0.1 * x * y"]}],
                 boundaries=[{"type": "pressure", "value": 1e-10}],
                 scheme={"quadratic_viscosity": 0, "linear_viscosity": 0, "hourglass": 0},
                 time={"end": 10})


@pytest.mark.parametrize("kernels", ["fused", "plain"])
@pytest.mark.parametrize("deck, sets, cause, words", [
    (FOLDING, {}, "long_step", "inverted.*lower time.cfl"),
    ("saltzman.yaml", {"mesh.map": None, "mesh.box.cells": [10, 1], "time.end": 2}, "crushed",
     "collapsed.*no volume"),
    ("saltzman.yaml", {"time.end": 2, "mesh.motion": "lagrangian"}, "tangled", "would only hide"),
    ("copper_impact.yaml", {"initial.0.velocity": [-2e5, 0], "verify": None}, "eos_limit",
     "highest density")])
def test_a_breakdown_names_the_cell_and_the_cause(deck, sets, cause, words, kernels):
    sets = {**sets, "execution.kernels": kernels}
    one, three = (run(deck, sets, ranks=ranks, expect=3) for ranks in (1, 3))
    message = error_of(one.result)
    found = re.search(r"cell (\d+) at \(.+, .+, .+\) .* in cycle (\d+).*Try", message)
    assert re.search(words, message) and ("cfl" in message) == (cause == "long_step")
    assert one["status"] == "breakdown"
    assert "verified" not in (one.folder / "summary.json").read_text()
    assert one["breakdown"] == three["breakdown"] and one["breakdown"]["message"] in message
    assert (one["breakdown"]["cause"], one["breakdown"]["cell_id"]) == (cause, int(found[1]))
    with h5py.File(next(three.folder.glob("*_breakdown.hdf"))) as dump:
        assert dump.attrs["cycle"] == one["cycles"] == int(found[2]) - 1
        assert int(found[1]) in dump["VTKHDF/CellData/cell_id"][()]


@pytest.mark.parametrize("sets", [{"execution.kernels": "plain"}, {"execution.forces": "stored"},
                                  {"execution.forces": "recomputed"}])
def test_the_step_that_breaks_down_leaves_no_trace(sets):
    # The first step inverts the cell. One run finds that in its second step, the other at its end.
    tried, untried = (run(FOLDING, {**sets, "time.max_step": 2, "time.max_cycles": n}, expect=3)
                      for n in (2, 1))
    assert "inverted in cycle 2" in error_of(tried.result)
    assert "inverted in cycle 1" in error_of(untried.result)
    assert tried.history()["boundary_work"][-1] > 0
    for key, column in tried.history().items():
        assert column[-1] == untried.history()[key][-1], key
    with (h5py.File(tried.folder / "deck_in_breakdown.hdf") as first,
          h5py.File(untried.folder / "deck_in_breakdown.hdf") as second):
        for name in ("Points", "PointData/velocity", "CellData/specific_energy"):
            assert (first["VTKHDF"][name][()] == second["VTKHDF"][name][()]).all(), name


def test_the_log_names_the_cell_when_the_step_falls_a_hundredfold():
    # The one cell between x = 0.5 and x = 0.505 is soft, and its neighbours crush it.
    deck = gas_in({"box": {"cells": [200, 1], "min": [0, 0], "max": [1, 0.005]}},
                  time={"end": 0.02},
                  initial=[{"density": "abs(x - 0.5025) < 0.001 ? 1e-4 : 1",
                            "pressure": "abs(x - 0.5025) < 0.001 ? 1e-6 : 1"}])
    log = run(deck, {"time.max_cycles": 50}, ranks=2).result.stdout
    lines = re.findall("step has fallen.*", log)
    assert len(lines) == 3 and all("limited by cell 100 at (0.5025" in line for line in lines)
    assert "fallen" not in run("sedov_2d.yaml").result.stdout
