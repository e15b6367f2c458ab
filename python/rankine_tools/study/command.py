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
from rankine_tools.study.merge import merge
from rankine_tools.study.plan import read_plan
from rankine_tools.study.report import write_report
from rankine_tools.study.results import Result, read_results
from rankine_tools.study.sweep import sweep
from rankine_tools.study.table import write_table


def run_study(options: argparse.Namespace, folder: Path) -> list[Result]:
    plan = read_plan(options.study)
    if not options.program.is_file():
        raise BadInput(f"--program: there is no file {options.program}")
    launcher = Launcher(options.program.absolute(),
                        options.launcher or plan.launcher or Launcher.command,
                        plan.timeout_minutes and 60 * plan.timeout_minutes)
    cores = options.cores or (None if launcher.is_srun else len(os.sched_getaffinity(0)))
    return sweep(plan, launcher, options.machine, folder, cores)


def carry_out(options: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = options.output or Path("studies", options.study.stem if options.study else "merged")
    refuse_to_replace(folder / "results.csv")
    refuse_to_replace(folder / "report.html")
    try:
        counted = run_study(options, folder) if options.study else merge(options.merge, folder)
    except KeyboardInterrupt:
        print("\nstopped; the same command goes on from here", file=sys.stderr)
        return 75
    if not counted:
        raise BadInput("no point has been run" + "; raise --cores" * bool(options.study))
    results = read_results(folder)
    write_table(folder / "results.csv", results)
    write_report(folder / "report.html", results)
    print(folder / "results.csv", folder / "report.html", sep="\n")
    return 0 if all(result.correct for result in counted) else 4


def main(arguments: list[str], version: str) -> int:
    parser = argparse.ArgumentParser(
        "rankine-study", description="Runs a sweep, and writes a CSV table and an HTML report.")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("study", metavar="STUDY.yaml", type=Path, nargs="?")
    task.add_argument("--merge", metavar="PATH", type=Path, nargs="+",
                      help="make one table and report of studies' folders and bench.json files")
    parser.add_argument("--output", metavar="DIR", type=Path, help="default: studies/STUDY")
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
