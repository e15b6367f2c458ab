"""Reads a study file, and lists its points."""

import itertools
import math
import re
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from rankine_tools.errors import BadInput

KEYS = ("deck", "case", "set", "sweep", "points", "warmup", "repeats", "profiles", "launcher",
        "timeout_minutes")
# The settings of a study without a deck that are options of `rankine bench`.
BENCH_OPTIONS = ("case", "cells", "cells_per_rank", "seconds")
MOST_POINTS = 10_000
Settings = dict[str, Any]


class Loader(yaml.SafeLoader):
    """Keeps numbers and words as typed, for the solver to read, and refuses a duplicate key."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        keys = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in keys[:index]:
                raise yaml.MarkedYAMLError(problem=f"duplicate key {key.value}",
                                           problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        as_typed = isinstance(node, yaml.ScalarNode) and not node.tag.endswith(":null")
        return node.value if as_typed else super().construct_object(node, deep)


@dataclass(frozen=True)
class Point:
    ranks: int
    threads: int | None  # None leaves the choice to the solver.
    settings: Settings  # Those that are specific to this point.


@dataclass(frozen=True)
class Plan:
    name: str
    folder: Path  # Paths in the study are relative to it.
    deck: Path | None  # None if the points are cases of the benchmark.
    common: Settings
    points: list[Point]
    warmup: int
    repeats: int
    profiles: int
    launcher: list[str] | None
    timeout_minutes: float | None

    def program_of(self, settings: Settings, default: Path) -> Path:
        given: str | None = (self.common | settings).get("program")
        return (self.folder / given if given else default).absolute()


def expect(value: Any, kind: type, what: str) -> Any:
    if isinstance(value, kind) and value:
        return value
    wanted = {"dict": "a map of keys", "list": "a list", "str": "a single value"}[kind.__name__]
    raise BadInput(f"{what}: expected {wanted}, not {value or 'nothing'}")


def number(value: Any, what: str, least: float, whole: bool = True) -> Any:
    try:
        result = float(value)
    except (TypeError, ValueError):
        result = math.nan
    if not least <= result < math.inf or (whole and not result.is_integer()):
        raise BadInput(f"{what}: expected a {'whole ' * whole}number from {least}, not {value}")
    return int(result) if whole else result


def scaled_box(deck: Path, settings: Settings, cells: int) -> list[int]:
    """Returns a box with the proportions of the deck's, and about this many cells."""
    try:
        given = settings.get("mesh.box.cells") or settings.get("mesh.box", {}).get("cells")
        counts = given or yaml.load(deck.read_bytes(), Loader)["mesh"]["box"]["cells"]
    except (AttributeError, KeyError, TypeError, yaml.YAMLError):
        raise BadInput(f"cells_per_rank: {deck} has no mesh.box.cells to scale") from None
    sides = [number(count, "mesh.box.cells", 1) for count in expect(counts, list, "mesh.box.cells")]
    box = [0] * len(sides)
    # The longer sides make up for the rounding of the shorter ones.
    order = sorted(range(len(sides)), key=sides.__getitem__)
    for done, axis in enumerate(order):
        rest = math.prod(box[a] for a in order[:done]) * math.prod(sides[a] for a in order[done:])
        box[axis] = max(1, round(sides[axis] * (cells / rest) ** (1 / (len(sides) - done))))
    return box


def check_settings(settings: Settings, has_deck: bool) -> None:
    """Checks the settings that this program reads. The solver checks the others."""
    if not has_deck and "case" not in settings:
        raise BadInput("give a deck, or a case of the benchmark for each point")
    if {"cells", "cells_per_rank"} <= settings.keys():
        raise BadInput("give cells or cells_per_rank, not both")
    for key, value in settings.items():
        expect(key, str, "the name of a setting")
        if key.startswith("env."):
            if not re.fullmatch(r"env\.[A-Za-z_]\w*", key, re.ASCII):
                raise BadInput(f"{key}: expected the name of an environment variable after env.")
            if value not in (None, ""):
                expect(value, str, key)
        elif has_deck and key in ("case", "cells", "seconds"):
            raise BadInput(f"{key} is for the benchmark's cases, and this study has a deck")
        elif key in ("program", *BENCH_OPTIONS):
            expect(value, str, key)
        elif not has_deck and key.split(".")[0] != "execution":
            raise BadInput(f"{key}: a case of the benchmark may change only the keys of execution")


def list_points(study: Settings, deck: Path | None, common: Settings) -> list[Point]:
    """Every entry of `points`, with every combination of `sweep`."""
    sweep = expect(study["sweep"], dict, "sweep") if "sweep" in study else {}
    bases = expect(study.get("points", [{}]), list, "points")
    choices = [expect(values, list, f"sweep.{key}") for key, values in sweep.items()]
    if len(bases) * math.prod(map(len, choices)) > MOST_POINTS:
        raise BadInput(f"a study has at most {MOST_POINTS} points")
    points = []
    for base, values in itertools.product(bases, itertools.product(*choices)):
        for key in sweep.keys() & (base and expect(base, dict, "points")):
            raise BadInput(f"{key} is in both sweep and points")
        settings = {**base, **dict(zip(sweep, values))}
        ranks = number(settings.pop("ranks", 1), "ranks", 1)
        threads = number(settings.pop("threads"), "threads", 1) if "threads" in settings else None
        if "case" in study:
            if "case" in settings:
                raise BadInput("case is given for the whole study, and for a point too")
            settings = {"case": study["case"], **settings}
        check_settings(common | settings, deck is not None)
        if deck and "cells_per_rank" in settings:
            cells = ranks * number(settings.pop("cells_per_rank"), "cells_per_rank", 1)
            settings["mesh.box.cells"] = scaled_box(deck, common | settings, cells)
        points.append(Point(ranks, threads, settings))
    return points


def parse_plan(path: Path) -> Plan:
    study = expect(yaml.load(path.read_bytes(), Loader), dict, "the study")
    for key in study:
        if key not in KEYS:
            raise BadInput(f"{key}: unknown key; the keys are {', '.join(KEYS)}")
    deck = path.parent / expect(study["deck"], str, "deck") if "deck" in study else None
    if deck and not deck.is_file():
        raise BadInput(f"deck: there is no file {deck}")
    launcher, timeout = study.get("launcher"), study.get("timeout_minutes")
    common = expect(study["set"], dict, "set") if "set" in study else {}
    warmup = number(study.get("warmup", 1), "warmup", 0)
    repeats = number(study.get("repeats", 3), "repeats", 1)
    profiles = number(study.get("profiles", min(warmup, 1) if deck else repeats), "profiles", 0)
    return Plan(path.stem, path.parent, deck, common, list_points(study, deck, common),
                warmup, repeats, profiles,
                launcher and shlex.split(expect(launcher, str, "launcher")),
                timeout and number(timeout, "timeout_minutes", 0.001, whole=False))


def read_plan(path: Path) -> Plan:
    try:
        return parse_plan(path)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise BadInput(f"{path}:{line}: {error.problem}") from None
    except (BadInput, OSError, ValueError, yaml.YAMLError) as error:
        raise BadInput(f"{path}: {error}") from None
