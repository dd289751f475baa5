"""Names on the command line."""

import json

from gamemanager.core.records.record_types import Character


def test_the_exact_name_is_listed_and_fights_even_with_a_comma_in_it(run, example):
    names = ("Rene", "René", "Voll, the elder", "Scene 10", "Scene 2")
    example.commit("Add", [Character(name=name, kind="npc") for name in names])
    db = example.file.path
    listed = [each["name"] for each in json.loads(run("list", "--json", db=db)[1])]
    assert [name for name in listed if "Scene" in name] == ["Scene 2", "Scene 10"]
    sides = ("--side", "René, 2 Voll, the elder", "--side", "rene")
    assert run("rehearse", "--rules", "violence", "--fights", 2, *sides, db=db)[::2] == (0, "")
