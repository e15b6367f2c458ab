"""Beams, plates and shells that are one cell thick, against their theories."""

import numpy as np
import pytest
from harness import (DRIFT, ROUND_OFF, assert_reproducible, by_id, case, difference, double_only,
                     meshed, run)

METAL = {"eos": "mie_gruneisen", "rho0": 1, "c0": 1.5, "s": 1, "gamma0": 1}
BULK, SHEAR = 2.25, 1
YOUNG = 9 * BULK * SHEAR / (3 * BULK + SHEAR)
POISSON = YOUNG / (2 * SHEAR) - 1
PLANE_YOUNG = YOUNG / (1 - POISSON**2)


def body(mesh, end, velocity=None, strength=None, held=(), **changes):
    initial = {"density": 1, "specific_energy": 0} | ({"velocity": velocity} if velocity else {})
    strength = {"shear_modulus": SHEAR} | (strength or {})
    return {"mesh": mesh, "initial": [initial], "boundaries": [{"type": "free"}, *held],
            "materials": {"metal": METAL | {"strength": strength}},
            "time": {"end": float(end)}, "output": {"gauge_cycles": 10}, **changes}


def box(cells, size, **more):
    return {"box": {"cells": list(cells), "min": [0] * len(cells), "max": list(size)}, **more}


def clamp(group, dimension):
    return {"group": group, "type": "velocity", "value": [0] * dimension}


def ramp(height, duration):
    return f"{height} * (t < {duration} ? sin(pi*t/{2 * duration})^2 : 1)"


def swing(time, value, near):
    """Fits a mean and one harmonic, whose period is within 30% of `near`. Returns all three."""
    def fit(period):
        phase = 2 * np.pi * time / period
        return np.linalg.lstsq(np.c_[np.sin(phase), np.cos(phase), phase**0], value, rcond=None)

    period = min(near * np.arange(0.7, 1.3, 2e-4), key=lambda period: fit(period)[1][0])
    sine, cosine, mean = fit(period)[0]
    return period, np.hypot(sine, cosine), mean


def mean_between(gauges, column, start, end):
    return gauges[column][(start < gauges["time"]) & (gauges["time"] < end)].mean()


@double_only
@pytest.mark.parametrize("layers, limit", [(1, 0.01), (2, 0.02)])
def test_a_cantilever_bears_a_load_and_does_not_creep(layers, limit):
    gauges = run(case("solid_creep"), {"mesh.box.cells": [20, layers]}).gauges()
    early, late = (0.25 - mean_between(gauges, "tip.y", t, t + 2900) for t in (3100, 6000))
    assert late == pytest.approx(0.005352, rel=limit)
    assert late == pytest.approx(early, rel=1e-3)


@double_only
def test_a_cantilever_keeps_swinging_under_its_weight():
    gauges = run(case("cantilever")).gauges()
    time, sag = gauges["time"], 0.005 - gauges["tip.y"]
    period, _, mean = swing(time, sag, 4.6e-3)
    assert period == pytest.approx(4.6e-3, rel=0.02)
    assert mean == pytest.approx(8.2e-6, rel=0.02)
    assert np.ptp(sag[time > 0.01]) > 0.98 * 2 * 8.2e-6


@double_only
@pytest.mark.parametrize("along, across", [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)])
def test_a_cantilever_in_3d_sags_alike_along_any_axis(along, across):
    cells, size, gravity = np.ones(3, int), np.full(3, 0.8), np.zeros(3)
    cells[along], size[along], size[across], gravity[across] = 16, 10, 0.5, -1e-7
    period = 2 * np.pi * 10**2 / (3.516 * np.sqrt(YOUNG * 0.5**2 / 12))
    gauges = run(body(box(cells.tolist(), size.tolist()), 2 * period, gravity=gravity.tolist(),
                      held=[clamp("xyz"[along] + "min", 3)],
                      gauges={"tip": {"follow": size.tolist()}})).gauges()
    found, _, mean = swing(gauges["time"], 0.5 - gauges["tip." + "xyz"[across]], period)
    # The clamp stops the section from narrowing, which stiffens the root a little.
    assert found == pytest.approx(period, rel=0.02)
    assert mean == pytest.approx(1.5e-7 * 10**4 / (YOUNG * 0.5**2), rel=0.03)


@pytest.mark.parametrize("cells, limit", [([60, 10], 0.003), ([24, 4], 0.015)])
def test_the_vibrating_plate_has_its_period_on_a_coarse_mesh(cells, limit):
    gauges = run("vibrating_plate.yaml", {"mesh.box.cells": cells}).gauges()
    time, y = gauges["time"], gauges["middle.y"]
    # The initial velocity has a small mean, at which the plate drifts.
    assert swing(time[1:], np.diff(y) / np.diff(time), 29)[0] == pytest.approx(28.917, rel=limit)


@pytest.mark.parametrize("dimension", [2, 3])
@pytest.mark.parametrize("skew", [0, 0.5])
def test_a_slanting_free_beam_of_skewed_cells_has_its_period(dimension, skew):
    """The beam is 20 long and 0.5 thick, and lies along (0.8, 0.6)."""
    def point(s, n):
        return f"{0.8 * s - 0.6 * n}, {0.6 * s + 0.8 * n}, 0"

    mesh = meshed(f"""Point(1) = {{{point(-10 - skew / 2, -0.25)}}};
        Point(2) = {{{point(-10 + skew / 2, 0.25)}}}; Line(1) = {{1, 2}}; Transfinite Line{{1}} = 2;
        side[] = Extrude {{16, 12, 0}} {{Line{{1}}; Layers{{32}}; Recombine;}};"""
                  + "Extrude {0.2, 0.15, 0.5} {Surface{side[1]}; Layers{1}; Recombine;}"
                  * (dimension == 3))
    phase = "0.2365 * (0.8*x + 0.6*y)"
    shape = f"1e-3 * (cosh({phase}) / cosh(2.365) + cos({phase}) / cos(2.365))"
    modulus = YOUNG if dimension == 3 else PLANE_YOUNG
    period = 2 * np.pi / (0.2365**2 * np.sqrt(modulus * 0.5**2 / 12))
    result = run(body({"file": mesh}, 2 * period,
                      [f"-0.6 * {shape}", f"0.8 * {shape}", 0][:dimension],
                      gauges={"middle": {"follow": [0.1, 0.075, 0.25][:dimension]}}))
    gauges = result.gauges()
    found = swing(gauges["time"], gauges["middle.velocity_y"], period)[0]
    assert found == pytest.approx(period, rel=0.02)
    assert result["energy_drift"] < 100 * DRIFT


@double_only
@pytest.mark.parametrize("shape", ["disc", "square"])
def test_a_clamped_plate_sags_as_kirchhoff_found(shape):
    """The disc has a radius of 10, and the square a side of 20, of which a quarter is meshed."""
    rigidity = PLANE_YOUNG * 0.4**3 / 12
    if shape == "disc":
        mesh, factor = box([20, 1], [10, 0.4], geometry="axisymmetric"), 10**4 / 64
        held, centre = [clamp("xmax", 2)], [0, 0]
    else:
        mesh, factor = box([10, 1, 10], [10, 0.4, 10]), 0.001265 * 20**4
        held = [{"group": ["xmin", "zmin"], "type": "wall"}, clamp(["xmax", "zmax"], 3)]
        centre = [0, 0, 0]
    load = {"group": "ymax", "type": "pressure", "value": ramp(1e-7, 1000)}
    gauges = run(body(mesh, 2000, held=[load, *held], gauges={"c": {"follow": centre}})).gauges()
    sag = -mean_between(gauges, "c.y", 1000, 2000)
    assert sag == pytest.approx(factor * 1e-7 / rigidity, rel=0.02)


def test_a_thin_ring_rings_in_its_oval_mode():
    mesh = meshed("""Point(1) = {9.75, 0, 0}; Point(2) = {10.25, 0, 0}; Line(1) = {1, 2};
        Transfinite Line{1} = 2;
        Extrude {{0, 0, 1}, {0, 0, 0}, Pi/2} {Line{1}; Layers{20}; Recombine;}""")
    period = 2 * np.pi * 10**2 / np.sqrt(36 / 5 * PLANE_YOUNG * 0.5**2 / 12)
    gauges = run(body({"file": mesh}, 2 * period, ["1e-6 * x^3", "-1e-6 * y^3"],
                      groups={"cuts": {"faces": "x < 1e-3 || y < 1e-3"}},
                      held=[{"group": "cuts", "type": "wall"}],
                      gauges={"side": {"follow": [10, 0]}})).gauges()
    assert swing(gauges["time"], gauges["side.x"], period)[0] == pytest.approx(period, rel=0.02)


@pytest.mark.parametrize("cells, width, constant, limit", [
    ([1, 1], 2.5, 0.291, 0.06), ([1, 1], 0.5, 0.1406, 0.1), ([4, 4], 0.5, 0.1406, 0.03)])
def test_a_bar_twists_as_saint_venant_found(cells, width, constant, limit):
    """The nodes carry the mass, so the section's moment of inertia is that of the mesh."""
    inertia = (width**2 * (1 + 2 / cells[0]**2) + 0.5**2 * (1 + 2 / cells[1]**2)) / 12
    period = 2 * 40 / np.sqrt(SHEAR * constant * 0.5**2 / inertia)
    spin = "1e-3 * cos(pi*z/40)"
    gauges = run(body(box([*cells, 20], [width, 0.5, 40]), 2 * period,
                      [f"-{spin} * (y - 0.25)", f"{spin} * (x - {width / 2})", 0],
                      gauges={"corner": {"follow": [0, 0, 0]}})).gauges()
    assert swing(gauges["time"], gauges["corner.y"], period)[0] == pytest.approx(period, rel=limit)


def test_a_cantilever_bends_far_as_the_elastica_does():
    """A pressure that follows the beam curls it, and it springs back when that is taken off."""
    load = 6 * PLANE_YOUNG * 0.25**3 / 12 / 10**3
    gauges = run(body(box([20, 1], [10, 0.25]), 14000, gauges={"tip": {"follow": [10, 0.125]}},
                      held=[{"group": "ymax", "type": "pressure",
                             "value": f"{load} * (t < 12000 ? sin(pi*t/12000)^2 : 0)"},
                            clamp("xmin", 2)])).gauges()
    # The moment of a pressure is half of it times the square of the chord to the tip.
    place, angle, step = 0j, 0, 1e-4
    for _ in range(10000):
        angle += 6 * abs(place)**2 / 2 * step
        place -= np.exp(1j * angle) * step
    tip = -10 * place * np.exp(-1j * angle)
    assert 0.125 - gauges["tip.y"].min() == pytest.approx(-tip.imag, rel=0.03)
    assert abs(mean_between(gauges, "tip.y", 12000, 14000) - 0.125) < 0.01 * -tip.imag


@double_only
@pytest.mark.parametrize("cells, limit", [
    ([20, 1], 0.02), ([20, 1, 1], 0.02), ([20, 2], 0.13), ([20, 4], 0.05)])
def test_a_beam_yields_at_its_plastic_moment(cells, limit):
    """One end is turned so as to bend it into an arc. The power of that is the moment's."""
    count = len(cells)
    moment = 1e-5 * 0.5**2 / 4 * (2 / 3**0.5 if count == 2 else 0.5)
    rate = ramp(5e-7, 1000)
    turn = {"group": "xmax", "type": "velocity",
            "value": [f"(0.25 - y) * {rate}", f"5 * {rate}", 0][:count]}
    result = run(body(box(cells, [10, 0.5, 0.5][:count]), 4000, strength={"yield_stress": 1e-5},
                      held=[clamp("xmin", count), turn], output={"history_cycles": 50}))
    history = result.history()
    work = np.diff(np.interp([3000, 4000], history["time"], history["boundary_work"]))[0]
    assert abs(work) / (5e-7 * 1000) == pytest.approx(moment, rel=limit)
    assert np.median(by_id(result.dump(), "plastic_strain")) > 0


@pytest.mark.parametrize("cells", [[8, 1], [4, 1, 1]])
def test_a_tumbling_beam_gains_no_vibration_without_any_damping(cells):
    """It starts without stress, so its kinetic energy can never be greater than it is then."""
    count = len(cells)
    velocity = ["-0.01 * y", "0.01 * x + 2e-4 * x^2", "2e-3 * y"]
    energy = run(body(box(cells, [cells[0], 1, 1][:count]), 6000, velocity[:count],
                      scheme={"hourglass": 0, "linear_viscosity": 0},
                      output={"history_cycles": 50})).history()["kinetic_energy"]
    assert energy.max() < 1.001 * energy[0]


def rough_block(geometry):
    """Triangles and tetrahedra are split into the most distorted cells that a mesh often has."""
    shape = ("Box(1) = {0, 0, 0, 1, 1, 0.3}; MeshSize{:} = 1;" if geometry == "3d" else
             "Rectangle(1) = {0, 0, 0, 1, 1}; MeshSize{:} = 0.3;")
    mesh = meshed('SetFactory("OpenCASCADE");' + shape)
    return {"file": mesh} | ({"geometry": "axisymmetric"} if geometry == "rz" else {})


@pytest.mark.parametrize("geometry", ["2d", "rz", "3d"])
@pytest.mark.parametrize("shear_modulus", [0.05, 3])
def test_noise_on_a_rough_mesh_does_not_grow_without_any_damping(geometry, shear_modulus):
    velocity = ["1e-4 * x * sin(91*x + 57*y*y)", "1e-4 * sin(77*y + 131*x*x + 40*z)",
                "1e-4 * sin(99*x*y)"]
    history = run(body(rough_block(geometry), 1e9, velocity[:3 if geometry == "3d" else 2],
                       {"shear_modulus": shear_modulus}, output={"history_cycles": 20},
                       scheme={"hourglass": 0, "linear_viscosity": 0}),
                  {"time.max_cycles": 10000}).history()
    assert history["kinetic_energy"][1:].max() < 1.2 * history["kinetic_energy"][0]


@pytest.mark.parametrize("geometry", ["2d", "rz", "3d"])
def test_bending_gives_the_same_bits_on_any_ranks_and_the_same_in_plain_kernels(geometry):
    velocity = ["0.01 * x * sin(9*y)", "0.01 * sin(7*x + 4*z)", "0.01 * sin(9*x*y)"]
    deck = body(rough_block(geometry), 1, velocity[:3 if geometry == "3d" else 2],
                {"yield_stress": 0.005, "hardening": 0.1})
    fused = assert_reproducible(deck).dump()
    plain = run(deck, {"execution.kernels": "plain"}).dump()
    assert fused["CellData/plastic_strain"].max() > 0
    for field in ("PointData/velocity", "CellData/stress", "CellData/specific_energy"):
        assert difference(fused[field], plain[field]) < 10 * ROUND_OFF


def test_a_gas_beside_a_solid_keeps_its_scheme():
    """The solid is in a far corner, which the blast does not reach."""
    sets = {"mesh.box.cells": [16, 16], "mesh.motion": "lagrangian", "time.end": 0.2,
            "verify": None, "time.max_step": 1e-3}
    alone = run("sedov_rz.yaml", sets)
    beside = run("sedov_rz.yaml", sets | {
        "groups.corner.cells": "x > 1.1 && y > 1.1",
        "materials.metal": METAL | {"strength": {"shear_modulus": SHEAR}},
        "initial": [{"material": "gas", "density": 1, "specific_energy": 0},
                    {"group": "corner", "material": "metal", "density": 1, "specific_energy": 0}]})
    assert "CellData/stress" in beside.dump()
    assert difference(*(by_id(result.dump(), "density") for result in (alone, beside))) < ROUND_OFF
