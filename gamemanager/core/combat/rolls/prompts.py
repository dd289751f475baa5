"""Defines the questions that a command asks, and their answers."""

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import Final, NamedTuple

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.combat.rolls.odds import Odds
from gamemanager.core.dice import named
from gamemanager.core.errors import Problem
from gamemanager.core.text import as_figures, counted, listed, whole_number
from gamemanager.core.value import Value


class Faces(Value, frozen=True, tag="Faces"):
    values: tuple[int, ...]


class SuccessCount(Value, frozen=True, tag="Tally"):
    """Says how many of a roll's dice succeeded, for a GM who does not want to type them all."""

    count: int


class Picks(Value, frozen=True, tag="Picks"):
    keys: tuple[str, ...]
    adjust: Adjustments = AS_OFFERED
    overruled: bool = False


Answer = Faces | SuccessCount | Picks
DECLINE = "no"  # the key of an option that turns something down


class Prompt(Value, frozen=True):
    label: str

    def check(self, answer: Answer) -> None:
        """Raise a Problem unless this answers the question."""
        raise NotImplementedError


RollOwner = int | None  # the id of the combatant whose dice they are, or GM
GM: Final = None  # owns the rolls that are no combatant's, such as how many foes appear


class RollTerms(NamedTuple):
    """Says what is added to a roll and what it needs, for whoever is about to make it."""

    formula: str = ""  # empty if it is only the dice
    needs: str = ""
    modifiers: tuple[Modifier, ...] = ()
    odds: Odds | None = None


class RollPrompt(Prompt, frozen=True):
    sides: tuple[int, ...]
    owner: RollOwner
    most_successes: int = 0  # if it can be answered with a SuccessCount
    terms: Callable[[], RollTerms] | None = None  # called only if somebody is asked for the dice

    def rolled(self, chance: Random) -> Faces:
        return Faces(tuple(chance.randint(1, sides) for sides in self.sides))

    def spaced(self, text: str) -> str:
        """Returns the typed faces with spaces between them.

        A pool may be typed as “66421”. Dice that are added may not, since “11” could be a total.
        """
        text = text.strip()
        packed = self.most_successes and text.isdecimal() and len(text) == len(self.sides)
        return " ".join(text) if packed else text

    def typed(self, text: str) -> Faces | SuccessCount:
        """Reads typed dice. One number for several dice counts successes, if the roll has any."""
        words = re.findall(r"[^\s,;+]+", as_figures(text))
        numbers = [whole_number(word, -9999, 9999) for word in words]
        for word, number in zip(words, numbers, strict=True):
            if number is None:
                raise Problem(f"“{word}” is not a die face. Type the number on each die.")
        given = tuple(n for n in numbers if n is not None)
        counting = self.most_successes and len(given) == 1 < len(self.sides)
        answer = SuccessCount(given[0]) if counting else Faces(given)
        self.check(answer)
        return answer

    def check(self, answer: Answer) -> None:
        if isinstance(answer, SuccessCount) and self.most_successes:
            if not 0 <= answer.count <= self.most_successes:
                raise Problem(f"This roll gives from 0 to {self.most_successes} successes.")
            return
        if not isinstance(answer, Faces) or len(answer.values) != len(self.sides):
            needed = counted(len(self.sides), "number")
            each = ", one for each die" if len(self.sides) > 1 else ""
            raise Problem(f"This roll is {named(self.sides)}: type {needed}{each}.")
        for face, sides in zip(answer.values, self.sides, strict=True):
            if not 1 <= face <= sides:
                raise Problem(f"A d{sides} cannot show {face}. Its faces are 1 to {sides}.")


KnownFaces = Sequence[tuple[int, ...] | None]  # for each roll of a group; None if not yet made


class RollGroup(NamedTuple):
    """Lists rolls that do not depend on one another, and so can be asked for on one form."""

    title: str
    rolls: tuple[RollPrompt, ...]
    terms: Callable[[int, KnownFaces], RollTerms] | None = None  # of the roll in that place
    totals: Callable[[int, tuple[int, ...]], int] | None = None  # of that roll, given its faces
    names: tuple[str, ...] = ()  # who makes each roll, where that may be more than its owner


class Option(Value, frozen=True):
    key: str
    label: str
    shortcut: str = ""  # a letter to press for it, in place of its number


class ChoicePrompt(Prompt, frozen=True):
    """Asks for one of a few options, the likeliest first, and offers any roll's modifiers."""

    options: tuple[Option, ...]
    about: str = ""
    offers: Callable[[Adjustments], Sequence[Offer]] | None = None
    outlook: Callable[[Adjustments], str] | None = None
    odds: Callable[[Adjustments], Odds] | None = None

    def check(self, answer: Answer) -> None:
        keys = answer.keys if isinstance(answer, Picks) else ()
        for option in self.options:
            if keys == (option.key,):
                return
        raise Problem(f"Choose {listed((option.label for option in self.options), 'or')}.")


class Unanswered(Exception):
    """The command cannot go on until somebody answers."""

    def __init__(self, prompt: Prompt) -> None:
        super().__init__(prompt.label)
        self.prompt = prompt
