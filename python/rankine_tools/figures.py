"""The look that all figures share."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), dpi=120, layout="constrained")


def label(axes: Axes, x: str, y: str) -> None:
    axes.set(xlabel=x, ylabel=y)
    axes.grid(alpha=0.25)


def literal(text: str) -> str:
    """Matplotlib would typeset what is between dollars, and hide a label that starts with _."""
    text = text.encode(errors="replace").decode()
    return " " * text.startswith("_") + text.replace("$", r"\$")
