"""Inlets and pistons that are part of a wall, curved walls beside a flow, and the force on them."""

import meshio
import numpy as np
import pytest
from harness import BALANCE, ROUND_OFF, case, centres, gas_in, meshed, run

INLET = {"group": "hole", "type": "inflow", "density": 1.4, "pressure": 1, "velocity": [0, 3]}


def box_with_hole(faces, condition, dimension=2, **mesh):
    """The hole is in the floor, and is `faces` faces of 1/32 across."""
    cells = [32, 16, 4][:dimension]
    hole = f"y < 1e-6 && x > 0.25 && x < 0.25 + {faces}/32" + " && abs(z - 1/16) < 1/32" * (
        dimension == 3)
    return gas_in({"box": {"cells": cells, "min": [0] * dimension, "max": [n / 32 for n in cells]}}
                  | mesh, groups={"hole": {"faces": hole}}, time={"end": 0.05},
                  initial=[{"density": 1.4, "pressure": 1}],
                  boundaries=[{"type": "wall"}, condition])


def gained(result, name):
    return np.diff(result.history()[name][[0, -1]])[0]


@pytest.mark.parametrize("faces", [1, 4, 16])
def test_an_inlet_delivers_its_mass_and_energy(faces):
    result = run(case("inlet_in_wall"), {"mesh.box.cells": [4 * faces, 8 * faces],
                                         "groups.nozzle.faces": "y < 1e-6 && abs(x-0.375) < 0.125"},
                 ranks=2)
    assert gained(result, "mass") == pytest.approx(0.21, rel=1e-4 + ROUND_OFF)
    if faces >= 4:
        assert gained(result, "total_energy") == pytest.approx(0.15 * (3.5 + 6.3), rel=0.05)
    assert result["energy_drift"] < BALANCE


@pytest.mark.parametrize("deck, mass", [
    (box_with_hole(4, INLET, geometry="axisymmetric"), 0.21 * np.pi * (0.375**2 - 0.25**2)),
    (box_with_hole(2, INLET | {"velocity": [0, 3, 0]}, 3), 0.21 / 16**2),
    (box_with_hole(4, INLET | {"density": "1.4 + 20 * t"}), 3 * 0.05 * 1.9 / 8),
    (box_with_hole(16, INLET | {"velocity": [0, "3 * sqrt(1 - (4*x - 2)^2 + 1e-9)"],
                                "density": "1.4 + 0 * sqrt(x - 0.2499)"}), None)],
    ids=["r-z", "3D", "a density in time", "formulas that hold only in the inlet"])
def test_other_inlets_deliver_their_mass(deck, mass):
    if mass is None:
        assert gained(run(deck), "mass") == pytest.approx(0.21 * 0.5 * np.pi / 4, rel=0.03)
    else:
        assert gained(run(deck), "mass") == pytest.approx(mass, rel=1e-4 + ROUND_OFF)


def test_an_inlet_delivers_water_into_air():
    deck = box_with_hole(4, INLET | {"material": "water", "density": 1000, "pressure": 1e5,
                                     "velocity": [0, 100]})
    result = run(deck, {"materials.water": {"eos": "stiffened_gas", "gamma": 4.4, "p_inf": 6e8},
                        "initial.0": {"material": "gas", "density": 1.2, "pressure": 1e5},
                        "time.end": 2e-3})
    assert gained(result, "mass") == pytest.approx(1000 * 100 * 2e-3 / 8, rel=1e-4)


@pytest.mark.parametrize("motion", ["lagrangian", "ale"])
@pytest.mark.parametrize("faces", [1, 4])
def test_a_piston_in_a_wall_displaces_its_volume(faces, motion):
    piston = {"group": "hole", "type": "velocity", "value": [0, 0.3]}
    result = run(box_with_hole(faces, piston, motion=motion))
    assert 0.5 - result["volume"] == pytest.approx(0.3 * 0.05 * faces / 32, rel=1e-4 + ROUND_OFF)


@pytest.mark.parametrize("slope", [-0.57735, 0.57735])
def test_a_piston_and_an_inlet_between_slanting_walls(slope):
    def funnel(condition):
        mesh = {"box": {"cells": [4, 4], "min": [-0.5, 0], "max": [0.5, 0.5]},
                "map": [f"x * (1 + 2 * {slope} * y)", "y"]}
        return run(gas_in(mesh, initial=[{"density": 1.4, "pressure": 1}], time={"end": 0.1},
                          boundaries=[{"type": "wall"}, condition | {"group": "ymin"}]))

    piston = funnel({"type": "velocity", "value": [0, 0.1]})
    assert 0.5 + slope / 4 - piston["volume"] == pytest.approx(0.01 + slope * 1e-4, rel=0.005)
    assert gained(funnel(INLET | {"velocity": [0, 0.3]}), "mass") == pytest.approx(0.042, rel=0.04)


def drag_in(deck, section):
    """In units of the dynamic pressure times the pipe's section."""
    result = run(deck, {"groups.walls": {"faces": "x > 1e-6 && x < 4 - 1e-6"},
                        "gauges": {"walls": {"faces": "walls"}}}, threads=2)
    rows = result.gauges()
    late = rows["time"] > rows["time"][-1] / 3
    force = np.ptp(rows["walls.impulse_x"][late][[0, -1]]) / np.ptp(rows["time"][late])
    return result, force / (0.175 * section)


def test_a_round_pipe_of_tetrahedra_does_not_slow_its_flow():
    result, drag = drag_in(case("pipe_of_tets"), np.pi / 4)
    dump = result.dump()
    near_inlet = centres(dump, 8)[:, 0] < 0.2
    assert dump["CellData/pressure"][near_inlet].mean() == pytest.approx(1, abs=0.01)
    assert np.linalg.norm(dump["PointData/velocity"], axis=1).min() > 0.47
    assert drag < 0.008


@pytest.mark.parametrize("shape, section", [
    ("Disk(1) = {0, 0, 0, 0.5, 0.35};", 0.175 * np.pi),
    ("Disk(2) = {0, 0, 0, 0.5}; Disk(3) = {0, 0, 0, 0.25};"
     "BooleanDifference(1) = {Surface{2}; Delete;}{Surface{3}; Delete;};", 0.1875 * np.pi)],
    ids=["ellipse", "annulus"])
def test_other_pipes_have_no_drag(shape, section):
    mesh = meshed(f'SetFactory("OpenCASCADE"); {shape} Rotate {{{{0, 1, 0}}, {{0, 0, 0}}, Pi/2}} '
                  "{Surface{1};} Extrude {4, 0, 0} {Surface{1};} Mesh.MeshSizeMax = 0.25;"
                  "Mesh.MeshSizeFromCurvature = 10;")
    deck = case("pipe_of_tets") | {"mesh": {"file": mesh}, "time": {"end": 6}, "groups": {
        "inlet": {"faces": "x < 1e-6"}, "outlet": {"faces": "x > 4 - 1e-6"}}}
    assert drag_in(deck, section)[1] < 0.008


@pytest.mark.parametrize("name, column, sets", [
    ("force_gauge_sawtooth", "floor.force_x", {}),
    ("force_gauge_sawtooth", "floor.force_x", {"time.cfl": 0.25}),
    ("cylinder_subsonic", "b.force_y", {})])
def test_a_steady_flow_gives_a_steady_force(name, column, sets):
    force = run(case(name), sets).gauges()[column]
    late = force[-len(force) // 5:]
    assert np.ptp(late) < 0.01 * abs(late.mean())


def test_a_face_gauge_shows_the_pressure_of_a_reflected_shock():
    """A Mach 2 shock in air reflects with 15 times the pressure ahead of it."""
    deck = gas_in({"box": {"cells": [100, 1], "min": [0, 0], "max": [1, 1]}},
                  groups={"left": {"cells": "x < 0.5"}}, gauges={"end": {"faces": "xmax"}},
                  initial=[{"density": 1.4, "pressure": 1},
                           {"group": "left", "density": 1.4 * 8 / 3, "pressure": 4.5,
                            "velocity": [1.25, 0]}],
                  boundaries=[{"type": "wall"}, {"group": "xmin", "type": "outflow"}],
                  time={"end": 0.5})
    rows = run(deck, {"mesh.box.max": [1, 0.01], "gauges.cell": {"at": [1, 0]}}).gauges()
    force = rows["end.force_x"] / 0.01
    assert force.max() == pytest.approx(rows["cell.pressure"].max(), rel=0.05)
    assert force[-1] == pytest.approx(15, rel=0.01)


def aerofoil(degrees):
    """NACA 0012 at Mach 0.5, on a mesh that is its own mirror image."""
    x = np.linspace(0, 1, 21)**2
    y = 0.6 * (0.2969 * x**0.5 - 0.126 * x - 0.3516 * x**2 + 0.2843 * x**3 - 0.1036 * x**4)
    points = "".join(f"Point({i + 1}) = {{{x[i]}, {y[i]:.9f}, 0, 0.03}};" for i in range(21))
    mesh = meshed(f"""{points}
        Spline(1) = {{1:11}}; Spline(7) = {{11:21}};
        Point(31) = {{5, 0, 0, 1.2}}; Point(32) = {{5, 5, 0, 1.2}};
        Point(33) = {{-4, 5, 0, 1.2}}; Point(34) = {{-4, 0, 0, 1.2}};
        Line(2) = {{21, 31}}; Line(3) = {{31, 32}}; Line(4) = {{32, 33}}; Line(5) = {{33, 34}};
        Line(6) = {{34, 1}}; Curve Loop(1) = {{1, 7, 2:6}}; Plane Surface(1) = {{1}};
        Physical Surface(1) = {{1}};""", "-format", "msh2")
    upper = meshio.read(mesh)
    count = len(upper.points)
    images = np.where(np.abs(upper.points[:, 1]) < 1e-9, np.arange(count), count + np.arange(count))
    triangles = upper.cells_dict["triangle"]
    meshio.write_points_cells(mesh, np.r_[upper.points, upper.points * [1, -1, 1]],
                              {"triangle": np.r_[triangles, images[triangles]]},
                              file_format="gmsh22", binary=False)
    angle = np.radians(degrees)
    stream = {"density": 1.4, "pressure": 1,
              "velocity": [float(0.5 * np.cos(angle)), float(0.5 * np.sin(angle))]}
    rows = run(gas_in(mesh, initial=[stream], groups={"wing": {"faces": "x^2 + y^2 < 2"}},
                      boundaries=[{"type": "far_field"} | stream,
                                  {"group": "wing", "type": "wall"}],
                      gauges={"wing": {"faces": "wing"}}, time={"end": 12})).gauges()
    return rows["wing.force_y"][-1] / 0.175


def test_an_aerofoil_has_no_lift_at_no_incidence():
    assert abs(aerofoil(0)) < 0.005


def test_an_aerofoil_has_its_lift():
    """It is 0.28 at 2°. After six chords of travel, Wagner's function is 0.89."""
    assert aerofoil(2) == pytest.approx(0.25, rel=0.2)


def test_each_side_of_a_step_bears_the_pressure_of_a_gas_at_rest():
    result = run("step.yaml", {"mesh.refine": 0, "initial.0.velocity": [0, 0], "time.end": 0.1,
                               "boundaries": [{"type": "wall"}],
                               "groups": {"riser": {"faces": "abs(x - 0.6) < 1e-6"}},
                               "gauges": {"riser": {"faces": "riser"}}})
    rows = result.gauges()
    force = [rows["riser.force_x"][-1], rows["riser.force_y"][-1]]
    assert force == pytest.approx([0.2, 0], abs=1e-5)
