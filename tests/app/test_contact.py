"""Surfaces meet, slide and part, with exact momentum and energy."""

import numpy as np
import pytest
from bodies import ELASTIC, bodies, deepest_node, mean_velocity, write_blocks
from harness import (DRIFT, NOISE, assert_reproducible, by_id, centres, difference, double_only,
                     error_of, gas_in, meshed, run)

SPEED = 0.005


def cells_of(result, test):
    """The mask of the cells whose first centres pass the test."""
    first = result.dump(0)
    return test(*centres(first, len(first["Connectivity"]) // len(first["CellData/volume"])).T)


def assert_conserved(result, axes="y"):
    history = result.history()
    scale = np.sqrt(history["kinetic_energy"].max() * history["mass"][0])
    for axis in axes:
        assert np.ptp(history[f"momentum_{axis}"]) < 10 * DRIFT * scale
    assert result["energy_drift"] < 10 * DRIFT and history["boundary_work"][-1] == 0


def two_bars(dimension=2, gap=0.001):
    def bar(start, across, along):
        return ([0, start, 0][:dimension], [0.04, start + 1, 0.04][:dimension],
                [across, along, 5 - across][:dimension])

    return bodies(write_blocks(bar(0, 2, 100), bar(1 + gap, 3, 87)),
                  [[0, SPEED, 0][:dimension], [0] * dimension], 3)


@pytest.mark.parametrize("dimension, sets", [
    (2, {}), (2, {"mesh.geometry": "axisymmetric"}), (2, {"execution.kernels": "plain"}), (3, {})])
def test_a_bar_hands_its_speed_to_another(dimension, sets):
    result = assert_reproducible(two_bars(dimension), sets)
    struck = cells_of(result, lambda x, y, z: y > 1)
    assert 0.97 < mean_velocity(result.dump(), struck)[1] / SPEED < 1
    assert_conserved(result)


def test_bars_that_touch_from_the_start_must_say_so():
    deck = two_bars(gap=0)
    assert "bodies in contact" in error_of(run(deck, expect=2).result)
    deck["groups"] = {"ends": {"faces": "abs(y - 1) < 1e-6"}}
    deck["boundaries"].append({"group": "ends", "type": "free"})
    result = run(deck)
    assert mean_velocity(result.dump(), cells_of(result, lambda x, y, z: y > 1))[1] > 0.97 * SPEED


def contact_time(times, speeds):
    """By his equation of motion, it takes 0.5205 of Hertz's time to give
    the middle 80% of its impulse."""
    gained = (speeds - speeds[0]) / (speeds[-1] - speeds[0])
    return (times[np.argmax(gained > 0.9)] - times[np.argmax(gained > 0.1)]) / 0.5205


def hertz_time(mass, radius, modulus, speed):
    return 2.868 * (mass**2 / (radius * modulus**2 * speed))**0.2


def ball_speeds(result, test):
    ball = cells_of(result, test)
    times = np.array([entry["time"] for entry in result.series()])
    return times, np.array([mean_velocity(result.dump(n), ball)[1] for n in range(len(times))])


def test_a_ball_touches_a_block_for_hertzs_time():
    result = run("hertz_ball.yaml", {"output.dumps": 120})
    times, speeds = ball_speeds(result, lambda x, y, z: y > 0)
    ball, block = 7850 * np.pi * 4e-6 / 3, 7850 * np.pi * 0.04**3
    young, poisson = 2.064e11, 0.290
    assert contact_time(times, speeds) == pytest.approx(
        hertz_time(ball * block / (ball + block), 0.01, young / (2 - 2 * poisson**2), 10), rel=0.1)
    assert speeds[-1] > 0.9 * 10 * (block - ball) / (block + ball)
    assert max(deepest_node(result.dump(n)) for n in range(20, 80, 10)) < 0.1
    assert_conserved(result)


def test_two_balls_touch_for_hertzs_time_in_3d():
    """A quarter of each is meshed, with cells that are small where they meet."""
    def quarter(sign):
        def on_ball(x, y, z):
            x, z, y = (0.3 * x + 0.7 * x**3, 0.3 * z + 0.7 * z**3, 2 * (0.3 * y + 0.7 * y**2) - 1)
            u, v, w = (a * np.sqrt(1 - (b * b + c * c) / 2 + (b * c)**2 / 3)
                       for a, b, c in ((x, y, z), (y, z, x), (z, x, y)))
            return (u, v + 1.001, w) if sign > 0 else (w, -v - 1.001, u)
        return [0] * 3, [1] * 3, [9 + sign] * 3, on_ball

    deck = bodies(write_blocks(quarter(1), quarter(-1)), [[0, -0.004, 0], [0, 0.004, 0]], 18,
                  groups={"planes": {"faces": "x < 1e-9 || z < 1e-9"}}, output={"dumps": 80})
    deck["boundaries"].append({"group": "planes", "type": "wall"})
    result = run(deck)
    times, speeds = ball_speeds(result, lambda x, y, z: y > 0)
    assert contact_time(times, speeds) == pytest.approx(
        hertz_time(2 * np.pi / 3, 0.5, 0.5, 0.008), rel=0.1)
    assert speeds[-1] > 0.9 * 0.004
    assert_conserved(result)


def test_a_flyer_across_a_gap_gives_the_stress_of_the_jump_conditions():
    result = assert_reproducible("flyer_gap.yaml", {"execution.patch_cells": 16})
    rows = result.gauges()
    plateau = (rows["time"] > 0.6e-6) & (rows["time"] < 1.1e-6)
    assert rows["inside.pressure"][plateau] == pytest.approx(
        8930 * (3940 + 1.49 * 250) * 250, rel=0.02)
    assert_conserved(result, "x")


@pytest.mark.parametrize("dimension", [2, 3])
def test_a_block_slides_along_a_plane(dimension):
    mesh = write_blocks(([0, -0.2, 0][:dimension], [3, 0, 1][:dimension], [23, 2, 7][:dimension]),
                        ([0.2, 1e-3, 0.2][:dimension], [0.7, 0.3, 0.6][:dimension],
                         [5, 3, 4][:dimension]))
    deck = bodies(mesh, [[0] * dimension, [0.1, 0, 0.01][:dimension]], 20,
                  gravity=[0, -1e-3, 0][:dimension], groups={"ground": {"faces": "y < -0.1999"}})
    deck["boundaries"].append({"group": "ground", "type": "wall"})
    result = assert_reproducible(deck)
    block = cells_of(result, lambda x, y, z: y > 0)
    assert mean_velocity(result.dump(), block)[0] == pytest.approx(0.1, rel=0.01)
    assert centres(result.dump(), 2**dimension)[block, 1].min() == pytest.approx(0.05, abs=3e-3)


def test_a_tilted_block_comes_to_rest_in_a_corner_of_another_body():
    def tilted(x, y):
        return 0.5 + 0.94 * x - 0.34 * y, 0.4 + 0.34 * x + 0.94 * y

    def angle(x, y):
        return (-0.2 * (1 - y) + max(-x, 0), -0.2 * (1 - y) + max(x, 0))[::-1]

    mesh = write_blocks(([-1, 0], [1, 1], [16, 2], lambda x, y: angle(x, y)),
                        ([-0.2, -0.2], [0.2, 0.2], [5, 5], tilted))
    result = run(bodies(mesh, [[0, 0], [-0.03, -0.02]], 25, output={"dumps": 25}))
    assert max(deepest_node(result.dump(n)) for n in range(26)) < 0.1
    assert_conserved(result, "xy")


def test_slender_bars_that_cross_between_their_nodes_collide():
    mesh = write_blocks(([-1, 0, -0.05], [1, 0.1, 0.05], [5, 2, 2]),
                        ([-0.05, 0.11, -1], [0.05, 0.21, 1], [2, 2, 7]))
    result = assert_reproducible(bodies(mesh, [[0, 0.01, 0], [0, -0.01, 0]], 20))
    (x, y, z), upper = centres(result.dump(), 8).T, cells_of(result, lambda x, y, z: y > 0.1)
    middle = np.hypot(x, z) < 0.1
    assert y[middle & upper].mean() - y[middle & ~upper].mean() > 0.085
    assert_conserved(result, "xyz")


def test_the_thin_tip_of_a_wedge_slides_up_a_ramp():
    mesh = write_blocks(([-1, -0.2], [2, 0], [15, 2], lambda x, y: (x, y + 0.1 * max(x, 0)**2)),
                        ([-1, 0], [0, 1], [8, 1], lambda x, y: (x, 1e-3 + y * (1e-3 - 0.2 * x))))
    deck = bodies(mesh, [[0, 0], [0.05, 0]], 20, groups={"ramp": {"faces": "y < -0.1"}})
    deck["boundaries"].append({"group": "ramp", "type": "velocity", "value": [0, 0]})
    assert deepest_node(run(deck).dump()) < 0.1


def test_a_short_last_step_does_not_throw_the_nodes_of_an_overlap_apart():
    deck = two_bars() | {"time": {"end": 3, "max_cycles": 100}}
    whole = run(deck)
    longer = run(deck, {"time": {"end": whole["time"] + 1e-9}})
    assert longer["cycles"] == 101
    assert longer.history()["kinetic_energy"][-1] == pytest.approx(
        whole.history()["kinetic_energy"][-1], rel=1e-3)


def test_bodies_meet_across_a_periodic_side():
    """A rail is joined across that side. Beside it, one bar comes round to the back of another."""
    mesh = meshed("""SetFactory("OpenCASCADE"); Rectangle(1) = {0.5, 0, 0, 0.4, 0.05};
        Rectangle(2) = {0, 0.2, 0, 1, 0.05}; Rectangle(3) = {0.02, 0, 0, 0.4, 0.05};
        Transfinite Curve{1, 3, 9, 11} = 61; Transfinite Curve{2, 4:8} = 3;
        Transfinite Curve{10, 12} = 4; Transfinite Surface{:}; Recombine Surface{:};
        Periodic Curve{6} = {8} Translate{1, 0, 0}; Physical Curve("joint") = {6, 8};
        Physical Surface("b0") = {1}; Physical Surface("b1") = {2, 3};""")
    deck = bodies(mesh, [[0.02, 0], [0, 0]], 8)
    deck["mesh"]["periodic"] = True
    result = assert_reproducible(deck)
    struck = cells_of(result, lambda x, y, z: (x < 0.45) & (y < 0.1))
    assert mean_velocity(result.dump(), struck)[0] > 0.95 * 0.02
    assert_conserved(result, "x")


def test_a_body_meets_itself():
    """A gas closes the gap of a ring that is open over a few degrees, and then fills the ring."""
    deck = gas_in({"box": {"cells": [4, 100], "min": [1, 0.05], "max": [1.2, "2 * pi - 0.05"]},
                   "map": ["x * cos(y)", "x * sin(y)"]}, time={"end": 1},
                  boundaries=[{"type": "wall"}, {"group": ["ymin", "ymax"], "type": "free"}])
    result = assert_reproducible(deck)
    assert result.dump()["CellData/volume"].sum() == pytest.approx(0.44 * np.pi, rel=1e-3)
    assert result["energy_drift"] < 10 * DRIFT


def test_a_tube_that_collapses_onto_its_axis_stays_out_of_it():
    deck = gas_in({"box": {"cells": [20, 2], "min": [0.1, 0], "max": [1, 0.1]},
                   "geometry": "axisymmetric"}, time={"end": 0.3},
                  boundaries=[{"type": "wall"}, {"group": "xmin", "type": "free"}])
    dump = run(deck).dump()
    assert abs(dump["Points"][:, 0].min()) < 1e-3


def test_a_body_rebounds_from_a_wall_that_another_has_left_and_a_gauge_feels_it():
    mesh = write_blocks(([0, 0], [0.3, 0.1], [3, 1]), ([0.1, 0.2], [0.14, 1.2], [1, 100]))
    deck = bodies(mesh, [[0.1, 0], [0, -0.02]], 13, groups={"floor": {"faces": "y == 0"}},
                  gauges={"floor": {"faces": "floor"}})
    deck["boundaries"].append({"group": "floor", "type": "wall"})
    result = assert_reproducible(deck)
    momentum = result.history()["momentum_y"]
    assert -momentum[-1] / momentum[0] == pytest.approx(1, abs=0.03)
    assert result.gauges()["floor.impulse_y"][-1] == pytest.approx(momentum[0] - momentum[-1],
                                                                   rel=1e-3)


def test_a_driven_punch_does_the_work_that_the_struck_body_gains():
    deck = two_bars() | {"groups": {"punch": {"faces": "y < 1.0005"}}, "time": {"end": 1.5}}
    deck["boundaries"].append({"group": "punch", "type": "velocity", "value": [0, SPEED]})
    result = run(deck)
    # The punch meets the stress ρcu from the time at which it arrives.
    assert result.history()["boundary_work"][-1] == pytest.approx(0.04 * SPEED**2 * 1.3, rel=0.03)
    assert result["energy_drift"] < 10 * DRIFT


def test_two_driven_bodies_cannot_be_parted_and_the_message_says_where():
    deck = two_bars()
    deck["groups"] = {"far": {"faces": "y > 1.0005"}}
    deck["boundaries"] = [{"type": "velocity", "value": [0, SPEED]},
                          {"group": "far", "type": "velocity", "value": [0, 0]}]
    one, three = (run(deck, ranks=ranks, expect=3) for ranks in (1, 3))
    assert "has gone into another surface" in error_of(one.result)
    assert one["breakdown"] == three["breakdown"] and one["breakdown"]["cause"] == "contact"
    assert one["breakdown"]["position"][1] == pytest.approx(1.003, abs=0.003)


def test_a_body_that_enters_through_the_back_of_a_wall_ends_the_run():
    mesh = write_blocks(([0, 0], [0.3, 0.1], [3, 1]), ([0.1, -0.5], [0.2, -0.3], [1, 2]))
    deck = bodies(mesh, [[0.1, 0], [0, 0.05]], 20, groups={"floor": {"faces": "y == 0"}})
    deck["boundaries"].append({"group": "floor", "type": "wall"})
    assert run(deck, expect=3)["breakdown"]["cause"] == "wall"


@pytest.mark.parametrize("pressure", [0, 1e-3])
def test_cold_balls_that_coast_from_afar_do_not_pass_through_each_other(pressure):
    mesh = meshed('SetFactory("OpenCASCADE"); Sphere(1) = {0, 0, 0, 0.5};'
                  "Sphere(2) = {4, 3, 0, 0.5}; Mesh.MeshSizeMax = 0.25;")
    deck = gas_in(mesh, time={"end": 4.3}, boundaries=[{"type": "pressure", "value": pressure}],
                  initial=[{"density": 1, "pressure": pressure,
                            "velocity": ["x < 2 ? 0.8 : 0", "x < 2 ? 0.6 : 0", 0]}])
    result = run(deck)
    assert mean_velocity(result.dump(), cells_of(result, lambda x, y, z: x > 2))[0] > 0.03


def test_bodies_that_pass_close_by_do_not_feel_each_other():
    mesh = write_blocks(([0, 0], [1, 1], [10, 10]), ([1.01, 1.5], [2, 2.5], [7, 7]))
    result = run(bodies(mesh, [[0, 0.3], [0, -0.3]], 5), ranks=2)
    assert np.abs(result.dump()["PointData/velocity"][:, 0]).max() < NOISE


@double_only
def test_a_collision_is_the_same_in_a_moving_frame():
    still, moving = two_bars(), two_bars()
    for region in moving["initial"]:
        region["velocity"] = np.add(region["velocity"], [0.3, -0.2]).tolist()
    first, second = (by_id(run(deck, {"time.end": 1}).dump(), "pressure")
                     for deck in (still, moving))
    assert difference(first, second) < 1e-6


def test_the_open_tube_reaches_gurneys_speed():
    result = assert_reproducible("open_tube.yaml")
    assert result.gauges()["wall.velocity_x"][-1] == pytest.approx(1436, rel=0.05)
    # The wall stays a cylinder there, to half of its thickness of 0.65 mm.
    outside = cells_of(result, lambda x, y, z: (x > 0.0142) & (y < 0.015))
    assert np.ptp(centres(result.dump())[outside, 0]) < 3e-4
    assert result["tangled_cells"] == 0


@pytest.mark.parametrize("across", [7, 9])
def test_cold_slabs_of_gas_collide_as_in_nohs_problem(across):
    mesh = write_blocks(([-1, 0], [-0.05, 0.2], [100, 7]), ([0.05, 0], [1, 0.2], [80, across]))
    deck = gas_in(mesh, groups={"sides": {"faces": "y < 1e-6 || y > 0.2 - 1e-6"}},
                  initial=[{"density": 1, "pressure": 1e-6, "velocity": ["-sign(x)", 0]}],
                  boundaries=[{"type": "free"}, {"group": "sides", "type": "wall"}],
                  time={"end": 0.5})
    dump = run(deck).dump()
    shocked = abs(centres(dump)[:, 0]) < 0.05
    assert dump["CellData/pressure"][shocked] == pytest.approx(1.2, rel=0.03)


@pytest.mark.parametrize("geometry", ["planar", "axisymmetric"])
def test_a_gas_drives_a_piston_along_a_tube_and_stays_at_rest_against_both(geometry):
    mesh = write_blocks(([0, 0], [0.5, 1], [6, 14]), ([0, 1], [0.5, 1.5], [5, 5]),
                        ([0.5, 0], [0.8, 3], [3, 22]))
    metal = ELASTIC | {"rho0": 100, "c0": 3, "strength": {"shear_modulus": 675}}
    deck = gas_in({"file": mesh, "geometry": geometry}, time={"end": 25},
                  materials={"metal": metal, "gas": {"eos": "ideal_gas", "gamma": 1.4}},
                  initial=[{"material": "metal", "density": 100, "pressure": 0},
                           {"group": "b0", "material": "gas", "density": 0.1, "pressure": 0.1}],
                  groups={"held": {"faces": "y < 1e-6 || x < 1e-6 || x > 0.8 - 1e-6"},
                          "all": {"faces": "1"}},
                  boundaries=[{"group": "all", "type": "free"}, {"group": "held", "type": "wall"}])
    result = run(deck)
    dump, piston = result.dump(), cells_of(result, lambda x, y, z: (x < 0.5) & (y > 1))
    length = centres(dump)[piston, 1].mean() - 0.25
    assert mean_velocity(dump, piston)[1] == pytest.approx(
        np.sqrt(2 * 0.25 * (1 - length**-0.4) / 50), rel=0.01)
    gas = cells_of(result, lambda x, y, z: (x < 0.5) & (y < 1))
    assert centres(dump)[gas] == pytest.approx(centres(result.dump(0))[gas] * [1, length, 1],
                                               abs=0.01)


def test_a_slow_vortex_slides_in_a_ring_and_keeps_its_shear():
    """Over flat faces the gas would ring, and the viscosity would soon make it turn as a whole."""
    mesh = meshed("""SetFactory("OpenCASCADE"); Disk(1) = {0, 0, 0, 1}; Disk(2) = {0, 0, 0, 1.2};
        Disk(3) = {0, 0, 0, 1}; BooleanDifference{Surface{2}; Delete;}{Surface{3}; Delete;}
        Transfinite Curve{:} = 49; Mesh.MeshSizeMax = 0.13;
        Physical Surface("gas") = {1}; Physical Surface("ring") = {2};""")
    spin, q = "0.1 * (1 - (x*x + y*y) / 2)", "(x*x + y*y)"
    deck = gas_in(mesh, time={"end": 20}, groups={"inner": {"faces": f"{q} < 1.1"}},
                  materials={"gas": {"eos": "ideal_gas", "gamma": 1.4},
                             "metal": ELASTIC | {"rho0": 1000, "strength": {"shear_modulus": 250}}},
                  initial=[{"material": "gas", "density": 1,
                            "pressure": f"1 + 0.01 * ({q}/2 - {q}^2/4 + {q}^3/24 - 7/24)",
                            "velocity": [f"-y * {spin}", f"x * {spin}"]},
                           {"group": "ring", "material": "metal", "density": 1000, "pressure": 1}],
                  boundaries=[{"type": "pressure", "value": 1}, {"group": "inner", "type": "free"}])
    dump = run(deck).dump()
    (x, y, _), (u, v, _) = dump["Points"].T, dump["PointData/velocity"].T
    squared = x * x + y * y
    core = squared < 0.3**2
    assert (x * v - y * u)[core].sum() == pytest.approx(
        (0.1 * squared * (1 - squared / 2))[core].sum(), rel=0.02)


def test_a_stream_over_a_wavy_solid_has_ackerets_waves():
    """The mesh must be held against the flow, or its first row is drawn out into slivers."""
    hump = "0.01 * sin(2*pi*x)"
    deck = gas_in({"box": {"cells": [48, 27], "min": [0, -0.125], "max": [1, 1]}, "periodic": ["x"],
                   "map": ["x", f"y + {hump} * (y < 0 ? 1 + 8*y : 1 - y)"]},
                  materials={"gas": {"eos": "ideal_gas", "gamma": 1.4},
                             "metal": ELASTIC | {"rho0": 1000, "c0": 3,
                                                 "strength": {"shear_modulus": 6750}}},
                  groups={"plate": {"cells": f"y < {hump}"}}, time={"end": 0.9},
                  initial=[{"material": "gas", "density": 1.4, "pressure": 1, "velocity": [2, 0]},
                           {"group": "plate", "material": "metal", "density": 1000, "pressure": 1}])
    dump = assert_reproducible(deck).dump()
    x, y, _ = centres(dump).T
    near = (y > 0.1) & (y < 0.25)
    wave = np.cos(2 * np.pi * (x - np.sqrt(3) * y))[near]
    assert (dump["CellData/pressure"][near] - 1) @ wave / (wave @ wave) == pytest.approx(
        1.4 * 4 * 0.02 * np.pi / np.sqrt(3), rel=0.15)


def gas_beside_plate(**changes):
    """A vortex of two gases, over an elastic plate."""
    swirl = ["y > 0 ? 0.3 * sin(pi*x) * sin(2*pi*y) : 0",
             "y > 0 ? -0.3 * cos(pi*x) * sin(pi*y)^2 : 0"]
    gas = {"eos": "ideal_gas", "gamma": 1.4}
    return gas_in({"box": {"cells": [16, 20], "min": [0, -0.25], "max": [1, 1]}},
                  groups={"plate": {"cells": "y < 0"}, "right": {"cells": "y > 0 && x > 0.5"}},
                  materials={"air": gas, "other": gas, "solid": ELASTIC | {"rho0": 100}},
                  initial=[{"material": "air", "density": 1, "pressure": 1, "velocity": swirl},
                           {"group": "right", "material": "other", "density": 1, "pressure": 1,
                            "velocity": swirl},
                           {"group": "plate", "material": "solid", "density": 100, "pressure": 1}],
                  time={"end": 6}) | changes


@pytest.mark.parametrize("motion", ["auto", "ale"])
def test_a_fluid_beside_a_solid_is_remapped_and_nothing_crosses_into_that(motion):
    result = assert_reproducible(gas_beside_plate(), {"mesh.motion": motion})
    first, last = result.dump(0), result.dump()
    plate = first["CellData/material"] == 2
    assert result["remaps"] > 10 and result["tangled_cells"] == 0
    assert ((last["CellData/material"] == 2) == plate).all()
    before, after = (dump["CellData/density"] * dump["CellData/volume"] for dump in (first, last))
    assert after[plate] == pytest.approx(before[plate], rel=NOISE)
    assert np.abs(last["CellData/pressure"][~plate] - 1).max() < 0.1
    assert centres(last)[plate] == pytest.approx(centres(first)[plate], abs=0.01)


def test_a_solid_that_tangles_beside_a_fluid_ends_the_run():
    deck = gas_beside_plate()
    deck["materials"]["solid"]["strength"] = {"shear_modulus": 0.5, "yield_stress": 1e-4}
    deck["initial"][2]["velocity"] = ["0.2 * sin(pi*x) * cos(4*pi*y)",
                                      "-0.05 * cos(pi*x) * sin(4*pi*y)"]
    result = run(deck, {"time.end": 100}, expect=3)
    assert result["breakdown"]["cause"] == "tangled"
    assert "nodes of a solid stay with the material" in error_of(result.result)
