from collections import Counter
from random import Random

import pytest

from gamemanager.app.notebook import links
from gamemanager.app.random_tables import edits, rolling
from gamemanager.core.errors import Problem
from gamemanager.core.random_tables import chances
from gamemanager.core.records.record_types import Page, RandomTable
from gamemanager.core.value import replace


class Faces(Random):
    def __init__(self, *faces):
        super().__init__()
        self.left = list(faces)

    def randint(self, a, b):
        sides, face = self.left.pop(0)
        assert (a, b) == (1, sides)
        return face


def table(text, name="T", **fields):
    return edits.with_pasted(RandomTable(name=name, **fields), text)


def kept(campaign, *records):
    campaign.commit("Add", records)
    return records[0]


def test_chances_follow_the_dice():
    assert chances.chances(table("2d6\tX\n2-6\ta\n7\tb\n8+\tc")) == [15 / 36, 6 / 36, 15 / 36]
    assert chances.chances(table("d66\tX\n11-26\ta\n31-66\tb")) == [12 / 36, 24 / 36]
    assert chances.chances(table("Weight\tResult\n3\ta\n1\tb")) == [0.75, 0.25]


def test_gaps_overlaps_and_idle_rows_are_named():
    assert chances.faults(table("d66\tX\n11-14\ta\n14\tb\n23-66\tc\n70\td")) == [
        "No row covers 15–22. Such a roll is made again.",
        "More than one row covers 14. The first is taken.",
        "d66 never gives rows 2 and 4.",
    ]


def test_rolls_that_are_made_again_keep_the_stated_chances(campaign):
    gappy, chance = table("2d6\tX\n2\ta\n4\tb"), Random(1)
    seen = Counter(rolling.draw(campaign, gappy, chance).text for _ in range(1000))
    assert chances.chances(gappy) == [0.25, 0.75]
    assert abs(seen["a"] - 250) < 55  # four standard deviations


def test_dice_links_and_tables_in_a_row(campaign):
    pier = Page(name="Pier 9")
    outer = table("1. no\n2. 2d4+1 [[Beasts]] at [[Pier 9|the pier]], `d6` [[Nowhere]]", "Night")
    kept(campaign, outer, table("rats\ngulls\neels", "Beasts"), pier)
    result = rolling.roll_table(campaign, outer.id, Faces((2, 2), (4, 3), (4, 1), (3, 2)))
    assert result.line == "Night, 2: 5 gulls at the pier, d6 Nowhere"
    assert result.working == ("2d4+1: 5", "Beasts: 2")
    (evening,) = campaign.readable(campaign.index.of_kinds(["evening"]))
    (entry,) = evening.entries
    assert (entry.text, entry.records, entry.public) == (result.line, (outer.id, pier.id), False)


def test_links_in_rows_follow_a_rename_and_are_backlinks(campaign):
    pier, rumours = Page(name="Pier 9"), table("Fog\nLights at [[Pier 9]]")
    kept(campaign, pier, rumours)
    campaign.commit("Rename", [moved := replace(pier, name="The mole")])
    (backlink,) = links.backlinks(campaign, moved)
    assert (backlink.source.id, backlink.lines) == (rumours.id, ("Lights at [[The mole]]",))
    campaign.undo()
    assert campaign.read(rumours.id) == rumours


def test_drawing_without_repeats_uses_a_table_up(campaign, reopen):
    deck = kept(campaign, table("a\nb\nc\nd", no_repeats=True))
    hand = kept(campaign, table("[[T]][[T]][[T]]", "Hand"))
    drawn = rolling.roll_table(campaign, hand.id, Random(3)).text
    campaign = reopen(campaign)
    assert sorted(drawn + rolling.roll_table(campaign, deck.id, Random(3)).text) == list("abcd")
    with pytest.raises(rolling.UsedUp):
        rolling.roll_table(campaign, hand.id, Random(3))
    campaign.undo()
    assert campaign.read(deck.id).summary_line() == "4 rows · 1 left"
    rolling.put_back(campaign, deck.id)
    assert campaign.read(deck.id) == deck


def test_the_gms_own_die(campaign):
    own = kept(campaign, table("d66\tX\n11-16\ta\n31-66\tb", no_repeats=True))
    assert rolling.roll_table(campaign, own.id, Faces(), 12).text == "a"
    for total, cause in ((13, "drawn already"), (21, "covers 21"), (37, "d66 cannot give 37")):
        with pytest.raises(Problem, match=cause):
            rolling.roll_table(campaign, own.id, Faces(), total)
    assert rolling.named_roll(campaign, "t: 00") == (own.id, 100)
    assert rolling.named_roll(campaign, "T: a note") is None


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["[[T1]]", "[[T0]]"], "“T0” rolls itself"),
        ([f"[[T{n + 1}]]" for n in range(25)], "at most 20 deep"),
        ([f"[[T{n + 1}]]" * 10 for n in range(10)], "at most 200 rolls"),
    ],
)
def test_an_endless_roll_stops_and_writes_nothing(campaign, rows, cause):
    first = kept(campaign, *(table(row, f"T{n}", no_repeats=not n) for n, row in enumerate(rows)))
    with pytest.raises(Problem, match=cause):
        rolling.roll_table(campaign, first.id, Random(1))
    assert campaign.undoable() == "Add"


def test_what_is_the_gms_alone_stays_marked_in_the_journal(campaign):
    outer = kept(campaign, table("A body %%of [[Who]]%% floats by"), table("Reyk", "Who"))
    assert rolling.roll_table(campaign, outer.id, Random(1)).text == "A body of Reyk floats by"
    (evening,) = campaign.readable(campaign.index.of_kinds(["evening"]))
    assert evening.entries[0].text == "T, 1: A body %%of Reyk%% floats by"
