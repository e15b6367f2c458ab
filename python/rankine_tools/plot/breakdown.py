"""Shows the cell at which a run broke down, on the whole mesh and in a close-up."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable

from rankine_tools.plot.field import EDGES, Plane
from rankine_tools.plot.run_folder import Array, Dump

COLOUR = "red"


def limit_colours(picture: ScalarMappable, values: Array) -> None:
    """Limits the colour range to percentiles 2 to 98. Otherwise a crushed cell's extreme value
    would give all other cells the same colour."""
    finite = values[np.isfinite(values)]
    if len(finite) > 0:
        picture.set_clim(*np.percentile(finite, [2, 98]))


def mark_cell(axes: Axes, dump: Dump, cell: int, plane: Plane) -> None:
    corners = dump.points[dump.corners[cell]][:, plane.across]
    axes.plot(*corners.mean(axis=0), "o", color=COLOUR, fillstyle="none", markersize=16,
              scalex=False, scaley=False, clip_on=False)


def zoom_to_cell(axes: Axes, dump: Dump, cell: int, plane: Plane) -> None:
    """Outlines the cell, and shows it with the cells that touch it."""
    flat = dump.points[:, plane.across]
    for edge in EDGES[:4 if dump.dimension == 2 else 12]:
        axes.plot(*flat[dump.corners[cell, edge]].T, ".-", color=COLOUR, linewidth=1)
    around = flat[dump.corners[np.isin(dump.corners, dump.corners[cell]).any(axis=1)].ravel()]
    low, high = np.nanmin(around, axis=0), np.nanmax(around, axis=0)
    margin = np.maximum(high - low, 1e-12 * np.abs(flat).max())
    axes.set(xlim=(low[0] - margin[0], high[0] + margin[0]), aspect="auto",
             ylim=(low[1] - margin[1], high[1] + margin[1]), title=f"cell {dump.cell_ids[cell]}")
