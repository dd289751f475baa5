"""Initiative, and whose turn it is."""

from gamemanager.core.errors import Problem
from gamemanager.core.fight import Command
from gamemanager.rulesets.violence.state import Fighter, Stage


def advance(scene: Stage) -> None:
    if not _pass_turn(scene) and any(f.standing for f in scene.state.fighters):
        _new_round(scene)
        _pass_turn(scene)


def settle(scene: Stage) -> None:
    """Fire stops when its firer does, and nobody keeps a turn that they cannot take."""
    for fighter in scene.state.fighters:
        if fighter.fire and not fighter.able:
            scene.change(fighter.id, fire=None)
    state = scene.state
    if revived := [f.id for f in state.fighters if f.standing and f.id not in state.order]:
        arrive(scene, revived)
    turn = scene.state.turn
    if turn is None or not scene[turn].able:
        advance(scene)


def arrive(scene: Stage, newcomers: list[int]) -> None:
    """Ruling: latecomers roll at once, or take their group's roll, and act this round."""
    order = [who for who in scene.state.order if who not in newcomers]
    _roll_initiative(scene, newcomers, {_unit(scene[w]): scene[w].initiative for w in order})
    _place(scene, newcomers)


def corrected(scene: Stage, before: Fighter) -> None:
    """A corrected initiative moves its owner in the order. Whose turn it is does not change."""
    if before.id in scene.state.order and scene[before.id].initiative != before.initiative:
        _place(scene, [before.id])


def _place(scene: Stage, movers: list[int]) -> None:
    order = [who for who in scene.state.order if who not in movers]
    for who in movers:
        slower = (i for i, w in enumerate(order) if scene[w].initiative < scene[who].initiative)
        order.insert(next(slower, len(order)), who)
    scene.set(order=tuple(order))


def _pass_turn(scene: Stage) -> bool:
    state = scene.state
    turn = next((who for who in state.order if who not in state.acted and scene[who].able), None)
    if turn is None:
        scene.set(turn=None)
        return False
    scene.set(turn=turn, acted=(*state.acted, turn))
    if scene[turn].fire:
        scene.change(turn, fire=None)
    return True


def _new_round(scene: Stage) -> None:
    scene.set(round=scene.state.round + 1, acted=())
    scene.say("Round {}", scene.state.round, tone="heading")
    standing = [f.id for f in scene.state.fighters if f.standing]
    _roll_initiative(scene, standing, {})
    scene.set(order=tuple(sorted(standing, key=lambda who: -scene[who].initiative)))
    for fighter in scene.state.fighters:
        if fighter.sprawled:
            scene.change(fighter.id, sprawled=False)


def _unit(fighter: Fighter) -> tuple[str, str | int]:
    return fighter.side, fighter.group or fighter.id


def _roll_initiative(scene: Stage, ids: list[int], known: dict[tuple[str, str | int], int]) -> None:
    for who in ids:
        fighter = scene[who]
        if _unit(fighter) not in known:
            together = sum(_unit(scene[other]) == _unit(fighter) for other in ids)
            name = f"{fighter.group} ×{together}" if together > 1 else fighter.name
            rolled = scene.table.roll(f"Initiative for {name}", 20)
            scene.say("{} {} {:muted}", rolled, name, "initiative")
            known[_unit(fighter)] = rolled.faces[0]
        scene.change(who, initiative=known[_unit(fighter)])


class Reorder(Command, frozen=True):
    who: int
    by: int  # places; negative is earlier

    def resolve(self, scene: Stage) -> None:
        order = list(scene.state.order)
        shown = [who for who in order if scene[who].standing]
        if self.who not in shown or not 0 <= shown.index(self.who) + self.by < len(shown):
            raise Problem(f"{scene[self.who].name} cannot be moved that way in the order.")
        other = shown[shown.index(self.who) + self.by]
        place = order.index(other)
        order.remove(self.who)
        order.insert(place, self.who)
        scene.set(order=tuple(order))
        side = "before" if self.by < 0 else "after"
        scene.say("{:name} now acts {} {:name}.", scene[self.who].name, side, scene[other].name)
