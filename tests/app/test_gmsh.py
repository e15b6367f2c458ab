import csv
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import (DATA, DRIFT, INPUTS, NOISE, assert_same_bits, error_of, gas_in, gmsh, rankine,
                     run, write_deck)

SAMPLES = os.environ.get("RANKINE_SAMPLE_MESHES")
needs_samples = pytest.mark.skipif(not SAMPLES, reason="RANKINE_SAMPLE_MESHES is not set")


def manifest():
    if not SAMPLES:
        return []
    with open(Path(SAMPLES) / "MANIFEST.tsv") as file:
        return [pytest.param(row, id=row["file"]) for row in csv.DictReader(file, delimiter="\t")]


def refusal(mesh, ranks=1, **changes):
    return error_of(rankine("run", write_deck(gas_in(mesh, **changes)), ranks=ranks, expect=2))


@needs_samples
@pytest.mark.parametrize("sample", manifest())
def test_a_sample_has_its_volume_and_holds_a_gas_at_rest(sample):
    path = Path(SAMPLES) / sample["file"]
    if sample["expect"] != "read":
        assert all("curved surface" in refusal(path, ranks) for ranks in (1, 3))
        return
    one, three = run(gas_in(path)), run(gas_in(path), ranks=3)
    # The manifest has the volume of the file's cells, which a feature angle of zero keeps.
    faceted = one
    if "smooth surface" in one.result.stdout:
        faceted = run(gas_in(path), {"scheme.wall_feature_angle": 0, "time.max_cycles": 1})
    assert faceted["volume"] == pytest.approx(float(sample["measure"]), rel=1000 * DRIFT)
    assert np.abs(one.dump()["PointData/velocity"]).max() < 10 * NOISE
    assert_same_bits(one, three)


@needs_samples
def test_sod_on_a_mixed_sample():
    result = run("sod.yaml", {"mesh": {"file": f"{SAMPLES}/arcane_sod3d-misc.msh"}, "groups": None,
                              "initial.1.group": "ZG", "verify.limits.density_l1": 0.02})
    assert result["time"] == 0.2 and result["verified"]


def mixed_mesh(options):
    try:
        return gmsh(DATA / "mixed.geo", "mixed.msh", *options.split())
    except subprocess.CalledProcessError as error:
        if "not implemented for prisms of order 3" in error.stderr:
            pytest.skip("this Gmsh cannot make wedges of third order")
        raise


@pytest.mark.parametrize("options", [
    "-format msh41", "-format msh41 -bin", "-format msh22", "-format msh22 -bin",
    "-order 2", "-order 3 -bin", "-order 2 -string Mesh.SecondOrderIncomplete=1;",
    "-order 3 -string Mesh.SecondOrderIncomplete=1; -format msh22 -bin",
    "-save_parametric", "-save_parametric -format msh22", "-save_parametric -format msh22 -bin",
    "-part 3", "-part 3 -part_ghosts -bin", "-part 3 -format msh22", "-save_all"])
def test_every_way_that_gmsh_saves_a_mesh(options):
    mesh = mixed_mesh(options)
    result = run(gas_in(
        mesh, initial=[{"group": "all cells", "density": 1, "pressure": 1},
                       {"group": "hot", "density": 10, "pressure": 1},
                       {"group": 7, "density": 100, "pressure": 1}],
        boundaries=[{"type": "wall"}, {"group": "hot", "type": "velocity", "value": [0, 0, 0.01]}],
        time={"end": 0.1}), ranks=2)
    assert result["mass"] == pytest.approx(111, rel=1000 * DRIFT)
    assert result["volume"] == pytest.approx(3 + 0.01 * 0.1, abs=3e-4)
    assert ("higher-order" in result.result.stdout) == ("-order" in options)
    assert re.search(r"read \d+ tetrahedra, \d+ pyramids, 16 wedges, 8 hexahedra",
                     result.result.stdout)


def test_the_shipped_mesh_comes_from_its_geo():
    remade = gmsh(INPUTS / "exploding_disc.geo", "disc.msh")
    masses = [run("exploding_disc.yaml", {"time.max_cycles": 1, **sets})["mass"]
              for sets in ({}, {"mesh.file": remade})]
    assert masses == pytest.approx([1.5 + 3 * np.pi * 0.15**2] * 2, rel=1e-3)


SQUARES = """$Comments\nby hand\n$EndComments\n$MeshFormat\n2.2 0 8\n$EndMeshFormat
$PhysicalNames\n3\n2 1 "côté gauche"\n2 9 "nothing"\n1 1 "inner"\n$EndPhysicalNames
$Nodes\n7\n10 0 0 5\n3 1 0 5\n700 2 0 5\n4 0 1 5\n5 1 1 5\n6 2 1 5\n99 7 7 7\n$EndNodes
$Elements\n4\n8 3 2 -1 1 10 3 5 4\n2 3 0 3 5 6 700\n31 3 4 2 1 1 1 4 5 3 10\n5 1 2 1 1 3 5
$EndElements\n"""


def squares(old="", new=""):
    Path("squares.msh").write_bytes(SQUARES.replace(old, new).encode())
    return Path("squares.msh").resolve()


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_oddities_of_ordinary_files(ending):
    result = run(gas_in(squares("\n", ending), initial=[
        {"density": 1, "pressure": 1}, {"group": 2, "density": 9, "pressure": 1},
        {"group": "côté gauche", "density": 3, "pressure": 1}]), ranks=3)
    assert (result["cells"], result["nodes"], result["mass"]) == (2, 6, 4)
    assert "turned 1 cells" in result.result.stdout and "z = 5" in result.result.stdout


@pytest.mark.parametrize("ranks", [1, 3])
@pytest.mark.parametrize("old, new, message", [
    ("2.2 0 8", "4 0 8", "squares.msh:5: MSH version 4.0"),
    ("6 700", "6 701", "squares.msh:26: element 2 uses node 701, which is missing"),
    ("6 700", "3 700", "squares.msh:26: element 2 repeats nodes"),
    ("$Comments\nby hand\n$EndComments\n$MeshFormat", "$NOD", "squares.msh:1: MSH version 1"),
    ("$Comments", '(0 "GAMBIT to Fluent File")', "squares.msh:1: this looks like an ANSYS"),
    ("700 2 0 5\n4 0 1 5\n5 1 1 5\n6 2 1", "700 1 2 5\n4 0 1 5\n5 1 1 5\n6 1 3", "2 is flat"),
    ("3 5\n$EndElements", "3", "cut off"),
    ("$Nodes\n7", "$Nodes\n99999999999999", "squares.msh:22: expected a whole number"),
    ("700 2 0", "700 2,0 0", "squares.msh:17: expected a number, not '2,0'"),
    ("700 2 0", "700 nan 0", "squares.msh:17: a node's position is not finite"),
    ("99 7", "10 7", "node 10 is defined twice"),
    ("\n2 3 0", "\n8 3 0", "the same element tag"),
    ("6 2 1 5", "6 2 1 6", "curved surface")])
def test_a_damaged_mesh_is_refused_with_the_location(old, new, message, ranks):
    assert message in refusal(squares(old, new), ranks)


def test_a_cut_off_binary_file_names_the_byte():
    Path("cut.msh").write_bytes((DATA / "mixed_41_binary.msh").read_bytes()[:7000])
    assert "cut.msh, byte 7000" in refusal(Path("cut.msh").resolve(), ranks=2)


@pytest.mark.parametrize("version", ["msh22", "msh41"])
def test_a_file_with_only_boundary_elements(version):
    Path("skin.geo").write_text(
        'SetFactory("OpenCASCADE"); Box(1) = {0, 0, 0, 1, 1, 1}; Physical Surface(1) = {1:6};\n')
    assert "only boundary elements" in refusal(gmsh("skin.geo", "skin.msh", "-format", version))


def test_groups_without_members_are_empty():
    assert "'nothing' is empty" in refusal(
        squares(), initial=[{"group": "nothing", "density": 1, "pressure": 1}])
    assert "'inner' has an inner face at (1, 0.5, 0)" in refusal(
        squares(), boundaries=[{"group": "inner", "type": "wall"}])


@pytest.mark.parametrize("group", ["hot", 7])
def test_groups_that_save_all_has_dropped(group):
    mesh = mixed_mesh("-save_all -format msh22")
    assert "SaveAll" in refusal(mesh, initial=[{"group": group, "density": 1, "pressure": 1}])


CUBE = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]


def one_element(kind, nodes):
    Path("one.msh").write_text("\n".join([
        "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n8",
        *(f"{n} {x} {y} {z}" for n, (x, y, z) in enumerate(CUBE, 1)),
        f"$EndNodes\n$Elements\n1\n1 {kind} 0 {' '.join(nodes)}\n$EndElements\n"]))
    return Path("one.msh").resolve()


@pytest.mark.parametrize("kind, nodes, shape, volume", [
    (3, "1233", "triangles", 1 / 2), (3, "1231", "triangles", 1 / 2),
    (3, "1123", "triangles", 1 / 2),
    (5, "12335677", "wedges", 1 / 2), (5, "11345578", "wedges", 1 / 2),
    (5, "12345665", "wedges", 1 / 2), (5, "12341278", "wedges", 1 / 2),
    (5, "12345555", "pyramids", 1 / 3), (5, "12345656", None, None), (5, "12345677", None, None),
    (5, "12335555", "tetrahedra", 1 / 6), (5, "11115678", "pyramids", 1 / 3),
    (6, "123555", "tetrahedra", 1 / 6), (6, "123563", "pyramids", 1 / 3),
    (7, "12335", "tetrahedra", 1 / 6)])
def test_shapes_written_with_repeated_nodes(kind, nodes, shape, volume):
    if shape is None:
        assert "repeats nodes" in refusal(one_element(kind, nodes))
        return
    result = run(gas_in(one_element(kind, nodes)))
    assert f"read 1 {shape}" in result.result.stdout and "turned" not in result.result.stdout
    assert result["volume"] == pytest.approx(volume)


def test_records_that_are_not_one_to_a_line_are_read_on_any_ranks():
    mesh = Path(mixed_mesh("-format msh41"))
    whole = run(gas_in(mesh))
    head, nodes, tail = re.split(r"\$(?:End)?Nodes\n", mesh.read_text())
    for spacing in (" ", "\n"):
        mesh.write_text(f"{head}$Nodes\n{spacing.join(nodes.split())}\n$EndNodes\n{tail}")
        assert_same_bits(whole, run(gas_in(mesh), ranks=3))
