"""Tables of a dump's values along a line, and against the distance from a point."""

import csv
import io
from collections.abc import Sequence

import numpy as np

from rankine_tools.errors import BadInput
from rankine_tools.plot.run_folder import Array, Dump, Table

FACES = np.array([(0, 3, 2, 1), (4, 5, 6, 7), (0, 1, 5, 4),
                  (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7)])


def in_space(point: Sequence[float]) -> Array:
    return np.pad(np.array(point, float), (0, 3 - len(point)))


def face_planes(corners: Array) -> tuple[Array, Array]:
    """Returns the centre and the outward normal of each face of each cell."""
    if corners.shape[1] == 4:
        following = np.roll(corners, -1, axis=1)
        return (corners + following) / 2, np.cross(following - corners, [0, 0, 1])
    a, b, c, d = np.moveaxis(corners[:, FACES], 2, 0)
    return (a + b + c + d) / 4, np.cross(c - a, d - b)


def cells_near(dump: Dump, start: Array, direction: Array) -> Array:
    """Leaves out the cells whose corners all lie to one side of the line."""
    near = np.ones(len(dump.corners), bool)
    slack = 1e-9 * np.abs(dump.points).max()
    for across in np.linalg.svd(direction[None])[2][1:]:
        heights = (dump.points - start) @ across
        for side in (heights > slack, heights < -slack):
            near &= ~side[dump.corners].all(axis=1)
    return np.flatnonzero(near)


def line_out(dump: Dump, first: Sequence[float], last: Sequence[float]) -> Table:
    """A row for each cell that the line crosses, at the middle of its part of the line."""
    start, step = in_space(first), in_space(last) - in_space(first)
    if not 0 < np.linalg.norm(step) < np.inf:
        raise BadInput("--line: the two points must differ, and be finite")
    cells = cells_near(dump, start, step)
    centres, normals = face_planes(dump.points[dump.corners[cells]].astype(float))
    slack = 1e-9 * np.linalg.norm(step) * np.linalg.norm(normals, axis=-1)
    depths, rates = ((centres - start) * normals).sum(axis=-1), normals @ step
    parallel = np.abs(rates) <= slack
    crossings = depths / np.where(parallel, 1, rates)
    enters = np.where(~parallel & (rates < 0), crossings, 0).max(axis=1, initial=0)
    leaves = np.where(~parallel & (rates > 0), crossings, 1).min(axis=1, initial=1)
    crossed = (leaves - enters > 1e-8) & ~(parallel & (depths < -slack)).any(axis=1)
    if not crossed.any():
        raise BadInput(f"--line: the line misses the mesh at t = {dump.time:.4g}")
    # Where the line runs along a face, one of the cells beside it is enough.
    shares = ((enters + leaves) / 2)[crossed]
    rows = np.unique(shares.round(8), return_index=True)[1]
    points = start + np.outer(shares[rows], step)
    return {"distance": shares[rows] * np.linalg.norm(step), **dict(zip("xyz", points.T)),
            **{name: values[cells[crossed][rows]] for name, values in dump.fields.items()}}


def radial_profile(dump: Dump, centre: Sequence[float]) -> Table:
    """Means by volume over shells that are about a cell thick."""
    offsets = dump.centres(np.arange(len(dump.corners))) - in_space(centre)
    radii = np.linalg.norm(offsets, axis=1)
    outward = sum(dump.fields[f"velocity_{axis}"] * offsets[:, i] for i, axis in enumerate("xyz"))
    diagonals = np.linalg.norm(dump.points[dump.corners[:, 0]] - dump.points[
        dump.corners[:, 2 if dump.dimension == 2 else 6]], axis=1)
    thickness = np.median(diagonals) / np.sqrt(dump.dimension)
    shells = np.unique(radii // thickness, return_inverse=True)[1]
    volumes = dump.fields["volume"]

    def mean(values: Array) -> Array:
        return np.asarray(np.bincount(shells, values * volumes) / np.bincount(shells, volumes))

    return {"radius": mean(radii), "cells": np.bincount(shells),
            "radial_velocity": mean(outward / np.where(radii > 0, radii, 1)),
            **{name: mean(values) for name, values in dump.fields.items()}}


def csv_of(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([table, *zip(*(column.tolist() for column in table.values()))])
    return text.getvalue().encode()
