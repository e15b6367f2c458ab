"""The deck's JSON Schema agrees with the parser."""

import json
import re

import pytest
import yaml
from harness import INPUTS, ROOT, error_of, rankine
from jsonschema import Draft7Validator

SCHEMA = json.loads((ROOT / "docs/deck.schema.json").read_bytes())
PARSER = "".join(path.read_text() for path in (ROOT / "src/io/deck").glob("*.cpp"))


def values_of(key, node=SCHEMA):
    if isinstance(node, dict) and key in node:
        yield node[key]
    for child in node.values() if isinstance(node, dict) else node if isinstance(node,
                                                                                 list) else ():
        yield from values_of(key, child)


def lists_given_to(function):
    return {frozenset(re.findall(r'"(\w+)"', found))
            for found in re.findall(rf"\b{function}\(\s*\{{(.*?)\}}", PARSER, re.S)}


def test_each_section_has_the_parsers_keys():
    sections, parsed = set(map(frozenset, values_of("properties"))), lists_given_to("keys")
    assert all(any(keys <= section for section in sections) for keys in parsed)
    for section in sections:
        assert section == set().union(*(keys for keys in parsed if keys <= section))


def test_each_choice_has_the_parsers_values():
    choices = {frozenset(value for value in values if isinstance(value, str))
               for values in values_of("enum")}
    assert choices == lists_given_to("choice")


@pytest.mark.parametrize("deck", [*sorted(INPUTS.glob("*.yaml")),
                                  *sorted(ROOT.glob("docs/tutorial/*.yaml"))], ids=lambda p: p.stem)
def test_a_shipped_deck_is_valid(deck):
    Draft7Validator(SCHEMA).validate(yaml.safe_load(deck.read_bytes()))


@pytest.mark.parametrize("section, change", [
    ("time", {"ends": 1}), ("time", {"end": [1]}), ("mesh", {"file": "a.msh"}),
    ("mesh", {"motion": "fixed"}), ("materials", {"air": {"gamma": 1.4}}),
    ("groups", {"left": {"cells": 1, "nodes": 1}}), ("verify", {"left": {"density": 1}})])
def test_both_refuse_a_faulty_deck(section, change, tmp_path):
    deck = yaml.safe_load((INPUTS / "sod.yaml").read_bytes())
    deck[section] |= change
    (tmp_path / "deck.yaml").write_text(yaml.safe_dump(deck))
    assert not Draft7Validator(SCHEMA).is_valid(deck)
    assert section in error_of(rankine("check", tmp_path / "deck.yaml", expect=2))
