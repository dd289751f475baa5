"""Asks several characters for the same check, and keeps each result in the journal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.fight.play import uneventful
from gamemanager.app.fight.sheet_roll import SheetWrites, unbegun_fight
from gamemanager.app.journal import evenings
from gamemanager.core.combat.checks import CheckRequest, PreparedCheck
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.logs.log import LogLine, plain
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments
from gamemanager.core.combat.rolls.odds import Odds
from gamemanager.core.combat.rolls.prompts import (
    Answer,
    ChoicePrompt,
    Option,
    Picks,
    Prompt,
    RollPrompt,
    Unanswered,
)
from gamemanager.core.combat.state import FightState
from gamemanager.core.errors import Problem
from gamemanager.core.records.gm_only_text import closed
from gamemanager.core.records.record_types import Character, Evening, JournalEntry
from gamemanager.core.text import dotted, shortened


class FollowUp(NamedTuple):
    """Describes a choice that a finished check turned down, such as a prayer, and can yet take."""

    option: Option
    answers: tuple[Answer, ...]  # up to and including the one that takes it


class CheckResult(NamedTuple):
    verdict: LogLine
    follow_ups: tuple[FollowUp, ...]
    entry: JournalEntry
    evening: str = ""  # the id of the record that holds the entry


@dataclass(eq=False)
class CheckRow:
    """Holds one character's part in a check."""

    person: Character
    is_asked: bool = True
    skill: str = ""
    adjust: Adjustments = AS_OFFERED
    typed: str = ""  # the player's own dice
    answers: tuple[Answer, ...] = ()  # those of a finished check that is being followed up
    result: CheckResult | None = None
    problem: str = ""


class _TypedDice:
    """Answers rolls from a line of typed dice, rolls any others, and turns every choice down."""

    def __init__(self, text: str, chance: Random) -> None:
        self.words = re.findall(r"[^\s,;+]+", text) or text.split()
        self._chance = chance
        self.first: RollPrompt | None = None
        self.choices: list[tuple[ChoicePrompt, Answer]] = []

    def __call__(self, prompt: Prompt) -> Answer | None:
        if isinstance(prompt, ChoicePrompt) and (answer := uneventful(prompt)):
            self.choices.append((prompt, answer))
            return answer
        if not isinstance(prompt, RollPrompt):
            return None
        self.first = self.first or prompt
        if not self.words:
            return prompt.rolled(self._chance)
        count = len(prompt.sides)
        mine, self.words = self.words[:count], self.words[count:]
        return prompt.typed(prompt.spaced(" ".join(mine)))


class GroupCheck:
    def __init__(self, campaign: Campaign, ruleset: str, chance: Random) -> None:
        self.campaign, self._chance = campaign, chance
        self.ruleset = campaign.rulebook.ruleset(ruleset)
        self.rules = self.ruleset.engine.checks
        self.what, self.difficulty = "", self.rules.difficulty.usual
        self.rows: list[CheckRow] = []

    def ask(self, people: Sequence[Character]) -> None:
        """Sets who is listed. Whoever was listed already keeps their choices, dice and result."""
        known = {row.person.id: row for row in self.rows}
        self.rows = [known.get(p.id) or CheckRow(p, is_asked=not p.dead) for p in people]
        for row, person in zip(self.rows, people, strict=True):
            if row.person != person:
                if row.answers or (row.result and row.result.follow_ups):
                    self._end_follow_up(row)  # its dice may no longer suit the sheet
                row.person = person

    @property
    def waiting(self) -> list[CheckRow]:
        """The rows that are asked, and have no result or have begun to follow one up."""
        return [row for row in self.rows if row.is_asked and (row.answers or not row.result)]

    def prepared(self, row: CheckRow) -> tuple[FightState, PreparedCheck]:
        state = unbegun_fight(self.campaign, self.ruleset.key, [row.person])
        return state, self.rules.prepare(state, self._request(row))

    def odds(self, row: CheckRow) -> Odds | None:
        state, prepared = self.prepared(row)
        return self.ruleset.engine.odds(prepared.command, state)

    def next_roll(self, row: CheckRow) -> RollPrompt | None:
        """Returns the dice that the row's box is for. It raises a Problem if it cannot roll."""
        state, prepared = self.prepared(row)
        try:
            self.ruleset.combat.resolve(prepared.command, state, GameTable(row.answers))
        except Unanswered as unanswered:
            return unanswered.prompt if isinstance(unanswered.prompt, RollPrompt) else None
        return None

    def reopen(self, row: CheckRow) -> None:
        """Lets a row roll again. Its earlier result stays in the journal."""
        if row.result:
            row.typed = ""
        row.result, row.answers, row.problem = None, (), ""

    def follow_up(self, row: CheckRow, chosen: FollowUp) -> None:
        """Takes up a choice. A player who rolled real dice is asked for more of them."""
        by_hand, row.typed, row.answers = bool(row.typed.strip()), "", chosen.answers
        if not by_hand:
            self.roll([row])

    def forget_undone(self) -> None:
        """Reopens each row whose result has been taken out of the journal."""
        for row in self.rows:
            evening = self.campaign.get(row.result.evening) if row.result else None
            kept = evening.entries if isinstance(evening, Evening) else ()
            if row.result and all(
                (each.at, each.text) != (row.result.entry.at, row.result.entry.text)
                for each in kept
            ):
                self.reopen(row)

    def roll(self, rows: Sequence[CheckRow]) -> bool:
        """Makes the rows' checks as one undo step, and says whether any was made.

        If any typed dice are bad, nobody rolls. One whom the rules forbid to roll is passed over.
        Either way, the row's `problem` says why.
        """
        self.campaign.refresh()
        writes, results = SheetWrites(self.campaign, self.ruleset.key), {}
        has_bad_dice = False
        for row in rows:
            row.problem, is_allowed = "", False
            try:
                self.next_roll(row)
                is_allowed = True
                results[row] = self._make(row, writes)
            except Problem as problem:
                row.problem, has_bad_dice = str(problem), has_bad_dice or is_allowed
        if has_bad_dice or not results:
            return False
        who = next(iter(results)).person.title if len(results) == 1 else ""
        label = dotted(f"Check for {who}" if who else "Check", shortened(self.what.strip(), 40))
        evening = writes.commit(label, *(result.entry for result in results.values()))
        for row, result in results.items():
            row.result, row.answers = result._replace(evening=evening.id), ()
        return True

    def _request(self, row: CheckRow) -> CheckRequest:
        return CheckRequest(self.what.strip(), self.difficulty, row.skill, row.adjust)

    def _end_follow_up(self, row: CheckRow) -> None:
        row.answers = ()
        row.result = row.result._replace(follow_ups=()) if row.result else None

    def _make(self, row: CheckRow, writes: SheetWrites) -> CheckResult:
        state = unbegun_fight(self.campaign, self.ruleset.key, [row.person], writes.rules)
        prepared = self.rules.prepare(state, self._request(row))
        source = _TypedDice(row.typed, self._chance)
        table = GameTable(row.answers, source)
        state, _ = self.ruleset.combat.resolve(prepared.command, state, table)
        if source.words and source.first:
            source.first.typed(row.typed)  # which says how many numbers it wants
        follow_ups = tuple(
            FollowUp(option, (*_before(table.answers, given), Picks((option.key,))))
            for prompt, given in source.choices
            for option in prompt.options
            if given != Picks((option.key,))
        )
        verdict = self.rules.verdict(table.lines)
        told = writes.add(state)
        parts = (part for line in table.lines for part in line.parts)
        modifiers = next((part for part in parts if isinstance(part, tuple)), ())
        terms = [m.text for m in modifiers]
        if all(m.label != prepared.terms for m in modifiers):
            terms.insert(0, prepared.terms)
        what = (self.what.strip() or "Check") + (", rolled again" if row.answers else "")
        is_public = row.person.kind == "agent"
        said = map(closed, (f"{row.person.title}: {what} ({', '.join(terms)})", plain(verdict)))
        text = "\n".join((*said, *writes.for_journal(told, is_public)))
        entry = evenings.entry(self.campaign, "check", text, [row.person.id], is_public)
        return CheckResult(verdict, follow_ups, entry)


def _before(answers: Sequence[Answer], given: Answer) -> Sequence[Answer]:
    return answers[: next(place for place, each in enumerate(answers) if each is given)]
