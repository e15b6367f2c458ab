"""Reads what a run wrote."""

import csv
import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from rankine_tools.errors import reading

Array = NDArray[Any]
Table = dict[str, Array]

VTK_TRIANGLE, VTK_QUAD = 5, 9


@dataclass(frozen=True)
class Dump:
    time: float
    points: Array
    velocity: Array
    corners: Array  # Four or eight for each cell. A triangle or a pyramid repeats its last.
    fields: Table  # A value for each cell. Its velocity is the mean over its corners.
    cell_ids: Array

    @property
    def dimension(self) -> int:
        return 2 if self.corners.shape[1] == 4 else 3

    def centres(self, cells: Array) -> Array:
        centres: Array = self.points[self.corners[cells]].mean(axis=1)
        return centres


def read_dump(path: Path) -> Dump:
    with reading(path), h5py.File(path, locking=False) as file:
        grid = file["VTKHDF"]
        offsets = grid["Offsets"][()]
        steps = np.arange(4 if grid["Types"][0] in (VTK_TRIANGLE, VTK_QUAD) else 8)
        indices = np.minimum(offsets[:-1, None] + steps, offsets[1:, None] - 1)
        corners, velocity = grid["Connectivity"][()][indices], grid["PointData/velocity"][()]
        fields = {name: data[()] for name, data in grid["CellData"].items()
                  if name != "cell_id" and data.ndim == 1}
        mean = sum(velocity[nodes] for nodes in corners.T) / np.float32(corners.shape[1])
        fields["velocity"] = np.linalg.norm(mean, axis=1)
        fields |= {f"velocity_{axis}": values for axis, values in zip("xyz", np.transpose(mean))}
        if "stress" in grid["CellData"]:
            stress = grid["CellData/stress"][()]
            fields |= {f"stress_{'xyz'[i]}{'xyz'[j]}": stress[:, 3 * i + j]
                       for i in range(3) for j in range(i, 3)}
        return Dump(np.ravel(file.attrs["time"])[0], grid["Points"][()], velocity, corners, fields,
                    grid["CellData/cell_id"][()])


class RunFolder:
    """The output of one run. The summary is empty if the run was killed or is still going."""

    def __init__(self, path: Path) -> None:
        self.path = path
        summary = path / "summary.json"
        with reading(summary):
            self.summary: dict[str, Any] = (
                json.loads(summary.read_bytes()) if summary.exists() else {})
        self.dumps: list[Path] = []
        for index in path.glob("*.hdf.series"):
            with reading(index):
                self.dumps += [path / entry["name"]
                               for entry in json.loads(index.read_bytes())["files"]]
        if self.summary.get("status", "breakdown") == "breakdown":
            self.dumps += path.glob("*_breakdown.hdf")
        self.name = self.summary.get("name", path.resolve().name)

    def has_gauges(self) -> bool:
        """A gauges.csv that the run's record of its files does not list is a user's."""
        record = self.path / ".rankine.files"
        is_listed = not record.exists() or b" gauges.csv\n" in record.read_bytes()
        return is_listed and (self.path / "gauges.csv").is_file()

    def broken_cell(self, dump: Dump) -> int | None:
        """The index in the last dump of the cell that a breakdown names."""
        cell_id = self.summary.get("breakdown", {}).get("cell_id", -1)
        found = np.flatnonzero(dump.cell_ids == cell_id)
        return int(found[0]) if len(found) > 0 else None

    def table(self, name: str) -> Table:
        """Reads the complete rows of a CSV file."""
        path = self.path / name
        with reading(path):
            *lines, partial = path.read_text(errors="replace").split("\n")
            if len(lines) < 2:
                raise ValueError("it has no whole row")
            if partial:
                print(f"rankine-plot: warning: {path} is cut off after {len(lines) - 1} rows",
                      file=sys.stderr)
            names, *rows = csv.reader(lines)
            return dict(zip(names, np.array(rows, float).T, strict=True))
