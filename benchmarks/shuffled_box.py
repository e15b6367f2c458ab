"""Boxes of hexahedra as binary MSH 2.2, with their nodes and their cells in random order."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

CORNERS = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]


def write_shuffled_box(path: Path, side: int, length: float) -> None:
    write_shuffled_layers(path, length, [(0, length, (side,) * 3)])


def write_shuffled_layers(path: Path, width: float,
                          layers: Sequence[tuple[float, float, tuple[int, ...]]]) -> None:
    """Each layer is a separate body, with its least and greatest z, and its cells on each axis."""
    random = np.random.default_rng(1)
    points: list[NDArray[np.float64]] = []
    hexahedra = []
    for low, high, (nx, ny, nz) in layers:
        grid = np.arange((nx + 1) * (ny + 1) * (nz + 1)).reshape(nx + 1, ny + 1, nz + 1)
        grid += sum(map(len, points))
        points.append(np.argwhere(grid >= 0) * [width, width, high - low] / [nx, ny, nz]
                      + [0, 0, low])
        hexahedra.append(np.stack([grid[i:nx + i, j:ny + j, k:nz + k].ravel()
                                   for i, j, k in CORNERS], 1))
    tags = 1 + random.permutation(sum(map(len, points)))
    nodes = np.zeros(tags.size, [("tag", "i4"), ("position", "f8", 3)])
    nodes["tag"] = 1 + np.arange(tags.size)
    nodes["position"][tags - 1] = np.concatenate(points)
    corners = tags[random.permutation(np.concatenate(hexahedra))]
    cells = np.column_stack([1 + np.arange(len(corners)), corners]).astype("i4")
    path.write_bytes(b"\n".join([
        b"$MeshFormat\n2.2 1 8", np.int32(1).tobytes(), b"$EndMeshFormat",
        b"$Nodes\n%d" % len(nodes), nodes.tobytes(), b"$EndNodes",
        b"$Elements\n%d" % len(cells),
        np.array([5, len(cells), 0], "i4").tobytes() + cells.tobytes(),
        b"$EndElements\n"]))
