"""The contest panel: everyone's modifiers, and one key to roll the round."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QWidget

from gamemanager.app.fight import LiveFight
from gamemanager.core.commands import End, Next
from gamemanager.core.errors import Problem
from gamemanager.core.modifiers import Modifier, total
from gamemanager.core.odds import Odds
from gamemanager.core.text import fold, pips, signed
from gamemanager.core.value import drop_at
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight import copying
from gamemanager.gui.fight.stage import Do, Stage, main_button
from gamemanager.gui.system import Context
from gamemanager.gui.widgets.basics import (
    Button,
    Deed,
    hint,
    label,
    menu_button,
    paragraph,
    remover,
    restyle,
    shortened,
    squeezable,
    tipped,
)
from gamemanager.gui.widgets.charts import bar_chart
from gamemanager.gui.widgets.choices import Combo, chip, toggle
from gamemanager.gui.widgets.dialogs import Panel, ask_text
from gamemanager.gui.widgets.fields import TextField, stepper
from gamemanager.gui.widgets.layout import (
    FLUSH,
    STRETCH,
    Rebuilt,
    card,
    column,
    flow,
    heading,
    labelled,
    row,
    section,
    shown_when,
)
from gamemanager.rulesets.infinitas.commands import Adjust, Kill, TakeSides, Withdraw
from gamemanager.rulesets.infinitas.contest import USUAL_EQUIPMENT, Contender, Contest, Stance
from gamemanager.rulesets.infinitas.describe import why_out
from gamemanager.rulesets.infinitas.sheet import Preset, ways_of

LIGHT = "Has a light"
CROWD = 6  # any more, and each one's chips fold into a menu, so that a dozen fit on the screen
LEGIBLE = 32  # digits, for a name and a way of contending
Choices = list[tuple[str, Deed | None]]


def _as_known(typed: str, known: Iterable[str]) -> str:
    return next((name for name in known if fold(name) == fold(typed)), typed)


def _flip(switch: Bound[bool]) -> None:
    switch.set(not switch.value)


def _with_preset(stance: Stance, name: str, on: bool) -> Stance:
    return replace(
        stance, presets=(*(each for each in stance.presets if each != name), *[name] * on)
    )


def _preset_text(preset: Preset) -> str:
    return f"{preset.name} {signed(preset.value)}"


def _is_headed(side: str, state: Contest) -> bool:
    members = [f.name for f in state.contenders if f.side == side]
    return bool(members) and (members != [side] or any(f.side != f.name for f in state.contenders))


class _Line(QWidget):
    """Who it is and their figures, on one line, or on two where the name would be crowded out."""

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


class ContestStage(Stage):
    """It stays up from round to round. Each change of a modifier is a step, like any other."""

    def __init__(self, context: Context, fight: LiveFight, do: Do) -> None:
        super().__init__()
        self._context, self._fight, self._do = context, fight, do
        self._state = Bound(lambda: cast(Contest, fight.state), self._write)
        self.main = main_button("", lambda: do(Next() if self._contested else End()))
        self._by_hand = Button("Enter my own dice", partial(do, Next(), True), key="D")
        self.keys = {"D": self._by_hand.click}
        copy = menu_button("Copy", partial(copying.choices, self, fight))
        rows = Rebuilt(self._state, self._rows, self._shape)
        alone = shown_when(
            self._state,
            lambda state: self._contested and len(state.sides) == 1,
            paragraph(
                "A contest needs two sides. Add an opponent, or press “Each for themselves”.",
                tone="warning",
            ),
        )
        unusual = shown_when(
            self._state,
            lambda state: any(abs(f.stance.equipment) > USUAL_EQUIPMENT for f in state.contenders),
            paragraph("Equipment usually runs from −2 to +2. It counts as typed.", tone="warning"),
        )
        body = column(self._for_everyone(), rows)
        self.lay_out(
            "",
            [body],
            [copy],
            [self._by_hand],
            column(alone, unusual, Rebuilt(self._state, self._chart, self._odds), gap=0),
        )
        self._state.watch(self._show)

    def _odds(self, state: Contest) -> Odds | None:
        return self._fight.ruleset.odds(Next(), state) if self._context.shows_odds else None

    def _chart(self, state: Bound[Contest]) -> QWidget | None:
        odds = self._odds(state.value)
        if not odds:
            return None
        return card(
            column(*map(bar_chart, odds.bars), hint(odds.remark) if odds.remark else None, gap=2),
            pad=(12, 8, 12, 4),
        )

    def refresh(self) -> None:
        self._state.refresh()

    @property
    def _contested(self) -> bool:
        state = self._state.value
        return len(state.sides) > 1 or not (state.round or state.contenders != state.present)

    def _show(self, state: Contest) -> None:
        assert self.main
        won = f"It goes to {state.sides[0]}" if state.sides else "Nobody is left"
        self.title.setText(shortened(f"Next: round {state.round + 1}" if self._contested else won))
        self.main.rename("Roll the round" if self._contested else "End the contest")
        self.main.setEnabled(len(state.sides) > 1 or not self._contested)
        self._by_hand.setEnabled(len(state.sides) > 1)
        self._by_hand.setVisible(self._contested)

    def _write(self, new: Contest, typing: str) -> None:
        pairs = zip(self._state.value.fighters, new.fighters, strict=True)
        if changed := tuple((now.id, now.stance) for was, now in pairs if was.stance != now.stance):
            self._do(Adjust(changed))

    def _each(self, change: Callable[[Stance], Stance], state: Contest) -> Contest:
        fighters = (
            replace(f, stance=change(f.stance)) if f.contending else f for f in state.fighters
        )
        return replace(state, fighters=tuple(fighters))

    def _for_everyone(self) -> QWidget:
        def everyone(name: str) -> Bound[bool]:
            return self._state.via(
                lambda state: (
                    bool(state.contenders)
                    and all(name in f.stance.presets for f in state.contenders)
                ),
                lambda state, on: self._each(partial(_with_preset, name=name, on=on), state),
            )

        def ways() -> Choices:
            other = partial(self._ask_way, None)
            return [
                *((way, partial(self._contend, None, way)) for way in self._ways()),
                ("Whatever each is best at", partial(self._contend, None, "")),
                ("Something else…", other),
            ]

        presets = [
            toggle(everyone(p.name), _preset_text(p)) for p in self._state.value.rules.presets
        ]
        alone = Button("Each for themselves", partial(self._do, TakeSides()), "chip")
        return section(
            "Everyone", flow(menu_button("Contend with", ways, "chip"), *presets, alone, gap=4)
        )

    def _ways(self) -> list[str]:
        state = self._state.value
        ways = (
            way for f in state.present for way in (*ways_of(f.sheet, state.rules), state.way(f))
        )
        return list(dict.fromkeys(filter(None, ways)))

    def _here(self, fighter: Contender) -> Bound[Contender]:
        """A panel can outlast the one that it asks about, if their joining is undone."""
        if (fighter.id, fighter.name) not in ((f.id, f.name) for f in self._state.value.present):
            raise Problem(f"{fighter.name} is no longer in the contest.")
        return self._state["fighters"][fighter.id]

    def _contend(self, only: Contender | None, typed: str) -> None:
        """Each takes the name as their own sheet spells it, so that their skill counts."""
        if only:
            self._here(only)
        state, way = self._state.value, _as_known(typed, self._ways())
        fighters = (
            replace(f, stance=replace(f.stance, way=_as_known(way, f.sheet.skills)))
            if f.contending and (not only or f.id == only.id)
            else f
            for f in state.fighters
        )
        self._state.set(replace(state, fighters=tuple(fighters)))

    def _ask_way(self, only: Contender | None) -> None:
        title = "Contend with what? Such as “Running”"
        ask_text(self, title, "Use it", partial(self._contend, only))

    def _shape(self, state: Contest) -> object:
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

    def _rows(self, state: Bound[Contest]) -> QWidget:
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
            if not wanted and widget.isAncestorOf(self.window().focusWidget() or self):
                self.setFocus()  # or Qt would hand it to the next row's fields
            if widget.parentWidget() or not wanted:
                widget.setVisible(wanted)

        own: Bound[Contender] = state["fighters"][fighter.id]
        own.via(lambda now: now.contending == contending, lambda now, _: now).watch(show)
        return widget

    def _out(self, own: Bound[Contender]) -> QWidget:
        told = hint()
        own.watch(
            lambda f: told.setText(why_out(f) + (f", {f.consent}" if f.dead and f.consent else ""))
        )
        name = squeezable(label(shortened(own.value.name, 28), "strong"))
        return card((name, 1), (told, 2), self._more(own.value))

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
            self._more(fighter),
            gap=4,
        )
        line = _Line(row((who, 5), (combo, 4 if folded else 7), gap=4), figures)
        whole = (
            line
            if folded
            else card(column(line, self._chips(stance, fighter), gap=4), pad=(12, 8, 8, 8))
        )
        whole.setAccessibleName(f"Modifiers of {name}")
        return whole

    def _chips(self, stance: Bound[Stance], fighter: Contender) -> QWidget:
        presets = self._state.value.rules.presets
        toggles = [toggle(stance["presets"].has(p.name), _preset_text(p)) for p in presets]
        light = shown_when(stance, self._needs_light, toggle(stance["light"], LIGHT))
        others = [
            chip(
                each.text,
                remover(each.label, partial(stance["others"].edit, partial(drop_at, index=index))),
            )
            for index, each in enumerate(fighter.stance.others)
        ]
        other = Button("+ Other", partial(self._ask_other, fighter), "add")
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
                (_preset_text(p), stance["presets"].has(p.name)) for p in state.value.rules.presets
            ]
            switches += [(LIGHT, stance["light"])] * self._needs_light(stance.value)
            return [
                *((f"{'✓ ' * on.value}{text}", partial(_flip, on)) for text, on in switches),
                *(
                    (f"✓ {each.text}", partial(stance["others"].edit, partial(drop_at, index=n)))
                    for n, each in enumerate(stance.value.others)
                ),
                ("Other…", partial(self._ask_other, fighter)),
            ]

        def show(now: Contender) -> None:
            found = [m for m in state.value.modifiers(now) if m.key not in ("skill", "equipment")]
            button.setText(f"Situation {signed(total(found))} ▾")
            tipped(button, ", ".join(modifier.text for modifier in found))

        button = menu_button("", choices, "flat")
        button.setAccessibleName(f"Situation of {fighter.name}")
        own.watch(show)
        return button

    def _more(self, built_for: Contender) -> QWidget:
        def join(side: str) -> None:
            known = (f.side for f in self._state.value.present)
            self._do(TakeSides(((self._here(built_for).value.id, _as_known(side, known)),)))

        def choices() -> Choices:
            fighter = self._here(built_for).value
            withdraw = partial(self._do, Withdraw(fighter.id, fighter.withdrawn))
            sides = [side for side in self._state.value.sides if side != fighter.side]
            new = partial(ask_text, self, f"A new side for {fighter.name}", "Change sides", join)
            between_rounds: Choices = [
                ("Contend with something else…", partial(self._ask_way, fighter)),
                ("", None),
                *((f"Side with {side}", partial(join, side)) for side in sides),
                ("A new side…", new),
                ("", None),
            ]
            return [
                *between_rounds * fighter.contending,
                (
                    "Come back" if fighter.withdrawn else "Withdraw",
                    withdraw if fighter.points and not fighter.dead else None,
                ),
                ("Record a death…", None if fighter.dead else partial(self._ask_consent, fighter)),
            ]

        button = menu_button("", choices, "flat")
        button.setAccessibleName(f"More about {built_for.name}")
        return tipped(button, "Change sides, withdraw, or record a death")

    def _ask_other(self, fighter: Contender) -> None:
        name, value = Bound.draft(""), Bound.draft(1)

        def add() -> None:
            others = self._here(fighter)["stance"]["others"]
            others.set(
                (*others.value, Modifier("other", name.value.strip() or "Other", value.value))
            )

        field = TextField(name, "Reason, such as “High ground”")
        content = column(field, labelled("Amount", stepper(value, "Amount", -20, 20), STRETCH))
        Panel(self, f"A modifier for {fighter.name}", content, {"Add": add})
        field.setFocus()

    def _ask_consent(self, fighter: Contender) -> None:
        kill = Bound.draft(Kill(fighter.id, operators=("", "")))
        player = TextField(kill["player"], "Player’s name")

        def record() -> None:
            self._here(fighter)
            self._do(kill.value)

        operators = row(
            *(
                TextField(kill["operators"][n], f"{nth} operator")
                for n, nth in enumerate(("First", "Second"))
            )
        )
        content = column(
            paragraph(
                "Dice never kill. Somebody has to agree to it, and their name goes on record.",
                "muted",
            ),
            section("The player consents", player),
            section("Or two operators approve", operators),
            gap=12,
        )
        Panel(
            self,
            f"The death of {fighter.name}",
            content,
            {"Record it": record},
        )
        player.setFocus()
