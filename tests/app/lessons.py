"""Runs the commands that a page of the course shows."""

import fnmatch
import os
import re
import subprocess
from pathlib import Path

from harness import MPIEXEC, RANKINE


def follow_lesson(page, replacements=()):
    environment = {**os.environ, "PATH": f"{Path(RANKINE).parent}:{os.environ['PATH']}"}
    blocks = "".join(re.findall(r"```console\n(.*?)```", page.read_text(), re.S))
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", blocks, re.M)
    assert steps
    for command, expected in steps:
        for old, new in [("mpirun", MPIEXEC), *replacements]:
            command = command.replace(old, new)
        result = subprocess.run(command, shell=True, text=True, env=environment,
                                stdin=subprocess.DEVNULL, capture_output=True, timeout=300)
        output = result.stdout if result.returncode == 0 else result.stderr
        assert (result.returncode != 0) == ("out of bounds" in expected), output
        assert fnmatch.fnmatchcase(" ".join(output.split()), " ".join(expected.split())), output
