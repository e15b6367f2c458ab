from pathlib import Path

import numpy as np
import pytest
from harness import INPUTS, mixed_blast, rankine, run, tool
from PIL import Image
from rankine_tools.plot.field import Plane, cut
from rankine_tools.plot.profiles import distances
from rankine_tools.plot.run_folder import RunFolder, read_dump


def colours(path):
    return len(set(Image.open(path).getdata()))


@pytest.mark.parametrize("deck, sets", [
    ("sedov.yaml", {"mesh.box.cells": [8, 8, 8], "verify.limits": None}),
    ("taylor_green.yaml", {"name": "_a $^^$ <b>"})])
def test_a_run_is_drawn(deck, sets):
    folder = run(deck, {**sets, "output.dumps": 3}).folder
    tool("plot", folder, "--animate", "--field", "pressure")
    for name in ("energy", "profiles", "pressure"):
        assert colours(folder / f"{name}.png") > 100
    assert Image.open(folder / "pressure.gif").n_frames == 4


def test_a_breakdown_is_drawn_with_its_cell_marked():
    rankine("run", INPUTS / "saltzman.yaml", "--output", "out", expect=3,
            sets={"time.end": 2, "verify": None})
    assert RunFolder(Path("out")).dumps[-1].name == "saltzman_breakdown.hdf"
    assert "density.png" in tool("plot", "out").stdout
    assert (255, 0, 0) in set(Image.open("out/density.png").convert("RGB").getdata())
    Path("out/summary.json").unlink()
    assert "density.png" in tool("plot", "out").stdout


def test_what_cannot_be_drawn_is_named():
    assert "holds no run" in tool("plot", ".", expect=2).stderr
    assert "misses the mesh" in tool("plot", run("sod.yaml").folder, "--slice=z=5", expect=2).stderr
    assert "only its energy" in tool("plot", run("sod.yaml", {"output.dumps": 0}).folder).stdout


@pytest.mark.parametrize("axis", [0, 1, 2])
def test_slices_add_up_to_the_volume(axis):
    dump = read_dump(RunFolder(run(mixed_blast(), {"time.max_cycles": 1}).folder).dumps[0])
    edges = np.linspace(dump.points[:, axis].min(), dump.points[:, axis].max(), 61)
    volume = 0
    for low, high in zip(edges, edges[1:]):
        x, y = np.moveaxis(cut(dump, Plane(axis, (low + high) / 2))[1], -1, 0)
        volume += (high - low) * (x * np.roll(y, -1, 1) - y * np.roll(x, -1, 1)).sum() / 2
    assert volume == pytest.approx(dump.fields["volume"].sum(), rel=0.01)


@pytest.mark.parametrize("dimension, mirrored, expected",
                         [(1, False, -12), (1, True, 12), (2, True, 5), (3, True, 13)])
def test_distance_from_a_plane_an_axis_and_a_point(dimension, mirrored, expected):
    frame = {"dimension": dimension, "mirrored": mirrored, "centre": [1, 1, 1], "axis": [0, 0, 1]}
    distance, direction = distances(frame, np.array([[4.0, 5, -11]]))
    assert distance[0] == expected and direction[0] @ [3, 4, -12] == pytest.approx(expected)
