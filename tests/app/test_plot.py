import re
from pathlib import Path

import numpy as np
import pytest
from harness import INPUTS, SINGLE, case, gas_in, mixed_blast, rankine, run, tool
from PIL import Image
from rankine_tools.plot.field import Plane, cut
from rankine_tools.plot.profiles import distances
from rankine_tools.plot.run_folder import RunFolder, read_dump
from rankine_tools.plot.samples import line_out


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


def test_a_line_out_starts_in_the_triangles_of_a_polar_mesh():
    folder = run(case("polar_sedov"), {"time.end": 0.01}).folder
    tool("plot", folder)
    dump = read_dump(RunFolder(folder).dumps[0])
    assert dump.dimension == 2
    rings = (np.arange(50) + 0.5) * 1.2 / 50
    assert line_out(dump, [0, 0], [1, 1.1])["distance"] == pytest.approx(rings, rel=0.002)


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


def table_in(path):
    return np.genfromtxt(path, delimiter=",", names=True)


@pytest.mark.parametrize("cells", [[10, 7], [10, 7, 3]])
@pytest.mark.parametrize("height, rows", [((0, 0), 10), ((0.05, 0.97), 16), ((3 / 7, 3 / 7), 10)])
def test_a_line_out_has_a_row_for_each_cell(cells, height, rows):
    size = len(cells)
    folder = run(gas_in({"box": {"cells": cells, "min": [0] * size, "max": [1] * size}},
                        initial=[{"density": "1 + x", "pressure": 1}],
                        time={"end": 1, "max_cycles": 1})).folder
    depth = [0.4] * (size - 2)
    tool("plot", folder, "--dump", 0, "--line", 0, height[0], *depth, 1, height[1], *depth)
    line = table_in(next(folder.glob("*_line.csv")))
    if not SINGLE:
        assert len(line) == rows
    assert line["density"] == pytest.approx(1.05 + np.floor(10 * line["x"]) / 10)


def test_a_radial_profile_finds_the_shock():
    folder = run("noh_2d.yaml").folder
    tool("plot", folder, "--radial")
    profile = table_in(folder / "radial.csv")
    assert profile["density"][np.abs(profile["radius"] - 0.12) < 0.05] == pytest.approx(16, rel=0.1)
    assert profile["radial_velocity"][profile["radius"] > 0.25] == pytest.approx(-1, rel=0.01)
    assert colours(folder / "radial.png") > 100


def test_a_dump_is_drawn_alone_with_a_zoom_and_a_colour_range():
    dump = RunFolder(run("taylor_green.yaml").folder).dumps[-1].rename("alone.hdf")
    tool("plot", dump, "--field", "velocity", "--zoom", 0, 0.5, 0, 0.5, "--range", -2, -1)
    pixels = list(Image.open("alone_velocity.png").convert("RGB").getdata())
    assert pixels.count((253, 231, 37)) > len(pixels) / 4  # This is the top of the scale.
    for options, message in [(["--line", 5, 5, 6, 6], "misses the mesh"),
                             (["--line", 0, 0, 1], "4 numbers"), (["--range", 2, 1], "lower")]:
        assert message in tool("plot", dump, *options, expect=2).stderr


def test_gauges_are_drawn_and_a_users_table_is_kept():
    folder = run("sod.yaml", {"gauges": {'a, "$b$"': {"at": [0.6, 0.001, 0.001]},
                                         "end": {"faces": "xmax"}}}).folder
    assert "gauges.png" in tool("plot", folder).stdout and colours(folder / "gauges.png") > 100
    assert "has 2 dumps" in tool("plot", folder, "--dump", 2, expect=2).stderr
    (folder / "radial.csv").write_text("my,own\n")
    assert "in the way" in tool("plot", folder, "--radial", expect=2).stderr


def test_the_manuals_python_reads_a_run():
    pytest.importorskip("meshio")
    run("sod.yaml").folder.rename("sod")
    Path("runs").mkdir()
    Path("sod").rename("runs/sod")
    page = (INPUTS.parent / "docs/python.md").read_text()
    names = {}
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert names["mass"] == pytest.approx(0.5625e-4, rel=1e-5)
    assert len(names["meshio"].read("sod.vtu").cell_data["density"][0]) == 800
