"""Offers near matches for gear that the catalogue lacks, or to create it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import new_gear
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import ITEM_KINDS, Item, ItemKind
from gamemanager.core.text import name_key, name_order, shortened
from gamemanager.core.value import Value, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Button, hint
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import Combo, segments
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import column, flow, labelled, section


class _Draft(Value, frozen=True):
    name: str
    kind: ItemKind
    base: str  # its id, or nothing


def offer(parent: QWidget, campaign: Campaign, typed: str, give: Callable[[Item], object]) -> Panel:
    """Opens the offer. `give` is called with the item that is chosen or created."""
    bases = {each.id: each for each in new_gear.bases(campaign).values()}
    guess = new_gear.likely_base(campaign, typed)
    name = typed[0].upper() + typed[1:]
    name = guess.name if guess and name_key(guess.name) == name_key(typed) else name
    draft = Bound.draft(_Draft(name, guess.kind if guess else "gear", guess.id if guess else ""))

    def take(item_id: str) -> None:
        item = campaign.read(item_id)
        assert isinstance(item, Item)
        give(item)
        panel.accept()

    def create() -> None:
        now = draft.value
        item = new_gear.made(campaign, now.name, now.kind, bases.get(now.base))
        new_gear.create(campaign, item, give)

    def of_its_kind() -> dict[str, str]:
        some = (each for each in bases.values() if each.kind == draft.value.kind)
        in_order = sorted(some, key=lambda each: name_order(each.title))
        return {"": "Nothing: start it blank"} | {each.id: each.title for each in in_order}

    def describe(now: _Draft) -> None:
        base = bases.get(now.base)
        line = campaign.rulebook.summary(new_gear.based_on(campaign, now.name, now.kind, base)).line
        figures.setText(line or "It has no figures yet. You can give it some on its own page.")

    figures = hint()
    draft.watch(describe)
    kind = draft.via(
        lambda v: v.kind, lambda v, new: v if new == v.kind else replace(v, kind=new, base="")
    )
    near = new_gear.near_matches(campaign, typed)
    chips = [Button(each.name, partial(take, each.id), "chip") for each in near]
    field = TextField(draft.part(lambda v: v.name), "Name")
    content = column(
        section("Did you mean", flow(*chips, gap=4)) if chips else None,
        section(
            "Or add it to the catalogue" if chips else "Add it to the catalogue",
            labelled("Name", (field, 1)),
            labelled("Kind", (segments(kind, {key: KINDS[key].title for key in ITEM_KINDS}), 1)),
            labelled("Based on", (Combo(draft.part(lambda v: v.base), of_its_kind, "Based on"), 1)),
            figures,
        ),
        gap=16,
    )
    title = f"There is no “{shortened(typed)}” yet"
    panel = Panel(parent, title, content, {"Create it": create}, (520, 0), modal=True)
    field.setFocus()
    return panel
