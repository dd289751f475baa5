"""A rehearsal uses a special action when it helps, on those whom it should."""

import pytest

from gamemanager.core.combat.playing.special_choice import left_out
from gamemanager.core.combat.special.command import UseSpecial
from gamemanager.core.records.special_actions import ActionResult, RollChange, SpecialAction
from gamemanager.core.value import replace
from gamemanager.rulesets.infinitas import INFINITAS
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.violence import VIOLENCE
from tests.rulesets.infinitas.scripted_contest import person as contender
from tests.rulesets.nights.scripted_fight import fast, slow
from tests.rulesets.tactics.rehearsed import Rehearsed
from tests.rulesets.tactics.test_playing_for_goals import EACH_SYSTEM
from tests.rulesets.violence.scripted_fight import monster, person

GRAVE = ActionResult(kind="grave")
SHAKEN = ActionResult(kind="condition", name="Shaken", own=RollChange(-1), until="removed")
INSPIRED = replace(SHAKEN, name="Inspired", own=RollChange(1))


def somebody(ruleset):
    return person() if ruleset is VIOLENCE else slow() if ruleset is NIGHTS else contender()


def owning(character, *results, **action):
    special = SpecialAction(name="Howl", results=results, **{"test": "none"} | action)
    return replace(character, special_actions=(special,))


def rehearsed(ruleset, *results, friends=0, foes=3, **action):
    """The user is 0, and their friends come before their foes."""
    user = owning(fast() if ruleset is NIGHTS else somebody(ruleset), *results, **action)
    ours, theirs = [user, *[somebody(ruleset)] * friends], [somebody(ruleset)] * foes
    return Rehearsed(ruleset, ours, theirs, rounds_at_range=2)


@EACH_SYSTEM
def test_it_is_used_no_more_often_than_it_may_be(ruleset):
    fight = rehearsed(ruleset, GRAVE, uses=2).play(3)
    assert [len(end.fighters[0].specials_used) for end in fight.ends] == [2] * 3
    assert all(len(use.targets) == 1 and use.targets[0] for use in fight.commands(UseSpecial))


@EACH_SYSTEM
def test_a_condition_is_not_given_to_those_who_have_it(ruleset):
    fight = rehearsed(ruleset, SHAKEN, targets="chosen", foes=4).play(1)
    first, second = fight.commands(UseSpecial)
    assert (len(first.targets), sorted(first.targets + second.targets)) == (3, [1, 2, 3, 4])


@EACH_SYSTEM
def test_help_goes_to_friends(ruleset):
    fight = rehearsed(ruleset, INSPIRED, friends=1).play(2)
    assert {use.targets for use in fight.commands(UseSpecial)} == {(1,)}


@EACH_SYSTEM
def test_one_on_everyone_is_held_back_if_it_would_catch_more_friends_than_foes(ruleset):
    def first_use(friends, foes):
        fight = rehearsed(ruleset, SHAKEN, targets="everyone", friends=friends, foes=foes).play(1)
        return [len(use.targets) for use, state in fight.made(UseSpecial) if state.round < 2][:1]

    assert (first_use(1, 3), first_use(3, 1)) == ([4], [])


@EACH_SYSTEM
def test_one_that_gives_only_words_is_not_used(ruleset):
    words = ActionResult(kind="table", table="omens"), ActionResult(kind="condition", name="Wet")
    assert not rehearsed(ruleset, *words, targets="foes").play(2).made(UseSpecial)


def test_the_gm_is_told_of_whatever_gives_only_words():
    def warnings(*results):
        return list(left_out(owning(replace(person(), name="Rex"), *results)))

    table, wet = ActionResult(kind="table"), ActionResult(kind="condition", name="Wet")
    whole = ["Rex’s Howl is left out, since it gives only words for you to act on."]
    assert warnings(GRAVE, SHAKEN) == [] and warnings() == warnings(table, wet) == whole
    assert warnings(GRAVE, table, wet) == [
        "Rex’s Howl is used, but its roll on a table and “Wet” will count for nothing."
    ]


@pytest.mark.parametrize(("ruleset", "foe"), [(VIOLENCE, person(hurt=1)), (NIGHTS, slow())])
def test_it_has_to_beat_an_ordinary_attack(ruleset, foe):
    def is_used(*results):
        hound = owning(monster("Black Hound"), *results, test="check")
        return bool(Rehearsed(ruleset, [hound], [foe]).play(8).made(UseSpecial))

    assert not is_used(ActionResult(kind="wound"))
    assert is_used(GRAVE, GRAVE) == (ruleset is NIGHTS)  # in Violence, its bite is surer still


def test_it_changes_who_wins():
    plain = Rehearsed(INFINITAS, [contender()], [contender()] * 3).play(40)
    assert rehearsed(INFINITAS, GRAVE, targets="foes").play(40).wins == 40 > 4 * plain.wins
