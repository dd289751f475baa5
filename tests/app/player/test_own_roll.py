"""A player's own side of a fight, without a window."""

from random import Random

import pytest

from gamemanager.app.player import arrivals, characters, own_log
from gamemanager.app.player.own_roll import OwnRoll
from gamemanager.app.transfer.sheet_files import sending
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.rolls.prompts import DECLINE, Picks
from gamemanager.core.errors import Problem
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.commands import own_rolls as nights
from gamemanager.rulesets.nights.commands.simple_actions import Handle
from gamemanager.rulesets.nights.model import sheet as nights_sheet
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.commands import own_rolls as violence
from gamemanager.rulesets.violence.commands.own_rolls import OwnEnding, TakeHit
from gamemanager.rulesets.violence.model.profiles import SHEET, ViolenceSheet
from tests.gui.conftest import LoadedDice
from tests.support import record


@pytest.fixture
def player(opener):
    """Makes a new character with that gear, and returns their rolls and their dice."""
    opened = []

    def make(rules, *gear, who=None):
        who = who or Character(name="Noor", kind="agent")
        for name in gear:
            who = inventory.give(who, opener.built_ins.records[name])
        opened.append(characters.create(opener, who, rules))
        own, dice = (violence if rules == "violence" else nights).OWN_ROLLS, LoadedDice()
        return OwnRoll(opened[-1], rules, who, own, dice), dice

    yield make
    for campaign in opened:
        campaign.close()


def me(play):
    return characters.own_character(play.campaign)


def told(play):
    return "\n".join(map(plain, own_log.summary(play.title, play.lines)))


@pytest.mark.parametrize(
    ("hit", "dice", "injuries", "is_down"),
    [
        (TakeHit(bullets=2), "d20 9, 8", 1, True),
        (TakeHit(calibre="shotgun", distance="close"), "d20 5", 0, True),
        (TakeHit(calibre="shotgun", distance="long"), "d20 9", 1, False),
        (TakeHit("melee", gap=2), "", 1, False),
        (TakeHit("melee"), "", 1, True),
        (TakeHit("blast", zone="shrapnel"), "d6 4; d20 10; d20 2", 2, True),
        (TakeHit("other", injuries=2, checked=True), "d20 5", 3, False),
    ],
)
def test_a_hit_under_violence(player, hit, dice, injuries, is_down):
    play, loaded = player("violence")
    if dice:
        loaded.load(dice)
    play.roll("Hit", hit)
    assert (len(SHEET.of(me(play)).injuries), play.in_a_fight) == (injuries, is_down)
    assert not loaded.left
    play.campaign.undo()
    play.follow_sheet()
    assert not (SHEET.of(me(play)).injuries or play.in_a_fight)


def test_down_lasts_from_roll_to_roll_until_the_roll_to_live(player):
    play, dice = player("violence", "Knife")
    play.roll("Hit", TakeHit("melee"))
    wounds = play.campaign.rulebook.rules(VIOLENCE).wounds
    assert SHEET.of(me(play)).injuries[0].name in [w.name for w in wounds if w.source == "blunt"]
    with pytest.raises(Problem, match="is Down"):
        play.roll("Knife", violence.OwnMelee())
    dice.load("d20 20; d20 11")  # Down again is one more Injury; then 11 + 4 lives
    play.roll("Hit", TakeHit())
    play.roll("After", OwnEnding())
    sheet = SHEET.of(me(play))
    assert (len(sheet.injuries), sheet.dying, play.in_a_fight) == (2, True, False)
    dice.load("d20 1; d20 10")  # hurt again while dying, so 10 + 6 is rolled, and kills
    play.roll("Hit", TakeHit())
    play.roll("After", OwnEnding())
    assert me(play).dead


def test_melee_adds_the_players_own_modifiers_and_a_grenade_is_used_up(player):
    trained = SHEET.put(Character(name="Noor", kind="agent"), ViolenceSheet(melee="trained"))
    play, dice = player("violence", "Knife", "Frag grenade", who=trained)
    knife, grenade = me(play).inventory
    dice.load("d12 5")
    play.roll("Knife", violence.OwnMelee(knife.id))
    assert told(play).startswith("Knife  [5] + 4 = 9")
    play.roll("Grenade", violence.OwnThrow(0, grenade.id, ((1, "kill"),)))
    assert me(play).inventory == (knife,)


def test_the_gms_settings_decide_the_injury_check(opener, example):
    rulebook, dana = example.rulebook, record(example, "Dana Okafor")
    gentler = replace(rulebook.rules(VIOLENCE), down_on=15)
    example.commit("Rules", settings=rulebook.as_settings(VIOLENCE, gentler))
    campaign, _ = arrivals.take_first(opener, sending.sheets(example, [dana.id])[0])
    dice = LoadedDice()
    play = OwnRoll(campaign, "violence", dana, violence.OWN_ROLLS, dice)
    dice.load("d20 14")
    play.roll("Hit", TakeHit())
    assert (len(SHEET.of(me(play)).injuries), play.in_a_fight) == (2, False)
    campaign.close()


@pytest.mark.parametrize(("pierce", "lost"), [(0, 2), (1, 3)])
def test_armour_lessens_stress_unless_it_is_pierced(player, pierce, lost):
    play, _ = player("nights", "Modern heavy armour")
    play.roll("Hit", nights.TakeHarm(3, pierce=pierce, shock=1))
    sheet = nights_sheet.SHEET.of(me(play))
    assert (sheet.current_resilience, sheet.current_fortitude) == (6 - lost, 5)


def test_auto_fire_offers_each_prayer_and_empties_the_gun_until_it_is_reloaded(player):
    play, dice = player("nights", "Assault rifle")
    gun = me(play).inventory[0].id
    play.roll("Burst", nights.OwnAutoFire(0, gun, (1,), count=2))
    for _ in range(2):
        play.answer(Picks((DECLINE,)))
    assert not play.waiting
    assert "Burst" in plain(own_log.entries(play.campaign, 1)[0].lines[0])
    for _ in range(2):
        play.roll("Burst", nights.OwnAutoFire(0, gun, (1,)))
    with pytest.raises(Problem, match=r"(?i)reload"):
        play.roll("Shot", nights.OwnAttack(0, 1, gun))
    play.roll("Reload", Handle(0, "reload", gun))
    dice.load("d6 6, 1, 1; d6 6, 1")
    play.roll("Shot", nights.OwnAttack(0, 1, gun))
    play.reopen_offer()
    play.answer(Picks(("pray",)))
    assert told(play).startswith("Shot  [6][6][1]  Tell the GM: 2 successes.")
    assert play.adjust is None, "a prayer cannot be unmade by a modifier"


def test_adding_and_cancelling_a_modifier_never_rolls_afresh(player):
    play, _ = player("violence")
    for seed in range(5):
        play._dice._chance = Random(seed)
        play.roll("Check", violence.OwnCheck(0))
        first = told(play).splitlines()[0]
        for unit in ("Advantage", "Disadvantage"):
            play.change_modifiers(play.adjust.add("test", "Luck", unit=unit))
        assert told(play).splitlines()[0] == first
    assert len(own_log.entries(play.campaign, 99)) == 5
