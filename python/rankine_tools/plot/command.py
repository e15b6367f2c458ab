"""The command line."""

import argparse
from pathlib import Path

from matplotlib.figure import Figure

from rankine_tools.errors import BadInput, exit_code_of
from rankine_tools.own_files import refuse_to_replace, write_own
from rankine_tools.plot import pictures, samples
from rankine_tools.plot.field import Plane, View, default_plane
from rankine_tools.plot.gauges import gauges_picture
from rankine_tools.plot.run_folder import Dump, RunFolder, Table, read_dump


def plane(text: str) -> Plane:
    axis, position = text.split("=")
    return Plane(["x", "y", "z"].index(axis.strip()), float(position))


def choose_dump(run: RunFolder, options: argparse.Namespace) -> Path | None:
    """Returns the dump that the user chose, if any."""
    if options.path.is_file():
        return Path(options.path)
    if options.dump is None:
        return None
    if not -len(run.dumps) <= options.dump < len(run.dumps):
        raise BadInput(f"--dump: {run.path} has {len(run.dumps)} dumps, which count from 0")
    return Path(run.dumps[options.dump])


def choose_view(run: RunFolder, dump: Dump, options: argparse.Namespace) -> View:
    if options.field not in dump.fields:
        raise BadInput(f"--field: the dumps have no field '{options.field}'; "
                       f"the choices are: {', '.join(dump.fields)}")
    for name, bounds in (("zoom", options.zoom), ("range", options.range)):
        if bounds and not all(low < high for low, high in zip(bounds[::2], bounds[1::2])):
            raise BadInput(f"--{name}: each lower bound must be less than its upper bound")
    cut = options.slice if options.slice and dump.dimension == 3 else default_plane(run, dump)
    return View(options.field, cut, options.zoom, options.range)


def take_samples(run: RunFolder, dump: Dump, options: argparse.Namespace) -> dict[str, Table]:
    tables = {}
    if options.line:
        if len(options.line) != 2 * dump.dimension:
            raise BadInput(f"--line: two points in {dump.dimension}D are {2 * dump.dimension} "
                           f"numbers, not {len(options.line)}")
        tables["line"] = samples.line_out(dump, options.line[:dump.dimension],
                                          options.line[dump.dimension:])
    if options.radial is not None:
        if len(options.radial) not in (0, dump.dimension):
            raise BadInput(f"--radial: a point in {dump.dimension}D is {dump.dimension} numbers")
        usual = run.summary.get("exact_frame", {}).get("centre", [0, 0, 0])
        tables["radial"] = samples.radial_profile(dump, options.radial or usual)
    return tables


def save(stem: str, figures: dict[str, Figure], tables: dict[str, Table]) -> None:
    for name in figures:
        pictures.refuse_to_replace_picture(Path(f"{stem}{name}.png"))
    for name in tables:
        refuse_to_replace(Path(f"{stem}{name}.csv"))
    for name, figure in figures.items():
        write_own(Path(f"{stem}{name}.png"), pictures.png_of(figure))
        print(f"{stem}{name}.png")
    for name, table in tables.items():
        write_own(Path(f"{stem}{name}.csv"), samples.csv_of(table))
        print(f"{stem}{name}.csv")


def draw(options: argparse.Namespace) -> int:
    one_file = options.path.is_file()
    if not one_file and not (options.path / "history.csv").is_file():
        raise BadInput(f"{options.path} holds no run: it has no history.csv, and is no dump")
    run = RunFolder(options.path.parent if one_file else options.path)
    chosen = choose_dump(run, options)
    stem = f"{run.path}/{chosen.stem}_" if chosen else f"{run.path}/"
    animation = run.path / f"{options.field}.gif"
    if not run.dumps and (options.animate or
                          (not chosen and (options.line or options.radial is not None))):
        raise BadInput(f"{run.path} has no dumps to draw; run it with output.dumps above 0")
    if options.animate:
        pictures.refuse_to_replace_picture(animation)

    figures = {} if chosen else {"energy": pictures.energy_picture(run)}
    if not chosen and run.has_gauges():
        figures["gauges"] = gauges_picture(run)
    if not chosen and not run.dumps:
        print(f"{run.path} has no dumps, so only its energy and any gauges are drawn")
        save(stem, figures, {})
        return 0

    dump = read_dump(chosen or run.dumps[-1])
    view = choose_view(run, dump, options)
    tables = take_samples(run, dump, options)
    figures["profiles"] = pictures.profiles_picture(run, dump)
    broken = run.broken_cell(dump)
    figures[view.field] = (pictures.field_picture(run, dump, view) if broken is None or chosen
                           else pictures.breakdown_picture(run, dump, view, broken))
    for name, table in tables.items():
        figures[name] = pictures.samples_picture(run, dump, table, view.field)
    save(stem, figures, tables)
    if options.animate:
        write_own(animation, pictures.animation_of(run, view))
        print(animation)
    return 0


def main(arguments: list[str], version: str) -> int:
    parser = argparse.ArgumentParser("rankine-plot", description="Draws a run, into its folder.")
    parser.add_argument("path", metavar="PATH", type=Path, help="a run's folder, or one dump")
    parser.add_argument("--dump", type=int, metavar="N",
                        help="which of the folder's dumps to draw, from 0 (default: the last)")
    parser.add_argument("--field", default="density",
                        help="the field to draw, such as pressure, velocity, velocity_x, "
                             "specific_energy or material (default: density)")
    parser.add_argument("--slice", type=plane, metavar="AXIS=POSITION",
                        help="where to cut a 3D mesh, such as z=0.5")
    parser.add_argument("--zoom", type=float, nargs=4, metavar=("LEFT", "RIGHT", "BOTTOM", "TOP"),
                        help="the part of the picture to show")
    parser.add_argument("--range", type=float, nargs=2, metavar=("LOW", "HIGH"),
                        help="the values at the ends of the colour scale")
    parser.add_argument("--line", type=float, nargs="+", metavar="X",
                        help="write the values between two points, given by their coordinates")
    parser.add_argument("--radial", type=float, nargs="*", metavar="X",
                        help="write mean values against the distance from a point "
                             "(default: the exact solution's centre, or the origin)")
    parser.add_argument("--animate", action="store_true", help="also write a GIF of every dump")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version}")
    options = parser.parse_args(arguments)
    return exit_code_of(parser.prog, lambda: draw(options))
