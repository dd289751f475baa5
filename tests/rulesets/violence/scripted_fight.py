"""A fight under Violence with no file behind it, and the people to put in one."""

from msgspec.structs import replace

from gamemanager.core.combat.commands import Correct, Join
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import document
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.combat.rolls import ADVANTAGE, DISADVANTAGE
from gamemanager.rulesets.violence.commands.shooting import Shoot
from gamemanager.rulesets.violence.model.profiles import SHEET, Injury, ViolenceSheet
from gamemanager.rulesets.violence.model.state import ViolenceFight
from tests.support import BUILT_INS, Script, shipped_rules

RULES = shipped_rules(VIOLENCE)
COMBAT = VIOLENCE.combat


def armed(character, *gear):
    for name in gear:
        character = inventory.give(character, BUILT_INS.records[name])
    return character


def person(*gear, name="Someone", hurt=0, **sheet):
    injuries = tuple(Injury(f"Old wound {n}") for n in range(hurt))
    agent = SHEET.put(Character(name=name, kind="agent"), ViolenceSheet(injuries=injuries, **sheet))
    return armed(agent, *gear)


def monster(name, *gear):
    return armed(BUILT_INS.records[name], *gear)


def edges(roll, advantages=0, disadvantages=0):
    adjust = AS_OFFERED
    for unit in [ADVANTAGE] * advantages + [DISADVANTAGE] * disadvantages:
        adjust = adjust.add(roll, "Circumstance", unit=unit)
    return adjust


class ScriptedFight:
    """Combatants are numbered from 0, in the order given."""

    def __init__(self, *characters, **settings):
        self.state = ViolenceFight(id="bout", name="Bout", rules=replace(RULES, **settings))
        self.log = ""
        for character in characters:
            self.do(Join(character, character.kind))

    def __getitem__(self, who):
        return self.state.fighters[who]

    def do(self, command, dice="", overruled=False):
        with Script(dice) as script:
            table = GameTable(source=script, overruled=overruled)
            self.state, lines = COMBAT.resolve(command, self.state, table)
        self.log = "\n".join(map(plain, lines))
        return self

    def arm(self, who, index=0):
        """The id of something carried; empty if there is nothing."""
        return self[who].arms[index].id if self[who].arms else ""

    def shoot(self, dice, actor=0, target=1, **how):
        return self.do(Shoot(actor, target, self.arm(actor), **how), dice)

    def correct(self, who, dice="", **fields):
        return self.do(Correct(who, document(replace(self[who], **fields))), dice)

    def harm(self, who):
        """Its Injuries, and whether it is Down."""
        return self[who].injuries, self[who].down
