"""The command line."""

import argparse
import os
import shlex
import signal
import socket
import sys
from pathlib import Path

from rankine_tools.errors import BadInput, exit_code_of
from rankine_tools.launch import Launcher
from rankine_tools.own_files import refuse_to_replace
from rankine_tools.study import comparison_report
from rankine_tools.study.compare import compare
from rankine_tools.study.merge import merge, read_source
from rankine_tools.study.noise import LEAST_RUNS, TOO_FEW
from rankine_tools.study.plan import number, read_plan
from rankine_tools.study.report import write_report
from rankine_tools.study.results import Result, read_results
from rankine_tools.study.sweep import sweep
from rankine_tools.study.table import write_kernel_table, write_table

WRITERS = {"results.csv": write_table, "kernels.csv": write_kernel_table,
           "report.html": write_report}
DEFAULT_THRESHOLD = "5"  # Per cent: half of the 10% that a comparison is meant to catch.


def run_study(options: argparse.Namespace, folder: Path) -> list[Result]:
    plan = read_plan(options.study)
    launcher = Launcher(options.program.absolute(),
                        options.launcher or plan.launcher or Launcher.command,
                        plan.timeout_minutes and 60 * plan.timeout_minutes)
    cores = options.cores or (None if launcher.is_srun else len(os.sched_getaffinity(0)))
    return sweep(plan, launcher, options.machine, folder, cores)


def run_comparison(options: argparse.Namespace) -> int:
    threshold = number(options.threshold or DEFAULT_THRESHOLD, "--threshold", 0, whole=False) / 100
    folder = options.output or Path("studies", "comparison")
    paths = [folder / name for name in comparison_report.FILES]
    for path in paths:
        refuse_to_replace(path)
    old, new = map(read_source, options.compare)
    pairs = compare(old, new, threshold)
    folder.mkdir(parents=True, exist_ok=True)
    comparison_report.write_comparison(folder, options.compare, pairs, threshold)
    print(*comparison_report.console_lines(pairs, threshold), *paths, sep="\n")
    if any(pair.faults for pair in pairs):
        return 4
    if all(pair.loop.outcome == TOO_FEW for pair in pairs if pair.loop.change):
        raise BadInput(f"no point has {LEAST_RUNS} runs on each side, so nothing was judged")
    return 0


def carry_out(options: argparse.Namespace) -> int:
    if options.compare:
        return run_comparison(options)
    if options.threshold:
        raise BadInput("--threshold is an option of --compare")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = options.output or Path("studies", options.study.stem if options.study else "merged")
    for name in WRITERS:
        refuse_to_replace(folder / name)
    try:
        counted = run_study(options, folder) if options.study else merge(options.merge, folder)
    except KeyboardInterrupt:
        print("\nstopped; the same command goes on from here", file=sys.stderr)
        return 75
    if not counted:
        raise BadInput("no point has been run" + "; raise --cores" * bool(options.study))
    results = read_results(folder)
    for name, write in WRITERS.items():
        write(folder / name, results)
        print(folder / name)
    return 0 if all(result.correct for result in counted) else 4


def main(arguments: list[str], version: str) -> int:
    parser = argparse.ArgumentParser(
        "rankine-study", description="Runs a sweep, and writes CSV tables and an HTML report.")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("study", metavar="STUDY.yaml", type=Path, nargs="?")
    task.add_argument("--merge", metavar="PATH", type=Path, nargs="+",
                      help="make one table and report of studies' folders and bench.json files")
    task.add_argument("--compare", metavar=("OLD", "NEW"), type=Path, nargs=2,
                      help="compare two studies' folders or two bench.json files, and exit with 4 "
                           "if NEW is slower or wrong")
    parser.add_argument("--threshold", metavar="PERCENT",
                        help=f"the slowdown that --compare allows (default: {DEFAULT_THRESHOLD})")
    parser.add_argument("--output", metavar="DIR", type=Path,
                        help="default: studies/STUDY, studies/merged or studies/comparison")
    parser.add_argument("--machine", metavar="NAME", default=socket.gethostname(),
                        help="this machine's name in the report (default: its host name)")
    parser.add_argument("--launcher", metavar="COMMAND", type=shlex.split,
                        help="mpirun or srun, with its options, in place of the study's")
    parser.add_argument("--cores", metavar="N", type=int,
                        help="leave out points with more ranks times threads "
                             "(default: this machine's cores; no limit under srun)")
    parser.add_argument("--program", metavar="PATH", type=Path,
                        default=Path(sys.argv[0]).resolve().with_name("rankine"),
                        help="the solver (default: the one beside this program)")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version}")
    options = parser.parse_args(arguments)
    return exit_code_of(parser.prog, lambda: carry_out(options))
