#!/usr/bin/python3
"""Makes the speed table of docs/performance.md, or the parts of it that are named."""

import ctypes
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from common import SEDOV, LimitTable, cube, parser_of, run_parts, seconds_of
from rankine_tools.launch import Launcher, Summary
from shuffled_box import write_shuffled_box

SPEED = "zone_cycles_per_second"
Case = Callable[[], Summary]
FASTEST_LULESH = ["-r", "1", "-c", "0", "-b", "0"]
ALL_MOVING: dict[str, object] = {
    "deposit": None, "boundaries": [{"type": "wall"}], "time.end": 100, "time.cfl": 0.3,
    "initial.0.pressure": 1,
    "initial.0.velocity": [f"0.1 * sin(2*pi*{a}/1.125) * (2 + cos(9*{b}))"
                           for a, b in zip("xyz", "yzx")]}


def gpu_joules() -> float:
    """All that the first NVIDIA GPU has used so far."""
    nvml = ctypes.CDLL("libnvidia-ml.so.1")
    gpu, millijoules = ctypes.c_void_p(), ctypes.c_ulonglong()
    if (nvml.nvmlInit_v2() or nvml.nvmlDeviceGetHandleByIndex_v2(0, ctypes.byref(gpu))
            or nvml.nvmlDeviceGetTotalEnergyConsumption(gpu, ctypes.byref(millijoules))):
        sys.exit("NVML cannot read the GPU's energy")
    return millijoules.value / 1000


class Bench:
    def __init__(self, program: Path, scratch: Path, cycles: int, repeats: int) -> None:
        self.launcher = Launcher(program.absolute())
        self.scratch, self.cycles, self.repeats = scratch, cycles, repeats
        self.table = LimitTable()

    def rankine(self, backend: str, settings: Mapping[str, object], ranks: int = 1,
                threads: int = 1) -> Case:
        def run() -> Summary:
            summary = self.launcher.run(SEDOV, {**settings, "execution.backend": backend},
                                        self.scratch / "run", ranks, threads)
            if summary.get("verified") is False or not summary["energy_drift"] < 1e-13:
                sys.exit(f"a wrong result, whose time does not count: {summary}")
            return {**summary, **summary["peak_bytes_per_rank"]}
        return run

    def whole(self, settings: Mapping[str, object], threads: int | None = None) -> Case:
        """One process without mpirun, as LULESH's CUDA version is run."""
        def run() -> Summary:
            folder = self.scratch / "run"
            sets = [f"--set={key}={json.dumps(value)}" for key, value in settings.items()]
            seconds = seconds_of([self.launcher.program, "run", SEDOV, "--output", folder, *sets],
                                 self.scratch, threads)
            summary = json.loads((folder / "summary.json").read_bytes())
            dumps = [dump.stat().st_size for dump in folder.glob("*.hdf")]
            shutil.rmtree(folder)
            return {**summary, **summary["peak_bytes_per_rank"], "whole": seconds,
                    "outside": seconds - summary["loop_seconds"],
                    "dump_bytes": max(dumps, default=0),
                    "dump_seconds": summary["phases"].get("output::dumps", 0) / max(len(dumps), 1)}
        shutil.rmtree(self.scratch / "run", ignore_errors=True)
        return run

    def lulesh(self, command: list[object], cells: int, threads: int = 1) -> Case:
        def run() -> Summary:
            text = subprocess.check_output(list(map(str, command)), cwd=self.scratch, text=True,
                                           env={**os.environ, "OMP_NUM_THREADS": str(threads)})
            speed = 1000 * float(re.findall(r"FOM += *(\S+)", text)[0])
            cycles = int(re.findall(r"Iteration count += *(\d+)", text)[0])
            return {SPEED: speed, "loop_seconds": cells * cycles / speed}
        return run

    def medians(self, *cases: Case) -> list[dict[str, float]]:
        """Interleaves the cases, so that a temporary slowdown of the machine affects all alike."""
        rounds = []
        for _ in range(self.repeats):
            rounds.append([case() for case in cases])
            print(*(f"{run['whole']:.3g} s" if "whole" in run else f"{run[SPEED]:.3g} zone-cycles/s"
                    for run in rounds[-1]), sep=", ", file=sys.stderr)
        return [{key: statistics.median(run[key] for run in runs)
                 for key, value in runs[0].items() if isinstance(value, (int, float))}
                for runs in zip(*rounds)]

    def other_problems(self, backend: str) -> None:
        box = cube(96, self.cycles)
        write_shuffled_box(self.scratch / "shuffled.msh", 96, 1.125)
        gmsh = box | {"mesh": {"file": str(self.scratch / "shuffled.msh")},
                      "groups.planes": {"faces": "min(x, y, z) == 0"},
                      "boundaries.1.group": "planes"}
        sedov, shuffled, moving = self.medians(
            *(self.rankine(backend, settings) for settings in (box, gmsh, box | ALL_MOVING)))
        hardware = "GPU" if backend == "device" else "One core"
        self.table.ratio(f"{hardware}: a shuffled Gmsh mesh, over the same box of 96³",
                         shuffled[SPEED], sedov[SPEED], least=0.85)
        self.table.ratio(f"{hardware}: a flow in which every cell moves, over Sedov",
                         moving[SPEED], sedov[SPEED], least=0.9)

    def gpu(self, peer: str) -> None:
        ours, theirs = self.medians(self.rankine("device", cube(192, self.cycles)),
                                    self.lulesh([peer, "-s", 192, "-i", self.cycles], 192**3))
        self.table.ratio("GPU zone-cycles/s at 192³, over LULESH CUDA", ours[SPEED], theirs[SPEED],
                         least=2.2)
        self.table.ratio("GPU bytes per cell at 192³", ours["device"], 192**3, most=500)
        for side in (45, 96):
            ours, theirs = self.medians(self.rankine("device", cube(side, None)),
                                        self.lulesh([peer, "-s", side], side**3))
            self.table.ratio(f"GPU seconds to t = 0.01 at {side}³, LULESH CUDA's over ours",
                             theirs["loop_seconds"], ours["loop_seconds"], least=10)
        self.other_problems("device")

    def whole_runs(self, peer: str) -> None:
        def theirs_on(side: int) -> Case:
            return lambda: {"whole": seconds_of([peer, "-s", side], self.scratch)}

        for side, limit in ((96, 2.2), (192, 6)):
            ours, theirs = self.medians(self.whole(cube(side, None)), theirs_on(side))
            self.table.ratio(f"Whole GPU run to t = 0.01 at {side}³, LULESH CUDA's over ours",
                             theirs["whole"], ours["whole"], least=limit)

    def energy(self, peer: str) -> None:
        """LULESH has no meter, so its loop's energy is that of a long run less that of a short."""
        side, few, many = 192, 10, 1010

        def theirs_in(cycles: int) -> float:
            before = gpu_joules()
            seconds_of([peer, "-s", side, "-i", cycles], self.scratch)
            return gpu_joules() - before

        # Short steps make our loop last the two seconds that its meter needs.
        long_run = self.rankine("device", cube(side, 2500) | {"time.cfl": 0.1})
        ours = long_run()["energy_used"]["zone_cycles_per_joule"]
        self.table.ratio(f"Zone-cycles for each joule of the GPU at {side}³, over LULESH CUDA",
                         ours, side**3 * (many - few) / (theirs_in(many) - theirs_in(few)), least=2)

    def outside_loop(self) -> None:
        box = cube(160, None) | {"time.max_cycles": 20, "execution.backend": "threads"}
        limits = {threads: limit for threads, limit in ((2, 1.6), (16, 6))
                  if threads <= len(os.sched_getaffinity(0))}
        one, *others = self.medians(*(self.whole(box, threads) for threads in (1, *limits)))
        self.table.ratio("All outside the loop at 160³ on one core, in cycles of that core",
                         one["outside"], one["loop_seconds"] / one["cycles"], most=15)
        for (threads, limit), other in zip(limits.items(), others):
            self.table.ratio(f"Its gain from {threads} threads", one["outside"], other["outside"],
                             least=limit)

    def core(self, peer: str) -> None:
        ours, theirs = self.medians(
            self.rankine("threads", cube(96, self.cycles)),
            self.lulesh([peer, "-s", 96, "-i", self.cycles, *FASTEST_LULESH], 96**3))
        self.table.ratio("One core's zone-cycles/s at 96³, over serial LULESH", ours[SPEED],
                         theirs[SPEED], least=8.5)

    def pair(self) -> None:
        box = cube(96, self.cycles)
        one, threads, ranks = self.medians(self.rankine("threads", box),
                                           self.rankine("threads", box, threads=2),
                                           self.rankine("threads", box, ranks=2))
        self.table.ratio("Two threads at 96³, over one core", threads[SPEED], one[SPEED], least=1.7)
        self.table.ratio("Two ranks at 96³, over one core", ranks[SPEED], one[SPEED], least=1.7)

    def large(self) -> None:
        ours = self.whole(cube(192, 2) | {"output.dumps": 1, "execution.backend": "threads"})

        def with_plain_write() -> Summary:
            summary = ours()
            command = ["dd", "if=/dev/zero", "of=zeros", "bs=4M", "iflag=count_bytes", "conv=fsync",
                       "status=none", f"count={summary['dump_bytes']}"]
            summary["dd_seconds"] = seconds_of(list(command), self.scratch)
            (self.scratch / "zeros").unlink()
            return summary

        (large,) = self.medians(with_plain_write)
        self.table.ratio("Host peak bytes per cell at 192³, with dumps", large["host"], 192**3,
                         most=550)
        self.table.ratio("A dump at 192³, over dd writing and syncing as many bytes",
                         large["dump_seconds"], large["dd_seconds"], most=1.5)

    def node(self, peer: str) -> None:
        """LULESH needs a rank count that is a cube. A short trial picks its fastest mix of ranks
        and threads on 16 cores."""
        def theirs_on(across: int, cycles: int) -> Case:
            return self.lulesh([*Launcher.command, "-n", across**3, peer, "-s", 192 // across,
                                "-i", cycles, *FASTEST_LULESH], 192**3, 16 // across**3)

        best = max((1, 2), key=lambda across: float(theirs_on(across, 3)()[SPEED]))
        ours, theirs = self.medians(self.rankine("threads", cube(192, self.cycles), ranks=16),
                                    theirs_on(best, self.cycles))
        self.table.ratio(f"16 ranks at 192³, over LULESH on {best**3} × {16 // best**3} threads",
                         ours[SPEED], theirs[SPEED], least=6)


def main() -> int:
    parser = parser_of(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART",
                        help="gpu, whole, energy, core, pair, problems, outside, large, node; by "
                             "default, each one that has the LULESH that it needs")
    peers = {"gpu": "cuda", "whole": "cuda", "energy": "cuda", "core": "serial", "node": "hybrid"}
    for name, kind in zip(("cuda", "serial", "hybrid"),
                          ("CUDA", "neither MPI nor OpenMP", "MPI and OpenMP")):
        parser.add_argument(f"--{name}", type=lambda path: os.path.abspath(path), metavar="PATH",
                            help=f"LULESH with {kind}")
    parser.add_argument("--cycles", type=int, default=100)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.rankine, Path(scratch), options.cycles, options.repeats)
        parts: dict[str, Callable[[], None]] = {
            "gpu": lambda: bench.gpu(options.cuda), "core": lambda: bench.core(options.serial),
            "pair": bench.pair, "problems": lambda: bench.other_problems("threads"),
            "whole": lambda: bench.whole_runs(options.cuda), "outside": bench.outside_loop,
            "energy": lambda: bench.energy(options.cuda), "large": bench.large,
            "node": lambda: bench.node(options.hybrid)}
        run_parts(parser, options.parts, {name: part for name, part in parts.items()
                                          if name not in peers or getattr(options, peers[name])})
    return bench.table.exit_code


sys.exit(main())
