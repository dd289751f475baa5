"""A fight under any rule system with no file behind it: A and B are Us, and C and D are Them."""

from gamemanager.core.combat.commands import Correct, Join, Next
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.goals.commands import SetGoals
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.outcome import outcome_of
from gamemanager.core.combat.rolls.prompts import Faces
from gamemanager.core.combat.ways_out.rows import full_order
from gamemanager.core.records.goals import Goal, GoalSet
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import document, replace
from gamemanager.rulesets import RULESETS
from gamemanager.rulesets.nights.model.sheet import SHEET, NightsSheet
from tests.support import Script, shipped_rules

A, B, C, D = range(4)
SYSTEMS = {each.key: each for each in RULESETS}


def _level(prompt):
    """Threes, on which nobody loses a round of Infinitas or dies after Violence."""
    return Faces((3,) * len(prompt.sides))


class GoalFight:
    def __init__(self, system, sides=("Us", "Us", "Them", "Them"), speeds=(3, 2, 1, 0)):
        self.system, self.ruleset = system, SYSTEMS[system]
        self.combat = self.ruleset.combat
        self.state = self.combat.fight(id="bout", name="Bout", rules=shipped_rules(self.ruleset))
        for name, side, speed in zip("ABCD", sides, speeds, strict=False):
            sheet = NightsSheet(skills={"Athletics": speed, "Observation": 3})
            self.do(Join(SHEET.put(Character(name=name, kind="npc"), sheet), side))

    def __getitem__(self, who):
        return self.state.fighters[who]

    def do(self, command, dice=None):
        with Script(dice or "") as script:
            table = GameTable(source=_level if dice is None else script)
            self.state, lines = self.combat.resolve(command, self.state, table)
        self.log = "\n".join(map(plain, lines))
        return self

    def goal(self, kind, who=None, **fields):
        named = {} if who is None else {"record": self[who].record.id, "name": self[who].name}
        return Goal(id=kind, kind=kind, **named, **fields)

    def aim(self, *goals, needs_all=True):
        return self.do(SetGoals(GoalSet(side="Us", goals=goals, needs_all=needs_all)))

    def begin(self):
        """Reaches the point at which round 1 is the one to be played."""
        return self.do(Next()) if self.combat.goals.has_turns else self

    def play(self, rounds=1):
        until = self.combat.goals.rounds_played(self.state) + rounds
        while self.combat.goals.rounds_played(self.state) < until:
            self.do(Next())
        return self

    def correct(self, who, **fields):
        return self.do(Correct(who, document(replace(self[who], **fields))))

    def fell(self, who, down=True):
        if self.system == "violence":
            return self.correct(who, down=down)
        if self.system == "nights":
            return self.correct(who, sheet=self[who].sheet.with_resilience(0 if down else 2))
        return self.correct(who, lost=9 if down else 0)

    def work(self, who):
        return self.combat.goals.work(self.state, who, self.state.goals.plan.find("task"))

    def status(self, kind):
        return self.state.goals.progress[kind].status

    def badges(self, who):
        row = next(each for each in full_order(self.combat, self.state) if each.id == who)
        return [badge.text for badge in row.badges]

    @property
    def winner(self):
        outcome = outcome_of(self.combat, self.state)
        return outcome.winner if outcome else "undecided"
