"""Runs the solver once, and returns its summary."""

import json
import os
import subprocess
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Summary = dict[str, Any]
EMULATED = "the device is emulated, so its times are no result"


class RunFailed(Exception):
    """The run produced no usable timing."""


def set_options(settings: Mapping[str, Any]) -> list[str]:
    return [f"--set={key}={json.dumps(value, ensure_ascii=False)}"
            for key, value in settings.items()]


def with_variables(variables: Mapping[str, str | None]) -> list[str]:
    """Returns the words that start a rank with these variables, or without those that are None.
    Launchers differ in what they pass to other nodes, so each rank sets its own."""
    words = [f"-u{name}" for name, value in variables.items() if value is None]
    words += [f"{name}={value}" for name, value in variables.items() if value is not None]
    # Without the shell, env would take a program whose path has an equals sign for a variable.
    return ["env", *words, "sh", "-c", 'exec "$@"', "sh"] if words else []


@dataclass(frozen=True)
class Launcher:
    program: Path
    command: Sequence[str] = ("mpirun", "--bind-to", "none")
    timeout_seconds: float | None = None
    variables: Mapping[str, str | None] = field(default_factory=dict)

    @property
    def is_srun(self) -> bool:
        return Path(self.command[0]).name == "srun"

    def start(self, arguments: Sequence[str], ranks: int = 1,
              threads: int | None = None) -> subprocess.CompletedProcess[str]:
        """Runs the solver and waits for it. If `threads` is None, the solver picks the number."""
        line = [*self.command, "-n", str(ranks)]
        environment = dict(os.environ)
        if threads is not None:
            environment["OMP_NUM_THREADS"] = str(threads)
            line += [f"--cpus-per-task={threads}"] if self.is_srun else []
        line += [*with_variables(self.variables), str(self.program), *arguments]
        with subprocess.Popen(line, env=environment, stdin=subprocess.DEVNULL, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              errors="replace") as process:
            try:
                output, messages = process.communicate(timeout=self.timeout_seconds)
            except subprocess.TimeoutExpired:
                raise RunFailed(f"no result after {self.timeout_seconds:g} s") from None
            finally:
                # Use SIGTERM: after SIGKILL, the launcher would leave its ranks running.
                process.terminate()
        return subprocess.CompletedProcess(line, process.returncode, output, messages)

    def summary_of(self, arguments: Sequence[str], folder: Path, ranks: int = 1,
                   threads: int | None = None, name: str = "summary.json") -> Summary:
        """Returns the summary of a run, even of one that exceeded a `verify` limit (exit code
        4)."""
        result = self.start(arguments, ranks, threads)
        if result.returncode in (0, 4):
            if not (folder / name).exists():
                raise RunFailed(f"{self.program} wrote no {name}")
            summary: Summary = json.loads((folder / name).read_bytes())
            if summary.get("emulated") or summary["platform"].get("emulated"):
                raise RunFailed(EMULATED)
            return summary
        own = [line for line in result.stderr.splitlines() if line.startswith("rankine: ")]
        cause = " ".join(own or result.stderr.replace("--", "").split())
        raise RunFailed(f"exit code {result.returncode}: {textwrap.shorten(cause, 400)}")

    def run(self, deck: Path, settings: Mapping[str, Any], folder: Path, ranks: int = 1,
            threads: int | None = None, profile: bool = False) -> Summary:
        arguments = ["run", str(deck.absolute()), f"--output={folder}", "--overwrite"]
        arguments += set_options(settings) + ["--profile"] * profile
        return self.summary_of(arguments, folder, ranks, threads)
