"""Plots what the gauges recorded against time."""

from matplotlib.figure import Figure

from rankine_tools.figures import label, literal, new_figure
from rankine_tools.plot.run_folder import RunFolder

QUANTITIES = ("pressure", "density", "velocity", "force", "impulse")
MOST_IN_LEGEND = 12


def gauges_picture(run: RunFolder) -> Figure:
    table = run.table("gauges.csv")
    panels = {quantity: [name for name in table if name.rpartition(".")[2].startswith(quantity)]
              for quantity in QUANTITIES}
    panels = {quantity: names for quantity, names in panels.items() if names}
    figure = new_figure(8, 0.8 + 2.2 * len(panels))
    column = figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0]
    for axes, (quantity, names) in zip(column, panels.items()):
        # A component that is always zero would only fill the legend.
        for name in [name for name in names if table[name].any()] or names[:1]:
            axes.plot(table["time"], table[name], linewidth=1, label=literal(name))
        if len(axes.lines) <= MOST_IN_LEGEND:
            axes.legend(fontsize=8)
        label(axes, "time" if axes is column[-1] else "", quantity)
    figure.suptitle(literal(run.name))
    return figure
