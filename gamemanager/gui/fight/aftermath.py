"""Shows what a finished fight will change on the sheets, before it is written."""

from functools import partial
from typing import Any, TypeVar

import msgspec
from PySide6.QtWidgets import QWidget

from gamemanager.app.fight import aftermath
from gamemanager.app.fight.aftermath import SheetOutcome
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.text import dotted, listed
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight.goals.results import results_card
from gamemanager.gui.fight.items.loot import loot_section
from gamemanager.gui.fight.items.survivors import survivors_section
from gamemanager.gui.shell.action_page import ActionPage, AnnouncementPage, main_button
from gamemanager.gui.shell.context import Context, Debrief
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.widgets.basics import Button, Callback, hint, paragraph
from gamemanager.gui.widgets.inputs.choices import segments, tick
from gamemanager.gui.widgets.layout import LayoutPart, Rebuilt, card, column, shown_when

T = TypeVar("T")
_NOT_YET = "This is what will change on the sheets. Nothing has been written yet."
_CHOICES = "choices"  # where they are remembered, beside each agent's answer


def _debrief_for(context: Context, fight: LiveFight) -> Debrief | None:
    """Returns the question of the fight's own rules, or of others that the party makes use of."""
    agents = [each.record for each in fight.state.fighters if each.record.kind == "agent"]
    for system in context.shown:
        is_own = system.ruleset.key == fight.ruleset.key
        if system.debrief and (is_own or any(map(system.debrief.is_in_use, agents))):
            return system.debrief
    return None


class AftermathPage(ActionPage):
    """Lists each sheet's changes. What the GM chooses here is kept through undo and quitting."""

    def __init__(self, context: Context, fight: LiveFight) -> None:
        super().__init__()
        self._context, self._fight = context, fight
        self._answers: dict[str, Any] = {}
        self._preference_key = f"debriefs/{fight.row.id}"
        self._debrief = _debrief_for(context, fight)
        self._choices = self._remembered(_CHOICES, aftermath.AS_IT_STANDS)
        # The forms of the debrief are given the sheets as they would be without their answers.
        self._undebriefed = Bound.draft(aftermath.outcomes(fight, None, self._choices.value))
        self._outcomes = Bound.draft(self._undebriefed.value)
        self.main = main_button(
            "Write to the sheets",
            lambda: aftermath.write_back(fight, self._debriefs(), self._choices.value),
        )
        sheets = [
            each.record.id for each in self._outcomes.value if each.record and not each.is_new
        ]
        cards = [self._card(who) for who in sheets]
        parts = {
            "Sheets": column(
                paragraph(_NOT_YET, "muted"),
                *cards,
                Rebuilt(self._outcomes.derived(self._others), _other_lines),
            ),
            "Survivors": survivors_section(fight, self._choices),
            "Loot": loot_section(fight, self._choices.part(lambda v: v.shares)),
        }
        body = [results_card(fight), *_one_at_a_time({k: v for k, v in parts.items() if v})]
        self._choices.on_refresh(self._choices_changed)
        self._update()
        self.lay_out("Aftermath", body, [Button("Back to the fight", fight.undo)], [])

    def _choices_changed(self) -> None:
        self._undebriefed.set(aftermath.outcomes(self._fight, None, self._choices.value))
        self._update()

    def _update(self) -> None:
        if any(self._debrief and a.value != self._debrief.blank for a in self._answers.values()):
            now = aftermath.outcomes(self._fight, self._debriefs(), self._choices.value)
        else:
            now = self._undebriefed.value
        self._outcomes.set(now)

    def _debriefs(self) -> aftermath.Debriefs:
        debrief = self._debrief
        return {
            who: partial(debrief.apply, self._context, answer.value)
            for who, answer in self._answers.items()
            if debrief
        }

    def _remembered(self, name: str, blank: T) -> Bound[T]:
        """Returns a value that is kept among the preferences whenever it changes."""
        preferences, key = self._context.preferences, self._preference_key

        def remember() -> None:
            kept = preferences.get(key, dict[str, Any]())
            preferences.put(key, kept | {name: msgspec.to_builtins(bound.value, str_keys=True)})

        try:
            stored = preferences.get(key, dict[str, Any]())[name]
            bound = Bound.draft(msgspec.convert(stored, type(blank), str_keys=True))
        except (KeyError, msgspec.ValidationError):
            bound = Bound.draft(blank)
        bound.on_refresh(remember)
        return bound

    def _card(self, who: str) -> QWidget:
        outcome = self._outcomes.derived(partial(_outcome_for, who))
        record, form = outcome.value.record, None
        assert record
        if (debrief := self._debrief) and record.kind == "agent" and not record.dead:
            answer = self._answers[who] = self._remembered(who, debrief.blank)
            answer.on_refresh(self._update)
            sheet = self._undebriefed.derived(lambda now: _outcome_for(who, now).record).required()
            form = Rebuilt(
                sheet,
                lambda now: debrief.form(self._context, now.value, _watched_apart(answer)),
                lambda now: now.profiles,
            )
        content = column(
            RecordLink(who, outcome.value.name),
            Rebuilt(outcome.derived(_lines), _change_lines),
            Rebuilt(outcome.derived(lambda now: now.offers), self._ticks),
            form,
            gap=4,
        )
        whole = card(content, tone="bad" if record.dead else "", pad=(12, 8, 12, 8))
        return shown_when(outcome, lambda now: not self._is_quiet(now), whole)

    def _ticks(self, offers: Bound[tuple[tuple[str, str], ...]]) -> QWidget | None:
        declined = _watched_apart(self._choices).part(lambda v: v.declined)
        ticks = [
            tick(declined.has(key).via(lambda off: not off, lambda _, on: not on), words)
            for key, words in offers.value
        ]
        return column(*ticks, gap=2) if ticks else None

    def _is_quiet(self, outcome: SheetOutcome) -> bool:
        who = outcome.record
        return bool(who and not (_lines(outcome) or outcome.offers or who.id in self._answers))

    def _others(self, outcomes: list[SheetOutcome]) -> list[tuple[str, list[str]]]:
        """Returns what concerns no sheet, and then who has no change to theirs."""
        others = [(each.name, each.changes) for each in outcomes if not each.record]
        quiet = listed(each.name for each in outcomes if self._is_quiet(each))
        others += [(e.name, [dotted("A new record", *e.changes)]) for e in outcomes if e.is_new]
        return others + ([("", [f"No change: {quiet}."])] if quiet else [])


def _one_at_a_time(parts: dict[str, QWidget]) -> list[LayoutPart]:
    """Puts a button for each part over whichever is chosen. A lone part needs no button."""
    chosen = Bound.draft(next(iter(parts)))
    tabs = segments(chosen, {name: name for name in parts}) if len(parts) > 1 else None
    return [tabs, *(shown_when(chosen, name.__eq__, part) for name, part in parts.items())]


def _watched_apart(bound: Bound[T]) -> Bound[T]:
    """Returns the same value with watchers of its own, for widgets that may soon be rebuilt."""

    def write(new: T, typing: str) -> None:
        bound.set(new, typing)
        apart.refresh()

    apart = Bound(lambda: bound.value, write)
    return apart


def _outcome_for(who: str, outcomes: list[SheetOutcome]) -> SheetOutcome:
    found = (each for each in outcomes if each.record and each.record.id == who)
    return next(found, SheetOutcome("", ["No longer in the library"], None))


def _lines(outcome: SheetOutcome) -> list[str]:
    """Returns the changes that have no tick box of their own."""
    offered = {words for _, words in outcome.offers}
    if not outcome.changes and outcome.record and outcome.record.dead:
        return ["Already dead"]
    return [change for change in outcome.changes if change not in offered]


def _change_lines(lines: Bound[list[str]]) -> QWidget | None:
    return column(*map(paragraph, lines.value), gap=2) if lines.value else None


def _other_lines(others: Bound[list[tuple[str, list[str]]]]) -> QWidget:
    def part(name: str, lines: list[str]) -> QWidget:
        if not name:
            return hint(lines[0])
        told = column(paragraph(name, "strong"), *map(paragraph, lines), gap=2)
        return card(told, pad=(12, 8, 12, 8))

    return column(*(part(*each) for each in others.value))


def closed_page(fight: LiveFight, how: str, close: Callback) -> ActionPage:
    body: list[LayoutPart] = [
        paragraph(f"This fight has been {how}. The encounter can be run again.", "muted")
    ]
    undo = Button("Undo that", partial(aftermath.reopen, fight))
    return AnnouncementPage("The fight is over", body, "Close", close, undo)
