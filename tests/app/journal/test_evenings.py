from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.app.campaign import campaign_time
from gamemanager.app.journal import evenings
from gamemanager.app.journal.free_rolls import roll_or_note
from gamemanager.app.library import record_edits
from gamemanager.core.errors import Problem

HOUR = 3600


def write(campaign, text, later=0):
    entry = evenings.entry(campaign, "note", text)
    evening = evenings.with_entries(campaign, replace(entry, at=entry.at + later))
    campaign.commit("Note", [evening])
    return evening


def journal(campaign):
    found = campaign.readable(campaign.index.of_kinds(["evening"]))
    return {each.name: [entry.text for entry in each.entries] for each in found}


def test_an_evening_lasts_until_six_idle_hours_have_passed(campaign, reopen):
    write(campaign, "a")
    write(campaign, "b", 6 * HOUR - 60)
    write(campaign, "c", 12 * HOUR)
    assert journal(reopen(campaign)) == {"Evening 1": ["a", "b"], "Evening 2": ["c"]}


def test_a_new_evening_takes_the_entries_even_if_an_old_one_is_edited(campaign):
    first = write(campaign, "a")
    record_edits.create(campaign, "evening")
    campaign.commit("Recap", [replace(first, notes="It rained.")])
    write(campaign, "b")
    assert journal(campaign) == {"Evening 1": ["a"], "Evening 2": ["b"]}


def test_nothing_is_added_to_an_evening_in_the_trash(campaign):
    record_edits.trash(campaign, [write(campaign, "a").id])
    assert [entry.text for entry in write(campaign, "b").entries] == ["b"]


def test_a_long_evening_goes_on_in_parts(campaign, monkeypatch):
    monkeypatch.setattr(evenings, "MOST_ENTRIES", 2)
    for text in "abcde":
        write(campaign, text)
    assert journal(campaign) == {
        "Evening 1": ["a", "b"],
        "Evening 1, part 2": ["c", "d"],
        "Evening 1, part 3": ["e"],
    }
    assert evenings.new_evening(campaign).name == "Evening 2"


class Fours(Random):
    def randint(self, a, b):
        return 4


@pytest.mark.parametrize(
    ("typed", "category", "text"),
    [
        ("2d6+1", "roll", "2d6+1: [4][4] + 1 = 9"),
        ("d20: {the} guard", "roll", "{the} guard, d20: [4]"),
        ("2d6 hounds got away", "note", "2d6 hounds got away"),
        ("21:00 at the pier", "note", "21:00 at the pier"),
    ],
)
def test_free_dice_and_notes_are_dated_and_kept_from_players(campaign, typed, category, text):
    campaign.commit("Clock", settings={campaign_time.CLOCK: 4321})
    entry = roll_or_note(campaign, typed, Fours())
    assert (entry.category, entry.when, entry.public) == (category, 4321, False)
    assert journal(campaign) == {"Evening 1": [text]}
    campaign.undo()
    assert journal(campaign) == {}


def test_bad_dice_are_refused_and_not_taken_for_a_note(campaign):
    with pytest.raises(Problem, match="a die has from 1"):
        roll_or_note(campaign, "2d0", Fours())
    assert journal(campaign) == {}
