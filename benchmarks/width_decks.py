"""A deck for each feature. All but the blast move everywhere, so that no kernel can skip a cell."""

from pathlib import Path
from typing import Any

from shuffled_box import write_shuffled_layers

Deck = dict[str, Any]

GAS = {"gas": {"eos": "ideal_gas", "gamma": 1.4}}
STEEL = {"steel": {"eos": "mie_gruneisen", "rho0": 7.85, "c0": 0.457, "s": 1.49, "gamma0": 1.9,
                   "strength": {"shear_modulus": 0.8, "yield_stress": 0.01}}}
RIPPLED = "1 + 0.2*sin(7*x + 5*y)"
SHELL = ["(1 + 0.5*x)*cos(4.5*y)", "(1 + 0.5*x)*sin(4.5*y)", "z"]


def side_of(cells: int, dimension: int) -> int:
    return int(round(cells ** (1 / dimension)))


def swirl(cells: int, dimension: int, **mesh: Any) -> Deck:
    """Vortices in a closed unit box. Under the default motion they are too slow to need a remap."""
    speed = {None: 0.02, "eulerian": 0.6, "ale": 3}[mesh.get("motion")]
    velocity = [f"{speed}*sin(3*pi*x)*cos(3*pi*y)", f"-{speed}*cos(3*pi*x)*sin(3*pi*y)",
                f"{speed / 2}*sin(2*pi*z)*cos(pi*x)"]
    box = {"cells": [side_of(cells, dimension)] * dimension, "min": [0] * dimension,
           "max": [1] * dimension}
    return {"mesh": {"box": box, **mesh}, "materials": GAS, "boundaries": [{"type": "wall"}],
            "initial": [{"density": RIPPLED, "pressure": 1, "velocity": velocity[:dimension]}],
            "time": {"end": 100}}


def with_heavy_ball(deck: Deck) -> Deck:
    gas = deck["initial"][0] | {"material": "gas"}
    return deck | {"materials": GAS | {"heavy": {"eos": "ideal_gas", "gamma": 5 / 3}},
                   "groups": {"ball": {"cells": "(x-0.5)^2 + (y-0.4)^2 + (z-0.2)^2 < 0.1"}},
                   "initial": [gas, gas | {"group": "ball", "material": "heavy", "density": 3}]}


def with_sides(deck: Deck, *entries: Deck) -> Deck:
    return deck | {"boundaries": [{"type": "wall"}, *entries]}


def of_steel(deck: Deck, velocity: list[object]) -> Deck:
    return deck | {"materials": STEEL, "boundaries": [{"type": "free"}],
                   "initial": [{"density": 7.85, "specific_energy": 0, "velocity": velocity}]}


def wind_tunnel(cells: int, dimension: int) -> Deck:
    stream = {"density": 1, "pressure": 1, "velocity": [2] + [0] * (dimension - 1)}
    return with_sides(swirl(cells, dimension), {"group": "xmin", "type": "inflow", **stream},
                      {"group": "xmax", "type": "outflow"}) | {
        "initial": [stream | {"density": RIPPLED}]}


def write_mesh(path: Path, cells: int) -> None:
    """The unit cube, whole or as two halves whose meshes do not match."""
    side = side_of(cells, 3)
    halves = [(0, 0.5, (side, side, side // 2)), (0.5001, 1, (side + 3, side - 3, side // 2))]
    write_shuffled_layers(path, 1, halves if path.stem == "halves" else [(0, 1, (side,) * 3)])


def features(cells: int, folder: Path) -> dict[str, Deck]:
    """The first deck of each dimension is the plain one. `write_mesh` makes those in the folder."""
    load = {"group": "zmax", "type": "pressure", "value": "1 + 0.2*exp(-30*((x-t)^2 + (y-0.5)^2))"}
    gauges = {f"g{n}": {"at" if n % 2 else "follow": [0.0091 * n, 0.0053 * n, 0.0029 * n]}
              for n in range(1, 101)}
    return {
        "3D plain": swirl(cells, 3),
        "3D Gmsh mesh": swirl(cells, 3) | {"mesh": {"file": str(folder / "cube.msh")}},
        "3D gauges": swirl(cells, 3) | {"gauges": gauges},
        "3D gravity": swirl(cells, 3) | {"gravity": [0, 0, -1]},
        "3D periodic": swirl(cells, 3, periodic=["z"]),
        "3D curved walls": swirl(cells, 3, map=SHELL) | {
            "initial": [{"density": 1, "pressure": 1, "velocity": ["-0.4*y", "0.4*x", 0]}]},
        "3D moving load": with_sides(swirl(cells, 3), load),
        "3D solid": of_steel(swirl(cells, 3), ["0.02*sin(3*y)", "0.01*x", 0]),
        "3D flying ring": of_steel(swirl(cells, 3, map=SHELL), ["0.05*x", "0.05*y", 0.1]),
        "3D two bodies in contact": of_steel(
            swirl(cells, 3), ["0.02*sin(3*y)", "0.01*x", "z < 0.50005 ? 0.005 : -0.005"]) | {
                "mesh": {"file": str(folder / "halves.msh")}},
        "3D gas on a solid": swirl(cells, 3) | {
            "mesh": {"file": str(folder / "halves.msh")}, "materials": GAS | STEEL,
            "groups": {"lid": {"cells": "z > 0.5"}, "joint": {"faces": "abs(z - 0.5) < 2e-4"}},
            "initial": [{"material": "gas", "density": 1, "pressure": f"0.01*({RIPPLED})"},
                        {"group": "lid", "material": "steel", "density": 7.85, "pressure": 0}],
            "boundaries": [{"type": "wall"}, {"group": "joint", "type": "free"}]},
        "3D Eulerian": swirl(cells, 3, motion="eulerian"),
        "3D Eulerian, two gases": with_heavy_ball(swirl(cells, 3, motion="eulerian")),
        "3D ALE": swirl(cells, 3, motion="ale"),
        "3D ALE, a blast": swirl(cells, 3, motion="ale") | {
            "initial": [{"density": 1, "pressure": 0}],
            "deposit": [{"at": [0, 0, 0], "energy": 1}]},
        "3D wind tunnel": wind_tunnel(cells, 3),
        "2D plain": swirl(cells, 2),
        "2D r-z": swirl(cells, 2, geometry="axisymmetric"),
        "2D Eulerian": swirl(cells, 2, motion="eulerian"),
        "2D Eulerian, two gases": with_heavy_ball(swirl(cells, 2, motion="eulerian")),
        "2D Eulerian r-z, two gases": with_heavy_ball(
            swirl(cells, 2, motion="eulerian", geometry="axisymmetric")),
        "2D wind tunnel": wind_tunnel(cells, 2),
    }
