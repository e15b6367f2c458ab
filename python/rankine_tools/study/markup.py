"""Pieces of HTML."""

from collections.abc import Iterable
from html import escape
from typing import Any


def table(heading: Iterable[str], rows: Iterable[Iterable[Any]]) -> str:
    def line(tag: str, values: Iterable[Any]) -> str:
        texts = ("" if v is None else f"{v:.3g}" if isinstance(v, float) else str(v)
                 for v in values)
        return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts) + "</tr>\n"

    return f"<table>{line('th', heading)}{''.join(line('td', row) for row in rows)}</table>"


def folded(title: str, content: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{content}</details>"


def verbatim(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"
