"""Lists the special actions that a combatant has, each as a command that is ready to be made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, cast

from gamemanager.core.card_content import Block
from gamemanager.core.combat.special import wording
from gamemanager.core.combat.special.command import UseSpecial
from gamemanager.core.combat.special.figures import SpecialFigures
from gamemanager.core.combat.special.table_rolls import TableCopy
from gamemanager.core.combat.state import Combatant, F, FightState, NeutralCombatRules, S
from gamemanager.core.records.record_types import Character
from gamemanager.core.records.special_actions import SpecialAction

NeutralSpecial = UseSpecial[FightState, Combatant]
TableSource = Callable[[SpecialAction], tuple[TableCopy, ...]]


@dataclass(frozen=True)
class SpecialRules(Generic[S, F]):
    """Holds what a rule system supplies so that special actions work under it."""

    command: type[UseSpecial[S, F]]

    @property
    def figures(self) -> SpecialFigures:
        return self.command.figures

    def blocks(self, owner: Character, fighter: Combatant | None = None) -> list[Block]:
        """Returns the part of a card that lists the actions. In a fight it has the uses left."""
        return wording.blocks(self.figures, owner, fighter)

    def neutral(self) -> "NeutralSpecialRules":
        """Returns these rules typed for code that must work under every rule system."""
        return cast("NeutralSpecialRules", self)


NeutralSpecialRules = SpecialRules[FightState, Combatant]


def _targets(
    combat: NeutralCombatRules,
    state: FightState,
    me: Combatant,
    action: SpecialAction,
    aim: int | None,
) -> tuple[int, ...]:
    if action.targets == "itself":
        return (me.id,)
    others = [f for f in state.present if f.id != me.id and combat.is_standing(state, f)]
    if action.targets == "everyone":
        return tuple(each.id for each in others)
    foes = tuple(each.id for each in others if each.side != me.side)
    if action.targets == "foes":
        return foes
    return (aim,) if aim is not None and aim != me.id else foes[:1]


def prepared(
    rules: NeutralSpecialRules,
    combat: NeutralCombatRules,
    state: FightState,
    actor: int,
    aim: int | None = None,
    tables: TableSource = lambda action: (),
) -> list[NeutralSpecial]:
    """Returns each of a combatant's actions with its likely targets, even if it is used up."""
    me = state.fighters[actor]
    actions: Sequence[SpecialAction] = me.record.special_actions or ()
    return [
        rules.command(
            actor=actor,
            action=action,
            targets=_targets(combat, state, me, action, aim),
            tables=tables(action),
        )
        for action in actions
    ]


def is_usable(command: NeutralSpecial, state: FightState) -> bool:
    me = state.fighters[command.actor]
    is_there = command.targets and not any(state.fighters[who].gone for who in command.targets)
    has_uses = wording.uses_left(command.action, me) != 0
    return bool(is_there) and has_uses and not command.why_unable(state)
