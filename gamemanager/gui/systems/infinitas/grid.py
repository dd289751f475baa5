"""The contest panel: everyone's modifiers, and one key to roll the round."""

from collections.abc import Callable
from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gamemanager.app.fight import LiveFight
from gamemanager.core.commands import End, Next
from gamemanager.core.modifiers import Modifier, total
from gamemanager.core.text import pips, signed
from gamemanager.core.value import drop_at
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight import copying
from gamemanager.gui.fight.stage import Do, Stage, main_button
from gamemanager.gui.widgets.basics import (
    Button,
    Deed,
    badge,
    hint,
    label,
    menu_button,
    paragraph,
    remover,
    shortened,
)
from gamemanager.gui.widgets.choices import Combo, chip, toggle
from gamemanager.gui.widgets.dialogs import Panel, ask_text
from gamemanager.gui.widgets.fields import TextField, stepper
from gamemanager.gui.widgets.layout import (
    STRETCH,
    Rebuilt,
    card,
    column,
    flow,
    labelled,
    row,
    section,
    shown_when,
)
from gamemanager.rulesets.infinitas.commands import Adjust, Kill, TakeSides, Withdraw
from gamemanager.rulesets.infinitas.contest import USUAL_EQUIPMENT, Contender, Contest, Stance
from gamemanager.rulesets.infinitas.describe import why_out
from gamemanager.rulesets.infinitas.sheet import Preset, ways_of

LIGHT = "Light"


def _with_preset(stance: Stance, name: str, on: bool) -> Stance:
    return replace(
        stance, presets=(*(each for each in stance.presets if each != name), *[name] * on)
    )


def _preset_text(preset: Preset) -> str:
    return f"{preset.name} {signed(preset.value)}"


class ContestStage(Stage):
    """It stays up from round to round. Each change of a modifier is a step, like any other."""

    def __init__(self, fight: LiveFight, do: Do) -> None:
        super().__init__()
        self._fight, self._do = fight, do
        self._state = Bound(lambda: cast(Contest, fight.state), self._write)
        self.main = main_button("", lambda: do(Next() if self._contested else End()))
        self._by_hand = Button("Enter my own dice", partial(do, Next(), True), key="D")
        self.keys = {"D": self._by_hand.click}
        copy = menu_button("Copy", partial(copying.choices, self, fight))
        rows = Rebuilt(self._state, self._rows, self._shape)
        self.lay_out("", [self._for_everyone(), rows], [copy], [self._by_hand])
        self._state.watch(self._show)

    def refresh(self) -> None:
        self._state.refresh()

    @property
    def _contested(self) -> bool:
        state = self._state.value
        return len(state.sides) > 1 or not (state.round or state.contenders != state.present)

    def _show(self, state: Contest) -> None:
        assert self.main
        won = f"It goes to {state.sides[0]}" if state.sides else "Nobody is left"
        self.title.setText(shortened(f"Round {state.round + 1}" if self._contested else won))
        self.main.rename("Roll the round" if self._contested else "End the contest")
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

        def contend(way: str) -> None:
            self._state.edit(partial(self._each, lambda stance: replace(stance, way=way)))

        def ways() -> list[tuple[str, Deed | None]]:
            state = self._state.value
            known = dict.fromkeys(
                way for f in state.present for way in ways_of(f.sheet, state.rules)
            )
            other = partial(
                ask_text, self, "Contend with what? Such as “Running”", "Use it", contend
            )
            return [*((way, partial(contend, way)) for way in known), ("Something else…", other)]

        presets = [
            toggle(everyone(p.name), _preset_text(p)) for p in self._state.value.rules.presets
        ]
        alone = Button("Each for themselves", partial(self._do, TakeSides()), "chip")
        return section(
            "Everyone", flow(menu_button("Contend with", ways, "chip"), *presets, alone, gap=4)
        )

    def _shape(self, state: Contest) -> object:
        return [
            (
                f.id,
                f.name,
                f.side,
                why_out(f),
                f.sheet,
                f.stance.others,
                state.way(f) in ways_of(f.sheet, state.rules) or f.stance.way,
            )
            for f in state.present
        ]

    def _rows(self, state: Bound[Contest]) -> QWidget:
        fighters = sorted(state.value.present, key=lambda fighter: not fighter.contending)
        rows = [(self._row if f.contending else self._out)(state, f) for f in fighters]
        return (
            column(*rows, gap=4)
            if rows
            else hint("Type a name in the box at the bottom left, such as “Dana”.")
        )

    def _out(self, state: Bound[Contest], fighter: Contender) -> QWidget:
        told = why_out(fighter) + (
            f", {fighter.consent}" if fighter.dead and fighter.consent else ""
        )
        return card(
            label(shortened(fighter.name, 28), "strong"), (hint(told), 1), self._more(fighter)
        )

    def _row(self, state: Bound[Contest], fighter: Contender) -> QWidget:
        rules, name = state.value.rules, fighter.name
        own: Bound[Contender] = state["fighters"][fighter.id]
        stance: Bound[Stance] = own["stance"]
        known = dict.fromkeys((*ways_of(fighter.sheet, rules), state.value.way(fighter)))
        ways = {way: f"{way}: {rules.level(fighter.sheet.skills.get(way, 0))}" for way in known}
        way = own.via(
            lambda f: state.value.way(f),
            lambda f, new: replace(f, stance=replace(f.stance, way=new)),
        )
        points, dice = label(look="hint"), label(look="formula")
        dice.setMinimumWidth(dice.fontMetrics().horizontalAdvance("d6+000000"))
        own.watch(lambda f: points.setText(pips(f.points, f.sheet.points)))
        own.watch(
            lambda f: dice.setText(
                f"d6 {signed(total(state.value.modifiers(f)))}".removesuffix(" +0")
            )
        )
        side = menu_button(shortened(fighter.side, 16), partial(self._sides, fighter), "flat")
        side.setAccessibleName(f"Side of {name}")
        top = row(
            label(shortened(name, 28), "strong"), points, side, STRETCH, dice, self._more(fighter)
        )
        unusual = shown_when(
            stance["equipment"],
            lambda n: abs(n) > USUAL_EQUIPMENT,
            badge("Beyond the usual ±2", "warning"),
        )
        middle = row(
            (Combo(way, ways, f"{name} contends with"), 1),
            label("Equipment", "muted"),
            stepper(stance["equipment"], f"Equipment of {name}", -20, 20),
            unusual,
        )
        presets = [toggle(stance["presets"].has(p.name), _preset_text(p)) for p in rules.presets]
        dark = [p.name for p in rules.presets if p.darkness]
        light = shown_when(
            stance,
            lambda s: s.light or set(dark) & set(s.presets),
            toggle(stance["light"], "Has a light"),
        )
        others = [
            chip(
                each.text,
                remover(each.label, partial(stance["others"].edit, partial(drop_at, index=index))),
            )
            for index, each in enumerate(fighter.stance.others)
        ]
        other = Button("+ Other", partial(self._ask_other, fighter.id), "add")
        whole = card(
            column(top, middle, flow(*presets, light, *others, other, gap=4), gap=4),
            pad=(12, 4, 8, 8),
        )
        whole.setAccessibleName(f"Modifiers of {name}")
        return whole

    def _sides(self, fighter: Contender) -> list[tuple[str, Deed | None]]:
        def join(side: str) -> None:
            self._do(TakeSides(((fighter.id, side),)))

        sides = dict.fromkeys(f.side for f in self._state.value.present if f.side != fighter.side)
        new = partial(ask_text, self, f"A new side for {fighter.name}", "Change sides", join)
        return [*((side, partial(join, side)) for side in sides), ("A new side…", new)]

    def _more(self, fighter: Contender) -> QWidget:
        withdraw = partial(self._do, Withdraw(fighter.id, fighter.withdrawn))
        choices: list[tuple[str, Deed | None]] = [
            (
                "Come back" if fighter.withdrawn else "Withdraw",
                withdraw if fighter.points and not fighter.dead else None,
            ),
            ("Record a death…", None if fighter.dead else partial(self._ask_consent, fighter)),
        ]
        button = menu_button("", lambda: choices, "flat")
        button.setAccessibleName(f"More about {fighter.name}")
        return button

    def _ask_other(self, who: int) -> None:
        name, value = Bound.draft(""), Bound.draft(1)
        others = self._state["fighters"][who]["stance"]["others"]

        def add() -> None:
            others.set(
                (*others.value, Modifier("other", name.value.strip() or "Other", value.value))
            )

        field = TextField(name, "Reason, such as “High ground”")
        content = column(field, labelled("Amount", stepper(value, "Amount", -20, 20), STRETCH))
        Panel(self, f"A modifier for {self._state.value.fighters[who].name}", content, {"Add": add})
        field.setFocus()

    def _ask_consent(self, fighter: Contender) -> None:
        kill = Bound.draft(Kill(fighter.id, operators=("", "")))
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
            section("The player consents", TextField(kill["player"], "Player’s name")),
            section("Or two operators approve", operators),
            gap=12,
        )
        Panel(
            self,
            f"The death of {fighter.name}",
            content,
            {"Record it": lambda: self._do(kill.value)},
        )
