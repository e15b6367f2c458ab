"""A fluid's pressure reaches another body evenly, whatever the faces of the two."""

import numpy as np
import pytest
from bodies import ELASTIC, mean_velocity, write_blocks
from harness import BALANCE, NOISE, assert_reproducible, centres, error_of, gas_in, meshed, run

PRESSURE = 0.02
MATERIALS = {"gas": {"eos": "ideal_gas", "gamma": 1.4}, "solid": ELASTIC}


def touching(mesh, materials, joint, **changes):
    """Two bodies at one pressure, between walls."""
    return gas_in(mesh, materials={name: MATERIALS[name] for name in materials},
                  initial=[{"group": f"b{n}", "material": name, "pressure": PRESSURE,
                            "density": 1 if name == "solid" else 0.2}
                           for n, name in enumerate(materials)],
                  groups={"joint": {"faces": joint}}, time={"end": 5},
                  boundaries=[{"type": "wall"}, {"group": "joint", "type": "free"}],
                  execution={"patch_cells": 16}) | changes


def layers(dimension, below, above, upper):
    mesh = write_blocks(*(([0, y, 0][:dimension], [1, y + 1, 1][:dimension],
                           [across, 4, across - 1][:dimension])
                          for y, across in ((-1, below), (0, above))))
    return touching(mesh, ["gas", upper], "abs(y) < 1e-9")


def block_in_a_corner(dimension, materials):
    """Gmsh's cells are irregular, and those of the block are the smaller."""
    shape, kind = ("Rectangle", "Surface") if dimension == 2 else ("Box", "Volume")
    small, large = (", ".join(["0, 0, 0", *[side] * dimension]) for side in ("1", "1.5"))
    mesh = meshed(f"""SetFactory("OpenCASCADE"); {shape}(1) = {{{small}}};
        {shape}(2) = {{{large}}}; {shape}(3) = {{{small}}};
        BooleanDifference{{{kind}{{2}}; Delete;}}{{{kind}{{3}}; Delete;}}
        MeshSize{{:}} = {0.15 * dimension};
        MeshSize{{PointsOf{{{kind}{{1}};}}}} = {0.1 * dimension};
        Physical {kind}("b0") = {{1}}; Physical {kind}("b1") = {{2}};""")
    return touching(mesh, materials, "abs(max(max(x, y), z) - 1) < 1e-9")


@pytest.mark.parametrize("upper", ["solid", "gas"])
@pytest.mark.parametrize("below, above", [(10, 12), (4, 13), (13, 4)])
@pytest.mark.parametrize("dimension, sets", [
    (2, {}), (2, {"mesh.geometry": "axisymmetric"}), (3, {})])
def test_a_uniform_pressure_passes_a_flat_joint_exactly(dimension, sets, below, above, upper):
    pressures = run(layers(dimension, below, above, upper), sets).dump()["CellData/pressure"]
    assert pressures == pytest.approx(PRESSURE, abs=NOISE)


@pytest.mark.parametrize("materials", [["gas", "solid"], ["solid", "gas"]])
@pytest.mark.parametrize("dimension", [2, 3])
def test_a_gas_stays_at_rest_in_a_box_or_around_a_block(dimension, materials):
    pressures = run(block_in_a_corner(dimension, materials)).dump()["CellData/pressure"]
    assert pressures == pytest.approx(PRESSURE, rel=0.005)


@pytest.mark.parametrize("dimension", [2, 3])
def test_two_fluids_that_touch_around_a_corner_are_refused(dimension):
    refused = run(block_in_a_corner(dimension, ["gas", "gas"]), ranks=dimension - 1, expect=2)
    assert "two bodies of fluid touch around a corner" in error_of(refused.result)


@pytest.mark.parametrize("upper", ["solid", "gas"])
def test_a_pulse_crosses_a_joint_with_exact_momentum_and_energy(upper):
    deck = layers(3, 5, 7, upper) | {"time": {"end": 3}}
    deck["boundaries"][0] = {"type": "pressure", "value": PRESSURE}
    deck["initial"][0]["pressure"] = f"{PRESSURE} * (1 + exp(-9*((x-0.4)^2 + y^2 + (z-0.6)^2)) / 4)"
    # The pressure outside is on the joint too, so that it exerts no net force on either body.
    deck["boundaries"][1] = {"group": "joint", "type": "pressure", "value": PRESSURE}
    result = assert_reproducible(deck)
    history = result.history()
    above = centres(result.dump(0), 8)[:, 1] > 0
    assert mean_velocity(result.dump(), above)[1] > 1e-5
    assert max(np.abs(history[f"momentum_{axis}"]).max() for axis in "xyz") < NOISE * PRESSURE
    assert result["energy_drift"] < BALANCE


def test_a_gas_slides_evenly_over_a_solid_across_a_periodic_side():
    mesh = meshed("""SetFactory("OpenCASCADE"); Rectangle(1) = {0, -0.5, 0, 1, 0.5};
        Rectangle(2) = {0, 1e-5, 0, 1, 0.5}; Transfinite Curve{1, 3} = 8;
        Transfinite Curve{5, 7} = 12; Transfinite Curve{2, 4, 6, 8} = 5;
        Transfinite Surface{:}; Recombine Surface{:};
        Periodic Curve{2, 6} = {4, 8} Translate{1, 0, 0}; Physical Curve("ends") = {2, 4, 6, 8};
        Physical Surface("b0") = {1}; Physical Surface("b1") = {2};""")
    deck = touching({"file": mesh, "periodic": True}, ["gas", "solid"], "abs(y) < 1e-4")
    deck["initial"][0]["velocity"] = [0.3, 0]
    assert assert_reproducible(deck).dump()["CellData/pressure"] == pytest.approx(
        PRESSURE, rel=1e-3)


def test_a_gauge_feels_a_gas_that_strikes_a_wall_of_another_body():
    mesh = write_blocks(([0, 0], [0.3, 0.1], [7, 1]), ([0.05, 0.15], [0.25, 0.35], [3, 10]))
    deck = gas_in(mesh, groups={"floor": {"faces": "y == 0"}}, gauges={"floor": {"faces": "floor"}},
                  initial=[{"density": 1, "pressure": 0, "velocity": [3, 0]},
                           {"group": "b1", "density": 1, "pressure": 0, "velocity": [0, -1]}],
                  boundaries=[{"type": "free"}, {"group": "floor", "type": "wall"}],
                  time={"end": 0.25})
    result = run(deck)
    gained = np.ptp(result.history()["momentum_y"])
    assert gained > 0.01
    assert result.gauges()["floor.impulse_y"][-1] == pytest.approx(-gained, rel=1e-3)


def disc_in_a_ring(radius, start, faces):
    """The sector from an angle to 90°. The disc is `b0`, and just clears the ring's chords."""
    inner = radius * np.cos((np.pi / 2 - start) / faces[1] / 2) * (1 - 2e-4)
    arcs = "".join(f"Circle({n}) = {{0, 0, 0, {r}, {start}, Pi / 2}};"
                   for n, r in enumerate([inner, radius, 4 * radius], 1))
    return meshed(f"""SetFactory("OpenCASCADE"); {arcs} Point(7) = {{0, 0, 0}};
        Line(4) = {{2, 7}}; Line(5) = {{7, 1}}; Line(6) = {{3, 5}}; Line(7) = {{4, 6}};
        Curve Loop(1) = {{1, 4, 5}}; Plane Surface(1) = {{1}}; MeshSize{{:}} = {radius / 8};
        Curve Loop(2) = {{6, 3, 7, 2}}; Plane Surface(2) = {{2}}; Recombine Surface{{:}};
        Transfinite Curve{{1}} = {faces[0] + 1}; Transfinite Curve{{2, 3}} = {faces[1] + 1};
        Transfinite Curve{{6, 7}} = 15 Using Progression 1.1; Transfinite Surface{{2}};
        Physical Surface("b0") = {{1}}; Physical Surface("b1") = {{2}};
        Physical Curve("joint") = {{1, 2}}; Physical Curve("outside") = {{3}};""")


def test_a_gas_bubble_grows_round_in_water():
    mesh = disc_in_a_ring(1, 0, (10, 27))
    deck = gas_in({"file": mesh, "geometry": "axisymmetric"}, time={"end": 30},
                  materials={"air": MATERIALS["gas"],
                             "water": {"eos": "stiffened_gas", "gamma": 7, "p_inf": 20}},
                  initial=[{"material": "air", "density": 20, "pressure": 2},
                           {"group": "b1", "material": "water", "density": 1000, "pressure": 0.1}],
                  boundaries=[{"type": "wall"}, {"group": "joint", "type": "free"},
                              {"group": "outside", "type": "pressure", "value": 0.1}])
    result = run(deck)
    first, last = (np.linalg.norm(result.dump(n)["Points"], axis=1) for n in (0, -1))
    radii = last[abs(first - 1) < 1e-6]
    assert radii.mean() > 1.4 and np.ptp(radii) < 0.01 * radii.mean()


@pytest.mark.parametrize("is_flat", [True, False])
def test_air_on_water_comes_to_rest(is_flat):
    """If either were pressed along the other's normal, they would stir each other up."""
    deck = layers(2, 7, 11, "gas") if is_flat else gas_in(
        disc_in_a_ring(1, 0, (14, 22)),
        boundaries=[{"type": "wall"}, {"group": "joint", "type": "free"}])
    deck |= {"materials": {"air": MATERIALS["gas"],
                           "water": {"eos": "stiffened_gas", "gamma": 7, "p_inf": 5}},
             "initial": [{"material": "air", "density": 1.4, "pressure": "1 + 0.001 * x"},
                         {"group": "b1", "material": "water", "density": 14, "pressure": 1}],
             "time": {"end": 1e9, "max_cycles": 3000}}
    assert np.abs(run(deck).dump()["PointData/velocity"]).max() < 0.005


def test_a_floating_block_does_not_rattle():
    """The block starts with no stress, and rings. Its corners must not feed that."""
    mesh = meshed("""SetFactory("OpenCASCADE"); Rectangle(1) = {0, 0, 0, 2, 1};
        Rectangle(2) = {0.7, 0.8, 0, 0.6, 0.4}; Rectangle(3) = {0.7, 0.8, 0, 0.6, 0.4};
        BooleanDifference{Surface{1}; Delete;}{Surface{3}; Delete;} Recombine Surface{:};
        MeshSize{:} = 0.1; MeshSize{PointsOf{Surface{2};}} = 0.07;
        Physical Surface("water") = {1}; Physical Surface("block") = {2};""")
    deck = gas_in(mesh, gravity=[0, -10], time={"end": 2}, gauges={"under": {"at": [1.02, 0.75]}},
                  materials={"water": {"eos": "stiffened_gas", "gamma": 4, "p_inf": 2.5e6},
                             "wood": ELASTIC | {"rho0": 500, "c0": 130,
                                                "strength": {"shear_modulus": 4e6}}},
                  initial=[{"material": "water", "density": 1000, "pressure": "1e4 * (1 - y)"},
                           {"group": "block", "material": "wood", "density": 500, "pressure": 0}],
                  groups={"top": {"faces": "y > 0.799 && x > 1e-6 && x < 2 - 1e-6"}},
                  boundaries=[{"type": "wall"}, {"group": "top", "type": "free"}])
    rows = run(deck).gauges()
    late = rows["under.pressure"][rows["time"] > 1.5]
    assert late.std() < 0.05 * late.mean()


def test_a_sinking_cylinder_has_its_added_mass_until_the_waters_faces_are_too_long():
    deck = gas_in(disc_in_a_ring(0.1, -np.pi / 2, (18, 26)), gravity=[0, -9.81],
                  materials={"water": {"eos": "stiffened_gas", "gamma": 7, "p_inf": 1e5},
                             "solid": ELASTIC | {"rho0": 3000, "c0": 35,
                                                 "strength": {"shear_modulus": 1.5e6}}},
                  initial=[{"material": "water", "density": 1000, "pressure": "1e5 - 9810 * y"},
                           {"group": "b0", "material": "solid", "density": 3000, "pressure": 1e5}],
                  boundaries=[{"type": "wall"}, {"group": "joint", "type": "free"}])
    dump = run(deck, {"time": {"end": 0.14}}).dump()
    added_mass = (0.4**2 + 0.1**2) / (0.4**2 - 0.1**2)
    assert mean_velocity(dump, dump["CellData/density"] > 2000)[1] == pytest.approx(
        -9.81 * 2 / (3 + added_mass) * 0.14, rel=0.02)
    ended = run(deck, {"time": {"end": 0.25}}, expect=3)
    assert "too long to follow this curved surface" in error_of(ended.result)
