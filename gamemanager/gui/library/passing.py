"""Passing time, and ending an adventure: what will happen, before it does."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gamemanager.app import history, passing, search
from gamemanager.app.campaign import Notice, decode
from gamemanager.app.passing import Plan, Threatened, Verdict
from gamemanager.core import gametime
from gamemanager.core.errors import Problem
from gamemanager.core.passage import Passage
from gamemanager.core.records import Character
from gamemanager.core.value import Value
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight.solo import SoloRoll
from gamemanager.gui.system import Context
from gamemanager.gui.widgets.basics import Button, hint, paragraph
from gamemanager.gui.widgets.choices import segments, tick
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.fields import stepper
from gamemanager.gui.widgets.layout import (
    FLUSH,
    STRETCH,
    Part,
    Rebuilt,
    card,
    column,
    row,
    scrolled,
    section,
)

MOST_SHOWN = 100
MOST_MEDICS = 30


class _Draft(Value, frozen=True):
    amount: int
    ends_adventure: bool
    unit: str = "days"
    resting: bool = True
    verdicts: dict[tuple[str, str], Verdict] = {}

    @property
    def passage(self) -> Passage:
        return Passage(self.amount * gametime.UNITS[self.unit], self.resting, self.ends_adventure)


class PassTime(Panel):
    def __init__(self, parent: QWidget, context: Context, ends_adventure: bool = False) -> None:
        self._context, self._campaign = context, context.campaign
        self._draft = draft = Bound.draft(_Draft(int(not ends_adventure), ends_adventure))
        how_long = row(
            stepper(draft["amount"], "How long", 0, 999),
            (segments(draft["unit"], {unit: unit.title() for unit in gametime.UNITS}), 1),
        )
        ticks = row(
            tick(draft["resting"], "They rest"),
            tick(draft["ends_adventure"], "The adventure ends"),
            STRETCH,
            gap=24,
        )
        preview = scrolled(Rebuilt(draft, self._preview, self._plan), pad=FLUSH)
        title = "End the adventure" if ends_adventure else "Pass time"
        content = column(how_long, ticks, (preview, 1), gap=12)
        super().__init__(
            parent, title, content, {"Let it pass": self._apply}, (620, 620), modal=True
        )
        self._campaign.listeners.append(self._changed)
        self.finished.connect(self._stop_listening)

    def _changed(self, notice: Notice) -> None:
        self._draft.refresh()

    def _stop_listening(self) -> None:
        if self._changed in self._campaign.listeners:
            self._campaign.listeners.remove(self._changed)

    def _apply(self) -> None:
        passing.apply(self._campaign, self._draft.value.passage, self._draft.value.verdicts)

    def _plan(self, draft: _Draft) -> Plan | str:
        try:
            return passing.plan(self._campaign, draft.passage, draft.verdicts)
        except Problem as problem:
            return str(problem)

    def _preview(self, draft: Bound[_Draft]) -> QWidget:
        plan = self._plan(draft.value)
        if isinstance(plan, str):
            return paragraph(plan, tone="bad")
        dates = f"{gametime.date(history.now(self._campaign))} → {gametime.date(plan.until)}"
        perils = [self._peril(draft, each) for each in plan.threatened]
        changes = [each for each in plan.changes if each.lines]
        cards: list[Part] = [
            card(
                column(
                    paragraph(who.title, "strong"),
                    *(paragraph(n, tone="bad" * who.dead) for n in lines),
                    gap=2,
                ),
                pad=(12, 8, 12, 8),
            )
            for who, lines in changes[:MOST_SHOWN]
        ]
        cards += [hint(f"And {len(changes) - MOST_SHOWN} more.")] * (len(changes) > MOST_SHOWN)
        cards += [
            card(paragraph(f"{each.name} returns to {each.place}."), pad=(12, 8, 12, 8))
            for each in plan.returning
        ]
        return column(
            paragraph(dates, "formula"),
            section("They will die, unless treated", *perils) if perils else None,
            section("What will happen", *cards or [hint("Nothing else but the clock changes.")]),
            gap=16,
        )

    def _peril(self, draft: Bound[_Draft], threatened: Threatened) -> QWidget:
        key, name = threatened.key, threatened.character.title
        verdict: Bound[Any] = draft.via(
            lambda now: now.verdicts.get(key),
            lambda now, v: replace(now, verdicts=now.verdicts | {key: v}),
        )
        choices = segments(verdict, {"treat": "Is treated", "die": "Dies"})
        choices.setAccessibleName(f"Fate of {name}")
        rolled = self._context.system(threatened.ruleset).treatment
        roll = Button("Roll to treat…", partial(self._roll, threatened)) if rolled else None
        content = column(
            paragraph(name, "strong"),
            paragraph(threatened.peril.text),
            row((choices, 1), roll),
            gap=4,
        )
        return card(content, tone="bad", pad=(12, 8, 12, 8))

    def _roll(self, threatened: Threatened) -> None:
        patient, move = threatened.character, self._context.system(threatened.ruleset).treatment
        assert move
        rows = [r for kind in ("agent", "npc") for r in search.of_kinds(self._campaign, [kind])]
        others = map(decode, [r for r in rows if r.id != patient.id][:MOST_MEDICS])
        medics = [each for each in others if isinstance(each, Character) and not each.dead]
        SoloRoll(
            self,
            self._context,
            threatened.ruleset,
            patient,
            partial(move, threatened.peril.key),
            medics,
        )
