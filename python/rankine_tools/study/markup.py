"""Pieces of HTML, and the self-contained page that holds them."""

import base64
import io
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation

from rankine_tools.figures import new_figure
from rankine_tools.own_files import write_own

STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72em; margin: 2em auto; padding: 0 1em }
pre { font-size: 12px }
pre, div { overflow-x: auto }
img { display: block; max-width: 100% }
details { margin: .5em 0 }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: .25em .6em; border-bottom: 1px solid #ddd; text-align: left; vertical-align: top }
td { white-space: pre-line; overflow-wrap: break-word; max-width: 48em }
"""


def table(heading: Iterable[str], rows: Iterable[Iterable[Any]]) -> str:
    """Leaves out the columns that are empty in every row."""
    def line(tag: str, texts: Iterable[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>"
                                for text, kept in zip(texts, filled) if kept) + "</tr>\n"

    body = [["" if v is None else f"{v:.3g}" if isinstance(v, float) else str(v) for v in row]
            for row in rows]
    filled = [any(column) for column in zip(*body)]
    lines = "".join(line("td", row) for row in body)
    return f"<div><table>{line('th', heading)}{lines}</table></div>"


def bullets(lines: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(line)}</li>" for line in lines) + "</ul>"


def percent(fraction: float | None) -> str:
    return "" if fraction is None else f"{fraction:.1%}"


def folded(title: str, content: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{content}</details>"


def verbatim(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"


def chart_section(title: str, caption: str, draw: Callable[[Axes], None]) -> str:
    """Returns nothing if nothing is drawn."""
    figure = new_figure(9, 4.5)
    axes = figure.subplots()
    draw(axes)
    if not axes.has_data():
        return ""
    if names := axes.get_legend_handles_labels()[1]:
        # The legend is half an inch below the axes, and the figure grows to hold its lines.
        below = axes.transAxes + ScaledTranslation(0, -0.5, figure.dpi_scale_trans)
        axes.legend(loc="upper left", bbox_to_anchor=(0, 0), bbox_transform=below, frameon=False)
        figure.set_figheight(figure.get_figheight() + 0.22 * len(names))
    image = io.BytesIO()
    figure.savefig(image, format="svg")
    return (f'<h3>{escape(title)}</h3><p>{escape(caption)}</p><img alt="{escape(title)}" '
            f'src="data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}">')


def write_page(path: Path, subject: str, parts: Iterable[str]) -> None:
    title = escape(f"rankine: {subject}")
    write_own(path, "\n".join([
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8">',
        f"<title>{title}</title><style>{STYLE}</style><h1>{title}</h1>", *parts,
        "</html>\n"]).encode(errors="replace"))
