"""The odds, against the rules' exact chances and against seeded runs of the real commands."""

from collections import Counter
from math import sqrt
from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.combat.modifiers import AS_OFFERED
from gamemanager.core.combat.odds import percent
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


def odds(bout, command):
    return VIOLENCE.engine.odds(command, bout.state)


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


def agree(bout, command, bars):
    """`bars` has one for each combatant whose fate is compared."""
    source = rolling(Random(1))
    runs = [COMBAT.resolve(command, bout.state, GameTable(source=source))[0] for _ in range(RUNS)]
    for who, bar in bars.items():
        seen = Counter(befell(bout[who], state.fighters[who]) for state in runs)
        exact = {each.label: each.chance for each in bar.slices}
        assert sum(exact.values()) == pytest.approx(1)
        exact["Unharmed"] += exact.pop("Miss")
        for label, chance in exact.items():
            spread = 4 * sqrt(abs(chance * (1 - chance)) / RUNS) + 1e-9
            assert seen[label] / RUNS == pytest.approx(chance, abs=spread), label


@EACH_CHANCE_TO_HIT
def test_to_hit(advantages, disadvantages, shots, chance):
    bout = ScriptedFight(person("Assault rifle"), person())
    shot = Shoot(0, 1, bout.arm(0), shots, adjust=edges("hit", advantages, disadvantages))
    assert round(100 * odds(bout, shot).lead.chance, 2) == chance


def test_a_rifle_bullet_against_civilian_armour():
    bout = ScriptedFight(person("Assault rifle"), person("Concealed vest"))
    found = odds(bout, Shoot(0, 1, bout.arm(0)))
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
    bout = ScriptedFight(person("Service pistol"), person("Concealed vest"))
    shot, exact = Shoot(0, 1, bout.arm(0), 2), Counter()
    for state, share in every_outcome(lambda table: COMBAT.resolve(shot, bout.state, table)[0]):
        exact[befell(bout[1], state.fighters[1])] += share
    (bar,) = odds(bout, shot).bars
    found = [chance_of(bar, label) for label in ("Miss", "Injured", "Down")]
    assert found == pytest.approx([exact["Unharmed"], exact["Injured"], exact["Down"]])


@pytest.mark.parametrize("target", TARGETS)
def test_a_ten_shot_burst(target):
    bout = ScriptedFight(person("Assault rifle", shooting=True), TARGETS[target])
    shot = Shoot(0, 1, bout.arm(0), 10, adjust=edges("check", disadvantages=1))
    agree(bout, shot, {1: odds(bout, shot).bars[0]})


def test_earlier_rolls_count_against_the_entropy_survivor():
    bout = ScriptedFight(person("Service pistol"), monster("Entropy Survivor")).correct(
        1, harm_rolls=3
    )
    found = odds(bout, Shoot(0, 1, bout.arm(0)))
    assert (found.lead.chance, chance_of(found.bars[0], "Driven off")) == (1, pytest.approx(0.2))


def test_a_target_that_is_down_can_only_be_injured():
    bout = ScriptedFight(person("Service pistol"), person()).correct(1, down=True)
    shot = Shoot(0, 1, bout.arm(0), 3)
    agree(bout, shot, {1: odds(bout, shot).bars[0]})


@pytest.mark.parametrize("target", ["hurt, in a hardsuit", "Black Hound", "The Dead"])
def test_the_mi_gos_shot(target):
    bout = ScriptedFight(monster("Mi-Go"), TARGETS[target])
    agree(bout, Shoot(0, 1), {1: odds(bout, Shoot(0, 1)).bars[0]})


@pytest.mark.parametrize(
    ("zone", "targets"),
    [
        (0, ("hurt, in a hardsuit", "The Dead", "Entropy Survivor")),
        (1, ("unhurt", "Black Hound", "Mi-Go")),
        (2, ("unhurt", "Black Hound", "Teeming Augur")),
    ],
)
def test_a_blast(zone, targets):
    bout = ScriptedFight(person("Frag grenade"), *(TARGETS[name] for name in targets))
    key = list(bout.state.rules.figures.zones)[zone]
    throw = Throw(0, bout.arm(0), tuple((who, key) for who in (1, 2, 3)))
    agree(bout, throw, dict(enumerate(odds(bout, throw).bars, 1)))


@pytest.mark.parametrize("name", MONSTERS[:4])
def test_melee_with_a_monster_shows_what_befalls_both(name):
    bout = ScriptedFight(person("Sword", melee="trained"), monster(name), monster(name))
    blow = Melee(0, 1, assistants=(0, 1))
    _, theirs, ours = odds(bout, blow).bars
    agree(bout, blow, {0: ours, 1: theirs})


def test_melee_with_the_entropy_survivor():
    bout = ScriptedFight(person(), monster("Entropy Survivor"))
    agree(bout, Melee(0, 1), {1: odds(bout, Melee(0, 1)).bars[0]})
    devouring = odds(bout, Melee(1, 0))
    assert (devouring.lead.label, chance_of(devouring.bars[0], "Destroyed")) == ("to dodge", 0.5)


@pytest.mark.parametrize("foe", [person("Spear", "Mail shirt", hurt=1), monster("Black Hound")])
def test_pseudohistorical_melee(foe):
    bout = ScriptedFight(person("Sword", "Primitive shield", effectiveness=3), foe)
    bout.state = replace(bout.state, variant=VIOLENCE.variants[0][0])
    _, theirs, ours = odds(bout, Melee(0, 1)).bars
    assert chance_of(ours, "Injured") > 0
    agree(bout, Melee(0, 1), {0: ours, 1: theirs})


def test_suppression_for_the_firer_and_for_whoever_is_under_it():
    bout = ScriptedFight(person("Assault rifle"), person("Assault rifle"), person("Service pistol"))
    bout.do(Suppress(0, bout.arm(0), (2,), double=True))
    second = Suppress(1, bout.arm(1), (2,))
    assert chance_of(odds(bout, second).bars[0], "Miss") == 0.5
    bout.do(second)
    assert odds(bout, Expose(2)).lead == ("to be shot", 0.5, "muted")
    assert odds(bout, Shoot(2, 0, bout.arm(2))).remark.startswith("First, 50% to be shot")
    assert odds(bout, Reload(2, bout.arm(2))) is None

    bout.correct(2, obscured=True)
    outcomes = every_outcome(lambda table: COMBAT.resolve(Expose(2), bout.state, table)[0])
    shot = sum(s for state, s in outcomes if befell(bout[2], state.fighters[2]) != "Unharmed")
    assert odds(bout, Expose(2)).lead.chance == pytest.approx(shot) == 1 / 6


def test_a_check_must_be_over_the_difficulty():
    assert odds(ScriptedFight(person()), Check(0, 12)).lead.chance == pytest.approx(0.4)


def beast(**block):
    return SHEET.put(
        Character(name="Beast", kind="monster"), ViolenceSheet(block=StatBlock(**block))
    )


def under_fire(target, *firers):
    """The target is combatant 0. Each firer is a gun, and whether it is fired at double cost."""
    bout = ScriptedFight(target, *(person(gun) for gun, _ in firers))
    for who, (_, double) in enumerate(firers, 1):
        bout.do(Suppress(who, bout.arm(who), (0,), double=double))
    return bout


@pytest.mark.parametrize("target", TARGETS)
def test_the_harm_of_suppressing_fire(target):
    firers = ("Assault rifle", True), ("Service pistol", False), ("Machine gun", False)
    bout = under_fire(TARGETS[target], *firers)
    agree(bout, Expose(0), {0: odds(bout, Expose(0)).bars[0]})


@pytest.mark.parametrize("obscured", [False, True])
def test_whose_bullet_it_is_exactly(obscured):
    bout = under_fire(person("Battle exo"), ("Assault rifle", False), ("Service pistol", False))
    bout.correct(0, obscured=obscured)
    move, exact = Expose(0, AS_OFFERED.add("fire 2", "Point blank", 3)), Counter()
    for state, share in every_outcome(lambda table: COMBAT.resolve(move, bout.state, table)[0]):
        exact[befell(bout[0], state.fighters[0])] += share
    (bar,) = odds(bout, move).bars
    found = [chance_of(bar, label) for label in ("Miss", "Injured", "Down")]
    assert found == pytest.approx([exact["Unharmed"], exact["Injured"], exact["Down"]])


def test_a_monsters_suppressing_fire_brings_its_extra_injuries():
    bout = ScriptedFight(monster("Mi-Go"), person("Battle exo"), person("Service pistol"))
    bout.shoot("d20 1").do(Suppress(2, bout.arm(2), (1,)))
    agree(bout, Expose(1), {1: odds(bout, Expose(1)).bars[0]})


def test_the_firer_sees_the_harm_that_the_target_will_risk():
    bout = ScriptedFight(person("Assault rifle"), person("Concealed vest", name="Ada"))
    fire = Suppress(0, bout.arm(0), (1,), double=True)
    (bar,) = odds(bout, fire).bars
    assert bar.title == "Ada, if exposed"
    agree(bout.do(fire), Expose(1), {1: bar})


def test_a_shot_under_fire_shows_the_risk_apart_from_its_own_chances():
    bout = under_fire(person("Service pistol"), ("Assault rifle", True))
    shot = Shoot(0, 1, bout.arm(0))
    found = odds(bout, shot)
    assert "The other figures suppose that it does no harm." in found.remark
    assert found.lead.chance == pytest.approx(0.25)
    agree(bout, shot, {0: found.bars[-1]})


@pytest.mark.parametrize("dice", ["100d6 - 344", "40d10 - 30d6 - 108", "100d100 - 5040", "d66-30"])
def test_melee_with_a_great_many_dice(dice):
    bout = ScriptedFight(beast(melee=dice), person())
    _, theirs, ours = odds(bout, Melee(0, 1)).bars
    assert 0.2 < chance_of(ours, "Down") < 0.8
    agree(bout, Melee(0, 1), {0: ours, 1: theirs})


def test_a_great_many_extra_injuries():
    bout = ScriptedFight(
        beast(shoots="own", hits_on=2, extra_injuries="50d6 - 172"), person("Battle exo")
    )
    shot = Shoot(0, 1, shots=2)
    agree(bout, shot, {1: odds(bout, shot).bars[0]})


def test_a_harm_table_of_a_great_many_dice():
    rows = (
        HarmRow(low=60, high=205),
        HarmRow(low=206, high=215, effects=("sprawl",)),
        HarmRow(low=216, high=220, effects=("destroyed",)),
    )
    on_table = Harm(HarmResponse("table"), HarmResponse("table"))
    table = HarmTable(dice="60d6", rows=rows, escalates=True)
    bout = ScriptedFight(
        person("Assault rifle"), beast(always_hit=True, harm={"shot": on_table}, tables=(table,))
    )
    shot = Shoot(0, 1, bout.arm(0), 3)
    agree(bout, shot, {1: odds(bout, shot).bars[0]})


def test_too_many_dice_are_declined_in_words():
    found = odds(ScriptedFight(beast(melee="100d1000"), person()), Melee(0, 1))
    assert not found.bars and "too many dice" in found.remark


def test_suppressing_fire_with_too_many_dice_still_gives_the_chance_of_being_shot():
    firer = beast(shoots="own", suppresses_as=2, extra_injuries="100d1000")
    bout = ScriptedFight(firer, person()).shoot("d20 1")
    assert chance_of(odds(bout, Expose(1)).bars[0], "Shot") == pytest.approx(1 / 3)


def test_nothing_possible_is_rounded_to_never_or_always():
    chances = (0, 0.005, 0.5, 0.999, 1)
    assert list(map(percent, chances)) == ["0%", "<1%", "50%", ">99%", "100%"]
