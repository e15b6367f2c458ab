#!/usr/bin/python3
"""Times each feature and each command at one size, on the GPU or on one core."""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from common import parser_of, run_parts, seconds_of
from rankine_tools.launch import Summary
from width_decks import Deck, features, write_mesh


class Width:
    def __init__(self, program: Path, backend: str, scratch: Path, cells: int, cycles: int) -> None:
        self.program, self.backend, self.scratch = program.absolute(), backend, scratch
        self.cells, self.cycles = cells, cycles
        self.decks = features(cells, scratch)

    def seconds(self, *command: object) -> float:
        return seconds_of(list(command), self.scratch, None if self.backend == "device" else 1)

    def run(self, deck: Deck, *options: str) -> Summary:
        if "file" in deck["mesh"]:
            write_mesh(Path(deck["mesh"]["file"]), self.cells)
        shutil.rmtree(self.scratch / "run", ignore_errors=True)
        (self.scratch / "deck.yaml").write_text(json.dumps(
            {"output": {"dumps": 0}, "execution": {"backend": self.backend}} | deck
            | {"time": deck["time"] | {"max_cycles": self.cycles}}))
        whole = self.seconds(self.program, "run", "deck.yaml", "--output=run", *options)
        summary: Summary = json.loads((self.scratch / "run/summary.json").read_bytes())
        if not summary["energy_drift"] < 1e-12:
            sys.exit(f"a wrong result, whose time does not count: {summary}")
        return summary | {"whole": whole}

    def features(self, pattern: str, options: list[str]) -> None:
        print("| Feature | Zone-cycles/s | In plain cycles | Remaps | Loop, s | Outside it, s | "
              "Bytes per cell | State hash |\n" + "|---" * 8 + "|")
        plain: dict[str, float] = {}
        for name, deck in self.decks.items():
            if not re.search(pattern, name) and not name.endswith("plain"):
                continue
            run = self.run(deck, *options)
            speed, loop = run["zone_cycles_per_second"], run["loop_seconds"]
            peak = run["peak_bytes_per_rank"]["device" if self.backend == "device" else "host"]
            print(f"| {name} | {speed:.3g} | {plain.setdefault(name[:2], speed) / speed:.2f} | "
                  f"{run['remaps']} | {loop:.2f} | {run['whole'] - loop:.2f} | "
                  f"{peak / run['cells']:.0f} | {run['state_hash']} |", flush=True)
            stages = [f"{stage['name']} {stage['seconds'] / loop:.0%}"
                      for stage in run.get("kernels") or [] if stage["seconds"] > 0.02 * loop]
            if stages:
                print(f"| | {', '.join(stages)} |")

    def commands(self) -> None:
        deck = self.decks["3D Eulerian, two gases"]
        bare = self.run(deck)
        dumped = self.run(deck | {"output": {"dumps": 1}, "checkpoint": {"every_minutes": 60}})
        seconds = {
            "A run with no dumps, outside its loop": bare["whole"] - bare["loop_seconds"],
            "Each dump": (dumped["phases"]["output::dumps"]
                          / len(list((self.scratch / "run").glob("*.hdf")))),
            "`rankine check`": self.seconds(self.program, "check", "deck.yaml"),
            "`rankine-plot`": self.seconds(self.program.with_name("rankine-plot"), "run"),
            "A restart for one cycle, with its output": self.seconds(
                self.program, "restart", "run", f"--set=time.max_cycles={self.cycles + 1}")}
        print("| Command | Seconds |\n|---|---|")
        for name, taken in seconds.items():
            print(f"| {name} | {taken:.2f} |")


def main() -> None:
    parser = parser_of(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="features, commands")
    parser.add_argument("--backend", choices=("device", "threads"), default="threads")
    parser.add_argument("--cells", type=float, default=2.6e5)
    parser.add_argument("--cycles", type=int, default=200)
    parser.add_argument("--only", default="", metavar="PATTERN",
                        help="the features whose names match, beside the plain ones")
    parser.add_argument("--profile", action="store_true",
                        help="adds each feature's main stages, and slows its loop a little")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        width = Width(options.rankine, options.backend, Path(scratch), int(options.cells),
                      options.cycles)
        run_parts(parser, options.parts, {
            "features": lambda: width.features(options.only, ["--profile"] * options.profile),
            "commands": width.commands})


main()
