"""Offers a combatant's special actions as moves, under any rule system."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight import special_tables
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.special import offering, wording
from gamemanager.core.combat.special.offering import NeutralSpecial
from gamemanager.core.combat.state import FightState
from gamemanager.core.records.special_actions import SpecialAction
from gamemanager.core.text import shortened
from gamemanager.gui.actions.combatant_pickers import several, target
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Move, MoveKind
from gamemanager.gui.widgets.basics import paragraph
from gamemanager.gui.widgets.layout import column, section


class SpecialMove(MoveKind):
    """Stands for an action's place in its owner's list. Its name and key come with the move."""

    FIRST = "move.special_1", "Special action 1"
    SECOND = "move.special_2", "Special action 2"
    THIRD = "move.special_3", "Special action 3"
    FOURTH = "move.special_4", "Special action 4"
    FIFTH = "move.special_5", "Special action 5"
    SIXTH = "move.special_6", "Special action 6"
    SEVENTH = "move.special_7", "Special action 7"
    EIGHTH = "move.special_8", "Special action 8"
    NINTH = "move.special_9", "Special action 9"


def name_with_uses(state: FightState, actor: int, action: SpecialAction) -> str:
    left = wording.uses_left(action, state.fighters[actor])
    return shortened(action.title, 24) + ("" if left is None else f" ({left} left)")


def _form(state: FightState, command: Bound[NeutralSpecial]) -> QWidget:
    now = command.value
    told = paragraph(wording.sentence(now.figures, now.action))
    others = [
        f for f in state.fighters if f.id != now.actor and (not f.gone or f.id in now.targets)
    ]
    names = {each.id: each.name for each in others}
    if now.action.targets == "itself" or not names:
        return told
    if now.action.targets == "one" and now.targets:
        return column(told, target(command, names), gap=12)
    return column(told, section("On", several(command.part(lambda v: v.targets), names)), gap=12)


def special_moves(fight: LiveFight, actor: int, aim: int | None) -> list[Move]:
    """Returns a move for each action."""
    state, tables = fight.state, partial(special_tables.copies, fight.campaign)
    commands = offering.prepared(
        fight.ruleset.engine.specials, fight.combat, state, actor, aim, tables
    )
    return [
        Move(
            kind,
            "Use it",
            command,
            partial(_form, state),
            hostile=command.action.targets != "itself",
            title=name_with_uses(state, actor, command.action),
            digit=str(number),
            at_once=command.action.targets in ("foes", "everyone", "itself"),
        )
        for number, (kind, command) in enumerate(zip(SpecialMove, commands, strict=False), 1)
    ]
