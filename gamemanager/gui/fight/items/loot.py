"""Builds the part of the aftermath in which the loot is shared out."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight import aftermath
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.fight.loot import Loot, Lot, Shares
from gamemanager.core.combat.items import moving
from gamemanager.core.text import counted, listed
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import (
    Button,
    MenuChoice,
    hint,
    menu_button,
    paragraph,
    set_shown,
)
from gamemanager.gui.widgets.layout import STRETCH, WidgetSlot, card, column, row

SHOWN_AT_FIRST = 6  # lots
MOST_NAMED = 2
ABOUT = "Whatever you do not give to anybody stays where it is."


def loot_section(fight: LiveFight, chosen: Bound[dict[str, Shares]]) -> QWidget | None:
    loot = aftermath.loot_of(fight)
    if not (loot.lots and (loot.takers or any(lot.owner is not None for lot in loot.lots))):
        return None
    return _LootList(fight, loot, chosen).widget()


class _LootList:
    def __init__(self, fight: LiveFight, loot: Loot, chosen: Bound[dict[str, Shares]]) -> None:
        self._combat, self._state = fight.combat, fight.state
        self._loot, self._chosen = loot, chosen

    def widget(self) -> QWidget:
        lots, rest = self._loot.lots, WidgetSlot()
        decided = (n for n, lot in enumerate(lots, 1) if self._shares(lot))
        shown = max(SHOWN_AT_FIRST, *decided, 0)

        def show_the_rest() -> None:
            rest.hold(column(*map(self._card, lots[shown:]), gap=4))
            set_shown(more, False)

        more = Button(f"Show {len(lots[shown:])} more", show_the_rest, "link")
        set_shown(more, lots[shown:])
        is_plenty = len(lots) > 1 and self._loot.takers
        everything = menu_button("Give all the rest to", self._for_the_rest) if is_plenty else None
        cards = column(*map(self._card, lots[:shown]), rest, gap=4)
        return column(paragraph(ABOUT, "muted"), cards, row(everything, more, STRETCH))

    def _name(self, who: int) -> str:
        return self._state.fighters[who].name

    def _shares(self, lot: Lot) -> Shares:
        return self._loot.shares(lot, self._chosen.value)

    def _card(self, lot: Lot) -> QWidget:
        title = moving.described(self._combat, self._state, lot.items[0], lot.number)
        holders = [*dict.fromkeys(self._name(each.holder) for each in lot.items)]
        others = counted(len(holders) - 1, "other")
        names = listed(holders if len(holders) <= MOST_NAMED else (holders[0], others))
        source = f"Dropped by {names}" if lot.is_on_the_ground else f"On {names}"
        fate = paragraph(look="strong")
        self._chosen.watch(lambda _: fate.setText(self._fate(lot)))
        give = menu_button("Give to", partial(self._choices, lot), "flat")
        give.setAccessibleName(f"Give to: {title}")
        what = column(paragraph(title), hint(source), gap=0)
        return card((what, 3), (fate, 2), give, pad=(12, 4, 4, 4))

    def _fate(self, lot: Lot) -> str:
        shares = self._shares(lot)
        if lot.owner is not None and shares == {lot.owner: lot.number}:
            return f"Back to {self._name(lot.owner)}"
        parts = (self._name(w) + (f" ×{n}" if lot.number > 1 else "") for w, n in shares.items())
        return f"To {listed(parts)}" if shares else ""

    def _choices(self, lot: Lot) -> list[MenuChoice]:
        takers = dict.fromkeys((*self._loot.takers, *([] if lot.owner is None else [lot.owner])))
        every = "All to " if lot.number > 1 else ""
        choices: list[MenuChoice] = [
            (every + self._name(who), partial(self._set, lot, {who: lot.number})) for who in takers
        ]
        if lot.number > 1:
            choices.append(("", None))
            choices += [(f"One to {self._name(w)}", partial(self._one, lot, w)) for w in takers]
        nobody = "Leave it behind" if lot.is_on_the_ground else "Leave it where it is"
        return [*choices, ("", None), (nobody, partial(self._set, lot, {}))]

    def _set(self, lot: Lot, shares: Shares) -> None:
        self._chosen.edit(lambda now: now | {lot.key: shares})

    def _one(self, lot: Lot, who: int) -> None:
        """Gives one more. If none is left over, it comes from whoever else has the most."""
        shares = self._shares(lot)
        others = [each for each in shares if each != who]
        if sum(shares.values()) == lot.number and others:
            shares[max(others, key=shares.__getitem__)] -= 1
        self._set(lot, shares | {who: shares.get(who, 0) + 1})

    def _for_the_rest(self) -> list[MenuChoice]:
        return [(self._name(who), partial(self._rest_to, who)) for who in self._loot.takers]

    def _rest_to(self, who: int) -> None:
        chosen = {}
        for lot in self._loot.lots:
            shares = self._shares(lot)
            chosen[lot.key] = shares | {who: shares.get(who, 0) + lot.number - sum(shares.values())}
        self._chosen.set(chosen)
