"""The questions that a command asks, and their answers."""

import re
from random import Random

from gamemanager.core.dice import named
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted, whole_number
from gamemanager.core.value import Value


class Faces(Value, frozen=True, tag=True):
    values: tuple[int, ...]


class Picks(Value, frozen=True, tag=True):
    keys: tuple[str, ...]


Answer = Faces | Picks


class Prompt(Value, frozen=True):
    label: str

    def check(self, answer: Answer) -> None:
        """Raise a Problem unless this answers the question."""
        raise NotImplementedError


class RollPrompt(Prompt, frozen=True):
    sides: tuple[int, ...]

    def rolled(self, chance: Random) -> Faces:
        return Faces(tuple(chance.randint(1, sides) for sides in self.sides))

    def typed(self, text: str) -> Faces:
        words = re.findall(r"[^\s,;+]+", text)
        numbers = [whole_number(word, -9999, 9999) for word in words]
        for word, number in zip(words, numbers, strict=True):
            if number is None:
                raise Problem(f"“{word}” is not a die face. Type the number on each die.")
        answer = Faces(tuple(n for n in numbers if n is not None))
        self.check(answer)
        return answer

    def check(self, answer: Answer) -> None:
        if not isinstance(answer, Faces) or len(answer.values) != len(self.sides):
            needed = counted(len(self.sides), "number")
            raise Problem(f"This roll is {named(self.sides)}: type {needed}, one for each die.")
        for face, sides in zip(answer.values, self.sides, strict=True):
            if not 1 <= face <= sides:
                raise Problem(f"A d{sides} cannot show {face}. Its faces are 1 to {sides}.")


class Unanswered(Exception):
    """The command cannot go on until somebody answers."""

    def __init__(self, prompt: Prompt) -> None:
        super().__init__(prompt.label)
        self.prompt = prompt
