"""The actions that are a roll of some skill, other than attacks."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.text import dotted, listed
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import interrupts, rolls, ties, turns
from gamemanager.rulesets.nights.combat.pools import Attempt
from gamemanager.rulesets.nights.model.sheet import NightsSheet, SufferedWound
from gamemanager.rulesets.nights.model.state import (
    FULL,
    SLOW,
    FightItem,
    NightsFight,
    NightsFighter,
    NightsScene,
    without,
)

ESCAPES = ("Melee", "Athletics", "Agility")


class SkillAction(Command, frozen=True, kw_only=True):
    """An action that is paid for, may be forestalled by others, and is then rolled."""

    actor: int
    adjust: Adjustments = AS_OFFERED
    enough: ClassVar[int | None] = 1  # more successes than this are of no use
    deliberate: ClassVar[bool] = False  # its skill can be a change of mind about initiative
    struggling: ClassVar[bool] = False  # it is open to somebody who is pinned

    def terms(self, state: NightsFight) -> tuple[str, int, str]:
        """Return the skill that is rolled, its cost in actions, and what it is for."""
        raise NotImplementedError

    def extra(self, state: NightsFight) -> Iterator[Modifier]:
        return iter(())

    def validate(self, scene: NightsScene) -> None:
        pass

    def result(self, scene: NightsScene, successes: int) -> None:
        raise NotImplementedError

    def attempt(self, state: NightsFight) -> Attempt:
        me, skill, extra = (
            state.fighters[self.actor],
            self.terms(state)[0],
            tuple(self.extra(state)),
        )
        return Attempt(state=state, fighter=me, skill=skill, adjust=self.adjust, extra=extra)

    def offers(self, state: NightsFight) -> list[Offer]:
        return self.attempt(state).offers()

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        _, cost, purpose = self.terms(state)
        takes = turns.COSTS.get(cost, "no action").capitalize() if state.round else ""
        return str(self.attempt(state).pool), dotted(takes, purpose)

    def begin(self, scene: NightsScene) -> bool:
        skill, cost, purpose = self.terms(scene.state)
        self.validate(scene)
        for reason in self.attempt(scene.state).objections():
            scene.forbid(reason)
        if cost and self.deliberate:
            turns.act_on(scene, self.actor, skill)
        turns.pay(scene, self.actor, cost, self.struggling or not cost)
        if cost and not interrupts.goes_ahead(
            scene,
            self.actor,
            obstacles=lambda state: self.attempt(state).objections(),
            doing=f"roll {skill} {purpose}".strip(),
        ):
            return False
        scene.say("{:name} rolls {}", scene[self.actor].name, f"{skill} {purpose}".strip())
        return True

    def resolve(self, scene: NightsScene) -> None:
        if self.begin(scene):
            attempt = self.attempt(scene.state)
            self.result(scene, rolls.roll_with_prayer(scene, attempt, attempt.skill, self.enough))


class SkillRoll(SkillAction, frozen=True, kw_only=True, tag="SkillRoll"):
    skill: str
    cost: int = 0
    enough: ClassVar[int | None] = None
    deliberate: ClassVar[bool] = True

    def terms(self, state: NightsFight) -> tuple[str, int, str]:
        return self.skill, self.cost, ""

    def result(self, scene: NightsScene, successes: int) -> None:
        verdict = f"It works, with {rolls.successes(successes)}." if successes else "It fails."
        scene.say("{}", verdict, tone="good" if successes else "bad")


class Aid(SkillAction, frozen=True, kw_only=True, tag="Aid"):
    """An attempt to help somebody with first aid or a word of command."""

    target: int
    skill: Literal["Medicurgy", "Command"] = "Medicurgy"
    mends: str = "Resilience"  # or Fortitude, or the id of a critical
    enough: ClassVar[int | None] = None
    deliberate: ClassVar[bool] = True

    def hurt(self, state: NightsFight) -> SufferedWound | None:
        return next(
            (h for h in state.fighters[self.target].sheet.hurts if h.id == self.mends), None
        )

    def terms(self, state: NightsFight) -> tuple[str, int, str]:
        hurt, name = self.hurt(state), state.fighters[self.target].name
        return self.skill, FULL, f"for {name}’s {hurt.name if hurt else self.mends}"

    def extra(self, state: NightsFight) -> Iterator[Modifier]:
        if hurt := self.hurt(state):
            yield Modifier("treatment", hurt.wound.name, hurt.wound.treatment)

    def validate(self, scene: NightsScene) -> None:
        patient, hurt = scene[self.target], self.hurt(scene.state)
        current = {
            "Resilience": patient.sheet.current_resilience,
            "Fortitude": patient.sheet.current_fortitude,
        }
        if self.mends not in current and not (hurt and hurt.dies_in is not None):
            raise Problem(f"{patient.name} has no such wound to treat.")
        if patient.gone:
            scene.forbid(f"{patient.name} {scene.state.why_out(patient)}.")
        if hurt and self.skill != "Medicurgy":
            scene.forbid("Only Medicurgy stops a death clock.")
        if not hurt and current[self.mends]:
            scene.forbid(f"{patient.name} has {self.mends} left. This helps only someone broken.")

    def result(self, scene: NightsScene, successes: int) -> None:
        patient, hurt = scene[self.target], self.hurt(scene.state)
        if not successes:
            scene.say("It does not help.", tone="bad")
            return
        if hurt:
            _treat(scene, patient, hurt)
            told = "is no longer dying of it"
        elif self.mends == "Fortitude":
            ties.change_sheet(
                scene, patient.id, lambda s: s.with_fortitude(max(1, s.current_fortitude))
            )
            told = "has Fortitude again"
        else:
            ties.change_sheet(
                scene, patient.id, lambda s: s.with_resilience(s.current_resilience + successes)
            )
            told = f"has Resilience {scene[patient.id].sheet.current_resilience}"
        scene.say("{:name} {}.", patient.name, told, tone="good")


def _treat(scene: NightsScene, patient: NightsFighter, hurt: SufferedWound) -> None:
    """Stop a death clock. Ruling: recovery does not begin until the fight is over."""
    wound = hurt.wound
    if scene.state.round and any(effect.lasts == "recovery" for effect in wound.effects):
        scene.put(
            replace(scene[patient.id], recovers_later=patient.recovers_later | {hurt.id: wound})
        )
        wound = replace(wound, effects=tuple(e for e in wound.effects if e.lasts != "recovery"))

    def treated(sheet: NightsSheet) -> NightsSheet:
        return sheet.with_wounds({hurt.id: wound}).treated(hurt.id)

    ties.change_sheet(scene, patient.id, treated)


class BreakFree(SkillAction, frozen=True, kw_only=True, tag="BreakFree"):
    skill: str = "Melee"
    struggling: ClassVar[bool] = True

    def terms(self, state: NightsFight) -> tuple[str, int, str]:
        return self.skill, SLOW, "to break free"

    def extra(self, state: NightsFight) -> Iterator[Modifier]:
        yield Modifier("pinned", "Pinned", -2 * state.fighters[self.actor].pinned)

    def grip(self, state: NightsFight) -> Attempt:
        """Ruling: the holder rolls the best of the same three skills."""
        held_by = state.fighters[self.actor].held_by
        if held_by is None:
            raise Problem(f"Nobody is holding {state.fighters[self.actor].name}.")
        holder = state.fighters[held_by]
        best = max(ESCAPES, key=lambda skill: state.acting_sheet(holder).dice(skill, state.rules))
        return Attempt(state=state, fighter=holder, skill=best, adjust=self.adjust, roll="grip")

    def offers(self, state: NightsFight) -> list[Offer]:
        return [*self.attempt(state).offers(), self.grip(state).offer]

    def resolve(self, scene: NightsScene) -> None:
        self.grip(scene.state)
        if self.skill not in ESCAPES:
            scene.forbid(f"A grapple is broken with {listed(ESCAPES, 'or')}.")
        if not self.begin(scene) or scene[self.actor].held_by is None:
            return
        me, grip = scene[self.actor], self.grip(scene.state)
        needs = f"{me.name} needs more successes than {grip.fighter.name}"
        mine = rolls.roll_pool(scene, self.attempt(scene.state), "breaking free", needs)
        needs = f"{grip.fighter.name} needs {rolls.successes(mine.successes)} to hold on"
        theirs = rolls.roll_pool(scene, grip, "holding on", needs).successes
        if rolls.second_chance(scene, me, mine, theirs + 1).successes > theirs:
            scene.put(replace(scene[me.id], held_by=None, pinned=False))
            scene.say("{:name} breaks free.", me.name, tone="good")
        else:
            scene.say("{:name} is still held.", me.name, tone="bad")


class Douse(SkillAction, frozen=True, kw_only=True, tag="Douse"):
    patient: int

    def terms(self, state: NightsFight) -> tuple[str, int, str]:
        return "Agility", SLOW, f"to put out the fire on {state.fighters[self.patient].name}"

    def validate(self, scene: NightsScene) -> None:
        if not scene[self.patient].burning:
            raise Problem(f"{scene[self.patient].name} is not on fire.")

    def result(self, scene: NightsScene, successes: int) -> None:
        if successes:
            scene.put(replace(scene[self.patient], burning=0))
        scene.say(
            "The fire {}.",
            "is out" if successes else "burns on",
            tone="good" if successes else "bad",
        )


class Unjam(SkillAction, frozen=True, kw_only=True, tag="Unjam"):
    weapon: str

    def terms(self, state: NightsFight) -> tuple[str, int, str]:
        return "Technology", SLOW, "to clear the jam"

    def validate(self, scene: NightsScene) -> None:
        if self.weapon not in scene[self.actor].jammed:
            raise Problem("That weapon is not jammed.")

    def result(self, scene: NightsScene, successes: int) -> None:
        if successes:
            scene.put(
                replace(scene[self.actor], jammed=without(scene[self.actor].jammed, self.weapon))
            )
        scene.say(
            "It {}.",
            "is clear" if successes else "is still jammed",
            tone="good" if successes else "bad",
        )


def concealed(fighter: NightsFighter, state: NightsFight) -> list[FightItem]:
    stowed = (kit for kit in fighter.has("weapon") if not (kit.equipped or kit.natural))
    return [kit for kit in stowed if kit.effects(state.rules).source_of("conceal")]


class Spot(SkillAction, frozen=True, kw_only=True, tag="Spot"):
    """An attempt to find the hidden weapons that somebody carries."""

    target: int

    def terms(self, state: NightsFight) -> tuple[str, int, str]:
        return "Observation", 0, f"to spot what {state.fighters[self.target].name} is hiding"

    def extra(self, state: NightsFight) -> Iterator[Modifier]:
        hidden = concealed(state.fighters[self.target], state)
        hardest = min((kit.effects(state.rules).total("conceal") for kit in hidden), default=0)
        yield Modifier("hidden", "Well hidden", hardest)

    def result(self, scene: NightsScene, successes: int) -> None:
        found = concealed(scene[self.target], scene.state) if successes else []
        scene.say(
            "Spots {}.",
            listed(kit.name for kit in found) or "nothing",
            tone="good" if found else "muted",
        )
