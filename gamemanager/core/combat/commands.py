"""Defines the commands that every rule system has."""

from typing import Any, ClassVar

import msgspec

from gamemanager.core import dice
from gamemanager.core.combat.conditions import Impose, Lift
from gamemanager.core.combat.goals.commands import AddSuccesses, MarkGoal, SetGoals
from gamemanager.core.combat.group_commands import Hide, Several, Together
from gamemanager.core.combat.items.commands import Drop, Give, PickUp, Take
from gamemanager.core.combat.names.aliases import SetAlias
from gamemanager.core.combat.names.combatant_names import new_names
from gamemanager.core.combat.positions import SetPosition
from gamemanager.core.combat.rolls.prompts import GM
from gamemanager.core.combat.state import Combatant, Command, NeutralScene
from gamemanager.core.combat.ways_out.carrying import Carry, Drag, PutDown
from gamemanager.core.combat.ways_out.commands import ComeBack, Surprise, TakeWayOut
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import fold, listed
from gamemanager.core.value import replace

MOST_COMBATANTS = 200


class Join(Command, frozen=True, tag="Join"):
    record: Character
    side: str
    count: str = "1"  # a number, or dice
    grouped: bool = True
    template: bool = False  # one of several copies, though it joins alone
    warnings: tuple[str, ...] = ()
    hidden: bool = False
    arrives: int = 0  # a round still to come, for reinforcements
    numbered: bool = False  # others of the same name are about to join
    seen_as: str | None = None  # None to be seen as the other copies of the record are

    def resolve(self, scene: NeutralScene) -> None:
        name = self.record.title
        count = scene.table.total(GM, f"Number of {name}", self.count)
        if count <= 0:
            scene.say("No {:name} appears.", name)
            return
        if len(scene.state.present) + count > MOST_COMBATANTS:
            raise Problem(f"A fight holds at most {MOST_COMBATANTS} combatants.")
        copies = [f for f in scene.state.fighters if f.record.id == self.record.id]
        if count == 1 and copies and copies[0].joined_as and copies[0].left:
            scene.put(replace(scene[copies[0].id], left=False, arrives=0, way_out=""))
            ids = [copies[0].id]
            for bearer in (who for who, load in scene.state.carried.items() if load in ids):
                PutDown(bearer).resolve(scene)
        else:
            ids = self._enlist(scene, count, len(copies))
        for who in ids if self.hidden else ():
            scene.put(replace(scene[who], hidden=True))
        alias = self.seen_as
        if alias := (copies[-1].seen_as if copies else "") if alias is None else alias:
            scene.put_all([replace(scene[who], seen_as=alias) for who in ids])
        if self.arrives > max(1, scene.state.round):
            for who in ids:
                scene.put(replace(scene[who], left=True, arrives=self.arrives))
            scene.say(
                "{:name} will arrive in round {}.", listed(scene[i].name for i in ids), self.arrives
            )
            return
        verb = "joins" if count == 1 else "join"
        scene.say("{:name} {} {}.", listed(scene[i].name for i in ids), verb, scene[ids[0]].side)
        for warning in self.warnings:
            scene.say("{}", warning, tone="warning")
        if scene.state.round:
            scene.combat.arrive(scene, ids)
        elif scene.state.surprised:
            fellows = [f for f in scene.state.present if f.side == self.side and f.id not in ids]
            if fellows and all(each.id in scene.state.surprised for each in fellows):
                Surprise(tuple(ids)).resolve(scene)

    def _enlist(self, scene: NeutralScene, count: int, earlier: int) -> list[int]:
        record = replace(self.record, history=())  # no fight needs it, and it only grows
        template = self.template or record.kind == "monster" or count + earlier > 1
        if template and record.kind == "agent":
            scene.forbid(f"There is only one {record.title}.")
        present = scene.state.fighters
        namesakes = sum(fold(each.record.title) == fold(record.title) for each in present)
        names = new_names(record.title, count, namesakes, (f.name for f in present), self.numbered)
        fighters = tuple(
            scene.combat.enlist(
                Combatant(
                    id=len(present) + n,
                    name=name,
                    side=self.side,
                    group=record.title if template and self.grouped else "",
                    record=record,
                    joined_as=None if template else record,
                )
            )
            for n, name in enumerate(names)
        )
        scene.state = replace(scene.state, fighters=present + fighters)
        return [fighter.id for fighter in fighters]


class Leave(Command, frozen=True, tag="Leave"):
    who: tuple[int, ...]

    def resolve(self, scene: NeutralScene) -> None:
        for who in self.who:
            scene.put(replace(scene[who], left=True, arrives=0, way_out=""))
            scene.say("{:name} leaves the fight.", scene[who].name)


class Next(Command, frozen=True, tag="Next"):
    passes_turn: ClassVar[bool] = True

    def resolve(self, scene: NeutralScene) -> None:
        scene.combat.advance(scene)


class End(Command, frozen=True, tag="End"):
    def resolve(self, scene: NeutralScene) -> None:
        if scene.state.over:
            raise Problem("The fight has already ended.")
        scene.say("After the fight", tone="heading")
        scene.combat.conclude(scene)
        scene.state = replace(scene.state, over=True)


class Correct(Command, frozen=True, tag="Correct"):
    """The GM sets a combatant's values by hand."""

    who: int
    fighter: dict[str, Any]

    def resolve(self, scene: NeutralScene) -> None:
        was, before = scene[self.who], _particulars(scene, self.who)
        try:
            scene.put(msgspec.convert(self.fighter | {"id": self.who}, type(was)))
        except msgspec.ValidationError as error:
            raise Problem(f"That correction cannot be made: {error}") from error
        scene.combat.corrected(scene, was)
        after = _particulars(scene, self.who)
        scene.say("The GM corrects {:name}.", scene[self.who].name)
        for label in before | after:
            old, new = before.get(label) or "none", after.get(label) or "none"
            if old != new:
                scene.say("{}: {} → {}", label, old, new, tone="muted")


def _particulars(scene: NeutralScene, who: int) -> dict[str, str]:
    fighter = scene[who]
    identity = {"Name": fighter.name, "Side": fighter.side, "Group": fighter.group}
    identity["Conditions"] = ", ".join(each.name for each in fighter.conditions)
    return identity | scene.combat.particulars(scene.state, fighter)


class Remark(Command, frozen=True, tag="Remark"):
    """Makes a free roll if the text is dice, and otherwise writes it in the log as a note."""

    text: str

    def resolve(self, scene: NeutralScene) -> None:
        if dice.is_meant(self.text):
            scene.table.total(GM, "Free roll", self.text.strip())
        else:
            scene.say("Note: {}", self.text, tone="muted")


COMMON: tuple[type[Command], ...] = (
    Join,
    Leave,
    Next,
    End,
    Correct,
    Remark,
    Impose,
    Lift,
    Hide,
    Together,
    Several,
    SetAlias,
    SetPosition,
    *(SetGoals, MarkGoal, AddSuccesses),
    *(TakeWayOut, ComeBack, Surprise, Carry, Drag, PutDown),
    *(Give, Drop, PickUp, Take),
)
