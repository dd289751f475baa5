"""Decides which rolls are made with real dice and typed in, and which the program makes."""

from typing import Literal

from gamemanager.core.combat.rolls.prompts import RollOwner
from gamemanager.core.combat.state import Combatant, FightState
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import Value, replace

DiceMode = Literal["rolled", "players", "all"]  # which dice are typed: none, the agents', or all
MOST_EXCEPTIONS = 400  # the oldest are forgotten, since a monster's outlives its fight


def _key(state: FightState, fighter: Combatant) -> str:
    """Returns a name that follows an individual from fight to fight, and tells copies apart."""
    return fighter.record.id if fighter.joined_as else f"{state.id}/{fighter.id}"


class WhoseDice(Value, frozen=True):
    mode: DiceMode = "rolled"
    exceptions: dict[str, bool] = {}  # whether a combatant's dice are typed, whatever the mode
    is_chosen: bool = True  # false until the GM has picked a mode

    def _usually_types(self, record: Character) -> bool:
        return self.mode == "all" or (self.mode == "players" and record.kind == "agent")

    def for_closing_rolls(self) -> "WhoseDice":
        """Returns the choice for a fight's end, where no agent's life is rolled for unasked."""
        return self if self.is_chosen else replace(self, mode="players")

    def types_on_sheet(self, record: Character) -> bool:
        return self.exceptions.get(record.id, self._usually_types(record))

    def types(self, state: FightState, owner: RollOwner) -> bool:
        """Says whether that owner's dice are real ones."""
        if owner is None:
            return self.mode == "all"
        fighter = state.fighters[owner]
        return self.exceptions.get(_key(state, fighter), self._usually_types(fighter.record))

    def is_exception(self, state: FightState, fighter: Combatant) -> bool:
        return self.types(state, fighter.id) != self._usually_types(fighter.record)

    def setting(self, state: FightState, fighter: Combatant, is_typed: bool) -> "WhoseDice":
        """Returns the same choice, but with that combatant's dice typed or rolled."""
        key = _key(state, fighter)
        kept = [each for each in self.exceptions.items() if each[0] != key]
        if is_typed != self._usually_types(fighter.record):
            kept.append((key, is_typed))
        return replace(self, exceptions=dict(kept[-MOST_EXCEPTIONS:]))
