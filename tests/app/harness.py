"""Runs the program as a user would, and reads what it wrote."""

import csv
import json
import os
import subprocess
import tempfile
from pathlib import Path

import h5py
import numpy as np
import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]
INPUTS = ROOT / "inputs"
DATA = ROOT / "tests" / "data"
RANKINE = os.environ.get("RANKINE", str(ROOT / "build/release/bin/rankine"))
BUILD = Path(os.environ.get("RANKINE_BUILD", ROOT / "build/release"))
MPIEXEC = os.environ.get("MPIEXEC", "mpirun")
FIELDS = ["Points", "PointData/velocity", "CellData/density", "CellData/pressure",
          "CellData/specific_energy", "CellData/volume"]
SINGLE = "single precision" in subprocess.check_output([RANKINE, "info"], text=True)
DRIFT = 1e-6 if SINGLE else 1e-13
BALANCE = 1e-4 if SINGLE else 1e-12
# The tolerance between runs that round differently, relative to the field's maximum.
ROUND_OFF = 1e-3 if SINGLE else 1e-10
# The rounding error allowed in a speed or a distance that should be 0.
NOISE = 1e-4 if SINGLE else 1e-12
double_only = pytest.mark.skipif(SINGLE, reason="this is finer than single precision")


def command(*arguments, ranks=1, sets=None):
    line = [MPIEXEC, "-np", str(ranks)] if ranks > 1 else []
    line += [RANKINE, *map(str, arguments)]
    for key, value in (sets or {}).items():
        line += ["--set", f"{key}={json.dumps(value, ensure_ascii=False)}"]
    return line


def rankine(*arguments, ranks=1, threads=1, sets=None, expect=0, env=None, **options):
    result = subprocess.run(command(*arguments, ranks=ranks, sets=sets), capture_output=True,
                            errors="replace", timeout=1200, stdin=subprocess.DEVNULL, **options,
                            env={**os.environ, "OMP_NUM_THREADS": str(threads), **(env or {})})
    assert result.returncode in np.atleast_1d(expect), result.stdout + result.stderr
    return result


def tool(name, *arguments, expect=0):
    result = subprocess.run([f"{RANKINE}-{name}", *map(str, arguments)], capture_output=True,
                            errors="replace", timeout=600)
    assert result.returncode == expect, result.stdout + result.stderr
    return result


def error_of(result):
    """Returns rankine's single error line, ignoring any messages from mpirun."""
    lines = [line for line in result.stderr.splitlines() if line.startswith("rankine: error:")]
    assert len(lines) == 1, result.stderr
    return lines[0]


def write_deck(deck, name="deck_in.yaml"):
    """A deck is a path, a name in inputs/, or a dict."""
    if not isinstance(deck, dict):
        return INPUTS / deck
    Path(name).write_text(yaml.safe_dump(deck, sort_keys=False))
    return name


class Run:
    def __init__(self, folder, result=None):
        self.folder = Path(folder)
        self.result = result

    def __getitem__(self, key):
        return json.loads((self.folder / "summary.json").read_text())[key]

    def series(self):
        (index,) = self.folder.glob("*.hdf.series")
        return json.loads(index.read_text())["files"]

    def dump(self, number=-1):
        with h5py.File(self.folder / self.series()[number]["name"]) as file:
            grid = file["VTKHDF"]
            names = []
            grid.visit(names.append)
            return {name: grid[name][()] for name in names if isinstance(grid[name], h5py.Dataset)}

    def gauges(self):
        return self.history("gauges.csv")

    def history(self, name="history.csv"):
        with open(self.folder / name) as file:
            rows = list(csv.DictReader(file))
        return {key: np.array([float(row[key]) for row in rows]) for key in rows[0]}


def run(deck, sets=None, **options):
    folder = tempfile.mkdtemp(dir=".")
    return Run(folder, rankine("run", write_deck(deck), "--output", folder, sets=sets, **options))


def assert_same_bits(a, b):
    assert a["state_hash"] == b["state_hash"]
    first, second = a.dump(), b.dump()
    assert first.keys() == second.keys()
    for name in first:
        assert first[name].tobytes() == second[name].tobytes(), name


def assert_reproducible(deck, sets=None):
    """Runs a deck on several ranks and threads, and through a restart. Returns the plain run."""
    sets = sets or {}
    whole = run(deck, sets)
    part = run(deck, sets | {"time.max_cycles": 2 * whole["cycles"] // 3,
                             "checkpoint.every_cycles": 10000}, ranks=2)
    rankine("restart", part.folder, sets={"time.max_cycles": None}, ranks=3)
    for other in (run(deck, sets, ranks=5, threads=2), part):
        assert_same_bits(whole, other)
        assert other["remaps"] == whole["remaps"]
        assert other["energy_drift"] < 10 * DRIFT
        if (whole.folder / "gauges.csv").exists():
            np.testing.assert_equal(other.gauges(), whole.gauges())
    return whole


def centres(dump, corners=4):
    return dump["Points"][dump["Connectivity"].reshape(-1, corners)].mean(axis=1)


def difference(a, b):
    """Returns the largest difference, relative to the field's maximum."""
    return np.abs(a - b).max() / np.abs(a).max()


def gmsh(geo, output, *options):
    subprocess.run(["gmsh", "-3", str(geo), "-o", output, *map(str, options)], check=True,
                   capture_output=True, text=True)
    return str(Path(output).resolve())


def gas_in(mesh, **changes):
    """A uniform gas at rest between walls."""
    deck = {"mesh": {"file": str(mesh)} if not isinstance(mesh, dict) else mesh,
            "materials": {"gas": {"eos": "ideal_gas", "gamma": 1.4}},
            "initial": [{"density": 1, "pressure": 1}],
            "boundaries": [{"type": "wall"}],
            "time": {"end": 1e9, "max_cycles": 20}}
    return {**deck, **changes}


def mixed_blast(**changes):
    """All four solid shapes, two materials, and every kind of boundary."""
    return gas_in(
        {"file": str(DATA / "mixed_41.msh"), "refine": 2},
        groups={"piston": {"faces": "x < -0.99"}},
        materials={"gas": {"eos": "ideal_gas", "gamma": 1.4},
                   "liquid": {"eos": "stiffened_gas", "gamma": 3, "p_inf": 1}},
        initial=[{"material": "gas", "density": 1, "pressure": 1},
                 {"group": "hot", "material": "liquid", "density": 2, "pressure": "3 + x"}],
        boundaries=[{"type": "wall"}, {"group": "hot", "type": "pressure", "value": "1 + t"},
                    {"group": "piston", "type": "velocity", "value": ["t", 0, 0]}],
        **{"time": {"end": 1e9, "max_cycles": 50}, **changes})


def case(name):
    """Loads a deck from tests/data/cases as a dict, and runs Gmsh if it needs a mesh file."""
    deck = yaml.safe_load((DATA / "cases" / f"{name}.yaml").read_text())
    if "file" in deck["mesh"]:
        deck["mesh"]["file"] = gmsh(DATA / "cases" / f"{name}.geo", f"{name}.msh")
    return deck


def meshed(geo, *options):
    """Runs Gmsh on the text of a .geo script, and returns the path of the mesh."""
    Path("shape.geo").write_text(geo + "\n")
    return gmsh("shape.geo", "shape.msh", *options)


def by_id(dump, field):
    """Returns a cell field ordered by cell id. On a box, x varies fastest."""
    return dump[f"CellData/{field}"][np.argsort(dump["CellData/cell_id"])]
