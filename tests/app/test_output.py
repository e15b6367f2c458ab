import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import h5py
import numpy as np
import pytest
from harness import INPUTS, SINGLE, Run, case, command, error_of, mixed_blast, rankine, run
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersVerdict import vtkCellSizeFilter
from vtkmodules.vtkIOHDF import vtkHDFReader

SOD = INPUTS / "sod.yaml"
POLAR = case("polar_sedov")
del POLAR["mesh"]["geometry"]  # VTK knows only the areas of planar cells.
SHAPES = [("sod.yaml", {12}), ("noh_2d.yaml", {9}), (mixed_blast(), {12, 14}), (POLAR, {5, 9})]
XDMF_TYPES = {"Float": "f", "Int": "i", "UChar": "u"}


def read_with_vtk(result):
    reader = vtkHDFReader()
    reader.SetFileName(str(result.folder / result.series()[-1]["name"]))
    reader.Update()
    return reader.GetOutput()


@pytest.mark.parametrize("deck, types", SHAPES)
def test_vtk_reads_the_dumps(deck, types):
    result = run(deck, ranks=3)
    grid = read_with_vtk(result)
    assert grid.GetNumberOfPoints() == result["nodes"]
    assert {grid.GetCellType(c) for c in range(result["cells"])} == types
    density, volume = (vtk_to_numpy(grid.GetCellData().GetArray(name))
                       for name in ("density", "volume"))
    assert density @ volume == pytest.approx(result["mass"], rel=1e-4 if SINGLE else 1e-12)
    assert grid.GetPointData().GetArray("velocity").GetNumberOfComponents() == 3
    sizes = vtkCellSizeFilter()
    sizes.SetInputData(grid)
    sizes.Update()
    measured = sizes.GetOutput().GetCellData().GetArray("Area" if 9 in types else "Volume")
    assert np.median(vtk_to_numpy(measured) / volume) == pytest.approx(1, rel=0.01)
    assert vtk_to_numpy(measured).min() > 0


@pytest.mark.parametrize("deck, types", SHAPES)
def test_the_xdmf_index_describes_the_same_cells(deck, types):
    """Parses the XML directly, because Debian's VTK has no XDMF reader."""
    result = run(deck, ranks=2)
    index = ElementTree.parse(next(result.folder.glob("*.xmf")))
    assert [float(time.get("Value")) for time in index.iter("Time")] == \
        [entry["time"] for entry in result.series()]

    def read(item):
        name, dataset = item.text.split(":")
        with h5py.File(result.folder / name) as file:
            return file[dataset][()]

    for item in index.iter("DataItem"):
        values = read(item)
        assert item.get("Dimensions") == " ".join(map(str, values.shape))
        assert values.dtype == XDMF_TYPES[item.get("NumberType")] + item.get("Precision")

    grid, expected = read_with_vtk(result), []
    for cell in map(grid.GetCell, range(result["cells"])):
        expected += [{5: 4, 9: 5, 12: 9, 14: 7}[cell.GetCellType()]] if len(types) > 1 else []
        expected += map(cell.GetPointId, range(cell.GetNumberOfPoints()))
    assert list(read(index.findall(".//Topology/DataItem")[-1])) == expected


def test_a_decks_groups_of_nodes_are_in_the_dumps_and_their_index():
    result = run("sod.yaml", {"groups.near": {"nodes": "x < 0.251"}}, ranks=3)
    first = result.dump(0)
    assert (result.dump()["PointData/group_near"] == (first["Points"][:, 0] < 0.251)).all()
    index = ElementTree.parse(next(result.folder.glob("*.xmf")))
    assert index.find(".//Attribute[@Name='group_near']").get("Center") == "Node"


def test_the_type_attribute_is_what_paraview_needs():
    with h5py.File(run("sod.yaml").folder / "sod_0000.hdf") as file:
        kind = file["VTKHDF"].attrs.get_id("Type").get_type()
        assert (kind.get_size(), kind.is_variable_str(), kind.get_cset()) == (16, False, 0)
        assert file["VTKHDF"].attrs["Type"] == b"UnstructuredGrid"
        assert list(file["VTKHDF"].attrs["Version"]) == [1, 0]


def test_each_dump_is_at_the_first_cycle_past_its_time():
    result = run("sod.yaml", {"output": {"dumps": 4, "history_cycles": 1}})
    history = result.history()
    assert list(history["cycle"]) == list(range(result["cycles"] + 1))
    assert [entry["time"] for entry in result.series()] == \
        [history["time"][history["time"] >= 0.2 * k / 4][0] for k in range(5)]
    # Until a wave reaches an end, the two pressures push the gas at a constant rate.
    assert history["momentum_x"] == pytest.approx(0.9e-4 * history["time"], rel=1e-6)


def test_the_deck_as_run_runs_again_from_anywhere():
    first = run("exploding_disc.yaml", {"time.end": 0.01})
    assert "cfl: 0.9" in (first.folder / "deck.yaml").read_text()
    assert run(first.folder.resolve() / "deck.yaml")["state_hash"] == first["state_hash"]


def test_a_name_stays_text():
    name = "a <b> & \"c\" 'é' $(d) {e}"
    result = run("sod.yaml", {"name": name})
    assert result["name"] == name and result.series()[1]["name"] == f"{name}_0001.hdf"
    for item in ElementTree.parse(result.folder / f"{name}.xmf").iter("DataItem"):
        assert (result.folder / item.text.split(":/")[0]).exists()


def test_the_profile_accounts_for_the_loop_and_changes_nothing():
    rankine("run", INPUTS / "sedov.yaml", "--profile", "--output", "timed", ranks=2)
    timed = Run("timed")
    kernels = {kernel["name"]: kernel for kernel in timed["kernels"]}
    assert {"fused::cells", "exchange::send", "wait::neighbours"} < kernels.keys()
    assert kernels["fused::nodes"]["calls"] == timed["cycles"]
    twelve_reals = 48 if SINGLE else 96
    assert kernels["fused::nodes"]["bytes"] > twelve_reals * timed["nodes"] * timed["cycles"]
    assert all(k["least_seconds"] <= k["seconds"] < timed["loop_seconds"] for k in kernels.values())
    assert timed["state_hash"] == run("sedov.yaml")["state_hash"]


def test_the_shares_of_the_time_add_up():
    log = rankine("run", INPUTS / "sedov.yaml", "--profile", "--output", "timed", ranks=2).stdout
    timed = Run("timed")
    assert sum(k["mean_seconds"] for k in timed["kernels"]) <= timed["loop_seconds"]
    wall = pytest.approx(timed["wall_seconds"], rel=0.01)
    assert sum(timed[f"{part}_seconds"] for part in ("setup", "loop", "output")) == wall
    assert sum(timed["phases"].values()) == wall
    assert {"start::mpi", "setup::partition", "loop", "output::dumps"} < timed["phases"].keys()
    for table in log.split("of loop")[1].split("finished")[0].split("of run"):
        shares = [float(row[0]) for line in table.splitlines()
                  if (row := re.findall(r"([-\d.]+)%", line))]
        assert sum(shares) == pytest.approx(100, abs=1) and min(shares) >= 0


def test_runs_started_together_take_folders_of_their_own():
    runs = [subprocess.Popen(command("run", SOD), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
            for _ in range(4)]
    assert [(process.communicate()[1], process.returncode) for process in runs] == [(b"", 0)] * 4
    assert sorted(os.listdir("runs")) == ["sod-001", "sod-002", "sod-003", "sod-004"]


def test_overwriting_takes_the_old_runs_files_and_no_others():
    rankine("run", SOD, "--output", "out",
            sets={"name": "old", "output.dumps": 3, "checkpoint.every_cycles": 100})
    mine = {"notes.txt", "old_final.hdf", "old_1.hdf", "other_0001.hdf"}
    for name in mine:
        Path("out", name).touch()
    before = set(os.listdir("out"))
    assert "--overwrite" in error_of(rankine("run", SOD, "--output", "out", ranks=2, expect=2))
    rankine("run", SOD, "--output", "out", "--overwrite", sets={"initial.1.group": "x"}, expect=2)
    assert set(os.listdir("out")) == before
    rankine("run", SOD, "--output", "out", "--overwrite", sets={"output.dumps": 0})
    assert set(os.listdir("out")) == mine | {"deck.yaml", "history.csv", "summary.json",
                                             "exact.csv", ".rankine.files"}


def test_a_users_own_deck_is_never_overwritten():
    Path("deck.yaml").write_text(SOD.read_text())
    result = rankine("run", "deck.yaml", "--output", ".", "--overwrite", expect=2)
    assert "deck.yaml" in error_of(result) and Path("deck.yaml").read_text() == SOD.read_text()
