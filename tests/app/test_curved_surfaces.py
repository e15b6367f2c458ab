"""Splitting and refining put the new nodes of a curved outer surface on the smooth surface."""

import numpy as np
import pytest
from harness import NOISE, assert_same_bits, case, gas_in, meshed, run

OCC = 'SetFactory("OpenCASCADE");'
ONE_CYCLE = {"time.end": 1e9, "time.max_cycles": 1}
FACETED = {"scheme.wall_feature_angle": 0}


def both_splits(deck, **sets):
    """The nodes as they are on the chords and on the smooth surface, matched through the cells."""
    def corners(more):
        dump = run(deck, ONE_CYCLE | sets | more).dump(0)
        cells = np.split(dump["Points"][dump["Connectivity"]], dump["Offsets"][1:-1])
        return np.concatenate([cells[c] for c in np.argsort(dump["CellData/cell_id"])])
    return corners(FACETED), corners({})


def distances_from_round_surface(dump, axes):
    """Those from the unit sphere or cylinder, of the nodes of the outer faces that are not flat."""
    sides = [[0, 4, 7, 3], [1, 2, 6, 5], [0, 1, 5, 4], [3, 7, 6, 2], [0, 3, 2, 1], [4, 5, 6, 7]]
    faces = np.sort(dump["Connectivity"].reshape(-1, 8)[:, sides].reshape(-1, 4))
    faces, cells = np.unique(faces, axis=0, return_counts=True)
    is_flat = (np.ptp(dump["Points"][faces], axis=1) < NOISE).any(axis=1)
    points = dump["Points"][np.unique(faces[(cells == 1) & ~is_flat])]
    return np.abs(np.linalg.norm(points[:, axes], axis=1) - 1)


@pytest.mark.parametrize("refine", [1, 3])
@pytest.mark.parametrize("shape", [
    "Disk(1) = {0, 0, 0, 1};",
    "Rectangle(1) = {0, 0, 0, 2, 2}; Disk(2) = {0, 0, 0, 1};"
    "BooleanDifference {Surface {1}; Delete;} {Surface {2}; Delete;}"],
    ids=["disc", "quarter hole"])
def test_a_circle_is_exact(shape, refine):
    mesh = {"file": meshed(f"{OCC} {shape} MeshSize {{:}} = 0.3;"), "refine": refine}
    faceted, smooth = both_splits(gas_in(mesh))
    radii = [np.linalg.norm(points, axis=1) for points in (faceted, smooth)]
    # The chords are at most 0.3²/8 inside the circle.
    near = (1 - 0.3**2 / 8 < radii[0]) & (radii[0] < 1 + 1e-6)
    on_circle = np.unique(smooth[near & (np.abs(radii[1] - 1) < 10 * NOISE)], axis=0)
    chords = 21 if "Rect" not in shape else 6
    assert len(on_circle) == chords * 2**refine + ("Rect" in shape)


@pytest.mark.parametrize("shape, axes, gain", [
    ("Sphere(1) = {0, 0, 0, 1};", [0, 1, 2], 20),
    ("Sphere(1) = {0, 0, 0, 1, 0, Pi / 2, Pi / 2};", [0, 1, 2], 5),
    ("Cylinder(1) = {0, 0, 0, 0, 0, 2, 1};", [0, 1], 5)], ids=["sphere", "octant", "cylinder"])
def test_the_distance_from_a_sphere_or_a_cylinder_falls(shape, axes, gain):
    """A chord's error is h²/8, and a curved edge's is smaller by a factor of order h or h²."""
    deck = gas_in(meshed(f"{OCC} {shape} Mesh.MeshSizeMax = 0.35;"))
    faceted, smooth = (distances_from_round_surface(run(deck, ONE_CYCLE | sets).dump(0), axes)
                       for sets in (FACETED, {}))
    assert np.sqrt(np.mean(smooth**2)) < np.sqrt(np.mean(faceted**2)) / gain


def test_the_ends_of_a_pipe_stay_flat_and_their_rims_become_round():
    deck = gas_in(meshed(OCC + "Cylinder(1) = {0, 0, 0, 0, 0, 1, 1}; Mesh.MeshSizeMax = 0.4;"))
    faceted, smooth = both_splits(deck)
    ends = np.isin(faceted[:, 2], [0, 1])
    np.testing.assert_array_equal(smooth[ends, 2], faceted[ends, 2])
    errors = [np.abs(np.linalg.norm(points[ends, :2], axis=1) - 1) for points in (faceted, smooth)]
    rim = errors[0] < 0.03
    assert errors[1][rim].max() < errors[0][rim].max() / 4


RAMP = """Point(1) = {0, 0, 0}; Point(2) = {1, 0, 0}; Point(3) = {2, 0.3, 0};
Point(4) = {3, 0.3, 0}; Point(5) = {3, 1, 0}; Point(6) = {0, 1, 0};
For i In {1:6}
  Line(i) = {i, i % 6 + 1};
EndFor
Curve Loop(1) = {1:6}; Plane Surface(1) = {1};"""


@pytest.mark.parametrize("more", [
    "MeshSize {:} = 0.3;", "MeshSize {:} = 2;",
    "Extrude {0, 0, 1} {Surface {1};} MeshSize {:} = 0.4;"])
def test_flat_faces_and_shallow_creases_stay_as_they_are(more):
    deck = gas_in({"file": meshed(RAMP + more), "refine": 2})
    np.testing.assert_array_equal(*both_splits(deck))


def test_a_plane_that_runs_into_a_fillet_stays_flat():
    deck = gas_in(meshed(OCC + """Box(1) = {0, 0, 0, 1, 1, 1}; Fillet {1} {1} {0.4}
                         Mesh.MeshSizeMax = 0.2;"""))
    faceted, smooth = both_splits(deck)
    planes = np.isin(faceted, [0, 1])
    assert np.abs(smooth - faceted)[planes].max() < NOISE < 1e-3 < np.abs(smooth - faceted).max()


@pytest.mark.parametrize("thickness", [1e-2, 1e-4])
def test_a_thin_cell_is_not_crushed(thickness):
    """A ring of twelve cells, whose chords are 0.034 from the circles: more than its thickness."""
    geo = f"""Point(1) = {{1, 0, 0}}; Point(2) = {{1 + {thickness}, 0, 0}};
    Point(3) = {{2, 0, 0}}; Line(1) = {{1, 2}}; Line(2) = {{2, 3}}; Transfinite Curve {{:}} = 2;
    Extrude {{{{0, 0, 1}}, {{0, 0, 0}}, Pi / 2}} {{Curve {{1, 2}}; Layers {{3}}; Recombine;}}"""
    deck = gas_in({"file": meshed(geo), "refine": 1})
    dumps = [run(deck, ONE_CYCLE | sets).dump(0) for sets in (FACETED, {})]
    faceted, smooth = (dump["CellData/volume"][np.argsort(dump["CellData/cell_id"])]
                       for dump in dumps)
    assert (smooth / faceted).min() >= 0.5
    radii = np.linalg.norm(dumps[1]["Points"], axis=1)
    assert np.count_nonzero(np.abs(radii - 2) < 10 * NOISE) == 7


def test_a_periodic_pipe_is_round_and_the_same_on_any_ranks():
    deck = case("periodic_pipe")
    deck["mesh"]["refine"] = 2
    one, three = (run(deck, ONE_CYCLE, ranks=ranks) for ranks in (1, 3))
    assert_same_bits(one, three)
    # The file's cells lack some 3% of the volume.
    assert one["volume"] == pytest.approx(np.pi / 4, rel=0.004)
    points = one.dump(0)["Points"]
    low, high = (np.unique(points[np.abs(points[:, 2] - z) < 1e-3, :2], axis=0) for z in (0, 1))
    np.testing.assert_array_equal(low, high)
