"""A cell field on the deformed mesh: all of it in 2D, a slice in 3D."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.tri import Triangulation

from rankine_tools.errors import BadInput
from rankine_tools.plot.run_folder import Array, Dump, RunFolder

MOST_OUTLINES = 15_000
ARROWS_ACROSS = 24
EDGES = np.array([(0, 1), (1, 2), (2, 3), (3, 0), (4, 5), (5, 6), (6, 7), (7, 4),
                  (0, 4), (1, 5), (2, 6), (3, 7)])


@dataclass(frozen=True)
class Plane:
    axis: int
    position: float

    @property
    def across(self) -> list[int]:
        return [axis for axis in range(3) if axis != self.axis]


@dataclass(frozen=True)
class View:
    """What a picture of a field shows."""

    field: str
    plane: Plane
    zoom: list[float] | None  # Left, right, bottom and top.
    colours: list[float] | None  # The values at the ends of the scale.


def default_plane(run: RunFolder, dump: Dump) -> Plane:
    """Returns a slice normal to the mesh's shortest axis. It passes through the cell that broke
    down, or else the centre of a spherical solution, or else the middle of the mesh."""
    if dump.dimension == 2:
        return Plane(2, 0)
    low, high = dump.points.min(axis=0), dump.points.max(axis=0)
    axis = 2 - int(((high - low) * [1, 1, 0.9])[::-1].argmin())
    frame = run.summary.get("exact_frame", {})
    centre = frame["centre"] if frame.get("dimension") == 3 else (low + high) / 2
    if (broken := run.broken_cell(dump)) is not None:
        centre = dump.centres(np.array([broken]))[0]
    margin = 1e-4 * (high[axis] - low[axis])
    return Plane(axis, float(np.clip(centre[axis], low[axis] + margin, high[axis] - margin)))


def cut(dump: Dump, plane: Plane) -> tuple[Array, Array]:
    """The cells that the plane cuts, and a polygon of twelve points, with repeats, for each."""
    heights = dump.points[:, plane.axis] - plane.position
    above = (heights > 0)[dump.corners]
    cells = np.flatnonzero(above.any(axis=1) & ~above.all(axis=1))
    ends = dump.corners[cells][:, EDGES]
    crosses = (heights[ends[..., 0]] > 0) != (heights[ends[..., 1]] > 0)
    first_crossing = ends[np.arange(len(cells)), crosses.argmax(axis=1)]
    a, b = np.moveaxis(np.where(crosses[..., None], ends, first_crossing[:, None]), -1, 0)
    flat = dump.points[:, plane.across]
    points = flat[a] + (heights[a] / (heights[a] - heights[b]))[..., None] * (flat[b] - flat[a])
    offsets = points - points.mean(axis=1, keepdims=True)
    order = np.arctan2(offsets[..., 1], offsets[..., 0]).argsort(axis=1)
    return cells, np.take_along_axis(points, order[..., None], axis=1)


def draw_interfaces(axes: Axes, dump: Dump, cells: Array, centres: Array) -> None:
    """Draws a line where each material fills half of the volume, if the cells can be mixed."""
    fractions = [values[cells] for name, values in dump.fields.items()
                 if name.startswith("fraction_") and 0 < (values[cells] > 0.5).sum() < len(cells)]
    offsets = centres - centres.mean(axis=0)
    if not fractions or np.linalg.matrix_rank(offsets, tol=1e-6 * np.abs(offsets).max()) < 2:
        return  # A single row of cells has no contours.
    # A triangle between the centres of cells that do not touch may lie outside the mesh.
    grid = Triangulation(*centres.T)
    a, b, c = np.moveaxis(dump.corners[cells][grid.triangles], 1, 0)
    touching = sum((one[:, :, None] == other[:, None]).any(axis=(1, 2))
                   for one, other in ((a, b), (b, c), (c, a)))
    grid.set_mask(touching < 2)
    for values in fractions:
        axes.tricontour(grid, values, levels=[0.5], colors="white", linewidths=0.8)


def draw_arrows(axes: Axes, dump: Dump, cells: Array, centres: Array, plane: Plane) -> None:
    """Draws the velocity of one cell in each square of a coarse grid."""
    low, high = np.transpose([axes.get_xlim(), axes.get_ylim()])
    seen = np.flatnonzero(((centres >= low) & (centres <= high)).all(axis=1))
    squares = (centres[seen] - low) // ((high - low).max() / ARROWS_ACROSS)
    chosen = seen[np.unique(squares, axis=0, return_index=True)[1]]
    u, v = (dump.fields[f"velocity_{'xyz'[axis]}"][cells[chosen]] for axis in plane.across)
    if (fastest := np.hypot(u, v).max(initial=0)) > 0:
        axes.quiver(*centres[chosen].T, u, v, color="white", angles="xy", scale_units="xy",
                    scale=fastest * ARROWS_ACROSS / (high - low).max())


def draw_field(axes: Axes, dump: Dump, view: View) -> PolyCollection:
    title = f"t = {dump.time:.4g}"
    plane = view.plane
    if dump.dimension == 2:
        cells, polygons = np.arange(len(dump.corners)), dump.points[dump.corners][..., :2]
    else:
        cells, polygons = cut(dump, plane)
        title += f", {'xyz'[plane.axis]} = {plane.position:.3g}"
        if len(cells) == 0:
            raise BadInput(f"--slice: the plane misses the mesh at {title}")
    picture = PolyCollection(polygons, array=dump.fields[view.field][cells], antialiased=False,
                             linewidths=0, clim=view.colours)
    axes.add_collection(picture)
    if len(cells) < MOST_OUTLINES:
        axes.add_collection(PolyCollection(polygons, facecolors="none", linewidths=0.15,
                                           edgecolors=(0, 0, 0, 0.5)))
    draw_interfaces(axes, dump, cells, polygons.mean(axis=1))
    axes.margins(0)
    axes.autoscale_view()
    if view.zoom:
        axes.set(xlim=view.zoom[:2], ylim=view.zoom[2:])
    if view.field == "velocity":
        draw_arrows(axes, dump, cells, polygons.mean(axis=1), plane)
    # A long tube drawn to scale would be a sliver.
    to_scale = 1 / 12 < np.ptp(axes.get_xlim()) / np.ptp(axes.get_ylim()) < 12
    axes.set(aspect="equal" if to_scale else "auto", title=title,
             xlabel="xyz"[plane.across[0]], ylabel="xyz"[plane.across[1]])
    return picture
