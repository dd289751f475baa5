"""Rolls initiative, and passes the turn."""

from operator import attrgetter

from gamemanager.core.combat import conditions
from gamemanager.core.combat.group_commands import same_group
from gamemanager.core.combat.rolls.prompts import RollGroup, RollPrompt
from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.model.state import ViolenceFighter, ViolenceScene, stands

_ID, _INITIATIVE = attrgetter("id"), attrgetter("initiative")


def advance(scene: ViolenceScene) -> None:
    if scene.state.turn is not None:
        conditions.turn_ends(scene, scene.state.turn)
    if not _pass_turn(scene) and any(map(stands, scene.state.fighters)):
        _new_round(scene)
        _pass_turn(scene)


def settle(scene: ViolenceScene) -> None:
    """Ends the suppressing fire and the turn of anybody who can no longer act."""
    order, fighters = scene.state.order, scene.state.fighters
    for fighter in fighters:
        if fighter.fire and not fighter.able:
            scene.put(replace(scene[fighter.id], fire=None))
    if len(order) < len(fighters) and (
        revived := [f.id for f in fighters if not f.down and f.id not in order and stands(f)]
    ):
        arrive(scene, revived)
    turn = scene.state.turn
    if turn is None or not scene.state.fighters[turn].able:
        advance(scene)


def arrive(scene: ViolenceScene, newcomers: list[int]) -> None:
    """Ruling: latecomers roll at once, or take their group's roll, and act this round."""
    order = [who for who in scene.state.order if who not in newcomers]
    known = {_unit(scene[who]): scene[who].initiative for who in order}
    scene.put_all(_with_initiative(scene, [scene[who] for who in newcomers], known))
    _place(scene, newcomers)


def corrected(scene: ViolenceScene, before: ViolenceFighter) -> None:
    """A corrected initiative moves its owner in the order. Whose turn it is does not change."""
    if before.id in scene.state.order and scene[before.id].initiative != before.initiative:
        _place(scene, [before.id])


def _place(scene: ViolenceScene, movers: list[int]) -> None:
    order = [who for who in scene.state.order if who not in movers]
    for who in movers:
        order.insert(_place_of(scene, scene[who], [scene[each] for each in order]), who)
    scene.state = replace(scene.state, order=tuple(order))


def _place_of(scene: ViolenceScene, mover: ViolenceFighter, order: list[ViolenceFighter]) -> int:
    """Finds a place in the order: with its group, by lot among equals, or before the slower."""
    tied = [n for n, each in enumerate(order) if each.initiative == mover.initiative]
    if not tied:
        slower = (n for n, each in enumerate(order) if each.initiative < mover.initiative)
        return next(slower, len(order))
    if fellows := [n for n in tied if _unit(order[n]) == _unit(mover)]:
        return fellows[-1] + 1
    starts = [n for n in tied if n == tied[0] or _unit(order[n]) != _unit(order[n - 1])]
    scene.say(
        "{:name} ties on {}, and is placed by lot.", mover.name, mover.initiative, tone="muted"
    )
    return (*starts, tied[-1] + 1)[_lot(scene, scene.state.round, mover, len(starts) + 1)]


def _lot(scene: ViolenceScene, round: int, fighter: ViolenceFighter, places: int) -> int:
    return scene.table.lot(f"{scene.state.id}/{round}/{fighter.id}", places)


def _in_order(scene: ViolenceScene, fighters: list[ViolenceFighter], round: int) -> tuple[int, ...]:
    """Sorts by initiative, highest first. Ruling: ties go by lot, and a group draws one lot."""
    if len({*map(_INITIATIVE, fighters)}) == len(fighters):
        return (*map(_ID, sorted(fighters, key=_INITIATIVE, reverse=True)),)
    by_roll: dict[int, list[list[ViolenceFighter]]] = {}
    for fighter in fighters:
        if not (tied := by_roll.get(fighter.initiative)):
            by_roll[fighter.initiative] = [[fighter]]
            continue
        for members in tied:
            if same_group(fighter, members[0]):
                members.append(fighter)
                break
        else:
            tied.insert(_lot(scene, round, fighter, len(tied) + 1), [fighter])
    order = []
    for roll in sorted(by_roll, reverse=True):
        for members in (tied := by_roll[roll]):
            for fighter in members:
                order.append(fighter.id)
        if len(tied) > 1 and scene.watched:
            names = ", then ".join(_unit_name(members[0], len(members)) for members in tied)
            scene.say("Tied on {}. By lot: {}.", roll, names, tone="muted")
    return tuple(order)


def _pass_turn(scene: ViolenceScene) -> bool:
    state = scene.state
    for who in state.order:
        if who not in state.acted and (fighter := state.fighters[who]).able:
            scene.state = replace(state, turn=who, acted=(*state.acted, who))
            if fighter.fire:
                scene.put(replace(scene[who], fire=None))
            conditions.turn_begins(scene, who)
            return True
    scene.state = replace(state, turn=None)
    return False


def _new_round(scene: ViolenceScene) -> None:
    number = scene.state.round + 1
    if number > 1:
        conditions.round_ends(scene, stands)
    scene.say("Round {}", number, tone="heading")
    conditions.reinforce(scene, number)
    standing = _with_initiative(scene, [*filter(stands, scene.state.fighters)], {})
    scene.put_all(standing)
    order = _in_order(scene, standing, number)
    acted = scene.state.surprised if number == 1 else ()
    scene.state = replace(scene.state, round=number, acted=acted, order=order)
    for fighter in scene.state.fighters:
        if fighter.sprawled:
            scene.put(replace(scene[fighter.id], sprawled=False))


def _unit(fighter: ViolenceFighter) -> tuple[str, str | int]:
    return fighter.side, fighter.group or fighter.id


def _unit_name(fighter: ViolenceFighter, size: int) -> str:
    return f"{fighter.group} ×{size}" if size > 1 else fighter.name


def _with_initiative(
    scene: ViolenceScene, fighters: list[ViolenceFighter], known: dict[tuple[str, str | int], int]
) -> list[ViolenceFighter]:
    """Rolls initiative for the fighters. A group rolls once for all of its members."""
    if scene.watched:
        _roll_in_the_open(scene, fighters, known)
    rolled = []
    for fighter in fighters:
        unit = _unit(fighter)
        if unit not in known:
            known[unit] = scene.table.die(fighter.id, "Initiative", 20)
        rolled.append(replace(fighter, initiative=known[unit]))
    return rolled


def _roll_in_the_open(
    scene: ViolenceScene, fighters: list[ViolenceFighter], known: dict[tuple[str, str | int], int]
) -> None:
    """Adds the missing rolls to `known` all at once, and logs them."""
    units: dict[tuple[str, str | int], list[ViolenceFighter]] = {}
    for fighter in fighters:
        if _unit(fighter) not in known:
            units.setdefault(_unit(fighter), []).append(fighter)
    names = {members[0].id: _unit_name(members[0], len(members)) for members in units.values()}
    prompts = tuple(RollPrompt(f"Initiative for {name}", (20,), who) for who, name in names.items())
    group = RollGroup("Initiative", prompts, names=tuple(names.values()))
    for unit, name, rolled in zip(
        units, group.names, scene.table.roll_together(group), strict=True
    ):
        scene.say("{} {} {:muted}", rolled, name, "initiative")
        known[unit] = rolled.faces[0]


class ViolenceReorder(Command, frozen=True, tag="Reorder"):
    who: int
    by: int  # places; negative is earlier

    def resolve(self, scene: ViolenceScene) -> None:
        order = list(scene.state.order)
        shown = [who for who in order if scene[who].standing]
        if self.who not in shown or not 0 <= shown.index(self.who) + self.by < len(shown):
            raise Problem(f"{scene[self.who].name} cannot be moved that way in the order.")
        other = shown[shown.index(self.who) + self.by]
        place = order.index(other)
        order.remove(self.who)
        order.insert(place, self.who)
        scene.state = replace(scene.state, order=tuple(order))
        side = "before" if self.by < 0 else "after"
        scene.say("{:name} now acts {} {:name}.", scene[self.who].name, side, scene[other].name)
