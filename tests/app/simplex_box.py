"""Writes a box of triangles or tetrahedra as MSH 2.2, with the walls of an octant as a group."""

import itertools

import numpy as np


def write_simplex_box(path, cells, size, dimension):
    shape = (cells + 1,) * dimension

    def tag(point):
        return 1 + int(np.ravel_multi_index(point, shape))

    elements = []
    for corner in itertools.product(range(cells), repeat=dimension):
        # One simplex for each way to walk from a cube's low corner to its high one.
        for order in itertools.permutations(range(dimension)):
            point = list(corner)
            vertices = [tag(point)]
            for axis in order:
                point[axis] += 1
                vertices.append(tag(point))
            elements.append(f"{len(elements) + 1} {2 * dimension - 2} 0 "
                            + " ".join(map(str, vertices)))
    nodes = [f"{tag(point)} " + " ".join(str(size * i / cells) for i in (*point, 0)[:3])
             for point in np.ndindex(shape)]
    with open(path, "w") as file:
        file.write("\n".join(["$MeshFormat", "2.2 0 8", "$EndMeshFormat",
                              "$Nodes", str(len(nodes)), *nodes, "$EndNodes",
                              "$Elements", str(len(elements)), *elements, "$EndElements\n"]))
