"""Aims commands that take in several targets. A click on a foe moves only those with one."""

from typing import Self, TypeVar

from gamemanager.core.combat.state import Command
from gamemanager.core.value import replace

Z = TypeVar("Z")


class Volley(Command, frozen=True):
    actor: int
    weapon: str
    targets: tuple[int, ...]

    @property
    def aims(self) -> tuple[int, ...]:
        return self.targets

    def aimed_at(self, who: int) -> Self:
        return self if len(self.targets) > 1 else replace(self, targets=(who,))


def blast_at(who: int, caught: tuple[tuple[int, Z], ...], centre: Z) -> tuple[tuple[int, Z], ...]:
    """Returns who is in which zone of a blast, once it is aimed at somebody else."""
    return caught if len(caught) > 1 else ((who, caught[0][1] if caught else centre),)
