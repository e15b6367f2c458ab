"""Checks the structural rules of the source tree."""

import re

from harness import ROOT

LAYERS = re.findall(r"rankine_layer\((\w+)", (ROOT / "src/CMakeLists.txt").read_text())
SOURCES = {path.relative_to(ROOT / "src"): path.read_text()
           for path in (ROOT / "src").rglob("*.?pp")}


def layers_that_match(pattern):
    return {path.parts[0] for path, text in SOURCES.items() if re.search(pattern, text)}


def test_a_layer_includes_only_those_above_it():
    assert LAYERS == ["accel", "comm", "mesh", "hydro", "verify", "io", "selftest", "app"]
    for path, text in SOURCES.items():
        for layer in re.findall(r'#include "(\w+)/', text):
            assert LAYERS.index(layer) <= LAYERS.index(path.parts[0]), path


# The floors of hydro/, from the ground up, each with the files at the top that belong to it.
FLOORS = [["physics", "eos", "modes", "cell_physics", "flops", "problem", "progress"], ["state"],
          ["setup"], ["models"], ["boundary"], ["lagrange", "plain_cycle", "fused_cycle"],
          ["remap"], ["motion"], ["observe"],
          ["solver", "solver_parts", "solver_setup", "solver_output"]]


def floor_of(name):
    (floor,) = [n for n, names in enumerate(FLOORS) if name.split(".")[0] in names]
    return floor


def test_a_floor_of_hydro_includes_only_those_below_it():
    for path, text in SOURCES.items():
        for name in re.findall(r'#include "hydro/(\w+)', text) if path.parts[0] == "hydro" else []:
            assert floor_of(name) <= floor_of(path.parts[1]), (path, name)


def test_what_only_watches_is_never_given_the_state():
    watchers = {path: text for path, text in SOURCES.items() if "observe" in path.parts}
    assert len(watchers) > 10
    assert [path for path, text in watchers.items() if re.search(r"\b(State|Cycle)&", text)] == []


def test_no_folder_holds_more_than_25_files():
    crowded = {folder for folder in {path.parent for path in SOURCES}
               if sum(path.parent == folder for path in SOURCES) > 25}
    assert crowded == set()


def test_each_library_has_one_layer():
    assert layers_that_match(r"KOKKOS_ENABLE_|KOKKOS_VERSION|__CUDA|__HIP|Kokkos::") == {"accel"}
    assert layers_that_match(r"\bMPI_[A-Z][a-z_]+\(") == {"comm"}
    assert layers_that_match(r"YAML::|\bH5[A-Z]\w+\(|mu::") == {"io"}


def test_one_header_knows_the_kokkos_versions():
    assert [path.name for path, text in SOURCES.items()
            if re.search(r"KOKKOS_VERSION [<>]", text)] == ["kokkos_compat.hpp"]


def test_every_deck_key_is_documented():
    manual = (ROOT / "docs/deck.md").read_text()
    lists = [found for text in SOURCES.values()
             for found in re.findall(r"\.keys\(\s*\{(.*?)\}", text, re.S)]
    keys = {key for found in lists for key in re.findall(r'"(\w+)"', found)}
    assert len(keys) > 50
    assert {key for key in keys if not re.search(rf"`(\w+\.)*{key}[`.]", manual)} == set()
