"""Shows a roll's modifiers as chips that can be switched off and added to."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from gamemanager.app.fight.play import CommandRunner
from gamemanager.core.combat.rolls.modifiers import Adjustments, Offer
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Callback, paragraph, popup_choice
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import (
    FLUSH,
    STRETCH,
    as_heading,
    column,
    fill,
    labelled,
    shown_when,
)
from gamemanager.gui.widgets.widget_pools import ButtonPool, ButtonSpec, WidgetPool

ROOM_FOR = 2  # groups under their headings; any more go beside theirs, to stay in sight
ASIDE, ANY_WIDTH = 20, 10_000  # digits, and pixels
ChipChoices = list[tuple[ButtonSpec, Callback]]


class _Group(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._heading, self._buttons = paragraph(look="heading"), ButtonPool()
        self._heading.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._layout = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._layout.setContentsMargins(*FLUSH)
        self._layout.setSpacing(8)
        fill(self._layout, self._heading, (self._buttons, 1))

    def offer(self, title: str, choices: ChipChoices, beside: bool) -> None:
        ways, width = QBoxLayout.Direction, self.fontMetrics().horizontalAdvance("0") * ASIDE
        self._layout.setDirection(ways.LeftToRight if beside else ways.TopToBottom)
        self._heading.setMinimumWidth(width)
        self._heading.setMaximumWidth(width if beside else ANY_WIDTH)
        self._heading.setText(as_heading(title))
        self._buttons.setAccessibleName(title)
        self._buttons.offer(choices)


class ModifierChips(WidgetPool[_Group]):
    _moved_on = Signal()

    def __init__(self, play: CommandRunner) -> None:
        super().__init__(_Group, gap=8)
        self._play = play

    def offer(self, adjust: Bound[Adjustments], offers: Sequence[Offer]) -> None:
        """Shows the chips. Call it again whenever the adjustments or the offers have changed."""
        shown = [o for o in offers if adjust.value.offered(o) or o.invocable or len(offers) == 1]
        groups = [(offer.title, self._chips(adjust, offer)) for offer in shown]
        # A roll that nothing modifies yet takes up one button, not a section.
        bare = [self._adder(adjust, o, f"+ {o.title}") for o in offers if o not in shown and o.open]
        if bare:
            groups.append(("Other rolls" if shown else "Modifiers", bare))
        for group, (title, choices) in zip(self.take(len(groups)), groups, strict=True):
            group.offer(title, choices, beside=len(groups) > ROOM_FOR)

    def stop_asking(self) -> None:
        """Closes any panel that is asking for a modifier, because its roll is no longer shown."""
        self._moved_on.emit()

    def _chips(self, adjust: Bound[Adjustments], offer: Offer) -> ChipChoices:
        def switch(key: str, on: bool) -> None:
            adjust.set(adjust.value.switch(offer.roll, key, on))

        choices: ChipChoices = []
        for modifier in adjust.value.offered(offer):
            on, text = adjust.value.is_on(offer.roll, modifier), modifier.text
            rule = self._play.ruleset.explain(modifier, self._play.state.rules)
            spec = ButtonSpec(
                f"✓ {text}" if on else text, "chip", on=on, tip=rule, name=text, about=rule
            )
            choices.append((spec, partial(switch, modifier.key, not on)))
        if offer.invocable:
            spec = ButtonSpec("Invoke ▾", "chip", tip="Bring in something from the sheet")
            choices.append((spec, partial(self._invoke, adjust, offer)))
        return choices + ([self._adder(adjust, offer, "+ Other")] if offer.open else [])

    def _adder(
        self, adjust: Bound[Adjustments], offer: Offer, text: str
    ) -> tuple[ButtonSpec, Callback]:
        spec = ButtonSpec(text, "add", tip="Add a modifier", name=f"Add to {offer.title}")
        return spec, lambda: self._moved_on.connect(ask_for_modifier(self, adjust, offer).reject)

    def _invoke(self, adjust: Bound[Adjustments], offer: Offer) -> QMenu:
        def invoke(name: str, unit: str) -> None:
            adjust.set(adjust.value.add(offer.roll, name, unit=unit))

        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for unit in offer.units:
            some = menu.addMenu(f"For {unit}")
            for name in offer.invocable:
                popup_choice(some, name, partial(invoke, name, unit))
        return menu


def ask_for_modifier(parent: QWidget, adjust: Bound[Adjustments], offer: Offer) -> Panel:
    """Opens a panel in which the GM names a modifier and adds it to the roll."""
    name, value, unit = Bound.draft(""), Bound.draft(1), Bound.draft(next(iter(offer.units), ""))
    field = TextField(name, "Reason, such as “Darkness”")
    kinds = segments(unit, {u: u for u in offer.units} | {"": "A number"})
    amount = labelled("Amount", stepper(value, "Amount", -20, 20), STRETCH)

    def add() -> None:
        label = name.value.strip() or "Other"
        adjust.set(
            adjust.value.add(offer.roll, label, 0 if unit.value else value.value, unit.value)
        )

    content = column(
        field, kinds if offer.units else None, shown_when(unit, lambda u: not u, amount)
    )
    panel = Panel(parent, f"Add a modifier: {offer.title}", content, {"Add": add})
    field.setFocus()
    return panel
