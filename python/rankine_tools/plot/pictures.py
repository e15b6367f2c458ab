"""The pictures of a run."""

import io
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from rankine_tools.figures import label, literal, new_figure
from rankine_tools.own_files import refuse_to_replace
from rankine_tools.plot.breakdown import limit_colours, mark_cell, zoom_to_cell
from rankine_tools.plot.field import View, draw_field
from rankine_tools.plot.profiles import draw_profile
from rankine_tools.plot.run_folder import Dump, RunFolder, Table, read_dump

# An earlier version kept no record, and put its name in each picture: in a PNG's text or a GIF's
# comment.
EARLIER_MARKS = (b"tEXtSoftware\0rankine-plot", b"\x21\xfe\x0crankine-plot")


def refuse_to_replace_picture(path: Path) -> None:
    start = path.read_bytes()[:4096] if path.exists() else b""
    if not any(mark in start for mark in EARLIER_MARKS):
        refuse_to_replace(path)


def png_of(figure: Figure, dpi: float | None = None) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=dpi)
    return image.getvalue()


def energy_picture(run: RunFolder) -> Figure:
    history = run.table("history.csv")
    figure = new_figure(9, 3.4)
    energies, balance = figure.subplots(1, 2)
    for kind in ("total", "internal", "kinetic"):
        energies.plot(history["time"], history[f"{kind}_energy"], ".-", label=kind)
    energies.legend()
    label(energies, "time", "energy")
    total = history["total_energy"]
    gain = total - total[0] - history["boundary_work"] - history["source_work"]
    balance.plot(history["time"], gain / (np.abs(total).max() or 1), ".-")
    label(balance, "time", "gain beyond the work done,\nover the largest total")
    figure.suptitle(literal(run.name))
    return figure


def profiles_picture(run: RunFolder, dump: Dump) -> Figure:
    figure = new_figure(11, 3.6)
    for axes, field in zip(figure.subplots(1, 3), ("density", "pressure", "velocity")):
        draw_profile(axes, run, dump, field)
    figure.axes[0].legend(markerscale=3)
    figure.suptitle(literal(f"{run.name} at t = {dump.time:.4g}"))
    return figure


def samples_picture(run: RunFolder, dump: Dump, table: Table, field: str) -> Figure:
    """Plots some of the table's columns against its first."""
    along = next(iter(table))
    velocity = "radial_velocity" if "radial_velocity" in table else "velocity"
    names = dict.fromkeys([field, "density", "pressure", velocity])
    figure = new_figure(3.7 * len(names), 3.6)
    for axes, name in zip(figure.subplots(1, len(names)), names):
        axes.plot(table[along], table[name], ".-", markersize=4, linewidth=0.8)
        label(axes, along, literal(name.replace("_", " ")))
    figure.suptitle(literal(f"{run.name} at t = {dump.time:.4g}"))
    return figure


def field_picture(run: RunFolder, dump: Dump, view: View) -> Figure:
    width, height = (np.diff(view.zoom)[::2] if view.zoom
                     else np.ptp(dump.points[:, view.plane.across], axis=0))
    figure = new_figure(7, 1.3 + 4.8 * np.clip(height / width, 0.2, 1.2))
    axes = figure.subplots()
    figure.colorbar(draw_field(axes, dump, view), ax=axes,
                    label=literal(view.field.replace("_", " ")))
    figure.suptitle(literal(run.name))
    return figure


def breakdown_picture(run: RunFolder, dump: Dump, view: View, cell: int) -> Figure:
    """Draws the field with the cell that broke down marked, beside a close-up of that cell."""
    figure = new_figure(11, 4.8)
    whole, close = figure.subplots(1, 2)
    for axes in (whole, close):
        picture = draw_field(axes, dump, view)
        if not view.colours:
            limit_colours(picture, dump.fields[view.field])
    figure.colorbar(picture, ax=close, label=literal(view.field.replace("_", " ")), extend="both")
    mark_cell(whole, dump, cell, view.plane)
    zoom_to_cell(close, dump, cell, view.plane)
    figure.suptitle(literal(f"{run.name} broke down: {run.summary['breakdown']['cause']}"))
    return figure


def animation_of(run: RunFolder, view: View) -> bytes:
    """A GIF with a frame for each dump, all with the same axes and colours."""
    figures = [field_picture(run, read_dump(dump), view) for dump in run.dumps]
    ranges = np.array([(axes.get_xlim(), axes.get_ylim(), axes.collections[0].get_clim())
                       for axes in (figure.axes[0] for figure in figures)])
    x, y, colours = zip(ranges[..., 0].min(axis=0), ranges[..., 1].max(axis=0))
    frames = []
    for figure in figures:
        figure.set_size_inches(figures[-1].get_size_inches())
        figure.axes[0].set(xlim=x, ylim=y)
        figure.axes[0].collections[0].set_clim(colours)
        frames.append(Image.open(io.BytesIO(png_of(figure, dpi=90))).convert("RGB"))
    animation = io.BytesIO()
    frames[0].save(animation, format="gif", save_all=True, append_images=frames[1:], loop=0,
                   duration=max(40, 3000 // len(frames)))
    return animation.getvalue()
