"""Gauges, tables, and boundary values that vary in space."""

from pathlib import Path

import numpy as np
import pytest
from harness import (BALANCE, INPUTS, NOISE, ROUND_OFF, Run, assert_reproducible, case, centres,
                     error_of, gas_in, mixed_blast, rankine, run, write_deck)
from matplotlib.path import Path as Polygon

TUBE = {"box": {"cells": [50, 2], "min": [0, 0], "max": [1, 0.04]}}
GRID = {f"g{n}": {kind: [0.07 + 0.11 * n, 0.9 - 0.1 * n]}
        for n, kind in enumerate(["at", "follow"] * 4)}


def test_gauges_record_the_shock_tube():
    gauges = {"fixed": {"at": [0.75, 0.005, 0.005]}, 'a, "b"': {"follow": [0.5, 0, 0]},
              "end": {"faces": "xmin"}}
    result = run("sod.yaml", {"gauges": gauges})
    rows = result.gauges()
    assert np.array_equal(rows["cycle"], np.arange(result["cycles"] + 1))
    assert rows["time"][np.argmax(rows["fixed.pressure"] > 0.2)] == pytest.approx(0.1427, rel=0.02)
    last = [rows[f"fixed.{name}"][-1] for name in ("pressure", "density", "velocity_x")]
    assert last == pytest.approx([0.3031, 0.2656, 0.9275], rel=0.01)
    assert rows['a, "b".x'][-1] == pytest.approx(0.5 + 0.2 * 0.9275, rel=0.002)
    assert rows["end.force_x"] == pytest.approx(-1e-4, rel=ROUND_OFF)
    assert result["state_hash"] == run("sod.yaml")["state_hash"]


@pytest.mark.parametrize("kernels", ["fused", "plain"])
def test_a_row_has_the_values_of_the_dump_of_its_cycle(kernels):
    point = [0.31, 0.205]
    result = run("sedov_2d.yaml", {"gauges.p": {"at": point}, "output.dumps": 4,
                                   "execution.kernels": kernels})
    rows = result.gauges()
    for number, entry in enumerate(result.series()):
        dump, row = result.dump(number), np.flatnonzero(rows["time"] == entry["time"])[0]
        corners = dump["Points"][dump["Connectivity"].reshape(-1, 4), :2]
        (cell,) = [n for n, cell in enumerate(corners) if Polygon(cell).contains_point(point)]
        for name in ("pressure", "density", "specific_energy"):
            assert rows[f"p.{name}"][row] == pytest.approx(dump[f"CellData/{name}"][cell],
                                                           rel=ROUND_OFF)


@pytest.mark.parametrize("deck, sets", [
    ("sedov_2d.yaml", {"mesh.box.cells": [30, 30]}),
    ("sedov_2d.yaml", {"mesh.box.cells": [30, 30], "mesh.motion": "eulerian"}),
    ("triple_point.yaml", {"time.end": 2})])
def test_the_rows_do_not_depend_on_the_ranks_or_a_restart(deck, sets):
    assert_reproducible(deck,
                        sets | {"gauges": GRID | {"floor": {"faces": "ymin"}}, "verify": None})


@pytest.mark.parametrize("name", ["anvil", "mixed", "ring", "room"])
def test_the_impulse_on_the_boundary_is_the_momentum_lost(name):
    deck, sets, axis = {
        "anvil": lambda: ("taylor_anvil_rz.yaml", {"time.end": 10}, "y"),
        "mixed": lambda: (mixed_blast(), {}, "x"),
        "ring": lambda: (case("ring"), {"time.max_cycles": 150, "deposit": [
            {"at": [0.94, 0.1], "energy": 0.05}]}, "x"),
        "room": lambda: ("room.yaml", {"mesh.refine": 0, "mesh.motion": "eulerian"}, "x")}[name]()
    result = run(deck, sets | {"groups.one": {"faces": "x + y < 0.2 || x > 2"},
                               "groups.other": {"faces": "x + y >= 0.2 && x <= 2"},
                               "gauges": {"a": {"faces": "one"}, "b": {"faces": "other"}}}, ranks=2)
    momentum, rows = result.history()[f"momentum_{axis}"], result.gauges()
    impulses = np.array([rows[f"{gauge}.impulse_{axis}"][-1] for gauge in "ab"])
    assert abs(impulses.sum() + momentum[-1] - momentum[0]) < BALANCE * np.abs(impulses).sum()


@pytest.mark.parametrize("ranks", [1, 3])
def test_a_fixed_gauge_has_values_only_while_a_body_covers_it(ranks):
    deck = gas_in({"box": {"cells": [40, 10], "min": [0, 0], "max": [1, 0.25]}},
                  initial=[{"density": "1 + x", "pressure": 0, "velocity": [1, 0]}],
                  boundaries=[{"type": "free"}], gauges={"p": {"at": [0.9, 0.1]}},
                  time={"end": 1.2, "max_step": 0.07})
    rows = run(deck, ranks=ranks).gauges()
    covered = rows["time"] < 0.9
    assert rows["p.density"][covered] == pytest.approx(1.9 - rows["time"][covered], abs=0.013)
    assert np.isnan(rows["p.density"][~covered]).all()

    rows = run(deck | {"boundaries": [{"type": "wall"}]}, {"mesh.periodic": ["x"]},
               ranks=ranks).gauges()
    assert rows["p.density"] == pytest.approx(1 + (0.9 - rows["time"]) % 1, abs=0.013)


@pytest.mark.parametrize("gauges, message", [
    ({"p": {"at": [2, 0, 0]}}, "outside the mesh"), ({"p": {"follow": [0.5, 0]}}, "three values"),
    ({"p": {"faces": "left"}}, "no group of outer faces"), ({"=p": {"faces": "xmin"}}, "name")])
def test_a_gauge_that_cannot_work_is_refused(gauges, message):
    for command in ("check", "run"):
        result = rankine(command, INPUTS / "sod.yaml", sets={"gauges": gauges}, expect=2)
        assert message in error_of(result)


def driven(table, value="pulse(t)", end=0.1):
    return gas_in(TUBE, tables={"pulse": table}, time={"end": end},
                  boundaries=[{"type": "wall"},
                              {"group": "xmin", "type": "pressure", "value": value}],
                  gauges={"face": {"faces": "xmin"}})


@pytest.mark.parametrize("text", [
    "0,1\n0.05,2.5\n0.1,1\n", "time, p\r\n0, 1\r\n\r\n0.05, 2.5\r\n,\r\n0.1, 1",
    "\ufeffZeit;Druck\n0;1\n0,05;2,5\n1,0E-1;1\n;\n", "0\t1\n0,05\t2,5\n0,1\t1\t\n",
    "# A comment\n  0   +1\n 5e-2  2.5\n .1 1\n", '"0","1"\n"0,05","2,5"\n"0,1","1"\n',
    "Model,DSO 2\nRecord Length,3\n\nTIME,CH1\n0,1,\n0.05,2.5,\n0.1,1,\n", "0,1\r0.05,2.5\r0.1,1"])
def test_a_table_is_read_as_it_was_saved(text):
    clean = run(driven({"points": [[0, 1], [0.05, 2.5], [0.1, 1]]}))
    for encoding in ("utf-8", "utf-16"):
        Path("p.csv").write_bytes(text.lstrip("\ufeff" * (encoding == "utf-16")).encode(encoding))
        assert run(driven({"file": "p.csv"}))["state_hash"] == clean["state_hash"]


@pytest.mark.parametrize("text, message", [
    ("0,1\n0,05,2,5\n", "p.csv:2: a table has two columns"), ("0 1\n1 x\n", "p.csv:2: expected"),
    ("1 1\n0 1\n", "p.csv:2: the first column"), ("0 1\nend\n", "p.csv:2"),
    ("0;1.00,5\n", "p.csv:1"), ("t,p\n", "has no row"), ("0 nan\n", "finite")])
def test_a_table_that_cannot_be_read_is_refused_with_its_line(text, message):
    Path("p.csv").write_text(text)
    assert message in error_of(rankine("check", write_deck(driven({"file": "p.csv"})), expect=2))


@pytest.mark.parametrize("points, value, extra", [
    ([[0.0312, 1], [0.0312001, 1e4], [0.0312002, 1]], "pulse(t)", 9.999e-4),
    ([[0.01, 1], [0.01, 2], [0.03, 2], [0.03, 1]], "pulse(t - 0.013)", 0.02),
    ([[0, 0], [1, 1], [2, 0]], "1 + pulse(100 * t) * (1 + y - 0.02)", 0.01)])
def test_the_steps_resolve_a_table(points, value, extra):
    result = run(driven({"points": points}, value))
    assert -result.gauges()["face.impulse_x"][-1] / 0.04 - 0.1 == pytest.approx(extra, rel=0.01)
    assert result["cycles"] < 120


def test_a_checkpoint_carries_its_table():
    times = np.linspace(0, 0.1, 50_001)
    np.savetxt("p.txt", np.c_[times, 1 + np.sin(30 * times)])
    deck = driven({"file": "p.txt"})
    whole = run(deck)
    part = run(deck, {"time.max_cycles": whole["cycles"] // 2, "checkpoint.every_cycles": 1000})
    Path("p.txt").unlink()
    rankine("restart", part.folder, sets={"time.max_cycles": None}, ranks=2)
    assert Run(part.folder)["state_hash"] == whole["state_hash"]


def test_a_pressure_that_varies_in_space_holds_water_at_rest():
    deck = gas_in({"box": {"cells": [4, 5, 6], "min": [0, 0, 0], "max": [1, 1, 1]}},
                  materials={"water": {"eos": "stiffened_gas", "gamma": 7, "p_inf": 50}},
                  gravity=[0, 0, -1], initial=[{"density": 1, "pressure": "2 - z"}],
                  boundaries=[{"type": "pressure", "value": "2 - z"}])
    assert np.abs(run(deck, ranks=2).dump()["PointData/velocity"]).max() < NOISE


def test_a_velocity_that_varies_in_space_expands_a_gas_uniformly():
    velocity = ["x / (1 + t)", "y / (1 + t)"]
    deck = gas_in({"box": {"cells": [16, 18], "min": [-1, -1], "max": [1, 1]}}, time={"end": 1},
                  initial=[{"density": 1, "pressure": 1, "velocity": ["x", "y"]}],
                  boundaries=[{"type": "velocity", "value": velocity}])
    dump = assert_reproducible(deck).dump()
    assert dump["CellData/density"] == pytest.approx(0.25, rel=1e-4)
    assert np.abs(dump["PointData/velocity"] - dump["Points"] / 2).max() < 1e-4
    assert centres(dump)[:, 0].max() == pytest.approx(2 - 1 / 8, rel=1e-4)


@pytest.mark.parametrize("deck, size", [
    ("sedov.yaml", 3), ("sedov_2d.yaml", 2), ("sedov_rz.yaml", 2), ("noh_2d.yaml", 2)])
def test_fixed_points_stay_found_in_distorted_cells(deck, size):
    points = 0.35 * np.random.default_rng(3).random((200, size))**2
    gauges = run(deck, {"gauges": {f"g{n}": {"at": at} for n, at in enumerate(points.tolist())},
                        "output.dumps": 0}).gauges()
    assert [n for n in range(200) if np.isnan(gauges[f"g{n}.density"]).any()] == []


@pytest.mark.parametrize("time", ["NaN", "n/a", "#DIV/0!", "about 0"])
def test_a_spoilt_first_row_is_not_taken_for_a_header(time, tmp_path):
    (tmp_path / "p.csv").write_text(f'time;p\n"{time}";1,5\n0,1;2\n')
    sets = {"tables.p.file": str(tmp_path / "p.csv")}
    assert "p.csv:2:" in error_of(rankine("check", INPUTS / "sod.yaml", sets=sets, expect=2))
