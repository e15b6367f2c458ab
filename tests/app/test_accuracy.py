"""The limits of docs/verification.md, all with the default coefficients."""

import numpy as np
import pytest
from harness import BALANCE, DRIFT, INPUTS, SINGLE, double_only, error_of, gas_in, rankine, run
from simplex_box import write_simplex_box

LIMITS = {"sod": 0.0051, "sedov": 0.040, "sedov_45": 0.029, "leblanc": 0.006, "sedov_2d": 0.050,
          "noh_2d": 0.046, "noh_3d": 0.066, "saltzman": 0.027}
CYCLES = {"sedov": 180, "sedov_45": 260}


def drift_limit(result):
    """In single precision, a remap and a ring's unequal masses add round-off."""
    return BALANCE if SINGLE and (result["remaps"] or result["name"].endswith("_rz")) else DRIFT


@pytest.mark.parametrize("name", sorted(path.stem for path in INPUTS.glob("*.yaml")))
def test_each_deck_meets_its_limits(name):
    result = run(f"{name}.yaml", {"output.dumps": 0}, threads=2)
    assert result["status"] == "finished"
    assert result["energy_drift"] < drift_limit(result)
    assert result["cycles"] <= CYCLES.get(name, np.inf)
    if name in LIMITS:
        assert result["verified"] and result["errors"]["density_l1"] < LIMITS[name]


def test_a_missed_limit_exits_4():
    result = rankine("run", INPUTS / "sod.yaml", sets={"scheme.linear_viscosity": 2},
                     ranks=2, expect=4)
    assert "density_l1" in error_of(result) and "FAIL" in result.stdout


@pytest.mark.parametrize("cells", [60, 300])
def test_undisturbed_gas_hides_no_error(cells):
    sets = {"mesh.box": {"cells": [cells, cells], "min": [0, 0], "max": [12, 12]}}
    assert run("sedov_2d.yaml", sets)["verified"]
    wrong = run("sedov_2d.yaml", {**sets, "verify.energy": 3 * 0.984074}, expect=4)
    assert wrong["errors"]["density_l1"] < 0.05 and "disturbance_l1" in error_of(wrong.result)


def test_saltzman_outlasts_the_reflected_shock():
    result = run("saltzman.yaml", {"time.end": 0.98, "verify": None})
    assert result["time"] == 0.98 and result["energy_drift"] < drift_limit(result)


@double_only
def test_taylor_green_is_second_order():
    runs = [run("taylor_green.yaml", {"mesh.box.cells": [n, n], "verify.limits": None})
            for n in (16, 32, 64, 128)]
    errors = np.array([result["errors"]["velocity_l1"] for result in runs])
    assert np.log2(errors[:-1] / errors[1:]).min() > 1.9
    assert max(result["energy_drift"] for result in runs) < DRIFT


def wave_volumes(cells):
    """Returns the specific volumes. Cells have equal masses, so a coarse cell's value is the mean
    over the fine cells that it contains."""
    dump = run("standing_wave.yaml", {"mesh.box.cells": [cells, 1],
                                      "mesh.box.max": [1, 1 / cells]}).dump()
    return 1 / dump["CellData/density"][np.argsort(dump["CellData/cell_id"])]


@double_only
def test_the_standing_wave_is_second_order():
    reference = wave_volumes(2048)
    errors = np.array([np.abs(1 - wave_volumes(n) / reference.reshape(n, -1).mean(axis=1)).mean()
                       for n in (16, 32, 64, 128, 256)])
    assert np.log2(errors[:-1] / errors[1:]).min() > 1.8


@pytest.mark.parametrize("cells, limit", [(10, 0.10), (20, 0.07)])
def test_tetrahedra_do_not_lock(cells, limit, tmp_path):
    write_simplex_box("tets.msh", cells, 1.125, 3)
    result = run("sedov.yaml", {
        "mesh": {"file": str(tmp_path / "tets.msh")}, "output.dumps": 0,
        "groups.planes": {"faces": "min(x, y, z) == 0"}, "boundaries.1.group": "planes",
        "verify.energy": 8 * 616.9915625, "verify.limits.density_l1": limit}, threads=2)
    assert f"into {24 * cells**3} hexahedra" in result.result.stdout
    assert result["verified"] and result["energy_drift"] < DRIFT


def test_triangles_converge(tmp_path):
    errors = []
    for cells in (10, 20, 40, 80):
        write_simplex_box("triangles.msh", cells, 1.2, 2)
        errors.append(run("sedov_2d.yaml", {
            "mesh": {"file": str(tmp_path / "triangles.msh")},
            "verify": {"solution": "sedov", "energy": 0.984074}})["errors"]["density_l1"])
    assert errors == sorted(errors, reverse=True) and errors[-1] < errors[0] / 3


@pytest.mark.parametrize("axis", [1, 2])
def test_sod_is_the_same_along_every_axis(axis):
    along_x = run("sod.yaml")["errors"]["density_l1"]
    turned = run("sod.yaml", {"mesh.box.cells": np.roll([200, 2, 2], axis).tolist(),
                              "mesh.box.max": np.roll([1, 0.01, 0.01], axis).tolist(),
                              "groups.left.cells": f"{'xyz'[axis]} < 0.5",
                              "verify.axis": "xyz"[axis]})["errors"]["density_l1"]
    assert turned == pytest.approx(along_x, rel=1e-2 if SINGLE else 1e-9)


@pytest.mark.parametrize("problem", ["sedov", "noh"])
def test_planar_blast_and_implosion(problem):
    deck = gas_in({"box": {"cells": [200, 1], "min": [0, 0], "max": [1, 0.005]}},
                  initial=[{"density": 1, "pressure": 0}], time={"end": 0.5},
                  verify={"solution": problem, "dimension": 1, "limits": {"density_l1": 0.03}})
    if problem == "sedov":
        deck["deposit"] = [{"at": [0, 0], "energy": 0.005 * 0.25}]
        deck["verify"]["energy"] = 0.5
    else:
        deck["initial"][0]["velocity"] = [-1, 0]
        deck["boundaries"].append({"group": "xmax", "type": "free"})
    assert run(deck)["verified"]


@pytest.mark.parametrize("drive", [{"type": "pressure", "value": 1.2},
                                   {"type": "velocity", "value": ["t > 0 ? 1 : 0", 0]}])
def test_a_boundary_drives_a_cold_gas_and_its_work_is_counted(drive):
    # Behind a piston of speed 1 this gas has a pressure of 1.2, so both are one problem.
    result = run(gas_in({"box": {"cells": [200, 1], "min": [0, 0], "max": [1, 0.005]}},
                        initial=[{"density": 1, "pressure": 0}], time={"end": 0.5},
                        boundaries=[{"type": "wall"}, {"group": "xmin", **drive}],
                        verify={"solution": "piston", "speed": 1, "limits": {"density_l1": 0.02},
                                "ahead": {"density": 1, "pressure": 0}}))
    assert result["verified"] and result["energy_drift"] < DRIFT
    assert result.history()["boundary_work"][-1] == pytest.approx(1.2 * 0.5 * 0.005, rel=0.01)
