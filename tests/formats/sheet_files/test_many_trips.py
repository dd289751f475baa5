"""Random edits on both sides, with files that are late, lost, repeated or out of order."""

import re
from functools import partial
from random import Random

import msgspec
import pytest

from gamemanager.app.transfer.merging import merge_base, sheet_changes
from gamemanager.app.transfer.sheet_files import review
from gamemanager.core.records import own_fields, player_visible
from gamemanager.core.records.record_types import Carried, Item, Relative
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.model.profiles import SHEET, Experience, Injury, Skill
from tests.formats import random_edits
from tests.formats.sheet_files.trips import CASH, fired, paid, with_added, with_sheet
from tests.support import record

WORD = re.compile(r"(?:gm|pl)\d+x")
ADDITIONS = (
    lambda who, word: replace(who, carry=(*who.carry, word)),
    lambda who, word: replace(who, family=(*who.family, Relative("Aunt", word))),
    lambda who, word: replace(who, notes=f"{who.notes}\n{word}".strip()),
    lambda who, word: replace(
        who, inventory=(*who.inventory, Carried(item=Item(name=word, kind="gear")))
    ),
    lambda who, word: with_added(who, "traits", word),
    lambda who, word: with_added(who, "skills", Skill(word)),
    lambda who, word: with_added(who, "experiences", Experience(word)),
    lambda who, word: with_added(who, "injuries", Injury(word)),
)


def words_in(who):
    return set(WORD.findall(msgspec.json.encode(player_visible.for_a_player(who)).decode()))


def without(who, word):
    def rest(entries):
        return tuple(each for each in entries if word not in repr(each))

    sheet, lists = SHEET.of(who), ("traits", "skills", "experiences", "injuries")
    who = with_sheet(who, **{name: rest(getattr(sheet, name)) for name in lists})
    parts = {name: rest(getattr(who, name)) for name in ("carry", "family", "inventory")}
    return replace(who, notes="\n".join(rest(who.notes.split("\n"))), **parts)


@pytest.mark.parametrize("seed", range(4))
def test_no_edit_is_lost_or_made_twice_and_none_that_was_declined_returns(trips, seed):
    chance, secret = Random(seed), trips.gms.secret
    wanted, cash = set(), 0
    payments, answered = [], 0  # the player's, and how many of them the GM has seen
    to_player, to_gm = [], []

    def gm_reviews(files):
        nonlocal cash, answered
        found = trips.gm_opens(*(path for path, _ in files))
        assert not any(change.caution for change in found.changes)
        new = {w for c in found.changes for w in WORD.findall(c.text)} - words_in(trips.gms)
        declined = [each for each in (*sorted(new), "Cash") if chance.random() < 0.25]
        trips.gm_accepts(found, but=declined)
        wanted.difference_update(declined)
        seen = max(answered, *(made for _, made in files))
        cash += 0 if "Cash" in declined else sum(payments[answered:seen])
        answered = seen

    for number in range(60):
        is_gm, roll = chance.random() < 0.5, chance.random()
        edit, who = (trips.gm_edits, trips.gms) if is_gm else (trips.player_edits, trips.players)
        if roll < 0.3:
            wanted.add(word := f"{'gm' if is_gm else 'pl'}{number}x")
            edit(partial(chance.choice(ADDITIONS), word=word))
        elif roll < 0.38 and (words := sorted(words_in(who))):
            wanted.discard(word := chance.choice(words))
            edit(partial(without, word=word))
        elif roll < 0.55:
            edit(partial(paid, amount=(amount := chance.choice((-10, 10, 25)))))
            cash += amount if is_gm else 0
            payments += [] if is_gm else [amount]
        elif roll < 0.75 and is_gm:
            to_player.append(trips.gm_sends())
        elif roll < 0.75:
            to_gm.append((trips.player_sends(), len(payments)))
        elif is_gm and to_gm:
            gm_reviews(chance.choices(to_gm[-3:], k=chance.randint(1, 2)))
        elif to_player:
            trips.player_opens(chance.choice(to_player[-3:]))
    gm_reviews([(trips.player_sends(), len(payments))])
    trips.player_opens()
    for path in to_player:
        assert trips.player_opens(path).outcome == "older"
    assert not trips.gm_opens(trips.player_sends(), *(path for path, _ in to_gm)).changes
    for who in (trips.gms, trips.players):
        assert (words_in(who), own_fields.value_of(who, CASH)) == (wanted, cash)
    assert not sheet_changes.between(trips.gm.rulebook, trips.gms, trips.players)
    assert (trips.gms.secret, trips.players.secret) == (secret, "")


def test_any_part_of_the_changes_can_be_made_and_leaves_exactly_the_rest(example):
    rulebook = example.rulebook
    old = player_visible.for_a_player(record(example, "Dana Okafor"))
    for seed in range(40):
        chance, new = Random(seed), fired(old, seed % 3)
        for number in range(6):
            new = random_edits.edited(new, f"w{number}", chance)
        paths = [change.path for change in sheet_changes.between(rulebook, old, new)]
        everything = sheet_changes.with_only(rulebook, old, new, paths)
        assert (
            merge_base.compared(rulebook, everything)["profiles"]
            == (merge_base.compared(rulebook, new)["profiles"])
        )
        assert not sheet_changes.between(rulebook, everything, new)
        some = {path for path in paths if chance.random() < 0.5}
        partly = sheet_changes.with_only(rulebook, old, new, some)
        assert {c.path for c in sheet_changes.between(rulebook, old, partly)} == some
        left = {c.path for c in sheet_changes.between(rulebook, partly, new)}
        assert left == {*paths} - some


@pytest.mark.parametrize("seed", range(2))
def test_where_edits_clash_the_side_that_loses_is_kept_in_the_history(trips, seed):
    chance = Random(seed)
    for trip in range(4):
        written = set()
        for number in range(5):
            for side, edit in (("gm", trips.gm_edits), ("pl", trips.player_edits)):
                written.add(word := f"{side}{trip}{number}x")
                edit(partial(random_edits.edited, word=word, chance=chance))
        written &= words_in(trips.gms) | words_in(trips.players)
        found = trips.gm_opens()
        review.accept(trips.gm, [(found, {c.path for c in found.changes if chance.random() < 0.6})])
        assert written <= set(WORD.findall(msgspec.json.encode(trips.gms).decode()))
        trips.player_opens()
        assert not sheet_changes.between(trips.gm.rulebook, trips.gms, trips.players)
