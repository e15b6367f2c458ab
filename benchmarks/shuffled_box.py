"""A cube of hexahedra as binary MSH 2.2, with its nodes and its cells in random order."""

from pathlib import Path

import numpy as np

CORNERS = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]


def write_shuffled_box(path: Path, side: int, length: float) -> None:
    random = np.random.default_rng(1)
    tags = 1 + random.permutation((side + 1) ** 3).reshape((side + 1,) * 3)
    nodes = np.zeros(tags.size, [("tag", "i4"), ("position", "f8", 3)])
    nodes["tag"] = 1 + np.arange(tags.size)
    nodes["position"][tags.ravel() - 1] = np.argwhere(tags) * length / side
    corners = np.stack([tags[i:side + i, j:side + j, k:side + k].ravel() for i, j, k in CORNERS], 1)
    cells = np.column_stack([1 + np.arange(side**3), random.permutation(corners)]).astype("i4")
    path.write_bytes(b"\n".join([
        b"$MeshFormat\n2.2 1 8", np.int32(1).tobytes(), b"$EndMeshFormat",
        b"$Nodes\n%d" % len(nodes), nodes.tobytes(), b"$EndNodes",
        b"$Elements\n%d" % len(cells),
        np.array([5, len(cells), 0], "i4").tobytes() + cells.tobytes(),
        b"$EndElements\n"]))
