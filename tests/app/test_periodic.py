"""Periodic boundaries, on a box and from a Gmsh file."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import (BALANCE, DATA, NOISE, ROUND_OFF, Run, assert_reproducible, by_id,
                     case, centres, difference, double_only, error_of, gas_in, meshed,
                     rankine, run, write_deck)

SAMPLES = os.environ.get("RANKINE_SAMPLE_MESHES")
SQUARE = """
Point(1) = {0, 0, 0, 0.11}; Point(2) = {1, 0, 0, 0.11}; Point(3) = {1.3, 1, 0, 0.11};
Point(4) = {0.3, 1, 0, 0.11};
Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {4, 3}; Line(4) = {1, 4};
Curve Loop(1) = {1, 2, -3, -4}; Plane Surface(1) = {1};
Periodic Curve {2} = {4} Translate {1, 0, 0}; Periodic Curve {3} = {1} Translate {0.3, 1, 0};
"""


def blast(dimension, side, at, motion, **changes):
    """A blast that drifts through a periodic box of two gases."""
    axes = "xyz"[:dimension]
    drift = {"pressure": 0.1, "velocity": [1, 0.5, 0.25][:dimension]}
    return {"mesh": {"box": {"cells": [side] * dimension, "min": [0] * dimension,
                             "max": [1] * dimension}, "periodic": list(axes), "motion": motion},
            "groups": {"band": {"cells": f"cos(2*pi*(x - {at})) < -0.5"}},
            "materials": {"a": {"eos": "ideal_gas", "gamma": 1.4},
                          "b": {"eos": "ideal_gas", "gamma": 1.6}},
            "initial": [drift | {"material": "a", "density": 1},
                        drift | {"material": "b", "density": 2, "group": "band"}],
            "deposit": [{"at": [at] * dimension, "energy": 0.2}], "boundaries": [],
            "time": {"end": 0.3}, **changes}


@pytest.mark.parametrize("motion", ["lagrangian", "ale", "eulerian"])
@pytest.mark.parametrize("dimension, side", [(2, 24), (3, 12)])
def test_a_blast_on_the_boundary_is_the_same_as_one_in_the_middle(dimension, side, motion):
    corner, middle = (run(blast(dimension, side, at, motion)) for at in (0, 0.5))
    assert (corner["remaps"] > 0) == (motion != "lagrangian")
    a, b = (by_id(result.dump(), "density").reshape([side] * dimension)
            for result in (corner, middle))
    assert difference(a, np.roll(b, side // 2, range(dimension))) < 100 * ROUND_OFF
    history = corner.history()
    assert history["momentum_x"][0] == pytest.approx(history["mass"][0], rel=BALANCE)
    for total in ("mass", "momentum_x", "momentum_y", "total_energy"):
        assert np.ptp(history[total]) < BALANCE * history[total][0], total


@pytest.mark.parametrize("deck", [
    blast(2, 24, 0.1, "lagrangian"), blast(2, 24, 0.1, "ale"), blast(3, 10, 0.1, "eulerian"),
    blast(2, 24, 0.1, "lagrangian", execution={"kernels": "plain"})])
def test_the_bits_do_not_depend_on_the_ranks_or_a_restart(deck):
    assert_reproducible(deck)


def test_a_wave_goes_round_a_channel_that_is_one_cell_wide():
    wave = "1e-2 * sin(2*pi*x)"
    box = {"cells": [64, 1, 2], "min": [0, 0, 0], "max": [1, 0.02, 0.04]}
    deck = gas_in({"box": box, "periodic": ["x", "y"], "motion": "eulerian"}, time={"end": 0.5},
                  initial=[{"density": f"1 + {wave}", "pressure": 1, "velocity": [2, 1, 0]}])
    result = run(deck)
    first, last = (result.dump(n)["CellData/density"] - 1 for n in (0, -1))
    assert difference(first, last) < 0.05


@pytest.mark.parametrize("options", [(), ("-format", "msh22"), ("-bin",),
                                     ("-format", "msh22", "-bin")])
def test_a_sheared_gmsh_mesh_of_triangles_carries_a_bump_through_its_corner(options):
    bump = "1 + 0.2 * exp(-30 * ((x - 0.65)^2 + (y - 0.5)^2))"
    mesh = {"file": meshed(SQUARE, *options), "periodic": True, "motion": "eulerian"}
    deck = gas_in(mesh, time={"end": 1}, boundaries=[],
                  initial=[{"density": bump, "pressure": 1, "velocity": [1.3, 1]}])
    result = run(deck, ranks=2)
    first, last = result.dump(0), result.dump()
    assert np.abs(first["CellData/density"] - last["CellData/density"]).max() < 0.04
    assert np.abs(last["CellData/pressure"] - 1).max() < 100 * ROUND_OFF


def test_the_shear_layers_grow_at_the_rate_of_linear_theory():
    result = run("kelvin_helmholtz.yaml", {"time.end": 1.5, "output.dumps": 3})
    sizes = []
    for dump in (result.dump(2), result.dump(3)):
        wave = np.exp(4j * np.pi * centres(dump)[:, 0])
        sideways = dump["PointData/velocity"][dump["Connectivity"].reshape(-1, 4), 1].mean(axis=1)
        sizes.append(abs((wave * sideways).sum()))
    times = [entry["time"] for entry in result.series()]
    assert np.log(sizes[1] / sizes[0]) / (times[3] - times[2]) == pytest.approx(2.71, rel=0.08)


def test_a_smooth_shear_starts_the_remap_before_it_locks_the_mesh():
    sets = {"mesh.motion": "auto", "mesh.box.cells": [32, 64], "time.end": 2.5}
    one, three = (run("kelvin_helmholtz.yaml", sets, ranks=ranks) for ranks in (1, 3))
    assert one["cycles"] < 2500 and one["state_hash"] == three["state_hash"]
    assert np.abs(one.dump()["PointData/velocity"][:, 1]).max() > 0.02


@pytest.mark.parametrize("sets, message", [
    ({"boundaries": [{"type": "wall", "group": "xmin"}]}, "has periodic faces"),
    ({"mesh.map": ["x * (1 + y)", "y"]}, "mesh.periodic"),
    ({"mesh.periodic": ["z"]}, "'z' is unknown"), ({"mesh.periodic": True}, "list its periodic"),
    ({"mesh.geometry": "axisymmetric"}, "only along y")])
def test_what_cannot_be_periodic_is_refused(sets, message):
    deck = write_deck(blast(2, 8, 0.5, "auto"))
    assert message in error_of(rankine("run", deck, sets=sets, expect=2))


def geo_of(name):
    return (DATA / "cases" / f"periodic_{name}.geo").read_text()


def drift_in(mesh, velocity, **changes):
    return gas_in({"file": str(mesh), "periodic": True},
                  initial=[{"density": 1, "pressure": 1, "velocity": velocity}], **changes)


def assert_drifts(mesh, velocity, ranks=1):
    """Any wall across the flow would stop it. Returns the log."""
    result = run(drift_in(mesh, velocity), ranks=ranks)
    found = result.dump()["PointData/velocity"][:, :len(velocity)]
    assert np.abs(found - velocity).max() < 100 * NOISE
    return result.result.stdout


@pytest.mark.parametrize("name, more, options", [
    ("mixed_links", "", ""), ("pairs_only", "", ""), ("pairs_only", "", "-format msh22 -bin"),
    ("mixed_links", "", "-order 2 -bin"), ("mixed_links", "", "-part 3"),
    ("mixed_links", "Physical Surface(1) = {1};", "")])
def test_the_pairs_of_nodes_say_what_is_joined(name, more, options):
    log = assert_drifts(meshed(geo_of(name) + more, *options.split()), [1, 0.5])
    assert "periodic by (1, 0, 0) and (0, 1, 0): 40 pairs of faces are joined, and 0 faces" in log


def test_a_scaled_mesh_has_scaled_translations():
    mesh = meshed(geo_of("mixed_links") + "Mesh.ScalingFactor = 0.001;")
    assert "(0.001, 0, 0) and (0, 0.001, 0)" in assert_drifts(mesh, [1, 0.5], ranks=3)


def test_coordinates_of_six_digits_are_joined():
    mesh = Path(meshed(SQUARE + "Mesh.ScalingFactor = 1/3;"))
    mesh.write_text(re.sub(r"\d\.\d{7,}", lambda found: f"{float(found[0]):.6g}", mesh.read_text()))
    assert "and 0 faces" in assert_drifts(mesh, [1, 0.5])


@pytest.mark.skipif(not SAMPLES, reason="RANKINE_SAMPLE_MESHES is not set")
@pytest.mark.parametrize("name", ["mfem_periodic-square", "petsc_square_periodic"])
def test_the_periodic_squares_of_other_codes(name):
    assert "and 0 faces" in assert_drifts(f"{SAMPLES}/periodic/{name}.msh", [1, 0.5], ranks=2)


HEXAGON = """
For i In {0:5}
  Point(i + 1) = {Cos(i * Pi / 3), Sin(i * Pi / 3), 0, 0.3};
EndFor
For i In {1:6}
  Line(i) = {i, i % 6 + 1};
EndFor
Curve Loop(1) = {1:6}; Plane Surface(1) = {1};
Periodic Curve {1} = {-4}; Periodic Curve {2} = {-5}; Periodic Curve {3} = {-6};
"""
CUBE = """SetFactory("OpenCASCADE"); Box(1) = {0, 0, 0, 1, 1, 1}; MeshSize {:} = 0.5;
Periodic Surface {2} = {1} Translate {1, 0, 0}; Periodic Surface {4} = {3} Translate {0, 1, 0};
Periodic Surface {6} = {5} Translate {0, 0, 1};
"""
TRANSFINITE = """Transfinite Curve {:} = 4; Transfinite Surface {:}; Recombine Surface {:};
Transfinite Volume {1};"""


@pytest.mark.parametrize("geo, velocity", [(HEXAGON, [1, 0.5]), (CUBE, [1, 0.5, 0.25])],
                         ids=["hexagon", "cube"])
def test_three_pairs_of_sides(geo, velocity):
    assert "and 0 faces" in assert_drifts(meshed(geo), velocity, ranks=2)


@pytest.mark.parametrize("more, options", [
    ("", ""), ("Mesh.ScalingFactor = 3;", "-format msh22"), ("", "-part 2"),
    ("Physical Volume(1) = {1};", "-bin")])
def test_transfinite_sides_for_which_gmsh_writes_no_pairs(more, options):
    mesh = meshed(CUBE + TRANSFINITE + more, *options.split())
    assert "27 pairs of faces" in assert_drifts(mesh, [1, 0.5, 0.25], ranks=2)


def refined_by_gmsh(geo):
    mesh = meshed(geo)
    subprocess.run(["gmsh", "-refine", mesh], check=True, capture_output=True)
    return write_deck(drift_in(mesh, [1, 0]))


def test_a_file_that_gmsh_has_refined_keeps_its_plate_or_is_refused():
    deck = refined_by_gmsh(geo_of("part_of_side") + 'Physical Curve("ends") = {2, 6};')
    assert "10 pairs of faces are joined, and 60 faces" in rankine("check", deck).stdout
    deck = refined_by_gmsh(geo_of("part_of_side"))
    assert "gmsh -refine" in error_of(rankine("check", deck, expect=2))


@pytest.mark.parametrize("motion", ["lagrangian", "eulerian"])
def test_the_rest_of_a_partly_linked_side_is_a_plate(motion):
    deck = case("periodic_part_of_side")
    deck["boundaries"].append({"group": "plate", "type": "wall"})
    deck["initial"][0]["velocity"] = [0.1, 0]
    deck["mesh"] |= {"motion": motion, "refine": 1}
    result = assert_reproducible(deck)
    assert "10 pairs of faces are joined, and 60 faces" in result.result.stdout
    dump = result.dump()
    x, y, _ = centres(dump).T
    # Until the wave from its rim arrives, the plate's two sides have the pressures 1 ± ρcu.
    for side, sign in ((x > 0.9, 1), (x < 0.1, -1)):
        excess = dump["CellData/pressure"][side & (y > 0.85)].mean() - 1
        assert excess == pytest.approx(sign * 0.1 * 1.4**0.5, rel=0.15)


def test_the_two_sides_of_a_plate_stay_apart_where_it_crosses_another_link():
    geo = """For i In {0:3}
      Point(i + 1) = {0, i, 0}; Point(i + 5) = {1, i, 0};
    EndFor
    For i In {1:3}
      Line(i) = {i, i + 1}; Line(i + 3) = {i + 4, i + 5};
    EndFor
    Line(7) = {1, 5}; Line(8) = {4, 8}; Curve Loop(1) = {7, 4:6, -8, -3, -2, -1};
    Plane Surface(1) = {1}; Transfinite Curve {:} = 5; Transfinite Surface {1} = {1, 5, 8, 4};
    Recombine Surface {1}; Periodic Curve {5} = {2}; Periodic Curve {8} = {7};"""
    shear = [0, "0.1 * (2 * x - 1)"]
    result = run(drift_in(meshed(geo), shear, time={"end": 1e9, "max_cycles": 1}))
    ends = np.abs(result.dump(0)["Points"][:, 1] - 1.5) > 1.4
    x = result.dump(0)["Points"][ends, 0]
    velocity = result.dump()["PointData/velocity"]
    assert velocity[ends, 1] == pytest.approx(0.1 * (2 * x - 1), abs=0.01)


@pytest.mark.parametrize("motion", ["lagrangian", "ale", "eulerian"])
def test_gas_flows_along_a_periodic_pipe_for_several_lengths(motion):
    mesh = meshed("""SetFactory("OpenCASCADE"); Disk(1) = {0, 0, 0, 0.5}; MeshSize {:} = 0.25;
                  Extrude {0, 0, 1} {Surface {1}; Layers {4}; Recombine;}""")
    # Debian's Gmsh writes a link with no pairs for these ends, but then reports an error.
    with open(mesh, "a") as file:
        file.write("$Periodic\n1\n2 3 1\n0\n0\n$EndPeriodic\n")
    deck = drift_in(mesh, [0, 0, 3], time={"end": 1})
    dump = run(deck, {"mesh.motion": motion}).dump()
    assert np.abs(dump["PointData/velocity"] - [0, 0, 3]).max() < 100 * ROUND_OFF


def test_a_periodic_pipe_of_tetrahedra():
    deck = case("periodic_pipe")
    assert_reproducible(deck)
    result = run(deck, {"time.end": 3, "mesh.motion": "lagrangian"})
    first, last = result.dump(0), result.dump()
    # The two images of a node have one velocity, to the bit. The new nodes of a rim lie on the
    # smooth wall, slightly off the end's plane.
    ends = [np.flatnonzero(np.abs(first["Points"][:, 2] - z) < 1e-3) for z in (0, 1)]
    low, high = (end[np.lexsort(first["Points"][end, :2].T)] for end in ends)
    assert len(low) > 50
    np.testing.assert_array_equal(last["PointData/velocity"][low], last["PointData/velocity"][high])
    assert np.linalg.norm(last["Points"][:, :2], axis=1).max() < 0.51
    history = result.history()
    assert history["momentum_z"][-1] > 0.95 * history["mass"][0]


def test_nodes_follow_a_wavy_periodic_wall_beyond_its_drawn_end():
    wave = 0.02
    mesh = {"box": {"cells": [32, 6], "min": [0, 0], "max": [1, 0.2]}, "periodic": ["x"],
            "map": ["x", f"y + {wave} * sin(2*pi*x)"], "motion": "lagrangian"}
    flow = [{"density": 1, "pressure": 10, "velocity": [1, f"{wave} * 2*pi * cos(2*pi*x)"]}]
    result = assert_reproducible(gas_in(mesh, initial=flow, time={"end": 1.8}))
    start, end = (result.dump(n)["Points"] for n in (0, -1))
    heights = [points[:, 1] - wave * np.sin(2 * np.pi * points[:, 0]) for points in (start, end)]
    floor = np.abs(heights[0]) < 1e-6
    assert (end - start)[floor, 0].min() > 1.5
    assert np.abs(heights[1][floor]).max() < 0.02 / 32


@double_only
def test_a_periodic_checkpoint_of_the_first_release_goes_on():
    """It does not say which sides are joined. Its gas drifts through a sheared square."""
    os.mkdir("old")
    shutil.copy(DATA / "checkpoint_v1_periodic.h5", "old/checkpoint_5.h5")
    rankine("restart", "old", sets={"time.max_cycles": 30}, ranks=2)
    assert Run("old")["cycles"] == 30
    assert np.abs(Run("old").dump()["PointData/velocity"] - [1, 0.5, 0]).max() < 100 * NOISE


def test_a_file_is_periodic_only_if_the_deck_says_so():
    assert "is not periodic" in rankine("check", write_deck(gas_in(meshed(SQUARE)))).stdout


def test_the_log_warns_of_the_links_that_msh_22_drops():
    groups = "Physical Surface(1) = {1}; Physical Curve(1) = {2, 4};"
    mesh = meshed(geo_of("mixed_links") + groups, "-format", "msh22")
    log = rankine("check", write_deck(drift_in(mesh, [1, 0]))).stdout
    assert "periodic by (1, 0, 0): " in log and "loses its periodic link" in log


TWO_CHANNELS = """SetFactory("OpenCASCADE"); Rectangle(1) = {0, 0, 0, 1, 1};
Rectangle(2) = {0, 2, 0, 1.5, 1};
Periodic Curve {2} = {4} Translate {1, 0, 0}; Periodic Curve {6} = {8} Translate {1.5, 0, 0};"""
UNLINKED = geo_of("pairs_only").split("Periodic")[0]


@pytest.mark.parametrize("geo, options, message", [
    (UNLINKED, "", "has no translation"),
    (geo_of("part_of_side"), "-format msh22", "MSH 2.2 keeps only the links"),
    (UNLINKED + "Periodic Curve {4} = {1};", "", "curves 4 and 1 is a rotation"),
    (UNLINKED + "Periodic Curve {2} = {-4};", "", "curves 2 and 4 is a rotation or a reflection"),
    (TWO_CHANNELS, "", "one period in each direction")],
    ids=["no link", "dropped link", "rotation", "reflection", "two periods"])
def test_links_that_cannot_be_joined_are_refused(geo, options, message):
    deck = write_deck(drift_in(meshed(geo, *options.split()), [1, 0]))
    assert message in error_of(rankine("check", deck, expect=2))


def test_paired_nodes_whose_faces_differ_are_refused():
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    nodes = [f"{4 * z + n + 1} {x} {y} {z}" for z in (0, 1) for n, (x, y) in enumerate(corners)]
    # The base of this cube of tetrahedra has the diagonal 1-3, and its top has 6-8.
    cells = ["1 2 3 6", "1 3 4 8", "1 6 8 5", "3 8 6 7", "1 3 8 6"]
    Path("cube.msh").write_text("\n".join([
        "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n8", *nodes, "$EndNodes\n$Elements\n5",
        *(f"{n} 4 0 {cell}" for n, cell in enumerate(cells, 1)),
        "$EndElements\n$Periodic\n1\n2 2 1\n4\n5 1\n6 2\n7 3\n8 4\n$EndPeriodic\n"]))
    deck = write_deck(drift_in(Path("cube.msh").resolve(), [0, 0, 1]))
    assert "no face of the other side" in error_of(rankine("check", deck, expect=2, ranks=2))
