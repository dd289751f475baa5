"""Defines the game table, where a command gets its dice and choices and says what happened."""

from collections.abc import Callable, Iterable
from hashlib import blake2b
from random import Random

from gamemanager.core import dice
from gamemanager.core.combat.logs.log import LogLine, LogPart, Rolled
from gamemanager.core.combat.rolls.prompts import (
    Answer,
    ChoicePrompt,
    Faces,
    Picks,
    Prompt,
    RollGroup,
    RollOwner,
    RollPrompt,
    RollTerms,
    Unanswered,
)
from gamemanager.core.errors import Refusal

AnswerSource = Callable[[Prompt], Answer | None]


def nobody(prompt: Prompt) -> None:
    """Answers nothing, so that every question is left to the GM."""


def rolling(chance: Random) -> AnswerSource:
    """Returns a source of answers that rolls the dice and leaves the choices to the GM."""
    return lambda prompt: prompt.rolled(chance) if isinstance(prompt, RollPrompt) else None


def _is_certain(prompt: RollPrompt) -> bool:
    return all(size == 1 for size in prompt.sides)


class GameTable:
    """Gives the answers that it was handed, in order, then asks its source for more."""

    watched = True  # whether anybody reads what is said; if not, it need not be put into words

    def __init__(
        self, answers: Iterable[Answer] = (), source: AnswerSource = nobody, overruled: bool = False
    ) -> None:
        self.answers = list(answers)
        self.lines: list[LogLine] = []
        self.asked = 0
        self.group: tuple[int, RollGroup] | None = None  # under way, with its first answer's place
        self._source = source
        self._overruled = overruled

    def ask(self, prompt: Prompt) -> Answer:
        if self.asked == len(self.answers):
            fresh = self._source(prompt)
            if fresh is None:
                raise Unanswered(prompt)
            self.answers.append(fresh)
        answer = self.answers[self.asked]
        prompt.check(answer)
        self.asked += 1
        return answer

    def roll(
        self,
        owner: RollOwner,
        label: str,
        *sides: int,
        terms: Callable[[], RollTerms] | None = None,
    ) -> Rolled:
        """Roll some dice. Their `owner` decides whether a player is asked to roll real ones."""
        return self._rolled(RollPrompt(label, sides, owner, terms=terms))

    def die(self, owner: RollOwner, label: str, size: int) -> int:
        return self.roll(owner, label, size).faces[0]

    def roll_together(self, group: RollGroup) -> list[Rolled]:
        """Make each roll of a group, in order. Real dice for them are asked for all at once."""
        if not any(map(_is_certain, group.rolls)):  # a certain roll has no place in the answers
            self.group = self.asked, group
        rolled = [self._rolled(prompt) for prompt in group.rolls]
        self.group = None
        return rolled

    def _rolled(self, prompt: RollPrompt) -> Rolled:
        if _is_certain(prompt):
            return Rolled(prompt.sides, prompt.sides)
        answer = self.ask(prompt)
        assert isinstance(answer, Faces)
        return Rolled(prompt.sides, answer.values)

    def lot(self, occasion: str, count: int) -> int:
        """Draw one of `count` places, from 0, without asking anybody or using up an answer.

        The same occasion always draws the same lot, so a command that is run again, or undone and
        made again, keeps it. An occasion should therefore include the fight's id.
        """
        return int.from_bytes(blake2b(occasion.encode(), digest_size=8).digest()) % count

    def choose(self, prompt: Prompt) -> Picks:
        if isinstance(prompt, ChoicePrompt) and len(prompt.options) == 1:
            return Picks((prompt.options[0].key,))
        answer = self.ask(prompt)
        assert isinstance(answer, Picks)
        return answer

    def total(self, owner: RollOwner, label: str, expression: str) -> int:
        """Roll a dice expression and show its working."""
        parsed = dice.parse(expression)
        rolled = self.roll(owner, label, *parsed.sides, terms=lambda: RollTerms(expression))
        result = parsed.total(rolled.faces)
        if self.watched and rolled.faces == (result,):
            self.say("{}, {}: {}", label, expression, rolled)
        elif parsed.sides and self.watched:
            self.say("{}, {}: {}{:+} = {}", label, expression, rolled, parsed.bonus, result)
        return result

    def say(self, template: str, *parts: LogPart, tone: str = "", by: int | None = None) -> None:
        self.lines.append(LogLine(template, parts, tone, by))

    def forbid(self, reason: str | Refusal) -> None:
        """Stop the command, unless the GM has overruled the rules for it."""
        if not self._overruled:
            raise Refusal(reason) if isinstance(reason, str) else reason
        self.overrule(str(reason))

    def overrule(self, reason: str) -> None:
        self.say("The GM overrules: {}", reason, tone="warning")
