"""Shows the page on which the successes of a roll are spent."""

from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from gamemanager.app.fight.play import CommandRunner
from gamemanager.core.combat.logs.log import LogLine, Rolled
from gamemanager.core.combat.rolls.odds import percent
from gamemanager.core.combat.rolls.prompts import Picks
from gamemanager.core.errors import Problem
from gamemanager.gui import theme
from gamemanager.gui.actions.prompt_parts import ways_back
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.action_page import ActionPage, main_button
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import Button, Callback, hint, label, paragraph, tipped
from gamemanager.gui.widgets.inputs.choices import Combo, tick
from gamemanager.gui.widgets.layout import (
    LayoutPart,
    Rebuilt,
    card,
    column,
    flow,
    heading,
    labelled,
    row,
)
from gamemanager.gui.widgets.painting.log_lines import LogLinesView
from gamemanager.rulesets.nights.analysis import odds
from gamemanager.rulesets.nights.combat.pools import DicePool
from gamemanager.rulesets.nights.combat.rolls import PRAY, PRAY_KEY, successes
from gamemanager.rulesets.nights.combat.spends import Purchase, ShownRoll, SpendPrompt, kind_of
from gamemanager.rulesets.nights.model.state import NightsFight

KEYS = "1234567890QWRTYU"
WOUND_KEYS = {"Injury": "I", "Critical": "C"}
Bought = tuple[str, ...]


class _Die(QWidget):
    def __init__(self, sides: int, face: int, lit: bool, scale: float) -> None:
        super().__init__()
        self._face, self._lit, self._scale = face, lit, scale
        self.setAccessibleName(f"d{sides} showing {face}")

    def sizeHint(self) -> QSize:
        side = int(self.fontMetrics().height() * self._scale * 1.5)
        return QSize(side, side)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.good if self._lit else colours.muted))
            painter.setBrush(QColor(colours.good) if self._lit else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            painter.setPen(QColor(colours.on_accent if self._lit else colours.text))
            painter.setFont(theme.styled(self.font(), self._scale, bold=True))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, str(self._face))


def _dice(shown: ShownRoll, scale: float) -> QWidget:
    rolled: Rolled = shown.result.shown
    pool: DicePool = shown.result.pool
    faces: list[QWidget] = []
    for n, (sides, face) in enumerate(zip(rolled.sides, rolled.faces, strict=True)):
        die = _Die(sides, face, face >= rolled.lit, scale)
        first_of_its_size = sides != (rolled.sides[n - 1] if n else 6)
        faces.append(row(label(f" d{sides}", "muted"), die, gap=6) if first_of_its_size else die)
    working = ", ".join(modifier.text for modifier in shown.result.modifiers)
    told = paragraph(
        f"{shown.name}: {successes(shown.result.successes)} on {pool} ({working})", "muted"
    )
    return column(told, flow(*faces, gap=6) if faces else None, gap=4)


class _PurchaseRow(Button):
    """Shows a purchase's name, its cost, and what it does or why it cannot be had."""

    def __init__(self, purchase: Purchase, key: str, callback: Callback) -> None:
        super().__init__(purchase.name, callback, key=key)
        self._purchase, self._count, self._detail = purchase, 0, purchase.text
        self.setCheckable(True)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_state(self, count: int, reason: str, overruling: bool) -> None:
        self._count, self._detail = count, reason or self._purchase.text
        self.setChecked(count > 0)
        self.setEnabled(overruling or not reason)
        self.setAccessibleDescription(f"Costs {self._purchase.cost}. {self._detail}")
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        small = QFontMetrics(theme.styled(self.font(), theme.SMALL))
        room = QRect(0, 0, max(1, width - 40), 0)
        detail = small.boundingRect(room, Qt.TextFlag.TextWordWrap, self._detail)
        return self.fontMetrics().height() + max(small.height(), detail.height()) + 9

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().height() * 2 + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, option, colours = QStylePainter(self), QStyleOptionButton(), theme.colours()
        self.initStyleOption(option)
        painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
        ink = QColor(colours.text if self.isEnabled() else colours.faint)
        place, sides = self.rect().adjusted(12, 4, -12, -4), Qt.AlignmentFlag
        name = (
            ("✓ " if self._count else "")
            + self._purchase.name
            + (f" ×{self._count}" if self._count > 1 else "")
        )
        painter.setPen(ink)
        painter.setFont(theme.styled(self.font(), bold=True))
        painter.drawText(place, sides.AlignTop, name)
        painter.drawText(place, sides.AlignRight | sides.AlignVCenter, str(self._purchase.cost))
        after = QRect(place).adjusted(painter.fontMetrics().horizontalAdvance(name) + 6, 2, 0, 0)
        painter.setPen(QColor(colours.muted))
        painter.setFont(theme.styled(self.font(), theme.SMALL))
        painter.drawText(
            after, sides.AlignTop, f"[{self.key}]" if self.key and self.isEnabled() else ""
        )
        below = place.adjusted(0, self.fontMetrics().height(), -16, 0)
        painter.drawText(below, Qt.TextFlag.TextWordWrap, self._detail)


def _hope(play: CommandRunner, prompt: SpendPrompt) -> QWidget:
    assert isinstance(play.state, NightsFight)
    chance = odds.of_praying(prompt.rolls[0].result, play.state.rules)
    return hint(
        f"Rolling the failed dice again has a {percent(chance)} chance of adding a success."
    )


class SpendPage(ActionPage):
    def __init__(self, context: Context, play: CommandRunner) -> None:
        super().__init__()
        assert play.waiting and isinstance(play.waiting.prompt, SpendPrompt)
        self._play, self._prompt = play, play.waiting.prompt
        prompt = self._prompt
        self._bought, self._overruling = Bound.draft(prompt.likely), Bound.draft(False)
        # Wounds come first, so that a long list of talents cannot push them out of sight.
        on_offer = sorted(prompt.purchases, key=lambda purchase: purchase.key not in WOUND_KEYS)
        keys = iter(KEYS)
        self._wares = {
            purchase: _PurchaseRow(
                purchase,
                WOUND_KEYS.get(purchase.key) or next(keys, ""),
                partial(self._toggle, purchase),
            )
            for purchase in (on_offer if prompt.budget else ())
        }
        self._take_back = Button(
            "Take one back", lambda: self._bought.set(self._bought.value[:-1]), "chip", "Backspace"
        )
        self._take_back.setParent(self)
        self._take_back.setVisible(False)
        self.main = main_button(
            "Apply" if prompt.purchases else "Accept", lambda: play.answer(self._answer())
        )
        self._unspent, self._warning = 0, paragraph(look="strong")
        self._warned = card((self._warning, 1), tone="warning", pad=(12, 6, 12, 6))
        self.keys = {
            "Esc": play.back,
            "Backspace": self._take_back.click,
            "Return": self._enter,
            "Enter": self._enter,
        }
        self.keys |= {ware.key: ware.click for ware in self._wares.values()}
        pray = (
            Button(prompt.prayer, partial(play.answer, Picks((PRAY,))), key=PRAY_KEY)
            if prompt.prayer
            else None
        )
        if pray:
            self.keys[PRAY_KEY] = pray.click
        self._left, self._preview = heading(""), LogLinesView()
        which = Rebuilt(
            self._bought, self._which, lambda bought: [kind_of(pick) for pick in bought]
        )
        result = column(which, card(self._preview, pad=(12, 6, 12, 6)), self._warned)
        rolls = [_dice(shown, 1.0 if number else 1.3) for number, shown in enumerate(prompt.rolls)]
        total = label(prompt.sum, "strong") if prompt.sum else None
        body: list[LayoutPart] = [
            row((column(*rolls), 1), total),
            _hope(play, prompt) if pray and context.shows_odds else None,
            self._purchases() if self._wares else None,
        ]
        self.lay_out(prompt.title, body, ways_back(play), [pray], result)
        self._bought.watch(self._review)
        self._overruling.watch(self._review)

    def _purchases(self) -> QWidget:
        offers = QWidget()
        grid = QGridLayout(offers)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for number, ware in enumerate(self._wares.values()):
            grid.addWidget(ware, *divmod(number, 2))
        overrule = tipped(
            tick(self._overruling, "Overrule"), "Buy what the rules bar. The log will say so."
        )
        top = row((self._left, 1), self._take_back, overrule)
        top.setMinimumHeight(self.fontMetrics().height() + 8)  # so that nothing shifts on a click
        return column(top, offers, gap=4)

    def _which(self, bought: Bound[Bought]) -> QWidget | None:
        pickers = []
        for index, purchase in enumerate(map(self._prompt.purchase, bought.value)):
            if purchase.choices:
                options = {purchase.key: "Roll for it"} | {
                    f"{purchase.key}: {c}": c for c in purchase.choices
                }
                combo = Combo(bought.at(index), options, f"Which {purchase.name}")
                pickers.append(labelled(purchase.name, (combo, 1)))
        return column(*pickers, gap=4) if pickers else None

    def _answer(self) -> Picks:
        return Picks(self._bought.value, overruled=self._overruling.value)

    def _enter(self) -> None:
        """Applies the purchases, but only warns the first time if successes would be lost."""
        assert self.main
        if not (self._unspent and self._warned.isHidden()):
            self.main.click()
            return
        them = "it" if self._unspent == 1 else "them"
        warning = (
            f"{successes(self._unspent)} could still be spent. Press Enter again to lose {them}."
        )
        self._warning.setText(warning)
        self._warned.show()
        announce(self, warning)

    def _toggle(self, purchase: Purchase) -> None:
        """Buys one more of a purchase or, when no more can be had, gives them all back."""
        bought = self._bought.value
        more, has = (*bought, purchase.key), [kind_of(pick) for pick in bought].count(purchase.key)
        allowed = not self._prompt.objection(more) or (
            self._overruling.value and has < max(1, min(purchase.most, 9))
        )
        self._bought.set(
            more if allowed else tuple(pick for pick in bought if kind_of(pick) != purchase.key)
        )
        self._review()

    def _review(self, _: object = None) -> None:
        prompt, bought, overruling = self._prompt, self._bought.value, self._overruling.value
        left = prompt.budget - prompt.cost(bought)
        spend = f"Spend {successes(prompt.budget)} · {left} left".replace("-", "−")
        self._left.setText(spend.upper())
        for purchase, ware in self._wares.items():
            count = [kind_of(pick) for pick in bought].count(purchase.key)
            reason = "" if count else prompt.objection((*bought, purchase.key))
            if reason and not purchase.barred and purchase.cost > left:
                reason = f"{purchase.text}; {max(0, left)} left to spend"
            ware.show_state(count, reason, overruling)
        refusal = "" if overruling else prompt.objection(bought)
        try:
            lines = [] if refusal else self._play.preview(self._answer())
        except Problem as problem:  # such as a wound table that has been emptied
            refusal = str(problem)
        assert self.main
        self.main.setEnabled(not refusal)
        if prompt.purchases:
            self._unspent = 0 if refusal else prompt.unspent(bought)
            self.main.rename(f"Apply, and lose {self._unspent}" if self._unspent else "Apply")
        self._warned.hide()
        self._take_back.setVisible(bool(bought and self._wares))
        self._preview.show_lines([LogLine("{}", (refusal,), "bad")] if refusal else lines)
