"""Each lesson's commands print what its page shows, where * stands for anything."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, ROOT, SINGLE
from lessons import follow_lesson

TUTORIAL = ROOT / "docs/tutorial"
PAGES = sorted(TUTORIAL.glob("[0-9]_*.md"))


@pytest.fixture(scope="module")
def solutions():
    subprocess.run([os.environ.get("CMAKE", "cmake"), "--build", BUILD, "--target", "solutions"],
                   check=True)


@pytest.mark.skipif(SINGLE, reason="the pages show double precision")
@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.stem)
def test_a_lesson_prints_what_its_page_shows(page, solutions):
    shutil.copytree(TUTORIAL, ".", dirs_exist_ok=True)
    follow_lesson(page)


def test_each_lesson_has_its_parts_and_each_solution_is_run():
    text = ""
    for page in set(TUTORIAL.glob("*.md")) - {TUTORIAL / "README.md"}:
        text += (own := page.read_text())
        assert all(part in own for part in ("**Aim:**", "**Time:**", "## Exercise", "## Solution"))
    for patch in TUTORIAL.glob("solutions/*.patch"):
        assert re.search(rf"^\$ .*solution_{patch.stem}\b", text, re.M), patch


def test_the_remap_lesson_quotes_the_code():
    (quoted,) = re.findall(r"```cpp\n(.*?)```", (TUTORIAL / "9_remap.md").read_text(), re.S)
    code = (ROOT / "src/hydro/remap/plain_stages.hpp").read_text()
    assert " ".join(quoted.split()) in " ".join(code.split())


def test_the_small_hydro_code_is_small():
    assert len((TUTORIAL / "6_hydro.cpp").read_text().splitlines()) < 200


def test_the_new_equation_of_state_compiles_and_reaches_the_deck():
    shutil.copytree(ROOT / "src", "src")
    subprocess.run(["patch", "--fuzz=0", "-p1", "-i", TUTORIAL / "7_noble_abel.patch"], check=True)
    entry = next(entry for entry in json.loads((BUILD / "compile_commands.json").read_text())
                 if "rankine_io.dir" in entry["command"])
    compiler, *options = shlex.split(entry["command"].split(" -o ")[0])
    options = [compiler, "-Isrc", *options, "-O0"]
    subprocess.run([*options, "-fsyntax-only", "src/io/deck/materials_section.cpp"], check=True)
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
