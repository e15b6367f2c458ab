"""Each lesson's commands print what its page shows, where * stands for anything."""

import fnmatch
import os
import re
import subprocess
from pathlib import Path

import pytest
from harness import MPIEXEC, RANKINE, ROOT, SINGLE

TUTORIAL = ROOT / "docs/tutorial"


@pytest.mark.skipif(SINGLE, reason="the pages show double precision")
@pytest.mark.parametrize("page", sorted(TUTORIAL.glob("[0-9]*.md")), ids=lambda path: path.stem)
def test_a_lesson_prints_what_its_page_shows(page):
    os.symlink(ROOT / "docs", "docs")
    environment = {**os.environ, "PATH": f"{Path(RANKINE).parent}:{os.environ['PATH']}"}
    blocks = "".join(re.findall(r"```console\n(.*?)```", page.read_text(), re.S))
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", blocks, re.M)
    assert steps and "## Exercise" in page.read_text()
    for command, expected in steps:
        output = subprocess.check_output(command.replace("mpirun", MPIEXEC), shell=True, text=True,
                                         env=environment, stdin=subprocess.DEVNULL)
        assert fnmatch.fnmatchcase(" ".join(output.split()), " ".join(expected.split())), output


def test_the_small_hydro_code_is_small():
    assert len((TUTORIAL / "6_hydro.cpp").read_text().splitlines()) < 200


def test_the_new_equation_of_state_still_fits_the_source():
    assert subprocess.call(["patch", "--dry-run", "--fuzz=0", "-p1", "-d", ROOT, "-i",
                            TUTORIAL / "7_noble_abel.patch"]) == 0
