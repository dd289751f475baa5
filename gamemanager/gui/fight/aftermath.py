"""Shows what a finished fight will change on the sheets, before it is written."""

from functools import partial
from typing import Any

import msgspec
from PySide6.QtWidgets import QWidget

from gamemanager.app.fight import aftermath
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.records.record_types import Character
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight.goals.results import results_card
from gamemanager.gui.shell.action_page import ActionPage, AnnouncementPage, main_button
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.widgets.basics import Button, Callback, hint, paragraph
from gamemanager.gui.widgets.layout import LayoutPart, Rebuilt, card, column


class AftermathPage(ActionPage):
    """Lists each sheet's changes. What the GM types here is kept through undo and quitting."""

    def __init__(self, context: Context, fight: LiveFight) -> None:
        super().__init__()
        self._context, self._fight = context, fight
        self._debriefs: dict[str, Any] = {}
        self._preference_key = f"debriefs/{fight.row.id}"
        self._debrief = next((system.debrief for system in context.shown if system.debrief), None)
        self.main = main_button(
            "Write to the sheets", lambda: aftermath.write_back(fight, self._changes())
        )
        body: list[LayoutPart] = [
            results_card(fight),
            paragraph(
                "This is what will change on the sheets. Nothing has been written yet.", "muted"
            ),
            column(
                *(self._card(n, outcome) for n, outcome in enumerate(aftermath.outcomes(fight)))
            ),
            hint(
                "Monsters, and NPCs that came as several copies, leave their records as they were."
            ),
        ]
        self.lay_out("Aftermath", body, [Button("Back to the fight", fight.undo)], [])

    def _changes(self) -> aftermath.Debriefs:
        debrief = self._debrief
        return (
            {
                who: partial(debrief.apply, self._context, answer)
                for who, answer in self._debriefs.items()
            }
            if debrief
            else {}
        )

    def _remembered(self, who: str, blank: Any) -> Any:
        kept = self._context.preferences.get(self._preference_key, dict[str, Any]())
        try:
            return msgspec.convert(kept[who], type(blank))
        except (KeyError, msgspec.ValidationError):
            return blank

    def _remember(self, who: str, answer: Any) -> None:
        preferences = self._context.preferences
        if answer != self._debriefs.get(who, answer):
            kept = preferences.get(self._preference_key, dict[str, Any]())
            preferences.put(self._preference_key, kept | {who: msgspec.to_builtins(answer)})
        self._debriefs[who] = answer

    def _card(self, number: int, outcome: aftermath.SheetOutcome) -> QWidget:
        who, debrief = outcome.record, self._debrief
        answer: Bound[object] = Bound.draft(None)
        form = None
        if debrief and isinstance(who, Character) and who.kind == "agent" and not who.dead:
            answer = Bound.draft(self._remembered(who.id, debrief.blank))
            answer.watch(partial(self._remember, who.id))
            form = debrief.form(self._context, who, answer)

        def changes(now: object) -> list[str]:
            if now is None:
                return outcome.changes
            return aftermath.outcomes(self._fight, self._changes())[number].changes

        dead = isinstance(who, Character) and who.dead
        unchanged = "Already dead" if dead else "No change"

        def lines(now: Bound[object]) -> QWidget:
            return column(
                *([paragraph(change) for change in changes(now.value)] or [hint(unchanged)]),
                gap=2,
            )

        return card(
            column(
                RecordLink(who.id if who else "", outcome.name),
                Rebuilt(answer, lines, changes),
                form,
                gap=4,
            ),
            tone="bad" if dead else "",
            pad=(12, 8, 12, 8),
        )


def closed_page(fight: LiveFight, how: str, close: Callback) -> ActionPage:
    body: list[LayoutPart] = [
        paragraph(f"This fight has been {how}. The encounter can be run again.", "muted")
    ]
    undo = Button("Undo that", partial(aftermath.reopen, fight))
    return AnnouncementPage("The fight is over", body, "Close", close, undo)
