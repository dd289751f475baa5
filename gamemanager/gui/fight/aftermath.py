"""The end of a fight: what will change on the sheets."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app import aftermath
from gamemanager.app.fight import LiveFight
from gamemanager.gui.fight.stage import Announcement, Stage
from gamemanager.gui.widgets.basics import Button, Deed, hint, paragraph
from gamemanager.gui.widgets.layout import Part, card, column


def _card(outcome: aftermath.Outcome) -> QWidget:
    changes = [paragraph(change) for change in outcome.changes] or [hint("No change")]
    return card(column(paragraph(outcome.name, "strong"), *changes, gap=2), pad=(12, 8, 12, 8))


def preview(fight: LiveFight) -> Stage:
    cards = [_card(outcome) for outcome in aftermath.outcomes(fight)]
    body: list[Part] = [
        paragraph("This is what will change on the sheets. Nothing has been written yet.", "muted"),
        column(*cards),
        hint("Monsters, and NPCs that came as several copies, leave their records as they were."),
    ]
    back = Button("Back to the fight", fight.undo)
    return Announcement(
        "Aftermath", body, "Write to the sheets", partial(aftermath.write_back, fight), back
    )


def closed(fight: LiveFight, how: str, close: Deed) -> Stage:
    body: list[Part] = [
        paragraph(f"This fight has been {how}. The encounter can be run again.", "muted")
    ]
    undo = Button("Undo that", partial(aftermath.reopen, fight))
    return Announcement("The fight is over", body, "Close", close, undo)
