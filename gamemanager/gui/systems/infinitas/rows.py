"""A row of modifiers for each contender."""

from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QWidget

from gamemanager.core.modifiers import total
from gamemanager.core.text import pips, shortened, signed
from gamemanager.core.value import drop_at
from gamemanager.gui.bound import Bound
from gamemanager.gui.systems.infinitas.edits import Choices, Edits
from gamemanager.gui.widgets.basics import (
    Button,
    hint,
    label,
    menu_button,
    remover,
    restyle,
    squeezable,
    tipped,
)
from gamemanager.gui.widgets.choices import Combo, chip, toggle
from gamemanager.gui.widgets.fields import stepper
from gamemanager.gui.widgets.layout import (
    FLUSH,
    STRETCH,
    card,
    column,
    flow,
    heading,
    row,
    shown_when,
)
from gamemanager.rulesets.infinitas.contest import USUAL_EQUIPMENT, Contender, Contest, Stance
from gamemanager.rulesets.infinitas.describe import why_out
from gamemanager.rulesets.infinitas.sheet import Preset, ways_of

LIGHT = "Has a light"
CROWD = 6  # any more, and each one's chips fold into a menu, so that a dozen fit on the screen
LEGIBLE, ROOMY = 32, 40  # digits, for a name and a way of contending, in a crowd and out of one


def _flip(switch: Bound[bool]) -> None:
    switch.set(not switch.value)


def preset_text(preset: Preset) -> str:
    return f"{preset.name} {signed(preset.value)}"


def _is_headed(side: str, state: Contest) -> bool:
    members = [f.name for f in state.contenders if f.side == side]
    return bool(members) and (members != [side] or any(f.side != f.name for f in state.contenders))


class _Line(QWidget):
    """Who it is and their figures, on one line, or on two where the name would be crowded out."""

    def __init__(self, who: QWidget, figures: QWidget, digits: int) -> None:
        super().__init__()
        self._figures, self._digits = figures, digits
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
        legible = self.fontMetrics().horizontalAdvance("0") * self._digits
        fits = legible + self._figures.sizeHint().width() <= self.width()
        ways = QBoxLayout.Direction
        self._layout.setDirection(ways.LeftToRight if fits else ways.TopToBottom)


class Rows:
    def __init__(self, stage: QWidget, state: Bound[Contest], edits: Edits) -> None:
        self._stage, self._state, self._edits = stage, state, edits

    def shape(self, state: Contest) -> object:
        return [
            (
                f.id,
                f.name,
                f.side,
                f.sheet,
                f.stance.others,
                state.way(f) in ways_of(f.sheet, state.rules) or f.stance.way,
            )
            for f in state.present
        ]

    def build(self, state: Bound[Contest]) -> QWidget:
        now = state.value
        if not now.present:
            return hint("Type a name in the box at the bottom left, such as “Dana”.")
        # Going out swaps one row for another, and the layout waits until all of them have been:
        # building or arranging a crowd's rows afresh would hold up the round.
        crowd, whole = len(now.present) > CROWD, column()
        layout = cast(QBoxLayout, whole.layout())
        layout.setSpacing(2 if crowd else 4)
        state.on_refresh(partial(layout.setEnabled, False))
        for side in dict.fromkeys(f.side for f in now.present):
            layout.addWidget(shown_when(state, partial(_is_headed, side), heading(side)))
            for f in (f for f in now.present if f.side == side):
                layout.addWidget(self._while(state, f, True, self._row(state, f, crowd)))
        out = heading("Out of the contest")
        layout.addWidget(shown_when(state, lambda s: len(s.contenders) < len(s.present), out))
        for f in now.present:
            layout.addWidget(self._while(state, f, False, self._out(state["fighters"][f.id])))
        state.on_refresh(partial(layout.setEnabled, True))
        state.watch(lambda _: layout.update())
        return whole

    def _while(
        self, state: Bound[Contest], fighter: Contender, contending: bool, widget: QWidget
    ) -> QWidget:
        def show(wanted: bool) -> None:
            if not wanted and widget.isAncestorOf(
                self._stage.window().focusWidget() or self._stage
            ):
                self._stage.setFocus()  # or Qt would hand it to the next row's fields
            if widget.parentWidget() or not wanted:
                widget.setVisible(wanted)

        own: Bound[Contender] = state["fighters"][fighter.id]
        own.derived(lambda now: now.contending == contending).watch(show)
        return widget

    def _out(self, own: Bound[Contender]) -> QWidget:
        told = hint()
        own.watch(
            lambda f: told.setText(why_out(f) + (f", {f.consent}" if f.dead and f.consent else ""))
        )
        name = squeezable(label(shortened(own.value.name, 28), "strong"))
        return card((name, 1), (told, 2), self._edits.more(own.value))

    def _row(self, state: Bound[Contest], fighter: Contender, folded: bool) -> QWidget:
        rules, name = state.value.rules, fighter.name
        own: Bound[Contender] = state["fighters"][fighter.id]
        stance: Bound[Stance] = own["stance"]
        known = dict.fromkeys((*ways_of(fighter.sheet, rules), state.value.way(fighter)))
        skills = {way: fighter.sheet.skills.get(way, 0) for way in known}
        ways = {
            way: f"{way} {signed(skill)}" if folded else f"{way or 'Skill'}: {rules.level(skill)}"
            for way, skill in skills.items()
        }
        way = own.via(
            lambda f: state.value.way(f),
            lambda f, new: replace(f, stance=replace(f.stance, way=new)),
        )
        points, dice = label(look="hint"), label(look="strong")
        dice.setAccessibleName(f"Roll of {name}")
        dice.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        dice.setMinimumWidth(dice.fontMetrics().horizontalAdvance("d6 +000"))
        equipment = stepper(stance["equipment"], f"Equipment of {name}", -20, 20)

        def show(now: Contender) -> None:
            modifiers = state.value.modifiers(now)
            points.setText(pips(now.points, now.sheet.points))
            dice.setText(f"d6 {signed(total(modifiers))}".removesuffix(" +0"))
            tipped(dice, ", ".join(modifier.text for modifier in modifiers))
            restyle(equipment, tone="warning" * (abs(now.stance.equipment) > USUAL_EQUIPMENT))

        own.watch(show)
        who = row(tipped(squeezable(label(shortened(name, 28), "strong")), name), points, STRETCH)
        who.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        combo = Combo(way, ways, f"{name} contends with")
        way.watch(lambda now: tipped(combo, rules.level(skills.get(now, 0))))
        figures = row(
            label("Equipment", "hint"),
            equipment,
            self._situation(state, fighter) if folded else None,
            dice,
            self._edits.more(fighter),
            gap=4,
        )
        line = _Line(
            row((who, 5), (combo, 4 if folded else 7), gap=4), figures, LEGIBLE if folded else ROOMY
        )
        whole = (
            line
            if folded
            else card(column(line, self._chips(stance, fighter), gap=4), pad=(12, 8, 8, 8))
        )
        whole.setAccessibleName(f"Modifiers of {name}")
        return whole

    def _chips(self, stance: Bound[Stance], fighter: Contender) -> QWidget:
        presets = self._state.value.rules.presets
        toggles = [toggle(stance["presets"].has(p.name), preset_text(p)) for p in presets]
        light = shown_when(stance, self._needs_light, toggle(stance["light"], LIGHT))
        others = [
            chip(
                each.text,
                remover(each.label, partial(stance["others"].edit, partial(drop_at, index=index))),
            )
            for index, each in enumerate(fighter.stance.others)
        ]
        other = Button("+ Other", partial(self._edits.ask_other, fighter), "add")
        return flow(*toggles, tipped(light, "Or night vision"), *others, other, gap=4)

    def _needs_light(self, stance: Stance) -> bool:
        presets = self._state.value.rules.presets
        return stance.light or any(p.darkness and p.name in stance.presets for p in presets)

    def _situation(self, state: Bound[Contest], fighter: Contender) -> QWidget:
        """The same as the chips, as one button that shows their sum."""
        own: Bound[Contender] = state["fighters"][fighter.id]
        stance: Bound[Stance] = own["stance"]

        def choices() -> Choices:
            switches = [
                (preset_text(p), stance["presets"].has(p.name)) for p in state.value.rules.presets
            ]
            switches += [(LIGHT, stance["light"])] * self._needs_light(stance.value)
            return [
                *((f"{'✓ ' * on.value}{text}", partial(_flip, on)) for text, on in switches),
                *(
                    (f"✓ {each.text}", partial(stance["others"].edit, partial(drop_at, index=n)))
                    for n, each in enumerate(stance.value.others)
                ),
                ("Other…", partial(self._edits.ask_other, fighter)),
            ]

        def show(now: Contender) -> None:
            found = [m for m in state.value.modifiers(now) if m.key not in ("skill", "equipment")]
            button.setText(f"Situation {signed(total(found))} ▾")
            tipped(button, ", ".join(modifier.text for modifier in found))

        button = menu_button("", choices, "flat")
        button.setAccessibleName(f"Situation of {fighter.name}")
        own.watch(show)
        return button
