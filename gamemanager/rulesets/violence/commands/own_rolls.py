"""Resolves a player's own side of a check, an attack or a hit. The foe's side is the GM's."""

from collections.abc import Iterator
from typing import Literal

from gamemanager.core import dice
from gamemanager.core.combat.own_rolls import PLAYER, STAND_IN, OwnRollRules
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer, total
from gamemanager.core.combat.state import Command
from gamemanager.core.combat.wound_causes import WoundCause
from gamemanager.core.errors import Problem
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat import bullets, harm, melee_rolls, pseudohistorical, rolls
from gamemanager.rulesets.violence.commands import checks, melee
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.shooting import Shoot
from gamemanager.rulesets.violence.model.profiles import Ammunition, ViolenceGear
from gamemanager.rulesets.violence.model.rules import PSEUDOHISTORICAL, ViolenceRange, Zone
from gamemanager.rulesets.violence.model.state import (
    CarriedGear,
    ViolenceFight,
    ViolenceFighter,
    ViolenceScene,
    require_able,
    require_there,
)

HitKind = Literal["shot", "melee", "blast", "other"]


class OwnCheck(checks.Check, frozen=True, tag="OwnCheck"):
    """Gives only the total, which the GM compares with the Difficulty Value."""

    def resolve(self, scene: ViolenceScene) -> None:
        modifiers = self.adjust.active(checks.offer_for(scene[self.actor], ""))
        stakes = rolls.Stakes(f"Beats a DV of {self.difficulty}", "Does not")
        what, needs = self.what or "Check", self.difficulty + 1
        _, working = rolls.d20(scene.table, self.actor, what, modifiers, needs, stakes)
        scene.say(rolls.WORKING + "{}", *working, modifiers, by=self.actor)


class OwnShot(Shoot, frozen=True, tag="OwnShot"):
    variant: str = ""  # that this fight is played under

    def _aim_modifiers(self, state: ViolenceFight) -> list[Modifier]:
        return super()._aim_modifiers(replace(state, variant=self.variant))

    def offers(self, state: ViolenceFight) -> Iterator[Offer]:
        yield self.aim(state)

    def _land(
        self,
        scene: ViolenceScene,
        shooter: ViolenceFighter,
        gun: CarriedGear | None,
        distance: ViolenceRange,
        count: int,
    ) -> None:
        """Does nothing, since the target's Injury Checks are the GM's."""


class OwnThrow(Throw, frozen=True, tag="OwnThrow"):
    def offers(self, state: ViolenceFight) -> Iterator[Offer]:
        return iter(())

    def _blast(self, scene: ViolenceScene, who: int, zone: Zone) -> None:
        scene.say("The GM rolls for whoever is in the blast.", tone="muted")


class OwnMelee(Command, frozen=True, tag="OwnMelee"):
    """Adds all of the player's modifiers. The gap is the same as if only the lead were added."""

    weapon: str = ""
    adjust: Adjustments = AS_OFFERED
    variant: str = ""  # that this fight is played under

    def offers(self, state: ViolenceFight) -> list[Offer]:
        me, state = state.fighters[PLAYER], replace(state, variant=self.variant)
        return [Offer("melee", "Modifiers", melee.modifiers_for(me, me.arm(self.weapon), state))]

    def resolve(self, scene: ViolenceScene) -> None:
        require_able(scene, PLAYER)
        modifiers = self.adjust.active(self.offers(scene.state)[0])
        roll = melee_rolls.MeleeRoll(
            scene[PLAYER], melee.dice_for(scene[PLAYER], 0), total(modifiers)
        )
        rolled = scene.table.roll(PLAYER, "Melee", *dice.parse(roll.expression).sides)
        score = roll.score(rolled.faces)
        scene.say("{}{:+} = {}{}", rolled, roll.bonus, score, modifiers, by=PLAYER)
        weapons = "adds what weapons and shields give, and " if self.variant else ""
        scene.say("The GM {}compares it with the foe’s die and modifiers.", weapons, tone="muted")


class TakeHit(Command, frozen=True, tag="TakeHit"):
    kind: HitKind = "shot"
    calibre: str = "pistol"  # a key of the gear classes
    distance: ViolenceRange = "medium"
    bullets: int = 1
    gap: int = 0  # by which the player won the melee
    cause: WoundCause = "blunt"  # which names the wound, unless it is from a shot or a blast
    zone: str = "shrapnel"
    injuries: int = 1  # that something else gives outright
    checked: bool = False  # it calls for an Injury Check too
    adjust: Adjustments = AS_OFFERED
    family: str = ""  # of the foe's weapon, in a Pseudohistorical melee
    ranged_family: str = ""  # of the foe's weapon, for a Pseudohistorical shot

    @property
    def _is_pseudohistorical_loss(self) -> bool:
        return self.kind == "melee" and bool(self.family) and "down" in melee_rolls.band(self.gap)

    def _gun(self, state: ViolenceFight) -> CarriedGear:
        name = state.rules.gear_class(self.calibre).name
        gear = ViolenceGear(self.calibre, family=self.ranged_family)
        return CarriedGear("", self.ranged_family or name, gear, Ammunition(), 1, True)

    def _when_shot(self, state: ViolenceFight) -> ViolenceFight:
        return replace(state, variant=PSEUDOHISTORICAL if self.ranged_family else "")

    def _blast(self) -> Throw:
        return Throw(STAND_IN, "", ((PLAYER, self.zone),), self.adjust)

    def offers(self, state: ViolenceFight) -> Iterator[Offer]:
        me, foe = state.fighters
        if self.kind == "shot":
            yield bullets.check_offer(
                foe, self._gun(state), self.distance, me, self._when_shot(state)
            )
        elif self.kind == "blast":
            yield from self._blast().offers(state)
        elif self._is_pseudohistorical_loss:
            table = state.rules.melee_against_armour
            against = pseudohistorical.check_modifiers(table, self.family, (), state.rules, me)
            yield harm.check_offer(me, against)
        elif self.kind == "other" and self.checked:
            yield harm.check_offer(me, harm.check_modifiers(me, state.rules, ()))

    def resolve(self, scene: ViolenceScene) -> None:
        require_there(scene, PLAYER)
        had = scene[PLAYER].injuries
        if self.kind == "shot":
            scene.state = self._when_shot(scene.state)
            for _ in range(self.bullets):
                gun = self._gun(scene.state)
                bullets.land(scene, scene[STAND_IN], gun, self.distance, PLAYER, self.adjust)
        elif self._is_pseudohistorical_loss:
            harm.suffer(scene, PLAYER, "melee", "injured", cause=self.cause)
            (offer,) = self.offers(scene.state)  # which counts that Injury
            if harm.injury_check(scene, scene[PLAYER], self.adjust.active(offer)) == "down":
                harm.suffer(scene, PLAYER, "melee", "down", cause=self.cause)
        elif self.kind == "melee":
            harm.suffer(scene, PLAYER, "melee", *melee_rolls.band(self.gap), cause=self.cause)
        elif self.kind == "blast":
            self._blast().resolve(scene)
        elif not (self.injuries or self.checked):
            raise Problem("Give an Injury, or an Injury Check.")
        else:
            harm.injure(scene, PLAYER, "melee", self.injuries, self.cause)
            for offer in self.offers(scene.state):
                harm.hit(scene, scene[PLAYER], "melee", self.adjust.active(offer), self.cause)
        me = scene[PLAYER]
        if me.sheet.dying and me.injuries > had:  # hurt again, and so to roll again
            scene.put(replace(me, downed_by=me.downed_by or "melee"))


class OwnEnding(Command, frozen=True, tag="OwnEnding"):
    """Rolls for the life of a player who has gone Down, unless the GM has settled that."""

    is_settled: bool = False

    def resolve(self, scene: ViolenceScene) -> None:
        me = scene[PLAYER]
        if self.is_settled:
            scene.say("{:name} is no longer Down.", me.name)
        elif me.downed_by:
            scene.put(replace(me, sheet=replace(me.sheet, dying=False)))
            scene.combat.conclude(scene)
        scene.state = replace(scene.state, over=True)


OWN_ROLLS = OwnRollRules(
    (OwnCheck, OwnShot, OwnThrow, OwnMelee, TakeHit, OwnEnding),
    TakeHit,
    ("down", "downed_by"),
    OwnEnding(),
    before_rest="You are Down. Press “Roll to live” before you rest.",
    before_sending="Nor is being Down, so press “Roll to live” and send it again.",
)
