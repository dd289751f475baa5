"""Defines what can be done between the rounds of a contest."""

from gamemanager.core.combat.logs.transcript import ASIDE
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer, total
from gamemanager.core.combat.rolls.prompts import GM, RollTerms
from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.text import fold, listed, signed
from gamemanager.core.value import replace
from gamemanager.rulesets.infinitas.combat.contest import (
    USUAL_EQUIPMENT,
    Contender,
    Contest,
    InfinitasScene,
    Stance,
    declare_victor,
)


class Adjust(Command, frozen=True, tag="Adjust"):
    stances: tuple[tuple[int, Stance], ...]

    def resolve(self, scene: InfinitasScene) -> None:
        for who, stance in self.stances:
            before = scene[who].stance
            scene.put(replace(scene[who], stance=stance))
            fighter = scene[who]
            way, modifiers = scene.state.way(fighter), scene.state.modifiers(fighter)
            scene.say("{}: {}{}", fighter.name, way, modifiers, tone=ASIDE)
            if abs(stance.equipment) > USUAL_EQUIPMENT and stance.equipment != before.equipment:
                scene.say(
                    "Equipment at {} is outside the usual −2 to +2.",
                    signed(stance.equipment),
                    tone=ASIDE,
                )


class TakeSides(Command, frozen=True, tag="TakeSides"):
    sides: tuple[tuple[int, str], ...] = ()  # none, for everyone for themselves

    def resolve(self, scene: InfinitasScene) -> None:
        if not self.sides:
            names = [fighter.name for fighter in scene.state.fighters]
            for fighter in scene.state.present:
                namesake = names.index(fighter.name) != fighter.id
                scene.put(
                    replace(
                        scene[fighter.id],
                        side=fighter.name + (f" ({fighter.id + 1})" if namesake else ""),
                    )
                )
            scene.say("It is everyone for themselves.")
        for who, side in self.sides:
            if not side.strip():
                raise Problem("Give the side a name.")
            scene.put(replace(scene[who], side=side.strip()))
            scene.say("{:name} sides with {}.", scene[who].name, side.strip())


class Withdraw(Command, frozen=True, tag="Withdraw"):
    who: int
    returns: bool = False

    def resolve(self, scene: InfinitasScene) -> None:
        fighter = scene[self.who]
        if self.returns and not fighter.withdrawn:
            raise Problem(f"{fighter.name} has not withdrawn.")
        if not self.returns and not fighter.contending:
            scene.forbid(f"{fighter.name} is in no state to withdraw.")
        scene.put(replace(scene[self.who], withdrawn=not self.returns))
        scene.say("{:name} {}.", fighter.name, "comes back" if self.returns else "withdraws")
        if fighter.contending:
            declare_victor(scene)


class Kill(Command, frozen=True, tag="Kill"):
    """Records a death, which dice never cause.

    It needs consent, and the GM cannot overrule that.
    """

    who: int
    player: str = ""
    operators: tuple[str, ...] = ()

    def resolve(self, scene: InfinitasScene) -> None:
        fighter = scene[self.who]
        if fighter.dead:
            raise Problem(f"{fighter.name} is already dead.")
        operators = list({fold(n.strip()): n.strip() for n in self.operators if n.strip()}.values())
        if self.player.strip():
            consent = f"with the consent of the player, {self.player.strip()}"
        elif len(operators) >= 2:
            consent = f"with the approval of the operators {listed(operators)}"
        else:
            raise Problem(
                "A death needs the player’s consent, or that of two different operators. Name them."
            )
        scene.put(replace(scene[self.who], dead=True, consent=consent))
        scene.say("{:name} is killed, {}.", fighter.name, consent, tone="bad")
        if fighter.contending:
            declare_victor(scene)


def require_consent(scene: InfinitasScene, before: Contender) -> None:
    if scene[before.id].dead and not before.dead:
        raise Problem("A death needs consent. Use “Record a death”.")


def passes(ours: int, theirs: int) -> bool:
    """House: a check passes on a tie, since every side tied for the highest total wins a round."""
    return ours >= theirs


class RollAlone(Command, frozen=True, tag="RollAlone"):
    """Makes one character's roll, for a check or for a contest that is being run elsewhere."""

    actor: int
    way: str
    adjust: Adjustments = AS_OFFERED
    against: int | None = None  # the modifier of an opposing roll, if one is to be made

    def offers(self, state: Contest) -> list[Offer]:
        skill = Modifier(
            "skill", self.way, state.fighters[self.actor].sheet.skills.get(self.way, 0)
        )
        presets = (Modifier(p.name, p.name, p.value, on=False) for p in state.rules.presets)
        return [Offer("round", "Modifiers", (skill, *presets))]

    def outlook(self, state: Contest) -> tuple[str, str]:
        return f"d6 {signed(total(self.adjust.active(self.offers(state)[0])))}", ""

    def resolve(self, scene: InfinitasScene) -> None:
        self.roll(scene)

    def roll(self, scene: InfinitasScene) -> bool:
        """Makes the roll, and returns whether it passes. With nothing against it, it does."""
        name, modifiers = scene[self.actor].name, self.adjust.active(self.offers(scene.state)[0])
        terms = RollTerms(self.outlook(scene.state)[0], modifiers=modifiers)
        rolled = scene.table.roll(self.actor, f"The round, for {name}", 6, terms=lambda: terms)
        bonus = total(modifiers)
        scene.say("{:name} {}{:+} = {}{}", name, rolled, bonus, rolled.faces[0] + bonus, modifiers)
        if self.against is not None:
            opposing = scene.table.roll(GM, "The opposing roll", 6)
            theirs = opposing.faces[0] + self.against
            passed = passes(rolled.faces[0] + bonus, theirs)
            verdict = "{:good}" if passed else "{:bad}"
            word = "passes" if passed else "fails"
            scene.say("Against {}{:+} = {}, " + verdict, opposing, self.against, theirs, word)
            return passed
        return True
