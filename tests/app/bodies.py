"""Meshes and decks of several bodies."""

from itertools import product
from pathlib import Path

import numpy as np

# With a Poisson's ratio of zero, a bar's waves do not disperse. Their speed is 1.
ELASTIC = {"eos": "mie_gruneisen", "rho0": 1, "c0": 3**-0.5, "s": 1, "gamma0": 1,
           "strength": {"shear_modulus": 0.5}}


def write_blocks(*blocks, name="blocks.msh"):
    """Each block is (low corner, high corner, cells), or has a map of its points too.

    Block n is the group of cells `bN`.
    """
    dimension = len(blocks[0][0])
    order = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]
    nodes, cells = [], []
    for number, (low, high, counts, *maps) in enumerate(blocks, 1):
        ids = np.arange(np.prod(np.add(counts, 1))).reshape(np.add(counts, 1)) + len(nodes) + 1
        for at in product(*map(range, ids.shape)):
            point = np.add(low, np.subtract(high, low) * at / np.array(counts))
            nodes.append([*(maps[0](*point) if maps else point), 0][:3])
        for at in product(*map(range, counts)):
            corners = [ids[tuple(np.add(at, step[:dimension]))] for step in order[:2**dimension]]
            cells.append([2 * dimension - 1, 2, number, number, *corners])

    def section(title, rows):
        return [f"${title}", str(len(rows)), *(" ".join(map(str, row)) for row in rows),
                f"$End{title}"]

    Path(name).write_text("\n".join([
        "$MeshFormat", "2.2 0 8", "$EndMeshFormat",
        *section("PhysicalNames", [[dimension, n + 1, f'"b{n}"'] for n in range(len(blocks))]),
        *section("Nodes", [[n, *point] for n, point in enumerate(nodes, 1)]),
        *section("Elements", [[n, *cell] for n, cell in enumerate(cells, 1)]), ""]))
    return str(Path(name).resolve())


def bodies(mesh, velocities, end, material=None, **changes):
    """Free elastic bodies, each with its velocity."""
    return {"mesh": {"file": mesh}, "materials": {"solid": material or ELASTIC},
            "initial": [{"group": f"b{n}", "density": 1, "specific_energy": 0, "velocity": u}
                        for n, u in enumerate(velocities)],
            "boundaries": [{"type": "free"}], "time": {"end": end},
            "execution": {"patch_cells": 16}} | changes


def cell_nodes(dump):
    return dump["Connectivity"].reshape(len(dump["CellData/density"]), -1)


def mean_velocity(dump, cells):
    """That of the cells for which the mask is true."""
    mass = (dump["CellData/density"] * dump["CellData/volume"])[cells]
    return mass @ dump["PointData/velocity"][cell_nodes(dump)[cells]].mean(axis=1) / mass.sum()


def deepest_node(dump):
    """How deep any node is in a quadrilateral of which it is no corner, in that cell's widths."""
    points, nodes = dump["Points"][:, :2], cell_nodes(dump)
    start, end = points[nodes], points[np.roll(nodes, -1, axis=1)]
    inward = (end - start) @ [[0, 1], [-1, 0]]
    inward /= np.linalg.norm(inward, axis=2, keepdims=True)
    widths = np.einsum("ckd,ckjd->ckj", inward, start[:, None] - start[:, :, None]).max(axis=2)
    depths = np.einsum("ckd,nd->nck", inward, points) - np.einsum("ckd,ckd->ck", inward, start)
    return (depths / widths).min(axis=2).max()
