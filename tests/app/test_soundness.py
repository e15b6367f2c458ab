"""Unsound meshes are refused."""

import re
import subprocess
from pathlib import Path

import pytest
from harness import NOISE, case, error_of, gas_in, meshed, rankine, run, write_deck

OCC = 'SetFactory("OpenCASCADE");'
SQUARES = OCC + "Rectangle(1) = {0, 0, 0, 1, 1}; Rectangle(2) = {%s, 0, 0, 1, 1};"
GRID = "Transfinite Curve{:} = 11; Transfinite Surface{:}; Recombine Surface{:};"


def refusal(deck):
    """Returns the error message, which must be the same from `run` and `check` on any ranks."""
    messages = {error_of(rankine(verb, write_deck(deck), ranks=ranks, expect=2))
                for verb, ranks in [("run", 1), ("run", 3), ("check", 2)]}
    assert len(messages) == 1
    return messages.pop()


def quadrilaterals(points, cells):
    nodes = [f"{n} {x} {y} 0" for n, (x, y) in enumerate(points, 1)]
    elements = [f"{n} 3 0 {' '.join(map(str, cell))}" for n, cell in enumerate(cells, 1)]
    Path("hand.msh").write_text("\n".join([
        "$MeshFormat", "2.2 0 8", "$EndMeshFormat", "$Nodes", str(len(nodes)), *nodes, "$EndNodes",
        "$Elements", str(len(elements)), *elements, "$EndElements\n"]))
    return Path("hand.msh").resolve()


@pytest.mark.parametrize("name, pattern", [
    ("unfused", r"unjoined seam at \(0.5, .*BooleanFragments"),
    ("overlap", r"overlap at \(0.[3-7].*BooleanFragments"),
    ("baffle", r"'walls' has an inner face at \(0.5, .*Crack")])
def test_the_cases_are_refused_with_the_location_and_the_remedy(name, pattern):
    assert re.search(pattern, refusal(case(name)))


@pytest.mark.parametrize("geo, words", [
    (SQUARES % 1 + GRID, "unjoined seam at (1, "),
    (SQUARES % 1.000001 + GRID, "unjoined seam at (1, "),
    (SQUARES % 0.97 + GRID, "overlap"),
    (SQUARES % 0 + GRID, "overlap"),
    (OCC + "Box(1) = {0, 0, 0, 1, 1, 1}; Sphere(2) = {0.5, 0.5, 0.5, 0.1};", "overlap"),
    (OCC + "Disk(1) = {0, 0, 0, 1}; Disk(2) = {0, 0, 0, 0.5}; Disk(3) = {0, 0, 0, 0.5};"
     "BooleanDifference{Surface{1}; Delete;}{Surface{2}; Delete;}"
     "Rotate{{0, 0, 1}, {0, 0, 0}, 0.1}{Surface{3};}", "along a curve")])
def test_parts_that_were_never_joined(geo, words):
    assert words in refusal(gas_in(meshed(geo)))


def test_a_hanging_node():
    points = [(0, 0), (1, 0), (1, 1), (0, 1), (2, 0), (2, 0.5), (2, 1), (1, 0.5)]
    mesh = quadrilaterals(points, [(1, 2, 3, 4), (2, 5, 6, 8), (8, 6, 7, 3)])
    assert re.search(r"hanging node.* at \(1, 0.5, 0\)", refusal(gas_in(mesh)))


def test_a_fold_inside_the_mesh():
    points = [(1.4 if i == 3 and 0 < j < 3 else i, j) for j in range(4) for i in range(6)]
    cells = [(n, n + 1, n + 7, n + 6) for j in range(3) for n in range(6 * j + 1, 6 * j + 6)]
    assert "folds over itself at (" in refusal(gas_in(quadrilaterals(points, cells)))


@pytest.mark.parametrize("turns, words", [(1, "unjoined seam"), (1.1, "overlap")])
def test_a_map_that_closes_a_ring(turns, words):
    mesh = {"box": {"cells": [3, 40], "min": [1, 0], "max": [2, f"{turns} * 2 * pi"]},
            "map": ["x * cos(y)", "x * sin(y)"]}
    assert words in refusal(gas_in(mesh))


def test_check_examines_a_file_however_far_it_is_refined():
    deck = case("unfused")
    result = rankine("check", write_deck(deck), sets={"mesh.refine": 6}, expect=2)
    assert "unjoined seam" in error_of(result)


@pytest.mark.parametrize("options", ["", "-format msh22", "-part_ghosts -bin",
                                     "-part_ghosts -format msh22"])
@pytest.mark.parametrize("part", [1, 3])
def test_one_file_of_a_partitioned_set(options, part):
    meshed(OCC + "Rectangle(1) = {0, 0, 0, 1, 1};", "-part", 3, "-part_split", *options.split())
    assert f"only partition {part}" in refusal(gas_in(Path(f"shape_{part}.msh").resolve()))


def test_touching_faces_are_a_wall_once_they_are_named():
    mesh = meshed(SQUARES % 1 + GRID
                  + 'Physical Surface(1) = {1, 2}; Physical Curve("seam") = {2, 8};')
    deck = gas_in(mesh, initial=[{"density": 1, "pressure": "x < 1 ? 2 : 1"}],
                  boundaries=[{"type": "wall"}, {"group": "seam", "type": "wall"}])
    result = run(deck, ranks=3)
    assert "2 separate bodies" in result.result.stdout and "touch" in result.result.stdout
    assert abs(result.dump()["PointData/velocity"]).max() < NOISE


def test_the_rim_of_a_cracked_baffle_stays_in_place():
    Path("baffle.geo").write_text(
        OCC + "Rectangle(1) = {0, 0, 0, 1, 1}; Point(9) = {0.3, 0.5, 0}; Point(10) = {0.7, 0.5, 0};"
        "Line(9) = {9, 10}; Curve{9} In Surface{1}; Mesh.MeshSizeMax = 0.05;"
        'Physical Surface(1) = {1}; Physical Curve("baffle", 2) = {9}; Mesh 2;'
        "Plugin(Crack).Dimension = 1; Plugin(Crack).PhysicalGroup = 2; Plugin(Crack).Run;"
        'Save "baffle.msh";\n')
    subprocess.run(["gmsh", "baffle.geo", "-"], check=True, capture_output=True)
    result = run(gas_in(Path("baffle.msh").resolve(), time={"end": 0.3},
                        initial=[{"density": 1, "pressure": "x + y < 0.6 ? 1.3 : 1"}],
                        boundaries=[{"type": "wall"}, {"group": "baffle", "type": "wall"}]))
    start, end = result.dump(0)["Points"], result.dump()["Points"]
    on_baffle = (abs(start[:, 1] - 0.5) < 1e-6) & (abs(start[:, 0] - 0.5) < 0.2001)
    assert abs(end[on_baffle, 1] - 0.5).max() < NOISE
    tips = [end[on_baffle, 0].min(), end[on_baffle, 0].max()]
    assert tips == pytest.approx([0.3, 0.7], abs=NOISE)
