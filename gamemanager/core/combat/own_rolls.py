"""Defines what a rule system supplies so that a player can roll their own side of a fight."""

from typing import NamedTuple

from gamemanager.core.combat.state import Command

PLAYER, STAND_IN = 0, 1  # the ids of the player's character, and of whoever they attack


class OwnRollRules(NamedTuple):
    # They leave the foe's share to the GM. No fight stores them.
    commands: tuple[type[Command], ...]
    harm: type[Command]  # the one of them by which the player is hurt
    kept: tuple[str, ...]  # the combatant's fields that last from roll to roll, until a fight ends
    ending: Command  # which ends that fight
    step: str = "1"  # what a modifier of one is called
    before_rest: str = ""  # why resting must wait for the player to end the fight, if it must
    before_sending: str = ""  # what a sheet that is sent during a fight leaves out
