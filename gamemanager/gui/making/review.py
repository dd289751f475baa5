"""Builds the last page, which shows all that has been decided and what has not."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.making.drafts import CharacterDraft, to_be_fitted
from gamemanager.core.text import listed
from gamemanager.gui.bound import Bound
from gamemanager.gui.making.common_steps import character_of
from gamemanager.gui.own_fields import on_sheet
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.making_plan import MakingStep
from gamemanager.gui.widgets.basics import Button, hint, label, paragraph, restyle
from gamemanager.gui.widgets.inputs.choices import tick
from gamemanager.gui.widgets.key_groups import key_group
from gamemanager.gui.widgets.layout import STRETCH, column, row


def review_page(
    context: Context,
    draft: Bound[CharacterDraft],
    steps: Sequence[MakingStep],
    go: Callable[[int], None],
) -> QWidget:
    now, for_player = draft.value, context.is_for_a_player
    shown = [step for step in steps if not (for_player and step.left_to_gm)]
    lines = [_line(step, now, partial(go, place)) for place, step in enumerate(shown)]
    told = [step.left_to_gm for step in steps if step not in shown]
    if others := [each.name for each in to_be_fitted(context.campaign, now)]:
        told.append(f"Figures for {listed(others)} will be rolled to suit this character.")
    return column(
        key_group(column(*lines, gap=0)),
        on_sheet.counters(context.campaign, character_of(draft)),
        None if now.saved else tick(draft.part(lambda v: v.joins_party), "Add them to the party"),
        *map(hint, told),
    )


def _line(step: MakingStep, draft: CharacterDraft, go: Callable[[], None]) -> QWidget:
    title, said = label(step.title, "muted"), step.summary(draft.character)
    title.setFixedWidth(title.fontMetrics().horizontalAdvance("0") * 17)
    change = Button("Change" if said else "Choose", go, "flat")
    change.setAccessibleName(f"Change {step.title}")
    decided = column(
        paragraph(said) if said else paragraph("Nothing yet", "muted"),
        *(paragraph(each, "hint", "warning") for each in step.concerns(draft)),
        gap=2,
    )
    line = row(column(title, STRETCH), (decided, 1), column(change, STRETCH), pad=(0, 8, 0, 4))
    return restyle(line, look="ruled")
