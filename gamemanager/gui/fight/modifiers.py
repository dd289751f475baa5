"""A roll's modifiers, as chips that can be switched off and added to."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gamemanager.app.play import Play
from gamemanager.core.modifiers import Adjustments, Modifier, Offer
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Button, item, tipped
from gamemanager.gui.widgets.choices import segments, toggle
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.fields import TextField, stepper
from gamemanager.gui.widgets.layout import STRETCH, column, flow, labelled, section, shown_when


def chips(adjust: Bound[Adjustments], offers: Sequence[Offer], play: Play) -> QWidget | None:
    shown = [o for o in offers if adjust.value.offered(o) or o.invocable or len(offers) == 1]
    groups = [section(offer.title, _chips(adjust, offer, play)) for offer in shown]
    # A roll that nothing modifies yet takes up one button, not a section.
    if bare := [_adder(adjust, o, f"+ {o.title}") for o in offers if o not in shown and o.open]:
        groups.append(section("Other rolls" if shown else "Modifiers", flow(*bare)))
    return column(*groups, gap=12) if groups else None


def _adder(adjust: Bound[Adjustments], offer: Offer, text: str) -> QWidget:
    button = Button(text, lambda: _ask_other(button, adjust, offer), "add")
    button.setAccessibleName(f"Add to {offer.title}")
    return tipped(button, "Add a modifier")


def _chips(adjust: Bound[Adjustments], offer: Offer, play: Play) -> QWidget:
    def chip(modifier: Modifier) -> QWidget:
        on = adjust.via(
            lambda now: now.is_on(offer.roll, modifier),
            lambda now, wanted: now.switch(offer.roll, modifier.key, wanted),
        )
        button, rule = toggle(on, modifier.text), play.ruleset.explain(modifier, play.state.rules)
        button.setAccessibleDescription(rule)
        return tipped(button, rule)

    return flow(
        *map(chip, adjust.value.offered(offer)),
        _invoker(adjust, offer) if offer.invocable else None,
        _adder(adjust, offer, "+ Other") if offer.open else None,
    )


def _invoker(adjust: Bound[Adjustments], offer: Offer) -> QWidget:
    button = Button("Invoke ▾", look="chip")
    menu = QMenu(button)

    def invoke(name: str, unit: str) -> None:
        adjust.set(adjust.value.add(offer.roll, name, unit=unit))

    def fill() -> None:
        for unit in offer.units if menu.isEmpty() else ():
            some = menu.addMenu(f"For {unit}")
            for name in offer.invocable:
                item(some, name, partial(invoke, name, unit))

    menu.aboutToShow.connect(fill)
    button.setMenu(menu)
    return tipped(button, "Bring in something from the sheet")


def _ask_other(parent: QWidget, adjust: Bound[Adjustments], offer: Offer) -> None:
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
    Panel(parent, f"Add a modifier: {offer.title}", content, {"Add": add})
    field.setFocus()
