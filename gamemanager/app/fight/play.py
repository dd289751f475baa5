"""Runs commands and answers their questions, whether or not the steps are kept."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import takewhile
from random import Random
from typing import NamedTuple

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.combat.commands import End
from gamemanager.core.combat.game_table import AnswerSource, GameTable, nobody
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.combat.rolls.prompts import (
    DECLINE,
    Answer,
    ChoicePrompt,
    Faces,
    Picks,
    Prompt,
    RollGroup,
    RollPrompt,
    Unanswered,
)
from gamemanager.core.combat.state import (
    Command,
    FightState,
    NeutralCombatRules,
    NeutralScene,
    Scene,
)
from gamemanager.core.combat.whose_dice import WhoseDice
from gamemanager.core.errors import Problem
from gamemanager.core.value import Value, replace


class RolledAhead(Value, frozen=True):
    """Holds a roll of a group that the program has made while an earlier one is still asked for."""

    asked: int  # the place among the answers of the roll that was asked for
    place: int
    faces: Faces


class AnsweredCommand(Value, frozen=True):
    """Holds a command and the answers that it has had so far."""

    command: msgspec.Raw
    answers: tuple[Answer, ...] = ()
    given: tuple[int, ...] = ()  # which of the answers came from the GM
    by_hand: bool = False  # all the dice are real ones, whoever's they are
    overruled: bool = False
    version: int = 1  # of its rule system's fights, when it was stored
    rest_rolled: bool = False  # the program has been told to roll whatever is left
    ahead: tuple[RolledAhead, ...] = ()
    typed: tuple[str, ...] = ()  # what is in each box of the form of dice that is being filled in


class CommandProgress(NamedTuple):
    """Says how far a command gets on its answers: to a new state, or to another question."""

    state: FightState | None
    prompt: Prompt | None
    table: GameTable
    so_far: FightState  # as far as it has got, which may include combatants who have just joined


class AskedRolls(NamedTuple):
    """Describes the rolls that an action is waiting for, and those that are made with them."""

    group: RollGroup
    known: list[tuple[int, ...] | None]  # the faces of each, or None if it is asked for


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
        self.whose_dice: Callable[[], WhoseDice] = WhoseDice  # asked again for each answer
        self.chance = chance
        self.know(())

    def know(self, others: Sequence[type[Command]]) -> None:
        """Lets it run those commands, besides the ones that its rule system's fights have."""
        shapes = (*self.combat.commands, *others)
        self._commands = msgspec.json.Decoder(reduce(operator.or_, shapes))

    def do(self, command: Command, by_hand: bool = False, overruled: bool = False) -> None:
        if self.action:
            raise Problem("Finish or cancel the action under way first.")
        if self.state.over:
            raise Problem("The fight has ended. Undo that to carry on with it.")
        self._run(AnsweredCommand(_encoded(command), by_hand=by_hand, overruled=overruled))

    def answer(self, *answers: Answer) -> None:
        """Answers the question, or the first so many of `asked_rolls`. Back takes them all back."""
        assert self.action
        self._run(self._with(answers))

    def _with(self, answers: Sequence[Answer]) -> AnsweredCommand:
        assert self.action
        action, ahead = self.action, {each.place: each.faces for each in self.action.ahead}
        taken = list(action.answers)
        for answer in answers:
            while len(taken) in ahead:
                taken.append(ahead[len(taken)])
            taken.append(answer)
        given = (*action.given, len(action.answers))
        return replace(action, answers=tuple(taken), given=given, typed=())

    def keep_typed(self, typed: tuple[str, ...]) -> None:
        """Keeps a half-filled form of dice with the action. It answers nothing."""
        assert self.action and self.waiting
        action = replace(self.action, typed=typed if any(typed) else ())
        if action != self.action:
            self._keep(action, self.waiting)
            self.action = action

    @property
    def asked_rolls(self) -> AskedRolls:
        assert self.action and self.waiting and isinstance(self.waiting.prompt, RollPrompt)
        prompt, table = self.waiting.prompt, self.waiting.table
        first, group = table.group or (table.asked, RollGroup(prompt.label, (prompt,)))
        made = {n: a.values for n, a in enumerate(table.answers) if isinstance(a, Faces)}
        made |= {each.place: each.faces.values for each in self.action.ahead}
        return AskedRolls(group, [made.get(first + n) for n in range(len(group.rolls))])

    def roll_the_rest(self, *answers: Answer) -> None:
        """Gives any answers as `answer` does, and has the program make all the rolls after them."""
        assert self.action
        self._run(replace(self._with(answers), rest_rolled=True))

    def back(self) -> None:
        """Take back the GM's last answer, or with none given, the action."""
        assert self.action
        if self.action.given:
            *given, last = self.action.given
            action = replace(
                self.action,
                answers=self.action.answers[:last],
                given=tuple(given),
                rest_rolled=False,
                typed=(),
                ahead=tuple(each for each in self.action.ahead if each.asked <= last),
            )
            self._take_up(action, self._try(action, nobody))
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
        return self._play(action, Scene(self.combat, self.state, table))

    def _play(self, action: AnsweredCommand, scene: NeutralScene) -> CommandProgress:
        try:
            state = self.combat.play(self._commands.decode(action.command), scene)
        except Unanswered as unanswered:
            return CommandProgress(None, unanswered.prompt, scene.table, scene.state)
        return CommandProgress(state, None, scene.table, state)

    def _run(self, action: AnsweredCommand) -> None:
        whose, ahead = self.whose_dice(), {each.place: each.faces for each in action.ahead}
        if isinstance(self._commands.decode(action.command), End):
            whose = whose.for_closing_rolls()

        def is_typed(prompt: RollPrompt) -> bool:
            wanted = action.by_hand or whose.types(scene.state, prompt.owner)
            return wanted and not action.rest_rolled

        def source(prompt: Prompt) -> Answer | None:
            if not isinstance(prompt, RollPrompt):
                return None
            made = ahead.get(table.asked)
            return made or (None if is_typed(prompt) else prompt.rolled(self.chance))

        table = GameTable(action.answers, source, action.overruled)
        scene = Scene(self.combat, self.state, table)
        progress = self._play(action, scene)
        if progress.state is not None:
            action = replace(action, ahead=())
        elif table.group:
            first, group = table.group
            more = (
                RolledAhead(table.asked, place, prompt.rolled(self.chance))
                for place, prompt in enumerate(group.rolls, first)
                if place > table.asked and place not in ahead and not is_typed(prompt)
            )
            action = replace(action, ahead=(*action.ahead, *more))
        self._take_up(replace(action, answers=tuple(table.answers)), progress)

    def _take_up(self, action: AnsweredCommand, progress: CommandProgress) -> None:
        self._keep(action, progress)
        if progress.state is None:
            self.action, self.waiting = action, progress
        else:
            self.state, self.action, self.waiting = progress.state, None, None
        self._announce()

    def _announce(self) -> None:
        for listener in list(self.listeners):
            listener()
