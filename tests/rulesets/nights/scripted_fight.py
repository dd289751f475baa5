"""A fight under 1001 Nights with no file behind it, and the people to put in one."""

import re
from copy import copy

from msgspec.structs import replace

from gamemanager.core.combat.commands import Correct, Join, Next
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.combat.rolls.prompts import (
    DECLINE,
    ChoicePrompt,
    Faces,
    Picks,
    RollPrompt,
    SuccessCount,
)
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import document
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.combat.spends import SpendPrompt
from gamemanager.rulesets.nights.commands.attacks import Attack
from gamemanager.rulesets.nights.commands.gm_actions import Afflict
from gamemanager.rulesets.nights.commands.skill_actions import SkillRoll
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.gear import GEAR
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES
from gamemanager.rulesets.nights.model.sheet import SHEET, NightsSheet
from gamemanager.rulesets.nights.model.state import NightsFight
from tests.support import BUILT_INS, Script, shipped_rules

RULES = shipped_rules(NIGHTS)
COMBAT = NIGHTS.combat
COVERS = {cover.name.split(",")[0]: cover for cover in RULES.covers}
WOUNDS = {w.name: ("Injury", w) for w in RULES.injuries}
WOUNDS |= {w.name: ("Critical", w) for w in RULES.criticals}
NOSE = "Injury: Broken nose"  # it asks only for a d6, and does nothing to a fight


def built(name, technology="", adds=(), removes=()):
    item = BUILT_INS.records[name]
    own = GEAR.of(item)
    own = gear.with_technology(own, name, technology) if technology else own
    return GEAR.put(item, replace(own, adds=own.adds + adds, removes=own.removes + removes))


def person(*things, kind="npc", attributes=(4, 4, 4, 4), speed=2, skills=None, **sheet):
    """Six dice in every skill, and Resilience and Fortitude 8. An NPC is offered no prayer."""
    ratings = {skill.name: 2 for skill in RULES.skills} | {"Athletics": speed, "Agility": speed}
    profile = NightsSheet(
        attributes=dict(zip(ATTRIBUTES, attributes, strict=True)),
        skills=ratings | (skills or {}),
        **sheet,
    )
    character = SHEET.put(Character(name="", kind=kind), profile)
    for thing in things:
        character = inventory.give(character, built(thing) if isinstance(thing, str) else thing)
    return character


def ticked(*ticks, improved="", adjust=AS_OFFERED):
    for tick in ticks:
        adjust = adjust.switch("situation", tick, True)
    return adjust.switch("pool", f"improved {improved}", True) if improved else adjust


class Answers:
    """Scripted dice and choices, in the order that they are asked for.

    A number is a count of successes, "d6 2, 5" is faces, a list is what to buy, and other words
    begin the label of an option, alone or paired with adjustments. An offer that the script does
    not take up is declined.
    """

    def __init__(self, *answers):
        self.left, self.asked = list(answers), []

    def __call__(self, prompt):
        self.asked.append(prompt)
        coming = self.left[0] if self.left else None
        if isinstance(prompt, ChoicePrompt):
            return self._choose(prompt, coming)
        assert self.left, f"nothing is scripted for “{prompt.label}”"
        self.left.pop(0)
        if isinstance(prompt, SpendPrompt):
            assert isinstance(coming, list | Picks), f"“{prompt.label}” is a spend, not {coming}"
            return Picks(tuple(coming)) if isinstance(coming, list) else coming
        if isinstance(coming, int):
            return SuccessCount(coming)
        assert re.match(r"d\d", str(coming)), f"“{prompt.label}” is a roll, not {coming}"
        with Script(coming) as script:
            return script(prompt)

    def _choose(self, prompt, coming):
        words, adjust = coming if isinstance(coming, tuple) else (coming, AS_OFFERED)
        for option in prompt.options:
            if isinstance(words, str) and option.label.startswith(words):
                self.left.pop(0)
                return Picks((option.key,), adjust)
        assert DECLINE in [o.key for o in prompt.options], f"“{prompt.label}” needs an answer"
        return Picks((DECLINE,))


def _plainly(prompt):
    """The first option, and threes on the dice."""
    if isinstance(prompt, RollPrompt):
        return Faces((3,) * len(prompt.sides))
    return Picks((prompt.options[0].key,))


class ScriptedFight:
    """Combatants are A, B, C..., numbered from 0, and A is against the rest.

    Until `next` begins round 1, anybody may act and it costs nothing.
    """

    def __init__(self, *characters, **settings):
        self.state = NightsFight(id="bout", name="Bout", rules=replace(RULES, **settings))
        for name, character in zip("ABCDEF", characters, strict=False):
            self.do(Join(replace(character, name=name), "Us" if name == "A" else "Them"))

    def __getitem__(self, who):
        return self.state.fighters[who]

    def do(self, command, *answers, overruled=False):
        script = Answers(*answers)
        table = GameTable(source=script, overruled=overruled)
        state, lines = COMBAT.resolve(command, self.state, table)
        assert not script.left, f"never asked for: {script.left}"
        self.state, self.asked, self.log = state, script.asked, "\n".join(map(plain, lines))
        return self

    def next(self, times=1):
        for _ in range(times):
            self.do(Next())
        return self

    def correct(self, who, **fields):
        return self.do(Correct(who, document(replace(self[who], **fields))))

    def wound(self, who, name):
        """On the right side, with 3 of each unit of time."""
        command = Afflict((who,), shock=0, wound=f"{WOUNDS[name][0]}: {name}")
        self.state, _ = COMBAT.resolve(command, self.state, GameTable(source=_plainly))
        return self

    def treat(self, who):
        sheet = self[who].sheet
        return self.correct(who, sheet=sheet.treated(sheet.hurts[-1].id))

    def kit(self, who, index=0):
        return self[who].kit[index].id

    def swing(self, actor=0, target=1, **how):
        return Attack(actor, target, how.pop("weapon", self[actor].weapon.id), **how)

    def attack(self, *answers, overruled=False, **how):
        return self.do(self.swing(**how), *answers, overruled=overruled)

    def resilience(self, who=1):
        return self[who].sheet.current_resilience

    def hurts(self, who=1):
        return [hurt.wound.name for hurt in self[who].sheet.hurts]

    @property
    def rolled(self):
        """The dice of each roll that the last command made."""
        return [prompt.sides for prompt in self.asked if isinstance(prompt, RollPrompt)]

    @property
    def questions(self):
        return [prompt.label for prompt in self.asked if isinstance(prompt, ChoicePrompt)]

    @property
    def purchases(self):
        """The last command's first chance to spend."""
        return next(prompt for prompt in self.asked if isinstance(prompt, SpendPrompt))

    # These look ahead, and change nothing.

    def pool(self, **how):
        return self.swing(**how).blow(self.state).pool

    def dice(self, **how):
        pool = self.pool(**how)
        return 0 if pool.desperate else len(pool.sides)

    def skill(self, name, who=0, adjust=AS_OFFERED):
        pool = SkillRoll(actor=who, skill=name, adjust=adjust).attempt(self.state).pool
        return 0 if pool.desperate else len(pool.sides)

    def defence(self, adjust=AS_OFFERED):
        """A's dice against B's bare hands."""
        taken = ("Defend", adjust)
        return copy(self).attack(taken, 0, 0, actor=1, target=0, weapon="bare").rolled[1]

    def prices(self, **how):
        """What A could buy on B, with its cost."""
        purchases = copy(self).attack(1, [], **how).purchases
        return {each.key: each.cost for each in purchases.purchases if not each.barred}

    def stress(self, *buys, **how):
        after = copy(self).attack(max(1, len(buys)), list(buys), **how)
        return self.resilience() - after.resilience()


def duel(*things, foe=(), **sheet):
    return ScriptedFight(person(*things, **sheet), person(*foe))


def race(*characters, **settings):
    """Round 1, with A about to act, and nobody tied."""
    bout = ScriptedFight(*characters, **settings).next()
    assert bout.state.turn == 0 and len({f.rank for f in bout.state.fighters}) == len(characters)
    return bout


def fast(*things, **sheet):
    return person(*things, speed=5, **sheet)


def slow(*things, **sheet):
    return person(*things, speed=0, **sheet)
