"""A contest under Infinitas with no file behind it."""

from msgspec.structs import replace

from gamemanager.core.combat.commands import Join, Next
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.records.record_types import Character
from gamemanager.rulesets.infinitas import INFINITAS
from gamemanager.rulesets.infinitas.combat.commands import Adjust
from gamemanager.rulesets.infinitas.combat.contest import Contest
from gamemanager.rulesets.infinitas.sheet import SHEET, InfinitasSheet
from tests.support import Script, shipped_rules

RULES = shipped_rules(INFINITAS)
COMBAT = INFINITAS.combat


def person(skill=0, points=3, **skills):
    sheet = InfinitasSheet(points=points, skills=dict.fromkeys(RULES.ways, skill) | skills)
    return SHEET.put(Character(name="", kind="agent"), sheet)


class ScriptedContest:
    """Contenders are A, B, C..., numbered from 0. `sides` has a letter for each one's side."""

    def __init__(self, *characters, sides="ABCDEF"):
        self.state = Contest(id="bout", name="Bout", rules=RULES)
        for name, side, character in zip("ABCDEF", sides, characters, strict=False):
            self.do(Join(replace(character, name=name), side))

    def __getitem__(self, who):
        return self.state.fighters[who]

    def do(self, command, dice="", overruled=False):
        with Script(dice) as script:
            table = GameTable(source=script, overruled=overruled)
            self.state, self.lines = COMBAT.resolve(command, self.state, table)
        self.log = "\n".join(map(plain, self.lines))
        return self

    def roll(self, *faces):
        return self.do(Next(), f"d6 {faces}")

    def stand(self, who, **changes):
        return self.do(Adjust(((who, replace(self[who].stance, **changes)),)))

    @property
    def points(self):
        return [fighter.points for fighter in self.state.fighters]


def duel(points=3):
    return ScriptedContest(person(points=points), person(points=points))
