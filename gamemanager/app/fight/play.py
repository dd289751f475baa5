"""Runs commands and answers their questions, whether or not the steps are kept."""

import operator
from collections.abc import Callable
from functools import reduce
from itertools import takewhile
from random import Random
from typing import NamedTuple

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.combat.game_table import AnswerSource, GameTable, nobody, rolling
from gamemanager.core.combat.log import LogLine
from gamemanager.core.combat.prompts import DECLINE, Answer, ChoicePrompt, Picks, Prompt, Unanswered
from gamemanager.core.combat.state import Command, FightState, NeutralCombatRules
from gamemanager.core.errors import Problem
from gamemanager.core.value import Value, replace


class AnsweredCommand(Value, frozen=True):
    """Holds a command and the answers that it has had so far."""

    command: msgspec.Raw
    answers: tuple[Answer, ...] = ()
    given: tuple[int, ...] = ()  # which of the answers came from the GM
    by_hand: bool = False  # the dice are real ones
    overruled: bool = False
    version: int = 1  # of its rule system's fights, when it was stored


class CommandProgress(NamedTuple):
    """Says how far a command gets on its answers: to a new state, or to another question."""

    state: FightState | None
    prompt: Prompt | None
    table: GameTable


def combat_of(campaign: Campaign, key: str) -> NeutralCombatRules:
    return campaign.rulebook.ruleset(key).combat


def _encoded(command: Command) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(command))


def uneventful(prompt: Prompt) -> Answer | None:
    """Declines a choice, or else takes its likeliest option. It rolls no dice."""
    if not isinstance(prompt, ChoicePrompt):
        return None
    keys = [option.key for option in prompt.options]
    return Picks((DECLINE if DECLINE in keys else keys[0],))


class CommandRunner:
    state: FightState

    def __init__(self, campaign: Campaign, ruleset: str, chance: Random) -> None:
        self.campaign = campaign
        self.ruleset = campaign.rulebook.ruleset(ruleset)
        self.combat = combat_of(campaign, ruleset)
        self.listeners: list[Callable[[], None]] = []
        self.action: AnsweredCommand | None = None
        self.waiting: CommandProgress | None = None
        self._rolling = rolling(chance)
        self._commands = msgspec.json.Decoder(reduce(operator.or_, self.combat.commands))

    def do(self, command: Command, by_hand: bool = False, overruled: bool = False) -> None:
        if self.action:
            raise Problem("Finish or cancel the action under way first.")
        if self.state.over:
            raise Problem("The fight has ended. Undo that to carry on with it.")
        self._run(AnsweredCommand(_encoded(command), by_hand=by_hand, overruled=overruled))

    def answer(self, answer: Answer) -> None:
        assert self.action
        answers, given = self.action.answers, self.action.given
        self._run(replace(self.action, answers=(*answers, answer), given=(*given, len(answers))))

    def roll_the_rest(self) -> None:
        assert self.action
        self._run(replace(self.action, by_hand=False))

    def back(self) -> None:
        """Take back the GM's last answer, or with none given, the action."""
        assert self.action
        if self.action.given:
            *given, last = self.action.given
            self._run(replace(self.action, answers=self.action.answers[:last], given=tuple(given)))
        else:
            self.cancel()

    def cancel(self) -> None:
        self.action = self.waiting = None
        self._announce()

    def objection(self, command: Command) -> Problem | None:
        """Returns why a command could not be done now, if so. Nothing is rolled or changed."""
        try:
            self._try(AnsweredCommand(_encoded(command)), nobody)
        except Problem as problem:
            return problem
        return None

    def preview(self, answer: Answer) -> list[LogLine]:
        """Returns the lines that an answer would log, as far as can be told without rolling."""
        assert self.action and self.waiting
        progress = self._try(
            replace(self.action, answers=(*self.action.answers, answer)), uneventful
        )
        fresh = progress.table.lines[len(self.waiting.table.lines) :]
        lines = list(takewhile(lambda line: line.tone != "heading", fresh))
        if progress.prompt and lines == fresh:
            lines.append(LogLine("Then: {}", (progress.prompt.label,), "muted"))
        return lines

    def _keep(self, action: AnsweredCommand, progress: CommandProgress) -> None:
        """Record a step, finished or not, before it is taken up."""
        raise NotImplementedError

    def _try(self, action: AnsweredCommand, source: AnswerSource) -> CommandProgress:
        table = GameTable(action.answers, source, action.overruled)
        try:
            state, _ = self.combat.resolve(self._commands.decode(action.command), self.state, table)
        except Unanswered as unanswered:
            return CommandProgress(None, unanswered.prompt, table)
        return CommandProgress(state, None, table)

    def _run(self, action: AnsweredCommand) -> None:
        progress = self._try(action, nobody if action.by_hand else self._rolling)
        action = replace(action, answers=tuple(progress.table.answers))
        self._keep(action, progress)
        if progress.state is None:
            self.action, self.waiting = action, progress
        else:
            self.state, self.action, self.waiting = progress.state, None, None
        self._announce()

    def _announce(self) -> None:
        for listener in list(self.listeners):
            listener()
