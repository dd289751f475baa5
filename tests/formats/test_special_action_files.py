"""Special actions in exports, imports, merges, searches and cards."""

import json
from random import Random

import pytest

from gamemanager.app.library import search
from gamemanager.app.printouts import character_sheets, record_cards
from gamemanager.core.errors import Problem
from gamemanager.core.records import gm_only_parts, player_visible, special_actions
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.record_types import Character, RandomTable
from gamemanager.core.records.special_actions import ActionResult, RollChange, SpecialAction
from gamemanager.core.value import document, replace
from tests.formats.transfer import bring, remarks, send, statuses
from tests.rulesets.random_specials import with_specials
from tests.support import record

OMENS = RandomTable(name="Omens", rows=(RandomRow(low=1, high=1, text="Rain"),))
WITHER = SpecialAction(
    name="Wither",
    targets="foes",
    uses=2,
    results=(
        ActionResult(kind="condition", name="Parched", own=RollChange(-1)),
        ActionResult(kind="table", table=OMENS.id, name="Omens"),
    ),
)
HAG = Character(name="Hag", kind="npc", special_actions=(WITHER,))


@pytest.fixture
def stocked(campaign):
    campaign.commit("Add", [HAG, OMENS])
    return campaign


def test_they_travel_with_their_table(stocked, example, tmp_path):
    path = send(stocked, tmp_path / "hag.json", "Hag")
    bring(example, path)
    assert (record(example, "Hag"), record(example, "Omens")) == (HAG, OMENS)
    assert set(statuses(bring(example, path)).values()) == {"same"}


def test_random_ones_come_back_whole(campaign, example, tmp_path):
    cast = [with_specials(Character(name=f"M{n}", kind="monster"), Random(n)) for n in range(20)]
    campaign.commit("Add", cast)
    bring(example, send(campaign, tmp_path / "all.json", *(each.name for each in cast)))
    assert [record(example, each.name) for each in cast] == cast


@pytest.mark.parametrize("format", ["json", "csv", "rpg-cards"])
def test_a_players_file_has_none_and_loses_none_on_its_return(stocked, tmp_path, format):
    path = tmp_path / f"hag.{format.replace('rpg-cards', 'json')}"
    text = send(stocked, path, "Hag", edition="player", format=format).read_text("utf-8")
    assert "Hag" in text and not any(word in text for word in ("Wither", "Parched", "Omens"))
    if format != "rpg-cards":
        bring(stocked, path)
        assert record(stocked, "Hag").special_actions == (WITHER,)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"uses": -1}, "The number of uses is -1"),
        ({"targets": "itself", "test": "attack"}, "attack on its own user"),
        ({"results": [{"kind": "harm", "amounts": {"nights": "99d6"}}]}, "at most 30"),
        ({"results": [{"kind": "harm", "amounts": {"nights": "lots"}}]}, "lots"),
        ({"results": [{"kind": "condition", "rounds": 0}]}, "number of rounds is 0"),
        ({"targets": "cats"}, "cats"),
    ],
)
def test_a_bad_one_is_refused_with_its_cause(stocked, example, tmp_path, change, cause):
    path = send(stocked, tmp_path / "hag.json", "Hag")
    whole = json.loads(path.read_text("utf-8"))
    next(each for each in whole["records"] if each["name"] == "Hag")["special_actions"][0] |= change
    path.write_text(json.dumps(whole), "utf-8")
    try:
        plan = bring(example, path)
        told = remarks(plan) + repr(plan)
    except Problem as problem:
        told = str(problem)
    assert cause in told and not example.index.named("Hag")


def test_a_merge_keeps_what_each_side_did():
    a, b, c, d = (SpecialAction(id=name, name=name) for name in "abcd")
    base, mine = (a, b, c), (replace(a, uses=1), b, replace(c, uses=1))
    theirs = (a, replace(c, uses=2), d)
    versions = [replace(HAG, special_actions=each) for each in (mine, theirs, base)]
    merged = gm_only_parts.combined(player_visible.for_a_player(HAG), *versions).special_actions
    told = [(each.name, each.uses) for each in merged]
    assert told == [("a", 1), ("c", 1), ("c (from the file)", 2), ("d", 0)]
    assert special_actions.merged(merged, theirs, base) == merged


@pytest.mark.parametrize("kind", ["npc", "monster"])
def test_an_import_merges_actions_that_each_side_added(campaign, example, tmp_path, kind):
    hag, (mine, theirs) = (
        replace(HAG, kind=kind),
        (SpecialAction(name=n) for n in ("Mine", "Theirs")),
    )
    campaign.commit("Add", [hag, OMENS])
    bring(example, send(campaign, tmp_path / "out.json", "Hag"))
    campaign.commit("Edit", [replace(hag, special_actions=(WITHER, mine))])
    example.commit("Edit", [replace(hag, special_actions=(WITHER, theirs))])
    bring(campaign, send(example, tmp_path / "back.json", "Hag"), choice="merge")
    assert record(campaign, "Hag").special_actions == (WITHER, mine, theirs)


def test_a_character_without_any_is_stored_as_before():
    assert "special_actions" not in document(Character(name="Ann", kind="npc"))


def test_a_search_finds_them(stocked):
    rows = search.matching(stocked, list(stocked.index.values()), "parched")
    assert [row.name for row in rows] == ["Hag"]
    assert search.where_found(stocked, HAG, "wither").startswith("Special action: Wither")


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("violence", "Every foe checks against 10, or is Parched (Disadvantage) for 2 rounds"),
        ("nights", "Every foe rolls Endurance, or is Parched (−2) for 2 rounds"),
        ("infinitas", "Every foe checks, or is Parched (−1) for 2 rounds"),
    ],
)
def test_cards_and_the_gms_sheet_have_them(stocked, key, words):
    ruleset = stocked.rulebook.ruleset(key)
    card = [*record_cards.card(stocked, ruleset, HAG).words()]
    assert f"{words} and gets a roll on “Omens”. Twice a fight." in card
    assert "Special actions (house)" in card
    assert "Wither." in character_sheets.sheet(stocked, ruleset, HAG, "gm").words()
    assert "Wither." not in character_sheets.sheet(stocked, ruleset, HAG, "player").words()
