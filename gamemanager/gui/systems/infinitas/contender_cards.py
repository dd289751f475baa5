"""Shows a card of modifiers for each contender, when there are only a few."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QWidget

from gamemanager.core.text import pips, shortened
from gamemanager.core.value import drop_at, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.systems.infinitas import wording
from gamemanager.gui.systems.infinitas.edits import MOST_EQUIPMENT, ContestEdits, switched_on
from gamemanager.gui.widgets.basics import (
    Button,
    hint,
    label,
    menu_button,
    remover,
    restyle,
    set_shown,
    squeezable,
    tipped,
)
from gamemanager.gui.widgets.inputs.choices import Combo, chip, toggle
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.layout import (
    FLUSH,
    STRETCH,
    LayoutPart,
    card,
    column,
    flow,
    heading,
    row,
    shown_when,
)
from gamemanager.gui.widgets.painting.marked_label import MarkedLabel
from gamemanager.rulesets.infinitas.combat.contest import (
    USUAL_EQUIPMENT,
    Contender,
    Contest,
    Stance,
)
from gamemanager.rulesets.infinitas.sheet import ways_of

LEGIBLE = 40  # digits, for a name and a way of contending


class _Line(QWidget):
    """Shows a contender's name and figures on one line, or on two if the name needs the room."""

    def __init__(self, who: QWidget, figures: QWidget) -> None:
        super().__init__()
        self._figures = figures
        self._layout = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._layout.setContentsMargins(*FLUSH)
        self._layout.setSpacing(4)
        self._layout.setSizeConstraints(
            QLayout.SizeConstraint.SetNoConstraint, QLayout.SizeConstraint.SetDefaultConstraint
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._layout.addWidget(who, 1)
        self._layout.addWidget(figures, 0, Qt.AlignmentFlag.AlignRight)

    def resizeEvent(self, event: object) -> None:
        legible = self.fontMetrics().horizontalAdvance("0") * LEGIBLE
        fits = legible + self._figures.sizeHint().width() <= self.width()
        ways = QBoxLayout.Direction
        self._layout.setDirection(ways.LeftToRight if fits else ways.TopToBottom)


class ContenderCards:
    def __init__(self, page: QWidget, state: Bound[Contest], edits: ContestEdits) -> None:
        self._page, self._state, self._edits = page, state, edits

    def shape(self, state: Contest) -> object:
        return [
            (
                f.id,
                f.name,
                f.side,
                f.sheet,
                f.stance.others,
                [each.text for each in state.from_foes(f)],
                state.way(f) in ways_of(f.sheet, state.rules) or state.way(f),
            )
            for f in state.present
        ]

    def build(self, state: Bound[Contest]) -> QWidget:
        now = state.value
        if not now.present:
            return column(
                hint("Type a name in the box at the bottom left, such as “Dana”."), STRETCH
            )
        parts: list[LayoutPart] = []
        for side in dict.fromkeys(f.side for f in now.present):
            parts.append(shown_when(state, partial(wording.is_headed, side), heading(side)))
            members = (f for f in now.present if f.side == side)
            parts += [self._while(state, f, True, self._card(state, f)) for f in members]
        out = heading(wording.OUT)
        parts.append(shown_when(state, lambda s: len(s.contenders) < len(s.present), out))
        for f in now.present:
            parts.append(
                self._while(state, f, False, self._out(state.part(lambda v: v.fighters).at(f.id)))
            )
        return column(*parts, STRETCH, gap=4)

    def _while(
        self, state: Bound[Contest], fighter: Contender, contending: bool, widget: QWidget
    ) -> QWidget:
        def show(wanted: bool) -> None:
            focused = self._page.window().focusWidget()
            if not wanted and widget.isAncestorOf(focused or self._page):
                self._page.setFocus()  # or Qt would hand it to the next card's fields
            set_shown(widget, wanted)

        state.derived(lambda now: now.fighters[fighter.id].contending == contending).watch(show)
        return widget

    def _more(self, fighter: Contender) -> QWidget:
        button = menu_button("", partial(self._edits.more, fighter), "flat")
        button.setAccessibleName(f"More about {fighter.name}")
        return tipped(button, "Change sides, withdraw, or record a death")

    def _out(self, own: Bound[Contender]) -> QWidget:
        told = hint()
        own.derived(wording.fate).watch(told.setText)
        name = squeezable(label(shortened(own.value.name, 28), "strong"))
        return card((name, 1), (told, 2), self._more(own.value))

    def _card(self, state: Bound[Contest], fighter: Contender) -> QWidget:
        rules, name = state.value.rules, fighter.name
        own: Bound[Contender] = state.part(lambda v: v.fighters).at(fighter.id)
        stance: Bound[Stance] = own.part(lambda v: v.stance)
        skills = wording.skills(state.value, fighter)
        ways = {way: f"{way or 'Skill'}: {rules.level(skill)}" for way, skill in skills.items()}
        way = own.via(
            lambda f: state.value.way(f),
            lambda f, new: replace(f, stance=replace(f.stance, way=new)),
        )
        points, dice = MarkedLabel(), label(look="strong")
        dice.setAccessibleName(f"Roll of {name}")
        dice.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        dice.setMinimumWidth(dice.fontMetrics().horizontalAdvance("d6 +000"))
        equipment = stepper(
            stance.part(lambda v: v.equipment),
            f"Equipment of {name}",
            -MOST_EQUIPMENT,
            MOST_EQUIPMENT,
        )

        def show(now: Contender) -> None:
            points.setText(pips(now.points, now.sheet.points))
            restyle(
                equipment, tone="warning" if abs(now.stance.equipment) > USUAL_EQUIPMENT else ""
            )

        own.watch(show)
        state.derived(lambda now: wording.roll_text(now, own.value)).watch(dice.setText)
        state.derived(lambda now: wording.working(now, own.value)).watch(partial(tipped, dice))
        who = row(tipped(squeezable(label(shortened(name, 28), "strong")), name), points, STRETCH)
        who.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        combo = Combo(way, ways, f"{name} contends with")
        way.watch(lambda now: tipped(combo, rules.level(skills.get(now, 0))))
        figures = row(label("Equipment", "hint"), equipment, dice, self._more(fighter), gap=4)
        line = _Line(row((who, 5), (combo, 7), gap=4), figures)
        whole = card(column(line, self._chips(stance, fighter), gap=4), pad=(12, 8, 8, 8))
        whole.setAccessibleName(f"Modifiers of {name}")
        return whole

    def _chips(self, stance: Bound[Stance], fighter: Contender) -> QWidget:
        rules = self._state.value.rules
        toggles = [
            toggle(stance.part(lambda v: v.presets).has(p.name), wording.preset_text(p))
            for p in rules.presets
        ]
        light = toggle(stance.part(lambda v: v.light), wording.LIGHT)
        shown_when(stance, partial(wording.needs_light, rules), tipped(light, "Or night vision"))
        others = [
            chip(
                each.text,
                remover(
                    each.label,
                    partial(stance.part(lambda v: v.others).edit, partial(drop_at, index=index)),
                ),
            )
            for index, each in enumerate(fighter.stance.others)
        ]
        from_foes = [
            toggle(switched_on(stance, each), each.text)
            for each in self._state.value.from_foes(fighter)
        ]
        other = Button("+ Other", partial(self._edits.ask_other, fighter), "add")
        return flow(*from_foes, *toggles, light, *others, other, gap=4)
