"""Until it is chosen, the skill in use follows what is in hand, and is never simply the best."""

import pytest
from msgspec.structs import replace

from gamemanager.core.combat.commands import Correct, Next
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Item
from gamemanager.core.value import document
from gamemanager.rulesets.infinitas import INFINITAS
from tests.app.rehearsal.test_simulation import near, result, staged
from tests.rulesets.infinitas.scripted_contest import RULES, ScriptedContest, person
from tests.rulesets.violence.scripted_fight import armed
from tests.support import BUILT_INS, chance_of

BOXER = person(Unarmed=4, Weapon=-1, Gunfight=1)


def way(character):
    contest = ScriptedContest(character)
    return contest.state.way(contest[0])


@pytest.mark.parametrize(
    ("gear", "expected"),
    [
        ((), "Unarmed"),
        (("Unarmed",), "Unarmed"),
        (("Rope", "Riot shield"), "Unarmed"),
        (("Knife", "Revolver"), "Weapon"),
        (("Revolver", "Knife"), "Gunfight"),
        (("Disruptor",), "Gunfight"),
        (("Shotgun",), "Gunfight"),
        (("Cricket",), "Gunfight"),
        (("Longbow",), "Weapon"),
        (("Frag grenade",), "Weapon"),
    ],
)
def test_it_follows_what_is_in_hand(gear, expected):
    assert way(armed(BOXER, *gear)) == expected


@pytest.mark.parametrize("change", [{"equipped": False}, {"count": 0}])
def test_a_gun_that_is_put_away_or_gone_does_not_count(change):
    gunman = armed(BOXER, "Revolver")
    assert way(replace(gunman, inventory=(replace(gunman.inventory[0], **change),))) == "Unarmed"


@pytest.mark.parametrize(
    ("name", "profiles", "expected"),
    [
        ("Old Bess", {}, "Weapon"),
        ("Flare gun", {}, "Gunfight"),
        ("Gunnery whistle", {}, "Weapon"),
        ("Old Bess", {"nights": BUILT_INS.records["Carbine"].profiles["nights"]}, "Gunfight"),
        ("Longbow", {"nights": BUILT_INS.records["Longbow"].profiles["nights"]}, "Weapon"),
        ("Old Bess", {"infinitas": {"way": "Gunfight"}}, "Gunfight"),
        ("Knuckles", {"violence": {"kind": "small"}, "infinitas": {"way": "Unarmed"}}, "Unarmed"),
    ],
)
def test_a_weapon_of_the_gm_s_own(name, profiles, expected):
    assert way(inventory.give(BOXER, Item(name=name, kind="weapon", profiles=profiles))) == expected


def test_the_round_uses_it_until_another_is_chosen():
    contest = ScriptedContest(armed(BOXER, "Knife"), person()).roll(4, 4)
    assert (contest[0].last, contest.points) == (3, [2, 3])
    assert contest.stand(0, way="Unarmed").roll(4, 4)[0].last == 8


def test_it_changes_with_the_weapon_unless_it_was_chosen():
    contest = ScriptedContest(armed(BOXER, "Knife"), person()).roll(4, 3)
    draw = contest[0].with_record(armed(BOXER, "Revolver"))
    assert contest.do(Correct(0, document(draw))).roll(4, 5)[0].last == 5
    sheathe = contest.stand(0, way="Gunfight")[0].with_record(BOXER)
    assert contest.do(Correct(0, document(sheathe))).roll(4, 5)[0].last == 5


def test_the_odds_and_the_rehearsal_use_it():
    sides = armed(BOXER, "Revolver"), person()
    (bar,) = INFINITAS.engine.odds(Next(), ScriptedContest(*sides).state).bars
    assert chance_of(bar, "Wins") == pytest.approx(21 / 36)
    tally = result(staged(INFINITAS, *([each] for each in sides), fights=1000))
    assert near(tally, tally.wins["A"], 0.8058)  # 3 points at +1 against 3 at 0


def test_the_card_says_which_it_is():
    card = INFINITAS.engine.card(armed(BOXER, "Knife"), RULES)
    assert ("In hand.", "Knife, so Weapon.") in [(each.lead, each.text) for each in card.blocks]
    assert ("−1", "Weapon") in card.stats


def test_the_stat_block_in_a_contest_shows_this_round_s_roll():
    contest = (
        ScriptedContest(armed(BOXER, "Knife"), person())
        .roll(1, 6)
        .stand(0, way="Gunfight", equipment=2)
    )
    card = INFINITAS.engine.figures_in_fight(contest.state, contest[0])
    assert card.stats == (("2", "Points left"), ("+3", "This round, with Gunfight"))
