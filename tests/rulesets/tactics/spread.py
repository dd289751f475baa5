"""A spread of fights in which the levels of play are compared, by the tests and the benchmarks."""

from math import sqrt

from gamemanager.core.combat.tactics import Orders
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.violence import VIOLENCE
from tests.app.rehearsal.test_simulation import staged
from tests.rulesets.nights.scripted_fight import person as fighter
from tests.rulesets.violence.scripted_fight import monster, person

PISTOL, RIFLE, SCORPION = "Service pistol", "Assault rifle", "Vulcan Scorpion pistol"
GUNMAN, SWORDSMAN = fighter(PISTOL), fighter("Sword")
SPREAD = {
    "rifles": (VIOLENCE, [person(RIFLE, shooting=True)] * 4, [person(RIFLE, shooting=True)] * 4),
    "pistols": (VIOLENCE, [person(PISTOL, shooting=True)] * 2, [person(PISTOL)] * 2),
    "outnumbered": (VIOLENCE, [person(PISTOL)], [person(PISTOL)] * 2),
    "smoke": (VIOLENCE, [person(PISTOL, "Smoke grenade"), person(PISTOL)], [person(PISTOL)] * 2),
    "against the Dead": (VIOLENCE, [person(PISTOL, "Knife")] * 3, [monster("The Dead")] * 3),
    "as the Dead": (VIOLENCE, [monster("The Dead")] * 4, [person("Sword")] * 3),
    "a Mi-Go": (VIOLENCE, [person(RIFLE)] * 3, [monster("Mi-Go")]),
    "hounds": (VIOLENCE, [person(PISTOL, "Sword")] * 3, [monster("Black Hound")] * 2),
    "a shoot-out": (NIGHTS, [GUNMAN] * 2, [GUNMAN] * 2),
    "auto-fire": (NIGHTS, [fighter(SCORPION, skills={"Ranged": 3})] * 3, [GUNMAN] * 4),
    "swords": (NIGHTS, [SWORDSMAN] * 2, [SWORDSMAN] * 2),
    "armour": (NIGHTS, [fighter(SCORPION)] * 2, [fighter("Sword", "Modern heavy armour")] * 2),
    "a hound": (NIGHTS, [GUNMAN, fighter("Knife")], [monster("Black Hound")]),
}


def wins(ruleset, ours, theirs, fights, level, their_level="reckless"):
    orders = {"A": Orders(level=level), "B": Orders(level=their_level)}
    return staged(ruleset, ours, theirs, fights=fights)._replace(orders=orders).played().wins


def standard_errors(one, other, fights):
    """How far the first count of wins is above the second."""
    share = (one + other + 2) / (2 * fights + 4)
    return (one - other) / sqrt(2 * fights * share * (1 - share))


def careful_against_reckless(name, fights):
    """The wins at each level against Reckless foes."""
    return [wins(*SPREAD[name], fights, level)["A"] for level in ("careful", "reckless")]


def forwards_and_backwards(name, fights, level):
    """The first side's wins, and its wins with the sides and their names listed backwards."""
    ruleset, ours, theirs = SPREAD[name]
    forwards = wins(ruleset, ours, theirs, fights, level, level)["A"]
    return forwards, wins(ruleset, theirs[::-1], ours[::-1], fights, level, level)["B"]
