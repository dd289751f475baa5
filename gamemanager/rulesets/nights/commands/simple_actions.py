"""The actions that need no roll."""

from collections.abc import Iterator
from typing import Literal

from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import interrupts, strikes, ties, turns
from gamemanager.rulesets.nights.model.rules import Cover
from gamemanager.rulesets.nights.model.state import (
    FAST,
    FULL,
    SLOW,
    FightItem,
    NightsFight,
    NightsScene,
    actions_in_words,
    without,
)

# This stands in for a mover's cover while others get in first, and is lost as any cover would be.
BREAKING_COVER = Cover("Breaking cover", penalty=0)


class Ready(Command, frozen=True, tag="Ready"):
    actor: int
    how: Literal["aim", "defend", "overwatch"]

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        rest = actions_in_words(state.fighters[self.actor].actions - FAST)
        return "A fast action", {
            "aim": "Two more dice on their next attack.",
            "defend": "Held until their next turn, to contest one melee attack.",
            "overwatch": f"Holds the rest of the turn ({rest}) to get in ahead of an enemy.",
        }[self.how]

    def resolve(self, scene: NightsScene) -> None:
        me = scene[self.actor]
        if self.how == "aim" and me.aiming:
            raise Problem(f"{me.name} is aiming already.")
        if self.how == "overwatch" and me.overwatch:
            raise Problem(f"{me.name} is on overwatch already.")
        if self.how == "overwatch" and me.actions == FAST:
            scene.forbid(f"{me.name} would have no action left to hold for overwatch.")
        turns.pay(scene, me.id, FAST)
        if self.how == "aim":
            scene.put(replace(scene[me.id], aiming=True))
            scene.say("{:name} takes aim.", me.name)
        elif self.how == "defend":
            scene.put(replace(scene[me.id], defends=me.defends + 1))
            scene.say("{:name} holds a Defend.", me.name)
        else:
            held = max(FAST, scene[me.id].actions)
            scene.put(replace(scene[me.id], overwatch=held, actions=0))
            scene.say("{:name} goes on overwatch.", me.name)


_ABOUT_TO = {"cover": "take cover", "prone": "drop prone", "stand": "stand up"}


class Reposition(Command, frozen=True, tag="Reposition"):
    actor: int
    how: Literal["move", "cover", "prone", "stand", "release"] = "move"
    cover: Cover = Cover()
    into_fire: bool = False  # onto ground that somebody is suppressing

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        return "No action" if self.how == "release" else "A fast action", {
            "move": "Leaves any cover and smoke behind. There is no map: say where they go.",
            "cover": "It counts until they move, though attacking from it exposes them.",
            "prone": "Shots at them have one die fewer.",
            "stand": "Back on their feet.",
            "release": "Lets go of whoever they are grappling.",
        }[self.how]

    @property
    def walking(self) -> bool:
        return self.how in ("move", "cover")

    def _objections(self, state: NightsFight) -> Iterator[str]:
        me = state.fighters[self.actor]
        effects = state.effects(me)
        lame = effects.suffers("Cannot walk") if self.how != "cover" else ""
        if (self.walking or self.how == "stand") and (wound := effects.suffers("Immobile") or lame):
            yield f"{me.name} cannot, because of {wound}."
        if self.walking and me.held_by is not None:
            yield f"{me.name} is grappled, and cannot get away."

    def _obstacles(self, state: NightsFight) -> Iterator[str]:
        """Ruling: somebody who is knocked down as they set off does not get there."""
        yield from self._objections(state)
        if self.walking and state.fighters[self.actor].prone:
            yield "Prone"

    def _goes_ahead(self, scene: NightsScene) -> bool:
        me, moving = scene[self.actor], self.how == "move"
        if moving:
            scene.put(replace(scene[me.id], cover=me.cover and BREAKING_COVER, peeking=0, smoke=0))
        exposed, entering = self.how in ("move", "stand"), self.walking and self.into_fire
        doing = _ABOUT_TO.get(self.how, self.how)
        going = interrupts.goes_ahead(scene, me.id, None, exposed, entering, self._obstacles, doing)
        if moving and going:
            scene.put(replace(scene[me.id], cover=None, peeking=0))
        elif moving:
            cover = scene[me.id].cover and me.cover
            scene.put(replace(scene[me.id], cover=cover, peeking=me.peeking, smoke=me.smoke))
        return going

    def resolve(self, scene: NightsScene) -> None:
        me, walking = scene[self.actor], self.walking
        if (self.how == "prone" and me.prone) or (self.how == "stand" and not me.prone):
            raise Problem(f"{me.name} is {'prone' if me.prone else 'standing'} already.")
        for reason in self._objections(scene.state):
            scene.forbid(reason)
        turns.pay(scene, me.id, 0 if self.how == "release" else FAST)
        if self.how != "release":
            if not self._goes_ahead(scene):
                return
            ties.keep_stance(scene, me)
        if walking or self.how == "release":
            for held in (f for f in scene.state.fighters if f.held_by == me.id):
                scene.put(replace(scene[held.id], held_by=None, pinned=False))
                scene.say("{:name} lets go of {:name}.", me.name, held.name)
        if self.how == "move" or (walking and self.into_fire):
            interrupts.update_suppression(scene, me.id, self.into_fire)
        if self.how == "cover":
            scene.put(replace(scene[me.id], cover=self.cover, peeking=0))
            scene.say("{:name} takes cover: {}.", me.name, self.cover.name)
        elif self.how == "move":
            scene.say("{:name} moves.", me.name)
        elif self.how != "release":
            scene.put(replace(scene[me.id], prone=self.how == "prone"))
            scene.say("{:name} {}.", me.name, "drops prone" if self.how == "prone" else "stands up")


Handling = Literal["draw", "pick up", "reload", "hide behind", "fend with", "move", "work"]
HANDLING: dict[Handling, tuple[int, str]] = {
    "draw": (FAST, "draws"),
    "pick up": (FAST, "picks up"),
    "reload": (SLOW, "reloads"),
    "hide behind": (0, "hides behind"),
    "fend with": (0, "defends actively with"),
    "move": (FAST, "picks up, moves or switches on something"),
    "work": (FULL, "spends the round on something else"),
}
_ABOUT_TO_HANDLE = {
    "move": "move or switch on something",
    "work": "spend the round on something else",
}


class Handle(Command, frozen=True, tag="Handle"):
    actor: int
    how: Handling = "move"
    item: str = ""

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        return turns.COSTS.get(HANDLING[self.how][0], "no action").capitalize(), ""

    def resolve(self, scene: NightsScene) -> None:
        me, (cost, verb) = scene[self.actor], HANDLING[self.how]
        item = me.item(self.item)
        if not item and self.how not in ("move", "work"):
            raise Problem(f"{me.name} no longer has that.")
        if item and item.id in me.dropped and self.how != "pick up":
            scene.forbid(f"The {item.name} has been dropped. Pick it up first.")
        if self.how == "hide behind" and (why := strikes.why_no_shield(me, scene.state)):
            scene.forbid(f"{me.name} {why}, and cannot hide behind a shield.")
        heavy = strikes.too_heavy(me, item, scene.state) if item and not cost else ""
        if heavy:
            scene.forbid(heavy)
            scene.put(replace(scene[me.id], waived=(*me.waived, self.item)))
        turns.pay(scene, me.id, cost)
        doing = f"{self.how} the {item.name}" if item else _ABOUT_TO_HANDLE[self.how]
        exposed = self.how == "pick up"
        if cost and not interrupts.goes_ahead(scene, me.id, exposed=exposed, doing=doing):
            return
        if item:
            self._use(scene, item)
        scene.say("{:name} {}{}.", me.name, verb, f" the {item.name}" if item else "")

    def _use(self, scene: NightsScene, item: FightItem) -> None:
        me = scene[self.actor]
        if self.how == "reload":
            scene.put(
                replace(
                    scene[me.id], empty=without(me.empty, item.id), bursts=me.bursts | {item.id: 0}
                )
            )
        elif self.how in ("hide behind", "fend with"):
            ties.keep_stance(scene, me)
            scene.put(replace(scene[me.id], passive_shield=self.how == "hide behind"))
        elif item.kind == "gear" or item.gear.base.form == "grenade":
            scene.put(replace(me, dropped=without(me.dropped, item.id)))
        else:
            scene.put(me.wielding(item))
