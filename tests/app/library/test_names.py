"""Names sort by their numbers, and an exact name wins over near ones."""

import pytest

from gamemanager.app.library import roster, search
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character

NAMES = (
    *("Rene", "René", "Guard", "GUARD", "Guard captain", "Guardsman", "Wolf spies", "Spy"),
    *("Jam", "James Cole", "Rat", "Rats", "3 Musketeers", "Musketeers", "2d6 Club", "Club"),
    *("+1 Butler", "Butler", "AK–47 man", "Scene 10", "Scene 2", "scene 1"),
)


@pytest.fixture
def rows(campaign):
    campaign.commit("Add", [Character(name=name, kind="npc") for name in NAMES])
    return [row for row in campaign.index.of_kinds(["npc"]) if row.name in NAMES]


def test_numbers_sort_by_their_value(rows):
    scenes = ["scene 1", "Scene 2", "Scene 10"]
    assert [row.name for row in rows if "cene" in row.name] == scenes
    assert [r.name for r in search.in_order(rows, "Z to A") if "cene" in r.name] == scenes[::-1]


@pytest.mark.parametrize("name", NAMES)
def test_every_name_finds_itself_first_wherever_it_is_typed(campaign, rows, name):
    assert search.by_name(rows, name)[0].name == name
    assert search.one_named(rows, name).name == name
    assert [row.name for row in search.all_named(rows, name)] == [name]
    for line, number in ((name, "1"), (f"2 {name}", "2"), (f"d4 {name}", "d4")):
        if not (name[0] == "+" and number != "1"):  # which reads as a sum
            wanted = roster.read_line(campaign, line)
            assert (wanted.number, wanted.character.name) == (number, name)


@pytest.mark.parametrize(
    ("typed", "number", "name"),
    [
        ("rene", "1", "Rene"),
        ("RENÉ", "1", "René"),
        ("2 spies", "2", "Spy"),
        ("2 clubs", "2", "Club"),
        ("2 rats", "2", "Rats"),
        ("james", "1", "James Cole"),
        ("ak-47 man", "1", "AK–47 man"),
        ("\u200b1d6\u2009–\u20091\xa0Guard\ncap\xadtain", "1d6 - 1", "Guard captain"),
        ("3× spy", "3", "Spy"),
    ],
)
def test_the_closest_name_is_meant(campaign, rows, typed, number, name):
    wanted = roster.read_line(campaign, typed)
    assert (wanted.number, wanted.character.name) == (number, name)


def test_equally_close_names_are_asked_about_and_near_ones_are_still_offered(rows):
    with pytest.raises(Problem, match=r"could be (Guard or GUARD|GUARD or Guard)\."):
        search.one_named(rows, "guards")
    offered = [row.name for row in search.by_name(rows, "Guard")]
    assert offered == ["Guard", "GUARD", "Guard captain", "Guardsman"]
