#!/usr/bin/python3
"""Makes the table of docs/performance.md on how memory and set-up time grow. Needs 8 GB."""

import sys
import tempfile
from pathlib import Path

from common import SEDOV, LimitTable, cube, parser_of
from rankine_tools.launch import Launcher, Summary


def peak(summary: Summary) -> float:
    return float(summary["peak_bytes_per_rank"]["host"])


def measure(launcher: Launcher, folder: Path) -> int:
    def run(settings: dict[str, object], ranks: int = 1) -> Summary:
        return launcher.run(SEDOV, settings | {"execution.backend": "threads"}, folder, ranks, 1)

    def peak_through_restart(ranks: int) -> float:
        first = run(cube(160, 2) | {"output.dumps": 1, "checkpoint.every_cycles": 2}, ranks)
        second = launcher.summary_of(["restart", str(folder), "--set=time.max_cycles=4",
                                      "--set=execution.backend=threads"], folder, ranks, 1)
        return max(peak(first), peak(second))

    table = LimitTable()
    table.ratio("A rank's peak bytes at 160³ through dumps and a restart: 8 ranks over 1",
                peak_through_restart(8), peak_through_restart(1), most=0.25)
    small, large = ([run(cube(side, 1)) for _ in range(3)] for side in (100, 216))
    table.ratio("Set-up seconds per cell, the best of three: 216³ over 100³",
                *(min(r["setup_seconds"] / r["cells"] for r in runs) for runs in (large, small)),
                most=1.3)
    table.ratio("Peak bytes per cell: 216³ over 100³", peak(large[0]) / 216**3,
                peak(small[0]) / 100**3, most=1.3)
    slow = {"time.cfl": 1e-4, "checkpoint.every_cycles": 500}
    table.ratio("Peak bytes on 2 ranks: 100,000 cycles over 1,000",
                peak(run(cube(10, 100_000) | slow, 2)), peak(run(cube(10, 1000) | slow, 2)),
                most=1.02)
    return table.exit_code


options = parser_of(__doc__).parse_args()
with tempfile.TemporaryDirectory() as scratch:
    command = (*Launcher.command, "--oversubscribe")
    sys.exit(measure(Launcher(options.rankine.absolute(), command), Path(scratch)))
