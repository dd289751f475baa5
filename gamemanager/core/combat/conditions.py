"""Times named conditions and reinforcements. Each rule system says when turns and rounds pass."""

from collections.abc import Callable

from gamemanager.core.combat.goals import upkeep
from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.combat.state import Combatant, Command, Condition, F, NeutralScene, S, Scene
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted, listed, signed
from gamemanager.core.value import replace


def modifiers(fighter: Combatant) -> list[Modifier]:
    """Returns the modifiers that a combatant's conditions give to its rolls."""
    return [
        Modifier(f"condition {each.name}", each.name, each.value, each.unit)
        for each in fighter.conditions
        if each.value or each.unit
    ]


def against(bearer: Combatant) -> list[Modifier]:
    """Returns the modifiers that a combatant's conditions give to rolls made against it (house)."""
    return [
        Modifier(f"against {each.name}", f"Target {each.name}", each.against, each.against_unit)
        for each in bearer.conditions
        if each.against or each.against_unit
    ]


def effects(condition: Condition) -> str:
    """Says what a condition does to rolls, or returns nothing if it changes none."""
    own = condition.unit or (signed(condition.value) if condition.value else "")
    other = condition.against_unit or (signed(condition.against) if condition.against else "")
    told = (
        f"{own} on their rolls" if own else "",
        f"{other} on rolls against them" if other else "",
    )
    return listed(filter(None, told))


def lasting(condition: Condition, names: Callable[[int], str]) -> str:
    if condition.until == "rounds":
        return f"for {counted(condition.rounds, 'round')}"
    if condition.until == "removed":
        return "until it is removed"
    return f"until the {condition.until} of {names(condition.of)}’s turn"


def _age(scene: Scene[S, F], fighter: Combatant, aged: list[Condition | None]) -> None:
    """Replaces a combatant's conditions with `aged`, in which None marks one that has ended."""
    scene.put(replace(scene[fighter.id], conditions=tuple(now for now in aged if now)))
    for was, now in zip(fighter.conditions, aged, strict=True):
        if not now and not fighter.left:
            scene.say("{} wears off {:name}.", was.name, fighter.name, tone="muted")


def turn_begins(scene: Scene[S, F], who: int) -> None:
    for fighter in scene.state.fighters:
        if fighter.conditions:
            _age(scene, fighter, _after(fighter, "start", who))


def turn_ends(scene: Scene[S, F], who: int) -> None:
    for fighter in scene.state.fighters:
        if fighter.conditions:
            _age(scene, fighter, _after(fighter, "end", who))


def _after(fighter: Combatant, moment: str, who: int) -> list[Condition | None]:
    return [None if (each.until, each.of) == (moment, who) else each for each in fighter.conditions]


def round_ends(scene: Scene[S, F], has_turns: Callable[[F], bool]) -> None:
    """Counts down timers and goals. A timer that waits on somebody with no more turns ends now."""

    def older(each: Condition) -> Condition | None:
        if each.until == "rounds":
            return replace(each, rounds=each.rounds - 1) if each.rounds > 1 else None
        return each if each.until == "removed" or has_turns(scene[each.of]) else None

    for fighter in scene.state.fighters:
        if fighter.conditions:
            _age(scene, fighter, [*map(older, fighter.conditions)])
    if scene.state.goals:
        upkeep.after_round(scene)


def reinforce(scene: Scene[S, F], round: int) -> None:
    """Brings in the reinforcements that are due at the start of that round."""
    due = []
    for fighter in scene.state.fighters:
        if fighter.arrives and fighter.arrives <= round:
            scene.put(replace(scene[fighter.id], left=False, arrives=0))
            due.append(fighter.name)
    if due:
        scene.say("Reinforcements: {:name}.", listed(due), tone="warning")


class Impose(Command, frozen=True, tag="Impose"):
    """Gives each combatant the condition, in place of any that it had by that name."""

    who: tuple[int, ...]
    condition: Condition

    def resolve(self, scene: NeutralScene) -> None:
        condition = replace(self.condition, name=self.condition.name.strip())
        if not condition.name or not self.who:
            raise Problem("Name the condition, and choose who has it.")
        for who in self.who:
            others = (each for each in scene[who].conditions if each.name != condition.name)
            scene.put(replace(scene[who], conditions=(*others, condition)))
        names, told = (
            listed(scene[who].name for who in self.who),
            lasting(condition, lambda who: scene[who].name),
        )
        shown = Modifier("", condition.name, condition.value, condition.unit).text
        if other := effects(replace(condition, value=0, unit="")):
            shown += f", {other}"
        scene.say("{:name}: {}, {}.", names, shown, told, tone="warning")


class Lift(Command, frozen=True, tag="Lift"):
    who: tuple[int, ...]
    name: str

    def resolve(self, scene: NeutralScene) -> None:
        for who in self.who:
            kept = tuple(each for each in scene[who].conditions if each.name != self.name)
            if kept != scene[who].conditions:
                scene.put(replace(scene[who], conditions=kept))
                scene.say("{} is removed from {:name}.", self.name, scene[who].name, tone="muted")
