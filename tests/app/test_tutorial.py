"""Each lesson's commands print what its page shows, where * stands for anything."""

import fnmatch
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, MPIEXEC, RANKINE, ROOT, SINGLE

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


def test_the_new_equation_of_state_compiles_and_reaches_the_deck():
    shutil.copytree(ROOT / "src", "src")
    subprocess.run(["patch", "--fuzz=0", "-p1", "-i", TUTORIAL / "7_noble_abel.patch"], check=True)
    entry = next(entry for entry in json.loads((BUILD / "compile_commands.json").read_text())
                 if "rankine_io.dir" in entry["command"])
    compiler, *options = shlex.split(entry["command"].split(" -o ")[0])
    options = [compiler, "-Isrc", *options, "-O0"]
    subprocess.run([*options, "-fsyntax-only", "src/io/deck/problem_sections.cpp"], check=True)
    Path("main.cpp").write_text("""#include <cstdio>
#include "accel/lanes.hpp"
#include "hydro/eos.hpp"
int main() {
  using Vector = rankine::Lanes<double>;
  const rankine::Eos gas{.kind = rankine::Eos::Kind::noble_abel, .gamma = 1.5, .covolume = 0.25};
  const auto state = gas.at(Vector(2), Vector(0.5), Vector(gas.energy_at(2, 3)));
  std::printf("%g %g", state.pressure.values[0], state.sound_speed_squared.values[0]);
}""")
    subprocess.run([*options, "main.cpp", "-o", "gas"], check=True)
    assert subprocess.check_output("./gas", text=True) == "3 4.5"
