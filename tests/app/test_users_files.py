"""A program knows its files by its record of them, and not by their names or their looks."""

import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import RANKINE, Run, error_of, gas_in, rankine, run, tool, write_deck
from PIL import Image, PngImagePlugin

GAUGES = {"gauges": {"p": {"at": [0.3, 0.05]}}}
TO_THE_END = {"time.max_cycles": None}
LOOKALIKE = "cycle,time,p.pressure,p.density\n0,0,1,1\n"


def tube(**changes):
    return gas_in({"box": {"cells": [20, 1], "min": [0, 0], "max": [1, 0.1]}}, name="k",
                  initial=[{"density": 1, "pressure": "1 + x"}], output={"dumps": 4},
                  time={"end": 1, "max_cycles": 30}, checkpoint={"every_cycles": 10}, **changes)


def overwrite(folder, deck, **options):
    return rankine("run", write_deck(deck), "--output", folder, "--overwrite", **options)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("recorded", [True, False])
def test_copies_and_lookalikes_outlive_a_restart_and_an_overwrite(recorded):
    folder = run(tube()).folder
    if not recorded:
        (folder / ".rankine.files").unlink()
    shutil.copy(folder / "k_0001.hdf", folder / "k_2024.hdf")
    (folder / "gauges.csv").write_text(LOOKALIKE)
    (folder / "exact.csv").write_text("distance,density,pressure,velocity\n0,1,1,0\n")
    mine = {name: contents(folder)[name] for name in ("k_2024.hdf", "gauges.csv", "exact.csv")}
    copy = shutil.copytree(folder, "copy", copy_function=shutil.copyfile)

    rankine("restart", folder, sets=TO_THE_END)
    assert Run(folder)["status"] == "finished" and mine.items() <= contents(folder).items()
    assert len(list(folder.glob("checkpoint_*"))) == 2
    for place in (folder, copy):
        overwrite(place, tube() | {"name": "new", "output": {"dumps": 0}, "checkpoint": {}})
        assert mine.items() <= contents(place).items()
        assert contents(place).keys() - mine.keys() == {"deck.yaml", "history.csv", "summary.json",
                                                        ".rankine.files"}


def test_a_run_without_a_record_keeps_its_gauges():
    whole, part = run(tube(**GAUGES), TO_THE_END), run(tube(**GAUGES))
    (part.folder / ".rankine.files").unlink()
    assert rankine("restart", part.folder, sets=TO_THE_END).stderr == ""
    assert contents(part.folder)["gauges.csv"] == contents(whole.folder)["gauges.csv"]


def test_a_copy_of_a_checkpoint_is_neither_taken_up_nor_pruned():
    folder = run(tube()).folder
    copies = [shutil.copy(folder / "checkpoint_20.h5", folder / f"checkpoint_{number}.h5")
              for number in (1, 2024)]
    assert "checkpoint_30.h5" in rankine("restart", folder, sets=TO_THE_END).stdout
    assert all(map(os.path.exists, copies)) and not (folder / "checkpoint_20.h5").exists()


def test_a_file_that_a_run_comes_upon_is_not_replaced():
    folder = run(tube()).folder
    shutil.copy(folder / "checkpoint_20.h5", folder / "checkpoint_40.h5")
    result = rankine("restart", folder, sets=TO_THE_END, expect=2)
    assert "left as" in error_of(result) and (folder / "checkpoint_40.h5.part").exists()
    assert contents(folder)["checkpoint_40.h5"] == contents(folder)["checkpoint_20.h5"]


@pytest.mark.parametrize("name, edit", [
    ("gauges.csv", lambda own: own.split(b"\n")[0] + b"\n0,0,7,7,7,7,7\n1,0.5,8,8,8,8,8\n"),
    ("history.csv", lambda own: own + b"31,0,0\n"),
    ("summary.json", lambda own: own.replace(b"max_cycles", b"MAX_CYCLES")),
    ("k.xmf", lambda own: own.replace(b"density", b"rho"))])
def test_an_edited_file_is_the_users(name, edit):
    folder = run(tube(**GAUGES)).folder
    (folder / name).write_bytes(edit((folder / name).read_bytes()))
    before = contents(folder)
    assert name in error_of(overwrite(folder, tube(**GAUGES), expect=2))
    assert name in error_of(rankine("restart", folder, "--overwrite", expect=2))
    assert contents(folder) == before


def test_a_lookalike_in_the_way_is_named_before_the_first_cycle():
    folder = run(tube()).folder
    (folder / "gauges.csv").write_text(LOOKALIKE)
    shutil.copy(folder / "k_0000.hdf", folder / f"k_{len(Run(folder).series()):04}.hdf")
    before = contents(folder)
    assert "gauges.csv" in error_of(overwrite(folder, tube(**GAUGES), expect=2))
    assert ".hdf" in error_of(rankine("restart", folder, sets=TO_THE_END, expect=2))
    assert contents(folder) == before


@pytest.mark.parametrize("share", [0, 0.01, 0.6])
def test_a_cut_gauges_file_is_named(share):
    folder = run(tube(**GAUGES)).folder
    os.truncate(folder / "gauges.csv", int(share * (folder / "gauges.csv").stat().st_size))
    warnings = rankine("restart", folder, sets=TO_THE_END).stderr
    assert "gauges.csv has lost rows from before cycle 30" in warnings
    assert Run(folder).gauges()["time"][-1] == 1


def test_a_plot_replaces_only_what_it_has_recorded():
    folder = run(tube()).folder
    (folder / "gauges.csv").write_text(LOOKALIKE)
    (folder / "energy.png").touch()
    earlier = PngImagePlugin.PngInfo()
    earlier.add_text("Software", "rankine-plot")
    Image.new("RGB", (1, 1)).save(folder / "density.png", pnginfo=earlier)
    for height in (0.02, 0.07):
        assert "gauges" not in tool("plot", folder, "--line", 0, height, 1, height).stdout
    assert all(Image.open(folder / name).width > 100 for name in ("energy.png", "density.png"))

    (folder / "line.csv").write_text("".join((folder / "line.csv").open().readlines()[:5]))
    before = contents(folder)
    assert "line.csv is in the way" in tool("plot", folder, "--line", 0, 0, 1, 0, expect=2).stderr
    assert contents(folder) == before


def test_a_full_disk_leaves_no_picture_in_the_way():
    folder = run(tube()).folder
    cap = 4000
    result = subprocess.run(
        [f"{RANKINE}-plot", folder], capture_output=True, text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (cap, cap)))
    assert result.returncode == 1 and f"cannot write {folder}/energy.png" in result.stderr
    assert not [name for name in contents(folder) if ".png" in name]
    assert "energy.png" in tool("plot", folder).stdout
