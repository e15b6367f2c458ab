#!/usr/bin/python3
"""Runs every deck in inputs/, and rewrites the table and the plots of docs/verification.md."""

import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from common import ROOT, parser_of
from rankine_tools.figures import new_figure
from rankine_tools.launch import Launcher
from rankine_tools.plot.field import View, default_plane, draw_field
from rankine_tools.plot.profiles import draw_profile
from rankine_tools.plot.run_folder import RunFolder, read_dump

PAGE = ROOT / "docs" / "verification.md"
COLUMNS = 4


def table_rows(runs: list[RunFolder]) -> Iterator[str]:
    yield "| Deck | Cells | Cycles | Error | Result | Limit | Energy drift |"
    yield "|---|---|---|---|---|---|---|"
    for run in runs:
        summary = run.summary
        limits = [f"`{name}` | {summary['errors'][name]:.3g} | {limit:g}"
                  for name, limit in summary.get("limits", {}).items()
                  if name != "disturbance_l1"]
        for limit in limits or ["no exact solution | | "]:
            yield (f"| `{run.name}` | {summary['cells']:,} | {summary['cycles']} | {limit} | "
                   f"{summary['energy_drift']:.1g} |")


def draw(runs: list[RunFolder], path: Path) -> None:
    rows = int(np.ceil(len(runs) / COLUMNS))
    figure = new_figure(14, 2.7 * rows)
    for index, run in enumerate(runs, 1):
        axes = figure.add_subplot(rows, COLUMNS, index)
        dump = read_dump(run.dumps[-1])
        if "exact_frame" in run.summary:
            draw_profile(axes, run, dump, "density")
        elif run.name == "standing_wave":
            draw_profile(axes, run, dump, "velocity")
        else:
            field = "pressure" if run.name == "taylor_green" else "density"
            view = View(field, default_plane(run, dump), None, None)
            figure.colorbar(draw_field(axes, dump, view), ax=axes, label=field)
        axes.set_title(f"{run.name}, t = {dump.time:g}")
    next(axes for axes in figure.axes if axes.lines).legend()
    figure.savefig(path, dpi=90)


def main() -> int:
    launcher = Launcher(parser_of(__doc__).parse_args().rankine.absolute())
    with tempfile.TemporaryDirectory() as scratch:
        runs = []
        for deck in sorted((ROOT / "inputs").glob("*.yaml")):
            launcher.run(deck, {"output.dumps": 1}, Path(scratch, deck.stem))
            runs.append(RunFolder(Path(scratch, deck.stem)))
        table = "\n".join(table_rows(runs)) + "\n"
        print(table, end="")
        PAGE.write_text(re.sub(r"^\| Deck \|.*\n(\|.*\n)*", table, PAGE.read_text(), flags=re.M))
        draw(runs, ROOT / "docs" / "images" / "verification.png")
    return 4 if any(run.summary.get("verified") is False for run in runs) else 0


sys.exit(main())
