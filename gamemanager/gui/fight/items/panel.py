"""Shows the panel in which a combatant gives, drops, picks up or takes an item."""

from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.item_rules import ItemAction, LooseItem
from gamemanager.core.combat.items import moving
from gamemanager.core.combat.items.commands import Drop, Give, PickUp, Take
from gamemanager.core.combat.state import Badge, Combatant, Command
from gamemanager.core.errors import Problem, Refusal
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight.panels.still_present import check_still_present
from gamemanager.gui.shell.action_page import RunCommand
from gamemanager.gui.widgets.basics import Button, finish_typing, hint, paragraph, set_shown
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import Combo, segments, toggle
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.layout import STRETCH, Rebuilt, card, column, labelled, row
from gamemanager.gui.widgets.lists.listing import Listing, ListingView

ItemPanelKind = Literal["give", "drop", "pick up"]
MOST_ROWS = 6
MOST_NUMBERED = 8  # recipients, who each get a digit
_TITLES = {"give": "Give an item", "drop": "Drop an item", "pick up": "Pick up or take an item"}


class _Draft(NamedTuple):
    actor: int
    target: int
    item: LooseItem | None = None
    number: int = 1
    in_hand: bool = False


def within_reach(fight: LiveFight) -> list[LooseItem]:
    """Lists what lies on the ground, and then what the fallen and any prisoners carry."""
    combat, state = fight.combat, fight.state
    fallen = (each for each in state.fighters if moving.can_be_searched(combat, state, each))
    carried = (item for each in fallen for item in moving.held_by(combat, each))
    return [*moving.on_the_ground(combat, state), *carried]


class ItemPanel:
    def __init__(
        self, fight: LiveFight, do: RunCommand, kind: ItemPanelKind, actor: int, others: list[int]
    ) -> None:
        """`others` are the selected combatants, who are the likeliest to get it or to lose it."""
        self._fight, self._do, self._kind, self._others = fight, do, kind, others
        self._combat, self._state = fight.combat, fight.state
        self._lying = moving.on_the_ground(self._combat, self._state)
        self._draft = Bound.draft(_Draft(actor, self._likeliest_target(actor)))
        self._list = ListingView[LooseItem]("Item", self._describe, tall=False)
        self._list.when_empty = "There is nothing."
        self._reason, self._cost = paragraph(tone="bad"), hint()
        self._overrule = Button("Overrule", self._go_anyway)
        self._barred = card((self._reason, 1), self._overrule, tone="bad", pad=(12, 8, 8, 8))

    def show(self, parent: QWidget, first: LooseItem | None = None) -> Panel:
        draft, combat, state = self._draft, self._combat, self._state
        able = (
            f for f in state.present if combat.is_standing(state, f) or f.id == draft.value.actor
        )
        actor = draft.via(lambda now: now.actor, self._with_actor)
        self._list.picked.connect(self._item_picked)
        actor.watch(lambda _: self._list_items(first))
        rows = max(3, min(MOST_ROWS, len(self._list.listings.items)))
        self._list.setMinimumHeight(rows * self._list.verticalHeader().defaultSectionSize() + 4)
        self._list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        content = column(
            labelled("Who", (Combo(actor, {f.id: f.name for f in able}, "Who"), 1), width=5),
            (self._list, 1),
            Rebuilt(draft, self._recipients, lambda now: now.actor)
            if self._kind == "give"
            else None,
            Rebuilt(draft, self._details, lambda now: (now.actor, now.target, now.item)),
            self._cost,
            self._barred,
        )
        self._panel = Panel(
            parent, _TITLES[self._kind], content, {self._kind.capitalize(): self._go}, (480, 0)
        )
        for place in range(MOST_NUMBERED if self._kind == "give" else 0):
            key = QShortcut(QKeySequence(str(place + 1)), self._panel)
            key.activated.connect(partial(self._choose_recipient, place))
        self._list.doubleClicked.connect(self._panel.buttons[0].click)
        draft.watch(lambda _: self._review())
        self._list.setFocus()
        return self._panel

    def _candidates(self, actor: int) -> list[Combatant]:
        """Lists those who could be given something, with friends who are standing first."""
        state, side = self._state, self._state.fighters[actor].side
        there = (f for f in state.present if f.id != actor and not self._combat.goals.is_dead(f))
        return sorted(there, key=lambda f: (f.side != side, not self._combat.is_standing(state, f)))

    def _numbered(self, actor: int) -> list[Combatant]:
        side, candidates = self._state.fighters[actor].side, self._candidates(actor)
        return ([each for each in candidates if each.side == side] or candidates)[:MOST_NUMBERED]

    def _likeliest_target(self, actor: int) -> int:
        """A selected foe is passed over, since they were probably selected as a target."""
        friends = [each.id for each in self._numbered(actor)]
        return next((who for who in self._others if who in friends), [*friends, actor][0])

    def _with_actor(self, draft: _Draft, actor: int) -> _Draft:
        return _Draft(actor, self._likeliest_target(actor))

    def _list_items(self, first: LooseItem | None) -> None:
        actor = self._draft.value.actor
        if self._kind == "pick up":
            items = [e for e in within_reach(self._fight) if e.holder != actor or e in self._lying]
            first = first or next((each for each in items if each.holder in self._others), None)
        else:
            items = moving.held_by(self._combat, self._state.fighters[actor])
        place = items.index(first) if first and first in items else 0
        self._list.show_items(items, [place] if items else [])
        self._list.reveal(place)
        self._item_picked()

    def _item_picked(self) -> None:
        item = next(iter(self._list.chosen()), None)
        number = item.copy.count if item and self._kind == "pick up" else 1
        self._draft.edit(lambda now: now._replace(item=item, number=number, in_hand=False))

    def _describe(self, item: LooseItem) -> Listing:
        title = moving.described(self._combat, self._state, item)
        if self._kind == "pick up":
            name = self._state.fighters[item.holder].name
            return Listing(title, total="On the ground" if item in self._lying else f"On {name}")
        use = "Worn" if item.copy.item.kind == "armour" else "In hand"
        return Listing(title, badges=(Badge(use),) if item.copy.equipped else ())

    def _recipients(self, draft: Bound[_Draft]) -> QWidget:
        target = draft.via(lambda now: now.target, lambda now, who: now._replace(target=who))
        numbered = {each.id: each.name for each in self._numbered(draft.value.actor)}
        rest = {f.id: f.name for f in self._candidates(draft.value.actor) if f.id not in numbered}
        other = target.via(
            lambda who: who if who in rest else -1, lambda old, new: old if new < 0 else new
        )
        choices = column(
            segments(target, numbered, numbered=True),
            Combo(other, {-1: "Somebody else…"} | rest, "Somebody else") if rest else None,
            gap=4,
        )
        return labelled("To", (choices, 1), width=5)

    def _choose_recipient(self, place: int) -> None:
        for each in self._numbered(self._draft.value.actor)[place : place + 1]:
            self._draft.set(self._draft.value._replace(target=each.id))

    def _details(self, draft: Bound[_Draft]) -> QWidget | None:
        """Offers the number, and the hand that it goes to, where there is any choice about them."""
        combat, state, now = self._combat, self._state, draft.value
        if not now.item:
            return None
        copy, parts = now.item.copy, list[QWidget]()
        if copy.count > 1:
            number = draft.via(lambda d: d.number, lambda d, new: d._replace(number=new))
            parts.append(labelled("How many", stepper(number, "How many", 1, copy.count)))
        taker = state.fighters[now.target if self._kind == "give" else now.actor]
        held = moving.in_hand(combat, taker, copy.item.kind)
        if self._kind != "drop" and held and moving.can_be_held(combat, state, taker, copy):
            in_hand = draft.via(lambda d: d.in_hand, lambda d, on: d._replace(in_hand=on))
            parts.append(toggle(in_hand, f"In hand, in place of the {held.item.title}"))
        return row(*parts, STRETCH) if parts else None

    def _command(self) -> tuple[ItemAction, Command]:
        actor, target, item, number, in_hand = self._draft.value
        if not item:
            raise Problem("Choose an item.")
        if self._kind == "give":
            return "give", Give(actor, target, item.copy.id, number, in_hand)
        if self._kind == "drop":
            return "drop", Drop(actor, item.copy.id, number)
        if item in self._lying:
            return "pick up", PickUp(actor, item.holder, item.copy.id, number, in_hand)
        return "take", Take(actor, item.holder, item.copy.id, number, in_hand)

    def _review(self) -> None:
        objection = None
        if self._draft.value.item:
            action, command = self._command()
            objection = self._fight.objection(command)
            self._cost.setText(self._combat.items.costs[action])
            self._panel.buttons[0].rename(action.capitalize())
        self._reason.setText(str(objection or ""))
        set_shown(self._barred, objection)
        set_shown(self._overrule, isinstance(objection, Refusal))
        self._panel.buttons[0].setEnabled(bool(self._draft.value.item) and not objection)

    def _go(self, overruled: bool = False) -> bool:
        if not finish_typing():
            return False
        draft = self._draft.value
        concerned = (draft.actor, draft.target, draft.item.holder if draft.item else draft.actor)
        check_still_present(self._fight.state, *(self._state.fighters[who] for who in concerned))
        self._do(self._command()[1], False, overruled)
        return True

    def _go_anyway(self) -> None:
        if self._go(overruled=True):
            self._panel.accept()
