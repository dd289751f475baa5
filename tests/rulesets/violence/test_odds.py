"""The odds, against the rules' exact chances and against seeded runs of the real commands."""

from collections import Counter
from math import sqrt
from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.combat.rolls.odds import percent
from gamemanager.core.records.record_types import Character
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.commands.checks import Check
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Reload, Shoot
from gamemanager.rulesets.violence.commands.suppression import Expose, Suppress
from gamemanager.rulesets.violence.model.profiles import SHEET, ViolenceSheet
from gamemanager.rulesets.violence.model.stat_block import (
    Harm,
    HarmResponse,
    HarmRow,
    HarmTable,
    StatBlock,
)
from tests.rulesets.violence.scripted_fight import COMBAT, ScriptedFight, edges, monster, person
from tests.rulesets.violence.test_chances import EACH_CHANCE_TO_HIT
from tests.support import chance_of, every_outcome

RUNS = 600
MONSTERS = ("The Dead", "Mi-Go", "Black Hound", "Teeming Augur", "Entropy Survivor")
TARGETS = {
    "unhurt": person(),
    "hurt, in a hardsuit": person("Battle exo", hurt=1),
    "plain monster": SHEET.put(
        Character(name="Beast", kind="monster"), ViolenceSheet(block=StatBlock())
    ),
    **{name: monster(name) for name in MONSTERS},
}


def odds(fight, command):
    return VIOLENCE.engine.odds(command, fight.state)


def befell(before, after):
    found = {
        "Destroyed": after.dead,
        "Driven off": after.driven_off,
        "Down": after.down and not before.down,
        "Sprawls": after.sprawled,
        "Injured": after.injuries > before.injuries,
        "Unharmed": True,
    }
    return next(label for label, so in found.items() if so)


def agree(fight, command, bars):
    """`bars` has one for each combatant whose fate is compared."""
    source = rolling(Random(1))
    runs = [COMBAT.resolve(command, fight.state, GameTable(source=source))[0] for _ in range(RUNS)]
    for who, bar in bars.items():
        seen = Counter(befell(fight[who], state.fighters[who]) for state in runs)
        exact = {each.label: each.chance for each in bar.slices}
        assert sum(exact.values()) == pytest.approx(1)
        exact["Unharmed"] += exact.pop("Miss")
        for label, chance in exact.items():
            spread = 4 * sqrt(abs(chance * (1 - chance)) / RUNS) + 1e-9
            assert seen[label] / RUNS == pytest.approx(chance, abs=spread), label


@EACH_CHANCE_TO_HIT
def test_to_hit(advantages, disadvantages, shots, chance):
    fight = ScriptedFight(person("Assault rifle"), person())
    shot = Shoot(0, 1, fight.arm(0), shots, adjust=edges("hit", advantages, disadvantages))
    assert round(100 * odds(fight, shot).lead.chance, 2) == chance


def test_a_rifle_bullet_against_civilian_armour():
    fight = ScriptedFight(person("Assault rifle"), person("Concealed vest"))
    found = odds(fight, Shoot(0, 1, fight.arm(0)))
    assert chance_of(found.bars[0], "Down") / found.lead.chance == pytest.approx(0.65)
    assert found.remark == "7 shots would hit 55% of the time."


@pytest.mark.parametrize(
    ("attacker", "chances"),
    [
        (person(), [25.00, 13.19, 23.61, 13.19, 25.00]),
        (person("Knife", melee="trained"), [54.17, 14.58, 16.67, 7.64, 6.94]),
    ],
)
def test_the_melee_bands(attacker, chances):
    (bands,) = odds(ScriptedFight(attacker, person()), Melee(0, 1)).bars
    assert [round(100 * each.chance, 2) for each in bands.slices] == chances


def test_two_shots_exactly():
    fight = ScriptedFight(person("Service pistol"), person("Concealed vest"))
    shot, exact = Shoot(0, 1, fight.arm(0), 2), Counter()
    for state, share in every_outcome(lambda table: COMBAT.resolve(shot, fight.state, table)[0]):
        exact[befell(fight[1], state.fighters[1])] += share
    (bar,) = odds(fight, shot).bars
    found = [chance_of(bar, label) for label in ("Miss", "Injured", "Down")]
    assert found == pytest.approx([exact["Unharmed"], exact["Injured"], exact["Down"]])


@pytest.mark.parametrize("target", TARGETS)
def test_a_ten_shot_burst(target):
    fight = ScriptedFight(person("Assault rifle", shooting=True), TARGETS[target])
    shot = Shoot(0, 1, fight.arm(0), 10, adjust=edges("check", disadvantages=1))
    agree(fight, shot, {1: odds(fight, shot).bars[0]})


def test_earlier_rolls_count_against_the_entropy_survivor():
    fight = ScriptedFight(person("Service pistol"), monster("Entropy Survivor")).correct(
        1, harm_rolls=3
    )
    found = odds(fight, Shoot(0, 1, fight.arm(0)))
    assert (found.lead.chance, chance_of(found.bars[0], "Driven off")) == (1, pytest.approx(0.2))


def test_a_target_that_is_down_can_only_be_injured():
    fight = ScriptedFight(person("Service pistol"), person()).correct(1, down=True)
    shot = Shoot(0, 1, fight.arm(0), 3)
    agree(fight, shot, {1: odds(fight, shot).bars[0]})


@pytest.mark.parametrize("target", ["hurt, in a hardsuit", "Black Hound", "The Dead"])
def test_the_mi_gos_shot(target):
    fight = ScriptedFight(monster("Mi-Go"), TARGETS[target])
    agree(fight, Shoot(0, 1), {1: odds(fight, Shoot(0, 1)).bars[0]})


@pytest.mark.parametrize(
    ("zone", "targets"),
    [
        (0, ("hurt, in a hardsuit", "The Dead", "Entropy Survivor")),
        (1, ("unhurt", "Black Hound", "Mi-Go")),
        (2, ("unhurt", "Black Hound", "Teeming Augur")),
    ],
)
def test_a_blast(zone, targets):
    fight = ScriptedFight(person("Frag grenade"), *(TARGETS[name] for name in targets))
    key = list(fight.state.rules.figures.zones)[zone]
    throw = Throw(0, fight.arm(0), tuple((who, key) for who in (1, 2, 3)))
    agree(fight, throw, dict(enumerate(odds(fight, throw).bars, 1)))


@pytest.mark.parametrize("name", MONSTERS[:4])
def test_melee_with_a_monster_shows_what_befalls_both(name):
    fight = ScriptedFight(person("Sword", melee="trained"), monster(name), monster(name))
    blow = Melee(0, 1, assistants=(0, 1))
    _, theirs, ours = odds(fight, blow).bars
    agree(fight, blow, {0: ours, 1: theirs})


def test_melee_with_the_entropy_survivor():
    fight = ScriptedFight(person(), monster("Entropy Survivor"))
    agree(fight, Melee(0, 1), {1: odds(fight, Melee(0, 1)).bars[0]})
    devouring = odds(fight, Melee(1, 0))
    assert (devouring.lead.label, chance_of(devouring.bars[0], "Destroyed")) == ("to dodge", 0.5)


@pytest.mark.parametrize("foe", [person("Spear", "Mail shirt", hurt=1), monster("Black Hound")])
def test_pseudohistorical_melee(foe):
    fight = ScriptedFight(person("Sword", "Primitive shield", effectiveness=3), foe)
    fight.state = replace(fight.state, variant=VIOLENCE.variants[0][0])
    _, theirs, ours = odds(fight, Melee(0, 1)).bars
    assert chance_of(ours, "Injured") > 0
    agree(fight, Melee(0, 1), {0: ours, 1: theirs})


def test_suppression_for_the_firer_and_for_whoever_is_under_it():
    fight = ScriptedFight(
        person("Assault rifle"), person("Assault rifle"), person("Service pistol")
    )
    fight.do(Suppress(0, fight.arm(0), (2,), double=True))
    second = Suppress(1, fight.arm(1), (2,))
    assert chance_of(odds(fight, second).bars[0], "Miss") == 0.5
    fight.do(second)
    assert odds(fight, Expose(2)).lead == ("to be shot", 0.5, "muted")
    assert odds(fight, Shoot(2, 0, fight.arm(2))).remark.startswith("First, 50% to be shot")
    assert odds(fight, Reload(2, fight.arm(2))) is None

    fight.correct(2, obscured=True)
    outcomes = every_outcome(lambda table: COMBAT.resolve(Expose(2), fight.state, table)[0])
    shot = sum(s for state, s in outcomes if befell(fight[2], state.fighters[2]) != "Unharmed")
    assert odds(fight, Expose(2)).lead.chance == pytest.approx(shot) == 1 / 6


def test_a_check_must_be_over_the_difficulty():
    assert odds(ScriptedFight(person()), Check(0, 12)).lead.chance == pytest.approx(0.4)


def beast(**block):
    return SHEET.put(
        Character(name="Beast", kind="monster"), ViolenceSheet(block=StatBlock(**block))
    )


def under_fire(target, *firers):
    """The target is combatant 0. Each firer is a gun, and whether it is fired at double cost."""
    fight = ScriptedFight(target, *(person(gun) for gun, _ in firers))
    for who, (_, double) in enumerate(firers, 1):
        fight.do(Suppress(who, fight.arm(who), (0,), double=double))
    return fight


@pytest.mark.parametrize("target", TARGETS)
def test_the_harm_of_suppressing_fire(target):
    firers = ("Assault rifle", True), ("Service pistol", False), ("Machine gun", False)
    fight = under_fire(TARGETS[target], *firers)
    agree(fight, Expose(0), {0: odds(fight, Expose(0)).bars[0]})


@pytest.mark.parametrize("obscured", [False, True])
def test_whose_bullet_it_is_exactly(obscured):
    fight = under_fire(person("Battle exo"), ("Assault rifle", False), ("Service pistol", False))
    fight.correct(0, obscured=obscured)
    move, exact = Expose(0, AS_OFFERED.add("fire 2", "Point blank", 3)), Counter()
    for state, share in every_outcome(lambda table: COMBAT.resolve(move, fight.state, table)[0]):
        exact[befell(fight[0], state.fighters[0])] += share
    (bar,) = odds(fight, move).bars
    found = [chance_of(bar, label) for label in ("Miss", "Injured", "Down")]
    assert found == pytest.approx([exact["Unharmed"], exact["Injured"], exact["Down"]])


def test_a_monsters_suppressing_fire_brings_its_extra_injuries():
    fight = ScriptedFight(monster("Mi-Go"), person("Battle exo"), person("Service pistol"))
    fight.shoot("d20 1").do(Suppress(2, fight.arm(2), (1,)))
    agree(fight, Expose(1), {1: odds(fight, Expose(1)).bars[0]})


def test_the_firer_sees_the_harm_that_the_target_will_risk():
    fight = ScriptedFight(person("Assault rifle"), person("Concealed vest", name="Ada"))
    fire = Suppress(0, fight.arm(0), (1,), double=True)
    (bar,) = odds(fight, fire).bars
    assert bar.title == "Ada, if exposed"
    agree(fight.do(fire), Expose(1), {1: bar})


def test_a_shot_under_fire_shows_the_risk_apart_from_its_own_chances():
    fight = under_fire(person("Service pistol"), ("Assault rifle", True))
    shot = Shoot(0, 1, fight.arm(0))
    found = odds(fight, shot)
    assert "The other figures suppose that it does no harm." in found.remark
    assert found.lead.chance == pytest.approx(0.25)
    agree(fight, shot, {0: found.bars[-1]})


@pytest.mark.parametrize("dice", ["100d6 - 344", "40d10 - 30d6 - 108", "100d100 - 5040", "d66-30"])
def test_melee_with_a_great_many_dice(dice):
    fight = ScriptedFight(beast(melee=dice), person())
    _, theirs, ours = odds(fight, Melee(0, 1)).bars
    assert 0.2 < chance_of(ours, "Down") < 0.8
    agree(fight, Melee(0, 1), {0: ours, 1: theirs})


def test_a_great_many_extra_injuries():
    fight = ScriptedFight(
        beast(shoots="own", hits_on=2, extra_injuries="50d6 - 172"), person("Battle exo")
    )
    shot = Shoot(0, 1, shots=2)
    agree(fight, shot, {1: odds(fight, shot).bars[0]})


def test_a_harm_table_of_a_great_many_dice():
    rows = (
        HarmRow(low=60, high=205),
        HarmRow(low=206, high=215, effects=("sprawl",)),
        HarmRow(low=216, high=220, effects=("destroyed",)),
    )
    on_table = Harm(HarmResponse("table"), HarmResponse("table"))
    table = HarmTable(dice="60d6", rows=rows, escalates=True)
    fight = ScriptedFight(
        person("Assault rifle"), beast(always_hit=True, harm={"shot": on_table}, tables=(table,))
    )
    shot = Shoot(0, 1, fight.arm(0), 3)
    agree(fight, shot, {1: odds(fight, shot).bars[0]})


def test_too_many_dice_are_declined_in_words():
    found = odds(ScriptedFight(beast(melee="100d1000"), person()), Melee(0, 1))
    assert not found.bars and "too many dice" in found.remark


def test_suppressing_fire_with_too_many_dice_still_gives_the_chance_of_being_shot():
    firer = beast(shoots="own", suppresses_as=2, extra_injuries="100d1000")
    fight = ScriptedFight(firer, person()).shoot("d20 1")
    assert chance_of(odds(fight, Expose(1)).bars[0], "Shot") == pytest.approx(1 / 3)


def test_nothing_possible_is_rounded_to_never_or_always():
    chances = (0, 0.005, 0.5, 0.999, 1)
    assert list(map(percent, chances)) == ["0%", "<1%", "50%", ">99%", "100%"]
