"""Shows the page on which the GM chooses a move and makes it."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple, Protocol, cast

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.play import CommandRunner
from gamemanager.core.combat.group_commands import Together
from gamemanager.core.combat.rolls.modifiers import Adjustments
from gamemanager.core.combat.state import Command, RefusalWithRemedy
from gamemanager.core.errors import Refusal
from gamemanager.core.value import document
from gamemanager.gui.actions.modifier_chips import ModifierChips
from gamemanager.gui.actions.move_forms import MoveFormSlot
from gamemanager.gui.actions.roll_preview import RollPreview
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.action_page import ActionPage, main_button
from gamemanager.gui.shell.context import Move, MoveKind
from gamemanager.gui.shell.shortcuts import Rebindable
from gamemanager.gui.widgets.basics import (
    Button,
    MenuChoice,
    finish_typing,
    menu_button,
    paragraph,
    set_shown,
    tipped,
)
from gamemanager.gui.widgets.charts import BarCharts
from gamemanager.gui.widgets.layout import (
    STRETCH,
    LayoutPart,
    WidgetSlot,
    card,
    column,
    row,
    section,
)
from gamemanager.gui.widgets.widget_pools import ButtonPool, ButtonSpec

OWN_DICE = Rebindable("fight.own_dice", "Enter my own dice", "D")
MOST_UNFOLDED = 7  # moves


class _Adjustable(Protocol):
    """Matches a command whose modifiers the GM can switch off and add to."""

    @property
    def adjust(self) -> Adjustments: ...


class MoveDraft(NamedTuple):
    """Holds a move that the GM has set up and not yet made."""

    move: MoveKind
    command: Command


class OfferedTurn(NamedTuple):
    """Holds the moves that are on offer to one combatant, and how to show them."""

    title: str
    moves: list[Move]
    make: Callable[[Move, Command, bool, bool], None]  # with by_hand and overruled
    keys: Mapping[str, str]  # by the id of each move or other action
    show_odds: bool
    usual: MoveKind | None = None  # the move to start on, if it can be made
    line: str = ""
    notices: tuple[QWidget, ...] = ()
    group: int = 0  # how many of the actor's group could attack together
    draft: MoveDraft | None = None  # to take up again


class MovePage(ActionPage):
    """Offers a combatant's moves. One page serves every turn, because building it is slow."""

    def __init__(
        self, fight: CommandRunner, aimed: Callable[[tuple[int, ...]], None] = lambda targets: None
    ) -> None:
        super().__init__()
        self._fight, self._aimed = fight, aimed
        self._offered: MoveDraft | None = None
        self._foe: int | None = None  # the last one chosen, who is kept from move to move
        self._remedied: RefusalWithRemedy | None = None  # the main button then gives the remedy
        self._line, self._notices = paragraph(look="muted"), WidgetSlot()
        self._tabs, self._form, self._chips = (
            ButtonPool(),
            MoveFormSlot(self._review),
            ModifierChips(fight),
        )
        self._folded: list[Move] = []
        self._other = menu_button("Other", self._other_moves)
        self._other.setAccessibleName("Other moves")
        self._outlook, self._reason = RollPreview(), paragraph(tone="bad")
        self._bars = BarCharts()
        self._each_target = section("Odds for each target", self._bars)
        self._overrule = Button("Overrule", partial(self._go, overruled=True))
        tipped(self._overrule, "Do it anyway. The log will say so.")
        self._barred = card((self._reason, 1), self._overrule, tone="bad", pad=(12, 8, 8, 8))
        self._by_hand = Button(OWN_DICE.title, partial(self._go, by_hand=True), key=OWN_DICE.key)
        self._together = Button("", partial(self._go, together=True), key="Shift+Enter")
        self.main = main_button("", self._go)
        body: list[LayoutPart] = [
            self._line,
            self._notices,
            row((self._tabs, 1), column(self._other, STRETCH), gap=4),
            self._form,
            self._each_target,
            self._chips,
        ]
        pinned = column(self._outlook, self._barred)
        self.lay_out("", body, [self._together], [self._by_hand], pinned)

    def offer(self, turn: OfferedTurn) -> None:
        self._turn, self._foe, keys = turn, None, turn.keys
        self.start_with_title(turn.title)
        self._line.setText(turn.line)
        set_shown(self._line, turn.line)
        self._notices.hold(column(*turn.notices) if turn.notices else None)
        self._by_hand.rekey(keys.get(OWN_DICE.id, OWN_DICE.key))
        self._together.rename(f"All {turn.group} attack")
        self.keys = {
            **{keys[m.kind.id]: partial(self._press, m) for m in turn.moves if keys.get(m.kind.id)},
            **{digit: partial(self._click_numbered_choice, digit) for digit in "123456789"},
            **{f"Alt+{m.digit}": partial(self._press, m) for m in turn.moves if m.digit},
            self._by_hand.key: self._by_hand.click,
            "Shift+Return": self._together.click,
            "Shift+Enter": self._together.click,
        }
        if turn.draft and (
            move := next((m for m in turn.moves if m.kind == turn.draft.move), None)
        ):
            self._offered = None
            self._choose(move._replace(command=turn.draft.command))
            return
        likely = sorted(turn.moves, key=lambda move: move.kind != turn.usual)
        self._choose(next((m for m in likely if not self._fight.objection(m.command)), likely[0]))
        self._offered = MoveDraft(self._move.kind, self._command.value)

    @property
    def draft(self) -> MoveDraft | None:
        """Returns the move as the GM has set it up, or None if it is still as it was offered."""
        draft = MoveDraft(self._move.kind, self._command.value)
        return None if draft == self._offered else draft

    def leave(self) -> None:
        self._form.leave()
        self._chips.stop_asking()

    def _press(self, move: Move) -> None:
        """Chooses a move by its key, and makes it if nothing is left to choose or to object to."""
        if not (move.at_once and move.kind == self._move.kind):  # or keep how it has been set up
            self._change_to(move)
        if move.at_once and not self._fight.objection(self._command.value):
            self._go()

    def _change_to(self, move: Move) -> None:
        self._choose(move, self._foe if move.hostile else None)

    def _choose(self, move: Move, target: int | None = None) -> None:
        self.leave()
        self._move = move
        self._command: Bound[Command] = self._form.show_for(move)
        self._show_tabs()
        if target is not None:
            self.aim_at(target)
        self._review()

    def _show_tabs(self) -> None:
        move, moves, keys = self._move, self._turn.moves, self._turn.keys
        is_crowded = len(moves) > MOST_UNFOLDED
        self._tabs.flow.gap = 4 if is_crowded else 8
        self._folded = [m for m in moves if m.rare and is_crowded]
        set_shown(self._other, self._folded)
        # A folded move has a button while it is chosen, at the end so that no other one moves.
        shown = [m for m in moves if not (m.rare and is_crowded)]
        shown += [m for m in self._folded if m.kind == move.kind]
        self._tabs.offer(
            [
                (
                    ButtonSpec(
                        m.title or m.kind.title,
                        key=self._key_of_digit(m.digit) if m.digit else keys.get(m.kind.id, ""),
                        on=m.kind == move.kind,
                        radio=True,
                    ),
                    partial(self._change_to, m),
                )
                for m in (shown if len(moves) > 1 else [])
            ]
        )

    def _other_moves(self) -> Iterator[MenuChoice]:
        for move in self._folded:
            key = self._turn.keys.get(move.kind.id)
            yield move.kind.title + (f" ({key})" if key else ""), partial(self._change_to, move)

    def aim_at(self, who: int) -> None:
        command = self._command.value
        if command.actor_id not in (None, who) and command.aims != (who,):
            self._command.set(command.aimed_at(who))

    def point_at(self, who: int) -> None:
        """Aims at the combatant who was selected, unless that would aim an attack at a friend."""
        is_foe = self._actor not in (None, who) and not self._is_friend(who)
        is_foe = is_foe and not self._fight.state.fighters[who].gone
        if is_foe:
            self._foe = who
        if is_foe or not self._move.hostile:
            self.aim_at(who)

    @property
    def _actor(self) -> int | None:
        command = self._command.value
        return command.actor_id

    def _is_friend(self, who: int | None) -> bool:
        state, actor = self._fight.state, self._actor
        if who is None or actor is None or actor == who:
            return False
        has_sides = len({each.side for each in state.present}) > 1
        return has_sides and state.fighters[who].side == state.fighters[actor].side

    def _key_of_digit(self, digit: str) -> str:
        if not (form := self._form.content):
            return digit
        numbered = (b for b in form.findChildren(Button) if b.key.isdecimal())
        return f"Alt+{digit}" if any(each.isVisibleTo(form) for each in numbered) else digit

    def _click_numbered_choice(self, key: str) -> None:
        shown = (b for b in self._form.findChildren(Button) if b.key == key and b.isVisible())
        if button := next(shown, None):
            button.click()
        elif self._key_of_digit(key) == key and (choose := self.keys.get(f"Alt+{key}")):
            choose()

    def _review(self) -> None:
        command = self._command.value
        objection, state = self._fight.objection(command), self._fight.state
        # Only a command that has adjustments makes any offers, and only then are they read.
        adjustable = cast(Bound[_Adjustable], self._command)
        self._chips.offer(adjustable.part(lambda v: v.adjust), list(command.offers(state)))
        possible = self._turn.show_odds and (not objection or isinstance(objection, Refusal))
        odds = self._fight.ruleset.engine.odds(command, state) if possible else None
        # A bar for each of a list of targets scrolls with the list. Pinned, they would cover it.
        listed = odds.bars if odds and command.aims and command.target_id is None else ()
        self._bars.show_bars(listed)
        set_shown(self._each_target, listed)
        self._outlook.tell(
            *command.outlook(state), odds._replace(bars=()) if odds and listed else odds
        )
        friendly = self._move.hostile and self._is_friend(command.target_id)
        self._reason.setText(
            str(objection or ("The target is on the same side." if friendly else ""))
        )
        set_shown(self._barred, objection is not None or friendly)
        set_shown(self._overrule, isinstance(objection, Refusal))
        self._remedied = objection if isinstance(objection, RefusalWithRemedy) else None
        assert self.main
        self.main.rename(self._remedied.label if self._remedied else self._move.verb)
        self.main.setEnabled(objection is None or bool(self._remedied))
        self._by_hand.setEnabled(objection is None)
        set_shown(self._by_hand, self._move.rolls)
        together = self._turn.group > 1 and self._move.hostile and command.target_id is not None
        set_shown(self._together, together)
        self._together.setEnabled(together and objection is None)
        if self._move.hostile and (target := command.target_id) is not None:
            self._foe = target
        if any(move.digit for move in self._turn.moves):
            self._show_tabs()  # an edit may have shown or hidden the form's numbered choices
        self._aimed(command.aims)

    def _go(self, by_hand: bool = False, overruled: bool = False, together: bool = False) -> None:
        if finish_typing():
            command = self._command.value
            move = self._move._replace(command=command)
            if self._remedied and not overruled:
                command = self._remedied.remedy
            elif together:
                command = Together(document(command))
            self._turn.make(move, command, by_hand, overruled)
