#!/usr/bin/python3
"""Measures the remap, solids and gauges for docs/performance.md, on the GPU or on one core."""

import json
import re
import statistics
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from common import ROOT, LimitTable, cube, parser_of, run_parts, seconds_of
from rankine_tools.launch import Summary

COPPER = {"eos": "mie_gruneisen", "rho0": 8.93, "c0": 0.394, "s": 1.49, "gamma0": 2}
VORTICES: dict[str, object] = {
    "deposit": None, "boundaries": [{"type": "wall"}], "time.end": 100, "initial.0.pressure": 1,
    "initial.0.velocity": ["sin(pi*x/1.125) * cos(pi*y/1.125)",
                           "-cos(pi*x/1.125) * sin(pi*y/1.125)", 0]}


class Bench:
    def __init__(self, program: Path, backend: str, scratch: Path, repeats: int) -> None:
        self.program, self.backend, self.scratch = program.absolute(), backend, scratch
        self.repeats = repeats
        self.on_gpu = backend == "device"
        self.threads = None if self.on_gpu else 1
        self.table = LimitTable()

    def run(self, deck: str, settings: Mapping[str, object]) -> Summary:
        sets = {**settings, "execution.backend": self.backend, "output.dumps": 0}
        seconds = seconds_of(
            [self.program, "run", ROOT / "inputs" / deck, "--output=run", "--overwrite",
             *(f"--set={key}={json.dumps(value)}" for key, value in sets.items())],
            self.scratch, self.threads)
        summary: Summary = json.loads((self.scratch / "run/summary.json").read_bytes())
        if not summary["energy_drift"] < 1e-12:
            sys.exit(f"a wrong result, whose time does not count: {summary}")
        return summary | {"whole": seconds}

    def speeds(self, *cases: Mapping[str, object]) -> list[float]:
        rounds = [[self.run("sedov.yaml", case)["zone_cycles_per_second"] for case in cases]
                  for _ in range(self.repeats)]
        return [statistics.median(speeds) for speeds in zip(*rounds)]

    def solid(self) -> None:
        box = (cube(192, 100) if self.on_gpu else cube(96, 20)) | VORTICES
        solid, fluid = self.speeds(box | {
            "materials": {"copper": COPPER | {"strength": {"shear_modulus": 0.45,
                                                           "yield_stress": 0.004}}},
            "initial": [{"density": 8.93, "specific_energy": 0,
                         "velocity": ["0.02 * sin(pi*x/1.125) * cos(y + z)", 0, 0]}]}, box)
        self.table.ratio("A solid's zone-cycles/s, over a fluid's", solid, fluid, least=0.5)

    def gauges(self) -> None:
        box = cube(96, 600 if self.on_gpu else 40)
        gauges = {f"g{n}": {"at" if n % 2 else "follow": [0.0101 * n, 0.0053 * n, 0.0029 * n]}
                  for n in range(1, 101)}
        without, measured = self.speeds(box, box | {"gauges": gauges})
        self.table.ratio("The loop at 96³ with 100 gauges, over that without", without, measured,
                         most=1.05)

    def remap(self) -> None:
        side = 192 if self.on_gpu else 96
        box = cube(side, 80 if self.on_gpu else 50) | VORTICES
        (speed,) = self.speeds(box)
        eulerian = self.run("sedov.yaml", box | {"mesh.motion": "eulerian"})
        cycle = side**3 / speed
        beyond = eulerian["loop_seconds"] - eulerian["cycles"] * cycle
        self.table.ratio(f"An Eulerian remap at {side}³ with its measurements, in fused cycles",
                         beyond / eulerian["remaps"], cycle, most=6)
        if not self.on_gpu:
            return
        three = {"mesh.box.cells": [336, 144, 144], "time.max_cycles": 100}
        for name, summary in (
                ("Eulerian", eulerian),
                ("ALE", self.run("sedov.yaml", cube(side, 70) | {"mesh.motion": "ale"})),
                ("Eulerian with three materials", self.run("triple_point_3d.yaml", three))):
            self.table.ratio(f"GPU bytes per cell: {name}",
                             summary["peak_bytes_per_rank"]["device"], summary["cells"], most=900)

    def cloverleaf(self, peer: Path, deck: Path) -> None:
        """Runs to the time at which CloverLeaf's deck ends."""
        theirs = seconds_of([peer.absolute(), "--file", deck.absolute()], self.scratch,
                            self.threads)
        log = (self.scratch / "clover.out").read_text()
        time = float(re.findall(r"Time +(\S+)", log)[-1])
        kinetic = float(re.findall(r"step: .*", log)[-1].split()[-2])
        side = int(re.findall(r"x_cells *= *(\d+)", deck.read_text())[0])
        ours = self.run("cloverleaf.yaml", {"mesh.box.cells": [side, side], "time.end": time})
        self.table.ratio(f"CloverLeaf's whole run at {side}², over ours", theirs, ours["whole"],
                         least=1.25 if self.on_gpu else 2)
        self.table.ratio("Our kinetic energy, over CloverLeaf's", self.last_kinetic_energy(),
                         kinetic, least=0.99, most=1.01)

    def athenak(self, peer: Path, deck: Path) -> None:
        """Its input must be the problem of inputs/periodic_blast.yaml, with a history file."""
        theirs = seconds_of([peer.absolute(), "-i", deck.absolute()], self.scratch, self.threads)
        last = next(self.scratch.glob("*.hst")).read_text().splitlines()[-1]
        kinetic = sum(map(float, last.split()[-3:]))
        side = int(re.findall(r"nx1 *= *(\d+)", deck.read_text())[0])
        for motion in ("eulerian", "auto"):
            ours = self.run("periodic_blast.yaml",
                            {"mesh.box.cells": [side] * 3, "mesh.motion": motion})
            self.table.ratio(f"AthenaK's whole run at {side}³, over ours under `{motion}`", theirs,
                             ours["whole"], least=3)
            self.table.ratio("The same, over our set-up", theirs, ours["setup_seconds"], least=8.7)
            self.table.ratio("Our kinetic energy, over AthenaK's", self.last_kinetic_energy(),
                             kinetic, least=0.97, most=1.03)

    def last_kinetic_energy(self) -> float:
        names, *_, last = (self.scratch / "run/history.csv").read_text().split()
        return float(last.split(",")[names.split(",").index("kinetic_energy")])


def main() -> int:
    parser = parser_of(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART",
                        help="solid, gauges, remap, cloverleaf, athenak")
    parser.add_argument("--backend", choices=("device", "threads"), default="threads")
    parser.add_argument("--cloverleaf", type=Path, nargs=2, metavar=("PROGRAM", "DECK"),
                        help="CloverLeaf for the same hardware, and one of its clover_bm decks")
    parser.add_argument("--athenak", type=Path, nargs=2, metavar=("PROGRAM", "INPUT"),
                        help="AthenaK for the same hardware, and its input for the periodic blast")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.rankine, options.backend, Path(scratch), options.repeats)
        parts = {"solid": bench.solid, "gauges": bench.gauges, "remap": bench.remap}
        if options.cloverleaf:
            parts["cloverleaf"] = lambda: bench.cloverleaf(*options.cloverleaf)
        if options.athenak:
            parts["athenak"] = lambda: bench.athenak(*options.athenak)
        run_parts(parser, options.parts, parts)
    return bench.table.exit_code


sys.exit(main())
